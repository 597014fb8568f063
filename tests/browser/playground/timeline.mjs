// Several motions on several objects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, atTimes, centreOf, copied, dragBy, follow, inSight, linkTo, page, positionOf, push, slider, sliderSays, text, type } from './hands.mjs';

const bar = (name) => slider(`Start of ${name}`);
const bars = () => page.locator('.bar').evaluateAll((all) => all.map((one) => `${one.ariaLabel.slice(9)}: ${one.ariaValueText}`));

export function timeline() {
  test('one motion has no timeline; another on it starts where the first ends', async () => {
    await follow(linkTo({ text: 'attribute: position.x; to: 2', time: 0 }));
    assert.equal(await page.isVisible('#timeline'), false);
    await push('Add a motion');
    await type('attribute: position; to: 2 3 -5; dur: 500');
    await push('Add an object');
    await type('attribute: position.z; to: -7; dur: 2s');
    assert.deepEqual(await bars(), ['box, position.x: 0.00 s, for 1.00 s', 'box, position: 1.00 s, for 0.50 s', 'sphere, position.z: 0.00 s, for 2.00 s']);
    const places = await atTimes([1250, 500, 2000, 0], () => ['box', 'sphere'].map((id) => document.getElementById(id).object3D.position.toArray()));
    assert.deepEqual(places, [[[2, 2, -5], [2, 1, -6.25]], [[1, 1, -5], [2, 1, -5.5]], [[2, 3, -5], [2, 1, -7]], [[0, 1, -5], [2, 1, -5]]]);
    await bar('box, position').press('Enter');
    assert.equal(await sliderSays('Key 1, x', 'aria-valuenow'), '2');
  });

  test('a bar is dragged, snaps to another, is stretched, and each is one undo', async () => {
    const { x, y, width } = await page.locator('.track').first().boundingBox();
    const before = await bars();
    await dragBy(bar('box, position'), -0.4 * width, 0);
    assert.equal((await bars())[1], 'box, position: 0.20 s, for 0.50 s');
    await dragBy(bar('box, position'), 0.65 * width - 4, 0);
    assert.equal((await bars())[1], 'box, position: 1.50 s, for 0.50 s');
    await dragBy(bar('sphere, position.z').locator('.grip'), -0.25 * width, 0);
    assert.equal(await text(), 'attribute: position.z; to: -7; dur: 1500');
    for (let undo = 0; undo < 3; undo++) await page.keyboard.press('Control+z');
    assert.deepEqual(await bars(), before);
    await page.mouse.click(x + 0.75 * width, y + 10);
    assertNear(await positionOf('sphere'), [2, 1, -6.5], 0.02);
  });

  test('a text with an error plays its last good motion, and holds back a copy until it is mended', async () => {
    await bar('sphere, position.z').press('Enter');
    await type('attribute: position.z; to: -9; durr: 2s');
    await bar('box, position.x').press('Enter');
    assertNear(await positionOf('sphere'), [2, 1, -6.5], 0.02);
    await push('Copy as three.js');
    assert.match(await page.textContent('#toast'), /has an error/);
    assert.match(await text(), /durr/);
    await page.keyboard.press('Control+z');
  });

  test('the keyboard moves, stretches and removes bars, down to one motion', async () => {
    await bar('box, position.x').focus();
    for (const key of ['Shift+ArrowRight', 'ArrowLeft', 'ArrowUp']) await page.keyboard.press(key);
    assert.equal((await bars())[0], 'box, position.x: 0.45 s, for 1.05 s');
    await bar('sphere, position.z').press('Delete');
    assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), 'Start of box, position.x');
    await push('Remove box, position');
    assert.equal(await page.isVisible('#timeline'), false);
    assert.match(await copied('Copy link'), /#v1\./);
    assert.equal(await page.evaluate(() => document.getElementById('sphere').object3D.visible), false);
  });

  test('a motion that a timeline cannot hold gets an error at its place', async () => {
    await type('attribute: scale.x; to: 2; speed: 0');
    await push('Add an object');
    await page.locator('.bar[aria-label$="has an error"]').press('Enter');
    assert.match(await page.textContent('#notes'), /speed: cannot be 0/);
    assert.equal(await page.textContent('#mirror .error'), '0');
  });

  test('a short bar that hides a longer one says so in the bars, the curve and the path', async () => {
    const motions = [{ text: 'attribute: position; to: 4 5 -5; dur: 4s' }, { text: 'attribute: position.y; to: 1.5; dur: 500', at: 1000 }];
    await follow(linkTo({ objects: [{ shape: 'box', motions }], time: 3000 }));
    assert.deepEqual(await positionOf('box'), [3, 1.5, -5]);
    assert.deepEqual(await page.locator('#legend span').allTextContents(), ['3', 'hidden', '-5']);
    assert.deepEqual(await page.locator('.veil').allTextContents(), ['hidden by position.y']);
    const marks = await page.locator(':is(.covered, .hold):visible').evaluateAll((all) => all.map(({ className, style }) => `${className} ${style.left} ${style.width}`));
    assert.deepEqual(marks, ['covered 25% 75%', 'hold 37.5% 62.5%']);
    const top = await page.evaluate(() => new THREE.Box3().setFromObject(document.querySelector('a-scene').object3D.getObjectByName('path')).max.y);
    assertNear(top, 2, 0.1);
    await bar('box, position.y').press('Enter');
    await type('attribute: position.y; to: 1.5; dur: 500; composite: add');
    assert.equal(await page.locator(':is(.covered, .hold, .veil):visible').count(), 0);
  });

  test('the last bar keeps its width while it is dragged back, under a ruler', async () => {
    await follow(linkTo({ objects: [{ shape: 'box', motions: [{ text: 'to: 0 90 0' }, { text: 'attribute: scale.x; to: 2', at: 3000 }] }], time: 0 }));
    const before = await bar('box, scale.x').boundingBox();
    assertNear((await centreOf(page.locator('#ruler span', { hasText: /^3s$/ }))).x, before.x, 1);
    const { x, y } = await centreOf(bar('box, scale.x'));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - before.width, y);
    const during = await bar('box, scale.x').boundingBox();
    await page.mouse.up();
    assertNear([during.x, during.width], [before.x - before.width, before.width], 1);
  });

  test('each new row is in sight, and its motion moves', async () => {
    for (let count = 3; count <= 9; count++) {
      await push('Add a motion');
      assert.ok(await inSight('#rows [aria-current=true] .label'), `row ${count}`);
      // In one call, since the new row resizes the chart, and a redraw replaces its curves.
      const heights = await page.evaluate(() => [...document.querySelectorAll('#chart .curve')].map((curve) => curve.getBBox().height));
      assert.ok(Math.max(...heights) > 5, await text());
    }
  });

  test('a preset takes the place of the selected motion, or of a whole preset', async () => {
    for (const [name, count] of [['Shake', 2], ['Relay', 4], ['Bounce', 1], ['Add an object', 2], ['Jelly', 2]]) {
      await push(name);
      assert.equal((await bars()).length, count, name);
      assert.equal(await page.textContent('#notes'), '');
    }
    assert.deepEqual(await bars(), ['box, position.y: 0.00 s, repeating every 1.80 s', 'sphere, scale: 0.00 s, repeating every 2.00 s']);
  });
}
