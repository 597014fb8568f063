// What every handle has from its clock: a group's events, an animated speed or weight, promises, and timing options.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createAnimator } from 'inbetween/three';
import { Object3D } from 'three';
import { chooser } from './support/actors.mjs';
import { along, animator, linear, object, warningsOf } from './support/animator.mjs';
import { near, seeded, thrown } from './support/checks.mjs';

const RATES = [undefined, 30, 60, 144];

/** What `scene(animator)` reads after `ms`, in one step and at three frame rates. */
function atEachRate(ms, scene) {
  return RATES.map((rate) => {
    const own = createAnimator({ time: 0 });
    const read = scene(own);
    for (let frame = 1; rate && (1000 * frame) / rate < ms; frame++) own.advance((1000 * frame) / rate);
    own.advance(ms);
    const result = read();
    own.dispose();
    return result;
  });
}

function sameAtEachRate(ms, scene) {
  const [first, ...others] = atEachRate(ms, scene);
  for (const other of others) assert.deepEqual(other, first);
  return first;
}

for (const stagger of [0, 30, 250, -250]) {
  for (const interrupted of [0, 1]) {
    test(`a call on two targets gives five repeats when target ${interrupted} is taken from it, with a stagger of ${stagger}`, () => {
      for (const when of [0, 50, 320]) {
        const points = [{ x: 0 }, { x: 0 }];
        let repeats = 0;
        animator.to(points, { x: 1 }, { dur: 100, repeat: 5, stagger }).on('repeat', ({ index }) => (repeats += index));
        along(Array(when / 10).fill(10));
        animator.to(points[interrupted], { x: 5 });
        along(Array(100).fill(10));
        assert.equal(repeats, 5, `interrupted at ${when} ms`);
      }
    });
  }
}

test('a call on several targets still gives its repeats once it is on a timeline', () => {
  const times = [];
  const call = animator.to([{ x: 0 }, { x: 0 }], { x: 1 }, { dur: 100, repeat: 2 }).on('repeat', ({ time }) => times.push(time));
  animator.timeline().add(call, { at: 50 });
  along(Array(40).fill(10));
  assert.deepEqual(times, [150, 250]);
});

test('a timeline whose children were all replaced plays a child that is added later', async () => {
  const point = { x: 0, y: 0 };
  const timeline = animator.timeline().to(point, { x: 1 }, linear(100));
  animator.to(point, { x: 5 }, linear(100));
  timeline.to(point, { y: 8 }, linear(100));
  const { finished } = timeline;
  animator.step(150);
  assert.deepEqual(point, { x: 5, y: 4 });
  animator.step(50);
  assert.equal(await finished, true);
});

test('a timeline that was stopped stays stopped when a child is added', () => {
  const timeline = animator.timeline().to(object.position, { x: 1 }).stop();
  timeline.to(object.position, { y: 1 }, { at: 0 });
  animator.step(1000);
  assert.deepEqual([timeline.state, object.position.y], ['idle', 0]);
});

const SPEEDS = {
  'a ramp': [(own, handle) => own.to(handle, { speed: 3 }, linear(1000)), 2000 + 1500],
  'a ramp that ends between ticks': [(own, handle) => own.to(handle, { speed: 0 }, linear(333)), 166.5],
  'a delayed jump': [(own, handle) => own.set(handle, { speed: 2 }, { delay: 501 }), 501 + 2 * 999],
  'an eased ramp': [(own, handle) => own.to(handle, { speed: 4 }, { dur: 900, easing: 'ease-in-quad' }), 900 * 2 + 600 * 4],
  "a timeline's ramp": [(own, handle) => own.timeline().to(handle, { speed: 3 }, linear(1000, { at: 250 })), 250 + 2000 + 750],
};
const DRIVEN = {
  'a motion': (own, point) => own.to(point, { x: 10000 }, linear(10000)),
  'a call on two targets': (own, point) => own.to([{ x: 0 }, point], { x: 10000 }, linear(10000)),
  'a timeline': (own, point) => own.timeline().to(point, { x: 10000 }, linear(10000)),
};
for (const [what, start] of Object.entries(DRIVEN)) {
  for (const [how, [drive, expected]] of Object.entries(SPEEDS)) {
    test(`${how} in the speed of ${what} gives the integral, at any frame rate`, () => {
      const [x] = sameAtEachRate(1500, (own) => {
        const point = { x: 0 };
        const handle = start(own, point);
        drive(own, handle);
        return () => [point.x, handle.time, handle.speed];
      });
      near(x, expected, 0.02);
    });
  }
}

test('a speed that is animated to 0 and then below plays the motion back to its start', () => {
  const result = sameAtEachRate(3000, (own) => {
    const point = { x: 0 };
    const handle = own.to(point, { x: 10 }, linear(5000));
    const ends = [];
    handle.on('end', ({ time }) => ends.push(time));
    own.to(handle, { speed: -1 }, linear(1000));
    return () => [point.x, handle.state, ends];
  });
  assert.deepEqual(result.slice(0, 2), [0, 'finished']);
  near(result[2], [1000], 0.01);
});

test('a weight fade on a finished handle is still going when the handle restarts', () => {
  const [x, weight] = sameAtEachRate(700, (own) => {
    const point = { x: 0 };
    const handle = own.play(point, 'attribute: x; from: 8; to: 8; dur: 100');
    own.step(0);
    handle.seek(100);
    own.step(0);
    own.to(handle, { weight: 0 }, linear(1000));
    point.x = 0;
    handle.restart();
    handle.speed = 0.1;
    return () => [point.x, handle.weight];
  });
  near([x, weight], [8 * 0.3, 0.3]);
});

test('removing a handle stops the motions on its numbers', async () => {
  const handle = animator.to(object.position, { x: 1 }, { repeat: Infinity });
  const drivers = ['weight', 'speed', 'fraction'].map((name) => animator.to(handle, { [name]: 0.5 }, { repeat: Infinity }));
  animator.step(10);
  handle.remove();
  animator.step(10);
  assert.deepEqual([await Promise.all(drivers.map(({ finished }) => finished)), animator.count, animator.active], [[false, false, false], 0, false]);
});

test('a speed that no clock can have is refused at the call, and changes nothing', () => {
  const handle = animator.to(object.position, { x: 10 }, linear(1000));
  for (const speed of [1e30, -2e6, [1, 1e7]]) assert.match(thrown(() => animator.to(handle, { speed })).message, /speed.*1000000/);
  const child = animator.to(object.position, { y: 1 });
  animator.timeline().add(child);
  assert.match(thrown(() => animator.to(child, { speed: 2 })).message, /speed: a timeline's child/);
  assert.deepEqual([along([500]), handle.speed, animator.count], [[5], 1, 1]);
});

test('dispose settles every promise with false', async () => {
  const child = animator.to(object.position, { z: 1 });
  const handles = [
    animator.to(object.position, { x: 1 }, { paused: true }),
    animator.to(object.position, { y: 1 }).pause(),
    animator.play(object, 'attribute: scale; to: 2 2 2', { idle: true }),
    animator.timeline({ paused: true }).add(child),
    child,
  ];
  const promises = handles.map(({ finished }) => finished);
  animator.dispose();
  assert.deepEqual(await Promise.all([...promises, ...handles.map(({ finished }) => finished)]), Array(10).fill(false));
});

test("listeners hear a step's events in order of time, whichever motions they are of", () => {
  const heard = sameAtEachRate(1000, (own) => {
    const log = [];
    const note = (name) => ({ type = 'call', time }) => log.push(`${name} ${type} ${time}`);
    own.to({ x: 0 }, { x: 1 }, { dur: 700 }).on('end', note('long'));
    own.to({ x: 0 }, { x: 1 }, { dur: 300, repeat: 1 }).on('repeat', note('loop')).on('end', note('loop'));
    own.timeline().call(note('timeline'), { at: 450 });
    return () => log;
  });
  assert.deepEqual(heard, ['loop repeat 300', 'timeline call 450', 'loop end 600', 'long end 700']);
});

test('a motion that a listener removes before its end gives no end, however long the step', async () => {
  const results = atEachRate(1000, (own) => {
    let ends = 0;
    const long = own.to({ x: 0 }, { x: 1 }, { dur: 900 }).on('end', () => ends++);
    const { finished } = long;
    own.to({ x: 0 }, { x: 1 }, { dur: 100 }).on('end', () => long.remove());
    return () => Promise.all([ends, finished]);
  });
  assert.deepEqual(await Promise.all(results), Array(4).fill([0, false]));
});

test('a time can be a text in every option and command that takes one', (t) => {
  const points = [{ x: 0 }, { x: 0 }];
  const warnings = warningsOf(t, () => {
    assert.equal(animator.play(object, 'attribute: position; to: 1 0 0', { time: '0.25s' }).time, 250);
    assert.equal(animator.to(object.scale, { x: 2 }).seek('0.1s').time, 100);
    for (const stagger of ['0.2s', { each: '200ms' }, { total: '0.2s' }]) {
      assert.equal(animator.to(points, { x: 1 }, { dur: '1s', delay: '0.5s', stagger }).duration, 1700);
    }
    assert.equal(animator.timeline({ delay: '1s', repeat: 1, repeatDelay: '2s' }).to(points, { x: 1 }).duration, 4000);
  });
  assert.deepEqual(warnings, []);
  assert.match(thrown(() => animator.timeline({ repeatDelay: 'soon' })).message, /^repeatDelay: .*"soon"/);
});

test('reduced motion follows the setting as it changes, and leaves a pause as the user set it', (t) => {
  const preference = Object.assign(new EventTarget(), { matches: false });
  globalThis.matchMedia = () => preference;
  t.after(() => delete globalThis.matchMedia);
  const set = (matches) => Object.assign(preference, { matches }).dispatchEvent(new Event('change'));
  const own = createAnimator({ reducedMotion: 'auto' });
  const [endless, finite, paused, looping] = Array.from({ length: 4 }, () => new Object3D().position);
  own.to(endless, { x: 10 }, linear(1000, { repeat: Infinity }));
  own.to([finite, { x: 0 }], { x: 10 }, { spring: 'bouncy', stagger: -100 });
  own.to(paused, { x: 10 }, linear(1000)).pause();
  own.timeline({ repeat: Infinity }).to(looping, { x: 10 }, linear(1000));
  const xs = (ms) => (own.step(ms), [endless, finite, paused, looping].map(({ x }) => Math.round(x)));
  own.step(100);
  set(true);
  assert.deepEqual([xs(300), own.active], [[1, 10, 0, 1], false]);
  set(false);
  assert.deepEqual(xs(300), [4, 10, 0, 4]);
  own.dispose();
});

test('animator.stop leaves the value that shows, in whatever order its layers were made', () => {
  const lower = animator.timeline().to(object, { 'scale.x': 2 }, linear(2000));
  animator.timeline().to(object, { 'position.x': 10 }, linear(1000));
  animator.step(100);
  lower.to(object, { 'position.x': -10 }, { ...linear(1000), at: 200 });
  animator.step(400);
  animator.stop(object);
  assert.deepEqual(along([0, 100]), [5, 5]);
});

test('key and step events count the occurrences that a long step has folded', () => {
  const counted = (source, type, options) => (own) => {
    const counts = [];
    own.play(new Object3D(), source, options).on(type, ({ index, count }) => {
      const at = type === 'key' ? index : 0;
      counts[at] = (counts[at] ?? 0) + count;
    });
    return () => counts;
  };
  const keys = { attribute: 'position.x', to: [1, 2, 3], dur: 900, repeat: 99, frameEvents: true };
  const steps = ['mode: move; end: 1 0 0; duration: 500', 'mode: move; end: 0 0 0; duration: 500'];
  assert.deepEqual(sameAtEachRate(9400, counted(keys, 'key')), [11, 11, 10, 10]);
  assert.deepEqual(sameAtEachRate(9400, counted(keys, 'key', { time: 50000, speed: -1 })), [10, 11, 10, 10]);
  assert.deepEqual(sameAtEachRate(10100, counted({ steps, loop: 'restart' }, 'step')), [20]);
});

test('each key has the same count and latest time in long steps as in short ones, in both directions', () => {
  for (let seed = 1; seed <= 300; seed++) {
    const { whole, pick, chance } = chooser(seeded(seed * 7919));
    const to = [1, 2, 3].slice(whole(3));
    const definition = {
      attribute: 'x', to, dur: 120, frameEvents: true, yoyo: chance(0.75), repeat: pick([0, 1, 2, 5, 8, Infinity]),
      delay: pick([0, 0, 50]), repeatDelay: pick([0, 0, 30]), keys: pick([undefined, [0.1, 0.5, 0.7, 0.9].slice(0, to.length + 1)]),
    };
    const spans = [5 * whole(60), 5 * whole(300), 5 * whole(300)];
    const reverses = chance(0.5);
    const keysIn = (longestStep) => {
      const own = createAnimator();
      const keys = {};
      const motion = own.play({ x: 0 }, definition).on('key', ({ index, count, time }) => (keys[index] = [(keys[index]?.[0] ?? 0) + count, time]));
      for (const [i, span] of spans.entries()) {
        if (reverses && i === 2) motion.reverse();
        for (let left = span; left > 0; left -= longestStep) own.step(Math.min(left, longestStep));
      }
      own.dispose();
      return keys;
    };
    assert.deepEqual(keysIn(Infinity), keysIn(5), `seed ${seed}`);
  }
});

test('`set` warns of a duration or a spring, and jumps all the same', (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  animator.set(object, { 'position.x': 1 }, { duration: 500, spring: 'bouncy' });
  assert.equal(object.position.x, 1);
  assert.deepEqual(warn.mock.calls.map((call) => call.arguments[0]), ['duration', 'spring'].map((name) => `inbetween: unknown option of set "${name}"`));
});
