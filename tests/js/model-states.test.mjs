// States, chains, ranges and a model's speed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { animateModel, createAnimator } from 'inbetween/three';
import { near, thrown } from './support/checks.mjs';

const NAMES = ['Idle', 'Run', 'Jump', 'Fall', 'Land', 'Pose'];
const SECONDS = { Idle: 2, Run: 1, Jump: 0.5, Fall: 1, Land: 0.25, Pose: 0 };

/** Each clip moves a bone of its own name: x is the clip's weight, and y is that weight times the clip's time in seconds. */
const CLIPS = NAMES.map((name) => new THREE.AnimationClip(name, SECONDS[name], NAMES.map((bone) =>
  new THREE.VectorKeyframeTrack(`${bone}.position`, [0, SECONDS[name] || 1], bone === name ? [1, 0, 0, 1, SECONDS[name], 0] : [0, 0, 0, 0, 0, 0]))));

const HERO = {
  move: { blend: { Idle: [0, 0], Run: [0, 1] } },
  jump: { clip: 'Jump', then: 'fall' },
  fall: { clip: 'Fall' },
  land: { clip: 'Land', then: 'move' },
};

function stage(frame = Infinity, reducedMotion = false) {
  const root = new THREE.Group().add(...NAMES.map((name) => Object.assign(new THREE.Bone(), { name })));
  const animator = createAnimator({ time: 0, reducedMotion });
  const model = animateModel(animator, root, CLIPS);
  return {
    animator, model,
    pose: () => root.children.flatMap(({ position }) => position.toArray()),
    /** Asserts the weight and the time in ms of each clip that shows. */
    shows(expected) {
      near(root.children.flatMap(({ position: { x, y } }) => [x, y]), NAMES.flatMap((name) => {
        const [weight, time] = expected[name] ?? [0, 0];
        return [weight, (weight * time) / 1000];
      }));
    },
    runTo(time) {
      while (animator.time < time) animator.advance(Math.min(time, animator.time + frame));
    },
  };
}

function atEachRate(name, check) {
  test(name, async () => {
    const poses = [];
    for (const frame of [Infinity, 1000 / 60, 7]) {
      const made = stage(frame);
      await check(made);
      poses.push(made.pose());
      made.animator.dispose();
    }
    for (const pose of poses) assert.deepEqual(pose, poses[0]);
  });
}

atEachRate('the next clip begins one fade before the end, and the first still gives its markers and its end', async ({ animator, model, runTo, shows }) => {
  const heard = [];
  const jump = model.play('Jump', { then: 'Fall', fade: 200, markers: { late: 450, last: 500 } });
  for (const type of ['marker', 'end']) jump.on(type, ({ name = type, time }) => heard.push([name, time]));
  runTo(350);
  shows({ Jump: [0.75, 350], Fall: [0.25, 50] });
  runTo(1700);
  shows({ Fall: [1, 400] });
  assert.deepEqual(heard, [['late', 450], ['last', 500], ['end', 500]]);
  assert.equal(await jump.finished, true);
  assert.equal(animator.count, 1);

  jump.restart();
  runTo(2600);
  shows({ Fall: [1, 600] });
});

atEachRate('a chain follows repeats, speed, pauses and seeks', ({ model, runTo, shows }) => {
  const jump = model.play('Jump', { then: 'Fall', fade: 100, repeat: 1, speed: 2 });
  runTo(200);
  jump.pause();
  runTo(1000);
  jump.play().seek(500);
  runTo(1200);
  shows({ Jump: [0.5, 400], Fall: [0.5, 50] });
});

atEachRate('a chain that is interrupted does not go on', async ({ animator, model, runTo, shows }) => {
  const interruptions = [() => model.play('Run', { fade: 600 }), () => model.stop({ fade: 600 }), (jump) => jump.remove(), (jump) => jump.stop()];
  for (const [i, interrupt] of interruptions.entries()) {
    const jump = model.play('Jump', { then: 'Fall', fade: 100 });
    runTo(2000 * i + 300);
    interrupt(jump);
    runTo(2000 * i + 2000);
    shows([{ Run: [1, 700] }, {}, {}, { Jump: [1, 300] }][i]);
    assert.equal(await jump.finished, false);
    assert.equal(animator.count, +!i);
  }
});

atEachRate('a chain ends before a clip that has been removed', ({ model, runTo, shows }) => {
  model.play('Jump', { then: 'Fall', fade: 100 });
  model.removeClip('Fall');
  runTo(900);
  shows({ Jump: [1, 500] });
});

atEachRate('a seek past the end goes on to the next clip at once', ({ model, runTo, shows }) => {
  const jump = model.play('Jump', { then: 'Fall' });
  runTo(900);
  jump.seek(800);
  runTo(1000);
  shows({ Fall: [1, 100] });
});

atEachRate('a clip that is no longer than the fade plays to its end', ({ model, runTo, shows }) => {
  model.play('Land', { then: 'Fall', fade: 250 });
  runTo(300);
  shows({ Land: [0.8, 250], Fall: [0.2, 50] });
});

atEachRate('states go through a chain, and a blend keeps its value', ({ model, runTo, shows }) => {
  const hero = model.states(HERO, { fade: 100 });
  assert.equal(hero.current, undefined);
  const move = hero.go('move');
  move.value = [0, 1];
  runTo(400);
  assert.equal(hero.go('move'), move);
  shows({ Run: [1, 400] });
  hero.go('jump');
  runTo(799);
  assert.equal(hero.current, 'jump');
  runTo(800);
  assert.equal(hero.current, 'fall');
  assert.equal(hero.go('fall').state, 'running');
  runTo(2000);
  shows({ Fall: [1, 200] });
  hero.go('land');
  runTo(2650);
  assert.deepEqual([hero.current, hero.go('move').value], ['move', [0, 1]]);
  shows({ Run: [1, 500] });
  model.stop();
  assert.equal(hero.current, undefined);
});

atEachRate('a cycle of states keeps exact time, and its listeners hear every lap', ({ model, runTo, shows }) => {
  const times = [];
  const cycle = model.states({
    first: { clip: 'Land', then: 'a' },
    a: { clip: 'Jump', then: 'b', markers: { top: 250 } },
    b: { clip: 'Fall', then: 'c' },
    c: { clip: 'Run', then: 'a', fade: 0 },
  }, { fade: 100 }).on('marker', ({ time }) => times.push(time));
  cycle.go('first');
  const lap = 400 + 1000 + 900;
  runTo(150 + 10 * lap + 450);
  assert.equal(cycle.current, 'b');
  shows({ Jump: [0.5, 450], Fall: [0.5, 50] });
  assert.deepEqual(times, Array.from({ length: 11 }, (_, i) => 400 + i * lap));
});

atEachRate('a state that a chain reaches has its own options', ({ model, runTo, shows }) => {
  model.states({ jump: { clip: 'Jump', then: 'hang' }, hang: { clip: 'Fall', time: 300, paused: true, weight: 0.5, delay: 100 } }).go('jump');
  runTo(900);
  shows({ Fall: [0.5, 200] });
});

atEachRate('a state that follows itself fades into its own start', ({ model, runTo, shows }) => {
  model.states({ again: { clip: 'Jump', then: 'again', fade: 100 } }).go('again');
  runTo(5 * 400 + 25);
  shows({ Jump: [1, 0.75 * 425 + 0.25 * 25] });
});

atEachRate('a state on a higher layer leaves the state beneath it playing', ({ model, runTo, shows }) => {
  const hero = model.states({ run: { clip: 'Run' }, hit: { clip: 'Jump', layer: 1, then: 'run' }, aim: { clip: 'Fall', layer: 1 } }, { fade: 100 });
  const run = hero.go('run');
  runTo(200);
  hero.go('hit');
  runTo(650);
  shows({ Jump: [0.5, 450], Run: [0.5, 650] });
  assert.equal(hero.go('run'), run);
  hero.go('aim');
  runTo(800);
  assert.equal(hero.current, 'aim');
  assert.equal(hero.go('run'), run);
  runTo(950);
  shows({ Run: [1, 950] });
});

test('a cycle of clips with no length, or under reduced motion, does not hold up a step', () => {
  for (const [clip, reducedMotion] of [['Pose', false], ['Jump', true]]) {
    const { animator, model } = stage(Infinity, reducedMotion);
    const cycle = model.states({ a: { clip, then: 'b' }, b: { clip, then: 'a' } });
    cycle.go('a');
    animator.step(1000);
    assert.match(cycle.current, /[ab]/);
    assert.equal(animator.active, !reducedMotion);
  }
});

test('a long step folds the laps of a cycle, and gives the pose, the counts and the travel of short steps', () => {
  const walk = (name, x, z, angle) => new THREE.AnimationClip(name, 0.04, [
    new THREE.VectorKeyframeTrack('Hips.position', [0, 0.04], [0, 1, 0, x, 1, z]),
    new THREE.QuaternionKeyframeTrack('Hips.quaternion', [0, 0.04], [0, 0, 0, 1, 0, Math.sin(angle / 2), 0, Math.cos(angle / 2)]),
  ]);
  const cases = [{}, { rootMotion: true }, { rootMotion: { turn: true } }, { interrupts: true }];
  for (const { interrupts, ...options } of cases) {
    const [long, short] = [1, 10].map((steps) => {
      const hips = Object.assign(new THREE.Bone(), { name: 'Hips' });
      const root = new THREE.Group().add(hips).rotateX(0.3);
      const animator = createAnimator({ time: 0 });
      const model = animateModel(animator, root, [walk('A', 0, 0.01, 0.001), walk('B', 0.02, 0, 0)]);
      const cycle = model.states({ a: { clip: 'A', then: 'b', markers: { step: 20 } }, b: { clip: 'B', then: 'a', repeat: 1 } }, { fade: 8, ...options });
      const counts = { end: 0, repeat: 0, marker: 0 };
      let events = 0;
      for (const type in counts) cycle.on(type, ({ count }) => (events++, (counts[type] += count)));
      cycle.go('a');
      if (interrupts) model.play('A', { delay: 200e3 });
      for (let i = 0; i < steps; i++) animator.step(300e3 / steps);
      const result = { counts, events, state: cycle.current, pose: [...hips.position], place: [...root.position, ...root.quaternion] };
      animator.dispose();
      return result;
    });
    assert.deepEqual([long.counts, long.state], [short.counts, short.state]);
    near(long.pose, short.pose);
    near(long.place, short.place, 0.01);
    if (!interrupts) assert.ok(long.events < short.events / 2, `${long.events} events`);
  }
});

test('the calls that a go makes grow in line with the length of its chain', () => {
  const callsFor = (length) => {
    const { model } = stage();
    const names = Array.from({ length }, (_, i) => `state${i}`);
    const chain = model.states(Object.fromEntries(names.map((name, i) => [name, { clip: 'Jump', then: names[i + 1] }])));
    const { player } = model;
    const { update } = player;
    let calls = 0;
    player.update = (instance) => (calls++, update.call(player, instance));
    for (const name of names.slice(0, 2)) chain.go(name);
    assert.deepEqual([chain.current, player.instances.size], ['state1', length - 1]);
    return calls;
  };
  assert.ok(callsFor(200) < 2.2 * callsFor(100));
});

atEachRate("a model's speed holds and slows the whole of a timeline that plays the model", ({ animator, model, runTo, shows }) => {
  const trail = { x: 0 };
  const calls = [];
  const timeline = animator.timeline().add(model, 'Run').to(trail, { x: 1000 }, { at: 0, dur: 1000, easing: 'linear' });
  timeline.call(({ time }) => calls.push(time), { at: 500 });
  runTo(400);
  model.speed = 0;
  animator.to(model, { speed: 0.5 }, { delay: 100, dur: 0 });
  runTo(500);
  shows({ Run: [1, 400] });
  runTo(900);
  shows({ Run: [1, 600] });
  near([trail.x, timeline.speed, ...calls], [600, 1, 700]);
  timeline.speed = 2;
  runTo(1000);
  model.speed = 1;
  runTo(1100);
  shows({ Run: [1, 900] });
});

test("a timeline has the lowest of its models' speeds, for as long as it holds their clips", () => {
  const { animator, model, runTo } = stage();
  const other = animateModel(animator, new THREE.Group().add(...NAMES.map((name) => Object.assign(new THREE.Bone(), { name }))), CLIPS);
  model.speed = 0.5;
  const inner = animator.timeline().add(model, 'Idle', { at: 100 });
  const timeline = animator.timeline().add(other, 'Idle').add(inner, { at: 0 }).to({ x: 0 }, { x: 1 }, { dur: 1000 });
  const rate = () => {
    const before = [timeline.time, inner.time];
    runTo(animator.time + 100);
    near(timeline.time - before[0], inner.time - before[1]);
    return (timeline.time - before[0]) / 100;
  };
  const changes = [() => {}, () => (other.speed = 3), () => (model.speed = 1), () => (model.speed = 0.25)];
  near(changes.map((change) => (change(), rate())), [0.5, 0.5, 3, 0.25]);
  model.play('Fall');
  const { time } = timeline;
  runTo(animator.time + 100);
  other.dispose();
  runTo(animator.time + 100);
  near(timeline.time - time, 400);
});

test("a model's speed slows a timeline that had ended, and plays again after another clip", () => {
  const { animator, model, runTo } = stage();
  const timeline = animator.timeline().add(model, 'Land').to({ x: 0 }, { x: 1 }, { dur: 250 });
  runTo(600);
  model.speed = 0.5;
  model.play('Fall');
  timeline.reverse();
  runTo(700);
  near(timeline.time, 450);
});

test("a model's speed holds the fade from a timeline's clip", () => {
  const { animator, model, runTo, shows } = stage();
  animator.timeline().add(model, 'Run');
  runTo(100);
  model.play('Fall', { fade: 200 });
  runTo(150);
  model.speed = 0;
  runTo(900);
  shows({ Run: [0.75, 150], Fall: [0.25, 50] });
});

atEachRate('a motion with a weight moves a speed', ({ animator, model, runTo }) => {
  const run = model.play('Run');
  const slowing = animator.to(model, { speed: 0 }, { dur: 200, weight: 0.5, easing: 'linear' });
  runTo(100);
  near(run.time, 87.5);
  slowing.pause();
  animator.to(slowing, { weight: 0 }, { dur: 100, easing: 'linear' });
  runTo(300);
  assert.ok(Math.abs(run.time - 275) < 1, `${run.time}`);
});

/** Enough steps for each handle at rest to leave the engine. */
function idle(animator) {
  for (let i = 0; i < 1000; i++) animator.step(0);
}

test('a value or a weight that is set takes effect, whether or not an ended motion on it is still in the engine', () => {
  const poses = [idle, () => {}].map((wait) => {
    const { animator, model, runTo, pose } = stage();
    const blend = model.blend({ Run: 0, Fall: 1 });
    animator.timeline().to(blend, { value: 0.5, weight: 0.9 }, { dur: 100 });
    runTo(200);
    wait(animator);
    Object.assign(blend, { value: 0.3, weight: 0.5 });
    near([pose()[3], pose()[9]], [0.35, 0.15]);
    runTo(400);
    assert.deepEqual([blend.value, blend.weight], [0.3, 0.5]);
    return pose();
  });
  assert.deepEqual(poses[0], poses[1]);
});

test('a clip that was replaced stays so, though its timeline ended and rested during the fade', () => {
  const { animator, model, runTo, shows } = stage();
  const timeline = animator.timeline().to({ x: 0 }, { x: 1 }).add(model, 'Run', { at: 200 });
  runTo(50);
  timeline.reverse();
  model.play('Fall', { fade: 400 });
  runTo(150);
  idle(animator);
  runTo(500);
  timeline.speed = 1;
  runTo(850);
  shows({ Fall: [1, 800] });
  model.speed = 0.5;
  runTo(950);
  near(timeline.time, 450);
});

test("an animated speed of a motion on a model's speed gives one result, whether or not that motion had left the engine", () => {
  const times = [idle, () => {}].map((wait) => {
    const { animator, model, runTo } = stage();
    const run = model.play('Run');
    const slowing = animator.to(model, { speed: 0.5 }, { dur: 150 });
    runTo(200);
    slowing.speed = -1;
    runTo(400);
    wait(animator);
    animator.to(slowing, { speed: 2 }, { dur: 150 });
    runTo(800);
    return run.time;
  });
  assert.equal(times[0], times[1]);
});

test("a blend's phase does not depend on whether an ended motion on another blend had left the engine", () => {
  const poses = [idle, () => {}].map((wait) => {
    const { animator, model, runTo, pose } = stage();
    const ended = animator.timeline().to(model.blend({ Idle: 0, Pose: 1 }, { layer: 1, weight: 0.5 }), { value: 0.5 }, { dur: 10 });
    animator.to(model.blend({ Run: 0, Jump: 1 }), { value: 1 }, { dur: 100 });
    runTo(51);
    wait(animator);
    ended.speed = 2;
    runTo(200);
    return pose();
  });
  assert.deepEqual(poses[0], poses[1]);
});

atEachRate('a clip that an animated speed sets going again hands over to its next clip, which had left the engine', ({ animator, model, runTo, shows }) => {
  const jump = model.play('Jump', { then: 'Run' });
  runTo(600);
  model.stop();
  idle(animator);
  animator.timeline().set(jump, { speed: -1 }, { at: 100 }).to(jump, { speed: -1 }, { dur: 2000 });
  idle(animator);
  runTo(1500);
  shows({ Run: [1, 300] });
});

test('a mistake in a state or a blend is named', () => {
  const { model } = stage();
  assert.match(thrown(() => model.states({ ...HERO, roll: { clip: 'Run', range: [0, 5000] } })).message, /^in the state "roll": range/);
  assert.match(thrown(() => model.blend({ Idle: 0, Run: [0, 1] })).message, /a number for every clip, or a point/);
  const move = model.states(HERO).go('move');
  assert.match(thrown(() => (move.value = new THREE.Vector2())).message, /not a vector/);
});

test('the clips of chains that are over leave the engine', () => {
  const { animator, model } = stage();
  const hero = model.states(HERO, { fade: 50 });
  for (let i = 0; i < 300; i++) {
    hero.go(['jump', 'land', 'move'][i % 3]);
    animator.step(i % 7 ? 30 : 900);
  }
  assert.ok(model.player.instances.size < 10, `${model.player.instances.size} clips are open`);
});

test('states that are wrong are refused when they are made, and a wrong go changes nothing', () => {
  const { model, shows } = stage();
  for (const [states, message] of [
    [{ a: {} }, /"a" needs either a clip or a blend/],
    [{ a: { clip: 'Jmup' } }, /Jmup.*Jump/],
    [{ jump: { clip: 'Jump', then: 'jmup' } }, /state.*jmup/],
    [{ a: { clip: 'Jump', then: 'a', repeat: Infinity } }, /then: nothing can follow/],
    [{ a: { blend: { Idle: 0, Run: 1 }, then: 'a' } }, /then: nothing can follow/],
    [{ a: { blend: { Idle: [0, 1], Run: [0, 1] } } }, /different point/],
    [{ a: { blend: { Idle: [0, 1], Run: 1 } } }, /a point for every clip/],
  ]) assert.match(thrown(() => model.states(states)).message, message);
  const hero = model.states(HERO);
  hero.go('fall');
  assert.match(thrown(() => hero.go('constructor')).message, /state.*constructor/);
  assert.match(thrown(() => model.play('Jump', { then: 'Nothing' })).message, /Nothing/);
  assert.equal(hero.current, 'fall');
  shows({ Fall: [1, 0] });
});

atEachRate('a range plays or loops part of a clip, with the markers that lie in it', ({ animator, model, runTo, shows }) => {
  const heard = [];
  model.play('Idle', { range: [500, '0.9s'], markers: { before: 100, within: 600 } }).on('marker', ({ name, time }) => heard.push([name, time]));
  runTo(850);
  shows({ Idle: [1, 550] });
  assert.deepEqual(heard, [['within', 100], ['within', 500]]);
  model.play('Idle', { range: [1000, 1250], then: 'Run' });
  runTo(1200);
  shows({ Run: [1, 100] });
  assert.equal(animator.timeline().add(model, 'Idle', { range: [200, 700] }).duration, 500);
  runTo(3000);
  shows({ Idle: [1, 700] });
  for (const range of [[0, 2100], [600, 500], [-1, 5], [1], 5]) assert.match(thrown(() => model.play('Idle', { range })).message, /^range: /);
});

atEachRate('a model\'s speed scales its clips, fades and chains, and each handle keeps its own speed', ({ model, runTo, shows }) => {
  const jump = model.play('Jump', { then: 'Fall', fade: 200 });
  runTo(350);
  model.speed = 0;
  runTo(1000);
  shows({ Jump: [0.75, 350], Fall: [0.25, 50] });
  assert.deepEqual([model.speed, jump.speed, jump.paused], [0, 1, false]);
  model.speed = 0.5;
  runTo(1100);
  shows({ Jump: [0.5, 400], Fall: [0.5, 100] });
  const run = model.play('Run', { speed: 2, then: 'Fall', fade: 100 });
  runTo(1400);
  run.speed = 0.5;
  runTo(1800);
  shows({ Run: [1, 400] });
  runTo(1800 + 2400 - 100);
  shows({ Run: [0.5, 975], Fall: [0.5, 50] });
  for (const speed of [-1, NaN, '1']) assert.match(thrown(() => (model.speed = speed)).message, /^speed: /);
});

atEachRate('a model\'s speed can be animated', ({ animator, model, runTo, shows }) => {
  model.play('Idle');
  model.speed = 0;
  animator.to(model, { speed: 1 }, { dur: 400, delay: 100, easing: 'linear' });
  runTo(1000);
  shows({ Idle: [1, 700] });
  animator.set(model, { speed: 2 });
  runTo(1100);
  shows({ Idle: [1, 900] });
  assert.equal(model.speed, 2);
});
