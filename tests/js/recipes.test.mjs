// Recipes, which hosts build clips from. They are not public, so the test bundles them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { common } from '../../scripts/build/bundles.mjs';

const contents = `export * from './js/engine/recipe'; export * from './js/engine/full'; export * from './js/engine/host';
  export * from './js/engine/properties'; export { createClip } from './js/core/clips';`;
const { outputFiles } = await build({ ...common, stdin: { contents, resolveDir: common.absWorkingDir }, format: 'esm', write: false });
const { createClip, fullEngine, listProperties, recipeOf, timingOf, useEngine, warnOfUnknown } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

useEngine(fullEngine);
const engine = fullEngine();
const { wasm } = engine;
const [NUMBER, EULER] = [1, 7];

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

test('the templates that are kept are bounded, and a recipe outlives its own', () => {
  const old = recipeOf({ attribute: 'x', to: 8 });
  const sizeAfter = (first) => {
    for (let i = first; i < first + 1500; i++) wasm.clip_release(recipeOf({ attribute: `name${i}`, to: i }).build(engine, NUMBER).address);
    assert.deepEqual(valuesOf(old, NUMBER, [0], 500), [4]);
    return wasm.memory.buffer.byteLength;
  };
  assert.equal(sizeAfter(0), sizeAfter(2000));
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
