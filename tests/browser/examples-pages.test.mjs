// What all the example pages share: the index, the layout and the code panel.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { after, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';
import { SCREENS } from './support/examples.mjs';

const browser = await startBrowser();
after(() => browser.close());

const folder = new URL('../../examples/', import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), 'utf8');
const pages = readdirSync(folder).filter((name) => /(?<!index)\.html$/.test(name));
const squeeze = (text) => text.replace(/\s+/g, ' ').trim();
const isFilled = () => [...document.querySelectorAll('pre')].every((pre) => pre.textContent);

/** Other tests run each page's scene. The layout and the code panel need only the shared script. */
const withoutScene = (page) => page.route(/(?<!common\/code)\.m?js$/, (route) =>
  (route.request().resourceType() === 'script' ? route.fulfill({ contentType: 'text/javascript', body: '' }) : route.continue()));

const sceneless = await browser.open('about:blank', { prepare: withoutScene });
const visit = (address) => sceneless.goto(new URL(address, browser.server.origin).href).then(() => sceneless);

test('the index lists every example, with a small picture and the library that the page names', async () => {
  const page = await browser.open('/examples/index.html', { viewport: SCREENS[1] });
  const cards = await page.$$eval('nav a', (links) => links.map((link) => ({
    name: link.getAttribute('href'),
    host: link.querySelector('h2').dataset.host,
    picture: link.querySelector('img').naturalWidth > 0 && link.querySelector('img').getAttribute('src'),
  })));
  assert.deepEqual(cards.map(({ name }) => name).sort(), pages.toSorted());
  for (const { name, host, picture } of cards) {
    assert.match(read(name), new RegExp(`data-host="${host}"><a href="./">`), name);
    assert.equal(picture, `pictures/${name.replace('html', 'webp')}`);
    assert.ok(statSync(new URL(picture, folder)).size < 50_000, picture);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), SCREENS[1].width);
  await page.close();
});

// React makes the product page, so product-page.test.mjs checks the same things there.
for (const name of pages.filter((page) => page !== 'product.html')) {
  test(`examples/${name} shows its own code, and nothing covers its scene`, async () => {
    const page = await visit(`/examples/${name}`);
    await page.waitForFunction(isFilled);
    const panels = await page.$$eval('pre', (all) => all.map(({ dataset, textContent }) => ({ ...dataset, textContent })));
    assert.ok(panels.length > 0);
    for (const { source, textContent } of panels) {
      const shown = source ? [textContent] : textContent.match(/[\w-]+="[^"]*"/g);
      for (const code of shown) assert.ok(squeeze(read(source?.split('#')[0] ?? name)).includes(squeeze(code)), code);
    }
    // A browser would otherwise restore the controls after Back, and not the scene.
    assert.equal(await page.locator('input:not(form[autocomplete=off] *)').count(), 0);

    for (const screen of SCREENS) {
      await page.setViewportSize(screen);
      const seen = await page.evaluate(() => {
        const scene = document.querySelector('body > :is(canvas, a-scene, .scene)').getBoundingClientRect();
        const boxesOf = (selector) => [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
        const covers = (box) => Math.min(scene.right - box.left, box.right - scene.left, scene.bottom - box.top, box.bottom - scene.top) > 1;
        return {
          isCovered: boxesOf('aside, form, form *').some(covers),
          isCodeCut: [...document.querySelectorAll('pre')].some((pre) => pre.scrollWidth > pre.clientWidth),
          isLarge: scene.width * scene.height > 0.4 * innerWidth * innerHeight,
          isInWindow: [scene, ...boxesOf('h1, form *')].every(({ left, right, bottom }) => left >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1),
        };
      });
      assert.deepEqual(seen, { isCovered: false, isCodeCut: false, isLarge: true, isInWindow: true }, `at ${screen.width} by ${screen.height}`);
    }
  });
}

test('the code panel keeps code as text, and names what it cannot find', async () => {
  const line = `const tag = '<img src="x"> &amp;'; // </pre>`;
  const file = browser.server.publish(`// #region tags\n// #endregion\n  // #region tag\n  ${line}\n  // #endregion\n`);
  const page = await visit(browser.server.publish(`<script src="/examples/common/code.js"></script>
    <a-box color="red" mixin="toy" keyframes="at: <b>"></a-box>
    <pre data-source="${file}#tag"></pre><pre data-markup="a-box"></pre><pre data-source="${file}#gone"></pre><pre data-markup="#gone"></pre>`));
  await page.waitForFunction(isFilled);
  assert.deepEqual(await page.locator('pre').allTextContents(),
    [`${line}\n`, '<a-box mixin="toy"\n  keyframes="at: <b>">\n', `${file} has no region named "gone"`, 'No element matches "#gone"']);
  assert.equal(await page.locator('pre :not(span)').count(), 0);
});

test('from disk, a page of markup shows its code, and every other page asks for a server', async () => {
  const ofMarkup = ['keyframes.html', 'museum.html', 'tweens.html'];
  for (const name of pages) {
    const page = await visit(new URL(name, folder));
    const alerts = await page.locator('[role=alert]:visible').allTextContents();
    assert.deepEqual(alerts, ofMarkup.includes(name) ? [] : ['This example needs a web server. Run `make demo`.'], name);
    if (ofMarkup.includes(name)) assert.match(await page.locator('pre').first().textContent(), /^<a-/, name);
  }
});
