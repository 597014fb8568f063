// Timelines that are added to after their end, and timelines in a very long step.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Object3D } from 'three';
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
