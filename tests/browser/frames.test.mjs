// The animator on the browser's own frames, and the configurator that runs on them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';

const browser = await startBrowser();
after(() => browser.close());

test('start sleeps while nothing moves, does not count that time, and follows the preference for less motion', async () => {
  const page = await browser.open('/examples/index.html');
  await page.evaluate(async () => {
    const { createAnimator } = await import('/dist/three.mjs');
    window.animator = createAnimator({ reducedMotion: 'auto' });
    window.point = { x: 0, y: 0 };
    window.seen = [];
    window.end = window.animator.start(() => window.seen.push(window.point.x));
    window.frames = async (count) => { while (count--) await new Promise(requestAnimationFrame); };
  });
  const run = await page.evaluate(async ({ animator, point, seen, frames } = window) => {
    await animator.to(point, { x: 1 }, { dur: 50 }).finished;
    await frames(2);
    const [drawn, time] = [seen.length, animator.time];
    await frames(10);
    const slept = seen.length === drawn && animator.time === time;
    const ended = await new Promise((resolve) => animator.to(point, { x: 2 }, { dur: 50 }).on('end', resolve));
    return { slept, took: Math.round(ended.time - time), last: (await frames(1), seen.at(-1)) };
  });
  assert.deepEqual(run, { slept: true, took: 50, last: 2 });

  await page.evaluate(() => {
    window.long = window.animator.to(window.point, { x: 9 }, { dur: 1e7 });
    window.loop = window.animator.to(window.point, { y: 1 }, { repeat: Infinity });
  });
  await page.emulateMedia({ reducedMotion: 'reduce' });
  assert.deepEqual(await page.evaluate(async () => [await window.long.finished, window.point.x, window.animator.active]), [true, 9, false]);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.waitForFunction(() => window.animator.active);
  assert.ok(await page.evaluate(async ({ animator, end, frames } = window) => {
    end();
    const { time } = animator;
    await frames(3);
    return animator.active && animator.time === time;
  }));
  assert.deepEqual(page.messages, []);
  await page.close();
});

test('examples/configurator.html comes back to the same picture after interrupted flights and explosions', async () => {
  const page = await browser.open('/examples/configurator.html', { viewport: { width: 340, height: 400 }, reducedMotion: 'no-preference' });
  // Frames by hand, so that each click falls at a known time.
  await page.evaluate(() => {
    let [now, next] = [performance.now()];
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => ((next = callback), 1);
    window.pictureAfter = (ms) => {
      const frame = next;
      next = undefined;
      frame((now += ms));
      return document.querySelector('canvas').toDataURL();
    };
  });
  const pictures = await page.evaluate(async () => {
    await new Promise((resolve) => setTimeout(resolve, 200));
    const press = (name) => [...document.querySelectorAll('button, label')].find(({ textContent }) => textContent.includes(name)).click();
    return [['Side', 9000], ['Shade', 300], ['Exploded', 400], ['Exploded', 100], ['Side', 9000]].map(([name, ms]) => (press(name), window.pictureAfter(ms)));
  });
  assert.equal(new Set(pictures).size, 4);
  assert.equal(pictures[4], pictures[0]);
  assert.deepEqual(page.messages.filter(({ text }) => !text.includes('GPU stall')), []);
  await page.close();
});
