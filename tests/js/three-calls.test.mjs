// A call's arguments, and its handle, which is the same however many values it moves.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createClip, createWorld, parse, print } from 'inbetween';
import { animateCrowd, animateInstances, animateModel, createAnimator } from 'inbetween/three';
import * as THREE from 'three';
import { makeCharacter } from '../../examples/character.js';
import { along, animator, linear, object } from './support/animator.mjs';
import { near, thrown } from './support/checks.mjs';

const { AnimationClip, BoxGeometry, BufferAttribute, InstancedMesh, Mesh, MeshBasicMaterial, Object3D, VectorKeyframeTrack } = THREE;
const SLIDE = 'attribute: position.x; to: 1';
const newInstances = () => animateInstances(animator, new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), 2));
const newAttribute = () => new BufferAttribute(new Float32Array(3), 3);

function refused(action, message) {
  const error = thrown(action);
  assert.equal(error.name, 'InbetweenError', `${action}: ${error.stack}`);
  assert.match(error.message, message, String(action));
}

test('options that are not an object are refused, and nothing starts', () => {
  const clips = [new AnimationClip('walk', 1, [new VectorKeyframeTrack('.position', [0, 1], [0, 0, 0, 1, 0, 0])])];
  const model = animateModel(animator, new Object3D(), clips);
  const { scene, animations } = makeCharacter(THREE);
  const crowd = animateCrowd(animator, scene, animations, 2);
  const [instances, timeline, inner, world] = [newInstances(), animator.timeline(), animator.timeline(), createWorld()];
  const calls = [
    ...['to', 'from', 'set'].flatMap((method) => [
      (options) => animator[method](object.position, { x: 1 }, options),
      (options) => animator[method](newAttribute(), { array: 1 }, options),
      (options) => timeline[method](object.position, { x: 1 }, options),
    ]),
    (options) => animator.play(object, SLIDE, options),
    (options) => animator.timeline(options),
    (options) => timeline.add(inner, options),
    (options) => timeline.add(object, SLIDE, options),
    (options) => timeline.add(model, 'walk', options),
    (options) => timeline.label('open', options),
    (options) => timeline.call(() => {}, options),
    (options) => instances.to({ scale: 2 }, options),
    (options) => instances.play('attribute: position; to: 1 1 1', options),
    (options) => model.play('walk', options),
    (options) => model.add('walk', options),
    (options) => model.blend({ walk: 0 }, options),
    (options) => model.stop('walk', options),
    (options) => crowd.play(animations[0], options),
    (options) => animateModel(animator, new Object3D(), clips, options),
    (options) => world.add(SLIDE, options),
    createAnimator,
    createWorld,
  ];
  for (const [options, shown] of [[100, '100'], ['+=100', '\\+=100'], [null, 'null'], [[], 'an array']]) {
    for (const call of calls) refused(() => call(options), new RegExp(`^the options are ${shown}, not an object`));
  }
  refused(() => model.stop(300), /the options are 300/);
  for (const read of [parse, print, createClip]) refused(() => read(SLIDE, 'number'), /the options are number/);
  assert.deepEqual([SLIDE].map(print), [print(SLIDE)]);
  assert.deepEqual([timeline.duration, world.count, object.position.x], [0, 0, 0]);
  world.dispose();
});

test('a position after the options is refused, with the way to give it', () => {
  const timeline = animator.timeline();
  for (const call of [
    ...['to', 'from', 'set'].map((method) => () => timeline[method](object.position, { x: 1 }, {}, 300)),
    () => timeline.add(object, SLIDE, undefined, 300),
    () => timeline.add(animator.timeline(), {}, 300),
    () => timeline.label('open', {}, 300),
    () => timeline.call(() => {}, undefined, 300),
  ]) refused(call, /^300 is an argument too many.*\{ at: 300 \}/);
  assert.deepEqual([timeline.duration, object.position.x], [0, 0]);
});

test('a mistake of habit gets a message that says what to write', () => {
  const motion = animator.to(object.position, { x: 1 });
  refused(() => animator.to(object.position, { x: 1, duration: 1 }), /"duration"; options go in an argument of their own/);
  refused(() => animator.to(object.position, { onComplete: () => assert.fail('called') }), /options go in/);
  refused(() => animator.to(new Set([object]), { 'position.x': 1 }), /a Set; give several targets as an array/);
  refused(() => animator.stop(new Set([object])), /a Set/);
  for (const name of ['fraction', 'speed', 'weight']) refused(() => (motion[name] = NaN), new RegExp(`^${name}: NaN`));
  refused(() => motion.seek(5e12), /^seek: 5000000000000/);
  refused(() => animator.timeline({ repeat: -1 }), /^repeat: .*Infinity, not -1/);
  refused(() => animator.timeline({ speed: 2e6 }), /^speed: 2000000/);
  for (const name of ['delay', 'repeatDelay']) {
    for (const value of ['soon', NaN, 5e12]) refused(() => animator.timeline({ [name]: value }), new RegExp(`^${name}: `));
  }
});

test('a delay as text is the same as in ms, on a timeline and on its child', () => {
  const timeline = animator.timeline({ delay: '1s', repeat: 1, repeatDelay: '0.25s' })
    .to(object.position, { x: 1 }, linear(100, { delay: '2s' }))
    .to(object.position, { y: 1 }, linear(100, { at: '<' }));
  assert.equal(timeline.duration, 1000 + 2100 + 250 + 2100);
  animator.step(3050);
  near(object.position, [0.5, 0.5, 0]);
});

/** Ways to move several things in one call. */
const SEVERAL = {
  values: (options) => animator.to(new Object3D().position, { x: 10, y: 10 }, options),
  targets: (options) => animator.to([{ a: 0 }, { a: 0 }], { a: 10 }, options),
  arrays: (options) => animator.to([newAttribute(), newAttribute()], { array: 10 }, options),
  'an array and a value': (options) => animator.to({ a: 0, points: newAttribute() }, { a: 10, points: 10 }, options),
  'parts of instances': (options) => newInstances().to({ position: [1, 1, 1], scale: 2 }, options),
};

for (const [name, start] of Object.entries(SEVERAL)) {
  test(`the handle of a call on ${name} reads and seeks as that of a call on one`, () => {
    for (const timing of [{}, { repeat: 3, delay: 10 }, { repeat: Infinity }, { repeat: Infinity, yoyo: true, delay: 70, repeatDelay: 30 }]) {
      const pair = [animator.to({ a: 0 }, { a: 10 }, linear(100, timing)), start(linear(100, timing))];
      for (const act of [
        () => {}, () => animator.step(5), () => animator.step(155), () => animator.step(25),
        ...[0.25, 1, 0.5].map((fraction) => () => pair.forEach((motion) => (motion.fraction = fraction))),
        () => pair.forEach((motion) => motion.reverse()), () => animator.step(20), () => pair.forEach((motion) => motion.stop()),
        () => pair.forEach((motion) => (motion.fraction = 0.75)), () => pair.forEach((motion) => motion.restart()), () => animator.step(1234),
      ]) {
        act();
        const [one, several] = pair.map(({ state, time, fraction, progress }) => ({ state, time, fraction, progress }));
        assert.deepEqual(several, one, `${JSON.stringify(timing)} after ${act}`);
      }
    }
  });
}

for (const [name, options, command, expected] of [
  ['begin starts a replacing one again', linear(100), 'begin', 7],
  ['begin turns an alternating one round', linear(100, { direction: 'alternate' }), 'begin', 2],
  ['stop restores a fill of none', linear(100, { fill: 'none' }), 'stop', 0],
  ['restart of a weighted one starts from what shows', linear(100, { weight: 0.5 }), 'restart', 4],
]) {
  test(`on one value or on several, ${name}`, () => {
    const [one, several] = [{ a: 0 }, { a: 0, b: 0 }];
    const pair = [animator.to(one, { a: 10 }, options), animator.to(several, { a: 10, b: 10 }, options)];
    animator.step(40);
    for (const motion of pair) motion[command]();
    animator.step(50);
    near([one.a, several.a, several.b], Array(3).fill(expected));
  });
}

test('a spring on several values keeps its velocity through a restart', () => {
  const [steady, restarted] = [{ a: 0 }, { a: 0, b: 0 }];
  animator.to(steady, { a: 10 }, { spring: 'bouncy' });
  const spring = animator.to(restarted, { a: 10, b: 10 }, { spring: 'bouncy' });
  animator.step(60);
  spring.restart();
  animator.step(60);
  near([restarted.a, restarted.b], [steady.a, steady.a], 1e-3);
});

test('cycles are those of the value that is furthest on, and not of one that has been replaced', () => {
  const loop = animator.to(object.position, { x: 10, y: 10 }, linear(100, { repeat: Infinity }));
  animator.step(20);
  animator.set(object.position, { x: 0 });
  animator.step(140);
  assert.deepEqual([loop.fraction, loop.progress.cycle], [0.6, 1]);
  refused(() => (loop.fraction = NaN), /^fraction: NaN/);

  const wave = animator.to([{ a: 0 }, { a: 0 }], { a: 1 }, linear(100, { repeat: 1, stagger: (index) => 110 - 100 * index }));
  const read = () => Object.values(wave.progress).join(' ');
  assert.deepEqual(along([5, 155, 100, 100], read), ['delay 0 0 0 false', 'active 0 1 0.5 false', 'active 0 1 1 false', 'done 0 1 1 false']);
});

test('the weight of a call on several values is its handle\'s, also after a rest', () => {
  const move = animator.to(object.position, { x: 10, y: 10 }, linear(100, { weight: 0.5 }));
  animator.step(50);
  near([move.weight, ...object.position], [0.5, 2.5, 2.5, 0]);
  move.weight = 1;
  near(object.position, [5, 5, 0]);
  animator.step(50);
  move.seek(20);
  near([move.weight, ...object.position], [1, 2, 2, 0]);

  const point = { a: 0, b: 0 };
  const shake = animator.to(point, { a: 10, b: 10 }, linear(1000, { weight: 0, composite: 'add' }));
  animator.to(shake, { weight: 1 }, linear(200));
  near(along([100, 400], () => point.b), [0.5, 5]);
});

test('stop with no path stops all that moves an object\'s own vectors, however it was named', () => {
  const mesh = new Mesh();
  object.add(mesh);
  const own = [
    animator.to(mesh.position, { x: 10 }, linear(100)), animator.to(mesh.rotation, { y: 90 }),
    animator.to(object, { 'children.0.scale': 2 }), animator.timeline({ paused: true }).to(mesh.position, { y: 1 }),
  ];
  const others = [animator.to(mesh.material, { opacity: 0 }), animator.to(object, { position: [1, 1, 1] })];
  animator.step(50);
  animator.stop(mesh);
  animator.step(10);
  assert.deepEqual([...own, ...others].map(({ state }) => state), ['idle', 'idle', 'idle', 'idle', 'running', 'running']);
  assert.equal(mesh.position.x, 5);
  animator.stop(object.position);
  assert.equal(others[1].state, 'idle');
});

for (const values of [(x) => ({ x }), (x) => ({ x, y: 1 })]) {
  test(`a paused to of ${Object.keys(values())} stops nothing until it is played or sought, and starts from there`, async () => {
    const first = animator.to(object.position, { x: 10 }, linear(100));
    const [shut, open, unused] = [-5, 20, 7].map((x) => animator.to(object.position, values(x), linear(100, { paused: true })));
    const promises = [first, shut, open, unused].map(({ finished }) => finished);
    unused.stop();
    thrown(() => shut.seek(NaN));
    near(along([50]), [5]);
    assert.deepEqual([first.state, shut.paused, shut.duration], ['running', true, 100]);
    shut.play();
    near(along([50]), [0]);
    open.fraction = 0.5;
    near(along([50]), [10]);
    open.play();
    near(along([50]), [20]);
    assert.deepEqual(await Promise.all(promises), [false, false, true, false]);
  });

  test(`a timeline takes the handle of a to of ${Object.keys(values())}`, () => {
    const grow = animator.to(object.scale, values(3), linear(100, { paused: true }));
    const move = animator.to(object.position, values(10), linear(100, { weight: 0.5, speed: 0.5 }));
    const timeline = animator.timeline({ paused: true }).add(move, { at: 100 }).add(grow, { at: '>' });
    const at = (time) => (timeline.seek(time), [object.position.x, object.scale.x]);
    near([timeline.duration, ...at(350), ...at(50), ...at(200), ...at(400)], [400, 5, 2, 0, 1, 2.5, 1, 5, 3]);
    move.weight = 1;
    near(at(200), [5, 1]);
    timeline.remove();
    assert.deepEqual([move.state, animator.count], ['removed', 0]);
  });
}
