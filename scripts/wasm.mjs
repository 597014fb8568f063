// Rebuilds the modules in js/wasm, each only if its sources' hash has changed. So a
// current module needs no compiler, and one that git sees as modified afterwards was stale.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOfFiles } from './build/clang-wasm.mjs';
import { buildDivided, sourcesOf } from './build/divide.mjs';
import { filesUnder, root, writeWhole } from './build/files.mjs';
import { writeLayout } from './build/layout.mjs';
import { modules } from './build/modules.mjs';
import { customSection, WasmFile } from './build/wasm-format.mjs';

const SCRIPTS = ['clang-wasm', 'divide', 'layout', 'modules', 'wasm-format'].map((name) => `scripts/build/${name}.mjs`);

/** @param {string} name */
const pathOf = (name) => join(root, `js/wasm/${name}.wasm`);

/**
 * A hash of everything that building the module reads. It covers layout.ts, so a stale or edited layout is noticed too.
 * @param {string} name
 */
function hashOfInputs(name) {
  const headerFolders = ['include', 'gltf/include', 'js/wasm', ...modules[name].folders];
  const headers = headerFolders.flatMap((folder) => filesUnder(folder, /\.(h|inc|def)$/));
  return hashOfFiles([...SCRIPTS, 'js/wasm/layout.ts', ...headers, ...sourcesOf(modules[name])]);
}

/** @param {string} name */
function isStale(name) {
  return !existsSync(pathOf(name)) || new WasmFile(readFileSync(pathOf(name))).customText('sources') !== hashOfInputs(name);
}

try {
  const names = Object.keys(modules);
  const listed = Object.values(modules).flatMap(sourcesOf);
  const unlisted = filesUnder('js/wasm', /\.c$/).find((path) => !listed.includes(path));
  if (unlisted) throw new Error(`${unlisted} is in no part: list it in scripts/build/modules.mjs`);

  if (names.some(isStale)) {
    execFileSync(join(root, 'scripts/setup.sh'), ['wasm'], { stdio: 'inherit' });
    writeLayout();
  }
  for (const name of names.filter(isStale)) {
    const bytes = Buffer.concat([await buildDivided(name, modules[name]), customSection('sources', hashOfInputs(name))]);
    writeWhole(pathOf(name), bytes);
    console.log(`Built js/wasm/${name}.wasm, ${bytes.length} bytes`);
  }
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
}
