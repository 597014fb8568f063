// The hooks under Vite's own hot reload, and across changes of route. The app is in react/app.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import react from '@vitejs/plugin-react';
import { createServer } from 'vite';
import { startBrowser } from './support/browser.mjs';
import { root } from './support/server.mjs';

// The copy is inside the checkout, where Vite finds the packages.
mkdirSync(join(root, 'build'), { recursive: true });
const folder = mkdtempSync(join(root, 'build/reload-'));
cpSync(join(root, 'tests/browser/react/app'), folder, { recursive: true });
const vite = await createServer({
  root: folder, cacheDir: join(folder, 'node_modules/.vite'), configFile: false, logLevel: 'error', plugins: [react({ exclude: /node_modules|dist/ })],
  resolve: { alias: [{ find: /^inbetween\/(\w+)$/, replacement: join(root, 'dist/$1.mjs') }] },
  server: { host: '127.0.0.1', port: 0 },
});
await vite.listen();
const browser = await startBrowser();
after(async () => {
  await browser.close();
  await vite.close();
  rmSync(folder, { recursive: true });
});

const page = await browser.open(vite.resolvedUrls.local[0]);
const HOME = [0, 1.6, 5, 50];

/** Waits for a page to begin, and scrolls it to its end. Returns the camera as that page found it and as it leaves it. */
async function scrollThrough(name) {
  await page.waitForFunction((expected) => window.tour?.name === expected, name);
  return page.evaluate(() => {
    const { found, timeline, camera } = window.tour;
    timeline.fraction = 1;
    return [found, [...camera.position, camera.fov]];
  });
}

function edit(end) {
  const path = join(folder, 'pages.jsx');
  writeFileSync(path, readFileSync(path, 'utf8').replace(/END = \d+/, `END = ${end}`));
}

test('each route, and each hot reload, finds the camera as it was before any page moved it', async () => {
  assert.deepEqual(await scrollThrough('product 20'), [HOME, [20, 0, 0, 30]]);
  await page.evaluate(() => (window.wasNotReloaded = true));
  edit(30);
  assert.deepEqual(await scrollThrough('product 30'), [HOME, [30, 0, 0, 30]]);
  await page.click('text=About');
  assert.deepEqual(await scrollThrough('about 30'), [HOME, [30, 0, 0, 30]]);

  // This page's animator belongs to a component that is neither reloaded nor unmounted.
  await page.click('text=Shared');
  assert.deepEqual(await scrollThrough('shared 30'), [HOME, [30, 0, 0, 30]]);
  edit(40);
  assert.deepEqual(await scrollThrough('shared 40'), [HOME, [40, 0, 0, 30]]);
  await page.goBack();
  assert.deepEqual(await scrollThrough('about 40'), [HOME, [40, 0, 0, 30]]);

  assert.equal(await page.evaluate(() => window.wasNotReloaded), true);
  assert.deepEqual(page.messages.filter(({ type, text }) => type !== 'warning' || /inbetween/.test(text)), []);
});
