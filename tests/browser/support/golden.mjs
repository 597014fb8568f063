// The golden scene, compiled just as the package's modules are, and the hash that the native builds give.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileAll, link, optimise } from '../../../scripts/build/clang-wasm.mjs';
import { filesUnder, root } from '../../../scripts/build/files.mjs';

export const golden = BigInt(`0x${readFileSync(join(root, 'tests/golden/hash.txt'), 'utf8').trim()}`);
const sources = [...filesUnder('src', /\.c$/), 'js/wasm/memory.c', ...filesUnder('tests/golden', /(?<!\/main)\.c$/)];
await link('golden', await compileAll(sources));
export const bytes = [...(await optimise('golden')).bytes];

export async function hash(module) {
  const { exports } = (await WebAssembly.instantiate(new Uint8Array(module))).instance;
  exports._initialize();
  return BigInt.asUintN(64, exports.hash());
}
