// The golden scene, compiled just as the package's modules are, gives the native builds' hash.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startBrowser } from './support/browser.mjs';
import { bytes, golden, hash } from './support/golden.mjs';

test('SIMD wasm gives the golden hash in Node', async () => {
  assert.equal(await hash(bytes), golden);
});

test('SIMD wasm gives the golden hash in Chromium', async (t) => {
  const browser = await startBrowser();
  t.after(() => browser.close());
  const page = await browser.open(browser.server.publish('<!doctype html>'));
  assert.equal(await page.evaluate(hash, bytes), golden);
});
