// Bundles the npm package's entries and the script-tag files into dist/.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { common, entries, scripts } from './build/bundles.mjs';
import { root, writeWhole } from './build/files.mjs';

/** `dcl` has a wasm module of its own. The others share one. */
const { dcl, react, ...sharing } = entries;
const { aframe } = sharing;

/**
 * `inbetween/react` is a user of the built `inbetween/three`, and holds none of it.
 * @param {string} path
 * @returns {import('esbuild').Plugin[]}
 */
const threeFrom = (path) => [{ name: 'three', setup: ({ onResolve }) => onResolve({ filter: /^\.\.\/three$/ }, () => ({ path, external: true })) }];

/** @type {import('esbuild').BuildOptions} */
const esm = { format: 'esm', outdir: 'dist', outExtension: { '.js': '.mjs' } };

// CommonJS cannot be split into chunks. So three.cjs holds these entries too, and their own files take them from there.
const GUESTS = /** @type {const} */ (['index', 'mini']);
const withGuests = `export * from './${entries.three}';${GUESTS.map((name) => `export * as ${name} from './${entries[name]}';`).join('')}`;

/** @type {import('esbuild').BuildOptions[]} */
const bundles = [
  { ...esm, entryPoints: sharing, splitting: true, chunkNames: 'shared/[hash]' },
  { ...esm, entryPoints: { dcl } },
  { format: 'cjs', stdin: { contents: withGuests, resolveDir: root }, outfile: 'dist/three.cjs' },
  { format: 'cjs', entryPoints: { aframe, dcl }, outdir: 'dist', outExtension: { '.js': '.cjs' } },
  { ...esm, entryPoints: { react }, plugins: threeFrom('./three.mjs') },
  { format: 'cjs', entryPoints: [react], outfile: 'dist/react.cjs', plugins: threeFrom('./three.cjs') },
  // Every browser with SIMD has ES2021.
  { format: 'iife', entryPoints: scripts, outdir: 'dist', target: 'es2021', minify: true },
];

rmSync(join(root, 'dist/shared'), { recursive: true, force: true });
// esbuild has printed the errors already.
await Promise.all(bundles.map((bundle) => build({ ...common, packages: 'external', ...bundle }))).catch(() => process.exit(1));
for (const name of GUESTS) writeWhole(join(root, `dist/${name}.cjs`), `module.exports = require('./three.cjs').${name};\n`);
// For `setWasmModule`.
for (const name of ['engine', 'dcl']) writeWhole(join(root, `dist/${name}.wasm`), readFileSync(join(root, `js/wasm/${name}.wasm`)));
