// `to`, `from`, `set` and `stop`, and the handle that they give.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createAnimator } from 'inbetween/three';
import { Color, Mesh, MeshStandardMaterial, Object3D, PerspectiveCamera } from 'three';
import { along, animator, linear, object, warningsOf } from './support/animator.mjs';
import { near, thrown } from './support/checks.mjs';

const RADIANS = Math.PI / 180;
const several = (count) => Array.from({ length: count }, () => new Object3D());
const xsOf = (objects) => objects.map(({ position }) => position.x);

test('one call moves several paths, by default in 500 ms and easing out', async () => {
  const mesh = new Mesh(undefined, new MeshStandardMaterial({ color: 0 }));
  mesh.position.set(1, 2, 3);
  mesh.rotation.y = 10 * RADIANS;
  const move = animator.to(mesh, { position: { x: 5 }, scale: 3, 'rotation.y': '+=80', 'material.color': 0xff8800, material: { opacity: 0 } });
  animator.step(250);
  near([...mesh.position, ...mesh.scale, mesh.rotation.y, mesh.material.opacity], [4, 2, 3, 2.5, 2.5, 2.5, 70 * RADIANS, 0.25]);
  assert.deepEqual([move.duration, move.fraction, mesh.material.transparent], [500, 0.5, true]);
  animator.step(250);
  near(mesh.material.color, new Color(0xff8800));
  assert.deepEqual([await move.finished, animator.count, animator.active], [true, 0, false]);
});

test('values may be lists, parts, radians or functions', () => {
  const objects = several(2);
  animator.to(objects, {
    position: (index) => [{ x: index + 1 }, { x: 0 }], scale: [2, 4], rotation: { z: '1rad' }, visible: false,
  }, { duration: 1000, easing: (progress) => progress });
  animator.step(500);
  near([...xsOf(objects), objects[0].scale.y, objects[1].rotation.z], [1, 2, 2, 0.5], 1e-4);
  animator.step(500);
  assert.deepEqual([objects[0].scale.z, objects[1].visible], [4, false]);
});

test('the start is read when the delay ends, at that exact instant', () => {
  animator.to(object.position, { x: 10 }, linear(100));
  animator.to(object.position, { x: 20 }, linear(100, { delay: 100 }));
  near(along([80, 20, 20]), [8, 10, 12]);
  animator.to(object.position, { y: '+=10' }, linear(100, { delay: 100 }));
  animator.step(50);
  object.position.y = 5;
  near(along([100], () => object.position.y), [10]);
});

test('from shows its values at once, staggered or not, and set jumps', () => {
  const objects = several(3);
  for (const { position } of objects) position.x = 4;
  const entrance = animator.from(objects, { 'position.x': '-=4' }, linear(100, { stagger: 50, delay: 50 }));
  assert.deepEqual([xsOf(objects), entrance.duration], [[0, 0, 0], 250]);
  assert.deepEqual(along([125, 125], () => xsOf(objects)), [[3, 1, 0], [4, 4, 4]]);
  entrance.restart();
  assert.deepEqual(along([0, 250], () => xsOf(objects)), [[0, 0, 0], [4, 4, 4]]);
  animator.to(objects, { 'position.x': 9 });
  animator.set(objects[1], { position: [-1, 0, 0] });
  assert.deepEqual(along([0, 500], () => xsOf(objects)), [[4, -1, 4], [9, -1, 9]]);
});

test("to keeps an Euler's order, and works out a camera's projection", () => {
  const camera = new PerspectiveCamera(50);
  camera.rotation.order = 'ZXY';
  animator.to(camera, { fov: 90, rotation: [10, 20, 30] });
  animator.step(500);
  near(camera.projectionMatrix.elements[5], 1);
  assert.equal(camera.rotation.order, 'ZXY');
  near(camera.rotation, [10, 20, 30].map((angle) => angle * RADIANS));
  near(camera.quaternion, camera.quaternion.clone().setFromEuler(camera.rotation));
});

test('a stagger is ms, a function, or a spread', () => {
  const delaysOf = (stagger, count = 5) => {
    const objects = several(count);
    animator.to(objects, { 'position.x': 1000 }, linear(1000, { stagger }));
    animator.step(1000);
    return xsOf(objects).map((x) => Math.round(1000 - x));
  };
  assert.deepEqual(delaysOf(10), [0, 10, 20, 30, 40]);
  assert.deepEqual(delaysOf((index) => 7 + index), [7, 8, 9, 10, 11]);
  assert.deepEqual(delaysOf({ total: 400, from: 'end' }), [400, 300, 200, 100, 0]);
  assert.deepEqual(delaysOf({ each: 10, from: 'center' }, 4), [10, 0, 0, 10]);
  assert.deepEqual(delaysOf({ each: 10, from: 1 }), [10, 0, 10, 20, 30]);
  assert.deepEqual(delaysOf({ total: 160, easing: 'ease-in-quad' }), [0, 10, 40, 90, 160]);
  assert.deepEqual(delaysOf({ each: 100, grid: [2, 2] }, 4), [0, 100, 100, 141]);
  const shuffled = [1, 1, 2].map((seed) => delaysOf({ each: 10, from: 'random', seed }, 8));
  assert.deepEqual([shuffled[1], [...shuffled[2]].sort((a, b) => a - b)], [shuffled[0], delaysOf(10, 8)]);
  assert.notDeepEqual(shuffled[0], shuffled[2]);
});

test('a stagger offsets only the first cycle', () => {
  const objects = several(2);
  let repeats = 0;
  animator.to(objects, { 'position.x': 100 }, linear(100, { stagger: 30, repeat: 3 })).on('repeat', () => repeats++);
  assert.deepEqual(along([150, 100], () => xsOf(objects)), [[50, 20], [50, 20]]);
  assert.equal(repeats, 2);
});

test('one handle pauses, scrubs and reverses them all, also after the end', async () => {
  const objects = several(3);
  const move = animator.to(objects, { 'position.x': 100 }, linear(100, { stagger: 50 }));
  move.pause().fraction = 0.625;
  assert.deepEqual(along([10], () => xsOf(objects)), [[100, 75, 25]]);
  move.fraction = 0.125;
  assert.deepEqual(xsOf(objects), [25, 0, 0]);
  move.play();
  animator.step(1000);
  assert.deepEqual([await move.finished, move.time, move.fraction], [true, 200, 1]);
  move.reverse();
  assert.deepEqual(along([75, 1000], () => xsOf(objects)), [[100, 75, 25], [0, 0, 0]]);
  move.reverse();
  assert.deepEqual(along([75], () => xsOf(objects)), [[75, 25, 0]]);
  move.reverse().restart();
  assert.deepEqual([move.speed, move.time], [1, 0]);
});

test('staggered springs end when the last of them does', () => {
  const objects = several(3);
  animator.to(objects, { 'position.x': 50 }, linear(1000));
  const springs = animator.to(objects, { 'position.x': 0 }, { spring: 'bouncy', stagger: 200 });
  let ended;
  springs.on('end', ({ time }) => (ended = time));
  animator.step(5000);
  assert.deepEqual([xsOf(objects), ended], [[0, 0, 0], springs.duration]);
  assert.ok(ended > 900 && ended < 2000, `it ended at ${ended}`);
});

test('the fraction of an endless motion is of one cycle', () => {
  const loop = animator.to(object.position, { x: 10 }, linear(100, { repeat: Infinity }));
  animator.step(325);
  assert.deepEqual([loop.duration, loop.fraction], [Infinity, 0.25]);
  loop.fraction = 1;
  near(object.position.x, 10);
});

test('update comes after each step that wrote, and before the end', () => {
  for (const values of [{ x: 10 }, { x: 20, y: 1 }]) {
    const heard = [];
    const move = animator.to(object.position, values, linear(100, { delay: 100 }));
    for (const type of ['update', 'end']) move.on(type, () => heard.push(`${type} ${move.time}`));
    along([50, 75, 25]);
    move.pause();
    along([25]);
    move.play();
    along([100, 100]);
    assert.deepEqual(heard, ['update 125', 'update 150', 'update 200', 'end 200']);
  }
});

test('stop takes paths, or all that a target has', async () => {
  const other = new Object3D();
  const move = animator.to([object, other], { position: [10, 10, 0], scale: 11 }, linear(1000));
  const spin = animator.play(object, 'mode: rotate-continuous; direction: 0 1 0; speed: 10');
  animator.step(100);
  animator.stop(object, 'position.x');
  animator.step(100);
  animator.stop(object);
  animator.step(100);
  near([...object.position, object.scale.x, object.rotation.y, other.position.x], [1, 2, 0, 3, 2 * RADIANS, 3]);
  assert.deepEqual([spin.state, move.state], ['idle', 'running']);
  animator.stop([other]);
  assert.deepEqual([await move.finished, await spin.finished, animator.active], [false, false, false]);
});

test('with reduced motion, finite motions jump to their end and endless ones hold', async () => {
  const calm = createAnimator({ reducedMotion: true });
  const heard = [];
  const move = calm.to(object.position, { x: 5, y: 6 }, { delay: 300 });
  calm.play(object, 'mode: rotate-continuous; direction: 0 1 0; speed: 90');
  calm.timeline().to(object, { scale: 2 }).call(() => heard.push('call')).on('end', () => heard.push('end'));
  near(object.position, [5, 6, 0]);
  calm.step(16);
  assert.deepEqual([await move.finished, object.rotation.y, object.scale.x, heard, calm.active], [true, 0, 2, ['call', 'end'], false]);
  calm.dispose();
});

test('an unknown option or event gets one warning, with the nearest name', (t) => {
  const warnings = warningsOf(t, () => {
    for (let i = 0; i < 2; i++) animator.to(object, { scale: 2 }, { ease: 'linear', stager: 5 }).on('complete', () => {});
    animator.play(object, 'to: 0 1 0', { pasued: true });
    animator.timeline({ yoyoo: true });
    animator.to(object, { scale: 2 }, { stiffness: 200 });
  });
  assert.deepEqual(warnings.map((warning) => warning.match(/did you mean "(\w+)"/)?.[1]), ['easing', 'stagger', 'end', 'paused', 'yoyo', 'spring']);
});

test('bad input names its cause, and changes nothing', () => {
  const running = animator.to(object.position, { x: 10 }, linear(1000));
  for (const [call, message] of [
    [() => animator.to([object, null], { 'position.x': 1 }), /target at 1 is null/],
    [() => animator.to(object, { 'position.x': 1, positon: [1, 2, 3] }), /at "positon"/],
    [() => animator.to(object, { position: { x: 1, q: 2 } }), /at "position.q"/],
    [() => animator.to(object, { position: [1, 2] }), /^position: .*3 numbers/],
    [() => animator.to(object, { 'position.x': NaN }), /^position.x: .*NaN/],
    [() => animator.to(object, { 'position.x': () => undefined }), /^position.x: .*undefined/],
    [() => animator.to(object, 5), /values are 5/],
    [() => animator.to(object.position, { x: 1 }, { dur: -1 }), /^dur: /],
    [() => animator.to(object.position, { x: 1 }, { delay: 'click' }), /^delay: .*"click"/],
    [() => animator.to(object.position, { x: 1 }, { spring: 'bouncy', dur: 5 }), /dur/],
    [() => animator.to(object.position, { x: 1 }, { spring: { bounce: 2 } }), /bounce/],
    [() => animator.to([object], { 'position.x': 1 }, { stagger: { each: 1, from: 'middle' } }), /^stagger: from: .*middle/],
    [() => animator.to([object], { 'position.x': 1 }, { stagger: () => -1 }), /gives -1 for target 0/],
    [() => animator.stop(object, 'position', 'nothing'), /at "nothing"/],
    [() => (running.weight = NaN), /weight/],
    [() => (running.fraction = NaN), /fraction/],
    [() => running.on('end'), /not a function/],
  ]) assert.match(thrown(call).message, message);
  assert.deepEqual([along([500]), animator.count], [[5], 1]);
});
