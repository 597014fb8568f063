// Each copy works where a user puts it: on disk, or on a server that is not the playground's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { openDriven } from '../support/scene.mjs';
import { root } from '../support/server.mjs';
import { assertNear, atTimes, browser, complaintsOf, copied, follow, linkTo, page, push } from './hands.mjs';
import { openThree, runCode, SMALL, startFolder, threePage } from './hosts.mjs';
import { describeModel, drop, edited, previewedModel, withCollider } from './models.mjs';

const RISE = 'attribute: position.y; to: 3';
const modelScene = (file, text) => ({ objects: [{ shape: 'model', motions: [{ text }], model: { file, clip: 'Run', fade: 0 } }], time: 0 });
const SCENES = {
  click: { text: `${RISE}; begin: click`, time: 0 },
  paused: { text: `${RISE}; paused: true`, time: 0 },
  character: modelScene('character.glb', `${RISE}; begin: click`),
  own: modelScene('own.glb', `${RISE}; paused: true`),
};
const TIME = 250;
const RISEN = [0, 1.5, -5];

/** A-Frame warns every page on disk that models will not load. */
const unexpected = (opened) => complaintsOf(opened).filter(({ text }) => !text.includes('served via the file:// protocol'));

/** In an A-Frame page: waits for the last pasted object, then gives where it is after TIME, and the names of hidden nodes. */
const play = (model) => `(async () => {
  const entity = [...document.querySelectorAll('${model ? '[gltf-model]' : 'a-box'}')].at(-1);
  for (const limit = Date.now() + 20000; !entity.getObject3D('mesh'); await drive.settle()) if (Date.now() > limit) throw new Error('no mesh');
  drive.step(${TIME});
  return (${look(model)})(entity.object3D);
})()`;
const look = (model) => `(object) => [
  ${model ? `(${describeModel})(object)` : 'object.position.toArray()'}, object.getObjectsByProperty('visible', false).map(({ name }) => name),
]`;

export function elsewhere() {
  const copies = {};
  let folder;
  before(async () => {
    folder = await startFolder();
    for (const [name, state] of Object.entries(SCENES)) {
      await follow(linkTo(state));
      if (name === 'own') {
        await drop('own.glb', edited(withCollider));
        await page.locator('#missing').waitFor({ state: 'hidden' });
      }
      const model = !!state.objects;
      const [place] = model ? await atTimes([TIME], previewedModel) : [RISEN];
      copies[name] = { model, place, hidden: name === 'own' ? ['Wall_collider'] : [] };
      for (const format of ['Copy page', 'Copy as HTML', 'Copy as three.js']) copies[name][format] = await copied(format);
    }
  });
  after(() => folder.close());

  function assertPlayed([place, hidden], name) {
    assertNear(place, copies[name].place, 0.01, name);
    assert.deepEqual(hidden, copies[name].hidden, name);
  }

  for (const where of ['disk', 'another origin']) {
    test(`from ${where}, a page plays at once and asks for no other file`, async () => {
      for (const [name, copy] of Object.entries(copies)) {
        const address = folder.save(`${name}.html`, copy['Copy page'])[where];
        const asked = [];
        const opened = await openDriven(browser, address, { ...SMALL, prepare: (fresh) => fresh.on('request', (request) => asked.push(request.url())) });
        assertPlayed(await opened.evaluate(play(copy.model)), name);
        assert.deepEqual(asked.filter((url) => !/^data:|favicon\.ico$/.test(url)), [address]);
        // The small script has no clips.
        assert.equal(await opened.evaluate(() => [...document.scripts].at(-1).text), readFileSync(join(root, `dist/inbetween-${copy.model ? 'aframe' : 'keyframes'}.min.js`), 'utf8'));
        assert.deepEqual(unexpected(opened), []);
        await opened.close();
      }
    });

    test(`from ${where}, pasted HTML brings its model, and waits as its text says`, async () => {
      for (const script of ['aframe.js', 'inbetween-aframe.min.js']) folder.save(script, readFileSync(join(root, 'dist/playground', script)));
      const host = `<!doctype html><script src="aframe.js"></script><script src="inbetween-aframe.min.js"></script>
        <body><a-scene xr-mode-ui="enabled: false"></a-scene>`;
      const opened = await openDriven(browser, folder.save('host.html', host)[where], SMALL);
      const starts = {
        async click() {
          await opened.evaluate(() => window.drive.draw());
          // The box is a little below the middle of the view. A cursor finds what is under the mouse after the next frame.
          await opened.mouse.move(32, 36);
          await opened.evaluate(() => document.querySelector('a-scene').tock(1, 1));
          await opened.mouse.click(32, 36);
        },
        paused: () => opened.evaluate(() => [...document.querySelectorAll('a-box')].at(-1).setAttribute('keyframes', 'paused', false)),
      };
      for (const [name, copy] of Object.entries(copies)) {
        await opened.evaluate((html) => window.drive.add(html).then(() => undefined), copy['Copy as HTML']);
        if (copy.model) {
          // A model's clip plays at once, and the motion on its parent waits.
          const [[x, y, z], hidden] = await opened.evaluate(play(true));
          assertPlayed([[x, y + 0.75, z], hidden], name);
          continue;
        }
        assert.deepEqual((await opened.evaluate(play(false)))[0], [0, 1, -5], name);
        await starts[name]();
        assertPlayed(await opened.evaluate(play(false)), name);
      }
      assert.deepEqual(unexpected(opened), []);
      await opened.close();
    });

    test(`from ${where}, three.js code plays at once and brings its model`, async () => {
      const three = await openThree(folder.save('three.html', threePage())[where]);
      for (const [name, copy] of Object.entries(copies)) {
        const [[seen]] = await runCode(three, copy['Copy as three.js'], [copy.model ? 'model' : 'box'], [TIME], look(copy.model));
        assertPlayed(seen, name);
      }
      assert.deepEqual(complaintsOf(three), []);
      await three.close();
    });
  }

  test('a page plays a motion whatever else makes it wait, and the text and the HTML say that it waits', async () => {
    const waits = ['delay: go', 'autoplay: false', 'enabled: false', 'startEvents: go; node: Door; timeline: #intro; at: 5'];
    for (const text of [...waits.map((wait) => `${RISE}; ${wait}`), 'mode: move; start: 0 1 -5; end: 0 3 -5; duration: 1000; playing: false']) {
      await follow(linkTo({ text, time: 0 }));
      assert.match(await page.textContent('#notes'), /the preview does not wait/, text);
      assert.ok((await copied('Copy as HTML')).includes(text));
      assert.match(await page.textContent('#toast'), /inbetween-keyframes\.min\.js\. The motion will wait/);
      const [, attribute] = /<a-box[^>]*(?:keyframes|tween)="([^"]*)"/.exec((await copied('Copy page')).split('<body>').at(-1));
      assert.equal(attribute.replace(/\s+/g, ' '), text.startsWith('mode') ? text.replace('; playing: false', '') : RISE);
    }
  });

  test('a model that is not open is asked for, and one that is too large to embed or has no mesh gets a message', async () => {
    await follow(linkTo(modelScene('large.gltf', RISE)));
    await push('Copy page');
    assert.match(await page.textContent('#toast'), /Open large\.gltf first/);
    await page.evaluate(() => {
      const gltf = { asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ children: [1] }, { translation: [0, 1, 0] }] };
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([JSON.stringify(gltf), ' '.repeat(2 ** 24)], 'large.gltf'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    });
    await page.locator('#missing').waitFor({ state: 'hidden' });
    assert.match(await copied('Copy as HTML'), /gltf-model="url\(large\.gltf\)"/);
    assert.match(await page.textContent('#toast'), /has no mesh.*over 16 MB.*web server/);
    assert.match(await copied('Copy as three.js'), /await new GLTFLoader\(\)\.loadAsync\('large\.gltf'\)/);
  });
}
