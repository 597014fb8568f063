// examples/product.html, scrolled and clicked as a visitor would. three.js hands each new scene to a devtools hook.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';

const browser = await startBrowser();
after(() => browser.close());

function watchScene() {
  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => {
    if (!detail.isScene) return;
    detail.onAfterRender = (_, scene, camera) => {
      if (scene.getObjectByName('shell')) window.drawn = { scene, camera, frames: (window.drawn?.frames ?? 0) + 1 };
    };
  });
}

async function open(width, height, reducedMotion) {
  const page = await browser.open('/examples/product.html', { viewport: { width, height }, reducedMotion, prepare: (fresh) => fresh.addInitScript(watchScene) });
  await page.waitForFunction(() => window.drawn);
  return page;
}

/** Waits until the page has stopped drawing, and describes it. */
const look = (page) => page.evaluate(async () => {
  for (let quiet = 0; quiet < 5; ) {
    const { frames } = window.drawn;
    await new Promise(requestAnimationFrame);
    quiet = window.drawn.frames === frames ? quiet + 1 : 0;
  }
  const { scene, camera } = window.drawn;
  const [shell, cap, base] = ['shell', 'cap', 'base'].map((name) => scene.getObjectByName(name));
  const rim = (part, y) => Array.from({ length: 12 }, (_, i) => part.localToWorld(part.position.clone().set(Math.cos(i / 2), y, Math.sin(i / 2))).project(camera));
  const words = document.querySelector('section.shown');
  const [text, canvas] = [words, document.querySelector('canvas')].map((element) => element.getBoundingClientRect());
  const rounded = (number) => +number.toFixed(2) + 0;
  return {
    chapter: words.querySelector('small').textContent,
    camera: [...camera.position].map(rounded),
    shell: rounded(shell.opacity),
    cap: rounded(cap.position.y),
    scale: rounded(shell.parent.scale.x),
    color: cap.children[0].material.color.getHexString(),
    isInSight: [...rim(cap, 0.2), ...rim(base, -0.2)].every(({ x, y }) => Math.abs(x) < 1 && Math.abs(y) < 1),
    isReadable: text.top >= 0 && text.bottom <= innerHeight && (text.right <= canvas.left + 1 || text.top >= canvas.bottom - 1),
  };
});

async function scroll(page, fraction) {
  await page.evaluate((to) => scrollTo(0, to * (document.documentElement.scrollHeight - innerHeight)), fraction);
  return look(page);
}

async function close(page) {
  assert.deepEqual(page.messages.filter(({ type, text }) => type !== 'warning' || /inbetween/.test(text)), []);
  await page.close();
}

for (const [width, height] of [[360, 640], [640, 320]]) {
  test(`at ${width} by ${height}, each chapter has its words and its view, in any order of scrolling`, async () => {
    const page = await open(width, height, 'reduce');
    const seen = [];
    for (const chapter of [0, 1, 2, 3, 4]) seen.push(await scroll(page, chapter / 4));
    assert.deepEqual(seen.map(({ chapter, shell, cap }) => `${chapter} ${shell} ${cap}`), [
      'Halo One 1 0.95', 'The dial 1 0.95', 'Inside 0.07 0.95', 'Repair 0 1.9', 'Finishes 1 0.95',
    ]);
    assert.deepEqual(seen.filter(({ isInSight, isReadable }) => !isInSight || !isReadable), []);
    for (const chapter of [1, 3, 0]) assert.deepEqual(await scroll(page, chapter / 4), seen[chapter]);
    const code = await page.locator('section pre').allTextContents();
    assert.deepEqual(code.map((text) => /\b(animator|tour)\.to\(/.test(text)), Array(5).fill(true));
    await page.click('nav [aria-label=Finishes]');
    await page.click('[aria-label=Moss]');
    assert.deepEqual(await look(page), { ...seen[4], color: '5c8062' });
    await close(page);
  });
}

test('a hover borrows the scale, and scrolling glides to its place and takes the scale back', async () => {
  const page = await open(320, 160, 'no-preference');
  await page.hover('canvas');
  assert.equal((await look(page)).scale, 1.08);
  const { chapter, camera, scale } = await scroll(page, 0.75);
  assert.deepEqual([chapter, camera, scale], ['Repair', [-6.5, 3.4, -9], 1]);
  await close(page);
});
