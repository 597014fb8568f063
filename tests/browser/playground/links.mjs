// Links, and the address bar.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { copied, follow, HOP, linkTo, page, positionOf, push, scrubTo, sliderSays, text, type } from './hands.mjs';

/** Released links must open for ever: add to these, and never change one. */
export const VERSION_1 = {
  link: '#v1.eyJ0ZXh0IjoiYXR0cmlidXRlOiBwb3NpdGlvbjtcbmZyb206IOKIkjIgMSAtNTsgdG86IDIgMyAtNTtcbmR1cjogMnMiLCJ0aW1lIjo1MDB9.df8f280b',
  text: 'attribute: position;\nfrom: −2 1 -5; to: 2 3 -5;\ndur: 2s',
};
const VERSION_2 = '#v2.eyJvYmplY3RzIjpbeyJzaGFwZSI6ImJveCIsIm1vdGlvbnMiOlt7InRleHQiOiJhdHRyaWJ1dGU6IHBvc2l0aW9uLng7IHRvOiAyIiwiYXQiOjB9XX0seyJzaGFwZSI6InNwaGVyZSIsIm1vdGlvbnMiOlt7InRleHQiOiJhdHRyaWJ1dGU6IHBvc2l0aW9uLnk7IHRvOiAzIiwiYXQiOjEwMDB9XX1dLCJzZWxlY3RlZCI6WzEsMF0sInRpbWUiOjE1MDB9.26b5be96';

export function links() {
  test('the address holds the text and the paused time', async () => {
    await type(HOP);
    await scrubTo(2);
    const link = await copied('Copy link');
    await page.waitForFunction((href) => location.href === href, link);
    await type('to: 1 1 1');
    await follow(new URL(link).hash);
    assert.equal(await text(), HOP);
    assert.equal(await sliderSays('Time', 'aria-valuetext'), '0.40 of 2.00 seconds');
  });

  test('a damaged link says so, and loses nothing', async () => {
    const { link } = VERSION_1;
    await type(HOP);
    for (const damaged of [link.slice(0, -1), link.slice(0, 40), link.replace('ZXh0', 'ZXh1'), link.replace('YXR0', 'YXR1'), '#%', '#v1.']) {
      await follow(damaged);
      assert.match(await page.getByRole('alert').innerText(), /link is damaged/, damaged);
      assert.equal(await text(), HOP);
    }
    await follow(link.replace('v1', 'v2'));
    assert.match(await page.getByRole('alert').innerText(), /newer playground/);
    await follow(`${link}.`);
    assert.equal(await text(), VERSION_1.text);
    assert.equal(await page.isVisible('#banner'), false);
  });

  test('a link to a text with an error plays its own last good motion, or nothing if it has none', async () => {
    await type('attribute: position.y; from: 4; to: 5');
    await scrubTo(0);
    await type('attribute: position.y; from: 4; too: 5');
    const { hash } = new URL(await copied('Copy link'));
    await follow(linkTo({ text: 'attribute: position.y; too: 5', time: 500 }));
    assert.deepEqual(await positionOf('box'), [0, 1, -5]);
    await type('attribute: position.y; tooo: 5');
    assert.equal(await page.isVisible('#plot-area'), false);
    assert.match(await page.textContent('#hint'), /Fix the error/);
    await follow(hash);
    assert.deepEqual(await positionOf('box'), [0, 4, -5]);
    assert.match(await page.textContent('#hint'), /last good motion/);
  });

  test('markup in the text stays text, in the page and in a link', async () => {
    const markup = 'attribute: <i>"&amp;</i>; to: <u>1</u>';
    await type(markup);
    const { hash } = new URL(await copied('Copy link'));
    await type('attribute: <i>x</i>; to: 1');
    assert.equal(await page.textContent('#subject'), '<i>x</i>');
    assert.equal(await page.locator('i, u').count(), 0);
    await follow(hash);
    assert.equal(await page.textContent('#mirror'), `${markup} `);
    assert.equal(await page.locator('i, u').count(), 0);
  });

  test('a link of version 2 opens, and is written again as it came', async () => {
    await follow(VERSION_2);
    assert.equal(await text(), 'attribute: position.y; to: 3');
    assert.deepEqual([await positionOf('box'), await positionOf('sphere')], [[2, 1, -5], [2, 2, -5]]);
    assert.equal(new URL(await copied('Copy link')).hash, VERSION_2);
  });

  test('a whole link that holds what this playground cannot is refused, and loses nothing', async () => {
    const motions = [{ text: HOP, at: 0 }];
    const before = await text();
    for (const state of [
      { objects: [{ shape: 'teapot', motions }] }, { objects: [] }, { objects: [null] }, { objects: [{ shape: 'model', motions }] },
      { objects: [{ shape: 'box', motions: Array(33).fill(motions[0]) }] }, { objects: [{ shape: 'box', motions: [{ text: HOP, at: -1 }] }] },
    ]) {
      await follow(linkTo(state));
      assert.match(await page.innerText('#banner'), /newer playground/, JSON.stringify(state));
    }
    await follow(VERSION_2.replace('v2', 'v3'));
    assert.match(await page.innerText('#banner'), /newer playground/);
    assert.equal(await text(), before);
  });

  test('the message goes with the next change', async () => {
    for (const [index, change] of [() => push('Relay'), () => push('Relay'), () => push('Bounce'), () => type(HOP)].entries()) {
      await follow(`#v1.${index}`);
      assert.equal(await page.isVisible('#banner'), true);
      await change();
      assert.equal(await page.isVisible('#banner'), false);
    }
  });
}
