// What the renderers really draw for models, against what they draw for AnimationMixer.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';

const WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-webgpu-adapter=swiftshader', '--use-vulkan=swiftshader'];

let browser;
before(async () => (browser = await startBrowser({ flags: WEBGPU })));
after(() => browser.close());

/** Calls a function of cast.js once for each list of arguments, and checks the pixels that it counts. */
async function cast(build, name, ...calls) {
  const imports = { three: `/node_modules/three/build/three.${build}.js` };
  const page = await browser.open(browser.server.publish(`<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`));
  const results = [];
  for (const call of calls) {
    const result = await page.evaluate(async ([which, given]) => (await import('/tests/browser/support/cast.js'))[which](...given), [name, call]);
    assert.deepEqual(page.messages.filter(({ type }) => type !== 'warning'), []);
    assert.ok(result.wrong <= 3 && result.moved > 100 && result.shadow > 100, `${call}: ${JSON.stringify(result)}`);
    results.push(result);
  }
  await page.close();
  return results;
}

test('WebGLRenderer draws a model that is moved after the step, with its shadow and what it holds', async () => {
  await cast('module', 'oneModel', ['WebGLRenderer'], ['WebGLRenderer', 'objects']);
});

test('WebGPURenderer does too', async () => {
  const [{ webGPU }] = await cast('webgpu', 'oneModel', ['WebGPURenderer']);
  assert.ok(webGPU, 'it fell back on WebGL');
});
