// The example pages load with nothing to complain of, and everything in them that should move does, in sight at a phone's proportions.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';
import { openDriven } from './support/scene.mjs';

const browser = await startBrowser();
after(() => browser.close());

for (const name of ['keyframes', 'tour', 'tweens']) {
  test(`examples/${name}.html`, async () => {
    const page = await openDriven(browser, `/examples/${name}.html`, { viewport: { width: 130, height: 281 } });
    const { animated, still, unseen } = await page.evaluate(() => {
      const all = [...document.querySelectorAll('a-scene *')].filter((el) =>
        Object.keys(el.components ?? {}).some((component) => /^(keyframes|tween)/.test(component)));
      const look = (el) => JSON.stringify([
        ['position', 'rotation', 'scale'].map((part) => el.getAttribute(part)),
        el.getAttribute('material')?.offset,
      ]);
      const before = all.map(look);
      window.drive.step(450);
      const still = all.filter((el, i) => look(el) === before[i]).map((el) => el.outerHTML);
      const { camera, object3D } = document.querySelector('a-scene');
      const unseen = new Set();
      for (let step = 0; step < 10; step++) {
        window.drive.step(500);
        object3D.updateMatrixWorld();
        // The bars and the pool are a backdrop, which may run off the sides.
        for (const el of all.filter((one) => !one.matches('[mixin=bar], a-plane'))) {
          const { min, max } = new THREE.Box3().setFromObject(el.object3D, true);
          if ([min, max].some((corner) => Math.abs(corner.project(camera).x) > 1)) unseen.add(el.outerHTML);
        }
      }
      return { animated: all.length, still, unseen: [...unseen] };
    });
    assert.ok(animated >= 2);
    assert.deepEqual(still, []);
    // The tour's subject is the camera itself.
    if (name !== 'tour') assert.deepEqual(unseen, []);
    assert.deepEqual(page.messages, []);
    await page.close();
  });
}

test('examples/museum.html has the caption and the view of any time, played to or scrubbed to', async () => {
  const page = await openDriven(browser, '/examples/museum.html');
  const look = () => page.evaluate(() => ({
    caption: [...document.querySelectorAll('footer b')].filter((title) => title.offsetParent).map((title) => title.textContent).join(),
    poses: [...document.querySelectorAll('a-scene a-entity')].map(({ object3D }) => [...object3D.position, ...object3D.quaternion].join()),
  }));
  const scrub = async (time) => {
    await page.$eval('footer input', (slider, at) => {
      slider.value = at / document.querySelector('a-scene').components['keyframes-timeline'].duration;
      slider.dispatchEvent(new Event('input'));
    }, time);
    return look();
  };
  await page.evaluate(() => [6000, 6750].forEach((delta) => window.drive.step(delta)));
  const played = await look();
  assert.equal(played.caption, 'The chest.');
  for (const [time, caption] of [[24_000, 'The pendulum.'], [1000, 'Welcome.'], [8000, 'The orrery.']]) assert.equal((await scrub(time)).caption, caption);
  assert.deepEqual(await scrub(12_750), played);
  assert.deepEqual(page.messages, []);
  await page.close();
});

/** A three.js page whose frames the test gives, by `frame(ms)`. It draws only the first, and has its `scene`. */
function openThree(path) {
  const prepare = (page) => page.addInitScript(() => {
    let [next, time] = [];
    window.requestAnimationFrame = (callback) => ((next = callback), 1);
    // three.js announces each scene and renderer to this.
    window.__THREE_DEVTOOLS__ = { dispatchEvent: ({ detail }) => (window[detail.isScene ? 'scene' : 'renderer'] = detail) };
    window.frame = (ms) => {
      next((time = (time ?? document.timeline.currentTime) + ms));
      window.renderer.render = (scene) => scene.updateMatrixWorld();
    };
  });
  return browser.open(path, { prepare, viewport: { width: 130, height: 281 } });
}

test('examples/walker.html goes as its slider says, waves as it runs, and holds its pinwheel clear of its head', async () => {
  const page = await openThree('/examples/walker.html');
  const [idle, run, waving, after] = await page.evaluate(({ frame, scene } = window) => {
    const [walker, head, hand, holding] = ['Character', 'Head', 'RightHand', 'LeftHand'].map((name) => scene.getObjectByName(name));
    const place = (object, up = 0) => object.localToWorld(object.position.clone().set(0, up, 0));
    return [[0], [2], [2, 'wave'], [2, 'wave']].map(([value, click]) => {
      Object.assign(document.getElementById('pace'), { value }).dispatchEvent(new Event('input'));
      document.getElementById(click)?.click();
      frame(1000);
      const seen = { metres: 0, raised: 0, clear: true };
      for (let step = 0; step < 20; step++) {
        const { z } = walker.position;
        frame(50);
        seen.metres += (walker.position.z - z + 3) % 2 - 1;
        seen.raised += place(hand).y > place(head).y;
        seen.clear &&= place(holding.children[0].children[0]).distanceTo(place(head, 0.14)) > 0.34;
      }
      return [Math.abs(seen.metres).toFixed(1), seen.raised, seen.clear];
    });
  });
  assert.deepEqual({ idle, run, waving, after }, { idle: ['0.0', 0, true], run: ['3.6', 0, true], waving: ['3.6', 20, true], after: ['3.6', 0, true] });
  assert.deepEqual(page.messages, []);
  await page.close();
});

test('examples/crowd.html is one draw call, and its floor goes by at each pace', async () => {
  const page = await openThree('/examples/crowd.html?count=8');
  const { speeds, calls } = await page.evaluate(({ frame, scene, renderer } = window) => ({
    speeds: ['walk', 'run', 'stand'].map((pace) => {
      document.querySelector(`[value=${pace}]`).click();
      frame(1000);
      const { z } = scene.children[0].position;
      frame(100);
      return (10 * ((z - scene.children[0].position.z + 2) % 2)).toFixed(1);
    }),
    calls: renderer.info.render.calls,
  }));
  assert.deepEqual(speeds, ['1.5', '3.2', '0.0']);
  // The floor, the crowd and its shadow.
  assert.equal(calls, 3);
  assert.deepEqual(page.messages, []);
  await page.close();
});

test('the index lists every example, and each leads back to it', () => {
  const folder = new URL('../../examples/', import.meta.url);
  const read = (name) => readFileSync(new URL(name, folder), 'utf8');
  const pages = readdirSync(folder).filter((name) => /(?<!index)\.html$/.test(name));
  assert.deepEqual(read('index.html').match(/(?<=href=")\w+\.html/g).sort(), pages.sort());
  assert.deepEqual(pages.filter((name) => !read(name).includes('<a href="./">')), []);
});
