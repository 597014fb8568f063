// The A-Frame examples load with nothing to complain of, and what should move does, in sight on every screen.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';
import { resize, SCREENS } from './support/examples.mjs';
import { openDriven } from './support/scene.mjs';

const browser = await startBrowser();
after(() => browser.close());

/** In the page: `isInSight` says whether all of an entity's meshes are within the canvas. */
function defineSight() {
  window.isInSight = ({ object3D, sceneEl }) => {
    const bounds = new THREE.Box3();
    sceneEl.object3D.updateMatrixWorld();
    object3D.traverse((mesh) => {
      const position = mesh.geometry?.attributes.position;
      for (let index = 0; index < position?.count; index += 5) {
        bounds.expandByPoint(mesh.localToWorld(new THREE.Vector3().fromBufferAttribute(position, index)).project(sceneEl.camera));
      }
    });
    return bounds.isEmpty() || [bounds.min, bounds.max].every(({ x, y }) => Math.abs(x) < 1 && Math.abs(y) < 1);
  };
}

const open = (name, options) => openDriven(browser, `/examples/${name}.html`, { prepare: (page) => page.addInitScript(defineSight), ...options });

for (const [name, labelCount] of [['keyframes', 6], ['tweens', 3]]) {
  test(`examples/${name}.html moves and labels its subjects, from the small script`, async () => {
    const page = await open(name);
    const { scripts, still } = await page.evaluate(() => {
      window.subjects = [...document.querySelectorAll('a-scene *')].filter((el) =>
        Object.keys(el.components ?? {}).some((component) => /^(keyframes|tween)/.test(component)));
      const look = (el) => JSON.stringify([['position', 'rotation', 'scale'].map((part) => el.getAttribute(part)), el.getAttribute('material')?.offset]);
      const before = window.subjects.map(look);
      window.drive.step(450);
      return {
        scripts: [...document.scripts].flatMap(({ src }) => src.match(/inbetween-\w+(?=\.min\.js$)/) ?? []),
        still: window.subjects.filter((el, index) => look(el) === before[index]).map((el) => el.outerHTML),
      };
    });
    assert.deepEqual({ scripts, still }, { scripts: ['inbetween-keyframes'], still: [] });

    for (const screen of SCREENS) {
      await resize(page, screen);
      const seen = await page.evaluate(() => {
        const { camera, canvas } = document.querySelector('a-scene');
        const unseen = [];
        for (let step = 0; step < 4; step++) {
          window.drive.step(1150);
          unseen.push(...window.subjects.filter((el) => !window.isInSight(el)).map((el) => el.outerHTML));
        }
        const isOnTop = (label) => {
          const { left, right, top, bottom } = label.getBoundingClientRect();
          return [left + 4, right - 4].every((x) => document.elementFromPoint(x, (top + bottom) / 2) === label);
        };
        const stretch = (camera.aspect * canvas.clientHeight) / canvas.clientWidth;
        return { unseen, labels: [...document.querySelectorAll('.label')].filter(isOnTop).length, stretch: stretch.toFixed(2) };
      });
      assert.deepEqual(seen, { unseen: [], labels: labelCount, stretch: '1.00' }, `at ${screen.width} by ${screen.height}`);
    }
    assert.deepEqual(page.messages, []);
    await page.close();
  });
}

test('examples/museum.html', async (t) => {
  const page = await open('museum', { viewport: SCREENS[1], hasTouch: true, isMobile: true });
  await page.evaluate(() => {
    window.scrub = (time) => {
      const value = time / document.getElementById('tour').components['keyframes-timeline'].duration;
      Object.assign(document.querySelector('form input'), { value }).dispatchEvent(new Event('input'));
    };
    window.caption = () => [...document.querySelectorAll('form p')].filter((line) => line.offsetParent).map((line) => line.className).join();
  });
  const look = () => page.evaluate(() => ({
    caption: window.caption(),
    poses: [...document.querySelectorAll('a-scene a-entity')].map(({ object3D }) => [...object3D.position, ...object3D.quaternion].join()),
  }));
  await page.evaluate(() => [6000, 8000].forEach((delta) => window.drive.step(delta)));
  const played = await look();

  await t.test('has the same view of a time, played to or scrubbed to', async () => {
    assert.equal(played.caption, 'cradle');
    await page.evaluate(() => [24_000, 1000, 14_000].forEach(window.scrub));
    assert.deepEqual(await look(), played);
  });

  await t.test('replays the same view after a drag and a tilt of the phone', async () => {
    await page.mouse.move(40, 100);
    await page.mouse.down();
    await page.mouse.move(300, 200);
    await page.mouse.up();
    await page.evaluate(() => {
      dispatchEvent(new DeviceOrientationEvent('deviceorientation', { alpha: 40, beta: 10, gamma: 5 }));
      window.scrub(28_000);
      document.querySelector('form button').click();
      window.drive.step(14_000);
    });
    assert.deepEqual(await look(), played);
  });

  await t.test('names the exhibit that is nearest to the middle, at every moment', async () => {
    const { captions, wrong } = await page.evaluate(() => {
      const { camera, object3D } = document.querySelector('a-scene');
      const offCentre = (id) => Math.abs(document.getElementById(id).object3D.position.clone().project(camera).x);
      const moments = Array.from({ length: 101 }, (_, percent) => {
        window.scrub(280 * percent);
        object3D.updateMatrixWorld();
        const [nearest] = ['orrery', 'cradle', 'wave'].sort((a, b) => offCentre(a) - offCentre(b));
        const caption = window.caption();
        // Half way between two exhibits, either is right.
        return { percent, caption, isWrong: caption !== 'gallery' && offCentre(caption) > offCentre(nearest) + 0.15 };
      });
      return {
        captions: moments.map(({ caption }) => caption).filter((caption, index, all) => caption !== all[index - 1]),
        wrong: moments.filter(({ isWrong }) => isWrong),
      };
    });
    assert.deepEqual({ captions, wrong }, { captions: ['gallery', 'orrery', 'cradle', 'wave', 'gallery'], wrong: [] });
  });

  await t.test('has all that moves in an exhibit in sight, on a phone held both ways', async () => {
    for (const screen of SCREENS.slice(1)) {
      await resize(page, screen);
      const unseen = await page.evaluate(() => [4000, 6500, 9000, 13_150, 15_250, 20_000, 24_000].filter((time) => {
        window.scrub(time);
        return ![...document.querySelectorAll(`#${window.caption()} > :is([keyframes], [mixin=slat])`)].every(window.isInSight);
      }));
      assert.deepEqual(unseen, []);
    }
  });

  assert.deepEqual(page.messages, []);
  await page.close();
});
