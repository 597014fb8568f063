// What the renderers really draw for a crowd, against the same characters drawn one by one with AnimationMixer.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';

const WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-webgpu-adapter=swiftshader', '--use-vulkan=swiftshader'];
const FOLDERS = { webgl: 'three/build/three.module.js', webgpu: 'three/build/three.webgpu.js', r170: 'three-r170/build/three.module.js' };

let browser;
const pages = {};
before(async () => (browser = await startBrowser({ flags: WEBGPU })));
after(() => browser.close());

/** Draws a case of crowd-scenes.js both ways, and checks the pixels. */
async function compare(renderer, name, build = renderer === 'webgl' ? 'webgl' : 'webgpu') {
  const three = `/node_modules/${FOLDERS[build]}`;
  const imports = { three, 'three/webgpu': three, 'three/tsl': '/node_modules/three/build/three.tsl.js' };
  const page = (pages[build] ??= await browser.open(browser.server.publish(`<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`)));
  const result = await page.evaluate(async (given) => (await import('/tests/browser/support/crowd-scenes.js')).compare(...given), [renderer, name]);
  assert.deepEqual(page.messages.splice(0).filter(({ type, text }) => type !== 'warning' || /invalid|error/i.test(text)), []);
  assert.ok(result.wrong <= (name === 'shared' ? 16 : 4) && result.moved > 100, JSON.stringify(result));
  return result;
}

/** For each case: what it shows, and how many members each of the body's meshes then draws, shared before exact. */
const UNDER_BOTH = {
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
};
const ONLY_UNDER = {
  webgl: {
    pointLight: ["a point light's shadows", [0, 3]],
    orthographic: ['for an orthographic camera', [0, 3]],
    depth: ['a depth pass', [0, 3]],
    onBeforeCompile: ["with the user's onBeforeCompile, given before or after the first render", [0, 3]],
    outline: ['OutlinePass', [0, 3]],
  },
  webgpu: { manyAttributes: ['a geometry with many attributes', [0, 3]] },
};

for (const [renderer, title] of [['webgl', 'WebGLRenderer'], ['webgpu', 'WebGPURenderer']]) {
  for (const [name, [what, drawn]] of Object.entries({ ...UNDER_BOTH, ...ONLY_UNDER[renderer] })) {
    test(`${title} draws ${what}`, async () => assert.deepEqual((await compare(renderer, name)).drawn, drawn));
  }
}

test("WebGPURenderer's WebGL backend draws a crowd", () => compare('fallback', 'colors'));

test('r170 draws a crowd', () => compare('webgl', 'shared', 'r170'));

test('members that share palettes take one call for each mesh', async () => {
  // The floor; and the body and what it holds, for the shadow map and for the camera.
  assert.equal((await compare('webgl', 'shared')).drawCalls, 1 + 2 * 2);
});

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
