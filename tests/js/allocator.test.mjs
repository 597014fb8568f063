// The wasm modules' own malloc, under seeded random use.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const module = new WebAssembly.Module(readFileSync(new URL('../../js/wasm/engine.wasm', import.meta.url)));

test('blocks are aligned and never overlap, and freed ones merge', () => {
  const { allocate, release, memory } = new WebAssembly.Instance(module).exports;
  const bytesOf = ({ at, size }) => new Uint8Array(memory.buffer, at, size);
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const blocks = [];
  const free = (i) => {
    if (!blocks[i]) return;
    assert.ok(bytesOf(blocks[i]).every((byte) => byte === i % 256));
    release(blocks[i].at);
  };
  for (let turn = 0; turn < 20000; turn++) {
    const i = below(500);
    free(i);
    const size = 1 + below(2 ** below(16));
    blocks[i] = { at: allocate(size), size };
    assert.ok(blocks[i].at > 0 && blocks[i].at % 16 === 0);
    bytesOf(blocks[i]).fill(i % 256);
  }
  const lowest = Math.min(...blocks.map(({ at }) => at));
  blocks.forEach((_, i) => free(i));
  const { byteLength } = memory.buffer;
  assert.ok(allocate(byteLength - lowest - 65536) > 0);
  assert.equal(memory.buffer.byteLength, byteLength);
});

test('a request that cannot be met gives null, and harms nothing', () => {
  const { allocate } = new WebAssembly.Instance(module).exports;
  assert.equal(allocate(2 ** 32 - 8), 0);
  assert.ok(allocate(8) > 0);
});
