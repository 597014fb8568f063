// `inbetween/dcl` with a real scene: the ADR's examples, the SDK's helpers, and control.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTweenRuntime } from 'inbetween/dcl';
import {
  ACTIVE, assertAt, assertTurn, COMPLETED, createScene, drift, ecs, encode, grow, IDENTITY, Mode, move, PAUSED,
  RESTART, scroll, sceneTest, spin, turn, vector,
} from './support/dcl.mjs';

const { EasingFunction } = ecs;

async function playExample(mode, hex, sequence, options) {
  const scene = createScene(options);
  scene.Transform.create(scene.entity, { position: vector(4, 1, 4) });
  assert.equal(encode('Tween', { mode }).toString('hex'), hex);
  await scene.play({ mode }, sequence, RESTART);
  await scene.run(1000);
  assert.equal(scene.state, ACTIVE);
  return scene;
}

for (const sdkSequences of [false, true]) {
  sceneTest(`the ADR's three examples, with sequences left to the ${sdkSequences ? 'SDK' : 'runtime'}`, async () => {
    const turning = await playExample(Mode.RotateContinuous({ direction: IDENTITY, speed: 10 }),
      '0d0000c07f10004a0c0a05250000803f1500002041', undefined, { sdkSequences });
    assertTurn(turning.rotation, turn(10));
    assertAt(turning.position, [4, 1, 4], 0);
    const moving = await playExample(Mode.MoveContinuous({ direction: vector(0, 0, 1), speed: 10 }),
      '0d0000c07f1000520c0a051d0000803f1500002041', undefined, { sdkSequences });
    assertAt(moving.position, [4, 1, 14]);
    const { runtime, entity } = await playExample(Mode.TextureMoveContinuous({ direction: vector(0, 1), speed: 0.1 }),
      '0d0000c07f10005a0c0a05150000803f15cdcccc3d', [], { sdkSequences });
    assertAt(runtime.texture(entity).offset, [0, 0.1], 1e-7);
    assert.deepEqual(runtime.texture(entity).tiling, vector(1, 1));
  });
}

const [ONE, THREE] = [vector(1, 1, 1), vector(3, 5, 9)];
const texture = (scene) => scene.runtime.texture(scene.entity);

// Each helper's arguments, and what holds after half a second.
const HELPERS = {
  setMove: [[ONE, THREE, 1000, EasingFunction.EF_EASEINQUAD], (scene) => assertAt(scene.position, [1.5, 2, 3])],
  setScale: [[ONE, THREE, 1000], (scene) => assertAt(scene.scale, [2, 3, 5])],
  setRotate: [[turn(170), turn(-150), 1000], (scene) => assertTurn(scene.rotation, turn(190))],
  setTextureMove: [[vector(1, 1), vector(3, 5), 1000, 1], (scene) =>
    assert.deepEqual(texture(scene), { offset: vector(0, 0), tiling: vector(2, 3) })],
  setMoveContinuous: [[vector(0, 3, 4), -10, 1000], (scene) => assertAt(scene.position, [4, -2, 0])],
  setRotateContinuous: [[turn(1, 1, 0, 0), 90, 1000], (scene) => assertTurn(scene.rotation, turn(45, 1, 0, 0))],
  setTextureMoveContinuous: [[vector(-2, 0), 0.5, 0, 1000], (scene) => assertAt(texture(scene).offset, [-0.25, 0])],
  setMoveRotateScale: [[{ rotation: { start: IDENTITY, end: turn(90) }, scale: { start: ONE, end: THREE }, duration: 1000 }], (scene) => {
    assertAt(scene.position, [4, 1, 4], 0);
    assertTurn(scene.rotation, turn(45));
    assertAt(scene.scale, [2, 3, 5]);
  }],
};

for (const name of Object.keys(ecs.Tween).filter((key) => key.startsWith('set'))) {
  sceneTest(`Tween.${name} plays, and completes once`, async () => {
    const [given, check] = HELPERS[name];
    const scene = createScene();
    let completions = 0;
    scene.engine.addSystem(() => void (completions += scene.tweenSystem.tweenCompleted(scene.entity)));
    scene.Transform.create(scene.entity, { position: vector(4, 1, 4), parent: 1 });
    await scene.tick(() => scene.Tween[name](scene.entity, ...given));
    await scene.run(500);
    check(scene);
    assert.deepEqual([scene.state, completions], [ACTIVE, 0]);
    await scene.run(1000);
    assert.deepEqual({ ...scene.TweenState.get(scene.entity) }, { state: COMPLETED, currentTime: 1 });
    assert.deepEqual([completions, scene.Transform.get(scene.entity).parent], [1, 1]);
  });
}

sceneTest('faceDirection points +Z along the travel', async () => {
  const scene = createScene();
  await scene.play({ mode: Mode.Move({ start: ONE, end: vector(5, 1, 1), faceDirection: true }), duration: 1000 });
  await scene.run(100);
  assertTurn(scene.rotation, turn(90));
});

sceneTest('an update that differs only in `playing` pauses and resumes in place', async () => {
  const scene = createScene();
  const setPlaying = (playing) => scene.tick(() => void (scene.Tween.getMutable(scene.entity).playing = playing));
  await scene.play(move(0, 10, 1000));
  await scene.run(200);
  await setPlaying(true);
  await scene.run(50);
  await setPlaying(false);
  await scene.run(5000, 500);
  assertAt(scene.position, [2.5, 0, 0]);
  assert.deepEqual({ ...scene.TweenState.get(scene.entity) }, { state: PAUSED, currentTime: 0.25 });
  await setPlaying(undefined);
  await scene.run(250);
  assertAt(scene.position, [5, 0, 0]);
  assert.equal(scene.state, ACTIVE);

  await scene.run(1000);
  for (const playing of [false, true]) {
    await setPlaying(playing);
    await scene.run(100);
    assert.deepEqual([scene.position.x, scene.state], [10, COMPLETED]);
  }
});

sceneTest('any other update restarts, from currentTime before easing', async () => {
  const scene = createScene();
  for (const [update, x] of [
    [move(0, 10, 1000), 2],
    [move(0, 10, 1000), 2],
    [move(0, 10, 1000, { playing: false }), 2],
    [move(0, 10, 1000, { playing: true, currentTime: 0 }), 2],
    [move(0, 10, 1000, { currentTime: 0.3, easingFunction: EasingFunction.EF_EASEINQUAD }), 2.5],
    [move(0, 10, 1000, { currentTime: 0.7, playing: false }), 7],
    [drift(5), 8],
    [drift(-10), 6],
  ]) {
    await scene.play(update);
    await scene.run(200);
    assertAt(scene.position, [x, 0, 0]);
  }
});

sceneTest('deleting a tween leaves the pose, and takes the state with it', async () => {
  const scene = createScene();
  await scene.play(drift(2));
  await scene.run(500);
  await scene.tick(() => scene.Tween.deleteFrom(scene.entity));
  await scene.run(500);
  assertAt(scene.position, [1, 0, 0]);
  assert.deepEqual([scene.state, scene.runtime.state(scene.entity)], [undefined, null]);
  await scene.play(drift(2));
  await scene.run(500);
  assertAt(scene.position, [2, 0, 0]);
  assert.equal(scene.state, ACTIVE);
});

sceneTest('ACTIVE stands for two ticks, however short the tween and however many the frames', async (t, { behind }) => {
  for (const duration of [undefined, 0, -5, 1]) {
    const scene = createScene();
    const [seen, late] = [[], Math.max(0, behind - 1)];
    await scene.play(grow(1, 2, duration));
    scene.engine.addSystem(() => void seen.push([scene.state, scene.tweenSystem.tweenCompleted(scene.entity)]));
    for (let tick = 0; tick < 4 + late; tick++) {
      for (let frame = 0; frame < 5; frame++) scene.runtime.step(10);
      await scene.tick();
      if (tick >= behind) assert.equal(scene.scale.x, 2);
    }
    assert.deepEqual(seen.slice(late), [[ACTIVE, false], [ACTIVE, false], [COMPLETED, true], [COMPLETED, false]]);
  }
});

sceneTest('a scene that deletes TweenState still hears the next one', async () => {
  const scene = createScene();
  await scene.play(move(0, 1, 200));
  await scene.run(100);
  await scene.tick(() => scene.TweenState.createOrReplace(scene.entity, { state: PAUSED, currentTime: 0 }));
  await scene.tick(() => scene.TweenState.deleteFrom(scene.entity));
  await scene.run(200);
  assert.equal(scene.state, COMPLETED);
});

sceneTest('easing multiplies a timed continuous speed, unless that is turned off', async () => {
  const eased = { easingFunction: EasingFunction.EF_EASEINQUAD };
  for (const [options, duration, x] of [[{}, 3000, 2], [{ ignoreContinuousEasing: true }, 3000, 6], [{}, 0, 8]]) {
    const scene = createScene(options);
    await scene.play(drift(2, duration, eased));
    await scene.run(4000, 500);
    assertAt(scene.position, [x, 0, 0]);
  }
});

for (const kind of ['setPbrMaterial', 'setBasicMaterial']) {
  sceneTest(`a texture starts from what ${kind} gave, and moves only when that changes`, async () => {
    const scene = createScene();
    const paint = (offset, alphaTest) => scene.tick(() => scene.Material[kind](scene.entity, {
      alphaTest, texture: scene.Material.Texture.Common({ src: 'water.png', offset, tiling: vector(2, 3) }),
    }));
    await paint(vector(-1.25, 0.5), 0.5);
    assertAt(scene.runtime.texture(scene.entity, { wrap: true }).offset, [0.75, 0.5]);
    await scene.play(scroll(1));
    await scene.run(1000);
    await paint(vector(-1.25, 0.5), 0.25);
    await scene.run(1000);
    assertAt(texture(scene).offset, [-1.25, 2.5]);
    await paint(vector(0, 7), 0.25);
    await scene.run(250);
    assertAt(texture(scene).offset, [0, 7.25]);
    assertAt(scene.runtime.texture(scene.entity, { wrap: true }).offset, [0, 0.25]);
    await scene.play(scroll(1, 0, 1));
    await scene.run(500);
    assertAt(texture(scene).tiling, [2, 3.5]);
    assert.equal(scene.Transform.has(scene.entity), false);
  });
}

test('bad use gets an error that says so, and a disposed runtime lets its engine go on', async () => {
  assert.throws(() => createTweenRuntime({ sequences: 'both' }), /expected 'native' or 'sdk', not "both"/);
  const scene = createScene({ time: 1e9 });
  await scene.play(spin(90));
  assert.throws(() => scene.runtime.step(NaN), { code: 'time' });
  assert.throws(() => scene.runtime.advance(0), { code: 'time' });
  await assert.rejects(scene.runtime.transport.send('0a00'), { code: 'argument' });
  await scene.run(1000);
  assertTurn(scene.rotation, turn(90));
  scene.runtime.dispose();
  scene.runtime.dispose();
  await scene.play(spin(10));
  assert.throws(() => scene.runtime.step(1), { code: 'handle' });
});
