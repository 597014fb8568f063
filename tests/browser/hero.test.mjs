// The third-person example, played with the keyboard and the stick, and with a dropped character.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { exportCharacter } from '../support/character.mjs';
import { startBrowser } from './support/browser.mjs';

const browser = await startBrowser();
after(() => browser.close());

/** The test gives the page its frames. Only the first is drawn. */
function takeFrames() {
  let next;
  let time = 0;
  window.requestAnimationFrame = (callback) => ((next = callback), 1);
  // three.js announces each scene, renderer and loader to this.
  window.__THREE_DEVTOOLS__ = { dispatchEvent: ({ detail }) => (window[detail.isScene ? 'scene' : detail.isWebGLRenderer ? 'renderer' : 'other'] = detail) };
  window.play = async (ms) => {
    const { groundAt } = await import('/examples/hero/world.js');
    const body = window.scene.getObjectByName('Player');
    const start = body.position.clone();
    const seen = { height: 0, lowestToe: Infinity, lean: 0 };
    for (const end = time + ms; time < end;) {
      next((time += 20));
      window.renderer.render = (scene) => scene.updateMatrixWorld();
      const above = ({ x, y, z }) => y - groundAt(x, z);
      const toes = ['LeftToeBase', 'RightToeBase'].map((name) => body.getObjectByName(name).getWorldPosition(start.clone()));
      seen.height = Math.max(seen.height, above(body.position));
      seen.lowestToe = Math.min(seen.lowestToe, ...toes.map(above));
      seen.lean = Math.max(seen.lean, Math.abs(window.scene.getObjectByName('Dummy').children[0].rotation.x));
    }
    return { ...seen, x: body.position.x - start.x, z: body.position.z - start.z, id: body.id };
  };
}

test('examples/hero.html runs, strafes, jumps and hits on uneven ground, and plays as a dropped character', async () => {
  const page = await browser.open('/examples/hero.html', { prepare: (each) => each.addInitScript(takeFrames), hasTouch: true, viewport: { width: 280, height: 400 } });
  const play = (ms) => page.evaluate((length) => window.play(length), ms);
  async function hold(key, ms) {
    await page.keyboard.down(key);
    const seen = await play(ms);
    await page.keyboard.up(key);
    await play(500);
    return seen;
  }
  const drop = async (name, bytes) => {
    await page.evaluate(([fileName, numbers]) => {
      document.querySelector('aside').scrollTo(0, 1e4);
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(numbers)], fileName));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, [name, [...new Uint8Array(bytes)]]);
    await page.waitForFunction((fileName) => document.querySelector('output').value.includes(fileName), name, { polling: 20 });
    const [message, aside] = await page.$$eval('aside, output', (both) => both.reverse().map((element) => element.getBoundingClientRect().toJSON()));
    assert.ok(message.bottom > aside.top && message.top < aside.bottom, `the message about ${name} is in sight`);
    return page.evaluate(() => document.querySelector('output').value);
  };
  const isOnGround = ({ lowestToe }) => lowestToe > -0.02 && lowestToe < 0.07;

  const first = await play(300);
  const strafe = await hold('KeyD', 840);
  assert.ok(strafe.x < -1.5 && Math.abs(strafe.z) < 0.1 && isOnGround(strafe), JSON.stringify(strafe));
  const run = await hold('KeyW', 840);
  assert.ok(run.z > 2.2 && isOnGround(run), JSON.stringify(run));
  const attack = await hold('KeyF', 600);
  assert.ok(attack.lean > 0.2, JSON.stringify(attack));
  await page.evaluate(() => document.querySelector('[value=jump]').dispatchEvent(new PointerEvent('pointerdown')));
  assert.ok((await play(1400)).height > 0.9);
  assert.ok(isOnGround(await play(100)));

  assert.match(await drop('notes.glb', new TextEncoder().encode('no model')), /^notes.glb cannot be played/);
  assert.equal((await play(20)).id, first.id);
  assert.equal(await drop('other.glb', await exportCharacter({ detail: 0.5 })), 'Playing as other.glb');
  const { x, y } = await page.evaluate(() => document.getElementById('stick').getBoundingClientRect().toJSON());
  await page.mouse.move(x + 42, y + 83);
  await page.mouse.down();
  const retreat = await play(1000);
  assert.ok(retreat.id !== first.id && retreat.z < -1.5 && isOnGround(retreat), JSON.stringify(retreat));
  assert.deepEqual(page.messages.filter(({ text }) => !text.includes('GPU stall')), []);
  await page.close();
});
