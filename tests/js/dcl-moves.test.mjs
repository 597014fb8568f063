// A scene's real move of a tweened entity, against its echo of what the runtime wrote.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from './support/checks.mjs';
import {
  assertAt, assertTurn, COMPLETED, createBare, createScene, decode, degreesBetween, drift, encode, FRAME, grow, Mode, move, put, remove, sceneTest,
  spin, turn, vector,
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

sceneTest('a move to a place that the tween has passed through is a move, whatever else changes', async () => {
  const scene = createScene();
  await scene.play(drift(3));
  await scene.race(4000);
  await edit(scene, { position: vector(3, 0, 0), rotation: turn(90) });
  assertAt(scene.runtime.transform(scene.entity).position, [3, 0, 0], 0);
  await scene.run(1000);
  assertAt(scene.position, [6, 0, 0]);
});

sceneTest('a Tween may start from a place that the last one has passed through', async () => {
  const scene = createScene();
  await scene.play(move(0, 30, 3000));
  await scene.race(20 * FRAME);
  await scene.play(move(3, 30, 3000));
  assertAt(scene.runtime.transform(scene.entity).position, [3, 0, 0], 0);
});

sceneTest('a Transform that comes with the deletion of the Tween is taken as it is', async () => {
  const scene = await drifting();
  await scene.race(500, 250);
  const seen = {};
  await scene.tick(() => {
    scene.Tween.deleteFrom(scene.entity);
    scene.Transform.createOrReplace(scene.entity, { position: Object.assign(seen, scene.position) });
  });
  await scene.run(500);
  assert.deepEqual([scene.position, scene.runtime.transform(scene.entity).position], [seen, seen]);
});

/** Each action gives the channels that it wrote. All values are ones that the tweens pass through. */
function literalActions({ Transform, Tween, entity }, pick) {
  const place = () => vector(pick([0, 1, 2, 3, 4, 6]), pick([0, 0, 1]), 0);
  const literals = { position: place, rotation: () => turn(pick([0, 45, 90])), scale: () => vector(pick([1, 2, 3]), 1, 1) };
  const some = () => Object.fromEntries(Object.entries(literals).filter(() => pick([0, 1])).map(([name, make]) => [name, make()]));
  const write = (values) => {
    Object.assign(Transform.getMutable(entity), structuredClone(values));
    return values;
  };
  return [
    () => write(some()),
    () => write(some()),
    () => void Tween.createOrReplace(entity, pick([drift(4), drift(-4, 1000), spin(180), grow(1, 3, 500)])),
    () => {
      const position = { ...place(), y: 0 };
      Tween.createOrReplace(entity, move(position.x, position.x + 4, 1000));
      return { position, starts: true };
    },
  ];
}

sceneTest('no literal value that a scene writes at random while tweens run is lost', async (t, { behind }) => {
  const STEP = 125; // the tweens pass through round values: half a metre, or 22.5 degrees, in each step
  const random = seeded(20 + behind);
  const pick = (items) => items[Math.floor(random(0, items.length))];
  const counts = { all: 0, exact: 0 };
  for (let round = 0; round < 60; round++) {
    const scene = createScene();
    const { runtime, entity, Transform } = scene;
    const actions = literalActions(scene, pick);
    const recent = [];
    let streak = 0;
    Transform.create(entity);
    for (let tick = 0; tick < 80; tick++) {
      const action = random(0, 1) < [0.1, 0.3, 0.7][round % 3] ? pick(actions) : () => {};
      const before = runtime.transform(entity);
      let held;
      let written;
      await scene.tick(() => {
        held = structuredClone({ ...Transform.get(entity) });
        written = action();
      });
      const { starts, ...channels } = written ?? {};
      const after = runtime.transform(entity);
      recent.push(before, held, after);
      for (const [name, literal] of Object.entries(channels)) {
        const apart = (a, b) => (name === 'rotation' ? degreesBetween(a, b) / 45 : Math.hypot(a.x - b.x, a.y - b.y));
        // A value that the scene was just holding cannot be told from an echo. It leaves the entity where it is.
        const candidates = starts || behind > 1 ? recent.slice(-3 * (Math.max(behind, 2) + 1)) : [held];
        const axes = name === 'rotation' ? [name] : ['x', 'y'];
        for (const axis of axes) {
          const gap = (pose) => (name === 'rotation' ? apart(pose[name], literal) : Math.abs(pose[name][axis] - literal[axis]));
          counts.all++;
          counts.exact += gap(after) < 1e-5;
          if (candidates.some((pose) => gap(pose) < 1e-5) && Math.abs(gap(after) - gap(before)) < 1e-5) continue;
          // A write that follows another may be a nudge, to which the travel that the scene has not seen is added.
          const unseen = starts ? 0 : 0.5 * (behind > 1 ? streak : Math.min(streak, behind));
          assert.ok(gap(after) <= unseen + 1e-5, `round ${round}, tick ${tick}: ${JSON.stringify({ literal, after: after[name] })}`);
        }
      }
      streak = written && !starts ? streak + 1 : 0;
      runtime.step(STEP);
    }
    runtime.dispose();
  }
  assert.ok(counts.all > 1000 && counts.exact > 0.9 * counts.all, JSON.stringify(counts));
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

sceneTest('a move that faces its way keeps to that too', async () => {
  const scene = createScene();
  await scene.play({ mode: Mode.Move({ start: vector(0, 0, 0), end: vector(5, 0, 0), faceDirection: true }), duration: 1000, easingFunction: 0 });
  await scene.run(200);
  await edit(scene, { rotation: turn(10) });
  await scene.run(200);
  assertTurn(scene.rotation, turn(90));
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

test('replies that are later than the host has said are warned of, once', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  for (const [replyTicks, x, warnings] of [[40, 3, 0], [undefined, 2.1, 1]]) {
    const { runtime, send, sent } = createBare({ replyTicks });
    await send(put(512, 'Tween', 1, drift(1)));
    for (let tick = 0; tick < 60; tick++) {
      runtime.step(50);
      await send();
    }
    for (const { data, timestamp } of [sent[38], sent[42]]) {
      await send(put(512, 'Transform', timestamp + 1, { ...decode('Transform', data), scale: TWO }));
    }
    assertAt(runtime.transform(512).position, [x, 0, 0]);
    assert.equal(warn.mock.callCount(), warnings);
  }
  assert.match(warn.mock.calls[0].arguments[0], /entity 512: .*replyTicks/);
  for (const replyTicks of [0, 1.5, 256, '3', NaN]) assert.throws(() => createBare({ replyTicks }), { code: 'value', message: /replyTicks/ });
});

test('on bytes alone, a Transform that the scene cannot have been holding is a move', async () => {
  const { runtime, send, sent } = createBare();
  await send(put(512, 'Tween', 1, drift(1)));
  for (let frame = 0; frame < 100; frame++) runtime.step(10);
  const old = decode('Transform', sent[20].data);
  await send(put(512, 'Transform', 5000, { ...old, scale: TWO }));
  runtime.step(1000);
  const last = decode('Transform', sent.at(-1).data);
  assertAt(last.position, [1.2, 0, 0]);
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
