// Timelines in `inbetween/three`, by their own rules and against GSAP.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { gsap } from 'gsap';
import { Object3D } from 'three';
import { along, animator, linear, object } from './support/animator.mjs';
import { near, seeded, thrown } from './support/checks.mjs';

after(() => gsap.ticker.sleep());

const seeks = (timeline, times, read = () => object.position.x) => times.map((time) => (timeline.seek(time), read()));

test('children follow one another, each from what the earlier ones give at its start', () => {
  object.position.x = 2;
  const timeline = animator.timeline({ paused: true })
    .to(object.position, { x: 12 }, linear(1000, { at: 100 }))
    .label('half', { at: '<+=500' })
    .to(object.position, { x: '+=10' }, linear(100, { at: 'half' }))
    .add(object, 'attribute: position.x; to: 0; dur: 100', { at: '+=100' });
  object.position.x = 99;
  assert.equal(timeline.duration, 1300);
  near(seeks(timeline, [1250, 0, 'half', 650, 1000, 350, 1300, 50]), [8.5, 2, 7, 12, 17, 4.5, 0, 2]);
});

test('the earliest child shows its start ahead of itself only if it is a from', () => {
  const timeline = animator.timeline({ paused: true })
    .from(object.position, { x: -10 }, linear(100, { at: 100 }))
    .from(object.position, { x: 50 }, linear(100, { at: 300 }))
    .add(object, 'attribute: position.y; from: 5; to: 6', { at: 100 });
  near(object.position, [-10, 0, 0]);
  near(seeks(timeline, [350, 250, 0, 400]), [25, 0, -10, 0]);
  near(seeks(timeline, [600, 0], () => object.position.y), [5.5, 0]);
});

test('add children sum, also when it is sought again after its end', () => {
  object.position.x = 1;
  const adding = (at) => linear(100, { at, composite: 'add' });
  const timeline = animator.timeline().to(object.position, { x: 10 }, adding(0)).to(object.position, { x: 100 }, adding(50));
  near(along([75, 1000]), [33.5, 111]);
  near(seeks(timeline, [75, 0]), [33.5, 1]);
});

test('calls fire in order, once for each crossing either way, and never on a seek', () => {
  const heard = [];
  const timeline = animator.timeline({ repeat: 2, yoyo: true });
  for (const at of [100, 0, 40]) timeline.call(({ time }) => heard.push(`${at}@${time}`), { at });
  timeline.on('end', ({ time }) => heard.push(`end@${time}`));
  animator.step(1000);
  assert.deepEqual(heard.splice(0), ['0@0', '40@40', '100@100', '40@160', '0@200', '40@240', '100@300', 'end@300']);
  timeline.seek(20).seek(90).pause();
  animator.step(100);
  timeline.reverse();
  animator.step(60);
  assert.deepEqual(heard, ['40@1150']);
});

test('it nests, with repeats and speeds of its own, and an endless child counts as one cycle', async () => {
  const inner = animator.timeline({ repeat: 1, yoyo: true, speed: 2, delay: 100 }).to(object.position, { x: 10 }, linear(200));
  const outer = animator.timeline().add(inner, { at: 50 }).to(object.position, { y: 1 }, linear(100, { repeat: Infinity }));
  outer.to(object.position, { z: 1 }, linear(100));
  assert.equal(outer.duration, Infinity);
  near(along([150, 75]), [5, 7.5]);
  animator.step(225);
  near(object.position, [0, 0.5, 0.5]);
  assert.equal(await inner.finished, true);
  assert.match(thrown(() => inner.seek(0)).message, /child/);
  outer.remove();
  assert.deepEqual([inner.state, animator.count], ['removed', 0]);
});

test('a paused one touches nothing until it is played, and then replaces what moves its targets', async () => {
  const [open, shut] = [10, -10].map((x) => animator.timeline({ paused: true }).to(object.position, { x }, linear(1000)));
  const drift = animator.to(object.position, { x: 1 }, linear(100));
  near(along([50]), [0.5]);
  open.play();
  near(along([500]), [5]);
  shut.play();
  near(along([1000]), [-10]);
  assert.deepEqual(await Promise.all([drift, open, shut].map(({ finished }) => finished)), [false, false, true]);
  open.restart();
  near(along([100]), [1]);
});

test('a later motion takes only its own values from a timeline, which goes on when it is added to', () => {
  const timeline = animator.timeline().to(object.position, { x: 10, y: 10 }, linear(1000));
  animator.step(500);
  animator.set(object.position, { x: -1 });
  animator.step(600);
  timeline.to(object.position, { y: 0 }, linear(100));
  animator.step(50);
  near(object.position, [-1, 5, 0]);
});

test('a wrong position or child is named, and adds nothing', () => {
  const timeline = animator.timeline().label('open').to(object.position, { x: 1 });
  for (const [call, message] of [
    [() => timeline.to(object.position, { x: 5 }, { at: 'opne+=5' }), /no such label \(in "opne\+=5"\); it has open/],
    [() => timeline.seek('shut'), /no such label/],
    [() => timeline.call(() => {}, { at: '<+=soon' }), /expected a time/],
    [() => timeline.to([object, {}], { 'position.x': 5 }), /at "position.x"/],
    [() => timeline.to(object.position, { x: 5 }, { at: NaN }), /^at: /],
    [() => timeline.add(timeline), /does not hold its parent/],
    [() => timeline.label('+=5'), /would be read as a position/],
    [() => animator.timeline({ repeat: 1.5 }), /^repeat: /],
  ]) assert.match(thrown(call).message, message);
  assert.deepEqual([timeline.duration, along([500])], [500, [1]]);
});

const EASINGS = [['linear', 'none'], ['ease-out-quad', 'power1.out'], ['ease-in-out-cubic', 'power2.inOut'], ['ease-in-sine', 'sine.in']];

/** The same random timeline in both. No two children overlap on a value, where GSAP goes by the order of play. */
function twins(random, depth, fresh) {
  const whole = (below) => Math.floor(random(0, below));
  const timing = { repeat: whole(3), yoyo: random() < 0.5, repeatDelay: 50 * whole(2) };
  const speed = depth ? [1, 2, 0.5][whole(3)] : 1;
  const ours = animator.timeline({ ...timing, speed, paused: !depth });
  const theirs = gsap.timeline({ ...timing, repeatDelay: timing.repeatDelay / 1000, paused: !depth }).timeScale(speed);
  let [chained] = fresh(1);
  for (const timeline of [ours, theirs]) timeline[timeline === ours ? 'label' : 'addLabel']('zero');
  for (let count = 2 + whole(5); count > 0; count--) {
    const shift = 10 * whole(20);
    const anchor = ['', '', '<', '>', 'zero'][whole(5)];
    const at = [`${anchor}+=${shift}`, `${anchor}+=${shift / 1000}`];
    const [easing, ease] = EASINGS[whole(4)];
    const [dur, x, stagger] = [50 + 10 * whole(40), whole(100), 10 * whole(5)];
    if (depth < 2 && random() < 0.2) {
      const inner = twins(random, depth + 1, fresh);
      ours.add(inner[0], { at: at[0] });
      theirs.add(inner[1], at[1]);
      continue;
    }
    // Only a child at the very end can go on from the last one's value.
    const method = anchor === '' || random() < 0.6 ? 'to' : 'from';
    const pairs = anchor === '' ? [chained] : fresh(1 + whole(3));
    if (anchor === '' && random() < 0.3) [chained] = fresh(1);
    const value = random() < 0.3 ? `+=${x}` : x;
    ours[method](pairs.map(([one]) => one), { x: value }, { dur, easing, stagger, at: at[0] });
    theirs[method](pairs.map(([, other]) => other), { x: value, duration: dur / 1000, ease, stagger: stagger / 1000, lazy: false }, at[1]);
  }
  return [ours, theirs];
}

test('random timelines agree with GSAP, and give the same bits in any order of seeks', () => {
  const random = seeded(11);
  for (let trial = 0; trial < 150; trial++) {
    const pairs = [];
    const fresh = (count) => Array.from({ length: count }, () => pairs[pairs.push([{ x: 3 }, { x: 3 }]) - 1]);
    const [ours, theirs] = twins(random, 0, fresh);
    near(ours.duration, 1000 * theirs.totalDuration(), 1e-3);
    const values = (side) => pairs.map((pair) => pair[side].x);
    // GSAP reads each start as play first gets there, so it goes through its first cycle in order.
    for (let time = 0; time <= theirs.duration(); time += 0.005) theirs.totalTime(time);
    const seen = Array.from({ length: 12 }, (_, i) => (ours.duration * (i + random(0.01, 0.99))) / 12).map((time) => {
      ours.seek(time);
      theirs.totalTime(time / 1000);
      near(values(0), values(1), 5e-3);
      return [time, values(0)];
    });
    for (const [time, expected] of seen.sort(() => random(-1, 1))) assert.deepEqual((ours.seek(time), values(0)), expected);
    ours.remove();
    theirs.kill();
  }
});

test('a finished timeline can be scrubbed and replayed', () => {
  const objects = [object, new Object3D()];
  const timeline = animator.timeline().to(objects, { 'position.x': 10 }, linear(100, { stagger: 100 }));
  const xs = () => objects.map(({ position }) => position.x);
  assert.deepEqual(along([500], xs), [[10, 10]]);
  timeline.pause().fraction = 0.25;
  assert.deepEqual(along([500], xs), [[5, 0]]);
  timeline.restart().play();
  assert.deepEqual(along([0, 150], xs), [[0, 0], [10, 5]]);
});

test('a running motion that is added gives back the values that it took from the earlier children', () => {
  const children = [
    (target, x) => animator.timeline().to(target, { x }, linear(500)),
    (target, x) => animator.to(target, { x }, linear(500)),
    (target, x) => animator.to([{ x: 0 }, target], { x }, linear(500)),
  ];
  for (const child of children) {
    for (const hasOtherChild of [false, true]) {
      const target = { x: 0 };
      let calls = 0;
      const timeline = animator.timeline().to(target, { x: 5 }, linear(500));
      if (hasOtherChild) timeline.to({ y: 0 }, { y: 1 }, { at: 0 }).call(() => calls++, { at: 0 });
      timeline.add(child(target, 10)).add(child(target, 15));
      near(along([200, 400, 600, 400], () => target.x), [2, 6, 12, 15]);
      assert.equal(calls, +hasOtherChild);
      timeline.reverse();
      near(along([700, 600, 400], () => target.x), [8, 2, 0]);
    }
  }
});

test('a running motion that is added in the middle of a child leaves that child playing', () => {
  const timeline = animator.timeline().to(object, { 'position.x': 5 }, linear(500));
  animator.step(200);
  timeline.add(animator.timeline().to(object, { 'position.x': 10 }, linear(500)));
  near(along([0, 100, 400]), [2, 3, 7]);
});

test('timelines that were built apart, and took values from each other, play whole once they are nested', () => {
  const target = { x: 0, y: 0 };
  const first = animator.timeline().to(target, { x: 5, y: 5 }, linear(500));
  const second = animator.timeline().to(target, { x: 10 }, linear(500));
  animator.timeline().add(first).add(second);
  assert.deepEqual(along([200, 400], () => [target.x, target.y]), [[2, 2], [6, 5]]);
});

test('seeking a large paused timeline again and again gives the bits of a single seek, beside motions that play', () => {
  const kinds = [
    (i) => [{ position: [i, 1, 2] }, {}],
    (i) => [{ scale: 1 + i }, { easing: 'cubic-bezier(0.2, 0.8, 0.4, 1)' }],
    (i) => [{ rotation: [0, i, 0] }, { easing: 'ease-in-out-elastic' }],
    (i) => [{ 'position.y': [i, 0, 3] }, { easeOver: 'cycle' }],
    (i) => [{ position: [0, 0, i] }, { dur: undefined, spring: 'bouncy' }],
  ];
  const build = () => {
    const objects = Array.from({ length: 400 }, () => new Object3D());
    const timeline = animator.timeline({ paused: true });
    objects.forEach((each, i) => {
      const [values, options] = kinds[i % kinds.length](i);
      timeline.to(each, values, { at: (7 * i) % 500, dur: 600, ...options });
    });
    return { timeline, read: () => objects.map(({ position, quaternion, scale }) => [...position, ...quaternion, ...scale]) };
  };
  const sought = build();
  animator.to(object, { position: [1000, 0, 0] }, { dur: 1000 });
  for (const time of [550, 560, 100, 900, 590, 1200, 580, 20]) {
    sought.timeline.seek(time);
    const fresh = build();
    fresh.timeline.seek(time);
    assert.deepEqual(sought.read(), fresh.read(), `at ${time}`);
    fresh.timeline.remove();
    animator.step(10);
  }
  near([object.position.x], [1000 * (1 - 0.92 ** 2)], 1e-3);
});

test('appending on another component than an added child had leaves later motions alone', () => {
  const lamp = { level: 0 };
  const timeline = animator.timeline().to(object, { 'position.x': 1 }, { composite: 'add' }).to(lamp, { level: 1 }, { at: 0 });
  animator.step(2000);
  const other = animator.to(lamp, { level: 101 }, { dur: 10000, easing: 'linear' });
  timeline.to(object, { 'position.z': 5 });
  animator.step(1000);
  assert.deepEqual([lamp.level, other.state, ...object.position], [11, 'running', 1, 0, 5]);
});
