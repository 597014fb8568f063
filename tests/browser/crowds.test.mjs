// What the renderers really draw for a crowd, against the same characters drawn one by one with AnimationMixer.
// tests/platforms/crowds.test.mjs has the slower cases.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { browser, testCases } from './support/crowd-cases.mjs';

testCases('webgl', [
  'plain', 'shared', 'colors', 'bases', 'rigidParts', 'levels', 'shadowFromOutside', 'override', 'twoCameras', 'arrayCamera', 'depth',
  'onBeforeCompile', 'outline',
]);
testCases('webgpu', ['colors', 'shared']);

/** The test gives the page its frames. */
function takeFrames() {
  let next;
  let time = 0;
  window.requestAnimationFrame = (callback) => ((next = callback), 1);
  window.frame = (ms) => next((time += ms));
  // three.js announces each scene and renderer to this.
  window.__THREE_DEVTOOLS__ = { dispatchEvent: ({ detail }) => detail.isScene && (window.scene ??= detail) };
}

test('examples/crowd.html sends members to places of their own, and gilds a member that is clicked', async () => {
  const page = await browser.open('/examples/crowd.html?count=12', { prepare: (each) => each.addInitScript(takeFrames), viewport: { width: 280, height: 400 } });
  await page.waitForFunction(() => document.querySelector('h1').textContent === 'A crowd of 12', null, { polling: 20 });
  const { travel, goldBefore, goldAfter } = await page.evaluate(async ({ frame, scene } = window) => {
    const { Box3 } = await import('three');
    const canvas = document.querySelector('canvas');
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
    const countGold = () => {
      frame(0);
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((red, i) => i % 4 === 0 && red > 220 && data[i + 2] < 110).length;
    };
    const boxNow = () => new Box3().setFromObject(scene.children.at(-1));
    frame(0);
    const start = boxNow();
    frame(2000);
    const result = { travel: boxNow().min.distanceTo(start.min) + boxNow().max.distanceTo(start.max), goldBefore: countGold() };
    const { left, top, width, height } = canvas.getBoundingClientRect();
    for (let y = 0; y < height; y += 6) for (let x = 0; x < width; x += 6) canvas.dispatchEvent(new MouseEvent('click', { clientX: left + x, clientY: top + y }));
    return { ...result, goldAfter: countGold() };
  });
  assert.ok(travel > 0.3 && goldAfter > goldBefore + 20, JSON.stringify({ travel, goldBefore, goldAfter }));
  assert.deepEqual(page.messages.filter(({ text }) => !/GPU stall/.test(text)), []);
  await page.close();
});
