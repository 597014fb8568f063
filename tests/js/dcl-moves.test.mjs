// A scene's real move of a tweened entity, against its echo of what the runtime wrote.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from './support/checks.mjs';
import {
  assertAt, assertTurn, COMPLETED, createBare, createScene, decode, drift, encode, grow, move, put, remove, sceneTest, spin, turn, vector,
} from './support/dcl.mjs';

const TWO = vector(2, 2, 2);
const edit = (scene, change) => scene.tick(() => Object.assign(scene.Transform.getMutable(scene.entity), change));

async function drifting(options) {
  const scene = createScene(options);
  scene.Transform.create(scene.entity);
  await scene.play(drift(1));
  for (let i = 0; i < (options?.lag ?? 0); i++) await scene.tick();
  await scene.run(1000, 50);
  return scene;
}

for (const lag of [0, 1, 5, 200]) {
  sceneTest(`editing another channel rewinds nothing, ${lag} ticks late`, async () => {
    const scene = await drifting({ lag });
    await edit(scene, { scale: TWO, parent: 2 });
    await scene.run(12000, 50);
    assertAt(scene.position, [13, 0, 0]);
    assert.deepEqual([scene.scale.x, scene.Transform.get(scene.entity).parent], [2, 2]);
  });
}

for (const lag of [0, 5]) {
  sceneTest(`a continuous tween goes on from where the scene puts it, ${lag} ticks late`, async () => {
    const scene = await drifting({ lag });
    const late = lag * 0.05;
    for (const x of [50, 0, 0]) {
      await edit(scene, { position: vector(x, 0, 0), scale: vector(1, 1 + scene.runtime.time, 1) });
      await scene.run(1000, 50);
      assertAt(scene.position, [x + 1 - late, 0, 0]);
    }
  });

  sceneTest(`a scene may edit another channel at every tick, ${lag} ticks late`, async () => {
    const scene = await drifting({ lag });
    let size = 1;
    scene.engine.addSystem(() => void (size < 20 && (scene.Transform.getMutable(scene.entity).scale.y = ++size)));
    await scene.run(2000, 50);
    assertAt(scene.position, [3, 0, 0]);
    assert.equal(scene.scale.y, 20);
  });
}

sceneTest('a copy that the scene kept is an echo with another edit, and a move by itself', async () => {
  const scene = await drifting();
  const kept = { ...scene.position };
  await scene.run(1000);
  await edit(scene, { position: kept, scale: TWO });
  await scene.run(500);
  assertAt(scene.position, [2.5, 0, 0]);
  await edit(scene, { position: kept });
  await scene.run(500);
  assertAt(scene.position, [1.5, 0, 0]);
});

sceneTest('a channel may go back to a value that it had before', async () => {
  const scene = await drifting();
  for (const size of [2, 1, 2]) {
    await edit(scene, { scale: vector(size, size, size), rotation: turn(scene.runtime.time / 100) });
    await scene.run(100);
    assert.equal(scene.scale.x, size);
  }
});

sceneTest('a spin goes on from a new rotation, and a finite tween keeps to its path', async () => {
  const scene = createScene();
  await scene.play(spin(90));
  await scene.run(500);
  await edit(scene, { rotation: turn(-30) });
  await scene.run(1000);
  assertTurn(scene.rotation, turn(60));
  await scene.play(move(0, 10, 1000));
  await scene.run(200);
  await edit(scene, { position: vector(9, 9, 9) });
  await scene.run(200);
  assertAt(scene.position, [4, 0, 0]);
  await scene.run(1000);
  await edit(scene, { position: vector(9, 9, 9) });
  await scene.run(200);
  assertAt(scene.position, [9, 9, 9], 0);
});

sceneTest('a move while paused holds, and an earlier step of a sequence does not undo one', async () => {
  const scene = await drifting();
  await scene.play(drift(1, 0, { playing: false }));
  await edit(scene, { position: vector(7, 0, 0) });
  await scene.run(500);
  await scene.play(drift(1));
  await scene.run(500);
  assertAt(scene.position, [7.5, 0, 0]);

  await scene.play(move(0, 1, 100), [grow(1, 2, 500), grow(2, 3, 500), drift(1, 1000)]);
  await scene.run(300);
  await edit(scene, { position: vector(20, 0, 0) });
  await scene.run(500);
  assertAt(scene.position, [20, 0, 0]);
  await scene.run(2000);
  assertAt(scene.position, [21, 0, 0]);
});

test('on bytes alone, an old pose under any later timestamp is an echo', async () => {
  const { runtime, send, sent } = createBare();
  await send(put(512, 'Tween', 1, drift(1)));
  for (let frame = 0; frame < 100; frame++) runtime.step(10);
  const old = decode('Transform', sent[20].data);
  await send(put(512, 'Transform', 5000, { ...old, scale: TWO }));
  runtime.step(1000);
  const last = decode('Transform', sent.at(-1).data);
  assertAt(last.position, [2, 0, 0]);
  assert.ok(last.scale.x === 2 && sent.at(-1).timestamp > 5000);

  await send(remove(512, 'Transform', 9000));
  runtime.step(500);
  assertAt(runtime.transform(512).position, [0.5, 0, 0]);
});

for (const lag of [0, 1, 4]) {
  sceneTest(`after random edits and frames the scene and the runtime agree, ${lag} ticks late`, async () => {
    const random = seeded(lag + 1);
    for (let round = 0; round < 30; round++) {
      const scene = createScene({ lag });
      const { Transform, Tween, entity, runtime } = scene;
      let size = 1;
      const edits = [
        () => void (Transform.getMutable(entity).scale = vector(1, ++size, 1)),
        () => void (Transform.getMutable(entity).position = vector(random(0, 9), 0, 0)),
        () => Tween.createOrReplace(entity, drift(random(1, 9), random(1, 200))),
        () => Tween.createOrReplace(entity, move(0, random(1, 9), random(0, 200))),
        () => Tween.createOrReplace(entity, spin(90, random(1, 200))),
        () => Tween.deleteFrom(entity),
      ];
      Transform.create(entity);
      for (let tick = 0; tick < 60; tick++) {
        await scene.tick(tick < 40 ? edits[Math.floor(random(0, 10))] : undefined);
        for (let frames = Math.floor(random(0, 3)); frames > 0; frames--) runtime.step(tick < 45 ? 20 : 500);
      }
      assert.deepEqual(decode('Transform', encode('Transform', Transform.get(entity))), runtime.transform(entity));
      assert.deepEqual([scene.scale.y, scene.state], [size, Tween.has(entity) ? COMPLETED : undefined]);
      runtime.dispose();
    }
  });
}
