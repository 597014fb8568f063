// Seeded scripts of commands to one model. Each gives the same poses, travel, events and outcomes at every frame rate.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { animateModel, createAnimator } from 'inbetween/three';
import { near, seeded } from './support/checks.mjs';

const SEEDS = Number(process.env.SEEDS ?? 120);
const track = (bone, seconds, ...keys) => new THREE.VectorKeyframeTrack(`${bone}.position`, [0, seconds / 3, seconds], keys.flat());
const CLIPS = [0.4, 0.7, 1].map((seconds, i) => new THREE.AnimationClip(`clip ${i}`, seconds, [
  track('Hips', seconds, [0, i, 0], [i, 1, 0.5], [i / 2, i, 1]),
  track('Hand', seconds, [i, 0, 0], [0, 2, i], [i, 0, 0]),
  new THREE.QuaternionKeyframeTrack('Hips.quaternion', [0, seconds], [0, 0, 0, 1, 0.1, 0.6 * (i - 1), 0, 0.8]),
]));
CLIPS.push(new THREE.AnimationClip('idle', 5, [track('Hips', 5, [0, 1, 0], [0.1, 1, 0], [0, 1, 0])]));
const PLANE = { idle: [0, 0], 'clip 0': [0, 1], 'clip 1': [1, 0], 'clip 2': [-1, -1] };

async function playScript(seed, frame) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const maybe = (value, chance = 0.3) => (random() < chance ? value : undefined);
  const [hips, hand] = ['Hips', 'Hand'].map((name) => Object.assign(new THREE.Bone(), { name }));
  const root = new THREE.Group().add(hips.add(hand));
  const animator = createAnimator({ time: 0 });
  const model = animateModel(animator, root, CLIPS);
  const handles = [];
  const numbers = [];
  const events = [];
  const outcomes = [];

  const mixOptions = () => ({
    fade: maybe(random(0, 400), 0.6), delay: maybe(random(0, 300), 0.2), layer: maybe(1), weight: maybe(random(0.2, 1.5), 0.2),
    speed: maybe(pick([0.5, 1.7, -1])), markers: { start: 0, step: 130, late: 400 }, composite: maybe('add', 0.1),
    rootMotion: maybe(pick([true, true, { vertical: true }, { turn: true }]), 0.6),
  });
  const clipOptions = () => ({
    ...mixOptions(), repeat: maybe(pick([0, 0, 2]), 0.6), yoyo: maybe(true), fill: maybe(pick(['none', 'both'])), range: maybe([100, 400], 0.2),
  });
  const point = () => [random(-1, 1), random(-1, 1)];
  const NAMES = ['move', 'a', 'b', 'c'];
  const states = model.states({
    move: { ...mixOptions(), blend: PLANE },
    ...Object.fromEntries(NAMES.slice(1).map((name) => [name, { ...clipOptions(), clip: pick(CLIPS.slice(0, 3)), then: maybe(pick(NAMES), 0.8) }])),
  });
  for (const type of ['marker', 'end']) states.on(type, ({ time, name }) => events.push([time, `states ${name ?? type}`]));
  function listen(handle, isRoot = true) {
    const id = outcomes.push('pending') - 1;
    for (const type of ['end', ...(handle.add ? [] : ['marker'])]) handle.on(type, ({ time, name }) => events.push([time, `${id} ${name ?? type}`]));
    handle.finished.then((ended) => (outcomes[id] = ended));
    if (isRoot) handles.push(handle);
    return handle;
  }
  const onHandle = (command) => () => {
    const handle = pick(handles.slice(-4));
    if (handle && handle.state !== 'removed') command(handle);
  };
  const commands = [
    () => listen(model.play(pick(CLIPS), clipOptions())),
    () => listen(model.add(pick(CLIPS), clipOptions())),
    () => animator.to(listen(model.blend({ 'clip 0': 0, 'clip 1': 1, 'clip 2': 2 }, mixOptions())), { value: random(0, 2) }, { dur: random(50, 900) }),
    () => listen(model.play(pick(CLIPS), { ...clipOptions(), then: pick(CLIPS) })),
    () => animator.to(listen(model.blend(PLANE, { ...mixOptions(), value: point() })), { value: point() }, { dur: random(50, 900) }),
    () => handles.push(states.go(pick(NAMES))),
    () => states.go(pick(NAMES)),
    () => (states.go('move').value = point()),
    () => (model.speed = pick([0, 0.3, 1, 1, 2.5])),
    () => animator.to(model, { speed: random(0, 2) }, { dur: random(0, 500), delay: maybe(70) }),
    () => {
      const timeline = listen(animator.timeline({ repeat: maybe(pick([1, Infinity])), yoyo: maybe(true), speed: maybe(1.3) }));
      for (let i = 0; i < 2; i++) {
        const at = random(0, 600);
        timeline.add(listen(model.cue(pick(CLIPS), { ...clipOptions(), dur: maybe(random(100, 900)) }, at), false), { at });
      }
    },
    () => model.stop({ fade: maybe(random(0, 300), 0.7), layer: maybe(0) }),
    () => animator.to(root, pick([{ 'rotation.y': random(-180, 180) }, { scale: [2, 2, 2] }, { 'position.z': 3 }]), { dur: random(0, 700), delay: maybe(90) }),
    () => root.rotateY(random(-1, 1)).translateX(1),
    onHandle((handle) => handle[pick(['pause', 'play', 'reverse', 'restart', 'stop', 'remove'])]()),
    onHandle((handle) => handle[pick(['restart', 'reverse'])]()),
    onHandle((handle) => handle.seek(random(0, 900))),
    onHandle((handle) => animator.to(handle, pick([{ weight: random() }, { speed: random(-0.5, 2) }]), { dur: random(50, 500) })),
  ];

  for (let round = 0; round < 18; round++) {
    try {
      pick(commands)();
    } catch (error) {
      assert.match(error.message, /change the timeline's speed instead/);
      outcomes.push(`refused in round ${round}`);
    }
    const end = animator.time + Math.round(random(0, 900));
    for (let now = animator.time; now < end;) animator.advance((now = Math.min(end, now + frame)));
    numbers.push([NAMES.indexOf(states.current), ...hips.position, ...hips.quaternion, ...hand.position, ...root.position, ...root.quaternion, ...handles.map(({ time }) => time / 1000)]);
  }
  await null;
  const result = { numbers, events: events.sort((a, b) => a[1].localeCompare(b[1]) || a[0] - b[0]), outcomes: [...outcomes], states: handles.map(({ state }) => state) };
  animator.dispose();
  return result;
}

test(`${SEEDS} random scripts do not depend on the frame rate`, async (t) => {
  t.mock.method(console, 'warn', () => {});
  const failures = [];
  for (let seed = 1; seed <= SEEDS; seed++) {
    const expected = await playScript(7919 * seed, Infinity);
    for (const hertz of [30, 144]) {
      const { numbers, events, outcomes, states } = await playScript(7919 * seed, 1000 / hertz);
      try {
        numbers.forEach((row, round) => row.forEach((number, i) => near([round, i, number], [round, i, expected.numbers[round][i]], 1e-4)));
        assert.deepEqual([outcomes, states, events.length], [expected.outcomes, expected.states, expected.events.length]);
        events.forEach(([time, name], i) => {
          assert.equal(name, expected.events[i][1]);
          near(time, expected.events[i][0], 1e-4);
        });
      } catch (error) {
        failures.push(`seed ${seed} at ${hertz} Hz: ${error.message}`);
      }
    }
  }
  assert.equal(failures.length, 0, failures.join('\n'));
});
