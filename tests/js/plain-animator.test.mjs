// The animator of `inbetween`, in a process that has not loaded `inbetween/three`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createAnimator, createClip, InbetweenError } from 'inbetween';
import { near, thrown } from './support/checks.mjs';

const LINEAR = { dur: 100, easing: 'linear' };

test('a timeline moves plain objects and arrays, in any order of seeks, and calls at the exact time', async () => {
  const animator = createAnimator();
  const card = { position: [0, 0], color: '#000000', size: 0 };
  const clip = createClip('attribute: size; to: 4; dur: 100');
  const calls = [];
  const timeline = animator.timeline({ paused: true })
    .to(card, { position: [10, 20], color: 'white' }, LINEAR)
    .label('shown')
    .add(card, clip, { at: '-=50' })
    .to(card.position, { 0: 2 }, { ...LINEAR, at: 'shown', composite: 'add', weight: 0.5 })
    .call(({ time }) => calls.push(time), { at: 'shown+=25' });
  clip.dispose();
  const at = (time) => (timeline.seek(time), [...card.position, card.color, card.size]);
  assert.deepEqual([at(150), at(20), at('shown')], [[10.5, 20, '#ffffff', 4], [2, 4, '#333333', 0], [10, 20, '#ffffff', 2]]);
  timeline.play();
  animator.step(1000);
  assert.deepEqual([calls, await timeline.finished, card.position], [[25], true, [11, 20]]);
  animator.dispose();
});

test('a tween moves a plain transform, and says what a target lacks', () => {
  const animator = createAnimator();
  const body = { position: { x: 0, y: 0, z: 0 }, quaternion: [0, 0, 0, 1] };
  animator.play(body, 'mode: move; end: 4 0 0; duration: 100');
  animator.play(body, 'mode: rotate; end: 0 120 0; duration: 100');
  animator.step(50);
  near([body.position.x, ...body.quaternion], [2, 0, 0.5, 0, Math.sqrt(0.75)]);
  const error = thrown(() => animator.play(body, 'mode: scale; end: 2 2 2; duration: 100'));
  assert.ok(error instanceof InbetweenError);
  assert.match(error.message, /no scale/);
  animator.dispose();
});

test('instances refuse it, and name the entry to use', async () => {
  const { animateInstances } = await import('inbetween/three');
  const animator = createAnimator();
  assert.match(thrown(() => animateInstances(animator, { instanceMatrix: { array: new Float32Array(16), count: 1 } })).message, /inbetween\/three/);
  animator.dispose();
});
