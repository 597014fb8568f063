// Definitions given as objects, whose numbers cross to the engine with no text between.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createClip, createWorld, ease, parse, print } from 'inbetween';
import * as three from 'inbetween/three';
import { Color, Euler, Mesh, MeshStandardMaterial, Quaternion, Vector3 } from 'three';
import { near, thrown } from './support/checks.mjs';

/** What a clip gives and says, or how it is refused. */
function outcomeOf(source, options) {
  try {
    const clip = createClip(source, options);
    const { type, duration, needsInitial, warnings } = clip;
    const poses = [0, 130, 470, 990, 2500].map((time) => clip.sample(time));
    clip.dispose();
    return { type, duration, needsInitial, poses, warnings: warnings.map(({ text, start, end }) => [text, start, end]) };
  } catch ({ code, text, start, end }) {
    return { code, text, start, end };
  }
}

test('objects of one shape each give the bits, warnings and errors of their own text', () => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const number = (scale) => (random() < 0.02 ? pick(NaN, -1, 0, 1e31, 5e12, 2e6) : random() * scale);
  const some = (count, make) => Array.from({ length: count }, make);
  const vector = (width) => some(width, () => number(90));
  const shapes = [
    (count) => ({ attribute: 'position', from: vector(3), to: some(count, () => vector(3)), dur: number(2000), delay: number(200) }),
    (count) => ({ attribute: 'x', to: vector(count), keys: vector(pick(count, count + 1)).map((key) => key / 90).sort(), speed: pick(1, 0.5, -3, 2e6) }),
    (count) => ({ attribute: 'x', to: vector(count), durations: vector(count), repeat: 2, repeatDelay: number(300), direction: 'alternate' }),
    (count) => ({ attribute: 'x', to: vector(count), easing: 'ease-in, ease-out', keys: '0, 0.2, 1' }),
    (count) => ({ attribute: pick('rotation', 'quaternion'), interpolation: 'slerp', from: vector(pick(3, 4)), to: some(count, () => vector(pick(3, 4))) }),
    () => ({ attribute: 'x', to: 1, delay: number(200), begin: pick('go', '0.3s') }),
    () => ({ mode: pick('move', 'rotate', 'texture-move'), start: vector(3), end: vector(pick(2, 3, 4)), duration: number(2000), currentTime: number(1) }),
    () => ({ mode: 'move', end: vector(3), duration: number(2000), dur: '2s' }),
    () => ({ mode: 'move-rotate-scale', positionEnd: vector(3), rotationStart: vector(4), rotationEnd: vector(3), scaleEnd: vector(3), duration: 900 }),
    () => ({ mode: 'rotate-continuous', direction: vector(pick(3, 4)), speed: number(90), duration: pick(0, 800), easing: 'ease-in' }),
    () => ({ mode: 'move-continuous', movement: vector(3) }),
  ];
  const spelled = (name, value) => (Array.isArray(value) ? value.map((item) => spelled('', item)).join(/^(to|keys|durations)$/.test(name) ? ', ' : ' ') : value);
  const codes = new Set();
  for (let i = 0; i < 600; i++) {
    const object = pick(...shapes)(pick(1, 2, 3, 7, 70));
    const text = Object.entries(object).map(([name, value]) => `${name}: ${spelled(name, value)}`).join('; ');
    const outcome = outcomeOf(object);
    assert.deepEqual(outcome, outcomeOf(text), text);
    if (object.mode && !outcome.code) assert.deepEqual(outcomeOf({ steps: [object, object] }), outcomeOf({ steps: [text, text] }), text);
    codes.add(outcome.code);
  }
  assert.deepEqual(codes, new Set([undefined, 'syntax', 'value', 'limit']));
});

test("an object's error names the field and the value, and no column", () => {
  for (const [object, message] of [
    [{ attribute: 'x', to: 1, dur: -5 }, 'dur: must be from 0 to 4e12 ms (at "-5")'],
    [{ attribute: 'x', to: 1, duration: -5 }, 'duration: must be from 0 to 4e12 ms (at "-5")'],
    [{ attribute: 'x', dur: 5 }, 'to: is required'],
  ]) assert.equal(thrown(() => createClip(object)).message, message);
  assert.doesNotMatch(createClip({ attribute: 'x', to: [1, 2], keys: [0, 1] }).warnings[0].message, /column/);
  assert.match(thrown(() => createClip('attribute: x; to: 1; dur: -5')).message, /column 27/);
  assert.equal(parse({ attribute: 'x', to: 1, duration: 250 }).dur, 250);
});

test('a relative `from` leaves a long list of numbers absolute', () => {
  const to = Array.from({ length: 200 }, (_, i) => i);
  assert.deepEqual(parse({ attribute: 'x', from: '+=1', to }).relative, [1, ...to.map(() => 0)]);
});

test("an object's error and warning point into its text, past numbers and other scripts", () => {
  const error = thrown(() => createClip({ begin: 'é😀', to: [[1.25, 2, 3]], dur: 1500, easing: 'linear, wobbly' }));
  assert.equal(error.text, 'begin: é😀; to: 1.25 2 3; dur: 1500; easing: linear, wobbly');
  assert.equal(error.text.slice(error.start, error.end), 'wobbly');
  const [{ text, start, end }] = parse({ attribute: 'x', to: [10, 20], keys: [0, 1, 0.5], dur: 5 }).warnings;
  assert.equal(text.slice(start, end), '0, 1, 0.5');
});

test("a word in an object may have spaces round it, and its name any spelling", () => {
  assert.deepEqual(parse({ Property: ' Position ', TO: [1, 2, 3], 'repeat-delay': 5, fill: ' both, ' }), parse('attribute: position; to: 1 2 3; repeatDelay: 5; fill: both'));
  assert.throws(() => parse({ 'to': [1, 2, 3], '~': 1 }), { code: 'syntax', message: /unknown property/ });
});

test("an event's name may hold a colon", () => {
  const keyframes = { to: '0 1 0', begin: 'xr:start', end: ['a', 'xr:end'] };
  const tween = { mode: 'move', end: [1, 0, 0], startEvents: 'xr:start', stopEvents: ['a', 'xr:end'] };
  for (const definition of [keyframes, print(keyframes), tween, print(tween)]) {
    const { begin, end } = parse(definition);
    assert.deepEqual([begin, end], [['xr:start'], ['a', 'xr:end']]);
  }
  for (const begin of ['go dur: 5', ['go', 'end:level']]) {
    assert.throws(() => createClip({ ...keyframes, begin }), { code: 'syntax', property: 'begin' });
  }
});

test('a colour stays one, however it is given', () => {
  const animator = three.createAnimator();
  for (const to of [[1, 0, 0], [[1, 0, 0]], 0xff0000, [0xff, 0, 0xff0000], [0xff, 'red'], new Float32Array([1, 0, 0]), { r: 1, g: 0, b: 0 }, new Color('red')]) {
    const definition = { attribute: 'material.color', from: [0, 0, 1], to };
    for (const source of [definition, print(definition), createClip(definition), three.createClip(definition)]) {
      const mesh = new Mesh(undefined, new MeshStandardMaterial());
      animator.play(mesh, source, { time: 1000 });
      assert.deepEqual(mesh.material.color.toArray(), [1, 0, 0], print(definition));
    }
    assert.deepEqual(createClip(definition).sample(1000).value, [1, 0, 0]);
  }
  const holder = { tint: new Color() };
  animator.play(holder, createClip({ attribute: 'tint', to: 0xff0000 }), { time: 1000 });
  assert.equal(holder.tint.getHex(), 0xff0000);
});

test('a colour is neither rounded to bytes nor clamped', () => {
  const ends = (to) => [createClip({ attribute: 'color', to }).sample(1000).value, parse(print({ attribute: 'color', to })).to[0]];
  for (const end of [...ends([4, 2, 0]), ...ends({ r: 4, g: 2, b: 0 })]) assert.deepEqual(end, [4, 2, 0]);
  for (const end of ends(new Color(4, 0.3, 0.001))) near(end, [1.055 * 4 ** (1 / 2.4) - 0.055, 1.055 * 0.3 ** (1 / 2.4) - 0.055, 0.01292], 1e-6);
  for (let byte = 0; byte < 256; byte++) assert.deepEqual(ends(new Color(byte)), ends({ r: 0, g: 0, b: byte / 255 }));
});

test('a clip keeps what its definition was, for targets of another type too', () => {
  const to = new Vector3(0, 90, 0);
  const clip = three.createClip({ attribute: 'turn', to });
  to.y = 10;
  const holder = { turn: new Euler() };
  three.createAnimator().play(holder, clip, { time: 1000 });
  near([holder.turn.y], [Math.PI / 2]);
  assert.deepEqual(parse({ mode: 'rotate', end: new Quaternion() }), parse('mode: rotate; end: 0 0 0 1'));
});

test('layers, springs, relative values and function easings mean what their text does', () => {
  for (const [object, text] of [
    [{ attribute: 'position', to: ['+=1', 2, '1rad'], composite: 'add', weight: 0.5 }, 'attribute: position; to: +=1 =2 =1rad; composite: add; weight: 0.5'],
    [{ attribute: 'x', from: 0, to: 1, spring: { duration: 400, bounce: 0.3 }, velocity: 2 }, 'attribute: x; from: 0; to: 1; spring: 400ms 0.3; velocity: 2'],
    [{ attribute: 'x', from: 0, to: 1, spring: { stiffness: 100, mass: 2 } }, 'attribute: x; from: 0; to: 1; stiffness: 100; mass: 2'],
    [{ attribute: 'x', from: '+=1', to: [1, 2, 3], easing: (t) => Math.min(2 * t, 1) }, 'attribute: x; from: +=1; to: 1, 2, 3; easing: linear(0, 1, 1)'],
  ]) {
    assert.deepEqual(parse(object), parse(text));
    assert.deepEqual(parse(print(object)), parse(text));
    assert.deepEqual(outcomeOf(object), outcomeOf(text));
  }
  const spring = { attribute: 'x', from: 0, to: 1, spring: 'bouncy' };
  assert.equal(parse(spring).dur, createClip(spring).duration);
  assert.deepEqual(parse({ attribute: 'position', to: [0, '-=1', 0] }).relative, [0, 2]);
  near([ease('linear(0, 0.8, 1)', 0.25), ease((t) => t * t, 0.5)], [0.4, 0.25], 3e-4);
});

test("each step of a long sequence keeps its own linear()", () => {
  const steps = Array.from({ length: 1200 }, (_, i) => ({ mode: 'move', start: [0, 0, 0], end: [1, 0, 0], duration: 10, easing: `linear(0, ${i / 2000}, 1)` }));
  const clip = createClip({ steps });
  near(steps.map((_, i) => clip.sample(10 * i + 5).position[0]), steps.map((_, i) => i / 2000));
});

test('a refusal names the cause, the limit or the thing', () => {
  const step = { mode: 'move', end: [1, 0, 0] };
  for (const keyframes of [{ attribute: 'position', to: [1, 0, 0] }, 'to: 0 1 0']) {
    assert.throws(() => createClip({ steps: [step, keyframes] }), { step: 1, message: /^steps\[1\]: .*keyframes cannot be one/ });
  }
  const unread = Object.defineProperty(new Array(1e6), 0, { get: () => assert.fail('a step was read') });
  assert.throws(() => createClip({ steps: unread }), { code: 'limit', message: /65,536 steps/ });
  assert.throws(() => (createWorld().add(step).speed = 2e6), { message: /^speed: .*-1000000 to 1000000/ });
  const clip = createClip({ attribute: 'position.x', to: 1 });
  clip.dispose();
  assert.throws(() => createWorld().add(clip), { code: 'handle', message: 'the clip of position.x has been disposed of' });
});
