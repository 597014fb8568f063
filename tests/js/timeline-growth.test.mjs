// Timelines that are added to after their end, and timelines in a very long step.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animateModel } from 'inbetween/three';
import { AnimationClip, Object3D, VectorKeyframeTrack } from 'three';
import { animator, linear, object } from './support/animator.mjs';
import { near } from './support/checks.mjs';

const HOUR = 3600_000;

test('a long step counts a call in each of 3,600 cycles, and ends after them', async () => {
  const counts = [];
  let callsAtEnd = 0;
  let repeats = 0;
  const total = () => counts.reduce((sum, count) => sum + count, 0);
  const timeline = animator.timeline({ repeat: 3599 }).to(object.position, { x: 1 }, linear(1000)).call(({ count }) => counts.push(count));
  timeline.on('repeat', ({ count }) => (repeats += count));
  timeline.on('end', () => (callsAtEnd = total()));
  animator.step(2 * HOUR);
  assert.deepEqual([callsAtEnd, repeats], [3600, 3599]);
  assert.ok(counts.length < 1010, `${counts.length} listener calls`);
  assert.equal(await timeline.finished, true);
});

test('an hour of a large endless timeline plays few cycles, and counts the ends of its children', () => {
  const timeline = animator.timeline({ repeat: Infinity, yoyo: true }).label('start');
  for (let i = 0; i < 999; i++) timeline.to(new Object3D().position, { x: 1 }, linear(1));
  const last = animator.to(object.position, { x: 8 }, linear(1));
  timeline.add(last);
  const counts = [];
  last.on('end', ({ count }) => counts.push(count));
  animator.step(HOUR + 999.25);
  near(object.position.x, 2);
  assert.equal(counts.reduce((sum, count) => sum + count, 0), 3600);
  assert.ok(counts.length < 20, `${counts.length} cycles were played`);
});

/** How many calls `work` makes to the engine. */
function engineCallsOf(work) {
  const { engine } = animator;
  const { wasm } = engine;
  let calls = 0;
  engine.wasm = Object.fromEntries(Object.entries(wasm).map(([name, value]) => [name, typeof value === 'function' ? (...args) => (calls++, value(...args)) : value]));
  try {
    work();
  } finally {
    engine.wasm = wasm;
  }
  return calls;
}

const SLIDE = new AnimationClip('Slide', 0.01, [new VectorKeyframeTrack('.position', [0, 0.01], [0, 0, 0, 1, 0, 0])]);

/** Each returns a function that adds a child of 10 ms to a timeline, and returns the number that the child takes to 1. */
const APPENDERS = {
  "a model's clips"() {
    const root = new Object3D();
    const model = animateModel(animator, root, [SLIDE]);
    return (timeline) => (timeline.add(model, 'Slide'), () => root.position.x);
  },
  'nested timelines': () => (timeline) => {
    timeline.add(animator.timeline({ paused: true }).to(object.position, { x: 1 }, linear(10)));
    return () => object.position.x;
  },
  'array calls': () => (timeline) => {
    const numbers = new Float32Array(8);
    timeline.add(animator.to({ numbers }, { numbers: 1 }, linear(10)));
    return () => numbers[7];
  },
};

for (const [name, makeAppender] of Object.entries(APPENDERS)) {
  test(`appending ${name} to a timeline that has ended costs the same each time`, () => {
    const append = makeAppender();
    const timeline = animator.timeline();
    const [, early, , , late] = Array.from({ length: 5 }, () => engineCallsOf(() => {
      for (let i = 0; i < 40; i++) {
        const read = append(timeline);
        animator.step(20);
        near(read(), 1);
      }
    }));
    assert.ok(early > 0 && late < 1.1 * early, `${early} calls, and later ${late}`);
  });
}

test('array calls that are at rest on a timeline move when a step, a repeat or a seek comes to them', () => {
  const arrays = [0, 1, 2].map(() => new Float32Array(5));
  const timeline = animator.timeline({ repeat: 1 });
  for (const numbers of arrays) timeline.add(animator.to({ numbers }, { numbers: 1 }, linear(100)));
  const after = (step) => (animator.step(step), arrays.map((numbers) => numbers[4]));
  near([10, 240, 70, 500].flatMap(after), [0.1, 0, 0, 1, 1, 0.5, 0.2, 0, 0, 1, 1, 1]);
  animator.to(timeline, { speed: -1 }, { dur: 0, delay: 10 });
  near(after(160), [1, 0.5, 0]);
  timeline.pause().seek(250);
  near(after(10), [1, 1, 0.5]);
  timeline.play();
  near(after(20), [1, 1, 0.3]);
});

test("stopping a timeline settles its descendants' promises, whether those were made before or after they joined", async () => {
  const [before, after] = ['x', 'y'].map((key) => animator.to(object.position, { [key]: 1 }, linear(100)));
  const promises = [before.finished];
  const inner = animator.timeline().add(before).add(after);
  const outer = animator.timeline().add(inner);
  promises.push(after.finished, inner.finished);
  animator.step(10);
  outer.stop();
  assert.deepEqual(await Promise.race([Promise.all(promises), new Promise(setImmediate)]), [false, false, false]);
});

for (const nested of [false, true]) {
  const kind = nested ? 'a nested timeline' : 'a timeline';
  const timelines = () => {
    const timeline = animator.timeline();
    return { timeline, root: nested ? animator.timeline().add(timeline) : timeline };
  };

  for (const idleSteps of [1, 500]) {
    test(`adding to ${kind} that ended ${idleSteps} steps ago leaves later motions on its old values alone`, () => {
      const { timeline, root } = timelines();
      timeline.to(object.position, { x: 10 }, linear(100));
      for (let i = 0; i < idleSteps; i++) animator.step(200);
      animator.to(object.position, { x: 20 }, linear(100));
      timeline.to(object.position, { y: 8 }, linear(100));
      animator.step(50);
      near(object.position, [15, 4, 0]);
      root.seek(50);
      near(object.position, [5, 0, 0]);
    });
  }

  for (const paused of [false, true]) {
    test(`${kind} whose children were replaced${paused ? ' while it was paused' : ''} plays a later child`, async () => {
      const { timeline, root } = timelines();
      timeline.to(object.position, { x: 10 }, linear(100));
      if (paused) root.pause();
      animator.to(object.position, { x: 5 }, linear(10));
      timeline.to(object.position, { y: 8 }, linear(100));
      if (paused) root.play();
      animator.step(150);
      near(object.position, [5, 4, 0]);
      const finished = [timeline.finished, root.finished];
      animator.step(100);
      assert.deepEqual(await Promise.all(finished), [true, true]);
    });
  }
}
