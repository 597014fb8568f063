// One browser and one open playground at a time, and what a person can do to it.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { startBrowser } from '../support/browser.mjs';

export const HOME = '/dist/playground/';
export const HOP = 'attribute: position.y; from: 1; to: 3, 1; keys: 0, 0.5, 1; dur: 2s; repeat: indefinite';
export const requests = [];

// With no real GPU, the page paints several times faster without the emulated one.
export const browser = await startBrowser({ flags: ['--disable-gpu-compositing'] });
export let page;

/** Reduced motion opens it paused, so that software rendering runs only after a change. */
export async function open(address, options) {
  page = await browser.open(address, {
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    prepare: (fresh) => fresh.on('request', (request) => requests.push(request.url())),
    ...options,
  });
  page.setDefaultTimeout(30_000);
}

export const staged = () => page.waitForFunction(() => document.querySelector('a-scene')?.object3D.getObjectByName('path'));

/** Painting in software is most of a test's cost. This ends it, and leaves the layout, the scene and what a pointer hits. */
export function stopPainting() {
  return page.evaluate(() => {
    document.body.style.opacity = 0;
    const { renderer, canvas } = document.querySelector('a-scene');
    Object.assign(renderer, { render: (scene) => scene.updateMatrixWorld(), setSize() {} });
    canvas.style.visibility = 'hidden';
  });
}

export const text = () => page.inputValue('#text');
// Playwright's own search by role works out the name of everything in the page, each time.
export const slider = (name) => page.locator(`:is([role=slider], [type=range])[aria-label="${name}"]`);
export const button = (name) =>
  page.locator(`xpath=//button[@aria-label="${name}" or not(@aria-label) and starts-with(normalize-space(), "${name}")]`);
export const drawn = () => page.evaluate(() => new Promise(requestAnimationFrame));
export const sliderSays = (name, attribute) => drawn().then(() => slider(name).getAttribute(attribute));
export const complaintsOf = ({ messages }) => messages.filter((message) => !message.text.includes('GL Driver Message'));
export const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

/** Types over the whole text. */
export async function type(typed) {
  await page.evaluate(() => {
    document.getElementById('text').focus();
    document.getElementById('text').select();
  });
  await (typed ? page.keyboard.insertText(typed) : page.keyboard.press('Delete'));
}

/** Works a button by the keyboard, which need not wait for it to hold still. */
export const push = (name) => button(name).press('Enter');

export async function copied(name) {
  await page.evaluate(() => document.getElementById('toast').replaceChildren());
  await push(name);
  await page.waitForFunction(() => document.getElementById('toast').textContent.startsWith('Copied'));
  return clipboard();
}

export function positionOf(id) {
  return page.evaluate(async (name) => {
    await new Promise(requestAnimationFrame);
    return document.getElementById(name).object3D.position.toArray();
  }, id);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Whether all of an element is on screen, with nothing over its middle. */
export function inSight(selector) {
  return page.evaluate((found) => {
    const element = document.querySelector(found);
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const within = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return within && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  }, selector);
}

export async function dragBy(locator, dx, dy) {
  const { x, y } = await centreOf(locator);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 2 });
  await page.mouse.up();
}

export async function scrubTo(tenths) {
  await slider('Time').press('Home');
  for (let i = 0; i < tenths; i++) await page.keyboard.press('Shift+ArrowRight');
}

/** Scrubs to each of `times`, and gives what `look` sees in the page at each. */
export function atTimes(times, look, argument) {
  return page.evaluate(`(async () => {
    const seen = [];
    for (const time of ${JSON.stringify(times)}) {
      Object.assign(document.getElementById('scrub'), { value: time }).dispatchEvent(new Event('input'));
      await new Promise(requestAnimationFrame);
      seen.push((${look})(${JSON.stringify(argument)}));
    }
    return seen;
  })()`);
}

export function follow(fragment) {
  return page.evaluate((hash) => new Promise((resolve) => {
    addEventListener('hashchange', resolve, { once: true });
    history.replaceState(null, '', '#elsewhere');
    location.hash = hash;
  }), fragment);
}

/** As docs/playground.md says to make one. */
export function linkTo(state) {
  const bytes = Buffer.from(JSON.stringify(state));
  const check = gzipSync(bytes).subarray(-8).readUInt32LE();
  return `#v${state.objects ? 2 : 1}.${bytes.toString('base64url')}.${check.toString(16).padStart(8, '0')}`;
}

export function countPixels(screenshot, matches) {
  const { data } = PNG.sync.read(screenshot);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (matches(data[at], data[at + 1], data[at + 2])) count++;
  return count;
}

/** Of numbers, or lists of them at any depth. */
export function assertNear(actual, expected, tolerance, message = '') {
  const [got, wanted] = [actual, expected].map((numbers) => [numbers].flat(Infinity));
  const wrong = wanted.findIndex((number, index) => !(Math.abs(number - got[index]) <= tolerance));
  assert.ok(wanted.length && got.length === wanted.length, `${message} has ${got.length} numbers, not ${wanted.length}`);
  assert.ok(wrong < 0, `${message} number ${wrong} is ${got[wrong]}, not ${wanted[wrong]}`);
}
