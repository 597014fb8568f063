// The C library as its users get it: installed and then found, or added as a subdirectory.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { installLibrary, root, run, scratchFolder } from '../support/programs.mjs';

const scratch = scratchFolder('library');
const project = join(scratch, 'project');
cpSync(join(root, 'tests/install/c'), project, { recursive: true });
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const words = (text) => text.trim().split(/\s+/);

async function neededLibraries(file) {
  const table = await run('readelf', ['--dynamic', file]);
  return [...table.matchAll(/NEEDED.*\[(.*)\]/g)].map((match) => match[1]);
}

async function checkProgram(program, linkage, env) {
  assert.equal(await run(program, [], { env }), `${version}: 2 1 0.5\n`);
  assert.equal((await neededLibraries(program)).includes('libinbetween.so.0'), linkage === 'shared');
}

async function checkProject(name, options) {
  const build = join(scratch, name);
  await run('cmake', ['-S', project, '-B', build, ...options]);
  await run('cmake', ['--build', build, '--parallel', '2']);
  for (const linkage of ['static', 'shared']) {
    for (const language of ['c', 'cpp']) await checkProgram(join(build, `${linkage}_${language}`), linkage);
  }
  return build;
}

describe('after cmake --install', () => {
  const prefix = join(scratch, 'prefix');
  let env;
  let shared;

  const headers = () => readdirSync(join(prefix, 'include/inbetween')).map((name) => join(prefix, 'include/inbetween', name));
  const headerText = () => headers().map((path) => readFileSync(path, 'utf8')).join('');

  async function compileWithHeaders(compiler, standard, lines = []) {
    const source = join(scratch, `headers-${compiler}`);
    writeFileSync(source, [...headers().map((path) => `#include "${path}"`), ...lines, ''].join('\n'));
    const strict = ['-Wall', '-Wextra', '-Wpedantic', '-Werror', '-fsyntax-only', `-I${prefix}/include`];
    await run(compiler, ['-x', standard.slice(0, -2), `-std=${standard}`, ...strict, source]);
  }

  // Moving it shows that nothing installed names the place where it was put.
  before(async () => {
    const first = join(scratch, 'first');
    const paths = Object.entries(await installLibrary(first));
    renameSync(first, prefix);
    env = Object.fromEntries(paths.map(([name, path]) => [name, path.replace(first, prefix)]));
    shared = join(env.LD_LIBRARY_PATH, 'libinbetween.so');
  });

  test('find_package gives both libraries to C and C++', async () => {
    await checkProject('found', [`-DCMAKE_PREFIX_PATH=${prefix}`]);
  });

  for (const [compiler, standard] of [['cc', 'c11'], ['c++', 'c++11']]) {
    for (const linkage of ['static', 'shared']) {
      test(`pkg-config gives the ${linkage} library to ${compiler}`, async () => {
        const ask = ['--cflags', '--libs', `inbetween = ${version}`];
        const flags = words(await run('pkg-config', linkage === 'static' ? ['--static', ...ask] : ask, { env }));
        const program = join(scratch, `${linkage}-${compiler}`);
        const source = ['-x', standard.slice(0, -2), `-std=${standard}`, join(project, 'consumer.c')];
        if (linkage === 'static') flags.push('-static');
        await run(compiler, ['-Wall', '-Wextra', '-Werror', ...source, ...flags, '-o', program]);
        await checkProgram(program, linkage, env);
      });
    }
  }

  test('the shared library exports the listed names, which are those of the headers', async () => {
    const listed = words(readFileSync(join(root, 'tests/install/exports.txt'), 'utf8'));
    const symbols = await run('nm', ['--dynamic', '--defined-only', '--format=just-symbols', shared]);
    assert.deepEqual(words(symbols).sort(), listed);

    const declared = [...headerText().matchAll(/^INB_(?:API|DEFAULTS)[^(;]*\b(inb_\w+)\(/gm)].map((match) => match[1]);
    assert.deepEqual(declared.sort(), listed);
  });

  test('each defaults function is exported, and its struct can grow behind a binding', async () => {
    const functions = [...headerText().matchAll(/^(\w.*) (inb_\w+) (inb_\w+_defaults)\(/gm)];
    assert.ok(functions.length >= 7);
    for (const [, marker, , name] of functions) assert.equal(marker, 'INB_DEFAULTS', `${name} is not exported`);
    // A struct of up to 16 bytes comes back in registers, and would no longer do so once it grew.
    const checks = functions.map(([, , type]) =>
      `_Static_assert(sizeof(${type}) > 16 && sizeof(${type}) <= INB_MAX_DEF_BYTES, "${type}");`);
    await compileWithHeaders('cc', 'c11', checks);
  });

  for (const compiler of ['c++', 'clang++']) {
    test(`the headers are strict C++ to ${compiler}`, () => compileWithHeaders(compiler, 'c++11'));
  }

  test("the shared library uses only libc's memory and string functions", async () => {
    assert.deepEqual(await neededLibraries(shared), ['libc.so.6']);
    const symbols = await run('nm', ['--dynamic', '--undefined-only', '--format=just-symbols', shared]);
    const allowed = /^(_|(malloc|calloc|realloc|free|bcmp|mem[a-z]+|str(n?len|n?cmp|r?chr|str|c?spn|n?cpy))@)/;
    assert.deepEqual(words(symbols).filter((name) => !allowed.test(name)), []);
  });

  test('the command runs', async () => {
    assert.ok((await run(join(prefix, 'bin/inbetween'), ['--version'])).includes(version));
  });
});

// With no build type this is also an unoptimised build, where a compiler is likeliest to call libm.
test('add_subdirectory gives both libraries, and leaves the parent as it was', async () => {
  const checkout = join(scratch, 'checkout');
  for (const part of ['CMakeLists.txt', 'cmake', 'include', 'src']) {
    cpSync(join(root, part), join(checkout, part), { recursive: true });
  }
  const build = await checkProject('added', [`-DCHECKOUT=${checkout}`]);

  const commands = JSON.parse(readFileSync(join(build, 'compile_commands.json'), 'utf8'));
  const parents = commands.filter(({ file }) => /consumer\.c(pp)?$/.test(file));
  assert.equal(parents.length, 4);
  for (const { command } of parents) {
    assert.deepEqual(words(command).filter((word) => word[0] === '-'), [`-I${checkout}/include`, '-o', '-c']);
  }
  assert.match(readFileSync(join(build, 'CMakeCache.txt'), 'utf8'), /^CMAKE_BUILD_TYPE:STRING=$/m);
});
