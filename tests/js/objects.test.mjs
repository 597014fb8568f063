// Definitions given as objects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse, print } from 'inbetween';

test("an event's name may hold a colon", () => {
  const keyframes = { to: '0 1 0', begin: 'xr:start', end: ['a', 'xr:end'] };
  const tween = { mode: 'move', end: [1, 0, 0], startEvents: 'xr:start', stopEvents: ['a', 'xr:end'] };
  for (const definition of [keyframes, print(keyframes), tween, print(tween)]) {
    const { begin, end } = parse(definition);
    assert.deepEqual([begin, end], [['xr:start'], ['a', 'xr:end']]);
  }
  assert.throws(() => parse({ ...keyframes, begin: 'go dur: 5' }), { code: 'syntax', property: 'begin' });
});
