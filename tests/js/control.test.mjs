// The animator's clock, waking a finished motion, a second `from`, and scrubbing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createAnimator } from 'inbetween/three';
import { Mesh, MeshBasicMaterial } from 'three';
import { along, animator, linear, object } from './support/animator.mjs';

const x = () => object.position.x;

test('the first advance of a new animator sets the origin of its clock', () => {
  const times = [];
  animator.to(object.position, { x: 1000 }, linear(1000)).on('end', ({ time }) => times.push(time));
  animator.timeline().call(({ time }) => times.push(time), { at: 100 });
  animator.advance(5000);
  assert.deepEqual([x(), animator.time], [0, 5000]);
  animator.advance(5016);
  assert.deepEqual([x(), animator.time], [16, 5016]);
  animator.step(84);
  animator.advance(7000);
  assert.deepEqual(times, [5100, 6000]);
});

test('an animator that was given a time, or has stepped, keeps its origin', () => {
  for (const own of [createAnimator({ time: 0 }), animator]) {
    const target = { x: 0 };
    own.to(target, { x: 1000 }, linear(1000));
    if (own === animator) own.step(0);
    own.advance(250);
    own.dispose();
    assert.equal(target.x, 250);
  }
});

test('a frame that is slightly out of order holds the clock, and any other wrong time is refused', () => {
  animator.to(object.position, { x: 1000 }, linear(1000));
  assert.throws(() => animator.advance(NaN), { code: 'time' });
  for (const time of [5000, 5250, 5240]) animator.advance(time);
  assert.throws(() => animator.advance(1000), { code: 'time' });
  assert.deepEqual([x(), animator.time], [250, 5250]);
});

test('speed and paused apply to the whole animator, under step and under advance', () => {
  let commands = 0;
  animator.to(object.position, { x: 1000 }, linear(1000));
  animator.onCommand(() => commands++);
  animator.speed = 0.5;
  animator.advance(2000);
  animator.advance(2250);
  assert.equal(x(), 125);
  animator.paused = true;
  animator.advance(9000);
  assert.deepEqual([along([500]), animator.active], [[125], false]);
  animator.paused = false;
  assert.deepEqual([along([250]), animator.active, commands], [[250], true, 3]);
  animator.speed = 2;
  animator.advance(9875);
  assert.deepEqual([x(), animator.time], [500, 2500]);
  for (const speed of [-1, NaN, '2', Infinity]) assert.throws(() => (animator.speed = speed), { code: 'value' });
  animator.paused = true;
  assert.throws(() => animator.step(-1), { code: 'time' });
});

const FINISHED = {
  motion: () => animator.to(object.position, { x: 8 }, linear(800)),
  'call on several values': () => animator.to(object.position, { x: 8, y: 8 }, linear(800)),
  timeline: () => animator.timeline().to(object.position, { x: 4 }, linear(400)).to(object.position, { x: 8 }, linear(400)),
};

for (const [kind, make] of Object.entries(FINISHED)) {
  test(`a finished ${kind} plays back when its speed turns negative, and forwards again when it turns positive`, async () => {
    const motion = make();
    animator.step(1000);
    motion.speed = 2;
    assert.equal(motion.state, 'finished');
    motion.speed = -1;
    const { finished } = motion;
    assert.deepEqual([animator.count, along([200, 1000]), await finished], [1, [6, 0], true]);
    motion.speed = 0;
    assert.equal(motion.state, 'finished');
    motion.speed = 1;
    assert.deepEqual(along([200]), [2]);
    motion.stop().speed = -1;
    assert.deepEqual(along([100]), [2]);
  });

  test(`a finished ${kind} plays back when a motion turns its speed negative`, () => {
    const motion = make();
    animator.step(1000);
    animator.set(motion, { speed: -1 }, { delay: 100 });
    assert.deepEqual([along([300]), animator.count], [[6], 1]);
  });
}

test('two meshes with one material fade in whole: in one call, in two, and on a timeline', () => {
  const fades = [
    (meshes) => animator.from(meshes, { 'material.opacity': 0 }, { stagger: 100 }),
    (meshes) => meshes.forEach((mesh) => animator.from(mesh, { 'material.opacity': 0 })),
    (meshes) => animator.timeline().from(meshes, { 'material.opacity': 0 }, { stagger: 100 }),
    (meshes) => meshes.forEach((mesh) => animator.timeline().from(mesh, { 'material.opacity': 0 })),
  ];
  for (const fade of fades) {
    const material = new MeshBasicMaterial({ opacity: 0.75 });
    fade([new Mesh(undefined, material), new Mesh(undefined, material)]);
    animator.step(2000);
    assert.equal(material.opacity, 0.75, String(fade));
  }
});

const DROPS = {
  from: () => animator.from(object.position, { x: '+=8' }, linear(800)),
  'staggered from': () => animator.from([{ x: 0 }, object.position], { x: '+=8' }, linear(800, { stagger: 300 })),
  timeline: () => animator.timeline().to(object.position, { y: 1 }).from(object.position, { x: '+=8' }, linear(800, { at: 0 })),
  'paused timeline': () => animator.timeline({ paused: true }).from(object.position, { x: '+=8' }, linear(800)),
};

for (const [kind, drop] of Object.entries(DROPS)) {
  test(`a second ${kind} ends where the first would have, whether the first plays on, is stopped or is removed`, () => {
    for (const end of [undefined, 'stop', 'remove']) {
      object.position.x = 1;
      const first = drop();
      animator.step(200);
      if (end) first[end]();
      drop().play();
      assert.deepEqual([x(), along([2000])], [9, [1]], end);
      first.remove();
    }
  });
}

test("a timeline takes the handle of the animator's own from, which still ends where it would have", () => {
  for (const kind of ['from', 'staggered from']) {
    object.position.x = 1;
    const drop = DROPS[kind]();
    animator.step(200);
    animator.timeline().add(drop, { at: 100 });
    assert.deepEqual([x(), along([2000])], [9, [1]], kind);
  }
});

test('a from ends on a value that the host, or a `to`, has set since an earlier from', () => {
  const moves = [() => (object.position.x = 3), () => animator.set(object.position, { x: 3 })];
  for (const move of moves) {
    for (const removes of [false, true]) {
      object.position.x = 1;
      const first = DROPS.from();
      animator.step(200);
      if (removes) first.remove();
      move();
      DROPS.from();
      assert.deepEqual(along([2000]), [3]);
    }
  }
});

const scrolled = (values) => animator.timeline({ paused: true }).add(animator.timeline().to(object, values, linear(1000))).seek(250);

for (const values of [{ 'position.x': 8, scale: 5 }, { scale: 5 }]) {
  test(`a seek shows a timeline's values that nothing else is moving: ${Object.keys(values)}`, async () => {
    const timeline = scrolled(values);
    const hover = animator.to(object, { scale: 10 }, linear(100));
    animator.step(50);
    timeline.fraction = 0.5;
    assert.deepEqual([object.scale.x, along([100], () => object.scale.x), await hover.finished], [6, [10], true]);
    timeline.fraction = 1;
    assert.deepEqual([object.scale.x, x()], [5, values['position.x'] ?? 0]);

    animator.to(object.scale, { y: 10 }, { spring: 'bouncy' });
    animator.step(5000);
    timeline.fraction = 0;
    assert.deepEqual([...object.scale, x()], [1, 1, 1, 0]);
  });
}

test('a paused call gets back from a hover what a timeline would', () => {
  for (const values of [{ scale: 5 }, { scale: 5, 'position.x': 8 }]) {
    for (const hover of [{ scale: 10 }, { 'scale.x': 10 }]) {
      const scrubbed = animator.to(object, values, linear(1000, { paused: true })).seek(250);
      animator.to(object, hover, linear(100));
      animator.step(50);
      assert.equal(scrubbed.seek(500).paused && object.scale.x, 6);
      animator.step(100);
      scrubbed.seek(750);
      assert.deepEqual([...object.scale], [4, 4, 4]);
      scrubbed.revert();
    }
  }
});

test('a seek does not take back what was stopped on purpose', () => {
  const timeline = scrolled({ 'position.x': 8, scale: 5 });
  animator.stop(object, 'scale');
  timeline.fraction = 1;
  assert.deepEqual([object.scale.x, x()], [2, 8]);
});

test('of two paused timelines on one value, the one that was sought last shows', () => {
  const first = scrolled({ 'position.x': 8, scale: 5 }).seek(1000);
  const second = scrolled({ 'position.x': 16, 'position.y': 1 });
  const seen = [[first, 0.5], [second, 0.5], [first, 0.25], [second, 1]].map(([timeline, fraction]) => {
    timeline.fraction = fraction;
    return x();
  });
  assert.deepEqual(seen, [4, 12, 2, 16]);
});

test('calls and labels with onSeek fire when a seek crosses them, in order, once the values show', () => {
  const log = [];
  const note = (name) => ({ direction }) => log.push(`${name} ${direction} ${x()}`);
  const inner = animator.timeline({ speed: 2 }).call(note('inner'), { at: 200, onSeek: true });
  const timeline = animator.timeline({ paused: true }).to(object.position, { x: 8 }, linear(800))
    .call(note('end'), { onSeek: true }).call(note('quiet'), { at: 300 }).call(note('start'), { at: 0, onSeek: true })
    .label('middle', { at: 400, onSeek: true }).label('plain', { at: 500 }).add(inner, { at: 250 })
    .on('label', (event) => note(event.name)(event));
  const after = (action) => {
    action();
    return log.splice(0);
  };
  assert.deepEqual(after(() => timeline.seek(0)), []);
  assert.deepEqual(after(() => timeline.seek('middle')), ['start 1 4', 'inner 1 4', 'middle 1 4']);
  assert.deepEqual(after(() => (timeline.fraction = 1)), ['end 1 8']);
  assert.deepEqual(after(() => (timeline.fraction = 1)), []);
  assert.deepEqual(after(() => (timeline.fraction = 0)), ['end -1 0', 'middle -1 0', 'inner -1 0', 'start -1 0']);
  animator.to(timeline, { fraction: 1 }, linear(100));
  assert.deepEqual(after(() => animator.step(50)), ['start 1 4', 'inner 1 4', 'middle 1 4']);
  animator.stop(timeline);
  timeline.play();
  assert.deepEqual(after(() => animator.step(200)), ['plain 1 6']);
  timeline.reverse();
  assert.deepEqual(after(() => animator.step(400)), ['plain -1 2', 'middle -1 2', 'inner -1 2', 'quiet -1 2']);
});

test('a seek calls every listener, and then throws what any of them threw', () => {
  let calls = 0;
  const timeline = animator.timeline({ paused: true })
    .call(() => assert.fail('first'), { at: 10, onSeek: true }).call(() => calls++, { at: 20, onSeek: true });
  assert.throws(() => timeline.seek(20), /first/);
  animator.step(10);
  assert.equal(calls, 1);
});
