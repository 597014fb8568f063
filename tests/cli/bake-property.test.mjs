// `bake` keeps its word: for any motion, three.js stays within the error that it states.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { seeded } from '../js/support/checks.mjs';
import { angle, distance, sampleRows } from './support/compare.mjs';
import { play } from './support/gltf.mjs';
import { folderWith, inbetween } from './support/inbetween.mjs';
import { randomMotion } from './support/motions.mjs';

const path = join(folderWith(test), 'baked.glb');
const CASES = Number(process.env.CASES ?? 20);

/** The worst error in three.js, and what the command said of it, for each channel. */
async function bake(text, tolerance, random) {
  const { status, stdout, stderr } = inbetween(['bake', text, '--tolerance', String(tolerance), '-o', path]);
  assert.equal(status, 0, `${text}: ${stderr}`);
  const baked = await play(path);
  return baked.tracks.map((track) => {
    const channel = track.name.split('.')[1];
    const name = { position: 'translation', quaternion: 'rotation', scale: 'scale' }[channel];
    const said = new RegExp(`${name} .*, (?:exact|within (.*))`).exec(stdout)[1];
    const stated = Number(said ?? tolerance);
    assert.equal(stated > tolerance, stderr.includes(`the ${name} only to about ${said}`), text);

    // Errors peak between keys, and where rounding has moved one.
    const keys = [...track.times].map((time) => time * 1000);
    const blur = (time) => Math.max(time, baked.duration / 1024) * 2 ** -21 + 2e-5;
    const slip = /step|linear\(/.test(text) ? baked.duration * 1e-6 : 0; // the engine's progress is a float too
    const jumps = keys.filter((time, i) => track.steps || time - keys[i - 1] < blur(time));
    const times = Array.from({ length: 900 }, (_, i) => {
      const key = Math.floor(random(0, keys.length - 1));
      const near = keys[key] + blur(keys[key]) * random(-0.25, 0.25);
      return [random(0, baked.duration), random(keys[key], keys[key + 1] ?? 0), near][i % 3];
    }).filter((time) => [0, baked.duration, ...jumps].every((jump) => Math.abs(time - jump) > blur(jump) + slip));
    const errors = sampleRows(text, [0, ...times]).slice(1).map((row, i) => {
      const value = row[channel === 'quaternion' ? 'rotation' : channel] ?? row.value;
      return (channel === 'quaternion' ? angle : distance)(baked.at(times[i])[channel].toArray(), value);
    });
    return { stated, error: Math.max(0, ...errors), at: times[errors.indexOf(Math.max(...errors))], warned: stated > tolerance };
  });
}

test('random motions stay within the tolerance, or within the error that a warning gives', async () => {
  const broken = [];
  let warnings = 0;
  for (let seed = 1; seed <= CASES; seed++) {
    const random = seeded(seed * 7919);
    const text = randomMotion(random);
    const tolerance = [0.001, 0.001, 0.02, 0.0001][seed % 4];
    for (const { stated, error, at, warned } of await bake(text, tolerance, random)) {
      if (!(error <= stated)) broken.push(`${text}: with ${tolerance} it states ${stated}, and is ${error} off at ${at}`);
      warnings += warned;
    }
  }
  assert.deepEqual(broken, []);
  assert.ok(warnings < CASES / 3, `${warnings} warnings`);
});

test('a corner between two 32-bit times gets a warning that is not far above the truth', async () => {
  const text = 'attribute: position; from: 0 0 0; to: 300 0 0; delay: 40001; easing: ease-out-bounce';
  const [{ stated, error }] = await bake(text, 0.001, seeded(1));
  assert.ok(error > 0.001 && error <= stated && stated < 2 * error, `it states ${stated}, and is ${error} off`);
});

test("a long eased path takes few keys, and is not chased into the engine's rounding", async () => {
  const text = `attribute: position; from: 0 0 0; to: 250 100 0, 500 0 300, 750 200 0, 1000 0 0; interpolation: spline;
    dur: 10s; easing: cubic-bezier(0.68, -0.55, 0.27, 1.55)`;
  const [{ stated, error }] = await bake(text, 0.001, seeded(1));
  assert.ok(error <= stated && stated < 0.004, `it states ${stated}, and is ${error} off`);
  assert.ok((await play(path)).tracks[0].times.length < 200);
});
