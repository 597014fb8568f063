// An esbuild plugin that turns `import { loadModels } from '../wasm/engine.wasm'` into JavaScript that holds that part.
//
// The functions and data that exactly the same parts reach make one chunk, which is a list of strings in
// JavaScript. A part imports its chunks, so any bundler keeps the chunks of the parts that a program uses, once each.
// js/engine/loader.ts joins them into a wasm module again, and js/engine/chunks.ts describes their format.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { transformSync } from 'esbuild';
import { root } from './files.mjs';
import { block, ExternalKind, list, MAGIC, number, section, Section, WasmFile } from './wasm-format.mjs';

// Digits are the 90 characters from "#" to "~", but for "<" (safe inside <script>) and "\".
const DIGITS = Array.from({ length: 92 }, (_, i) => String.fromCharCode(35 + i))
  .filter((digit) => !'<\\'.includes(digit))
  .join('');
const SINGLE_DIGITS = 87;
/**
 * The commonest bytes get the commonest letters of JavaScript. A minifier names variables with the characters that are
 * commonest in the whole bundle, strings included, and gzip packs the code best if those are the code's own letters.
 */
const DIGITS_BY_RANK = [...new Set('etnrisoalcudhpfmgybwvxk' + DIGITS)];

/** The loader's own code sorts the bytes into streams, so that writing and reading cannot disagree. */
const { code } = transformSync(readFileSync(join(root, 'js/engine/streams.ts'), 'utf8'), { loader: 'ts' });
const { Stream, walkBody } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

/**
 * One stream of every chunk as text, and the alphabet of the bytes that take one digit. A byte has one spelling.
 * Base64 would spell the same bytes in three ways, by their position, and that hides repeats from gzip.
 * @param {number[][]} streams
 */
export function encode(streams) {
  const counts = new Uint32Array(256);
  for (const bytes of streams) for (const byte of bytes) counts[byte]++;
  const commonest = [...counts.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, SINGLE_DIGITS);
  const inFull = (/** @type {number} */ byte) => DIGITS[SINGLE_DIGITS + Math.floor(byte / SINGLE_DIGITS)] + DIGITS[byte % SINGLE_DIGITS];
  const spellings = [...counts.keys()].map((byte) => DIGITS_BY_RANK[commonest.indexOf(byte)] ?? inFull(byte));
  const alphabet = Array.from(DIGITS.slice(0, SINGLE_DIGITS), (digit) => inFull(spellings.indexOf(digit))).join('');
  return { alphabet, texts: streams.map((bytes) => bytes.map((byte) => spellings[byte]).join('')) };
}

/**
 * The sections before the code. The memory and the table become imports, so that a later instance can share them.
 * @param {WasmFile} file
 */
function headOf(file) {
  const afterCount = (/** @type {number} */ id) => file.reader(id).bytes.subarray(1);
  const importOf = (/** @type {'table' | 'memory'} */ name) =>
    Buffer.concat([block('js'), block(name), number(ExternalKind[name]), afterCount(Section[name])]);
  const imports = list([afterCount(Section.import), importOf('table'), importOf('memory')]);
  const ids = [Section.type, Section.import, Section.function, Section.global, Section.export, Section.element];
  const sections = ids.filter((id) => file.sections.has(id)).map((id) => section(id, id === Section.import ? imports : file.reader(id).bytes));
  return Buffer.concat([MAGIC, ...sections]);
}

/**
 * Joins neighbouring data that the same parts reach, and leaves out the zeros at the end of each run.
 * @param {import('./divide.mjs').Division['data']} data
 * @param {Uint8Array} image
 */
function dataRuns(data, image) {
  /** @type {{ start: number, end: number, mask: number }[]} */
  const runs = [];
  for (const [address, size, mask] of data) {
    let end = address + size;
    while (end > address && !image[end - 1]) end--;
    if (end === address) continue;
    const last = runs.at(-1);
    if (last?.mask === mask) last.end = end;
    else runs.push({ start: address, end, mask });
  }
  return runs;
}

/**
 * The bytes of each stream of a chunk.
 * @param {{ key: number, bytes: Uint8Array, isCode?: boolean }[]} pieces
 */
function streamsOf(pieces) {
  /** @type {number[][]} */
  const streams = Array.from({ length: Stream.Data + 1 }, () => []);
  streams[Stream.Indices].push(...number(pieces.length));
  for (const [index, { key, bytes, isCode }] of pieces.entries()) {
    streams[Stream.Indices].push(...number(key - (pieces[index - 1]?.key ?? 0)), ...number(bytes.length));
    const copyByte = (/** @type {number} */ stream, /** @type {number} */ at) => {
      streams[stream].push(bytes[at]);
      return bytes[at];
    };
    if (isCode) walkBody(bytes.length, copyByte);
    else streams[Stream.Data].push(...bytes);
  }
  return streams;
}

/** A chunk with fewer bytes than this costs more to declare than to carry where it is not needed. */
const SMALLEST_CHUNK = 500;

/**
 * Moves the pieces of each small chunk to the narrowest chunk that the same parts and more reach. Gives the masks that
 * are left, widest first. A chunk with an export stays, so that no export can run without its part.
 * @param {{ key: number, bytes: Uint8Array, mask: number }[]} pieces
 * @param {number[]} exported The keys of the exported functions.
 */
function mergeSmallChunks(pieces, exported) {
  const width = (/** @type {number} */ mask) => mask.toString(2).replaceAll('0', '').length;
  const masksLeft = () => [...new Set(pieces.map(({ mask }) => mask))].sort((a, b) => width(a) - width(b));
  for (const mask of masksLeft()) {
    const own = pieces.filter((piece) => piece.mask === mask);
    const size = own.reduce((sum, { bytes }) => sum + bytes.length, 0);
    if (size >= SMALLEST_CHUNK || own.some(({ key }) => exported.includes(key))) continue;
    const wider = masksLeft().find((other) => other !== mask && (other & mask) === mask);
    for (const piece of own) piece.mask = wider ?? mask;
  }
  return masksLeft().reverse();
}

/**
 * A module's chunks, each with the mask of the parts that reach it, and the alphabet of each stream.
 * @param {WasmFile} file
 * @param {import('./divide.mjs').Division} division
 */
export function chunksOf(file, { parts, functions, data }) {
  const image = file.memoryImage();
  const pieces = [
    { key: 0, bytes: headOf(file), mask: 2 ** parts.length - 1 },
    ...file.bodies().map((body, index) => ({ key: index + 1, bytes: body, mask: functions[index], isCode: true })),
    ...dataRuns(data, image).map(({ start, end, mask }) => ({ key: start, bytes: image.subarray(start, end), mask })),
  ];
  const masks = mergeSmallChunks(pieces, file.exports().map(({ index }) => index));
  const streams = masks.map((mask) => streamsOf(pieces.filter((piece) => piece.mask === mask)));
  const encoded = streams[0].map((_, stream) => encode(streams.map((ofChunk) => ofChunk[stream])));
  return {
    alphabets: encoded.map(({ alphabet }) => alphabet),
    chunks: masks.map((mask, index) => ({ mask, texts: encoded.map(({ texts }) => texts[index]) })),
  };
}

/**
 * JavaScript that exports each chunk. It declares the long texts stream by stream, which is their order in a bundle too.
 * @param {{ mask: number, texts: string[] }[]} chunks
 */
function chunksSource(chunks) {
  /** @type {string[][]} */
  const declarations = chunks[0].texts.map(() => []);
  const exports = chunks.map(({ mask, texts }) => {
    const items = texts.map((text, stream) => {
      if (text.length < 16) return `"${text}"`;
      declarations[stream].push(`const stream${stream}of${mask} = "${text}";\n`);
      return `stream${stream}of${mask}`;
    });
    return `export const chunk${mask} = [${items}];\n`;
  });
  return [...declarations.flat(), ...exports].join('');
}

/**
 * The JavaScript modules that stand for a wasm file, by name. `index` exports a loader for each part.
 * @param {string} path
 */
function generate(path) {
  const file = new WasmFile(readFileSync(path));
  /** @type {import('./divide.mjs').Division} */
  const division = JSON.parse(file.customText('parts'));
  const { alphabets, chunks } = chunksOf(file, division);
  const [table, memory] = [file.reader(Section.table), file.reader(Section.memory)];
  // Each section has a count and flags before its first size, and the table's also has a type.
  table.at = 3;
  memory.at = 2;
  const outline = { alphabets, functions: division.functions.length, tableSize: table.number(), pages: memory.number() };

  const from = (/** @type {string} */ name) => `from 'wasm:${basename(path)}/${name}';`;
  const loader = "from './js/engine/loader';";
  const sources = new Map([['chunks', chunksSource(chunks)]]);
  sources.set('module', `import { LazyModule } ${loader} export default /* @__PURE__ */ new LazyModule(${JSON.stringify(outline)});`);
  for (const [bit, part] of division.parts.entries()) {
    const names = chunks.filter(({ mask }) => mask & (1 << bit)).map(({ mask }) => `chunk${mask}`);
    const imports = `import module ${from('module')} import { ${names} } ${from('chunks')}`;
    sources.set(part, `${imports} import { definePart } ${loader} export default /* @__PURE__ */ definePart(module, [${names}]);`);
  }
  const loaderName = (/** @type {string} */ part) => `load${part[0].toUpperCase()}${part.slice(1)}`;
  sources.set('index', division.parts.map((part) => `export { default as ${loaderName(part)} } ${from(part)}`).join(''));
  return sources;
}

/** @type {import('esbuild').Plugin} */
export const embedWasm = {
  name: 'embed-wasm',
  setup(build) {
    /** @type {Record<string, Map<string, string>>} */
    const generated = {};
    build.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path: `${basename(path)}/index`, namespace: 'wasm', sideEffects: false }));
    build.onResolve({ filter: /^wasm:/ }, ({ path }) => ({ path: path.slice('wasm:'.length), namespace: 'wasm', sideEffects: false }));
    build.onLoad({ filter: /./, namespace: 'wasm' }, ({ path }) => {
      const [file, name] = path.split('/');
      generated[file] ??= generate(join(root, 'js/wasm', file));
      return { contents: generated[file].get(name), resolveDir: root };
    });
  },
};
