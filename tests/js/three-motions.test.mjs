// The life of a motion in `inbetween/three`: control, events, and sharing a target with others and the host.
import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { createAnimator, createClip } from 'inbetween/three';
import { Object3D, Quaternion, Texture, Vector3 } from 'three';
import { near, sameTurn, thrown } from './support/checks.mjs';

const SLIDE = 'attribute: position; from: 0 0 0; to: 10 10 0; dur: 1000';
let animator;
let object;

beforeEach(() => {
  animator?.dispose();
  animator = createAnimator();
  object = new Object3D();
});

function expectAfter(ms, position) {
  animator.step(ms);
  near(object.position, position);
}

test('pause, play, seek, speed, stop and restart show at once', () => {
  const motion = animator.play(object, SLIDE, { time: 100 });
  near(object.position, [1, 1, 0]);
  motion.pause();
  expectAfter(500, [1, 1, 0]);
  motion.seek(400);
  near(object.position, [4, 4, 0]);
  motion.play().speed = -2;
  expectAfter(100, [2, 2, 0]);
  motion.speed = 1;
  motion.stop();
  expectAfter(100, [2, 2, 0]);
  assert.equal(motion.state, 'idle');
  motion.restart();
  near(object.position, [0, 0, 0]);
  expectAfter(2000, [10, 10, 0]);
  motion.seek(500);
  expectAfter(100, [6, 6, 0]);
  motion.remove();
  expectAfter(100, [6, 6, 0]);
  assert.deepEqual([motion.state, animator.count, thrown(() => motion.restart()).code], ['removed', 0, 'handle']);
});

test('a motion leaves its target alone while it is idle, delayed, paused or over', () => {
  const motion = animator.play(object, `${SLIDE}; delay: 100`, { idle: true });
  for (const next of [() => {}, () => motion.begin(), () => motion.seek(500).pause(), () => motion.play().stop()]) {
    next();
    object.position.set(7, 7, 7);
    expectAfter(50, [7, 7, 7]);
  }
});

test('stopping restores the value where the fill says so', () => {
  object.position.set(1, 2, 3);
  const motion = animator.play(object, `${SLIDE}; fill: none`);
  expectAfter(500, [5, 5, 0]);
  motion.stop();
  near(object.position, [1, 2, 3]);
});

test('with alternate, each begin goes the other way', () => {
  const motion = animator.play(object, 'attribute: position; to: 10 0 0; direction: alternate');
  expectAfter(1000, [10, 0, 0]);
  motion.begin();
  expectAfter(250, [7.5, 0, 0]);
});

test('events come in order, after the values', () => {
  const heard = [];
  const listen = ({ type, index }) => heard.push([type, index, object.position.x]);
  const motion = animator.play(object, `${SLIDE}; repeat: 2`).on('repeat', listen).on('end', listen).on('end', listen);
  animator.step(2500);
  motion.off('repeat', listen);
  animator.step(9000);
  animator.play(object, { steps: ['mode: move; end: 0 0 0; duration: 10', 'mode: move; end: 8 0 0; duration: 10'] }).on('step', listen);
  animator.step(15);
  assert.deepEqual(heard, [['repeat', 2, 5], ['end', 0, 10], ['step', 1, 4]]);
});

test('finished tells an end from a stop, for each run', async () => {
  const motions = [0, 1, 2].map(() => animator.play(new Object3D(), SLIDE));
  const endless = animator.play(object, `${SLIDE}; repeat: indefinite`);
  const promises = [...motions, endless].map((motion) => motion.finished);
  motions[1].stop();
  motions[2].remove();
  animator.step(1000);
  assert.deepEqual(await Promise.all(motions.map((motion) => motion.finished)), [true, false, false]);
  promises.push(motions[1].begin().finished);
  animator.step(1000);
  animator.dispose();
  assert.deepEqual(await Promise.all(promises), [true, false, false, false, true]);
});

test('what a listener or a setter throws comes out when the step is complete', () => {
  const heard = [];
  const fail = (message) => () => { throw new Error(message); };
  animator.play(object, SLIDE).on('end', fail('first')).on('end', () => heard.push('same'));
  animator.play(new Object3D(), SLIDE).on('end', () => heard.push('other'));
  assert.equal(thrown(() => animator.step(1000)).message, 'first');
  assert.deepEqual(heard.sort(), ['other', 'same']);

  const brittle = { get level() { return 0; }, set level(value) { if (value > 0) fail('setter')(); } };
  const sound = { level: 0 };
  for (const target of [sound, brittle]) animator.play(target, 'attribute: level; to: 1');
  animator.play(object, SLIDE).on('end', () => animator.step(1));
  assert.deepEqual(thrown(() => animator.step(1000)).errors.map(({ message }) => message), ['setter', 'a step cannot begin inside another']);
  assert.equal(sound.level, 1);
  animator.step(1);
});

test('a listener can add, remove and restart motions, or dispose of the animator', () => {
  const heard = [];
  const added = [];
  const pair = [0, 1].map((i) => animator.play(new Object3D(), SLIDE).on('end', () => {
    heard.push(i);
    pair[1 - i].remove();
    for (let n = 0; n < 2000; n++) animator.play((added[n] = new Object3D()), SLIDE).on('end', () => heard.push('early'));
  }));
  animator.play(object, SLIDE).on('end', ({ motion }) => motion.restart());
  animator.step(1000);
  expectAfter(500, [5, 5, 0]);
  assert.equal(heard.length, 1);
  assert.ok(added.every(({ position }) => position.x === 5));

  animator.play(object, `${SLIDE}; dur: 1`).on('end', () => animator.dispose());
  animator.step(10);
  assert.equal(thrown(() => animator.step(1)).code, 'handle');
});

test('a setter can remove motions in the middle of a step', () => {
  const clip = createClip('attribute: level; to: 1');
  class Fuse {
    motion = animator.play(this, clip);
    get level() { return 0; }
    set level(value) { if (value > 0) this.motion.remove(); }
  }
  for (let i = 0; i < 20_000; i++) new Fuse();
  animator.step(2000);
  assert.equal(animator.count, 0);
});

test('the later started wins, and the earlier shows again if it is still running', () => {
  const earlier = animator.play(object, SLIDE);
  const later = animator.play(object, 'attribute: position; from: 0 0 1; to: 0 0 3; dur: 200; delay: 100');
  expectAfter(50, [0.5, 0.5, 0]);
  expectAfter(150, [0, 0, 2]);
  expectAfter(100, [3, 3, 0]);
  later.restart();
  expectAfter(200, [0, 0, 2]);
  earlier.restart();
  expectAfter(10, [0.1, 0.1, 0]);
  earlier.remove();
  near(object.position, [0, 0, 2.1]);
});

test('of two that end in one step, the later to end leaves its value, or else the later started', () => {
  for (const [first, second, left] of [[100, 200, 2], [200, 100, 1], [200, 200, 2]]) {
    animator.play(object, `attribute: position; to: 1 1 1; dur: ${first}`);
    animator.play(object, `attribute: position; to: 2 2 2; dur: ${second}`);
    expectAfter(300, [left, left, left]);
  }
});

test('a component and its vector contend for that component alone', () => {
  const whole = animator.play(object, SLIDE);
  const part = animator.play(object.position, 'attribute: y; from: -1; to: -2', { paused: true });
  expectAfter(200, [2, -1, 0]);
  whole.restart();
  part.play();
  expectAfter(500, [5, 5, 0]);
  whole.stop();
  near(object.position, [5, -1.5, 0]);
});

test('rotation keyframes and a turning tween contend', () => {
  animator.play(object, 'mode: rotate-continuous; direction: 0 1 0; speed: 10');
  animator.play(object, 'from: 0 0 0; to: 90 0 0');
  animator.step(500);
  sameTurn(object.quaternion, new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 4));
  animator.step(8500);
  sameTurn(object.quaternion, new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.PI / 2));
});

test('a continuous tween goes on from where the host puts its target, and loses no time', () => {
  const motion = animator.play(object, 'mode: move-continuous; movement: 1 0 0');
  for (let i = 1; i <= 4; i++) {
    object.position.y += 1;
    expectAfter(250, [i / 4, i, 0]);
  }
  motion.pause();
  object.position.set(-5, 0, 0);
  expectAfter(1000, [-5, 0, 0]);
  motion.play();
  expectAfter(1000, [-4, 0, 0]);

  animator.play(object, 'attribute: position.y; from: 0; to: 10; dur: 10s');
  expectAfter(1000, [-3, 1, 0]);
  object.position.x = 20;
  expectAfter(1000, [21, 2, 0]);
});

test('so does a turning one, and a scrolling texture', () => {
  const texture = new Texture();
  animator.play(object, 'mode: rotate-continuous; direction: 0 1 0; speed: 90');
  animator.play(texture, 'mode: texture-move-continuous; movement: 0.75 0');
  animator.step(2000);
  object.rotation.set(0.5, 0, 0);
  texture.offset.set(0.125, 0.5);
  const expected = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.PI / 2).multiply(object.quaternion);
  animator.step(1000);
  sameTurn(object.quaternion, expected);
  near(texture.offset, [0.875, 0.5]);
});

test('a turn loses no time when the host first turns its target, at any speed and after any control', () => {
  const turn = (degrees) => new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), (degrees * Math.PI) / 180);
  const controls = [() => {}, (motion) => motion.seek(700), (motion) => motion.restart(), (motion) => motion.pause().seek(5).play()];
  for (const speed of [1, 0.3, -2]) {
    for (const control of controls) {
      const target = new Object3D();
      const motion = animator.play(target, 'mode: rotate-continuous; direction: 0 1 0; speed: 90', { speed });
      animator.step(300);
      control(motion);
      for (const [x, ms] of [[0.5, 250], [-1, 100]]) {
        target.rotation.set(x, 0, 0);
        const [expected, time] = [turn((90 * speed * ms) / 1000).multiply(target.quaternion), motion.time];
        animator.step(ms);
        sameTurn(target.quaternion, expected);
        sameTurn(new Quaternion().setFromEuler(target.rotation), expected);
        near([motion.time], [time + speed * ms]);
      }
    }
  }
});

test('every target gets its own value after many motions have been replaced', () => {
  const targets = Array.from({ length: 1000 }, () => new Object3D());
  const play = (i) => animator.play(targets[i], `attribute: position; from: 0 0 0; to: ${i} 0 0; dur: 1000`, { time: animator.time });
  const motions = targets.map((_, i) => play(i));
  for (let frame = 1, i = 0; frame <= 4; frame++) {
    for (let n = 0; n < 300; n++) {
      motions[(i = (i + 387) % 1000)].remove();
      motions[i] = play(i);
    }
    animator.step(125);
    near(targets.map(({ position }) => position.x), targets.map((_, index) => (index * frame) / 8), 1e-3);
  }
});

test('left alone, a continuous tween gives the same bits at any frame rate', () => {
  const poses = [30, 144].map((rate) => {
    const [own, target] = [createAnimator({ time: 0 }), new Object3D()];
    own.play(target, 'mode: rotate-continuous; direction: 1 2 3; speed: 77');
    own.play(target, 'mode: move-continuous; movement: 0.1 0.2 0.3');
    for (let frame = 1; frame <= 10 * rate; frame++) own.advance((frame * 1000) / rate);
    return [...target.position, ...target.quaternion];
  });
  assert.deepEqual(poses[0], poses[1]);
});
