// What a model's handles do: fades, blends, markers, root motion and timelines.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { makeCharacter, SPEEDS } from '../../examples/character.js';
import { assertSamePose, mixed, stage } from '../support/poses.mjs';
import { near } from './support/checks.mjs';

const character = makeCharacter(THREE, { detail: 0.5 });
const traveller = makeCharacter(THREE, { detail: 0.5, travel: true });
const [idle, walk, run, wave] = character.animations;
const assertMix = (root, ...actions) => assertSamePose(root, mixed(character, ...actions), 1);

function runTo(animator, time, frame) {
  animator.advance(animator.time);
  for (let now = animator.time; now < time;) animator.advance((now = Math.min(time, now + frame)));
}

test('a fade that is interrupted goes on from the weights that show, and what it replaced can begin again', async () => {
  const { animator, model, root } = stage(character);
  const walking = model.play('Walk');
  const { finished } = walking;
  model.play('Run', { fade: 400 });
  animator.step(100);
  model.play('Wave', { fade: 200 });
  assertMix(root, [walk, 100, 0.75], [run, 100, 0.25]);
  animator.step(100);
  assertMix(root, [walk, 200, 0.375], [run, 200, 0.125], [wave, 100, 0.5]);
  animator.step(100);
  assert.deepEqual([await finished, walking.state, animator.count], [false, 'idle', 1]);

  walking.speed = 2;
  assertMix(root, [wave, 200]);
  walking.restart();
  animator.step(100);
  assertMix(root, [walk, 200]);
  model.stop({ fade: 100 });
  animator.step(50);
  assertMix(root, [walk, 300, 0.5]);
  animator.step(50);
  assertMix(root);
  assert.equal(animator.active, false);
});

test('a clip that plays once ends and holds, or with no fill lets go; a seek shows at once', async () => {
  for (const fill of ['forwards', 'none']) {
    const { animator, model, root } = stage(character, { bones: 'objects' });
    model.play('Walk', { paused: true });
    const once = model.play('Wave', { repeat: 0, fill, layer: 1 }).seek(300);
    assertMix(root, [wave, 300]);
    animator.step(9000);
    assert.equal(await once.finished, true);
    assertMix(root, fill === 'none' ? [walk, 0] : [wave, 1000 * wave.duration - 1e-3]);
    assert.equal(animator.active, false);
    model.stop('Wave', { fade: 100 });
    assert.equal(animator.active, fill === 'forwards', 'only a clip that still shows has a fade to run');
  }
});

test('a weight can be set and animated', () => {
  const { animator, model, root } = stage(character);
  model.play('Walk');
  const waving = model.play('Wave', { layer: 1, weight: 0.2 });
  waving.weight = 1;
  assertMix(root, [wave, 0]);
  animator.to(waving, { weight: 0.5 }, { dur: 200, easing: 'linear' });
  animator.step(100);
  assertMix(root, [walk, 100, 0.25], [wave, 100, 0.75]);
  animator.step(200);
  assertMix(root, [walk, 300, 0.5], [wave, 300, 0.5]);
});

test('a blend keeps its two nearest clips in step', () => {
  const { animator, model, root } = stage(character);
  const gait = model.blend({ Run: 4, Idle: 0, Walk: 2 }, { value: 2.5 });
  animator.step(0.3 * 1000 * (0.75 * walk.duration + 0.25 * run.duration));
  assertMix(root, [walk, 300 * walk.duration, 0.75], [run, 300 * run.duration, 0.25]);
  gait.value = -1;
  assertMix(root, [idle, animator.time]);
});

test('an animated blend gives the same bits of pose and travel, and the same markers, at any frame rate', () => {
  const results = [1000 / 60, 3, 5000].map((frame) => {
    const { animator, model, root } = stage(traveller);
    const steps = [];
    const gait = model.blend({ Walk: 1, Run: 2 }, { rootMotion: true, markers: { left: 0, right: [500 * walk.duration] } });
    gait.on('marker', ({ name }) => steps.push(name));
    animator.to(gait, { value: 2 }, { dur: 900, delay: 201 });
    runTo(animator, 2000, frame);
    model.play('Walk', { rootMotion: true, fade: 333 });
    runTo(animator, 3000, frame);
    assert.equal(gait.value, 2);
    return { steps, place: root.position.toArray(), knee: root.getObjectByName('LeftLeg').quaternion.toArray(), pose: root.getObjectByName('Hips').position.toArray() };
  });
  assert.deepEqual(results[0].steps.slice(0, 5), ['left', 'right', 'left', 'right', 'left']);
  assert.ok(results[0].place[2] > 3 * SPEEDS.Walk && results[0].place[2] < 3 * SPEEDS.Run);
  assert.deepEqual(results[1], results[0]);
  assert.deepEqual(results[2], results[0]);
});

test('root motion carries the model across loops, the way that it faces, and leaves the hips over it', () => {
  const { animator, model, root } = stage(traveller);
  root.scale.setScalar(2);
  model.play('Walk', { rootMotion: true });
  runTo(animator, 3000 * walk.duration, 170);
  const way = 2 * 3 * walk.duration * SPEEDS.Walk;
  near(root.position, [0, 0, way]);
  root.rotateY(Math.PI / 2);
  runTo(animator, 6500 * walk.duration, 170);
  near(root.position.x, (3.5 / 3) * way);
  near(root.getObjectByName('Hips').position.z, traveller.animations[1].tracks.find(({ name }) => name === 'Hips.position').values[2]);
});

test("a timeline's clips are a function of its time, loop for their `dur`, and hold at its end", () => {
  const { animator, model, root } = stage(character, { bones: 'objects' });
  const timeline = animator.timeline({ paused: true }).add(model, 'Walk', { dur: 3000 }).add(model, 'Run', { at: 2000, dur: 1500, fade: 400 });
  const views = [[2100, [walk, 2100, 0.75], [run, 100, 0.25]], [3200, [run, 1200]], [0, [walk, 0]], [1700, [walk, 1700]]];
  for (const [time, ...actions] of views) {
    timeline.seek(time);
    assertMix(root, ...actions);
  }
  timeline.play();
  runTo(animator, 5000, 300);
  assert.equal(timeline.state, 'finished');
  assertMix(root, [run, 1500]);
  timeline.seek(500);
  assertMix(root, [walk, 500]);
  timeline.remove();
  animator.step(0);
  assertMix(root);
});

test('an option of the wrong type is refused by name, and a flag may be a text', () => {
  const { animator, model } = stage(character);
  for (const options of [{ markers: 250 }, { markers: [250] }, { mask: 3 }, { yoyo: 'sometimes' }, { paused: {} }, { delay: {} }]) {
    const [name] = Object.keys(options);
    assert.throws(() => model.play('Walk', options), { code: 'value', property: name });
  }
  assert.throws(() => animator.to({ x: 0 }, { x: 1 }, { delay: {} }), { code: 'value', property: 'delay' });
  assert.throws(() => animator.from({ x: 0 }, { x: 1 }, { fill: 'nonsense' }), { property: 'fill' });
  assert.throws(() => animator.to({ rotation: Object.freeze(new THREE.Euler()) }, { 'rotation.y': 3 }), /frozen/);
  assert.equal(animator.count, 0);

  const walking = model.play('Walk', { yoyo: 'false', paused: 'false', markers: null });
  animator.step(1500 * walk.duration);
  assert.deepEqual([walking.progress.cycle, walking.progress.mirrored], [1, false]);
  assert.throws(() => (walking.weight = 1e6), { code: 'value', property: 'weight' });
  assert.equal(walking.weight, 1);
});
