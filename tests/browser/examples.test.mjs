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
  const page = await openDriven(browser, '/examples/museum.html', { viewport: { width: 156, height: 281 } });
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
  await scrub(19_650);
  assert.ok(await page.$eval('[keyframes*="rotation.z"] a-sphere', ({ object3D, sceneEl }) => {
    sceneEl.object3D.updateMatrixWorld();
    return new THREE.Box3().setFromObject(object3D, true).max.project(sceneEl.camera).x < 1;
  }), 'the pendulum is in sight at its widest');
  assert.deepEqual(page.messages, []);
  await page.close();
});

/** A three.js page whose frames the test gives, by `frame(ms)`. It draws only the first, and has its `scene` and then its `camera`. */
function openThree(path, viewport = { width: 130, height: 281 }) {
  const prepare = (page) => page.addInitScript(() => {
    let [next, time] = [];
    performance.now = () => (time ??= document.timeline.currentTime);
    window.requestAnimationFrame = (callback) => ((next = callback), 1);
    // three.js announces each scene and renderer to this.
    window.__THREE_DEVTOOLS__ = { dispatchEvent: ({ detail }) => (window[detail.isScene ? 'scene' : 'renderer'] = detail) };
    window.frame = (ms) => {
      next((time = performance.now() + ms));
      window.renderer.render = (scene, camera) => [scene, (window.camera = camera)].forEach((object) => object.updateMatrixWorld());
    };
  });
  return browser.open(path, { prepare, viewport });
}

test('examples/walker.html goes as its slider says, waves as it runs, and holds its pinwheel up, clear of its head', async () => {
  const page = await openThree('/examples/walker.html');
  const [idle, run, waving, after] = await page.evaluate(({ frame, scene } = window) => {
    const [walker, head, hand, holding] = ['Character', 'Head', 'RightHand', 'LeftHand'].map((name) => scene.getObjectByName(name));
    const place = (object, up = 0) => object.localToWorld(object.position.clone().set(0, up, 0));
    frame(0);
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
        const wheel = place(holding.children[0].children[0]);
        seen.clear &&= wheel.y > place(holding).y && wheel.distanceTo(place(head, 0.14)) > 0.34;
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

test('examples/configurator.html parts one piece after another, keeps the chosen one in the middle, and swells it under the pointer', async () => {
  const page = await openThree('/examples/configurator.html', { width: 340, height: 400 });
  const seen = await page.evaluate(({ frame, scene } = window) => {
    const [shade, bulb, swivel] = ['Shade', 'Bulb', 'Swivel'].map((name) => scene.getObjectByName(name));
    const offCentre = () => Math.hypot(...shade.position.clone().project(window.camera).toArray().slice(0, 2)).toFixed(2);
    const settle = () => frame(60_000);
    document.querySelector('[value=Shade]').click();
    frame(0);
    settle();
    const together = offCentre();
    const heights = [bulb, swivel].map(({ position }) => position.y);
    document.getElementById('apart').click();
    frame(200);
    const begun = [bulb, swivel].map(({ position }, index) => position.y !== heights[index]);
    settle();
    const canvas = document.querySelector('canvas');
    const { x, y, width, height } = canvas.getBoundingClientRect();
    canvas.dispatchEvent(new PointerEvent('pointermove', { clientX: x + width / 2, clientY: y + height / 2 }));
    frame(180);
    const overshoots = shade.scale.x > 1.16;
    settle();
    return { together, begun, apart: offCentre(), overshoots, scale: shade.scale.x.toFixed(2), name: document.querySelector('output').value };
  });
  assert.deepEqual(seen, { together: '0.00', begun: [true, false], apart: '0.00', overshoots: true, scale: '1.15', name: 'Shade' });
  assert.deepEqual(page.messages.filter(({ text }) => !text.includes('GPU stall')), []);
  await page.close();
});

test('examples/instances.html moves and colours its first and last instance', async () => {
  const page = await openThree('/examples/instances.html');
  const [before, later] = await page.evaluate(({ frame, scene } = window) => {
    const [mesh] = scene.children;
    const { instanceMatrix, instanceColor, count } = mesh;
    // A few are enough to try the shaders.
    scene.onBeforeRender = () => (mesh.count = 10);
    scene.onAfterRender = () => (mesh.count = count);
    return [0, 700].map((ms) => (frame(ms), [0, count - 1].flatMap((at) => [instanceMatrix.array[16 * at], instanceMatrix.array[16 * at + 13], instanceColor.getX(at)])));
  });
  assert.deepEqual(later.map((value, index) => Math.abs(value - before[index]) > 0), Array(6).fill(true));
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
