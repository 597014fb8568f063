// The playground, used as a person would: by typing, dragging, pasting and following links. The cases are in
// playground/, and share pages, as loading A-Frame is slow.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { copies } from './playground/copies.mjs';
import { curves } from './playground/curves.mjs';
import { editing } from './playground/editing.mjs';
import { elsewhere } from './playground/elsewhere.mjs';
import {
  browser, button, complaintsOf, countPixels, HOME, HOP, open, page, push, requests, staged, stopPainting, text, type,
} from './playground/hands.mjs';
import { links, VERSION_1 } from './playground/links.mjs';
import { models } from './playground/models.mjs';
import { phone } from './playground/phone.mjs';
import { springs } from './playground/springs.mjs';
import { timeline } from './playground/timeline.mjs';
import { root } from './support/server.mjs';

after(() => browser.close());

describe('on a laptop', () => {
  before(() => open(HOME, { viewport: { width: 1000, height: 620 } }).then(staged));
  after(() => page.close());

  test('the preview draws the box and its path', async () => {
    const shot = await page.locator('#view').screenshot();
    assert.ok(countPixels(shot, (r, g, b) => r > 150 && g < r * 0.6 && b < r * 0.6 && b > g * 0.8) > 200, 'the red box');
    assert.ok(countPixels(shot, (r, g, b) => b > 200 && r < 140 && g < 120) > 50, 'the violet path');
    await stopPainting();
  });

  for (const cases of [editing, curves, links, timeline, springs, models, copies, elsewhere]) describe(cases.name, cases);

  test('it asked for nothing outside its folder, and the console stayed quiet', async () => {
    assert.deepEqual(requests.filter((url) => !url.startsWith(browser.server.origin + HOME) && !url.startsWith('data:')), []);
    assert.deepEqual(complaintsOf(page), []);
    assert.equal((await fetch(await page.getByRole('link', { name: 'Examples' }).evaluate((link) => link.href))).status, 200);
  });
});

describe('on a phone, in the dark', () => {
  before(() => open(HOME + VERSION_1.link, { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: 'dark' }).then(staged));
  after(() => page.close());
  phone();
});

describe('from disk, with no WebGL and no clipboard', () => {
  before(() => open(pathToFileURL(`${root}${HOME}index.html`).href, {
    reducedMotion: 'no-preference',
    prepare: (fresh) => fresh.addInitScript(() => {
      HTMLCanvasElement.prototype.getContext = () => null;
      delete Navigator.prototype.clipboard;
    }),
  }));
  after(() => page.close());

  test('it still plays and offers its HTML', async () => {
    assert.match(await page.textContent('#view'), /needs WebGL/);
    await page.waitForFunction(() => document.getElementById('scrub').value > 0);
    await push('Pause');
    await type('attribute: position; to: 1 1 1');
    await button('Copy as HTML').click();
    assert.match(await page.getByRole('dialog').getByRole('textbox').inputValue(), /^<a-box .*keyframes="attribute: position;/s);
  });

  test('keys do nothing behind the dialog', async () => {
    await page.keyboard.press('Control+z');
    await push('Done');
    assert.equal(await text(), 'attribute: position; to: 1 1 1');
  });

  test('a reload at once after an edit keeps it', async () => {
    await Promise.all([page.waitForEvent('load'), page.evaluate((typed) => {
      Object.assign(document.getElementById('text'), { value: typed }).dispatchEvent(new Event('input'));
      location.reload();
    }, HOP)]);
    assert.equal(await text(), HOP);
    assert.deepEqual(complaintsOf(page), []);
  });
});
