// How C becomes a wasm module with no imports. Changing this file makes the modules stale.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { filesUnder, root, writeWhole } from './files.mjs';

/** @typedef {{ name: string, sources: string[], defines: string[] }} Recipe */

const TARGET = ['--target=wasm32-wasi', '-msimd128', '-mbulk-memory', '-mnontrapping-fptoint', '-msign-ext'];
const COMPILE = [
  ...['-std=c11', '-ffp-contract=off', '-fno-math-errno', '-fvisibility=hidden', '-Iinclude', '-Isrc', '-Igltf', '-Igltf/include'],
  ...['-Wall', '-Wextra', '-Wpedantic', '-Wshadow', '-Werror'],
];
// With the stack first, overflowing it traps and cannot overwrite data.
const LINK = ['-mexec-model=reactor', '-Wl,--strip-debug,--stack-first,-z,stack-size=131072'];
// The lowest kilobyte is the far end of that stack, so no pointer leads there.
const OPTIMISE = [
  ...['--low-memory-unused', '--zero-filled-memory', '-Oz', '-Oz'],
  ...['--strip-debug', '--strip-producers', '--strip-target-features'],
];
// These are built for speed, and the rest for size.
const RUNS_EVERY_FRAME = /^src\/(world\/(kernels\/|crossing|scrub)|array\/kernels|rig\/kernels\/|mix\/publish)/;
// Outside src/world, where a frame's loops are, these passes only add bytes.
const SMALLEST = ['-fno-slp-vectorize', '-mllvm', '-disable-lsr', '-mllvm', '-disable-machine-licm'];

/**
 * @param {string} program
 * @param {string[]} args
 */
async function run(program, args) {
  try {
    await promisify(execFile)(program, args, { cwd: root });
  } catch (cause) {
    const { code, stderr } = /** @type {{ code: unknown, stderr: string }} */ (cause);
    throw new Error(code === 'ENOENT' ? `${program} is not installed: run scripts/setup.sh wasm` : stderr, { cause });
  }
}

/**
 * A hash of everything that compiling these sources reads.
 * @param {Pick<Recipe, 'sources' | 'defines'>} recipe
 */
export function hashOfInputs({ sources, defines }) {
  const folders = new Set(['include', 'src', 'gltf/include', 'gltf/reader', ...sources.map((source) => dirname(source))]);
  const headers = new Set([...folders].flatMap((folder) => filesUnder(folder, /\.(h|inc|def)$|\/layout\.ts$/)));
  const hash = createHash('sha256').update(defines.join(' '));
  for (const path of ['scripts/build/clang-wasm.mjs', ...headers, ...sources]) {
    hash.update(`\0${path}\0${readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n')}`);
  }
  return hash.digest('hex').slice(0, 16);
}

/**
 * @param {Recipe} recipe
 * @param {string} source
 */
async function compile({ defines }, source) {
  const object = join(root, 'build/wasm', `objects${defines.join('')}`, `${source}.o`);
  const stamp = `${object}.hash`;
  const hash = hashOfInputs({ sources: [source], defines });
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== hash) {
    mkdirSync(dirname(object), { recursive: true });
    writeWhole(stamp, '');
    const level = RUNS_EVERY_FRAME.test(source) ? ['-O2'] : ['-Oz', ...(source.startsWith('src/world/') ? [] : SMALLEST)];
    await run('clang', [...TARGET, ...COMPILE, ...defines, ...level, '-c', source, '-o', object]);
    writeWhole(stamp, hash);
  }
  return object;
}

/**
 * Compiles and links. Only what an `export_name` attribute reaches is kept.
 * @param {Recipe} recipe
 */
export async function buildModule(recipe) {
  /** @type {string[]} */
  const objects = [];
  // Of a formula that several files hold, the linker keeps the first copy: let that be the fast one.
  const rank = (/** @type {string} */ source) => (RUNS_EVERY_FRAME.test(source) ? 0 : 1);
  const waiting = [...recipe.sources].sort((a, b) => rank(a) - rank(b)).entries();
  const worker = async () => {
    for (const [index, source] of waiting) objects[index] = await compile(recipe, source);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));

  // The first keeps its function names, for profilers and for finding what takes the space.
  const named = join(root, 'build/wasm', `${recipe.name}.named.wasm`);
  const optimised = join(root, 'build/wasm', `${recipe.name}.wasm`);
  await run('clang', [...TARGET, ...LINK, ...objects, '-o', named]);
  await run('wasm-opt', [...OPTIMISE, named, '-o', optimised]);

  const bytes = readFileSync(optimised);
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).map(({ name }) => name);
  if (imports.length > 0) {
    throw new Error(`${recipe.name}.wasm imports ${imports.join(', ')}: something calls stdio or assert`);
  }
  return bytes;
}
