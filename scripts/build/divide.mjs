// Builds a module of modules.mjs, and works out which functions and data each of its parts reaches.
//
// The module is linked whole and then once more for each part, with only that part's exports. The linker's map of such
// a link lists the data that the part reaches, and the functions whose addresses it can take. wasm-opt then inlines and
// merges functions, so a part's code is found in the optimised module: all that its exports and those functions call.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileAll, link, optimise } from './clang-wasm.mjs';
import { filesUnder, root } from './files.mjs';
import { customSection, exportEntry, list, MAGIC, section, Section, WasmFile } from './wasm-format.mjs';

/** @typedef {import('./modules.mjs').Module} Module */

/**
 * What a module's custom section "parts" holds, as JSON. Bit n of a mask is set if the nth part reaches the thing.
 * @typedef {object} Division
 * @property {string[]} parts
 * @property {number[]} functions A mask for each function body.
 * @property {Record<string, number>} exports A mask for each exported function.
 * @property {[address: number, size: number, mask: number][]} data In order of address.
 */

/** EXPORT, in js/wasm/exports.h, gives each C function this prefix. */
const PREFIX = 'inb_js_';
const LIST = 'scripts/build/modules.mjs';

/** @param {Module} module */
function bindingFiles({ parts }) {
  return [...new Set(Object.values(parts).flatMap(({ files = [] }) => files))].map((file) => `js/wasm/${file}`);
}

/** @param {Module} module */
export function sourcesOf(module) {
  const missing = bindingFiles(module).find((path) => !existsSync(join(root, path)));
  if (missing) throw new Error(`${LIST} lists ${missing}, which does not exist`);
  return [...module.folders.flatMap((folder) => filesUnder(folder, /\.c$/)), ...bindingFiles(module)];
}

/** @param {string} path */
function exportsIn(path) {
  return [...readFileSync(join(root, path), 'utf8').matchAll(/^EXPORT\([^,]+,\s*(\w+)/gm)].map(([, name]) => name);
}

/**
 * The C functions that a part starts from, with those of the parts that it needs.
 * @param {Module} module
 * @param {string} name
 * @returns {string[]}
 */
function rootsOf(module, name) {
  if (!module.parts[name]) throw new Error(`${LIST} has no part named ${name}`);
  const { files = [], exports = [], needs = [] } = module.parts[name];
  const listedSingly = Object.values(module.parts).flatMap((part) => part.exports ?? []);
  const ofFiles = files.flatMap((file) => exportsIn(`js/wasm/${file}`)).filter((each) => !listedSingly.includes(each));
  const needed = name === 'core' ? ['_initialize'] : ['core', ...needs].flatMap((each) => rootsOf(module, each));
  return [...new Set([...[...ofFiles, ...exports].map((each) => PREFIX + each), ...needed])];
}

/**
 * The functions and the data in a linker's map, in order. Each is identified by its object file and its name.
 * @param {string} map
 */
function readMap(map) {
  const rows = [...map.matchAll(/^ *(\S+) +\S+ +(\S+) +(\S+:\(.*\))$/gm)];
  const entries = rows.map(([, address, size, id]) => ({ id, address: parseInt(address, 16), size: parseInt(size, 16) }));
  return { functions: entries.filter(({ address }) => isNaN(address)), data: entries.filter(({ address }) => !isNaN(address)) };
}

/**
 * The functions that each function calls directly, by index.
 * @param {WasmFile} file
 * @param {string} callGraph As wasm-opt prints it.
 */
function calleesIn(file, callGraph) {
  const indices = new Map([...file.functionNames()].map(([index, name]) => [name, index]));
  /** @type {Map<number | undefined, number[]>} */
  const callees = new Map([...indices.values()].map((index) => [index, []]));
  for (const [, caller, callee] of callGraph.matchAll(/^ *"(.+)" -> "(.+)"; \/\/ call$/gm)) {
    const [calls, index] = [callees.get(indices.get(caller)), indices.get(callee)];
    if (!calls || index === undefined) throw new Error(`wasm-opt's call graph has a call from ${caller} to ${callee}, which the module lacks`);
    calls.push(index);
  }
  return callees;
}

/**
 * The module, with its division in a custom section.
 * @param {string} name
 * @param {Module} module
 */
export async function buildDivided(name, module) {
  const objects = await compileAll(sourcesOf(module));
  const parts = Object.keys(module.parts);
  const roots = parts.map((part) => rootsOf(module, part));
  const exporting = (/** @type {string[]} */ functions) => functions.map((each) => `--export=${each}`);
  const whole = await link(name, objects, exporting([...new Set(roots.flat())]));
  const { bytes, callGraph } = await optimise(name);

  const linked = readMap(whole.map);
  const file = new WasmFile(bytes);
  const callees = calleesIn(file, callGraph);
  const exported = new Map(file.exports().map((each) => [each.name, each.index]));
  // A function's slot in the table is the same before and after wasm-opt.
  const slotIds = new WasmFile(whole.bytes).tableFunctions().map((index) => linked.functions[index].id);

  /** @type {Division} */
  const division = { parts, functions: file.bodies().map(() => 0), exports: {}, data: linked.data.map(({ address, size }) => [address, size, 0]) };
  for (const [bit, part] of parts.entries()) {
    const kept = readMap((await link(`${name}.${part}`, objects, exporting(roots[bit]))).map);
    const keptIds = new Set([...kept.functions, ...kept.data].map(({ id }) => id));

    const inTable = file.tableFunctions().filter((_, slot) => keptIds.has(slotIds[slot]));
    const reached = new Set([...roots[bit].flatMap((each) => exported.get(each) ?? []), ...inTable]);
    for (const index of reached) {
      for (const callee of callees.get(index) ?? []) reached.add(callee);
      division.functions[index] |= 1 << bit;
    }
    for (const each of roots[bit]) division.exports[each.replace(PREFIX, '')] |= 1 << bit;
    for (const [index, { id }] of linked.data.entries()) if (keptIds.has(id)) division.data[index][2] |= 1 << bit;
  }

  file.sections.set(Section.export, list(file.exports().map((each) => exportEntry({ ...each, name: each.name.replace(PREFIX, '') }))));
  const standard = [...file.sections].flatMap(([id, contents]) => (typeof id === 'number' ? [section(id, contents)] : []));
  return Buffer.concat([MAGIC, ...standard, customSection('parts', JSON.stringify(division))]);
}
