// wasm memory: growing under live bindings, and not growing without cause.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { createWorld } from 'inbetween';
import { animateInstances, createAnimator, createClip } from 'inbetween/three';
import { InstancedMesh, Object3D } from 'three';
import { collectGarbage, memoryOf, near } from './support/checks.mjs';

const SLIDE = 'attribute: position; from: 0 0 0; to: 10 0 0';
const player = memoryOf(() => createAnimator().dispose());

test('targets, instances and events survive growth at any moment', () => {
  const animator = createAnimator();
  const object = new Object3D();
  const mesh = new InstancedMesh(undefined, undefined, 2);
  const growing = { seen: 0, get level() { return 0; }, set level(value) { player.grow(1); this.seen = value; } };
  const heard = [];
  animateInstances(animator, mesh).play(SLIDE);
  animator.play(object, SLIDE);
  animator.play(object, 'mode: rotate-continuous; direction: 0 1 0; speed: 45');
  for (const i of [0, 1]) {
    animator.play(growing, 'attribute: level; to: 10').on('end', () => heard.push(i + 0 * player.grow(1)));
  }
  for (const x of [2.5, 5, 7.5, 10]) {
    player.grow(1);
    animator.step(250);
    player.grow(1);
    near([object.position.x, growing.seen, mesh.instanceMatrix.array[28], object.rotation.y], [x, x, x, (x * Math.PI) / 40]);
  }
  assert.deepEqual(heard.sort(), [0, 1]);
});

test("a world's views follow the memory", () => {
  const world = createWorld();
  const { slots } = world.add(SLIDE);
  world.step(500);
  const before = world.values;
  assert.equal(world.values, before);
  player.grow(1);
  assert.deepEqual([before.length, world.values[4 * slots.value], [...world.changes]], [0, 5, [slots.value]]);
});

test('100,000 motions come and go with no growth', () => {
  const animator = createAnimator();
  const sources = [createClip(SLIDE), SLIDE, 'mode: rotate-continuous; direction: 0 1 0; speed: 1', { steps: ['mode: scale; end: 2 2 2; duration: 5'] }];
  const churn = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const motions = Array.from({ length: 1000 }, (_, i) => animator.play(new Object3D(), sources[i % 4]).on('end', () => {}));
      assert.throws(() => animator.play(new Object3D(), { steps: [sources[2], 'mode: none'] }));
      animator.step(10);
      for (const motion of motions) motion.remove();
    }
    collectGarbage();
    return [player.buffer.byteLength, process.memoryUsage().heapUsed];
  };
  const [wasmBefore, heapBefore] = churn(5);
  const [wasmAfter, heapAfter] = churn(100);
  assert.deepEqual([animator.count, wasmAfter], [0, wasmBefore]);
  assert.ok(heapAfter - heapBefore < 1e6, `the heap grew by ${heapAfter - heapBefore} bytes`);
});

test('disposing frees what an animator held', () => {
  const mesh = new InstancedMesh(undefined, undefined, 5000);
  const cycle = () => {
    const animator = createAnimator();
    const instances = animateInstances(animator, mesh);
    for (const source of [SLIDE, SLIDE, 'attribute: color; to: red']) instances.play(source);
    animator.dispose();
    return player.buffer.byteLength;
  };
  const sizes = Array.from({ length: 30 }, cycle);
  assert.equal(sizes.at(-1), sizes[2]);
});

test('a motion that has ended lets its target be collected, and a running one plays on', async () => {
  const animator = createAnimator();
  const object = new Object3D();
  const kept = animator.play(new Object3D(), SLIDE);
  animator.play(object, `${SLIDE}; repeat: indefinite`, { idle: true }).begin();
  const dropped = Array.from({ length: 100 }, () => new WeakRef(new Object3D()));
  for (const each of dropped) animator.play(each.deref(), SLIDE);
  animator.step(1000);
  await setTimeout(1);
  collectGarbage();
  animator.step(500);
  assert.deepEqual([dropped.filter((each) => each.deref()).length, animator.count], [0, 1]);
  assert.deepEqual([object.position.x, kept.restart().state], [5, 'running']);
});
