// Chromium before 114 refuses to compile or instantiate over 4 KB at once on the main thread. So do these pages.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';
import { LATEST, openScene, VERSIONS } from './support/scene.mjs';

const browser = await startBrowser();
after(() => browser.close());

/** The compile in the background is real, but begins only at `window.compile()`, so that a test can get ahead of it. */
function beOldChromium() {
  const { instantiate } = WebAssembly;
  const small = new WeakSet();
  for (const [name, what] of [['Module', 'Compile'], ['Instance', 'Instance']]) {
    WebAssembly[name] = new Proxy(WebAssembly[name], {
      construct(real, [source]) {
        if (!(source.byteLength <= 4096 || small.has(source))) {
          throw new RangeError(`WebAssembly.${what} is disallowed on the main thread, if the buffer size is larger than 4KB.`);
        }
        const made = new real(source);
        small.add(made);
        return made;
      },
    });
  }
  const begun = [];
  const allowed = new Promise((resolve) => (window.compile = () => (resolve(), Promise.allSettled(begun).then(({ length }) => length))));
  WebAssembly.instantiate = (...args) => begun[begun.push(allowed.then(() => instantiate(...args))) - 1];
}

const prepare = (page) => page.addInitScript(beOldChromium);
const FORBIDDEN = { 'content-security-policy': "script-src 'self'" };

test('a call before `await ready` says so, and both entries work after it', async () => {
  const page = await browser.open(browser.server.publish('<!doctype html>'), { prepare });
  const seen = await page.evaluate(async () => {
    const [core, three] = await Promise.all([import('/dist/index.mjs'), import('/dist/three.mjs')]);
    const early = await (async () => three.createAnimator())().catch(({ message }) => message);
    const [, , compiles] = await Promise.all([three.ready, core.ready, window.compile()]);
    const target = { level: 0 };
    three.createAnimator().play(target, 'attribute: level; to: 2', { time: 500 });
    return { early, values: [compiles, target.level, core.createClip('attribute: x; from: 0; to: 8').sample(250).value[0]] };
  });
  assert.match(seen.early, /await ready/);
  assert.deepEqual([seen.values, page.messages], [[1, 1, 2], []]);
});

test('`ready` rejects, and names a policy that forbids wasm', async () => {
  const page = await browser.open(browser.server.publish('<!doctype html>', { headers: FORBIDDEN }), { prepare });
  await assert.rejects(page.evaluate(async () => void (window.compile(), await (await import('/dist/three.mjs')).ready)), /wasm-unsafe-eval/);
});

const MOVERS = `<a-entity id="kept" keyframes="attribute: position; to: 10 0 0"></a-entity>
  <a-entity id="edited" keyframes="attribute: position; to: 10 0 0"></a-entity>
  <a-entity id="dropped" keyframes="attribute: position; to: 10 0 0"></a-entity>
  <a-entity id="tween" tween="mode: move; end: 4 0 0; duration: 1000"></a-entity>`;

/** Edits the scene while the engine loads, and gives each x half a second after that. */
function playLate(page) {
  return page.evaluate(async () => {
    const { drive, edited, dropped } = window;
    drive.step(3000);
    edited.setAttribute('keyframes', 'attribute: position; to: 20 0 0');
    dropped.removeAttribute('keyframes');
    await window.compile();
    await drive.settle();
    drive.step(0);
    drive.step(500);
    return ['kept', 'edited', 'dropped', 'tween'].map((id) => window[id].object3D.position.x);
  });
}

for (const version of [VERSIONS[0], LATEST]) {
  test(`the script tag's motions begin once it has loaded, on ${version}`, async () => {
    const page = await openScene(browser, version, MOVERS, { prepare });
    assert.deepEqual(await playLate(page), [5, 10, 0, 2]);
    assert.deepEqual(page.messages, []);
  });
}

test('the script tag names a policy that forbids wasm, once', async () => {
  const page = await openScene(browser, LATEST, MOVERS, { prepare, headers: FORBIDDEN });
  assert.deepEqual(await playLate(page), [0, 0, 0, 0]);
  assert.equal(page.messages.length, 1, JSON.stringify(page.messages));
  assert.match(page.messages[0].text, /wasm-unsafe-eval/);
});
