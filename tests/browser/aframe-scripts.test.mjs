// The small script: what it says of markup that it lacks, and pages that load the full script too.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';
import { aframePath, LATEST, openScene, SCRIPT, SMALL_SCRIPT, VERSIONS } from './support/scene.mjs';

const MOVE = 'attribute: position; to: 10 0 0';
const MOVER = `<a-entity class="mover" keyframes="${MOVE}"></a-entity>`;
const ON_TIMELINE = `<a-entity id="show" keyframes-timeline></a-entity><a-entity class="mover" keyframes="${MOVE}; timeline: #show"></a-entity>`;

const browser = await startBrowser();
after(() => browser.close());

/** A-Frame 1.5 and 1.6 set off this warning of three.js's by themselves. */
const messagesOf = (page) => page.messages.filter(({ text }) => !text.includes('.useLegacyLights'));

async function positionsAfter(page, delta) {
  await page.evaluate((ms) => [0, ms].forEach((each) => window.drive.step(each)), delta);
  return page.$$eval('.mover', (all) => all.map((el) => el.object3D.position.x));
}

test('markup that the small script lacks gets an error that names the full script, and the rest plays', async () => {
  const scripts = [aframePath(LATEST), { src: SMALL_SCRIPT, 'data-replace': 'animation' }];
  const page = await openScene(browser, LATEST, `${MOVER}${ON_TIMELINE}<a-entity keyframes="clip: Walk"></a-entity>`, { scripts });
  assert.deepEqual(await positionsAfter(page, 500), [5, 0]);
  const lacked = page.messages.map(({ type, text }) => [type, /([\w-]+):? needs inbetween-aframe\.min\.js/.exec(text)?.[1] ?? text]);
  assert.deepEqual(lacked.sort(), ['clip', 'data-replace', 'keyframes-timeline', 'timeline'].map((markup) => ['error', markup]));
  await page.close();
});

for (const version of VERSIONS) {
  test(`the full script takes the place of the small script on ${version}`, async () => {
    const page = await openScene(browser, version, MOVER + ON_TIMELINE, { scripts: [aframePath(version), SMALL_SCRIPT, SCRIPT] });
    assert.deepEqual(await positionsAfter(page, 500), [5, 5]);
    assert.deepEqual(messagesOf(page), []);
    await page.close();
  });
}

test('after the full script, or after itself, the small script changes nothing', async () => {
  for (const [first, markup] of [[SCRIPT, ON_TIMELINE], [SMALL_SCRIPT, MOVER]]) {
    const page = await openScene(browser, LATEST, markup, { scripts: [aframePath(LATEST), first, SMALL_SCRIPT] });
    assert.deepEqual(await positionsAfter(page, 500), [5]);
    assert.deepEqual(page.messages, []);
    await page.close();
  }
});

test('the full script says so when it comes too late, and the scene plays on', async () => {
  const page = await openScene(browser, LATEST, MOVER, { scripts: [aframePath(LATEST), SMALL_SCRIPT] });
  await page.addScriptTag({ url: SCRIPT });
  assert.deepEqual(await positionsAfter(page, 500), [5]);
  assert.equal(page.messages.length, 1);
  assert.match(page.messages[0].text, /a scene already runs on inbetween-keyframes\.min\.js/);
  await page.close();
});
