// Runs the cases of crowd-scenes.js in Chromium, for tests/browser/crowds.test.mjs and tests/platforms/crowds.test.mjs.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './browser.mjs';

const WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-webgpu-adapter=swiftshader', '--use-vulkan=swiftshader'];
const FOLDERS = {
  webgl: 'three/build/three.module.js',
  webgpu: 'three/build/three.webgpu.js',
  r147: 'three-r147/build/three.module.js',
  r170: 'three-r170/build/three.module.js',
};

const pages = {};
export const browser = await startBrowser({ flags: WEBGPU });
after(() => browser.close());

/** Draws a case of crowd-scenes.js both ways, and checks the pixels. */
export async function compare(renderer, name, build = renderer === 'webgl' ? 'webgl' : 'webgpu') {
  const three = `/node_modules/${FOLDERS[build]}`;
  const imports = { three, 'three/webgpu': three, 'three/tsl': '/node_modules/three/build/three.tsl.js' };
  const page = (pages[build] ??= await browser.open(browser.server.publish(`<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`)));
  const result = await page.evaluate(async (given) => (await import('/tests/browser/support/crowd-scenes.js')).compare(...given), [renderer, name]);
  assert.deepEqual(page.messages.splice(0).filter(({ type, text }) => type !== 'warning' || /invalid|error/i.test(text)), []);
  assert.ok(result.wrong <= (name === 'shared' ? 16 : 4) && result.moved > 100, JSON.stringify(result));
  return result;
}

/** For each case: what it shows, and how many members each of the body's meshes then draws, shared before exact. */
const CASES = {
  plain: ['each member in its own pose, with its shadow and what it holds', [0, 3]],
  shared: ['members from shared palettes, to within a pixel', [3, 0]],
  colors: ['colours, and no hidden member', [0, 2]],
  bases: ['mirrored and stretched members, in a crowd that has been moved', [0, 1, 0, 2]],
  rigidParts: ['rigid parts that are mirrored, stretched, have a pivot or have a matrix set by hand', [0, 3]],
  levels: ['far members as the simpler model', [0, 3, 0, 2]],
  shadowFromOutside: ['the shadow of a member that is out of view, but not that member', [0, 3]],
  override: ["under the scene's overrideMaterial", [0, 3]],
  twoCameras: ['what each of two cameras sees, in one frame', [0, 2]],
  arrayCamera: ["for both eyes of an array camera, as XR's is", [0, 4]],
  cascades: ['cascaded shadow maps', [0, 3]],
  pointLight: ["a point light's shadows", [0, 3]],
  orthographic: ['for an orthographic camera', [0, 3]],
  depth: ['a depth pass', [0, 3]],
  onBeforeCompile: ["with the user's onBeforeCompile, given before or after the first render", [0, 3]],
  outline: ['OutlinePass', [0, 3]],
  manyAttributes: ['a geometry with many attributes', [0, 3]],
  nodePasses: ['an outline, beside a pass with motion vectors', [0, 3]],
};

/** Adds a test of each named case. */
export function testCases(renderer, names, build) {
  for (const name of names) {
    const [what, drawn] = CASES[name];
    const title = `${renderer === 'webgl' ? 'WebGLRenderer' : 'WebGPURenderer'}${build ? ` of ${build}` : ''} draws ${what}`;
    test(title, async () => assert.deepEqual((await compare(renderer, name, build)).drawn, drawn));
  }
}
