// Where the module cannot load, importing is harmless and the first use says why.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { createContext, runInContext } from 'node:vm';

const read = (name, encoding) => readFileSync(createRequire(import.meta.url).resolve(name), encoding);

/** Runs an entry where there are only the globals of the language itself. */
function load(prelude, options, entry = 'inbetween/three') {
  const source = read(entry, 'utf8');
  const module = { exports: {} };
  const context = createContext({ module, ...options?.globals }, options);
  runInContext(`${prelude};${source}`, context);
  return module.exports;
}

test('it loads with no eval, as under a strict policy that allows wasm', () => {
  const target = { level: 0 };
  load('', { codeGeneration: { strings: false } }).createAnimator().play(target, 'attribute: level; to: 2', { time: 500 });
  assert.equal(target.level, 1);
});

test('a policy that forbids wasm is named', () => {
  const { createAnimator } = load('', { codeGeneration: { wasm: false } });
  assert.throws(createAnimator, { code: 'unsupported', message: /'wasm-unsafe-eval'/ });
});

test('a missing WebAssembly, or one without SIMD, is named', () => {
  for (const prelude of ['delete globalThis.WebAssembly', 'WebAssembly.validate = () => false']) {
    assert.throws(load(prelude).createAnimator, { code: 'unsupported', message: /needs WebAssembly with SIMD/ });
  }
});

const OLD_CHROMIUM = `WebAssembly.Module = WebAssembly.Instance = function () {
  throw new RangeError('WebAssembly.Compile is disallowed on the main thread, if the buffer size is larger than 4KB.');
}`;

test('where it cannot compile at once, it says to await ready, and then works', async () => {
  const { createAnimator, ready } = load(OLD_CHROMIUM);
  assert.throws(createAnimator, { code: 'unsupported', message: /await ready/ });
  await Promise.all([ready, ready]);
  const target = { level: 0 };
  createAnimator().play(target, 'attribute: level; to: 2', { time: 500 });
  assert.equal(target.level, 1);
});

test('ready settles in any browser, and rejects with the cause', async () => {
  await load('').ready;
  for (const prelude of ['', OLD_CHROMIUM]) {
    const { ready } = load(prelude, { codeGeneration: { wasm: false } });
    await assert.rejects(async () => await ready, { code: 'unsupported', message: /'wasm-unsafe-eval'/ });
  }
});

test('text of any script crosses both ways with no TextEncoder or TextDecoder', () => {
  const { index, createClip } = load('');
  const name = 'aé€😀'.repeat(2000);
  assert.equal(index.parse(`to: 0 1 0; begin: ${name}`).begin[0], name);
  assert.equal(index.parse('to: 0 1 0; begin: a\ud800b').begin[0], 'a\ufffdb');
  assert.throws(() => createClip('begin: é€😀; to: 0 1 0; durr: 1'), { start: 24, end: 28 });
});

test('where compiling is forbidden, it runs on a module that is supplied', () => {
  const [engine, dcl] = ['engine', 'dcl'].map((name) => new WebAssembly.Module(read(`inbetween/${name}.wasm`)));
  const forbidden = 'WebAssembly = Object.create(host, { Module: { value: new Proxy(host.Module, { construct() { throw new host.CompileError(); } }) } })';
  const options = { globals: { host: WebAssembly } };
  const three = load(forbidden, options);
  assert.throws(three.createAnimator, { code: 'unsupported', message: /setWasmModule/ });
  for (const wrong of [dcl, {}, undefined]) assert.throws(() => three.setWasmModule(wrong), { code: 'argument', message: /inbetween\/engine\.wasm/ });
  three.setWasmModule(engine);
  const target = { level: 0 };
  three.createAnimator().play(target, 'attribute: level; to: 2', { time: 500 });
  assert.equal(target.level, 1);

  const runtime = load(forbidden, options, 'inbetween/dcl');
  runtime.setWasmModule(dcl);
  assert.equal(runtime.createTweenRuntime({ time: 7 }).time, 7);
});
