// What is copied plays as the preview did.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { browser, button, complaintsOf, copied, follow, HOP, linkTo, positionOf, scrubTo, type } from './hands.mjs';

export function copies() {
  test('what is copied plays when it is pasted into a page, as it did in the preview', async () => {
    await follow(linkTo({ text: HOP, time: 0 }));
    await type('attribute: position;\nto: 2 3 -6, 1 1 -4; interpolation: spline;\npaused: true; end: "><i>&lt');
    await scrubTo(4);
    const previewed = await positionOf('box');
    const box = await copied('Copy as HTML');
    await button('Waterfall').click();
    const whole = await copied('Copy page');

    const path = browser.server.publish(whole.replace('</a-scene>', () => `${box}</a-scene>`));
    const pasted = await browser.open(path);
    await pasted.waitForFunction(() => document.querySelector('[tween]').getObject3D?.('mesh')?.material.map?.offset.y > 0);
    const played = await pasted.evaluate(() => {
      const entity = document.querySelector('[keyframes]');
      entity.components.keyframes.seek(400);
      return entity.object3D.position.toArray();
    });
    assert.deepEqual(played, previewed);
    assert.equal(await pasted.locator('i').count(), 0);
    assert.deepEqual(complaintsOf(pasted), []);
    await pasted.close();
  });
}
