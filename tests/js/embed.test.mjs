// How a wasm module is cut into chunks of text, and joined again.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { common } from '../../scripts/build/bundles.mjs';
import { chunksOf } from '../../scripts/build/embed.mjs';
import { pack, unpackerText } from '../../scripts/build/pack.mjs';
import { number, WasmFile } from '../../scripts/build/wasm-format.mjs';
import { seeded } from './support/checks.mjs';

async function importSource(contents) {
  const { outputFiles } = await build({ ...common, stdin: { contents, resolveDir: common.absWorkingDir }, format: 'esm', write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const { bytesOf, joinModule, readPieces } = await importSource("export * from './js/engine/chunks'; export * from './js/engine/unpacker';");
const bytes = readFileSync(new URL('../../js/wasm/engine.wasm', import.meta.url));
const file = new WasmFile(new Uint8Array(bytes));
const division = JSON.parse(file.customText('parts'));
const chunks = chunksOf(file, division);

/** The pieces in some packed chunks, of which those with `isHeld` are in the bundle. */
function piecesIn(packed, isHeld = () => true) {
  const linked = [];
  for (const { text, parent } of packed) linked.push([text, linked[parent]]);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytesOf(unpackerText())));
  return readPieces(exports, linked.filter((_, index) => isHeld(packed[index])));
}

test('any bytes come back as they were, as code or as data, from text that is safe in any script', () => {
  const random = seeded(1);
  const noise = (length, most) => Uint8Array.from({ length }, () => random() * most);
  const originals = [noise(1, 256), noise(20000, 256), noise(20000, 70), new Uint8Array(20000), new Uint8Array(20000).fill(0xfd), new Uint8Array(300).fill(0xff)];
  for (const isCode of [0, 1]) {
    const tree = originals.map((original, key) => ({
      bytes: Buffer.concat([number(2 * original.length + isCode), number(key), original, number(0)]),
      parent: key ? (key - 1) >> 1 : undefined,
    }));
    const texts = pack(tree);
    assert.match(texts.join(''), /^[>-[\]-~]*$/);
    assert.deepEqual(piecesIn(tree.map(({ parent }, key) => ({ parent, text: texts[key] }))).flat(), originals);
  }
});

test('the embedded module gzips to under 80% of what its own code and data do', () => {
  const text = unpackerText() + chunks.map((chunk) => chunk.text).join('');
  assert.ok(gzipSync(text).length < 0.8 * gzipSync(Buffer.concat([...file.bodies(), file.memoryImage()])).length);
});

test('each part unpacks without the others', () => {
  const bodies = file.bodies();
  for (const [bit, part] of division.parts.entries()) {
    const pieces = piecesIn(chunks, ({ mask }) => mask & (1 << bit));
    const isReached = (_, index) => division.functions[index] & (1 << bit);
    assert.deepEqual(bodies.map((_, index) => pieces[index]?.[0]).filter(isReached), bodies.filter(isReached), part);
  }
});

test('all the chunks together have the code, the data and the exports of the whole module', () => {
  const joined = new WasmFile(joinModule(piecesIn(chunks), division.functions.length));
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
