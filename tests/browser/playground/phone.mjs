// The playground under a finger.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VERSION_1 } from './links.mjs';
import { button, centreOf, countPixels, follow, inSight, linkTo, page, positionOf, push, slider, sliderSays, stopPainting, text, type } from './hands.mjs';
import { drop } from './models.mjs';

async function swipe({ x, y }, dx, dy) {
  const touch = await page.context().newCDPSession(page);
  for (const [kind, part] of [['touchStart', 0], ['touchMove', 0.7], ['touchMove', 1]]) {
    await touch.send('Input.dispatchTouchEvent', { type: kind, touchPoints: [{ x: x + dx * part, y: y + dy * part }] });
  }
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

const scrollWidth = () => page.evaluate(() => document.documentElement.scrollWidth);

/** The page was opened at VERSION_1's link. */
export function phone() {
  test('a link of version 1 opens', async () => {
    assert.equal(await text(), VERSION_1.text);
    assert.deepEqual(await positionOf('box'), [-1, 1.5, -5]);
  });

  test('it fits the screen, and is dark', async () => {
    assert.equal(await scrollWidth(), 360);
    assert.ok(countPixels(await page.screenshot(), (r, g, b) => r + g + b < 200) > 0.8 * 360 * 740);
    await stopPainting();
  });

  test('a finger drags a key and a value, and the page holds still', async () => {
    await button('Swoop').evaluate((preset) => preset.click());
    const typed = await text();
    const { width } = await page.locator('#plot-area').boundingBox();
    await swipe(await centreOf(slider('Key 2, time')), width / 10, 0);
    await swipe(await centreOf(slider('Key 2, x')), 0, -30);
    const x = await sliderSays('Key 2, x', 'aria-valuenow');
    assert.ok(x > 0, x);
    assert.equal(await text(), typed.replace('0.3,', '0.4,').replace('to: -1', `to: ${x}`));
    assert.equal(await page.evaluate(() => scrollY), 0);
  });

  test('a swipe from near a dot, or from a diamond or a bar, scrolls the page and changes nothing', async () => {
    await push('Add a motion');
    const work = () => page.evaluate(() => document.getElementById('text').value + document.getElementById('rows').textContent);
    const before = await work();
    for (const [name, aside] of [['Key 2, z', 16], ['Key 2, time', 0], ['Start of box, position', 0]]) {
      await page.evaluate(() => scrollTo(0, 0));
      const { x, y } = await centreOf(slider(name));
      await swipe({ x: x - aside, y }, 8, -40);
      await page.waitForFunction(() => scrollY > 0);
      assert.equal(await work(), before, name);
    }
  });

  test('a finger moves a short bar, and stretches it only by the grip beside it', async () => {
    const motions = [{ text: 'to: 0 90 0; dur: 4s' }, { text: 'attribute: scale.x; to: 2; dur: 250', at: 1000 }];
    await follow(linkTo({ objects: [{ shape: 'box', motions }], time: 0 }));
    await page.evaluate(() => scrollTo(0, 0));
    const name = 'Start of box, scale.x';
    const { width } = await page.locator('#ruler').boundingBox();
    const middle = await centreOf(slider(name));
    await swipe({ x: middle.x + 3, y: middle.y }, width / 4, 0);
    assert.equal(await sliderSays(name, 'aria-valuetext'), '2.00 s, for 0.25 s');
    await swipe(await centreOf(slider(name).locator('.grip')), width / 4, 0);
    assert.equal(await sliderSays(name, 'aria-valuetext'), '2.00 s, for 1.25 s');
  });

  test('the clips of a chosen model, and a new row, come into sight', async () => {
    await button('Walker').evaluate((preset) => {
      preset.scrollIntoView({ block: 'start' });
      preset.click();
    });
    assert.ok(await inSight('#clip-list'));
    assert.match(await page.textContent('#toast'), /Undo brings yours back/);
    await page.evaluate(() => scrollTo(0, 1e4));
    await button('Add an object').tap();
    assert.ok(await inSight('#rows [aria-current=true]'));
  });

  test('a message is in sight however far the page has scrolled', async () => {
    await page.evaluate(() => scrollTo(0, 1e4));
    await drop('broken.glb', 'not a model');
    await page.locator('#banner').waitFor();
    assert.ok(await inSight('#banner'));
    await push('Dismiss');
  });

  test('on its side, the preview stays in sight beside whatever is being edited', async () => {
    for (const [width, height] of [[568, 320], [932, 430]]) {
      await page.setViewportSize({ width, height });
      for (const part of ['#copy-html', '#timeline', '#plot-area', '#text', '#presets > :last-child']) {
        await page.locator(part).evaluate((element) => element.scrollIntoView({ block: 'center' }));
        for (const selector of [part, '#view', '#play']) assert.ok(await inSight(selector), `${selector} with ${part} at ${width}`);
      }
      assert.equal(await scrollWidth(), width);
    }
  });

  test('the button that closes the help is in sight, however long the help is', async () => {
    await push('What can I write?');
    assert.ok(await inSight('#help button'));
    await button('Close').tap();
    assert.ok(await page.locator('#help').isHidden());
  });

  test('every screen fits a width of 320', async () => {
    await page.setViewportSize({ width: 320, height: 568 });
    for (const name of ['Relay', 'Walker', 'Spring']) {
      await push(name);
      assert.equal(await scrollWidth(), 320, name);
    }
    await type(`attribute: ${'long'.repeat(12)}; to: 1`);
    await follow('#v1.');
    assert.equal(await scrollWidth(), 320);
  });
}
