// Rebuilds the modules in js/wasm, each only if its sources' hash has changed. So a
// current module needs no compiler, and one that git sees as modified afterwards was stale.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildModule, hashOfInputs } from './build/clang-wasm.mjs';
import { filesUnder, root, writeWhole } from './build/files.mjs';
import { writeLayout } from './build/layout.mjs';

const sources = [...filesUnder('src', /\.c$/), ...filesUnder('js/wasm', /\.c$/)];
const recipes = [
  { name: 'player', sources: sources.filter((path) => !/\/(dcl|instances|array|crowds|authoring)/.test(path)), defines: ['-DINB_NO_INSTANCES'] },
  { name: 'full', sources: sources.filter((path) => !/\/dcl|wasm\/markup/.test(path)), defines: [] },
  // Only the files of js/wasm export anything, so they decide what a module keeps.
  {
    name: 'dcl',
    sources: [
      ...sources.filter((path) => /^src\/(?!instances\/|array\/)|^js\/wasm\/(base|memory|dcl)/.test(path)),
      ...filesUnder('gltf/reader', /\.c$/),
    ],
    defines: ['-DINB_NO_INSTANCES'],
  },
];

/**
 * A custom section: id 0, its size, then a name and a payload. Each length fits in one byte.
 * @param {string} hash
 */
function hashSection(hash) {
  const name = 'sources';
  return Buffer.from([0, 1 + name.length + hash.length, name.length, ...Buffer.from(name + hash)]);
}

/** @param {import('./build/clang-wasm.mjs').Recipe} recipe */
function isCurrent(recipe) {
  const path = join(root, 'js/wasm', `${recipe.name}.wasm`);
  const section = hashSection(hashOfInputs(recipe));
  return existsSync(path) && readFileSync(path).subarray(-section.length).equals(section);
}

try {
  if (!recipes.every(isCurrent)) {
    execFileSync(join(root, 'scripts/setup.sh'), ['wasm'], { stdio: 'inherit' });
    // Each module's hash covers layout.ts, so a stale or edited layout makes the modules stale.
    writeLayout();
  }
  for (const recipe of recipes.filter((each) => !isCurrent(each))) {
    const path = join(root, 'js/wasm', `${recipe.name}.wasm`);
    const bytes = Buffer.concat([await buildModule(recipe), hashSection(hashOfInputs(recipe))]);
    writeWhole(path, bytes);
    console.log(`Built js/wasm/${recipe.name}.wasm, ${bytes.length} bytes`);
  }
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
}
