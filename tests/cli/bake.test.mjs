// `bake`: each file is validated, and played in three.js beside `inbetween sample`.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith, inbetween } from './support/inbetween.mjs';
import { angle, distance, sampleRows, scatter } from './support/compare.mjs';
import { assertValid, play, unpack } from './support/gltf.mjs';

const folder = folderWith(test);
const EXACT = 2e-5;
let files = 0;

async function bake(words, extension = 'glb') {
  const path = join(folder, `${files++}.${extension}`);
  const result = inbetween(['bake', ...words, '-o', path]);
  assert.equal(result.status, 0, result.stderr);
  await assertValid(path);
  const { json } = unpack(path);
  const samplers = json.animations[0].samplers.map((sampler) => ({
    interpolation: sampler.interpolation,
    keys: json.accessors[sampler.input].count,
  }));
  return { ...result, ...(await play(path)), samplers };
}

/** The worst error of any channel. `channel` is where a lone value goes. */
function worstError(baked, text, channel, offset = 0) {
  const times = scatter(500).map((fraction) => fraction * baked.duration);
  const rows = sampleRows(text, times.map((time) => time + offset));
  const errors = rows.flatMap((row, i) => {
    const node = baked.at(times[i]);
    return Object.entries(row).slice(1).map(([name, value]) => {
      const target = name === 'value' ? channel : name;
      if (target === 'rotation') return angle(node.quaternion.toArray(), value);
      return distance(node[target].toArray(), value);
    });
  });
  return Math.max(...errors);
}

const PATH = 'attribute: position; to: 4 0 0, 4 3 -2, -1 1 5, 0 0 0';
const UNEVEN = `${PATH}; keys: 0, 0.1, 0.45, 0.6, 1`;

// The text, its channel, and the sampler that says it exactly.
for (const [text, channel, interpolation, keys] of [
  [UNEVEN, 'position', 'LINEAR', 5],
  [`${PATH}; keys: 0.2, 0.5, 0.5, 0.7, 0.9; delay: 300`, 'position', 'LINEAR', 7],
  [`${PATH}; pace: constant`, 'position', 'LINEAR', 5],
  [`${UNEVEN}; yoyo: true; repeat: 1; speed: 2`, 'position', 'LINEAR', 9],
  [`${UNEVEN}; speed: -2; delay: 200`, 'position', 'LINEAR', 6],
  [`${UNEVEN}; interpolation: step`, 'position', 'STEP', 5],
  [`${UNEVEN}; interpolation: spline`, 'position', 'CUBICSPLINE', 5],
  ['attribute: position; to: 4 0 0, 4 0 0, -1 1 5; interpolation: spline', 'position', 'CUBICSPLINE', 4],
  [`${UNEVEN}; interpolation: catmullrom`, 'position', 'CUBICSPLINE', 5],
  [`${UNEVEN}; easing: ease-in-cubic, linear, ease-out-quad`, 'position', 'CUBICSPLINE', 5],
  [`${PATH}; easing: ease-in-quad`, 'position', 'CUBICSPLINE', 5],
  ['attribute: position; to: 1 2 0, 3 2 0, 4 0 0; interpolation: bezier', 'position', 'CUBICSPLINE', 2],
  ['attribute: position; to: 0 3 0; easing: ease-out-bounce', 'position', 'CUBICSPLINE', 5],
  ['attribute: position; to: 0 3 0; easing: steps(4)', 'position', 'STEP', 5],
  ['attribute: scale; to: 2 3 4; repeat: 2; delay: 100; fill: none', 'scale', 'LINEAR', 10],
  ['attribute: scale; to: 2 3 4; repeat: 1; direction: alternate; delay: -250', 'scale', 'LINEAR', 3],
  ['attribute: position; to: 0 3 0; easing: linear(0, 1.2 40%, 0.5 40%, 0.9, 1)', 'position', 'LINEAR', 5],
  [`${PATH}; easing: linear(0, 0.6 20%, 0.4, 1)`, 'position', 'LINEAR', 9],
  ['attribute: position; from: 1 0 0; to: +=3 0 0, +=0 4 0; pace: constant', 'position', 'LINEAR', 3],
  ['attribute: position; to: 1 2 0, 3 0 0; repeat: 3; accumulate: true', 'position', 'LINEAR', 9],
  ['to: 0 350 0; shortest: true', 'rotation', 'LINEAR', 2],
  ['attribute: quaternion; to: 0 0.6 0 -0.8', 'rotation', 'LINEAR', 2],
  ['to: 0 360 0', 'rotation', 'LINEAR', 5],
  ['to: 0 180 0', 'rotation', 'LINEAR', 3],
  ['to: 0 0 -23040; dur: 64000', 'rotation', 'LINEAR', 257],
  ['to: 40 90 0, -30 170 20; interpolation: slerp', 'rotation', 'LINEAR', 3],
  ['attribute: quaternion; to: 0 0.6 0 0.8; interpolation: slerp', 'rotation', 'LINEAR', 2],
  ['mode: move; start: 1 0 0; end: 4 2 -3; duration: 700; currentTime: 0.25', 'position', 'LINEAR', 2],
  ['mode: rotate; end: 20 120 0; duration: 500', 'rotation', 'LINEAR', 2],
  ['mode: rotate-continuous; direction: 1 2 3; speed: -45', 'rotation', 'LINEAR', 5],
  ['mode: move-continuous; movement: 0 0 10; duration: 2s; easing: ease-in-quad', 'position', 'CUBICSPLINE', 2],
]) {
  test(`exact: ${text}`, async () => {
    const baked = await bake([text]);
    assert.deepEqual(baked.samplers, [{ interpolation, keys }]);
    assert.match(baked.stdout, /exact/);
    const error = worstError(baked, text, channel);
    assert.ok(error <= (keys > 100 ? 1e-4 : EXACT), `off by ${error}`);
  });
}

// The text, its channel, and the most keys that it should take.
for (const [text, channel, most] of [
  [`${PATH}; easing: ease-in-out-elastic`, 'position', 60],
  [`${UNEVEN}; easing: ease-in-circ, ease-out-expo, ease-in-expo, cubic-bezier(0.9, -1, 0.1, 2)`, 'position', 70],
  [`${PATH}; interpolation: step; easing: ease-in-out-back`, 'position', 8],
  [`${PATH}; interpolation: spline; pace: constant; orient: -z; dur: 8000`, 'position', 120],
  [`${PATH}; orient: +z`, 'position', 12],
  ['attribute: position; to: 0 2 0; spring: bouncy', 'position', 10],
  ['attribute: scale; to: 0 0 0; spring: bouncy; clamp: true', 'scale', 10],
  ['attribute: scale; to: 1 1 1; velocity: 9 0 0; stiffness: 900; damping: 3', 'scale', 70],
  ['attribute: quaternion; to: 0 0.6 0 0.8; spring: bouncy; velocity: 300 0 0', 'rotation', 14],
  ['to: 300 720 -200; dur: 3000', 'rotation', 30],
  ['to: 0 900 0; easing: ease-in-out-sine', 'rotation', 20],
  ['to: 80 90 0, -30 170 20, 0 0 0; keys: 0, 0.2, 0.7, 1; interpolation: squad', 'rotation', 30],
  ['to: 80 90 0, 80 90 0, -30 170 20; interpolation: squad', 'rotation', 30],
  ['attribute: object3D.quaternion; to: 0 1 0 0', 'rotation', 12],
  ['to: 90 0 0, 90 40 0, 0 0 90; interpolation: slerp', 'rotation', 12],
  ['mode: move; end: 4 2 -3; duration: 700; faceDirection: true; easing: ease-out-sine', 'position', 6],
  ['mode: rotate-continuous; direction: 0 1 0; speed: 720; duration: 3s; easing: ease-out-bounce', 'rotation', 40],
  ['mode: move-rotate-scale; positionEnd: 1 2 3; rotationEnd: 0 150 40; scaleEnd: 2 0 2; duration: 900; easing: ease-out-back', 'position', 8],
]) {
  test(`within the tolerance: ${text}`, async () => {
    const baked = await bake([text], 'gltf');
    const error = worstError(baked, text, channel);
    assert.ok(error <= 0.001, `off by ${error}`);
    assert.ok(baked.samplers.every(({ keys }) => keys <= most), baked.stdout);
  });
}

test('a tighter tolerance is kept, with more keys', async () => {
  const text = 'attribute: position; to: 0 2 0; easing: ease-out-elastic';
  let fewer = 0;
  for (const tolerance of [0.05, 0.001, 0.00002]) {
    const baked = await bake([text, '--tolerance', String(tolerance)]);
    assert.ok(worstError(baked, text, 'position') <= tolerance);
    assert.ok(baked.samplers[0].keys > fewer);
    fewer = baked.samplers[0].keys;
  }
});

test('at the instant of a jump, the later value holds', async () => {
  for (const interpolation of ['linear', 'spline']) {
    const baked = await bake([
      `attribute: position; to: 1 0 0, 9 0 0, 5 0 0; keys: 0, 0.1, 0.1, 1; interpolation: ${interpolation}`,
    ]);
    assert.ok(Math.abs(baked.at(99.999).position.x - 1) < 1e-4);
    assert.ok(Math.abs(baked.at(100).position.x - 9) < 1e-4);
  }
});

test('single components of several motions share a channel', async () => {
  const baked = await bake([
    'attribute: position.y; to: 2; dur: 500',
    'attribute: object3D.position.x; from: 1; to: -3',
    'attribute: rotation.y; to: 400',
    'attribute: rotation.x; to: 30',
    'attribute: scale.z; to: 3',
  ]);
  assert.deepEqual(baked.samplers[0], { interpolation: 'LINEAR', keys: 3 });
  const node = baked.at(750);
  assert.ok(distance(node.position.toArray(), [-2, 2, 0]) < EXACT);
  assert.ok(angle(node.quaternion.toArray(), [22.5, 300, 0]) < 0.001);
  assert.ok(distance(node.scale.toArray(), [1, 1, 2.5]) < EXACT);
});

test('endless motions bake their common period, ending where a cycle ends', async () => {
  const baked = await bake([
    'attribute: position; to: 3 0 0; dur: 1500; repeat: indefinite',
    'mode: rotate-continuous; direction: 0 1 0; speed: 180',
  ]);
  assert.equal(baked.duration, 6000);
  assert.equal(baked.at(6000).position.x, 3);
});

test('a loop with a delay is baked as it plays once under way', async () => {
  const text = 'attribute: position; to: 3 0 0; delay: 500; repeat: indefinite; direction: alternate';
  const baked = await bake([text]);
  assert.equal(baked.duration, 3000);
  assert.ok(worstError(baked, text, 'position', 30000) < EXACT);
  assert.match(baked.stderr, /once under way/);
});

test('a loop with a negative speed runs backwards', async () => {
  const text = `${UNEVEN}; repeat: indefinite; speed: -0.5`;
  const baked = await bake([text]);
  assert.deepEqual([baked.duration, baked.samplers[0].keys], [2000, 5]);
  assert.ok(distance(baked.at(800).position.toArray(), [-1, 1, 5]) < EXACT);
});

test('--until bounds a motion that never repeats', async () => {
  const baked = await bake(['mode: move-continuous; movement: 0 0 2', '--until', '2500']);
  assert.deepEqual([baked.duration, baked.at(2500).position.z], [2500, 5]);
});

test('a motion of no length is one key', async () => {
  const baked = await bake(['attribute: position; to: 1 2 3; dur: 0']);
  assert.deepEqual(baked.at(0).position.toArray(), [1, 2, 3]);
});

test('what glTF cannot hold is said', async () => {
  assert.match((await bake(['to: 0 90 0; begin: click'])).stderr, /no events/);
  assert.match((await bake(['to: 0 90 0; weight: 0.5'])).stderr, /no layers/);
  const late = await bake(['attribute: position; to: 100 0 0; delay: 3600000.1; dur: 100']);
  assert.match(late.stderr, /32-bit numbers hold the translation only/);
});

for (const [words, status, message] of [
  [['mode: move-continuous; movement: 0 0 2'], 1, /never repeats.*--until/],
  [['to: 0 9 0; repeat: indefinite', 'attribute: scale; to: 2 2 2'], 1, /one motion ends.*--until/],
  [['to: 0 9 0; repeat: indefinite', 'attribute: scale; to: 2 2 2; dur: 1001; repeat: indefinite'], 1, /--until/],
  [['attribute: material.color; from: red; to: blue'], 1, /not "material.color"/],
  [['mode: texture-move-continuous; direction: 0 1; speed: 1'], 1, /not a texture/],
  [['to: 0 9 0', 'attribute: position; to: 1 0 0; orient: +z'], 1, /1 and 2 both drive the rotation/],
  [['to: 0 9 0; speed: 0'], 1, /speed of 0/],
  [['to: 0 9 0; dur: 1; repeat: 2000000000'], 1, /more than 1000000 keys/],
  [['attribute: position; to: 0 2 0; easing: ease-out-elastic; repeat: 200000'], 1, /more than 1000000 keys/],
  [['mode: rotate-continuous; direction: 0 1 0; speed: 45', '--until', '4e12'], 1, /more than 1000000 keys/],
  [['to: 0 1e9 0; dur: 1000s'], 1, /more than 1000000 keys/],
  [['attribute: position; to: 1 0 0; stiffness: 1e4; damping: 0.0021; repeat: 9'], 1, /more than 1000000 keys/],
  [['to: 0 9 0; durr: 5'], 1, /durr/],
  [['to: 0 9 0', '--tolerance', '0'], 2, /tolerance/],
  [['to: 0 9 0', '--node', 'Cube'], 2, /--into/],
  [[], 2, /nothing to bake/],
]) {
  test(`refuses ${words.join(' | ')}`, () => {
    const path = join(folder, 'refused.glb');
    const result = inbetween(['bake', ...words, '-o', path]);
    assert.match(result.stderr, message);
    assert.deepEqual([result.status, existsSync(path)], [status, false]);
  });
}
