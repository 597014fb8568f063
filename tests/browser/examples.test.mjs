// The example pages load with nothing to complain of, and everything in them that should move does, in sight at a phone's proportions.
import assert from 'node:assert/strict';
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
