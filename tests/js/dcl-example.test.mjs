// examples/headless: a bundled scene, hosted as the docs say.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { attempt, root } from '../support/programs.mjs';

test('the crate rides the lift, and the drone catches up with it', async () => {
  const { status, stdout, stderr } = await attempt(process.execPath, ['examples/headless/host.mjs'], { cwd: root });
  assert.deepEqual([status, stderr], [0, '']);
  const seconds = stdout.trim().split('\n').map((line) => [...line.matchAll(/at (\S+) (\S+)/g)].map(([, x, y]) => [+x, +y]));
  assert.deepEqual(seconds.map(([lift, crate]) => [lift, crate]), [2, 4, 6, 4, 2, 0].map((y) => [[8, y], [9, y + 0.5]]));
  seconds.forEach(([, , [x]], i) => assert.ok(Math.abs(x - 8 * (1 - Math.exp(-1 - i))) < 0.2, `${x} after ${i + 1} s`));
});
