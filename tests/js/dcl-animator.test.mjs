// Animator and GltfContainer, from the real SDK's helpers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createBare, createScene, encode, put, sceneTest } from './support/dcl.mjs';

const SRC = 'models/tür.glb';
const DOOR = { clips: [{ name: 'idle', duration: 2000 }, { name: 'open', duration: 1000 }, { name: 'close', duration: 500 }] };
const ONCE = [{ clip: 'open', loop: false }, { clip: 'close', loop: false }];

async function door(states, model = DOOR) {
  const scene = createScene();
  scene.runtime.setModel(SRC, model);
  await scene.tick(() => {
    if (states) scene.Animator.create(scene.entity, { states: structuredClone(states) });
    scene.GltfContainer.create(scene.entity, { src: SRC });
  });
  return Object.assign(scene, {
    call: (helper, ...rest) => scene.tick(() => scene.Animator[helper](scene.entity, ...rest)),
    edit: (clip, change) => scene.tick(() => Object.assign(scene.Animator.getClip(scene.entity, clip), change)),
    /** After `ms`, the clips that have a part in the pose are these, as [time, weight]. */
    async shows(ms, expected) {
      const foreseen = scene.runtime.animations(scene.entity, { time: scene.runtime.time + ms });
      await scene.run(ms, 50);
      const states = scene.runtime.animations(scene.entity);
      assert.deepEqual(states, foreseen);
      assert.deepEqual(Object.fromEntries(states.filter(({ weight }) => weight > 0).map(({ clip, time, weight }) => [clip, [time, weight]])), expected);
    },
  });
}

sceneTest('with no Animator the first clip loops, and with one nothing plays unless it says so', async () => {
  const scene = await door();
  assert.equal(scene.runtime.source(scene.entity), SRC);
  await scene.shows(2500, { idle: [500, 1] });
  await scene.call('create', { states: [{ clip: 'idle' }] });
  await scene.shows(300, {});
  assert.deepEqual(scene.runtime.animations(scene.entity), [{ clip: 'idle', time: 0, duration: 2000, weight: 0, speed: 1, playing: false, loop: true }]);
  await scene.call('deleteFrom');
  await scene.shows(300, { idle: [300, 1] });
  await scene.tick(() => scene.GltfContainer.deleteFrom(scene.entity));
  await scene.shows(300, {});
  assert.equal(scene.runtime.source(scene.entity), null);
});

sceneTest("shouldReset rewinds a clip only when it changes from stopped to playing", async () => {
  for (const [before, reset, time] of [
    ['playing', false, 500], ['playing', true, 500], ['paused', false, 500], ['paused', true, 100], ['finished', false, 100], ['finished', true, 100],
  ]) {
    const scene = await door(ONCE);
    await scene.call('playSingleAnimation', 'open', false);
    await scene.run(before === 'finished' ? 1500 : 400, 50);
    if (before === 'paused') await scene.call('stopAllAnimations', false).then(() => scene.shows(300, { open: [400, 1] }));
    await scene.call('playSingleAnimation', 'open', reset);
    await scene.shows(100, { open: [time, 1] });
  }
});

sceneTest('a clip that ends holds its last pose and tells the scene, so that it can play again', async () => {
  const scene = await door(ONCE);
  const playing = () => scene.Animator.get(scene.entity).states.map((state) => state.playing);
  for (let round = 0; round < 2; round++) {
    await scene.call('playSingleAnimation', 'open');
    await scene.shows(900, { open: [900, 1] });
    assert.deepEqual(playing(), [true, false]);
    await scene.shows(600, { open: [1000, 1] });
    assert.deepEqual(playing(), [false, false]);
  }
  await scene.edit('close', { speed: 2 });
  await scene.shows(100, { open: [1000, 1] });
  await scene.call('playSingleAnimation', 'close');
  await scene.shows(100, { close: [200, 1] });
  await scene.call('stopAllAnimations');
  await scene.shows(100, { close: [200, 1] });
  await scene.call('playSingleAnimation', 'close');
  await scene.shows(50, { close: [100, 1] });
});

sceneTest('a scene that fades another clip at every tick does not restart one that has ended', async () => {
  const scene = await door([{ clip: 'idle', playing: true }, { clip: 'close', playing: true, loop: false, shouldReset: true }]);
  for (let tick = 1; tick <= 32; tick++) {
    scene.runtime.step(50);
    await scene.edit('idle', { weight: tick / 64 });
  }
  await scene.shows(200, { idle: [1800, 0.5], close: [500, 1] });
  assert.deepEqual(scene.Animator.get(scene.entity).states.map(({ playing, weight }) => [playing, weight]), [[true, 0.5], [false, undefined]]);
});

sceneTest('speed changes with no jump, and a negative one starts at the end', async () => {
  const scene = await door([{ clip: 'open', playing: true, loop: false, speed: -2 }, { clip: 'idle', playing: true, speed: -1, weight: 7 }]);
  await scene.shows(0, { open: [1000, 1], idle: [2000, 1] });
  await scene.shows(250, { open: [500, 1], idle: [1750, 1] });
  await scene.edit('open', { speed: 0.5 });
  await scene.shows(2000, { open: [1000, 1], idle: [1750, 1] });
  await scene.edit('open', { speed: -1, playing: true });
  await scene.edit('idle', { playing: false });
  await scene.shows(250, { open: [750, 1] });
});

sceneTest('states are known by their clips, and another model starts afresh', async () => {
  const scene = await door([{ clip: 'idle', playing: true }]);
  await scene.run(300);
  await scene.call('createOrReplace', { states: [{ clip: 'nope', playing: true }, { clip: 'open', playing: true }, { clip: 'idle', playing: true }] });
  await scene.tick(() => scene.GltfContainer.createOrReplace(scene.entity, { src: SRC, visibleMeshesCollisionMask: 1 }));
  await scene.shows(100, { open: [100, 1], idle: [400, 1] });
  scene.runtime.setModel('other.glb', { clips: [{ name: 'nope', duration: 80 }] });
  await scene.tick(() => scene.GltfContainer.createOrReplace(scene.entity, { src: 'other.glb' }));
  await scene.shows(100, { nope: [20, 1] });
});

sceneTest('a model that comes late finds its clips where they would have been', async () => {
  const scene = await door([{ clip: 'idle', playing: true }, { clip: 'open', playing: true, loop: false, speed: -0.25 }], null);
  await scene.shows(2500, { idle: [2500, 1], open: [-625, 1] });
  assert.equal(scene.runtime.animations(scene.entity)[0].duration, null);
  scene.runtime.setModel(SRC, DOOR);
  await scene.shows(0, { idle: [500, 1], open: [375, 1] });
  assert.throws(() => scene.runtime.setModel(SRC, { clips: [{ name: 'idle', duration: NaN }] }), /tür.glb: clips: a duration/);
  assert.throws(() => scene.runtime.setModel(SRC, {}), { code: 'argument' });
  await scene.shows(0, { idle: [500, 1], open: [375, 1] });
  scene.runtime.setModel(SRC, null);
  await scene.shows(0, { idle: [2500, 1], open: [-625, 1] });
});

test('a malformed message is reported with its entity and offset, and changes nothing', async () => {
  const { runtime, send, problems } = createBare();
  const good = { states: [{ clip: 'a', playing: true }] };
  await send(put(512, 'Animator', 1, good), put(512, 'GltfContainer', 1, { src: 'm' }));
  runtime.step(100);
  const before = runtime.animations(512);
  const many = (length) => ({ states: Array.from({ length }, () => ({ clip: 'b' })) });
  for (const [name, value, code, offset, message] of [
    ['Animator', encode('Animator', good).subarray(0, -1), 'message', 24, /past the end/],
    ['Animator', { states: [{ clip: 'a', weight: NaN }] }, 'value', 29, /weight/],
    ['Animator', { states: [{ clip: 'a', speed: 2e6 }] }, 'value', 29, /speed/],
    ['Animator', { states: [{ clip: 'a\0' }] }, 'value', 26, /zero byte/],
    ['Animator', many(257), 'limit', 24 + 256 * 5, /256 states/],
    ['GltfContainer', Uint8Array.of(10, 9, 65), 'message', 24, /past the end/],
  ]) {
    await send(put(512, name, 2, value));
    const [problem, ...rest] = problems.splice(0);
    assert.deepEqual([problem.code, problem.entity, problem.offset, rest], [code, 512, offset, []]);
    assert.match(problem.message, message);
    assert.deepEqual([runtime.animations(512), runtime.source(512)], [before, 'm']);
  }
  await send(put(512, 'Animator', 2, many(256)));
  assert.deepEqual([runtime.animations(512).length, problems], [256, []]);
});
