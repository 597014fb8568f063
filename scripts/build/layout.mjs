// Writes js/wasm/layout.ts: the enums, struct offsets and constants that js/wasm/layout.def lists, as clang works them out.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, writeWhole } from './files.mjs';

const CLANG = ['--target=wasm32-wasi', '-msimd128', '-std=c11', '-Iinclude', '-Isrc', '-Igltf', '-Igltf/include', '-Ijs/wasm', '-xc', '-'];

/** @typedef {{ kind: string, name?: string, inner?: Declaration[] }} Declaration */
/** @typedef {[name: string, expression: string]} Member */

/**
 * @param {string} source
 * @param {string[]} flags
 */
function clang(source, flags) {
  return execFileSync('clang', [...CLANG, ...flags], { cwd: root, input: source, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/**
 * The declarations whose names hold `inb_`. clang prints one JSON object after another.
 * @param {string} source
 * @returns {Declaration[]}
 */
function declarationsIn(source) {
  const dump = clang(source, ['-fsyntax-only', '-Xclang', '-ast-dump=json', '-Xclang', '-ast-dump-filter=inb_']);
  return dump.match(/^\{$[^]*?^\}/gm)?.map((json) => JSON.parse(json)) ?? [];
}

/**
 * The names of an enum's members or a struct's fields, with those of any nameless struct or union in it.
 * @param {Declaration[]} declarations
 * @param {string} tag
 */
function membersOf(declarations, tag) {
  const found = declarations.find(({ kind, name, inner }) => name === tag && inner && /^(Enum|Record)Decl$/.test(kind));
  if (!found?.inner) throw new Error(`js/wasm/layout.def: no included header defines an enum or a struct with the tag ${tag}`);
  return found.inner.flatMap(({ kind, name }) => (name && /^(EnumConstant|Field|IndirectField)Decl$/.test(kind) ? [name] : []));
}

/** @param {string} name */
function camelCase(name) {
  return name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

/**
 * @param {string[]} names
 * @param {string[]} prefixes
 * @returns {Member[]}
 */
function enumMembers(names, prefixes) {
  const prefix = new RegExp(`^(${prefixes.join('|')})`);
  return names.filter((name) => !name.endsWith('_COUNT')).map((name) => [camelCase(name.replace(prefix, '_')), name]);
}

/**
 * @param {string[]} fields
 * @param {string} tag
 * @param {number} unit The bytes that an offset of 1 stands for.
 * @returns {Member[]}
 */
function structMembers(fields, tag, unit) {
  const used = fields.filter((field) => !field.startsWith('reserved'));
  /** @type {Member[]} */
  const offsets = used.map((field) => [camelCase(field), `__builtin_offsetof(struct ${tag}, ${field}) / ${unit}`]);
  return [...offsets, ['SIZE', `sizeof(struct ${tag}) / ${unit}`]];
}

/**
 * The value of each C expression. LLVM prints a double in decimal where that is exact, and otherwise as its bits.
 * @param {string} includes
 * @param {string[]} expressions
 */
function evaluate(includes, expressions) {
  const source = includes + expressions.map((expression, index) => `const double layout${index} = ${expression};\n`).join('');
  const printed = clang(source, ['-S', '-emit-llvm', '-o', '-']);
  const values = [...printed.matchAll(/^@layout(\d+) = .*double (\S+),/gm)].map(([, index, value]) => {
    const number = value.startsWith('0x') ? Buffer.from(value.slice(2).padStart(16, '0'), 'hex').readDoubleBE() : Number(value);
    return /** @type {const} */ ([expressions[Number(index)], number]);
  });
  return new Map(values);
}

export function writeLayout() {
  const lines = readFileSync(join(root, 'js/wasm/layout.def'), 'utf8').split('\n').map((line) => line.trim().split(/\s+/));
  const listed = (/** @type {string} */ keyword) => lines.filter((words) => words[0] === keyword).map((words) => words.slice(1));
  const includes = listed('include').map(([path]) => `#include "${path}"\n`).join('');
  const declarations = declarationsIn(includes);
  const enums = [
    ...listed('enum').map(([name, tag, ...prefixes]) => ({ name, tag, members: enumMembers(membersOf(declarations, tag), prefixes) })),
    ...listed('struct').map(([name, tag]) => ({ name, tag, members: structMembers(membersOf(declarations, tag), tag, 1) })),
    ...listed('words').map(([name, tag]) => ({ name, tag, members: structMembers(membersOf(declarations, tag), tag, 4) })),
  ];
  const constants = listed('constant').flat();
  const values = evaluate(includes, [...constants, ...enums.flatMap(({ members }) => members.map(([, expression]) => expression))]);

  const blocks = enums.map(({ name, tag, members }) => {
    // A struct that ends in a flexible array has no size of its own: `SIZE` would be that array's offset.
    const isFlexible = members.at(-1)?.[0] === 'SIZE' && values.get(members[members.length - 1][1]) === values.get(members[members.length - 2][1]);
    const body = members.slice(0, isFlexible ? -1 : undefined).map(([member, expression]) => `  ${member} = ${values.get(expression)},\n`).join('');
    return `/** ${tag} */\nexport const enum ${name} {\n${body}}\n`;
  });
  const head = '// `make wasm` writes this file from layout.def and the C headers. Do not edit it.\n';
  const numbers = constants.map((name) => `export const ${name.replace(/^INB_/, '')} = ${values.get(name)};\n`).join('');
  writeWhole(join(root, 'js/wasm/layout.ts'), [head, numbers, ...blocks].join('\n'));
}
