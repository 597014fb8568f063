// How a wasm module is cut into chunks of text, and joined again.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { common } from '../../scripts/build/bundles.mjs';
import { chunksOf, encode } from '../../scripts/build/embed.mjs';
import { WasmFile } from '../../scripts/build/wasm-format.mjs';

async function importSource(contents) {
  const { outputFiles } = await build({ ...common, stdin: { contents, resolveDir: common.absWorkingDir }, format: 'esm', write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const { decode, joinModule, readPieces } = await importSource("export * from './js/engine/chunks';");
const bytes = readFileSync(new URL('../../js/wasm/engine.wasm', import.meta.url));
const file = new WasmFile(new Uint8Array(bytes));
const division = JSON.parse(file.customText('parts'));
const { alphabets, chunks } = chunksOf(file, division);

test('embedded bytes come back as they were, from text that is safe in any script', () => {
  const originals = [[], Array.from({ length: 1024 }, (_, i) => (i * 37) % 256), [...bytes]];
  const { alphabet, texts } = encode(originals);
  assert.match(alphabet + texts.join(''), /^[#-;=-[\]-~]*$/);
  assert.deepEqual(texts.map((text) => [...decode(text, decode(alphabet))]), originals);
});

test('the embedded module gzips smaller than its own code and data do', () => {
  const text = alphabets.map((alphabet, stream) => alphabet + chunks.map(({ texts }) => texts[stream]).join('')).join('');
  assert.ok(gzipSync(text).length < gzipSync(Buffer.concat([...file.bodies(), file.memoryImage()])).length);
});

test('all the chunks together have the code, the data and the exports of the whole module', () => {
  const outline = { alphabets, functions: division.functions.length };
  const joined = new WasmFile(joinModule(readPieces(chunks.map(({ texts }) => texts), outline), outline));
  assert.deepEqual(joined.bodies(), file.bodies());
  assert.deepEqual(joined.memoryImage(), file.memoryImage());
  assert.deepEqual(new Set(joined.exports()), new Set(file.exports()));
});

test('a call into a part that the bundle lacks is an error that names the builds, and the engine goes on', async () => {
  const { loadCore } = await importSource("export { loadCore } from './js/wasm/engine.wasm';");
  const { wasm } = loadCore();
  assert.throws(() => wasm.world_create(0), { name: 'InbetweenError', code: 'unsupported', message: /world_create, .*inbetween\/three or inbetween-aframe\.min\.js/ });
  assert.ok(wasm.allocate(16) > 0);
});
