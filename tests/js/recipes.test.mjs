// Recipes, which hosts build clips from. They are not public, so the test bundles them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { Euler } from 'three';
import { common } from '../../scripts/build/bundles.mjs';
import { near } from './support/checks.mjs';

async function bundle(contents) {
  const { outputFiles } = await build({ ...common, stdin: { contents, resolveDir: common.absWorkingDir }, format: 'esm', write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const { createClip, loadAuthoring, listProperties, millisecondsOf, recipeOf, timingOf, valueRecipe, warnOfUnknown } = await bundle(`
  export * from './js/engine/recipe'; export { loadAnimator, loadAuthoring } from './js/wasm/engine.wasm'; export * from './js/engine/time';
  export * from './js/engine/properties'; export { createClip } from './js/core/clips';`);

const engine = loadAuthoring();
const { wasm } = engine;
const [NUMBER, VEC3, COLOR, EULER] = [1, 3, 5, 7];

/** A recipe's values at some times, from `initial`. */
function valuesOf(recipe, type, initial, ...times) {
  const { address } = recipe.build(engine, type);
  const values = times.flatMap((time) => {
    wasm.pose_reset();
    engine.sync().f32.set(initial, engine.poseAt);
    engine.check(wasm.clip_sample(address, time), 'sample');
    return [...engine.f32.subarray(engine.poseAt, engine.poseAt + initial.length)];
  });
  wasm.clip_release(address);
  return values;
}

const linear = { dur: 100, easing: 'linear' };
const to = (value, options = linear, backwards = false) => valueRecipe(timingOf(options, []), 'it', value, backwards);

test("a text's properties are listed with their places in UTF-16, faults and all", () => {
  assert.deepEqual(listProperties(engine, 'begin: é😀 ; no name; Dir : x', 0), [
    { name: 'begin', canonical: 'begin', value: 'é😀', start: 0, end: 10 },
    { name: '', canonical: '', value: 'no name', start: 13, end: 20 },
    { name: 'Dir', canonical: 'direction', value: 'x', start: 22, end: 29 },
  ]);
});

test('a shared clip is built once for each type, and its recipe outlives it', () => {
  const clip = createClip({ attribute: 'head.turn', to: [[0, 90, 0]] });
  const recipe = recipeOf(clip);
  const [first, second] = [0, 1].map(() => recipe.build(engine, EULER));
  assert.deepEqual([second.address, second.valueType, recipe.attribute], [first.address, EULER, 'head.turn']);
  for (const { address } of [first, second]) wasm.clip_release(address);
  clip.dispose();
  assert.deepEqual(valuesOf(recipe, EULER, [0, 0, 0], 500), [0, 45, 0]);
  assert.throws(() => recipeOf(clip), { code: 'handle' });
});

test('memory stays flat over many different texts and objects, and an old recipe still builds', () => {
  const old = [recipeOf('attribute: x; to: 8'), recipeOf({ attribute: 'x', to: 8 })];
  const sizeAfter = (first) => {
    for (let i = first; i < first + 3000; i++) {
      const step = { mode: 'move', end: [i, 0, 0] };
      for (const source of [`attribute: name${i}; to: ${i}`, { attribute: `name${i}`, to: i }, { steps: [step, step] }]) {
        wasm.clip_release(recipeOf(source).build(engine, NUMBER).address);
      }
      assert.throws(() => recipeOf({ steps: [step, { mode: 'move' }] }).build(engine, NUMBER), { step: 1 });
    }
    for (const recipe of old) assert.deepEqual(valuesOf(recipe, NUMBER, [0], 500), [4]);
    return wasm.memory.buffer.byteLength;
  };
  assert.equal(sizeAfter(0), sizeAfter(3000));
});

test('timing defaults to 500 ms of ease-out-quad, with no gap between cycles', () => {
  assert.deepEqual(valuesOf(to(8, {}), NUMBER, [0], 250, 500), [6, 8]);
  assert.deepEqual(valuesOf(to(8, { duration: 100, delay: 50, repeat: 1 }), NUMBER, [0], 100, 200), [6, 6]);
  assert.deepEqual(valuesOf(to([8, 0], { durations: [100, 200], easing: 'linear' }), NUMBER, [0], 200), [4]);
});

test('a value may be relative, in radians, or an Euler in its own order', () => {
  near(valuesOf(to('+=4'), NUMBER, [1], 50), [3]);
  near(valuesOf(to(['-=4', 2, `${Math.PI}rad`]), EULER, [1, 1, 1], 100), [-3, 2, 180], 1e-4);
  near(valuesOf(to(['+=1', 5, '+=1']), NUMBER, [1], 100), [6]);
  near(valuesOf(to(new Euler(1, 2, 3, 'ZYX')), EULER, [0, 0, 0], 100), [1, 2, 3].map((angle) => (angle * 180) / Math.PI), 1e-4);
  assert.throws(() => to([1, 2]).build(engine, VEC3), { property: 'it', message: /^it: expected 3 numbers/ });
  assert.throws(() => to(undefined).build(engine, NUMBER), { message: /^it: .*"undefined"/ });
});

test('backwards, it goes from the values to the initial one, and shows the first at once', () => {
  assert.deepEqual(valuesOf(to(8, { ...linear, delay: 100 }, true), NUMBER, [2], 0, 150, 999), [8, 5, 2]);
  assert.deepEqual(valuesOf(to([8, 4], linear, true), NUMBER, [2], 0, 50, 75), [8, 4, 3]);
  assert.deepEqual(valuesOf(to('+=6', linear, true), NUMBER, [2], 0, 50, 100), [8, 5, 2]);
  assert.deepEqual(valuesOf(to(8, { spring: 'bouncy' }, true), NUMBER, [2], 0, 90, 5000), valuesOf(to(2, { spring: 'bouncy' }), NUMBER, [8], 0, 90, 5000));
  assert.deepEqual(valuesOf(to(0xff0000, linear, true), COLOR, [0, 0, 1], 0, 100), [1, 0, 0, 0, 0, 1]);
});

test('a function is an easing, and is sampled once', () => {
  let calls = 0;
  const easing = (t) => (calls++, Math.abs(Math.sin(9 * t)) * (1 - t) + t);
  const times = Array.from({ length: 28 }, (_, i) => 3.7 * i);
  const [values, after] = [valuesOf(to(1, { dur: 100, easing }), NUMBER, [0], ...times), calls];
  to(2, { easing });
  assert.equal(calls, after);
  near(values, times.map((time) => easing(time / 100)), 1e-3);
  assert.throws(() => to(1, { easing: () => NaN }), { code: 'value', property: 'easing' });
});

test('a spring is a name, a feel or physics', () => {
  const path = (spring, more) => valuesOf(to(1, { spring, ...more }), NUMBER, [0], 50, 200, 400);
  const omega = (2 * Math.PI) / 0.5;
  assert.deepEqual(path({ duration: 500, bounce: 0.3 }), path('bouncy'));
  assert.deepEqual(path({}), path('smooth'));
  near(path({ stiffness: 2 * omega ** 2, damping: 2 * 2 * 0.7 * omega, mass: 2 }), path('bouncy'));
  assert.ok(path('smooth', { velocity: 20 })[0] > path('smooth')[0] + 0.3);
  for (const wrong of [{ stifness: 1 }, { damping: 0 }, { bounce: 0.1, mass: 2 }]) assert.throws(() => path(wrong), { name: 'InbetweenError' });
  assert.throws(() => path('smooth', { dur: 100 }), { property: 'dur' });
});

test('an unknown name gets one warning, with the nearest right one', (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  for (let i = 0; i < 2; i++) timingOf({ ease: 'linear', staggr: 1, stagger: 1, colour: 1 }, ['stagger']);
  warnOfUnknown('updat', ['end', 'update'], 'event');
  assert.deepEqual(warn.mock.calls.map((call) => call.arguments[0]), [
    'inbetween: unknown option "ease"; did you mean "easing"?',
    'inbetween: unknown option "staggr"; did you mean "stagger"?',
    'inbetween: unknown option "colour"',
    'inbetween: unknown event "updat"; did you mean "update"?',
  ]);
});

test('a time option is a number of ms or a time text, and an error names the option', () => {
  assert.deepEqual([5, -5, '0.3s', ' 250 ms ', '12'].map((time) => millisecondsOf('delay', time)), [5, -5, 300, 250, 12]);
  for (const wrong of [NaN, Infinity, 5e12, -1, '-1s', '', 'soon', '1s 2s', '50%', null, undefined, [1]]) {
    assert.throws(() => millisecondsOf('fade', wrong, 0), { code: 'value', property: 'fade', message: /^fade: .*from 0 to 4e12/ });
  }
});

test('each part of the engine links only the readers that it needs', async () => {
  // A reader's messages are in memory only if the reader is linked.
  const messages = { keyframes: 'expected an easing', splitter: 'name: value', tween: 'does not apply', dialects: 'is read as ms' };
  const readersOf = async (loader) => {
    const { load } = await bundle(`export { ${loader} as load } from './js/wasm/engine.wasm';`);
    const memory = Buffer.from(load().wasm.memory.buffer);
    return Object.keys(messages).filter((reader) => memory.includes(messages[reader]));
  };
  assert.deepEqual(await readersOf('loadAnimator'), ['keyframes']);
  assert.deepEqual(await readersOf('loadMarkup'), ['keyframes', 'splitter', 'tween']);
  assert.deepEqual(await readersOf('loadDialects'), Object.keys(messages));
});
