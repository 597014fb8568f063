// The checks of aframe/takeover.mjs, on the takeover of `animation` and on A-Frame's own component.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { handedBack, played } from './aframe/takeover.mjs';
import { startBrowser } from './support/browser.mjs';
import { aframePath, LATEST, openScene, SCRIPT, VERSIONS } from './support/scene.mjs';

const browser = await startBrowser();
after(() => browser.close());

for (const [version, replaced] of [[LATEST, ''], ...VERSIONS.map((each) => [each, 'animation'])]) {
  test(`A-Frame ${version}, with ${replaced ? 'the takeover' : 'its own component'}`, async (t) => {
    const scripts = [aframePath(version), { src: SCRIPT, 'data-replace': replaced }, '/tests/browser/aframe/helpers.js'];
    const page = await openScene(browser, version, '<a-assets></a-assets><a-entity id="stage"></a-entity>', { scripts });
    for (const [name, check] of Object.entries({ ...played, ...(version >= '0.9' && handedBack) })) {
      await t.test(name, async () => {
        page.messages.length = 0;
        try {
          await page.evaluate(`Object.values({ ${check} })[0](help)`);
          const ours = await page.$$eval('#stage > *', (all) => all.every((el) => Object.values(el.components).every((one) => one.name !== 'animation' || one.run)));
          assert.equal(ours, !!replaced && name in played, 'whether the engine still plays every animation');
        } finally {
          await page.evaluate(() => window.help.clear());
        }
        assert.deepEqual(page.messages, []);
      });
    }
    await page.close();
  });
}
