// What three.js really draws for `inbetween/three`. The cases are in three/.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';

const WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-webgpu-adapter=swiftshader', '--use-vulkan=swiftshader'];
const QUICK = ['three-r125/build/three.module.js', 'three/build/three.module.js'];
const MORE = ['three-r170/build/three.module.js', 'three/build/three.webgpu.js'];
const all = process.env.THREE === 'all';

const browser = await startBrowser({ flags: all ? WEBGPU : [] });
after(() => browser.close());

for (const build of all ? [...QUICK, ...MORE] : QUICK) {
  test(build, async (t) => {
    const page = await browser.open(browser.server.publish('<!doctype html>'));
    const results = await page.evaluate(`import('/tests/browser/three/run.js').then(({ runCases }) => runCases('/node_modules/${build}'))`);
    await page.close();
    for (const [name, result] of Object.entries(results)) await t.test(name, () => assert.equal(result, 'ok'));
    assert.deepEqual(page.messages.filter(({ type, text }) => type !== 'warning' || /inbetween/.test(text)), []);
  });
}
