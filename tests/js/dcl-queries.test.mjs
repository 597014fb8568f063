// What a server asks: where things are, now and later, which there are, and what changed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Object3D, Quaternion, Vector3 } from 'three';
import { seeded } from './support/checks.mjs';
import {
  assertAt, assertTurn, createBare, createScene, drift, grow, move, put, remove, removeEntity, RESTART, rotate, sceneTest, scroll, spin,
  turn, vector, YOYO,
} from './support/dcl.mjs';

const WORLD = { space: 'world' };
const sorted = (ids) => [...ids].sort((a, b) => a - b);

sceneTest('a rider on a turning arm on a moving platform is found, now and later', async () => {
  const scene = createScene();
  const { engine, runtime, Transform, Tween, entity: platform } = scene;
  const [arm, rider] = [engine.addEntity(), engine.addEntity()];
  Transform.create(rider, { parent: arm, position: vector(0, 0, 1) });
  Transform.create(arm, { parent: platform, position: vector(0, 1, 0) });
  Transform.create(platform, { position: vector(8, 0, 8), scale: vector(2, 2, 2) });
  Tween.create(arm, spin(90));
  await scene.play(drift(1));
  await scene.race(1000);
  assertAt(runtime.transform(rider, WORLD).position, [11, 2, 8]);
  const later = runtime.transform(rider, { space: 'world', time: 2000 });
  assertAt(later.position, [10, 2, 6]);
  assertTurn(later.rotation, turn(180));
  assertAt(later.scale, [2, 2, 2]);
  assert.deepEqual([runtime.time, later.parent, runtime.entities()], [1000, arm, [platform, arm, rider]]);
  await scene.race(1000);
  assert.deepEqual(runtime.transform(rider, WORLD), later);
});

test("world places equal three.js's, with uneven and mirrored scales", async () => {
  const random = seeded(3);
  const any = (low, high) => vector(random(low, high), random(low, high), random(low, high));
  for (let round = 0; round < 60; round++) {
    const { runtime, send } = createBare();
    const shears = round % 2;
    let object;
    for (let entity = 512; entity < 517; entity++) {
      const size = random(0.5, 2);
      const scale = shears || entity === 516 ? any(-2, 2) : vector(...[0, 1, 2].map(() => size * Math.sign(random(-1, 2))));
      const local = { position: any(-5, 5), rotation: turn(random(0, 360), ...Object.values(any(-1, 1))), scale };
      await send(put(entity, 'Transform', 1, { ...local, parent: object ? entity - 1 : 0 }));
      const child = new Object3D();
      for (const [ours, theirs] of [['position', 'position'], ['rotation', 'quaternion'], ['scale', 'scale']]) Object.assign(child[theirs], local[ours]);
      object?.add(child);
      object = child;
    }
    object.updateWorldMatrix(true, false);
    const { elements } = object.matrixWorld;
    const { position, rotation, scale } = runtime.transform(516, WORLD);
    assertAt(runtime.matrix(516, WORLD), elements);
    assertAt(position, elements.slice(12));
    const composed = object.matrix.clone().compose(new Vector3().copy(position), Object.assign(new Quaternion(), rotation), new Vector3().copy(scale));
    if (!shears) assertAt(composed.elements, elements);
    runtime.dispose();
  }
});

test('a later time gives the bits that the clock then does, whatever the scene has done', async () => {
  const random = seeded(8);
  const pick = (items) => items[Math.floor(random(0, items.length))];
  const anyTween = () => ({
    ...pick([move(random(0, 9), 4, random(0, 900)), rotate(10, 200, 700), grow(1, 3, 300), drift(7), drift(-3, 450), spin(80, 600), scroll(1, 200)]),
    easingFunction: pick([0, 5, 14]), playing: random(0, 1) < 0.9,
  });
  const { runtime, send } = createBare();
  const entities = [512, 513, 514];
  const places = (time) => entities.flatMap((entity) => ['local', 'world'].map((space) => runtime.transform(entity, { space, time })));
  for (let stamp = 1; stamp < 600; stamp++) {
    const entity = pick(entities);
    await send(pick([
      () => put(entity, 'Tween', stamp, anyTween()),
      () => put(entity, 'TweenSequence', stamp, { sequence: [anyTween(), anyTween()], loop: pick([undefined, RESTART, YOYO]) }),
      () => put(entity, 'Transform', 9 * stamp, { position: vector(random(0, 9), 1, 0), parent: entity > 512 ? entity - 1 : 0 }),
    ])());
    const time = runtime.time + pick([1e-3, 16, 250, 700, 5e6]) * random(0.5, 1);
    const foreseen = places(time);
    runtime.advance(time);
    assert.deepEqual(places(), foreseen);
  }
});

test('changes has what moved, what lies below it, and what came or went', async () => {
  const { runtime, send } = createBare();
  const NEXT = 65536;
  let stamp = 0;
  const place = (entity, parent, x = 0) => put(entity, 'Transform', ++stamp, { parent, position: vector(x, 0, 0) });
  for (const [act, expected] of [
    [() => send(place(3, 2), place(2, 1), place(4, 1), place(9, 0)), [2, 3, 4, 9]],
    [() => send(place(1, 0, 5)), [1, 2, 3, 4]],
    [() => send(place(1, 0, 5)), []],
    [() => send(put(2, 'Tween', 1, drift(1, 100))), [2]],
    [() => (runtime.step(60), runtime.step(60), runtime.step(60)), [2, 3]],
    [() => runtime.step(60), []],
    [() => send(put(1, 'Tween', 1, scroll(1, 50))).then(() => runtime.step(60)), [1]],
    [() => send(place(3, 9)), [3]],
    [() => send(place(1, 0, 6)), [1, 2, 4]],
    [() => send(remove(9, 'Transform', 99)), [9]],
    [() => send(removeEntity(1), place(1 + NEXT, 0, 1)), [1, 2, 4, 1 + NEXT]],
    [() => send(place(1 + NEXT, 0, 2)), [1 + NEXT]],
    [() => send(place(7, 0), removeEntity(7)), []],
  ]) {
    await act();
    assert.deepEqual(sorted(runtime.changes()), expected, String(act));
  }
  assert.deepEqual([runtime.entities(), runtime.has(1), runtime.has(4)], [[1 + NEXT, 2, 3, 4], false, true]);
  assertAt(runtime.transform(4, WORLD).position, [0, 0, 0], 0);
});

test('entities in a cycle of parents count as children of the scene, with one problem, until it is mended', async () => {
  for (const length of [1, 2, 7]) {
    const { runtime, send, problems } = createBare();
    const link = (entity, parent, stamp = 1) => put(entity, 'Transform', stamp, { parent, position: vector(1, 0, 0) });
    const ring = Array.from({ length }, (_, i) => 512 + i);
    const xs = (entities) => entities.map((entity) => runtime.transform(entity, WORLD).position.x);
    await send(link(601, 600), link(600, 512), ...ring.map((entity, i) => link(entity, ring[(i + 1) % length])));
    await send(link(602, 601));
    assert.deepEqual(xs([600, 601, 602, ...ring]), [2, 3, 4, ...ring.map(() => 1)]);
    assert.deepEqual(problems.map(({ code, entity, component }) => [code, ring.includes(entity), component]), [['value', true, 1]]);
    assert.match(problems[0].message, /cycle/);
    assert.equal(runtime.changes().length, length + 3);
    await send(link(ring.at(-1), 0, 2));
    assert.deepEqual([xs([600]), runtime.changes().length, problems.length], [[length + 1], length + 3, 1]);
  }
});

test('a parent and a child that swap within a tick are no problem', async () => {
  const { send, problems } = createBare();
  await send(put(512, 'Transform', 1, {}), put(513, 'Transform', 1, { parent: 512 }));
  await send(put(512, 'Transform', 2, { parent: 513 }), put(513, 'Transform', 2, {}));
  assert.deepEqual(problems, []);
});

test("state tells a yoyo's legs apart", async () => {
  const { runtime, send } = createBare();
  await send(put(512, 'Tween', 1, move(0, 1, 1000)), put(512, 'TweenSequence', 1, { sequence: [], loop: YOYO }));
  for (const [time, mirrored] of [[250, false], [1750, true], [2250, false]]) {
    runtime.advance(time);
    assert.deepEqual(runtime.state(512), { state: 0, currentTime: 0.25, step: 0, mirrored });
  }
});

test('a past time, or an unknown space, is refused', () => {
  const { runtime } = createBare({ time: 1000 });
  for (const time of [999, NaN, Infinity, -Number.MAX_VALUE, '2000', null]) {
    assert.throws(() => runtime.transform(512, { time }), { code: 'time' });
    assert.throws(() => runtime.animations(512, { time }), { code: 'time' });
  }
  assert.throws(() => runtime.transform(512, { space: 'global' }), /expected 'local' or 'world', not "global"/);
});
