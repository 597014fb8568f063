// Where the module cannot load, importing is harmless and the first use says why.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { createContext, runInContext } from 'node:vm';

const source = readFileSync(createRequire(import.meta.url).resolve('inbetween/three'), 'utf8');

function load(prelude, options) {
  const module = { exports: {} };
  const context = createContext({ module, TextEncoder, TextDecoder, atob }, options);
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
