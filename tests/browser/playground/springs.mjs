// A spring: its sliders, and re-aiming it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, atTimes, follow, HOP, linkTo, page, push, text, type } from './hands.mjs';

const box = () => document.getElementById('box').object3D.position.toArray();

export function springs() {
  test('sliders rewrite a spring in the way that it is written', async () => {
    await follow(linkTo({ text: 'attribute: scale.x; to: 2; spring: bouncy', time: 0 }));
    await page.getByRole('slider', { name: 'Bounce' }).press('ArrowRight');
    await page.getByRole('slider', { name: 'Duration' }).press('ArrowLeft');
    assert.equal(await text(), 'attribute: scale.x; to: 2; spring: 490ms 0.31');
    await type('attribute: scale.x; to: 2; stiffness: 100');
    await page.getByRole('slider', { name: 'Damping' }).press('ArrowLeft');
    assert.equal(await text(), 'attribute: scale.x; to: 2; damping: 25; stiffness: 100');
    await type(HOP);
    assert.equal(await page.locator('#dials input').count(), 0);
  });

  test('a click re-aims a spring in mid flight, with no jump in its place or its velocity', async () => {
    await push('Spring');
    const [earlier, now] = await atTimes([148, 150], box);
    const view = await page.locator('#view').boundingBox();
    await page.mouse.click(view.x + 0.3 * view.width, view.y + 0.4 * view.height);
    const [start, later] = await atTimes([0, 2, 1e6], box);
    assertNear(start, now, 0.006);
    assert.ok(now[0] - earlier[0] > 0.04);
    assertNear(later.map((part, axis) => part - start[axis]), now.map((part, axis) => part - earlier[axis]), 0.003);
    const landed = await page.evaluate(() => document.getElementById('box').object3D.position.clone().project(document.querySelector('a-scene').camera).toArray());
    assertNear(landed.slice(0, 2), [-0.4, 0.2], 0.02);
  });

  test('a spring at rest sets out with no velocity', async () => {
    await type('attribute: position; from: -30 1 -5; to: 30 2 -6; spring: smooth');
    await atTimes([1e6], box);
    await page.locator('#view').press('Enter');
    assert.match(await text(), /^attribute: position; from: 30 2 -6; to: [-\d. ]+; spring: smooth$/);
  });

  test('the curve of a spring takes no velocity from a jump just before it', async () => {
    const motions = [{ text: 'attribute: position.x; to: 5; dur: 0', at: 999.8 }, { text: 'attribute: position.x; to: 0; spring: smooth', at: 1000 }];
    await follow(linkTo({ objects: [{ shape: 'box', motions }], selected: [0, 1], time: 0 }));
    const [[x]] = await atTimes([1100], box);
    assert.ok(x > 1 && x < 5, `${x}`);
    assertNear(Number(await page.textContent('#legend span')), x, 0.01);
  });

  test('on a timeline, a spring that is re-aimed still starts where its object is', async () => {
    const motions = [{ text: 'attribute: position.x; to: 2' }, { text: 'attribute: position; to: 0 3 -5; spring: bouncy', at: 1000 }];
    await follow(linkTo({ objects: [{ shape: 'box', motions }], selected: [0, 1], time: 1200 }));
    await page.locator('#view').press('Enter');
    assert.match(await text(), /^attribute: position; to: (?!0 3 -5)[-\d. ]+; spring: bouncy$/);
    assertNear(await atTimes([999, 1000, 1001], box), Array(3).fill([2, 1, -5]), 0.01);
    await follow(linkTo({ text: HOP, time: 0 }));
  });

  test('Enter re-aims one too, between its two values if it is no position', async () => {
    await type('attribute: scale.x; from: 1; to: 5; spring: smooth');
    const goals = new Set();
    for (let press = 0; press < 3; press++) {
      await page.locator('#view').press('Enter');
      goals.add(+/to: ([\d.]+)/.exec(await text())[1]);
    }
    assert.equal([...goals].filter((goal) => goal > 1 && goal < 5).length, 3);
    await push('Pause');
  });
}
