// An esbuild plugin that turns `import { loadModels } from '../wasm/engine.wasm'` into JavaScript that holds that part.
//
// The functions and data that exactly the same parts reach make one chunk, which is a string in
// JavaScript. A part lists its chunks, so any bundler keeps the chunks of the parts that a program uses, once each.
// js/engine/loader.ts joins them into a wasm module again, and js/engine/chunks.ts describes their format.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Key, pack, unpackerText } from './pack.mjs';
import { dataSegment, exportEntry, MAGIC, number, section, Section, WasmFile } from './wasm-format.mjs';

/** @typedef {import('./divide.mjs').Division} Division */
/** @typedef {{ key: number, bytes: Uint8Array, mask: number, isCode?: boolean, isExport?: boolean }} Piece */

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
 * The bytes of a chunk.
 * @param {Piece[]} pieces
 */
function bytesOf(pieces) {
  const runs = pieces.flatMap(({ key, bytes, isCode = false }, index) =>
    [number(2 * bytes.length + Number(isCode)), number(key - (pieces[index - 1]?.key ?? 0)), bytes]);
  return Buffer.concat([...runs, number(0)]);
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
 * A module's chunks, each with the mask of the parts that reach it. A chunk's parent is in every bundle that holds the
 * chunk, and of those it is the one that the unpacker has learned most from, with its own ancestors.
 * @param {WasmFile} file
 * @param {Division} division
 */
export function chunksOf(file, division) {
  const pieces = piecesOf(file, division);
  /** @type {{ mask: number, bytes: Uint8Array, parent?: number, learned: number }[]} */
  const chunks = [];
  for (const mask of mergeSmallChunks(pieces)) {
    const bytes = bytesOf(pieces.filter((piece) => piece.mask === mask));
    const [parent] = chunks.filter((other) => (other.mask & mask) === mask).sort((a, b) => b.learned - a.learned);
    chunks.push({ mask, bytes, parent: parent && chunks.indexOf(parent), learned: bytes.length + (parent?.learned ?? 0) });
  }
  const texts = pack(chunks);
  return chunks.map(({ mask, parent }, index) => ({ mask, parent, text: texts[index] }));
}

/**
 * The two JavaScript modules that stand for a wasm file: its chunks, and a loader for each part. The chunks import
 * nothing, so they come early in a bundle. gzip then finds the code in one run, which saves about 1 KB.
 * @param {string} path
 */
function generate(path) {
  const file = new WasmFile(readFileSync(path));
  /** @type {Division} */
  const division = JSON.parse(file.customText('parts'));
  const chunks = chunksOf(file, division);
  const texts = [
    ...chunks.map(({ text, parent }, index) => `export const chunk${index} = ["${text}"${parent === undefined ? '' : `, chunk${parent}`}];`),
    `export const unpackerText = "${unpackerText()}";`,
  ];
  const loaders = [
    `import * as texts from './${basename(path)}?texts';`,
    "import { definePart, LazyModule } from '../engine/loader';",
    `const lazyModule = /* @__PURE__ */ new LazyModule(texts.unpackerText, ${division.functions.length}, "${file.customText('sources').slice(0, 8)}");`,
    ...division.parts.map((part, bit) => {
      const names = chunks.flatMap(({ mask }, index) => (mask & (1 << bit) ? `texts.chunk${index}` : []));
      return `export const load${part[0].toUpperCase()}${part.slice(1)} = /* @__PURE__ */ definePart(lazyModule, [${names}]);`;
    }),
  ];
  return { texts, loaders };
}

/** @type {import('esbuild').Plugin} */
export const embedWasm = {
  name: 'embed-wasm',
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, ({ path, suffix }) => ({ contents: generate(path)[suffix ? 'texts' : 'loaders'].join('\n') }));
  },
};
