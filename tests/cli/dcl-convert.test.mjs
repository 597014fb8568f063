// `convert --to dcl`: the code runs on the real SDK with our runtime, beside the keyframes.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { transformSync } from 'esbuild';
import { Euler, MathUtils, Matrix4, Quaternion } from 'three';
import ts from 'typescript';
import { seeded } from '../js/support/checks.mjs';
import { assertAt, COMPLETED, createScene, degreesBetween, ecs, vector } from '../js/support/dcl.mjs';
import { folderWith, inbetween } from './support/inbetween.mjs';
import { randomMotion } from './support/motions.mjs';

function convert(text, ...options) {
  const result = inbetween(['convert', '--to', 'dcl', text, ...options]);
  assert.equal(result.status, 0, result.stderr);
  return result;
}

async function start(code, options) {
  const scene = createScene(options);
  const sdk = { ...ecs, Tween: scene.Tween, TweenSequence: scene.TweenSequence, timers: ecs.createTimers(scene.engine) };
  const module = { exports: {} };
  new Function('require', 'module', transformSync(code, { loader: 'ts', format: 'cjs' }).code)(() => sdk, module);
  await scene.tick(() => module.exports.animate(scene.entity));
  return scene;
}

/** By conjugating the matrix, which is not how the command does it. */
function mirrored(quaternion) {
  const mirror = new Matrix4().makeScale(1, 1, -1);
  const matrix = new Matrix4().makeRotationFromQuaternion(quaternion).premultiply(mirror).multiply(mirror);
  return new Quaternion().setFromRotationMatrix(matrix);
}

const apart = (actual, expected) => Math.hypot(...Object.values(actual).map((part, i) => part - expected[i]));
const turnApart = (actual, expected) => MathUtils.degToRad(degreesBetween(actual, mirrored(expected)));

// How far the runtime's entity is from a row of `inbetween sample`.
const ERRORS = {
  position: ({ position, rotation }, [x, y, z, ...facing]) =>
    Math.max(apart(position, [x, y, -z]), facing.length ? turnApart(rotation, new Quaternion(...facing)) : 0),
  rotation: ({ rotation }, angles) => turnApart(rotation, new Quaternion().setFromEuler(new Euler(...angles.map(MathUtils.degToRad), 'YXZ'))),
  quaternion: ({ rotation }, value) => turnApart(rotation, new Quaternion(...value).normalize()),
  scale: ({ scale }, value) => apart(scale, value),
  'material.offset': ({ offset }, value) => apart(offset, value),
  'material.repeat': ({ tiling }, value) => apart(tiling, value),
  'position.z': ({ position }, [z]) => apart(position, [0, 0, -z]),
  'rotation.x': (pose, [x]) => ERRORS.rotation(pose, [x, 0, 0]),
};

async function worstError(attribute, text, code) {
  const random = seeded(7);
  const times = Array.from({ length: 1500 }, (_, i) => Number((i * 5 + random(0.01, 4.99)).toFixed(3)));
  const rows = inbetween(['sample', text, '--at', times.join()]).stdout.trim().split('\n').slice(1);
  assert.equal(rows.length, times.length);
  const scene = await start(code);
  const { runtime, entity } = scene;
  let worst = 0;
  for (const row of rows) {
    const [time, ...value] = row.split(',').map(Number);
    // Ticks fall on quarter seconds, as do the timers.
    while (code.includes('timers') && Math.floor(runtime.time / 250) < Math.floor(time / 250)) {
      runtime.advance(Math.floor(runtime.time / 250 + 1) * 250);
      await scene.engine.update(0.25);
    }
    runtime.advance(time);
    worst = Math.max(worst, ERRORS[attribute]({ ...runtime.transform(entity), ...runtime.texture(entity) }, value));
  }
  runtime.dispose();
  return worst;
}

const PATH = 'from: 0 1 2; to: 3 1 -2, 3 4 0, -1 0 1';
const ONE = 'from: 1 2 3; to: 4 0 -5';

// With a count, the result is exact in that many tweens.
const CASES = [
  ['position', ONE, 1],
  ['position', `${PATH}; keys: 0.1, 0.3, 0.5, 0.9; easing: ease-in-quad, ease-out-bounce, easeInOutElastic`, 5],
  ['position', `${PATH}; keys: 0, 0.5, 0.5, 1; repeat: 2`, 6],
  ['position', `${PATH}; dur: 600; delay: -200; repeatDelay: 100; repeat: 8; yoyo: true`, 34],
  ['position', `${PATH}; keys: 0, 0, 1, 1; easing: ease-in-expo`, 2],
  ['position', `${PATH}; interpolation: step`, 4],
  ['position', `${PATH}; durations: 200, 300, 500; easing: ease-in-circ; yoyo: true; repeat: indefinite`, 6],
  ['position', `${PATH}; keys: 0, 0.5, 0.5, 1; easing: ease-out-expo; yoyo: true; repeat: 1`, 4],
  ['position', `${PATH}; pace: constant`, 3],
  ['position', `${ONE}; easing: ease-out-back; direction: alternate; repeat: indefinite`, 2],
  ['position', `${ONE}; easing: ease-in-sine; direction: reverse; speed: 0.5`, 1],
  ['position', `${ONE}; easing: steps(4)`, 5],
  ['position', `${ONE}; easing: ease-in-quad; repeat: 4; accumulate: true`, 5],
  ['rotation', 'from: 0 10 0; to: 0 350 0; shortest: true', 1],
  ['quaternion', 'from: 0 0 0 1; to: 0 0.8 0 0.6', 1],
  ['position', `${ONE}; dur: 0; delay: 300`, 2],
  ['position', `${ONE}; dur: 0; repeat: indefinite`, 1],
  ['position', `${ONE}; paused: true`, 1],
  ['position', `${ONE}; delay: -2250; repeat: indefinite`, 2],
  ['position', `${ONE}; delay: 250; repeatDelay: 600; repeat: indefinite; yoyo: true`, 5],
  ['position', `${ONE}; delay: 1000; repeatDelay: 250; repeat: indefinite; fill: both`, 2],
  ['position', `${ONE}; delay: 500; repeatDelay: 0; repeat: indefinite`, 1],
  ...['forwards', 'backwards', 'both', 'none'].flatMap((fill) => [
    ['position', `${ONE}; delay: 400; repeat: indefinite; fill: ${fill}`, 2],
    ['position', `${ONE}; delay: 400; repeat: 1; fill: ${fill}`, ['backwards', 'none'].includes(fill) ? 5 : 4],
  ]),
  ['position', 'from: 0 0 0; to: 2 0 0, 2 0 -3; orient: -z', 2],
  ['position', `${PATH}; dur: 7s`, 3],
  ['position', 'from: 1 0 0; to: +=3 0 0, +=0 4 0', 2],
  ['position', `${ONE}; easing: linear(0, 1.2 40%, 0.5 40%, 0.9, 1)`, 3],
  ['position.z', 'to: 5, -1; repeat: 1', 4],
  ['rotation', 'from: 10 20 30; to: 10 80 30; easing: ease-in-out-quart', 1],
  ['rotation', 'to: 0 360 0; repeat: indefinite', 3],
  ['rotation', 'to: 0 0 -180', 2],
  ['rotation', 'to: 0 8640 0; dur: 6s', 50],
  ['rotation', 'to: 40 70 10, -80 0 200; interpolation: slerp', 2],
  ['quaternion', 'from: 0 0 0 1; to: 0.6 0 0 0.8; interpolation: slerp', 1],
  ['rotation.x', 'to: 200, -90', 4],
  ['scale', 'to: 4 3 2, 0 0 0; keys: 0, 0.1, 1; repeat: indefinite', 2],
  ['material.offset', 'to: 0 1; repeat: indefinite', 1],
  ['material.repeat', 'to: 2 3; delay: 100; repeat: indefinite', 2],
  ['position', `${PATH}; interpolation: catmullrom; repeat: indefinite`],
  ['position', `${PATH}; interpolation: bezier; yoyo: true; repeat: 1`],
  ['position', `${PATH}; interpolation: spline; pace: constant; orient: +z; dur: 4s`],
  ['position', `${PATH}; easing: ease-in-out-elastic; dur: 5s`],
  ['position', `${PATH}; easing: ease-out-bounce; dur: 5s`],
  ['position', `${ONE}; easing: cubic-bezier(0.2, 1.5, 0.4, 0.1); delay: -300`],
  ['position', `${ONE}; spring: bouncy`],
  ['position', 'to: 0 2 0; stiffness: 170; damping: 5; velocity: 4 0 0; delay: 250; repeat: 1'],
  ['rotation', 'to: 0 200 0; spring: 2s 0.5'],
  ['rotation', 'to: 90 180 45; dur: 3s'],
  ['rotation', 'to: 0 720 0; easing: ease-in-out-quad; dur: 3s'],
  ['rotation', 'to: 40 70 10, -80 0 200, 0 0 0; interpolation: squad; dur: 3s'],
];

for (const [attribute, rest, count] of CASES) {
  const text = `attribute: ${attribute}; ${rest}`;
  test(text, async () => {
    const code = convert(text).stdout;
    const error = await worstError(attribute, text, code);
    assert.ok(error <= (count ? 5e-5 : 1e-3), `it strays by ${error}`);
    assert.match(code.split('\n')[0], count ? new RegExp(`^// ${count} tween.*exact`) : /within 0\.001/);
  });
}

test('random motions stay within the tolerance', async () => {
  for (let seed = 1; seed <= Number(process.env.CASES ?? 5); seed++) {
    const text = randomMotion(seeded(seed * 7919), { tweens: false, sizes: [0.1, 3], delays: [250, -100] });
    const error = await worstError(/attribute: (\w+)/.exec(text)[1], text, convert(text, '--tolerance', '0.005').stdout);
    assert.ok(error <= 0.005, `${text}: it strays by ${error}`);
  }
});

test('each of many evenly spaced keys is one exact tween', () => {
  const values = Array.from({ length: 701 }, (_, i) => `${i % 3} ${i % 7} ${i % 2}`);
  assert.match(convert(`attribute: position; from: 9 9 9; to: ${values}; dur: 600s`).stdout, /^\/\/ 701 tweens.*exact/);
});

test('a larger tolerance takes fewer tweens, and is kept', async () => {
  const text = `attribute: position; ${PATH}; interpolation: catmullrom; dur: 7s`;
  const [fine, coarse] = ['0.0001', '0.05'].map((tolerance) => convert(text, '--tolerance', tolerance).stdout);
  assert.ok(await worstError('position', text, fine) <= 0.0001 && await worstError('position', text, coarse) <= 0.05);
  assert.ok(coarse.length * 10 < fine.length);
});

test('the SDK can play the sequence too, and --initial is where it starts', async () => {
  const { stdout, stderr } = convert('attribute: position.z; to: 5, 1; delay: 100; dur: 400', '--initial', '7 8 3');
  assert.equal(stderr, '');
  const scene = await start(stdout, { sdkSequences: true });
  scene.Transform.create(scene.entity, { position: vector(7, 8, -3) });
  const depths = [];
  for (let tick = 0; tick < 40; tick++) {
    await scene.run(50, 50);
    depths.push(scene.position.z);
  }
  assert.deepEqual([...new Set(depths)], [-3, -3.5, -4, -4.5, -5, -2, -1]);
  assertAt(scene.position, [7, 8, -1], 0);
  assert.equal(scene.state, COMPLETED);
});

test("the code passes tsc --strict against the SDK's types", (t) => {
  const folder = folderWith(t);
  const files = [
    `attribute: position; ${PATH}; orient: +z; delay: 1s; repeatDelay: 0; repeat: indefinite; fill: both`,
    'attribute: material.repeat; to: 2 3; delay: 100; paused: true; easing: ease-in-out-back',
    'to: 0 90 0',
  ].map((text, i) => {
    writeFileSync(join(folder, `${i}.ts`), convert(text).stdout);
    return join(folder, `${i}.ts`);
  });
  const types = fileURLToPath(new URL('../../node_modules/@dcl/ecs/dist/index.d.ts', import.meta.url));
  const program = ts.createProgram(files, {
    strict: true, noUnusedLocals: true, skipLibCheck: true, types: [], lib: ['lib.es2020.d.ts'], target: ts.ScriptTarget.ES2020,
    moduleResolution: ts.ModuleResolutionKind.Bundler, paths: { '@dcl/sdk/ecs': [types] },
  });
  assert.deepEqual(ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText), []);
});

test("what is not carried over is named, and none of the user's text gets into the code", () => {
  const { stdout, stderr } = convert('attribute: scale.y; to: 2; begin: */boom; end: boom; frameEvents: true; weight: 0.5');
  for (const name of ['begin', 'end', 'frameEvents', 'composite and weight', 'from', 'attribute']) {
    assert.match(stdout, new RegExp(`^// ${name}: `, 'm'));
    assert.match(stderr, new RegExp(`warning: ${name}: `));
  }
  assert.doesNotMatch(stdout, /boom/);
});

test('what cannot be converted is refused', () => {
  for (const [words, status, message] of [
    [['dcl', 'attribute: color; to: red'], 1, /cannot animate "color"/],
    [['dcl', 'attribute: material.offset.z; to: 1'], 1, /cannot animate/],
    [['dcl', 'mode: move; end: 1 0 0'], 1, /tween already/],
    [['dcl', 'to: 0 90 0; speed: -1'], 1, /backwards/],
    [['dcl', 'attribute: scale; to: 2 2 2; repeat: 2000000000; dur: 1'], 1, /more than 65,536/],
    [['dcl', 'attribute: position; to: 9 0 0; stiffness: 1e4; damping: 0.01'], 1, /more than 65,536/],
    [['dcl', 'to: 0 90 0; dur: 4e12; yoyo: true; repeat: indefinite'], 1, /4e12/],
    [['dcl', 'to: 0 90 0', '--initial', '1 2'], 1, /--initial/],
    [['dcl', 'to: 0 90 0', '--tolerance', '0'], 2, /tolerance/],
    [['unity', 'to: 0 90 0'], 2, /unity/],
  ]) {
    const result = inbetween(['convert', '--to', ...words]);
    assert.deepEqual([result.status, result.stdout], [status, ''], words.join(' '));
    assert.match(result.stderr, message);
  }
});
