// A scene sees a pose that is one tick old or more, and builds on it. No progress may be lost.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTweenRuntime } from 'inbetween/dcl';
import {
  assertAt, assertTurn, COMPLETED, createScene, degreesBetween, drift, FRAME, move, put, RESTART, sceneTest, spin, turn, vector, YOYO,
} from './support/dcl.mjs';

const actual = (scene) => scene.runtime.transform(scene.entity);
const assertBetween = (value, low, high) => assert.ok(value >= low && value <= high, `${value} is not from ${low} to ${high}`);

function sceneWith(system, options) {
  const scene = createScene(options);
  let ticks = 0;
  scene.Transform.create(scene.entity);
  scene.engine.addSystem(() => system(scene, ticks++));
  return scene;
}

function follow({ Tween, entity, position }) {
  Tween.setMove(entity, position, vector(position.x + 3, 0, 0), 1000);
}

for (const period of [1, 2, 5]) {
  sceneTest(`a follower that aims again every ${period} ticks keeps its pace`, async () => {
    const scene = sceneWith((self, tick) => tick % period || follow(self));
    let before = 0;
    for (let tick = 0; tick < 150; tick++) {
      await scene.race(FRAME);
      const { x } = actual(scene).position;
      // Until the scene has seen it leave, each Tween does start at 0.
      if (tick > 2 * (scene.behind + period)) assertBetween(x - before, 0.06, 0.1001);
      before = x;
    }
    assertBetween(before, 11, 15);
    assertBetween(scene.position.x, before - 0.1001 * scene.behind, before);
  });
}

sceneTest('a follower that also turns itself at every tick keeps going', async () => {
  const scene = sceneWith((self, tick) => {
    follow(self);
    self.Transform.getMutable(self.entity).rotation = turn(tick);
  });
  await scene.race(5000);
  assertBetween(actual(scene).position.x, 11, 15);
  assertTurn(actual(scene).rotation, turn(149));
});

sceneTest('a follower whose start is only near what it saw still gets on', async (t, { behind }) => {
  const scene = sceneWith(({ Tween, entity, position: { x } }) => Tween.setMove(entity, vector(x, 1 + x, 0), vector(x + 3, 1, 0), 1000));
  await scene.race(5000);
  assertBetween(scene.position.x, 14 / (behind + 1) - 0.5, 15);
});

sceneTest('a turn and a scale that aim again at every tick keep their pace', async () => {
  const turning = sceneWith(({ Tween, entity, rotation }) => Tween.setRotate(entity, rotation, turn(degreesBetween(rotation, turn(0)) + 30), 1000));
  const growing = sceneWith(({ Tween, entity, scale }) => Tween.setScale(entity, scale, vector(1, scale.y + 3, 1), 1000));
  for (const scene of [turning, growing]) await scene.race(5000);
  assertBetween(degreesBetween(actual(turning).rotation, turn(0)), 110, 150);
  assertBetween(actual(growing).scale.y, 12, 16);
});

sceneTest('a loop that began from a pose in flight goes back to it', async () => {
  const scene = createScene({ sdkSequences: true });
  await scene.play(drift(3));
  await scene.race(500);
  await scene.play(move(scene.position.x, 9, 100), [], RESTART);
  const start = scene.Tween.get(scene.entity).mode.move.start.x;
  let rewinds = 0;
  for (let tick = 0; tick < 60; tick++) {
    await scene.race(FRAME);
    rewinds += actual(scene).position.x === start;
  }
  assert.ok(rewinds >= 3, `${rewinds} rewinds`);
});

/** Five seconds of a tween that `nudge` edits at every tick. */
async function nudged(tween, nudge) {
  let nudging = false;
  const scene = sceneWith((self) => nudging && nudge(self.Transform.getMutable(self.entity)));
  await scene.play(tween);
  nudging = true;
  await scene.race(5000);
  nudging = false;
  await scene.run(0);
  await scene.run(0);
  assertAt(scene.position, Object.values(actual(scene).position), 1e-6);
  return scene;
}

sceneTest('an edit of another axis at every tick loses neither', async (t, { behind }) => {
  const scene = await nudged(drift(3), ({ position }) => void (position.y += 0.01));
  assert.equal(scene.position.x.toFixed(3), '15.000');
  // A reply that was on its way when the edits began may undo the first.
  assertBetween(scene.position.y, behind > 1 ? 1.489 : 1.4999, 1.5001);
});

sceneTest('an edit of the same axis at every tick adds to the tween', async (t, { behind }) => {
  const scene = await nudged(drift(3), ({ position }) => void (position.x += 0.01));
  assertBetween(scene.position.x, 16.499 - 0.11 * behind, 16.501);
});

sceneTest('a turn at every tick adds to a spin, and does not hold up a move', async (t, { behind }) => {
  const add = (transform) => void (transform.rotation = turn(degreesBetween(transform.rotation, turn(0)) + 0.1));
  assertTurn((await nudged(spin(30), add)).rotation, turn(165), 0.01 + 1.1 * behind);
  const moving = await nudged(move(0, 10, 5000), add);
  assertAt(moving.position, [10, 0, 0], 0);
  assertTurn(moving.rotation, turn(15), 0.01 + 0.1 * behind);
});

sceneTest('a scene that never stops editing still sees where a tween ended', async () => {
  const scene = sceneWith((self, tick) => void (self.Transform.getMutable(self.entity).rotation = turn(tick)));
  await scene.play(move(0, 10, 1000));
  await scene.race(2000);
  assert.deepEqual([scene.position.x, scene.state], [10, COMPLETED]);
  assertTurn(actual(scene).rotation, turn(60));
});

sceneTest("the SDK's yoyo of a Tween and a list reverses only the last step, and not its easing", async () => {
  const scene = createScene({ sdkSequences: true });
  const stops = [];
  scene.engine.addSystem(() => void (scene.tweenSystem.tweenCompleted(scene.entity) && stops.push(scene.position.x)));
  await scene.play(move(0, 1, 100), [move(1, 2, 100, { easingFunction: 1 })], YOYO);
  while (stops.length < 3) await scene.race(FRAME);
  const { mode, easingFunction } = scene.Tween.get(scene.entity);
  assert.deepEqual([stops, mode.move.end.x, easingFunction], [[1, 2, 1], 2, 1]);
});

sceneTest('a sequence that nobody plays is warned of, once', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  for (const sdkSequences of [true, false]) {
    const scene = createScene({ sdkSequences, sequences: 'sdk' });
    assert.equal(warn.mock.callCount(), sdkSequences ? 0 : 1);
    await scene.play(move(0, 1, 100), [move(1, 2, 100)]);
    await scene.race(4000);
  }
  const [early, late, ...rest] = warn.mock.calls.map((call) => call.arguments[0]);
  assert.match(early, /nobody plays TweenSequences/);
  assert.match(late, /entity 512: nobody plays this TweenSequence/);
  assert.deepEqual(rest, []);
});

test('exchange returns the reply, keeps it from later calls, and names its own faults', () => {
  const problems = [];
  const runtime = createTweenRuntime({ onProblem: (problem) => problems.push(problem.entity) });
  assert.deepEqual(runtime.exchange(new Uint8Array()), new Uint8Array());
  const first = runtime.exchange([put(512, 'Tween', 1, drift(2)), put(513, 'Tween', 1, Uint8Array.of(15))]);
  runtime.step(1000);
  const second = runtime.exchange([]);
  assert.deepEqual(Buffer.from(first), put(512, 'TweenState', 1, { state: 0, currentTime: 0 }));
  assert.deepEqual(Buffer.from(second), put(512, 'Transform', 1, { position: vector(2, 0, 0) }));
  assert.deepEqual(problems, [513]);
  assert.throws(() => runtime.exchange({ data: first }), /exchange: expected a Uint8Array/);
  runtime.dispose();
  assert.throws(() => runtime.exchange(first), { code: 'handle' });
});
