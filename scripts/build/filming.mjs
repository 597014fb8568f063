// Opens example pages on a clock that the caller moves, and photographs them.

/** @typedef {import('playwright-core').Page} Page */

/** In the page: time passes only by a `step` event, and chance is the same each time. */
function takeClock() {
  let [time, seed] = [0, 1];
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  Object.defineProperty(document.timeline, 'currentTime', { get: () => time });
  performance.now = () => time;
  Date.now = () => time;
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  addEventListener('step', (event) => {
    time += /** @type {CustomEvent<number>} */ (event).detail;
    for (const callback of waiting.splice(0)) callback(time);
  });
}

const { startBrowser } = await import(new URL('../../tests/browser/support/browser.mjs', import.meta.url).href);

/**
 * Calls `shoot` with the controls of one page, which has the extra CSS `style`.
 * @param {string} name a page in examples/
 * @param {{ viewport: { width: number, height: number }, style: string }} options
 * @param {(controls: {
 *   step: (ms: number) => Promise<unknown>,
 *   operate: (control: string, value?: string) => Promise<unknown>,
 *   photograph: (quality: number) => Promise<Buffer>,
 * }) => Promise<void>} shoot `operate` sets a slider to `value`, or clicks anything else
 */
export async function withExample(name, { viewport, style }, shoot) {
  const browser = await startBrowser({ flags: ['--disable-gpu-compositing'] });
  try {
    /** @type {Page & { messages: { type: string, text: string }[] }} */
    const page = await browser.open(`/examples/${name}`, { viewport, prepare: (/** @type {Page} */ fresh) => fresh.addInitScript(takeClock) });
    await page.addStyleTag({ content: style });
    for (const frame of page.frames()) {
      await frame.waitForFunction(`[...document.querySelectorAll('a-scene')].every((scene) => scene.renderStarted)`, null, { polling: 50 });
    }
    // Playwright's own screenshots cannot be WebP.
    const devtools = await page.context().newCDPSession(page);
    const photograph = async (/** @type {number} */ quality) => Buffer.from((await devtools.send('Page.captureScreenshot', { format: 'webp', quality })).data, 'base64');
    // This makes the browser lay the page out, and give the scene its size.
    await photograph(0);
    await shoot({
      photograph,
      step: (ms) => Promise.all(page.frames().map((frame) => frame.evaluate((detail) => dispatchEvent(new CustomEvent('step', { detail })), ms))),
      operate: (control, value) => page.$eval(control, (/** @type {HTMLInputElement} */ input, to) =>
        (to ? Object.assign(input, { value: to }).dispatchEvent(new Event('input')) : input.click()), value),
    });
    const error = page.messages.find(({ type }) => type !== 'warning');
    if (error) throw new Error(`${name}: ${error.text}`);
  } finally {
    await browser.close();
  }
}
