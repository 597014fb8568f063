// Faults that Decentraland's clients have had, and what must hold at any frame rate and age.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Quaternion } from 'three';
import { seeded } from './support/checks.mjs';
import {
  assertAt, assertTurn, COMPLETED, createBare, createScene, degreesBetween, drift, grow, move, put, RESTART, rotate,
  scroll, sceneTest, spin, turn, vector, YOYO,
} from './support/dcl.mjs';

const three = ({ x, y, z, w }) => new Quaternion(x, y, z, w);

sceneTest('+90 and -90 degrees about Y spin opposite ways, and the angle does not matter', async () => {
  for (const [direction, speed, degrees] of [[90, 30, 30], [-90, 30, -30], [-1, 30, -30], [179, 30, 30], [-90, -30, 30]]) {
    const scene = createScene();
    await scene.play(spin(speed, 0, turn(direction)));
    await scene.run(1000);
    assertTurn(scene.rotation, turn(degrees));
  }
});

sceneTest("a tilted entity spins about its parent's axis", async () => {
  const scene = createScene();
  const tilt = turn(40, 1, 0, 0);
  await scene.tick(() => {
    scene.Tween.create(scene.entity, spin(90));
    scene.Transform.create(scene.entity, { rotation: tilt });
  });
  await scene.run(1000);
  assertTurn(scene.rotation, three(turn(90)).multiply(three(tilt)));
});

sceneTest('a duration keeps the speed, and stops the tween exactly', async () => {
  for (const frame of [7, 333, 1000]) {
    const [moving, turning] = [createScene(), createScene()];
    await moving.play(drift(2, 2500));
    await turning.play(spin(20, 2500));
    for (const [ms, seconds] of [[1000, 1], [4000, 2.5]]) {
      for (const scene of [moving, turning]) await scene.run(ms, frame);
      assertAt(moving.position, [2 * seconds, 0, 0], 1e-6);
      assertTurn(turning.rotation, turn(20 * seconds));
    }
    assert.deepEqual([moving.state, turning.state], [COMPLETED, COMPLETED]);
  }
});

sceneTest('four looped quarter turns never snap back', async () => {
  const scene = createScene();
  await scene.play(rotate(0, 90, 250), [rotate(90, 180, 250), rotate(180, 270, 250), rotate(270, 360, 250)], RESTART);
  while (scene.runtime.time < 3000) {
    await scene.run(23);
    assertTurn(scene.rotation, turn(0.36 * scene.runtime.time));
  }
});

sceneTest('there is no pause between the steps of a sequence', async () => {
  const scene = createScene();
  await scene.play(move(0, 1, 100), [move(1, 2, 100), drift(10, 100), move(3, 10, 700)]);
  while (scene.runtime.time < 950) {
    await scene.run(37);
    assertAt(scene.position, [scene.runtime.time / 100, 0, 0]);
  }
});

sceneTest('a yoyo does not stutter when the scene ticks slowly', async () => {
  const scene = createScene();
  await scene.play(move(0, 3, 300), [], YOYO);
  for (let time = 7; time < 3000; time += 7) {
    scene.runtime.advance(time);
    if (time % 700 === 0) await scene.tick();
    assertAt(scene.runtime.transform(scene.entity).position, [3 - Math.abs((time % 600) - 300) / 100, 0, 0]);
  }
});

for (const sdkSequences of [false, true]) {
  sceneTest(`a texture tween moves inside a sequence that the ${sdkSequences ? 'SDK' : 'runtime'} plays`, async () => {
    const scene = createScene({ sdkSequences });
    await scene.play(move(0, 1, 200), [scroll(1, 500), grow(1, 2, 200), scroll(2, 500)]);
    const offsets = new Set();
    while (scene.runtime.time < 2500) {
      await scene.run(25);
      offsets.add(scene.runtime.texture(scene.entity).offset.y);
    }
    assert.equal(offsets.size, 41);
    assertAt(scene.runtime.texture(scene.entity).offset, [0, 1.5]);
  });
}

for (const lag of [0, 3]) {
  sceneTest(`a position set in the same tick as a Scale tween is kept, ${lag} ticks late`, async () => {
    const scene = createScene({ lag });
    scene.Transform.create(scene.entity);
    for (const x of [5, 6, 0]) {
      await scene.tick(() => {
        scene.Tween.createOrReplace(scene.entity, grow(1, 2, 1000));
        scene.Transform.getMutable(scene.entity).position = vector(x, 0, 0);
      });
      await scene.run(500);
      assertAt(scene.position, [x, 0, 0], 0);
      assert.ok(scene.scale.x > 1.3);
    }
  });
}

test('a scale to 0 ends on 0, with every easing', async () => {
  const { runtime, send } = createBare();
  const curves = Array.from({ length: 31 }, (_, easingFunction) => easingFunction);
  await send(...curves.map((easingFunction) => put(512 + easingFunction, 'Tween', 1, grow(1.7, 0, 333, { easingFunction }))));
  for (let frame = 0; frame < 21; frame++) runtime.step(1000 / 60);
  for (const curve of curves) assertAt(runtime.transform(512 + curve).scale, [0, 0, 0], 0);
});

sceneTest('a recycled entity does not keep spinning', async () => {
  const scene = createScene();
  await scene.play(spin(90), [], RESTART);
  await scene.run(500);
  await scene.tick(() => scene.engine.removeEntity(scene.entity));
  const recycled = scene.engine.addEntity();
  assert.equal(recycled, scene.entity + 65536);
  await scene.tick(() => scene.Transform.create(recycled));
  await scene.run(500);
  assertTurn(scene.Transform.get(recycled).rotation, turn(0), 0);
  assert.deepEqual([scene.TweenState.has(recycled), scene.runtime.state(scene.entity)], [false, null]);
});

test('30 Hz, 144 Hz, ragged frames and one leap give the same bits', async () => {
  const eased = (easingFunction) => ({ easingFunction });
  const tweens = [spin(77.7, 0, turn(30, 1, 2, 3)), drift(3.3), drift(9, 9000, eased(11)), scroll(0.37), move(1, 7, 8000, eased(14)), move(0, 1, 130)];
  const list = { sequence: [spin(100, 170), drift(2, 90, eased(6)), scroll(1, 55), grow(1, 2, 0)], loop: YOYO };
  const random = seeded(5);
  const runs = [];
  for (const frame of [() => 1000 / 30, () => 1000 / 144, () => random(0, 90), () => 1000]) {
    const { runtime, send } = createBare();
    await send(...tweens.map((tween, i) => put(512 + i, 'Tween', 1, tween)), put(517, 'TweenSequence', 1, list));
    const poses = [];
    for (let second = 1000; second <= 7000; second += 1000) {
      for (let delta; runtime.time + (delta = frame()) < second;) runtime.step(delta);
      runtime.advance(second);
      poses.push(tweens.map((_, i) => [runtime.transform(512 + i), runtime.texture(512 + i), runtime.texture(512 + i, { wrap: true })]));
    }
    runs.push(poses);
  }
  for (const poses of runs.slice(1)) assert.deepEqual(poses, runs[0]);
  assert.notDeepEqual(runs[0][0], runs[0][1]);
});

sceneTest('after 30 days a spin and a scroll are still exact, and still move evenly', async () => {
  const [degrees, sizes] = [Math.fround(123.456), Math.fround(0.1)];
  const scene = createScene();
  const water = scene.engine.addEntity();
  scene.Tween.create(water, scroll(sizes));
  await scene.play(spin(degrees));
  await scene.run(30 * 864e5, 36e5);
  let before;
  for (let frame = 0; frame < 600; frame++) {
    await scene.run(16);
    const seconds = scene.runtime.time / 1000;
    const now = { rotation: scene.rotation, v: scene.runtime.texture(water, { wrap: true }).offset.y };
    const offBy = (a, b) => Math.abs(((((a - b) % 1) + 1.5) % 1) - 0.5);
    assertTurn(now.rotation, turn((degrees * seconds) % 720), 0.001);
    assert.ok(now.v >= 0 && now.v <= 1 && offBy(now.v, sizes * seconds) <= 1e-6);
    if (before) {
      assert.ok(Math.abs(degreesBetween(before.rotation, now.rotation) - degrees * 0.016) < 0.001);
      assert.ok(offBy(now.v, before.v + sizes * 0.016) < 1e-6);
    }
    before = now;
  }
});

sceneTest('a scroll that is replaced after 30 days goes on from where it was', async () => {
  const scene = createScene();
  const wrapped = () => scene.runtime.texture(scene.entity, { wrap: true }).offset.y;
  await scene.play(scroll(0.1));
  scene.runtime.advance(30 * 864e5 + 1234);
  const before = wrapped();
  for (let i = 1; i <= 10; i++) {
    await scene.play(scroll(0.25));
    scene.runtime.step(16);
    assert.ok(Math.abs(wrapped() - before - i * 0.004) < 1e-6, `${wrapped()} after ${i} restarts from ${before}`);
  }
});
