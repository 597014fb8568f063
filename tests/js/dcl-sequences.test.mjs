// TweenSequence, played by the runtime and by the SDK.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTweenRuntime } from 'inbetween/dcl';
import {
  ACTIVE, assertAt, assertTurn, COMPLETED, createScene, drift, ecs, grow, move, put, RESTART, rotate, sceneTest, turn, vector, YOYO,
} from './support/dcl.mjs';

async function assertPath(scene, path) {
  for (const [time, x] of path) {
    await scene.run(time - scene.runtime.time, 100);
    assertAt(scene.position, [x, 0, 0]);
  }
}

const setList = (scene, sequence, loop) => scene.tick(() => scene.TweenSequence.createOrReplace(scene.entity, { sequence, loop }));

sceneTest('a list follows its tween in any mix of modes, and completes once at the end', async (t, { behind }) => {
  const scene = createScene();
  const completions = [];
  scene.engine.addSystem(() => void (scene.tweenSystem.tweenCompleted(scene.entity) && completions.push(scene.runtime.time)));
  await scene.play(move(0, 4, 450), [rotate(0, 90, 150), drift(10, 300), grow(1, 3, 100)]);
  await assertPath(scene, [[225, 2], [525, 4], [700, 5]]);
  assert.equal(scene.runtime.state(scene.entity).step, 2);
  await assertPath(scene, [[2000, 7]]);
  assertTurn(scene.rotation, turn(90));
  assert.deepEqual([scene.scale.x, scene.state, completions], [3, COMPLETED, [1000 + 100 * behind]]);
});

sceneTest('loops: the whole, mirrored, the tween alone, travelling on, and endless', async () => {
  const eased = move(0, 4, 1000, { easingFunction: ecs.EasingFunction.EF_EASEINQUAD });
  for (const [first, list, loop, path] of [
    [eased, [move(4, 6, 500)], RESTART, [[1250, 5], [2000, 1]]],
    [eased, [move(4, 6, 500)], YOYO, [[1250, 5], [1875, 4.5], [2500, 1], [3500, 1]]],
    [eased, [], RESTART, [[1500, 1]]],
    [eased, [], YOYO, [[1250, 2.25]]],
    [drift(2, 500), [grow(1, 2, 500)], RESTART, [[750, 1], [3250, 3.5]]],
    [move(0, 1, 100), [drift(1), move(9, 9, 100)], RESTART, [[3100, 4]]],
  ]) {
    const scene = createScene();
    await scene.play(first, list, loop);
    await assertPath(scene, path);
    assert.equal(scene.state, ACTIVE);
  }
});

sceneTest('a year of loops with zero-length steps takes one step', async () => {
  const scene = createScene();
  await scene.play(move(0, 1, 1), [grow(1, 2, 0), move(5, 6, 0), move(1, 0, 1)], RESTART);
  await scene.run(365 * 864e5 + 0.5, Infinity);
  assertAt(scene.position, [0.5, 0, 0]);
  await scene.play(move(0, 1, 0), [move(1, 2, 0)], RESTART);
  await scene.run(365 * 864e5, Infinity);
  assertAt(scene.position, [2, 0, 0]);
});

sceneTest('pausing holds the step that is playing', async () => {
  const scene = createScene();
  await scene.play(move(0, 1, 100), [move(1, 11, 1000)], YOYO);
  await assertPath(scene, [[600, 6]]);
  await scene.play(move(0, 1, 100, { playing: false }));
  await assertPath(scene, [[1000, 6]]);
  await scene.play(move(0, 1, 100, { playing: true }));
  await assertPath(scene, [[1100, 7]]);
});

sceneTest('a list that arrives after its tween joins it with no jump', async () => {
  const scene = createScene();
  await scene.play(drift(1, 2000, { currentTime: 0.5 }));
  await assertPath(scene, [[200, 0.2]]);
  await scene.tick(() => void (scene.Transform.getMutable(scene.entity).position = vector(10, 0, 0)));
  await assertPath(scene, [[400, 10.2]]);
  await setList(scene, [drift(-10, 500)]);
  await assertPath(scene, [[600, 10.4], [1100, 9.8], [2000, 5.8]]);
});

sceneTest('a list that arrives while its tween is paused leaves the entity where the scene put it', async () => {
  const scene = createScene();
  await scene.play(move(3, 1, 1000, { playing: false }));
  await assertPath(scene, [[100, 3]]);
  await scene.tick(() => void (scene.Transform.getMutable(scene.entity).position = vector(7, 0, 0)));
  await setList(scene, [move(1, 2, 1000)]);
  await assertPath(scene, [[500, 7]]);
});

sceneTest('a list that arrives after its tween has ended starts then', async () => {
  const scene = createScene();
  await scene.play(move(0, 1, 200));
  await assertPath(scene, [[3000, 1]]);
  assert.equal(scene.state, COMPLETED);
  await setList(scene, [move(1, 2, 1000)]);
  await assertPath(scene, [[3500, 1.5]]);
  assert.equal(scene.state, ACTIVE);

  const jumps = createScene();
  await jumps.play(move(0, 1, 200));
  await assertPath(jumps, [[300, 1]]);
  await setList(jumps, [move(1, 9, 0)]);
  await assertPath(jumps, [[400, 9]]);
});

sceneTest('a list that comes first waits for its tween', async () => {
  const scene = createScene();
  await setList(scene, [], YOYO);
  await scene.run(700);
  assert.equal(scene.state, undefined);
  await scene.play(move(0, 1, 1000));
  await assertPath(scene, [[1950, 0.75]]);
});

sceneTest('once the list is playing, the same one changes nothing, another restarts, and none stops', async () => {
  const scene = createScene();
  await scene.play(move(0, 1, 1000), [move(1, 3, 1000)], RESTART);
  await assertPath(scene, [[1250, 1.5]]);
  await setList(scene, [move(1, 3, 1000)], RESTART);
  await assertPath(scene, [[1500, 2]]);
  await setList(scene, [move(1, 5, 1000)], RESTART);
  await assertPath(scene, [[2000, 0.5], [3000, 3]]);
  await scene.tick(() => scene.TweenSequence.deleteFrom(scene.entity));
  await assertPath(scene, [[4000, 3]]);
  assert.equal(scene.state, COMPLETED);
});

/** The x at which each tween ended, as the scene heard of it. */
async function sdkStops(first, list, loop, stepsPerTick) {
  const scene = createScene({ sdkSequences: true });
  const stops = [];
  scene.engine.addSystem(() => void (scene.tweenSystem.tweenCompleted(scene.entity) && stops.push(scene.position.x)));
  await scene.play(first, list, loop);
  for (let tick = 1; tick <= 200; tick++) {
    for (let due = Math.floor(tick * stepsPerTick) - Math.floor((tick - 1) * stepsPerTick); due > 0; due--) scene.runtime.step(40);
    await scene.tick();
  }
  return stops.slice(0, 6);
}

for (const stepsPerTick of [1, 4, 0.25]) {
  sceneTest(`the SDK's own sequences lose no step and no completion, at ${stepsPerTick} frames a tick`, async () => {
    const list = [move(1, 2, 0), move(2, 3, 1), move(3, 4, 100)];
    assert.deepEqual(await sdkStops(move(0, 1, 100), list, undefined, stepsPerTick), [1, 2, 3, 4]);
    assert.deepEqual(await sdkStops(move(0, 1, 100), list, RESTART, stepsPerTick), [1, 2, 3, 4, 1, 2]);
    assert.deepEqual(await sdkStops(move(0, 1, 100), [], YOYO, stepsPerTick), [1, 0, 1, 0, 1, 0]);
    assert.deepEqual(await sdkStops(move(0, 1, 100), [], RESTART, stepsPerTick), [1, 1, 1, 1, 1, 1]);
    const alike = [drift(8, 125), drift(8, 125, { playing: true })];
    assert.deepEqual(await sdkStops(drift(8, 125), alike, undefined, stepsPerTick), [1, 2, 3]);
  });
}

test('who plays sequences follows the flag that the SDK reads, unless the option says', async () => {
  for (const [flag, sequences, x] of [[false, undefined, 2], [undefined, undefined, 1], [true, 'native', 2], [false, 'sdk', 1]]) {
    globalThis.ENABLE_SDK_TWEEN_SEQUENCE = flag;
    const runtime = createTweenRuntime({ sequences });
    await runtime.transport.send([put(512, 'Tween', 1, move(0, 1, 10)), put(512, 'TweenSequence', 1, { sequence: [move(1, 2, 10)] })]);
    runtime.step(100);
    assert.equal(runtime.transform(512).position.x, x);
  }
});
