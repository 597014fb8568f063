// Paths that a call has to take together, or to refuse.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animator, linear, object } from './support/animator.mjs';

test("dotted paths to a quaternion's numbers make one rotation", () => {
  const half = (85 * Math.PI) / 180;
  object.rotation.y = 2 * half;
  animator.to(object, { 'quaternion.y': -Math.sin(half), 'quaternion.w': Math.cos(half) }, linear(1000));
  animator.step(500);
  animator.stop(object, 'quaternion.y');
  animator.step(250);
  assert.deepEqual([...object.quaternion].map((number) => +Math.abs(number).toFixed(5)), [0, 1, 0, 0]);
});

test('a value that is read only is refused at the call', () => {
  const handle = animator.to(object, { 'position.x': 1 });
  for (const [target, values] of [
    [Object.freeze({ x: 0 }), { x: 1 }],
    [Object.freeze({ x: 0, y: 0 }), { x: 1 }],
    [{ position: Object.freeze({ x: 0, y: 0, z: 0 }) }, { position: [1, 1, 1] }],
    [{ get level() { return 0; } }, { level: 1 }],
    [handle, { time: 100 }],
  ]) {
    assert.throws(() => animator.to(target, values, { delay: 10 }), { name: 'InbetweenError', message: new RegExp(`^${Object.keys(values)}: .*read only`) });
  }
  assert.equal(animator.count, 1);
});
