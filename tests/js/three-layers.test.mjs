// Motions that meet on one target: cover, replace, add, weights and springs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createAnimator } from 'inbetween/three';
import { Color, MeshStandardMaterial, Object3D, Quaternion, Vector3 } from 'three';
import { along, animator, linear, object } from './support/animator.mjs';
import { near, sameTurn, seeded } from './support/checks.mjs';

const X = 'attribute: position.x';
const turn = (axis, degrees) => new Quaternion().setFromAxisAngle(new Vector3(...axis), (degrees * Math.PI) / 180);

test('the fill of the one that ended last stays, at any frame rate', () => {
  for (const steps of [[2000], Array(100).fill(20)]) {
    object.position.x = 0;
    animator.play(object, `${X}; to: 10; dur: 1000`);
    animator.play(object, `${X}; to: -5; dur: 100`);
    assert.equal(along(steps).at(-1), 10);
  }
});

test('what shows does not depend on the order of seeks', () => {
  const pair = [`${X}; from: 0; to: 1`, `${X}; from: 1; to: 5; delay: 1000`].map((text) => animator.play(object, text, { paused: true }));
  assert.deepEqual([500, 1500, 500].map((time) => (pair.forEach((motion) => motion.seek(time)), object.position.x)), [0.5, 3, 0.5]);
});

test('an alternating motion returns from where it was stopped', () => {
  const motion = animator.play(object, `${X}; to: 10; direction: alternate`);
  animator.step(400);
  motion.stop().begin();
  near(along([0, 500]), [4, 2]);
  motion.stop().begin();
  near(along([0, 500, 500]), [2, 6, 10]);
  motion.begin();
  near(along([1000]), [0]);
});

test('colours above 1 are kept, as a start, an end and a restored value', () => {
  const material = new MeshStandardMaterial();
  material.emissive.setRGB(4, 2, 0);
  animator.play(material, 'attribute: emissive; to: black; fill: none');
  near(material.emissive, [4, 2, 0], 1e-4);
  animator.step(1000);
  near(material.emissive, [4, 2, 0], 1e-4);
  animator.to(material, { emissive: new Color(8, 0, 3) });
  animator.step(500);
  near(material.emissive, [8, 0, 3], 1e-4);
});

test('replace stops earlier motions at its own first instant, waiting ones too, and only where it drives', async () => {
  const whole = animator.play(object, 'attribute: position; to: 10 10 0');
  const lone = animator.play(object, `${X}; to: -9; delay: 600`);
  const taker = animator.play(object, `${X}; to: 0; delay: 500; dur: 100; composite: replace`);
  const later = animator.play(object, `${X}; from: 7; to: 7; delay: 900; dur: 10`);
  animator.step(550);
  near(object.position, [2.5, 5.5, 0]);
  assert.deepEqual([whole.state, lone.state], ['running', 'idle']);
  near(along([200, 1000]), [0, 7]);
  assert.deepEqual(await Promise.all([whole, lone, taker, later].map(({ finished }) => finished)), [true, false, true, true]);
});

test('a begin restarts a replacing motion, from the present value', () => {
  const motion = animator.play(object, `${X}; to: 8; composite: replace`);
  animator.step(500);
  motion.begin();
  near(along([0, 500]), [4, 6]);
});

test('seeking back revives nothing, and reversing a stopped handle is a new command', async () => {
  const first = animator.to(object.position, { x: 10 }, linear(1000));
  animator.step(400);
  const second = animator.to(object.position, { x: -6 }, linear(1000));
  animator.step(500);
  second.seek(0);
  assert.deepEqual([first.state, object.position.x], ['idle', 4]);
  first.reverse();
  near(along([100, 1000]), [3, 0]);
  assert.deepEqual([await first.finished, await second.finished], [true, false]);
});

test('an add lies on what is beneath, is not counted twice, and outlives a replace', () => {
  const shake = animator.play(object, `${X}; to: 1; dur: 2000; composite: add`);
  animator.to(object.position, { x: 10 }, linear(1000));
  near(along([500]), [5.25]);
  animator.to(object.position, { x: '+=10' }, linear(1000));
  near(along([0, 500, 500]), [5.25, 10.5, 15.75]);
  shake.weight = 2;
  near(along([0, 500, 500]), [16.5, 17, 17]);
  animator.to(object.position, { x: 0 }, linear(1000));
  near(along([500]), [8.5]);
});

test('an add that ends over a running motion makes no jump', () => {
  animator.to(object.position, { x: 10 }, linear(1000));
  animator.to(object.position, { x: 1 }, linear(100, { composite: 'add' }));
  near(along([100, 100, 1000]), [2, 3, 11]);
});

test("with nothing beneath it, an add follows the host's writes, and reversing takes it away", () => {
  const rise = animator.play(object, 'attribute: position; to: 0 1 0; composite: add');
  for (let i = 1; i <= 4; i++) {
    object.position.set(i, 5, 0);
    animator.step(250);
    near(object.position, [i, 5 + i / 4, 0]);
  }
  rise.reverse();
  near(along([500, 500], () => object.position.y), [5.5, 5]);
});

test('added rotations multiply', () => {
  animator.play(object, 'mode: rotate-continuous; direction: 0 1 0; speed: 90');
  animator.play(object, 'to: 60 0 0; composite: add');
  animator.step(500);
  sameTurn(object.quaternion, turn([0, 1, 0], 45).multiply(turn([1, 0, 0], 30)));
  sameTurn(new Quaternion().setFromEuler(object.rotation), object.quaternion);
});

test('a weight blends with what lies beneath, and can be animated in step with it', () => {
  animator.play(object, `${X}; from: 0; to: 10`);
  const over = animator.play(object, `${X}; from: 20; to: 20; dur: 2000; weight: 0.5`);
  near(along([200]), [11]);
  animator.to(over, { weight: 0 }, linear(400));
  near(along([200]), [8]);
  near(over.weight, 0.25);
  near(along([200, 200, 2000]), [6, 8, 10]);
  assert.equal(over.weight, 0);
});

test('a spring takes over the velocity of whatever was moving, and ends on its value at its duration', () => {
  for (const start of [
    () => animator.to(object.position, { x: 10 }, { dur: 1000, easing: 'ease-in-quad' }),
    () => animator.play(object, 'mode: move-continuous; movement: 7 0 0'),
    () => animator.to(object, { position: [-20, 0, 0] }, { spring: 'bouncy' }),
  ]) {
    start();
    const [, before, at] = along([199, 0.9, 0.1]);
    const spring = animator.to(object.position, { x: 3 }, { spring: 'snappy' });
    const [after] = along([0.1]);
    near((after - at) / (at - before), 1, 0.03);
    assert.deepEqual(along([spring.duration - 0.2, 0.2], () => spring.state), ['running', 'finished']);
    assert.equal(object.position.x, 3);
  }
});

test('a spring on angles takes over the velocity of a spin', () => {
  animator.play(object, 'mode: rotate-continuous; direction: 0 1 0; speed: 120');
  animator.step(1000);
  animator.to(object, { 'rotation.y': 0 }, { spring: 'smooth' });
  const [y] = along([0.1], () => (object.rotation.y * 180) / Math.PI);
  near(y, 120.012, 0.001);
});

test('random interruptions give the same bits at 30 and at 144 Hz', () => {
  const [slow, fast] = [30, 144].map((rate) => {
    const random = seeded(3);
    const own = createAnimator();
    const target = new Object3D();
    const seen = [];
    for (let round = 1; round <= 200; round++) {
      const values = [{ position: [random(), random(), 0] }, { 'position.x': '+=1', scale: random() }, { 'rotation.y': random(0, 720) }][round % 3];
      const timing = random() < 0.5 ? { spring: { bounce: random(0, 0.5) } } : { dur: random(0, 900) };
      own.to(target, values, { ...timing, delay: random() < 0.5 ? random(0, 400) : 0, composite: random() < 0.2 ? 'add' : 'replace' });
      while (own.time + 1000 / rate < 150 * round) own.step(1000 / rate);
      own.advance(150 * round);
      seen.push(...target.position, ...target.scale, target.rotation.y);
    }
    own.dispose();
    return seen;
  });
  assert.deepEqual(slow, fast);
});
