// The takeover of `animation-mixer`, held to aframe-extras. SEEDS sets how many random scenes are played, and MODEL
// names a file to play in place of the example character.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { exportCharacter } from '../support/character.mjs';
import { randomMixers } from './oracle/mixer-scenes.mjs';
import { startBrowser } from './support/browser.mjs';
import { aframePath, EXTRAS_PATH, LATEST, openScene, SCRIPT } from './support/scene.mjs';

const TAKEOVER = { src: SCRIPT, 'data-replace': 'animation-mixer' };
const PLAY = '/tests/browser/oracle/play-mixers.js';

const browser = await startBrowser();
after(() => browser.close());

const { MODEL, SEEDS = 1 } = process.env;
const url = browser.server.publish(MODEL ? readFileSync(MODEL) : await exportCharacter(), { extension: '.glb' });
const MARKUP = `<a-entity id="model" gltf-model="${url}" animation-mixer></a-entity>`;

async function open(...scripts) {
  const page = await openScene(browser, LATEST, MARKUP, { scripts: [aframePath(LATEST), ...scripts, PLAY] });
  await page.waitForFunction(() => document.querySelector('#model').getObject3D('mesh'), null, { polling: 10 });
  return page;
}

const theirs = await open(EXTRAS_PATH);
const names = await theirs.$eval('#model', (el) => el.getObject3D('mesh').animations.map(({ name }) => name));
const componentsOf = (page) => page.evaluate(() => Object.keys(AFRAME.components));

async function compare(ours, scene) {
  const play = async (page) => JSON.parse(await page.evaluate(async (values) => JSON.stringify(await window.playMixers(...values)), [scene, url]));
  const [expected, actual] = await Promise.all([theirs, ours].map(play));
  const within = 2e-4 * expected.flatMap(({ poses }) => poses.at(-1)).reduce((most, part) => Math.max(most, Math.abs(part)), 0);
  const faults = scene.entities.flatMap((entity, i) => {
    const misses = expected[i].poses.map((pose, at) => Math.max(0, ...pose.map((part, c) => Math.abs(part - actual[i].poses[at][c]))));
    const frame = misses.findIndex((miss) => !(miss <= within));
    const differing = ['events', 'data'].find((name) => `${actual[i][name]}` !== `${expected[i][name]}`);
    if (frame < 0 && !differing) return [];
    const what = differing ? `${actual[i][differing]}\n  not ${expected[i][differing]}` : `frame ${frame}: off by ${misses.slice(frame, frame + 3)}`;
    const done = entity.script.flatMap((action, at) => (action ? [`${at} ${action}`] : []));
    return [`${entity.markup}\n  on ${entity.reply}\n  ${done.join(' / ')}\n  ${what}\n  ${expected[i].events.filter((event) => Math.abs(parseInt(event) - frame) < 2)}`];
  });
  assert.ok(faults.length === 0, `${faults.length} entities differ:\n${faults.slice(0, 4).join('\n')}`);
  assert.ok(expected.flatMap(({ events }) => events).length > scene.entities.length / 4, 'the scene does something');
  assert.deepEqual(ours.messages, theirs.messages);
}

const ORDERS = { 'with no aframe-extras': [TAKEOVER], 'after aframe-extras': [EXTRAS_PATH, TAKEOVER], 'ahead of aframe-extras': [TAKEOVER, EXTRAS_PATH] };

for (const [index, [order, scripts]] of Object.entries(ORDERS).entries()) {
  test(`loaded ${order}, random markup and scripts give that script's poses, events and data`, async () => {
    const ours = await open(...scripts);
    for (let seed = 1; seed <= SEEDS; seed++) await compare(ours, randomMixers(7919 * (3 * seed + index), names, 24, 60));

    const present = await componentsOf(ours);
    const lacking = (await componentsOf(theirs)).filter((name) => !present.includes(name));
    assert.equal(lacking.length === 0, scripts.length > 1, 'the rest of aframe-extras is registered');
    await ours.$eval('#model', ({ components }) => [0, 1].forEach(() => components['animation-mixer'].mixer));
    assert.equal(ours.messages.length, theirs.messages.length + 1);
    assert.match(ours.messages.at(-1).text, /^inbetween: animation-mixer has been taken over.*keyframes/);
    await ours.close();
  });
}

test('animation-mixer is left alone unless it is named', async () => {
  const page = await open({ src: SCRIPT, 'data-replace': 'animation' }, EXTRAS_PATH);
  assert.ok(await page.$eval('#model', ({ components }) => Object.hasOwn(components['animation-mixer'], 'mixer')));
  await page.close();
});

test("an action on another root moves that root, as aframe-extras' does", async () => {
  const ours = await open(TAKEOVER);
  const [expected, actual] = await Promise.all([theirs, ours].map((page) => page.$eval('#model', ({ components }) => {
    const { THREE } = AFRAME;
    const { mixer } = components['animation-mixer'];
    const clip = new THREE.AnimationClip('Slide', 1, [new THREE.VectorKeyframeTrack('.position', [0, 1], [0, 0, 0, 4, 0, 0])]);
    const props = [0, 1].map(() => Object.assign(new THREE.Group(), { animations: [clip] }));
    mixer.clipAction(clip, props[0]).play();
    mixer.clipAction('Slide', props[1]).setEffectiveTimeScale(2).play();
    mixer.update(0.25);
    return [...props, mixer.getRoot()].map(({ position }) => +position.x.toFixed(4));
  })));
  assert.deepEqual([expected, actual], [[1, 2, 0], [1, 2, 0]]);
  await ours.close();
});

test("a page's own animation-mixer is left alone, with a warning, whichever script comes first", async () => {
  const own = browser.server.publish("AFRAME.registerComponent('animation-mixer', { init() { this.el.ownMixer = true; } });", { extension: '.js' });
  for (const scripts of [[own, TAKEOVER], [TAKEOVER, own]]) {
    const page = await open(...scripts);
    assert.equal(await page.$eval('#model', (el) => el.ownMixer), true);
    assert.equal(page.messages.filter(({ text }) => /animation-mixer is not the one from aframe-extras/.test(text)).length, 1);
    await page.close();
  }
});
