// An esbuild plugin that turns `import { loadModels } from '../wasm/engine.wasm'` into JavaScript that holds that part.
//
// The functions and data that exactly the same parts reach make one chunk, which is a string in a JavaScript module of
// its own. A part imports its chunks, so any bundler keeps the chunks of the parts that a program uses, once each.
// js/engine/loader.ts joins them into a wasm module again, and js/engine/chunks.ts describes their format.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from './files.mjs';
import { block, ExternalKind, list, MAGIC, number, section, Section, WasmFile } from './wasm-format.mjs';

// Digits are the 90 characters from "#" to "~", but for "<" (safe inside <script>) and "\".
const DIGITS = Array.from({ length: 92 }, (_, i) => String.fromCharCode(35 + i))
  .filter((digit) => !'<\\'.includes(digit))
  .join('');

/**
 * Spells numbers below 256: one digit for the first 88, and two for the others.
 * @param {number[]} numbers
 */
function spell(numbers) {
  return numbers.map((n) => (n < 88 ? '' : DIGITS[87 + Math.floor(n / 88)]) + DIGITS[n % 88]).join('');
}

/**
 * Each chunk as text, in which a byte is spelt as its place in `alphabet`: the byte values, commonest first.
 * Base64 would spell the same bytes in three ways, by their position, and that hides repeats from gzip.
 * @param {Uint8Array[]} chunks
 */
export function encode(chunks) {
  const counts = new Uint32Array(256);
  for (const chunk of chunks) for (const byte of chunk) counts[byte]++;
  const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const ranks = [...counts.keys()].map((byte) => byRank.indexOf(byte));
  return { alphabet: spell(byRank), texts: chunks.map((chunk) => spell(Array.from(chunk, (byte) => ranks[byte]))) };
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
 * The bytes of each chunk, by the mask of the parts that reach it.
 * @param {WasmFile} file
 * @param {import('./divide.mjs').Division} division
 */
export function chunksOf(file, { parts, functions, data }) {
  const image = file.memoryImage();
  const pieces = [
    { key: 0, bytes: headOf(file), mask: 2 ** parts.length - 1 },
    ...file.bodies().map((body, index) => ({ key: index + 1, bytes: body, mask: functions[index] })),
    ...dataRuns(data, image).map(({ start, end, mask }) => ({ key: start, bytes: image.subarray(start, end), mask })),
  ];
  const masks = [...new Set(pieces.map(({ mask }) => mask))];
  return new Map(masks.map((mask) => {
    const own = pieces.filter((piece) => piece.mask === mask);
    return [mask, Buffer.concat(own.flatMap(({ key, bytes }, index) => [number(key - (own[index - 1]?.key ?? 0)), block(bytes)]))];
  }));
}

/**
 * The JavaScript modules that stand for a wasm file, by name. `index` exports a loader for each part.
 * @param {string} path
 */
function generate(path) {
  const file = new WasmFile(readFileSync(path));
  /** @type {import('./divide.mjs').Division} */
  const division = JSON.parse(file.customText('parts'));
  const chunks = chunksOf(file, division);
  const masks = [...chunks.keys()];
  const { alphabet, texts } = encode([...chunks.values()]);
  const [table, memory] = [file.reader(Section.table), file.reader(Section.memory)];
  // Each section has a count and flags before its first size, and the table's also has a type.
  table.at = 3;
  memory.at = 2;
  const outline = { alphabet, functions: division.functions.length, tableSize: table.number(), pages: memory.number() };

  const from = (/** @type {string} */ name) => `from 'wasm:${basename(path)}/${name}';`;
  const loader = "from './js/engine/loader';";
  const sources = new Map(masks.map((mask, index) => [`chunk${mask}`, `export default "${texts[index]}";`]));
  sources.set('module', `import { LazyModule } ${loader} export default /* @__PURE__ */ new LazyModule(${JSON.stringify(outline)});`);
  for (const [bit, part] of division.parts.entries()) {
    const names = masks.filter((mask) => mask & (1 << bit)).map((mask) => `chunk${mask}`);
    const imports = ['module', ...names].map((name) => `import ${name} ${from(name)}`).join('');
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
