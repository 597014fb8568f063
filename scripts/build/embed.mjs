// An esbuild plugin that turns `import { loadModels } from '../wasm/engine.wasm'` into JavaScript that holds that part.
//
// The functions and data that exactly the same parts reach make one chunk, which is a list of strings in
// JavaScript. A part lists its chunks, so any bundler keeps the chunks of the parts that a program uses, once each.
// js/engine/loader.ts joins them into a wasm module again, and js/engine/chunks.ts describes their format.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { root } from './files.mjs';
import { dataSegment, exportEntry, MAGIC, number, section, Section, WasmFile } from './wasm-format.mjs';

/** @typedef {import('./divide.mjs').Division} Division */
/** @typedef {{ key: number, bytes: Uint8Array, mask: number, isCode?: boolean, isExport?: boolean }} Piece */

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
const { Key, Stream, walkBody } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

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
 * Joins neighbouring data that the same parts reach, and leaves out the zeros at the end of each run.
 * @param {Division['data']} data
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
 * @param {Piece[]} pieces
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
 * @param {Piece[]} pieces
 */
function mergeSmallChunks(pieces) {
  const width = (/** @type {number} */ mask) => mask.toString(2).replaceAll('0', '').length;
  const masksLeft = () => [...new Set(pieces.map(({ mask }) => mask))].sort((a, b) => width(a) - width(b));
  for (const mask of masksLeft()) {
    const own = pieces.filter((piece) => piece.mask === mask);
    const size = own.reduce((sum, { bytes }) => sum + bytes.length, 0);
    if (size >= SMALLEST_CHUNK || own.some(({ isExport }) => isExport)) continue;
    const wider = masksLeft().find((other) => other !== mask && (other & mask) === mask);
    for (const piece of own) piece.mask = wider ?? mask;
  }
  return masksLeft().reverse();
}

/**
 * A module as pieces, in order of key.
 * @param {WasmFile} file
 * @param {Division} division
 * @returns {Piece[]}
 */
function piecesOf(file, { parts, functions, exports, data }) {
  const image = file.memoryImage();
  const everyPart = 2 ** parts.length - 1;
  const copyOf = (/** @type {number} */ id) => section(id, file.reader(id).bytes);
  const head = [Section.type, Section.function, Section.table, Section.memory, Section.global].map(copyOf);
  return [
    ...file.bodies().map((bytes, index) => ({ key: index, bytes, mask: functions[index], isCode: true })),
    { key: functions.length + Key.Head, bytes: Buffer.concat([MAGIC, ...head]), mask: everyPart },
    ...file.exports().map((each) => ({ key: functions.length + Key.Export, bytes: exportEntry(each), mask: exports[each.name] ?? everyPart, isExport: true })),
    { key: functions.length + Key.Elements, bytes: copyOf(Section.element), mask: everyPart },
    ...dataRuns(data, image).map(({ start, end, mask }) => ({ key: functions.length + Key.Data, bytes: dataSegment(start, image.subarray(start, end)), mask })),
  ];
}

/**
 * A module's chunks, each with the mask of the parts that reach it, and the alphabet of each stream.
 * @param {WasmFile} file
 * @param {Division} division
 */
export function chunksOf(file, division) {
  const pieces = piecesOf(file, division);
  const masks = mergeSmallChunks(pieces);
  const streams = masks.map((mask) => streamsOf(pieces.filter((piece) => piece.mask === mask)));
  const encoded = streams[0].map((_, stream) => encode(streams.map((ofChunk) => ofChunk[stream])));
  return {
    alphabets: encoded.map(({ alphabet }) => alphabet),
    chunks: masks.map((mask, index) => ({ mask, texts: encoded.map(({ texts }) => texts[index]) })),
  };
}

/**
 * JavaScript that declares each chunk. It declares the long texts stream by stream, which is their order in a bundle too.
 * Each is in an array, because Vite's minifier would move a bare string to the place where it is used.
 * @param {{ mask: number, texts: string[] }[]} chunks
 */
function chunksSource(chunks) {
  /** @type {string[][]} */
  const declarations = chunks[0].texts.map(() => []);
  const lists = chunks.map(({ mask, texts }) => {
    const items = texts.map((text, stream) => {
      if (text.length < 16) return `"${text}"`;
      declarations[stream].push(`const stream${stream}of${mask} = ["${text}"];\n`);
      return `stream${stream}of${mask}`;
    });
    return `const chunk${mask} = [${items}];\n`;
  });
  return [...declarations.flat(), ...lists].join('');
}

/**
 * The JavaScript that stands for a wasm file. It exports a loader for each part.
 * @param {Uint8Array} bytes
 */
function generate(bytes) {
  const file = new WasmFile(bytes);
  /** @type {Division} */
  const division = JSON.parse(file.customText('parts'));
  const { alphabets, chunks } = chunksOf(file, division);
  const loaders = division.parts.map((part, bit) => {
    const names = chunks.filter(({ mask }) => mask & (1 << bit)).map(({ mask }) => `chunk${mask}`);
    return `export const load${part[0].toUpperCase()}${part.slice(1)} = /* @__PURE__ */ definePart(lazyModule, [${names}]);`;
  });
  return [
    "import { definePart, LazyModule } from '../engine/loader';",
    chunksSource(chunks),
    `const lazyModule = /* @__PURE__ */ new LazyModule(${JSON.stringify({ alphabets, functions: division.functions.length, sources: file.customText('sources')?.slice(0, 8) })});`,
    ...loaders,
  ].join('\n');
}

/** @type {import('esbuild').Plugin} */
export const embedWasm = {
  name: 'embed-wasm',
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({ contents: generate(readFileSync(path)) }));
  },
};
