// What the tests of `inbetween` and `inbetween/three` share.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as latest from 'three';

const require = createRequire(import.meta.url);

export const RELEASES = [require('three-r84'), require('three-r125'), latest];

/** Compares numbers, arrays of them, or anything with `toArray`. */
export function near(actual, expected, tolerance = 1e-5) {
  const [found, wanted] = [actual, expected].map((value) =>
    (typeof value === 'number' ? [value] : Array.from(value.toArray?.() ?? value)).filter((part) => typeof part === 'number'));
  const close = found.length === wanted.length && found.every((part, i) => Math.abs(part - wanted[i]) <= tolerance);
  assert.ok(close, `[${found}] is not within ${tolerance} of [${wanted}]`);
}

/** A quaternion and its negative are the same turn. */
export function sameTurn(actual, expected, tolerance = 1e-5) {
  const sign = Math.sign(actual.dot(expected));
  near(actual, expected.toArray().map((part) => part * sign), tolerance);
}

/** Seeded numbers from `low` to `high` (Park and Miller's generator). */
export function seeded(seed) {
  return (low = 0, high = 1) => {
    seed = (seed * 48271) % 2147483647;
    return low + ((high - low) * seed) / 2147483647;
  };
}

/** The error that `action` throws. */
export function thrown(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  assert.fail('nothing was thrown');
}

/** Gives the memory of the wasm module that `load` is the first to use. */
export function memoryOf(load) {
  const { Instance } = WebAssembly;
  let memory;
  WebAssembly.Instance = class extends Instance {
    constructor(...given) {
      super(...given);
      memory = this.exports.memory;
    }
  };
  try {
    load();
  } finally {
    WebAssembly.Instance = Instance;
  }
  assert.ok(memory, 'the module had been loaded already');
  return memory;
}

export function collectGarbage() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

/** The bytes of a module's heap that are in use, found by walking the blocks of js/wasm/memory.c back from the end. */
export function heapInUse({ buffer }) {
  const words = new Uint32Array(buffer);
  let used = 0;
  for (let at = words.length - 2; words[at] > 0; ) {
    at -= words[at] / 4;
    if (words[at + 1] < 2 ** 31) used += words[at + 1];
  }
  return used;
}
