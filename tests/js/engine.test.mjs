// `inbetween`: parsing, printing, clips and worlds.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createClip, createWorld, ease, InbetweenError, parse, parseValue, print } from 'inbetween';
import { Color, Euler, Quaternion, Vector3 } from 'three';
import { near, thrown } from './support/checks.mjs';

test('print keeps what only a page acts on', () => {
  const page = 'pauseEvents: a, xr:b; autoplay: false; timeline: #intro; at: <+=200; node: Left Door';
  assert.ok(print(`to: 0 1 0; ${page}`).endsWith(page));
  assert.ok(print({ mode: 'move', end: [1, 0, 0], duration: 5, timeline: '#intro', at: 200, enabled: false }).endsWith('timeline: #intro; at: 200; enabled: false'));
});

test('parse tells what keyframes say, with keys and times settled', () => {
  const parsed = parse('attribute: position; to: 0 0.1 0, 1 2 3; durations: 100, 0.3s; delay: 50; repeat: infinite; begin: click, tap; speed: 2');
  const { properties, ...rest } = parsed;
  assert.deepEqual(rest, {
    kind: 'keyframes', attribute: 'position', type: 'vec3', from: undefined, to: [[0, 0.1, 0], [1, 2, 3]],
    keys: [0, 0.25, 1], dur: 400, delay: 50, repeatDelay: 50, repeat: Infinity,
    begin: ['click', 'tap'], end: [], speed: 2, paused: false, warnings: [],
  });
  assert.deepEqual(parse(properties), parsed);
  assert.deepEqual(parse('attribute: x; to: 1, 2').keys, [0, 0.5, 1]);
  assert.deepEqual(parse('attribute: position; to: 1 0 0, 5 0 0; pace: constant').keys, []);
});

test('print gives a clean text for the same motion', () => {
  for (const text of [
    'PROPERTY: color  to: red, rgb(0, 0, 255) ease: ease-in, cubic-bezier(0.1, 0.2, 0.3, 1); end: stop; paused: true',
    'mode: RotateContinuous; direction: 0 1 0; speed: 45; startEvents: go; playing: false',
  ]) {
    assert.deepEqual(parse(print(text)), parse(text));
    assert.equal(print(print(text)), print(text));
  }
  const edited = print({ ...parse('attribute: scale; to: 2 2 2; dur: 5s').properties, to: [[1, 2, 3], [4, 5, 6]] });
  assert.deepEqual([parse(edited).to, parse(edited).dur], [[[1, 2, 3], [4, 5, 6]], 5000]);
});

test('an error has its property, and its place in the string', () => {
  const text = 'begin: é😀;\nto: 1 2 3; easing: bouncy';
  const error = thrown(() => parse(text));
  assert.ok(error instanceof InbetweenError);
  assert.deepEqual([error.property, text.slice(error.start, error.end), error.line, error.column], ['easing', 'bouncy', 2, 20]);
  assert.match(error.message, /bouncy/);
});

test('what was mended is a warning', () => {
  const { warnings, keys } = parse('attribute: x; to: 1, 2; keys: 0, 1, 0.5');
  assert.deepEqual([keys, warnings.map(({ property }) => property)], [[0, 0.5, 1], ['keys']]);
});

test('a typed object means what its text does', () => {
  const quarter = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.PI / 2);
  for (const [object, text] of [
    [{ attribute: 'position', from: new Vector3(1, 2, 3), to: [[0, 1, 0], { x: 2, y: 0, z: 1e-7 }], keys: new Float64Array([0, 0.2, 1]) },
      'attribute: position; from: 1 2 3; to: 0 1 0, 2 0 1e-7; keys: 0 0.2 1'],
    [{ attribute: 'position', to: [1, 2, 3], repeat: Infinity, dur: undefined }, 'attribute: position; to: 1 2 3; repeat: indefinite'],
    [{ attribute: 'opacity', to: [1, 2, 3], easing: ['ease-in', 'linear'] }, 'attribute: opacity; to: 1, 2, 3; easing: ease-in, linear'],
    [{ attribute: 'color', to: [new Color('#336699'), { r: 1, g: 0, b: 0 }] }, 'attribute: color; to: #336699, red'],
    [{ attribute: 'visible', to: false }, 'attribute: visible; to: false'],
    [{ to: new Euler(0, 2 * Math.PI, 0) }, 'to: 0 360 0'],
    [{ mode: 'rotate', end: quarter, duration: '1s' }, `mode: rotate; end: 0 ${Math.SQRT1_2} 0 ${Math.SQRT1_2}; duration: 1000`],
  ]) assert.deepEqual(parse(object), parse(text));
  assert.deepEqual(parse({ attribute: 'tint', to: [0xff, 0xff0000] }, { type: 'color' }).to, [[0, 0, 1], [1, 0, 0]]);
});

test('a typed object is checked as text is', () => {
  assert.equal(thrown(() => createClip({ to: [0, NaN, 0] })).property, 'to');
  assert.match(thrown(() => createClip({ to: [0, 1, 0], duratoin: 5 })).message, /duratoin/);
  assert.equal(thrown(() => createClip({ to: '0 1 0; dur: 5' })).property, 'to');
  assert.equal(thrown(() => createClip(undefined)).code, 'argument');
  assert.match(thrown(() => createClip('to: 1', { type: 'vector' })).message, /"vector" is not one of number, vec2/);
});

test('a clip is sampled at any time, from any initial value', () => {
  const clip = createClip('attribute: position; to: 10 0 0; dur: 1000; delay: 100; repeat: 1');
  assert.deepEqual([clip.kind, clip.type, clip.channels, clip.duration, clip.cycle, clip.needsInitial], ['keyframes', 'vec3', ['value'], 2200, 1000, true]);
  assert.deepEqual(clip.sample(600), { value: [5, 0, 0] });
  for (const value of [[0, 4, 0], '0 4 0', new Vector3(0, 4, 0)]) assert.deepEqual(clip.sample(600, { value }), { value: [5, 2, 0] });
  assert.deepEqual(clip.progress(1450), { phase: 'active', step: 0, cycle: 1, fraction: 0.25, mirrored: false });
  assert.equal(thrown(() => clip.sample(NaN)).code, 'time');
  assert.match(thrown(() => clip.sample(0, { value: [1, 2] })).message, /expected 3 numbers, not 2/);
  assert.match(thrown(() => clip.sample(0, { place: [1, 2] })).message, /"place"/);
  clip.dispose();
  clip.dispose();
  assert.equal(thrown(() => clip.sample(0)).code, 'handle');
});

test('a constant pace is measured again for each initial value', () => {
  const clip = createClip('attribute: position; to: 4 0 0, 8 0 0; pace: constant');
  near(clip.sample(500, { value: [0, 0, 0] }).value, [4, 0, 0], 1e-3);
  near(clip.sample(500, { value: [-8, 0, 0] }).value, [0, 0, 0], 1e-3);
});

test('a sequence is made of texts and objects, and names the step at fault', () => {
  const steps = ['mode: move; end: 4 0 0; duration: 1000', { mode: 'scale', end: [3, 3, 3], duration: 1000 }];
  const clip = createClip({ steps, loop: 'yoyo' });
  assert.deepEqual(clip.sample(2500), { position: [4, 0, 0], scale: [2, 2, 2] });
  assert.deepEqual([clip.progress(2500).step, clip.progress(2500).mirrored], [1, true]);
  const error = thrown(() => createClip({ steps: [steps[0], 'mode: move'] }));
  assert.deepEqual([error.step, error.message.startsWith('steps[1]: ')], [1, true]);
  assert.equal(thrown(() => createClip({ steps, loop: 'twice' })).property, 'loop');
  assert.equal(thrown(() => createClip({ steps: [] })).name, 'InbetweenError');
});

test('ease and parseValue use the names that text does', () => {
  near([ease('ease-in-quad', 0.5), ease('steps(4)', 0.6), ease('linear', 2)], [0.25, 0.5, 1]);
  assert.equal(thrown(() => ease('wobbly', 0.5)).property, 'easing');
  assert.deepEqual(parseValue('lime'), { type: 'color', value: [0, 1, 0] });
  assert.equal(thrown(() => parseValue('1 2', 'vec3')).name, 'InbetweenError');
});

test('a world gives packed values, changes and events, with the bits of sampling', () => {
  const world = createWorld({ time: 1000 });
  const clip = createClip('attribute: position; to: 1 2 3, 7 5 1; easing: ease-in-quad; dur: 100; frameEvents: true');
  const motion = world.add(clip, { initial: { value: [1, 1, 1] } });
  const idle = world.add(clip, { idle: true });
  world.advance(1037);
  const slot = motion.slots.value;
  assert.deepEqual([...world.changes], [slot]);
  assert.deepEqual([...world.values.subarray(4 * slot, 4 * slot + 3)], clip.sample(37, { value: [1, 1, 1] }).value);
  world.step(500);
  assert.deepEqual(world.events.map(({ type, index }) => [type, index]), [['key', 1], ['key', 2], ['end', 0]]);
  assert.equal(world.events[0].motion, motion);
  world.step(1);
  assert.deepEqual([world.time, world.count, world.changes.length, world.events], [1538, 2, 0, []]);
  assert.deepEqual([motion.state, motion.pose, idle.state], ['finished', { value: [7, 5, 1] }, 'idle']);
});

test('a motion in a world pauses, seeks, changes speed and follows its host', () => {
  const world = createWorld();
  const motion = world.add({ mode: 'move-continuous', movement: [1, 0, 0] }, { time: 1000 });
  const after = (ms) => (world.step(ms), motion.pose.position);
  motion.pause();
  assert.deepEqual([after(1000), motion.paused], [[1, 0, 0], true]);
  motion.play().speed = 2;
  assert.deepEqual([after(1000), motion.time], [[3, 0, 0], 3000]);
  assert.deepEqual(motion.seek(500).pose.position, [0.5, 0, 0]);
  motion.rebase('position', [0, 9, 0]);
  assert.deepEqual(after(1000), [2, 9, 0]);
  motion.stop();
  assert.deepEqual(after(1000), [2, 9, 0]);
  motion.begin({ position: [5, 5, 5] });
  assert.deepEqual(after(1000), [7, 5, 5]);
});

test('bad times and stale handles are refused, and harm nothing', () => {
  const world = createWorld();
  const first = world.add('attribute: x; to: 1');
  first.remove();
  const second = world.add('attribute: x; to: 2');
  first.remove();
  assert.deepEqual([first.state, thrown(() => first.pause()).code, thrown(() => first.pose).code], ['removed', 'handle', 'handle']);
  for (const delta of [NaN, -1, Infinity, undefined]) assert.equal(thrown(() => world.step(delta)).code, 'time');
  world.step(500);
  assert.deepEqual(second.pose, { value: [1] });
  world.dispose();
  world.dispose();
  second.remove();
  assert.deepEqual([second.state, world.count, thrown(() => world.step(1)).code], ['removed', 0, 'handle']);
});
