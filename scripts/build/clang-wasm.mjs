// How C becomes a wasm module with no imports: compiling, linking and optimising, each done again only if its inputs have changed.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root, writeWhole } from './files.mjs';

const TARGET = ['--target=wasm32-wasi', '-msimd128', '-mbulk-memory', '-mnontrapping-fptoint', '-msign-ext'];
const COMPILE = [
  ...['-std=c11', '-ffp-contract=off', '-fno-math-errno', '-fvisibility=hidden', '-Iinclude', '-Isrc', '-Igltf', '-Igltf/include'],
  ...['-Wall', '-Wextra', '-Wpedantic', '-Wshadow', '-Werror'],
];
// With the stack first, overflowing it traps and cannot overwrite data. -O0 keeps each string apart, beside its file's others.
const LINK = ['-mexec-model=reactor', '-Wl,-O0,--strip-debug,--stack-first,-z,stack-size=131072'];
// The lowest kilobyte is the far end of that stack, so no pointer leads there.
const OPTIMISE = ['--low-memory-unused', '--zero-filled-memory', '--traps-never-happen', '-Oz', '-Oz', '--debuginfo', '--print-call-graph'];
/** These run for each motion that a step or a seek starts or ends. Vectorising their short loops would only add bytes. */
const BUILT_FOR_SCALAR_SPEED = [
  'src/clock/agenda.c',
  'src/clock/time.c',
  'src/clock/tree.c',
  'src/math/vector.c',
  'src/motion/layers.c',
  'src/timeline/playback.c',
  'src/timeline/seek.c',
  'src/value/locations.c',
  'src/value/outputs.c',
  'src/value/publish.c',
  'src/value/queue.c',
  'src/value/stack.c',
];
/** These run in every frame, or for every key of a retargeted clip, so they are built for speed. The rest is built for size. */
const BUILT_FOR_SPEED = [
  'js/wasm/unpacker.c',
  'src/value/kernels/simd128.c',
  'src/bulk/array_kernels.c',
  'src/bulk/kernels/simd128.c',
  'src/pose/kernels/simd128.c',
  'src/pose/ik/aim.c',
  'src/pose/ik/host.c',
  'src/pose/ik/reach.c',
  'src/humanoid/geometry.c',
  'src/retarget/clip.c',
  'src/retarget/frame.c',
  'src/retarget/legs.c',
  'src/value/crossing.c',
  ...['crowd', 'host', 'kernels/simd128', 'playings', 'select', 'shared'].map((name) => `src/crowd/${name}.c`),
  ...BUILT_FOR_SCALAR_SPEED,
];
// Outside src/value, where a frame's loops are, these passes only add bytes. Inlining stays: without it, `to` is a third slower.
const UNWANTED_PASSES = ['-disable-lsr', '-disable-machine-licm', '-enable-pre=false', '-enable-load-pre=false'];
const SMALLEST = ['-fno-slp-vectorize', ...UNWANTED_PASSES.flatMap((option) => ['-mllvm', option])];

/**
 * @param {string} program
 * @param {string[]} args
 */
async function run(program, args) {
  try {
    return (await promisify(execFile)(program, args, { cwd: root, maxBuffer: 2 ** 26 })).stdout;
  } catch (cause) {
    const { code, stderr } = /** @type {{ code: unknown, stderr: string }} */ (cause);
    throw new Error(code === 'ENOENT' ? `${program} is not installed: run scripts/setup.sh wasm` : stderr, { cause });
  }
}

/** @param {string} path */
const read = (path) => readFileSync(join(root, path));

/**
 * A hash of some files' names and contents, whatever line endings git has given the text.
 * @param {string[]} paths
 * @param {string[]} [flags]
 */
export function hashOfFiles(paths, flags = []) {
  const hash = createHash('sha256').update(flags.join(' '));
  for (const path of paths) {
    const contents = existsSync(join(root, path)) ? read(path) : Buffer.alloc(0);
    hash.update(`\0${path}\0`).update(path.endsWith('.wasm') ? contents : contents.toString().replaceAll('\r\n', '\n'));
  }
  return hash.digest('hex').slice(0, 16);
}

/**
 * Calls `make`, unless `output` was made when `hashOfInputs` gave what it gives now.
 * @param {string} output
 * @param {() => string} hashOfInputs
 * @param {() => Promise<unknown>} make
 */
async function makeIfStale(output, hashOfInputs, make) {
  const stamp = join(root, `${output}.hash`);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hashOfInputs()) return;
  writeWhole(stamp, '');
  await make();
  writeWhole(stamp, hashOfInputs());
}

/** @param {string} source */
async function compile(source) {
  const object = `build/wasm/objects/${source}.o`;
  const rule = `${object}.d`;
  const level = BUILT_FOR_SPEED.includes(source) ? ['-O2'] : ['-Oz', ...(source.startsWith('src/value/') ? [] : SMALLEST)];
  if (BUILT_FOR_SCALAR_SPEED.includes(source)) level.push('-fno-vectorize');
  const flags = [...TARGET, ...COMPILE, ...level, '-MMD', '-MF', rule, '-c', source, '-o', object];
  // clang writes a make rule: the object, then the source and each header that it included.
  const inputs = () => (existsSync(join(root, rule)) ? read(rule).toString().split(/[\s\\]+/).slice(1, -1) : []);
  await makeIfStale(object, () => hashOfFiles(inputs(), flags), () => run('clang', flags));
  return object;
}

/**
 * The object files, in the order for linking.
 * @param {string[]} sources
 */
export async function compileAll(sources) {
  const moved = BUILT_FOR_SPEED.find((source) => !existsSync(join(root, source)));
  if (moved) throw new Error(`scripts/build/clang-wasm.mjs lists ${moved}, which does not exist`);
  /** @type {string[]} */
  const objects = [];
  // Of a formula that several files hold, the linker keeps the first copy: let that be the fast one.
  const waiting = [...new Set([...BUILT_FOR_SPEED.filter((source) => sources.includes(source)), ...sources])].entries();
  const worker = async () => {
    for (const [index, source] of waiting) objects[index] = await compile(source);
  };
  await Promise.all(Array.from({ length: Number(process.env.JOBS) || availableParallelism() }, worker));
  return objects;
}

/**
 * Links build/wasm/NAME.linked.wasm, which keeps only what its exports reach, and gives its bytes and the linker's map.
 * @param {string} name
 * @param {string[]} objects
 * @param {string[]} [linkerFlags]
 */
export async function link(name, objects, linkerFlags = []) {
  const [output, map] = [`build/wasm/${name}.linked.wasm`, `build/wasm/${name}.map`];
  await run('clang', [...TARGET, ...LINK, ['-Wl', `-Map=${map}`, ...linkerFlags].join(), ...objects, '-o', output]);
  return { bytes: read(output), map: read(map).toString() };
}

/**
 * Optimises what `link` made into build/wasm/NAME.named.wasm, which keeps its function names for profilers.
 * @param {string} name
 */
export async function optimise(name) {
  const [input, output, calls] = ['linked.wasm', 'named.wasm', 'calls'].map((ending) => `build/wasm/${name}.${ending}`);
  await makeIfStale(output, () => hashOfFiles([input], OPTIMISE), async () => {
    writeWhole(join(root, calls), await run('wasm-opt', [...OPTIMISE, input, '-o', output]));
  });
  const bytes = read(output);
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).map((each) => each.name);
  if (imports.length > 0) throw new Error(`${name}.wasm imports ${imports.join(', ')}: something calls stdio or assert`);
  return { bytes, callGraph: read(calls).toString() };
}
