// Films the example pages, frame by frame on a fixed clock, into docs/images/demo.webp. Run it after `make`.
// With no GPU it takes minutes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './build/files.mjs';
import { joinFrames } from './build/webp.mjs';

/** @typedef {import('playwright-core').Page} Page */

/** ms. */
const FRAME = 50;
const VIEWPORT = { width: 720, height: 320 };
const STYLE = 'aside, form:has([type=radio]) { display: none } form { flex-direction: column; align-items: start; left: 16px; zoom: 0.8 }';

/** Each cue works a control: it sets a slider to `value`, or clicks anything else. Times are ms, and filming begins at 0. */
const SHOTS = [
  { page: 'walker.html', length: 3000, quality: 50, cues: [{ at: -1000, control: '#wave' }, { at: 1200, control: '#pace', value: '2' }] },
  { page: 'crowd.html?count=100', length: 1100, quality: 35, cues: [{ at: -1000, control: '[value=run]' }] },
  { page: 'morph.html', length: 1600, quality: 30, cues: [{ at: -1000, control: '[value=knot]' }, { at: 200, control: '[value=galaxy]' }] },
];
const LEAD_IN = 1000;

/** In the page: time passes only by a `step` event, and chance is the same each time. */
function takeClock() {
  let [time, seed] = [0, 1];
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  Object.defineProperty(document.timeline, 'currentTime', { get: () => time });
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  addEventListener('step', (event) => {
    time += /** @type {CustomEvent<number>} */ (event).detail;
    for (const callback of waiting.splice(0)) callback(time);
  });
}

const { startBrowser } = await import(new URL('../tests/browser/support/browser.mjs', import.meta.url).href);
const browser = await startBrowser({ flags: ['--disable-gpu-compositing'] });
const frames = [];
try {
  for (const { page: name, length, quality, cues } of SHOTS) {
    /** @type {Page} */
    const page = await browser.open(`/examples/${name}`, { viewport: VIEWPORT, prepare: (/** @type {Page} */ fresh) => fresh.addInitScript(takeClock) });
    await page.addStyleTag({ content: STYLE });
    // Playwright's own screenshots cannot be WebP.
    const devtools = await page.context().newCDPSession(page);
    for (let time = -LEAD_IN; time < length;) {
      for (const { control, value } of cues.filter(({ at }) => at === time)) {
        await page.$eval(control, (/** @type {HTMLInputElement} */ input, to) =>
          (to ? Object.assign(input, { value: to }).dispatchEvent(new Event('input')) : input.click()), value);
      }
      const step = time < 0 ? LEAD_IN : FRAME;
      await page.evaluate((detail) => dispatchEvent(new CustomEvent('step', { detail })), step);
      frames.push(Buffer.from((await devtools.send('Page.captureScreenshot', { format: 'webp', quality })).data, 'base64'));
      time += step;
      process.stdout.write(`\r${name}: ${time} of ${length} ms `);
    }
    const error = /** @type {any} */ (page).messages.find((/** @type {{ type: string }} */ { type }) => type !== 'warning');
    if (error) throw new Error(`${name}: ${error.text}`);
    await page.close();
  }
} finally {
  await browser.close();
}

const film = joinFrames(frames, { ...VIEWPORT, duration: FRAME });
writeFileSync(join(root, 'docs/images/demo.webp'), film);
console.log(`\ndocs/images/demo.webp: ${frames.length} frames, ${Math.round(film.length / 1000)} kB`);
