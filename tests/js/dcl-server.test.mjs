// What a server of several players needs: the past, a late joiner's messages, and the players' places.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from './support/checks.mjs';
import {
  assertAt, assertTurn, createBare, createScene, decode, drift, Mode, move, put, readMessages, remove, removeEntity, RESTART, sceneTest,
  turn, vector, YOYO,
} from './support/dcl.mjs';

const WORLD = { space: 'world' };
const MODEL = { clips: [{ name: 'idle', duration: 2000 }, { name: 'open', duration: 300 }] };

function material(offset) {
  const texture = { tex: { $case: 'texture', texture: { src: `${'water/'.repeat(18)}.png`, offset, tiling: vector(2, 2) } } };
  return { material: { $case: 'pbr', pbr: { texture, roughness: 0.25 } } };
}

/** Random messages for a few entities. With a `beat`, each duration is a multiple of that many ms. */
function randomScene(seed, beat) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random(0, items.length))];
  const point = () => vector(random(1, 4), random(1, 4), random(1, 4));
  const rotation = () => turn(random(0, 120), 1, random(1, 2), 0);
  const flat = () => vector(random(0, 2), random(0, 2));
  const span = (make) => ({ start: pick([make(), make(), undefined]), end: make() });
  const anyTween = () => {
    const movementType = pick([0, 1]);
    const mode = pick([
      Mode.Move({ ...span(point), faceDirection: pick([true, false]) }), Mode.Rotate(span(rotation)), Mode.Scale(span(point)),
      Mode.TextureMove({ ...span(flat), movementType }),
      Mode.MoveRotateScale({ position: { start: point(), end: point() }, scale: { start: point(), end: point() } }),
      Mode.MoveContinuous({ direction: point(), speed: 2 }), Mode.RotateContinuous({ direction: rotation(), speed: 50 }),
      Mode.TextureMoveContinuous({ direction: flat(), speed: 0.5, movementType }),
    ]);
    const duration = beat ? beat * pick([1, 2, 3, 7]) : pick([0, ...Array.from({ length: 9 }, () => random(100, 900))]);
    return { mode, duration, easingFunction: Math.floor(random(0, 31)), currentTime: pick([undefined, undefined, beat ? 0 : random(0, 1)]) };
  };
  const anySequence = () => ({ sequence: Array.from({ length: pick([0, 1, 2, 4]) }, anyTween), loop: pick([undefined, RESTART, YOYO]) });
  const anyAnimator = () => ({ states: [{ clip: 'idle', playing: pick([true, false]) }, { clip: 'open', playing: pick([true, false]), loop: false }] });
  return { random, pick, point, rotation, anyTween, anySequence, anyAnimator };
}

function checkHistory(seed) {
  const HISTORY = 1000;
  const { random, pick, point, anyTween, anySequence, anyAnimator } = randomScene(seed);
  let [{ runtime }, { runtime: spare }] = [createBare({ history: HISTORY, time: 1e9 }), createBare()];
  runtime.setModel('m', MODEL);
  const ids = [512, 513, 514, 515];
  const known = [...ids];
  const look = (entities, time) => entities.map((entity) => [
    runtime.has(entity, { time }), runtime.transform(entity, { time }), runtime.transform(entity, { ...WORLD, time }),
    runtime.animations(entity, { time }),
  ]);
  const seen = [];
  for (let stamp = 1; stamp < 1500; stamp++) {
    const index = pick([0, 1, 2, 3]);
    const entity = ids[index];
    const anyTransform = () => put(entity, 'Transform', 99 * stamp, { position: point(), parent: pick([0, ...ids]) });
    const newTween = () => put(entity, 'Tween', stamp, { ...anyTween(), playing: random(0, 1) < 0.9 });
    runtime.exchange(pick([
      anyTransform, anyTransform, newTween, newTween, newTween,
      () => put(entity, 'TweenSequence', stamp, anySequence()),
      () => put(entity, 'Animator', 9 * stamp, anyAnimator()),
      () => put(entity, 'GltfContainer', stamp, { src: pick(['m', 'another']) }),
      () => remove(entity, pick(['Tween', 'TweenSequence', 'Transform', 'Animator']), stamp * pick([1, 9, 99])),
      () => {
        if (random(0, 1) > 0.3) return [];
        ids[index] += 65536;
        known.push(ids[index]);
        return removeEntity(entity);
      },
    ])());
    for (let frames = pick([0, 1, 1, 3]); frames > 0; frames--) {
      const entities = known.slice(-8);
      seen.push([entities, runtime.time, look(entities)]);
      runtime.advance(runtime.time + Math.ceil(random(0, 120)));
    }
    if (stamp % 50 === 0) {
      spare.copyFrom(runtime);
      [runtime, spare] = [spare, runtime];
      spare.step(5000);
      spare.exchange(removeEntity(entity));
    }
    while (seen[0]?.[1] < runtime.time - HISTORY) seen.shift();
    for (const [entities, time, then] of seen.length ? [seen[0], pick(seen)] : []) assert.deepEqual(look(entities, time), then, `seed ${seed}, at ${stamp}`);
  }
}

test('a past time gives the bits that it gave then, across every change and in a copy', () => {
  for (const seed of [23, 101, 2303]) checkHistory(seed);
});

sceneTest('a hit is judged where the player saw the target, between frames too', async () => {
  const scene = createScene({ history: 2000 });
  const { engine, runtime, Transform, entity: cart } = scene;
  const target = engine.addEntity();
  Transform.create(target, { parent: cart, position: vector(0, 1, 0) });
  await scene.play(drift(10));
  await scene.race(1000, 250);
  await scene.play(move(50, 60, 1000));
  await scene.race(500, 250);
  await scene.tick(() => void (Transform.getMutable(target).parent = 0));
  await scene.race(600, 300);
  for (const [time, x, parent] of [[100, 1, cart], [999, 9.99, cart], [1000, 50, cart], [1400, 54, cart], [1500, 0, 0]]) {
    assertAt(runtime.transform(target, { ...WORLD, time }).position, [x, 1, 0]);
    assert.equal(runtime.transform(target, { time }).parent, parent);
  }
  assert.throws(() => runtime.transform(target, { time: 99 }), { code: 'time', message: /history/ });
});

test('a history that is not a length of time is refused', () => {
  for (const history of [-1, NaN, Infinity, '1s', null]) assert.throws(() => createBare({ history }), { code: 'time', message: /^history/ });
});

function join(server, options) {
  const client = createBare({ time: 777, ...options });
  client.runtime.setModel('m', MODEL);
  client.runtime.exchange(server.joinMessages());
  assert.deepEqual(client.problems, []);
  return client.runtime;
}

function checkJoining(beat) {
  const { random, pick, point, rotation, anyTween, anySequence } = randomScene(101, beat);
  for (let round = 0; round < (process.env.SEEDS ?? 1000); round++) {
    const { runtime: server } = createBare();
    const tween = { ...anyTween(), playing: random(0, 1) < 0.95 };
    const sequence = anySequence();
    server.exchange([
      put(512, 'Transform', 1, { position: point(), rotation: rotation(), scale: point(), parent: 513 }),
      put(512, 'Material', 1, material(vector(0.5, 0))), put(512, 'Tween', 1, tween), put(512, 'TweenSequence', 1, sequence),
    ]);
    server.step(beat ? Math.floor(random(0, 9000) / 10) * 10 : pick([300, 2000, 20000]) * random(0, 1));
    const client = join(server);
    assert.deepEqual(client.entities(), [512]);
    for (let frame = 0; frame < 12; frame++) {
      const [theirs, ours] = [client, server].map((runtime) => ({ ...runtime.transform(512), ...runtime.texture(512) }));
      try {
        // A circular easing is infinitely steep at a step's end, where nanoseconds show.
        for (const name of ['position', 'scale', 'offset', 'tiling']) assertAt(theirs[name], Object.values(ours[name]), beat ? 1e-2 : 2e-3);
        assertTurn(theirs.rotation, ours.rotation, beat ? 0.5 : 0.05);
        assert.equal(theirs.parent, 513);
      } catch (error) {
        assert.fail(`round ${round}, frame ${frame}: ${error.message}\n${JSON.stringify([server.state(512), tween, sequence])}`);
      }
      const delta = beat ? beat * pick([1, 2, 3]) - (server.time % beat) : random(0, 700);
      for (const runtime of [client, server]) runtime.step(delta);
    }
    for (const runtime of [client, server]) runtime.dispose();
  }
}

test('a late joiner keeps in phase with every tween and sequence', () => checkJoining());

test('a late joiner shows the same step at the very instant between two steps', () => checkJoining(100));

test("a joiner's messages are the SDK's own components, and the scene's later messages win over them", () => {
  const { runtime: server } = createBare();
  server.exchange([
    put(512, 'Tween', 7, move(0, 1, 1000)), put(512, 'TweenSequence', 3, { sequence: [move(1, 3, 1000)], loop: RESTART }),
    put(513, 'Material', 2, material()), put(513, 'Tween', 1, { mode: Mode.TextureMoveContinuous({ direction: vector(0, 1), speed: 0.5 }) }),
    put(514, 'Tween', 1, move(0, 9, 100)), put(515, 'Transform', 1, {}), removeEntity(515),
  ]);
  server.step(5250);
  server.exchange(put(514, 'Transform', 5, { position: vector(4, 0, 0) }));
  const names = { 1: 'Transform', 1017: 'Material', 1102: 'Tween', 1104: 'TweenSequence' };
  const sent = Object.fromEntries(readMessages(server.joinMessages()).map(({ entityId, componentId, data }) => (
    [`${entityId} ${names[componentId]}`, decode(names[componentId], data)])));
  assert.deepEqual(Object.keys(sent), ['512 Transform', '512 Tween', '512 TweenSequence', '513 Transform', '513 Material', '513 Tween', '514 Transform']);
  assert.deepEqual([sent['512 Tween'].currentTime, sent['512 Tween'].mode.move.end.x], [0.25, 3]);
  assert.deepEqual(sent['512 TweenSequence'].sequence.map(({ mode }) => mode.move.end.x), [1]);
  const { texture, roughness } = sent['513 Material'].material.pbr;
  assert.deepEqual([texture.tex.texture.offset, texture.tex.texture.tiling, roughness], [vector(0, 2.625), vector(2, 2), 0.25]);

  const client = join(server);
  client.exchange([put(512, 'Tween', 8, move(20, 30, 1000)), put(514, 'Transform', 6, { position: vector(7, 0, 0) })]);
  assert.deepEqual([512, 514].map((entity) => client.transform(entity).position.x), [20, 7]);
});

sceneTest('a joiner sees the last frame of a clip that has ended, and other clips from their start', async () => {
  const scene = createScene();
  const { runtime, entity, Animator } = scene;
  runtime.setModel('m', MODEL);
  await scene.tick(() => {
    scene.GltfContainer.create(entity, { src: 'm' });
    Animator.create(entity, { states: [{ clip: 'idle', playing: true, weight: 0.5, speed: 2 }, { clip: 'open', playing: true, loop: false }] });
  });
  await scene.run(700);
  for (let round = 0; round < 2; round++) {
    const client = join(runtime);
    client.step(16);
    const states = client.animations(entity).map(({ time, weight, playing }) => [time, weight, playing]);
    assert.deepEqual([client.source(entity), states], ['m', [[32, 0.5, true], [300, 1, false]]]);
    // The scene now sends back that the clip has stopped.
    await scene.tick(() => void (Animator.getClip(entity, 'idle').loop = true));
  }
});

sceneTest('the host places the player: the scene sees it, and its children and the history follow', async () => {
  const scene = createScene({ history: 1000 });
  const { runtime, Transform, entity: hat, engine: { PlayerEntity: player } } = scene;
  Transform.create(hat, { parent: player, position: vector(0, 2, 1) });
  for (const x of [3, 5]) {
    runtime.place(player, { position: vector(x, 0, 8), rotation: turn(90) });
    await scene.run(100);
    assertAt(Transform.get(player).position, [x, 0, 8], 0);
    assertAt(runtime.transform(hat, WORLD).position, [x + 1, 2, 8]);
  }
  assertAt(runtime.transform(hat, { ...WORLD, time: 50 }).position, [4, 2, 8]);
  for (const entity of [0, 512, -1, 1.5, '1']) assert.throws(() => runtime.place(entity, {}), { code: 'value', message: /1 to 511/ });
  for (const position of [vector(NaN, 0, 0), [1, 2, 3]]) assert.throws(() => runtime.place(player, { position }), { code: 'value', message: /not finite/ });
  assert.equal(runtime.transform(player).position.x, 5);
  assert.deepEqual(join(runtime).entities(), [hat], 'a joiner has a player of its own');
  runtime.place(player, null);
  await scene.run(100);
  assert.deepEqual([Transform.has(player), runtime.has(player)], [false, false]);
});
