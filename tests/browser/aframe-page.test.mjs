// The script in a page as a whole: how it is loaded, where it cannot run, and what it holds on to.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { build } from 'esbuild';
import { startBrowser } from './support/browser.mjs';
import { aframePath, LATEST, openScene, SCRIPT, VERSIONS } from './support/scene.mjs';
import { root } from './support/server.mjs';

const TAKEOVER = { src: SCRIPT, 'data-replace': 'animation' };
const MOVER = '<a-entity class="mover" keyframes="attribute: position; to: 10 0 0"></a-entity>';

const browser = await startBrowser();
after(() => browser.close());

/** A-Frame 1.5 and 1.6 set off this warning of three.js's by themselves. */
const messagesOf = (page) => page.messages.filter(({ text }) => !text.includes('.useLegacyLights'));
const positions = (page) => page.$$eval('.mover', (all) => all.map((el) => el.object3D.position.x));

for (const version of VERSIONS) {
  test(`two scenes keep their own time, with the script loaded twice, on ${version}`, async () => {
    const page = await openScene(browser, version, '', {
      scripts: [aframePath(version), SCRIPT, SCRIPT],
      body: `<a-scene embedded>${MOVER}</a-scene>`.repeat(2),
    });
    await page.$$eval('a-scene', (scenes) => scenes.forEach((scene, i) => window.drive.tick(250 * (i + 1), scene)));
    assert.deepEqual(await positions(page), [2.5, 5]);
    assert.deepEqual(messagesOf(page), []);
    const freed = await page.$eval('a-scene', async (scene) => {
      const { stage } = scene.systems.inbetween.clock;
      scene.parentNode.removeChild(scene);
      for (let i = 0; i < 3; i++) await window.drive.settle();
      return stage.pointer === 0;
    });
    assert.ok(freed, 'a scene that is removed frees its world');
    await page.close();
  });
}

test('a motion that begins before the first frame starts at that frame', async () => {
  const scripts = [aframePath(LATEST), SCRIPT].map((path) => `<script src="${path}"></script>`).join('');
  const scenes = `<a-scene embedded>${MOVER}</a-scene>`.repeat(2);
  const page = await browser.open(browser.server.publish(`<script>requestAnimationFrame = () => 0</script>${scripts}${scenes}`));
  await page.waitForFunction(() => [...document.querySelectorAll('.mover')].every((el) => el.isPlaying), null, { polling: 20 });
  await page.$$eval('a-scene', ([early, late]) => {
    early.tick(1500, 1500);
    early.tick(1750, 250);
    late.tick(9000, 16);
    late.tick(9500, 500);
  });
  assert.deepEqual(await positions(page), [2.5, 5]);
  await page.close();
});

test('require works through a bundler, on the scene\'s own clock', async () => {
  const { outputFiles } = await build({
    stdin: { contents: "require('aframe'); require('inbetween/aframe').replaceComponents('animation');", resolveDir: root },
    alias: { aframe: `.${aframePath(LATEST)}` },
    absWorkingDir: root,
    bundle: true,
    write: false,
    logLevel: 'error',
  });
  const script = browser.server.publish(outputFiles[0].text, { extension: '.js' });
  const page = await browser.open(browser.server.publish(`<script src="${script}"></script><a-scene>${MOVER}</a-scene>`));
  await page.waitForFunction(() => document.querySelector('.mover').object3D?.position.x === 10);
  assert.ok(await page.evaluate(() => 'animationIsPlaying' in AFRAME.components.animation.Component.prototype), 'animation is ours');
  assert.deepEqual(page.messages.filter(({ type }) => type !== 'warning'), []);
  await page.close();
});

const OBSTACLES = {
  'a policy that forbids wasm': [/wasm-unsafe-eval/, { headers: { 'content-security-policy': "script-src 'self'" } }],
  // Chromium cannot turn SIMD off, so this does what a browser without it does with the module.
  'a browser without wasm SIMD': [/SIMD/, { prepare: (page) => page.addInitScript('WebAssembly.validate = () => false') }],
  'a browser without wasm': [/WebAssembly/, { prepare: (page) => page.addInitScript('delete window.WebAssembly') }],
};

for (const [name, [pattern, options]] of Object.entries(OBSTACLES)) {
  test(`${name} gets one message, and a still scene`, async () => {
    const page = await openScene(browser, LATEST, MOVER.repeat(3), options);
    await page.evaluate(() => window.drive.step(500));
    assert.deepEqual(await positions(page), [0, 0, 0]);
    assert.equal(page.messages.length, 1, JSON.stringify(page.messages));
    assert.match(page.messages[0].text, pattern);
    await page.close();
  });
}

test('where the engine loads in the background, motions begin once it has', async () => {
  const prepare = (page) => page.addInitScript(() => {
    const { instantiate, Module } = WebAssembly;
    WebAssembly.Module = function compileIfSmall(bytes) {
      if (bytes.length > 4096) throw new RangeError('too large for the main thread');
      return new Module(bytes);
    };
    WebAssembly.instantiate = (...given) => new Promise((resolve) => (window.finish = () => instantiate(...given).then(resolve)));
  });
  const markup = `${MOVER}<a-entity class="mover" animation="property: position; to: 10 0 0; easing: linear"></a-entity>
    <a-entity class="mover" tween__a="mode: move; end: 10 0 0; duration: 1000" tween-sequence="steps: a"></a-entity>`;
  const page = await openScene(browser, LATEST, markup, { prepare, scripts: [aframePath(LATEST), TAKEOVER] });
  await page.evaluate(async () => {
    document.querySelector('.mover').setAttribute('keyframes', 'dur', 500);
    window.drive.step(300);
    await window.finish();
    await window.drive.settle();
    for (let i = 0; i < 2; i++) window.drive.step(125);
  });
  assert.deepEqual(await positions(page), [5, 1.25, 2.5]);
  assert.deepEqual(page.messages, []);
  await page.close();
});

const ANIMATED = '<a-entity class="mover" animation="property: position; to: 10 0 0; easing: linear; loop: true"></a-entity>';

/** Plays 1,250 ms from the first tick. A-Frame's own component loses the 100 that its first cycle leaves over. */
const afterLoop = (page) => page.evaluate(() => [10, 1100, 150].forEach((delta) => window.drive.step(delta))).then(() => positions(page));

for (const version of VERSIONS) {
  test(`data-replace takes over animation on ${version}`, async () => {
    const page = await openScene(browser, version, ANIMATED, { scripts: [aframePath(version), TAKEOVER] });
    assert.deepEqual(await afterLoop(page), [2.5]);
    assert.deepEqual(messagesOf(page), []);
    await page.close();
  });
}

test('animation is left alone unless it is named, and a misspelt name is warned of', async () => {
  const page = await openScene(browser, LATEST, ANIMATED, { scripts: [aframePath(LATEST), { src: SCRIPT, 'data-replace': 'animaton' }] });
  assert.deepEqual(await afterLoop(page), [1.5]);
  assert.deepEqual(page.messages, [{ type: 'warning', text: 'inbetween: unknown component to replace "animaton"; did you mean "animation"?' }]);
  await page.close();
});

test('the takeover leaves out A-Frame\'s faults, and names its own limits', async () => {
  const page = await openScene(browser, LATEST, `
    <a-box color="blue" animation="property: color; to: red; easing: linear; delay: 200"></a-box>
    <a-entity animation="property: position; to: 1 0 0; easing: easeInQaud"></a-entity>
    <a-entity animation="property: object3D.nothing; to: 1"></a-entity>`, { scripts: [aframePath(LATEST), TAKEOVER] });
  const colors = await page.$eval('a-box', (el) => {
    const after = (delta) => (window.drive.step(delta), el.getAttribute('material').color);
    el.pause();
    const seen = [after(5000)];
    el.play();
    return [...seen, after(100), after(100), after(500)];
  });
  assert.deepEqual(colors, ['blue', 'blue', '#0000ff', '#800080']);
  assert.equal(page.messages.length, 2, JSON.stringify(page.messages));
  [/^inbetween: animation: easing: .*easeInQuad/, /^inbetween: animation: property: .*object3D\.nothing/]
    .forEach((pattern, i) => assert.match(page.messages[i].text, pattern));
  await page.close();
});

test('loading it ahead of A-Frame says so', async () => {
  const page = await browser.open(browser.server.publish(`<script src="${SCRIPT}"></script>`));
  assert.deepEqual(page.messages, [{ type: 'error', text: 'inbetween needs A-Frame, so load that first' }]);
  await page.close();
});

test('100,000 entities come and go with no growth in the engine', async () => {
  const page = await openScene(browser, LATEST, '<a-entity keyframes="to: 0 360 0; repeat: indefinite"></a-entity>');
  const rounds = await page.evaluate(async () => {
    const { drive } = window;
    const { stage } = document.querySelector('a-scene').systems.inbetween.clock;
    const seen = [];
    for (let round = 0; round < 200; round++) {
      const markup = Array.from({ length: 500 }, (_, i) => `<a-entity keyframes="to: 0 ${1000 + round} ${i % 50}"></a-entity>`);
      const [group] = await drive.add(`<a-entity>${markup.join('')}</a-entity>`);
      drive.step(16);
      const playing = stage.count;
      group.remove();
      await drive.settle();
      seen.push([playing, stage.count, stage.engine.wasm.memory.buffer.byteLength].join());
    }
    return seen;
  });
  // At 50 new texts a round, the cache of 1,024 has been full by then.
  const settled = rounds.slice(25);
  assert.match(settled[0], /^501,1,\d+$/);
  assert.deepEqual([...new Set(settled)], [settled[0]]);
  await page.close();
});
