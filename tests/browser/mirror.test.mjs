// examples/mirror.html, on a desktop and in an emulated headset.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { after, test } from 'node:test';
import { near } from '../js/support/checks.mjs';
import { startBrowser } from './support/browser.mjs';
import { openDriven } from './support/scene.mjs';

const IWER = fileURLToPath(new URL('../../node_modules/iwer/build/iwer.min.js', import.meta.url));
/** From a wrist to the middle of its grip, on this avatar. */
const PALM = 0.14 * 0.405 * 1.15;

const browser = await startBrowser();
after(() => browser.close());

/** Runs in the page: the world positions of some bones, and the way that the head faces. */
function readAvatar() {
  const model = document.querySelector('#avatar').getObject3D('mesh');
  const at = (name) => model.getObjectByName(name).getWorldPosition(new THREE.Vector3()).toArray();
  const facing = model.getObjectByName('Head').getWorldDirection(new THREE.Vector3()).toArray();
  return { facing, head: at('Head'), left: at('LeftHand'), right: at('RightHand'), foot: at('LeftFoot') };
}

test('on a desktop, the avatar waves, and crouches with its feet on the floor', async () => {
  const page = await openDriven(browser, '/examples/mirror.html');
  const after = async (...deltas) => {
    await page.evaluate((all) => all.forEach((delta) => window.drive.step(delta)), deltas);
    return page.evaluate(readAvatar);
  };
  const standing = await after(0, 450);
  assert.ok(Math.abs((await after(450)).right[0] - standing.right[0]) > 0.1);
  await page.$eval('[value=crouch]', (input) => input.click());
  const crouching = await after(0, 2000);
  near(crouching.head[1] - standing.head[1], -0.37, 0.03);
  near(crouching.foot[1], standing.foot[1], 0.01);
  assert.deepEqual(page.messages, []);
  await page.close();
});

test('in VR, the head and the hands follow the headset and the controllers within the same frame', async () => {
  const page = await browser.open('/examples/mirror.html', {
    async prepare(fresh) {
      await fresh.addInitScript({ path: IWER });
      await fresh.addInitScript(() => (window.device = new window.IWER.XRDevice(window.IWER.metaQuest3)).installRuntime({ forceInstall: true }));
    },
  });
  await page.waitForFunction(() => document.querySelector('a-scene').renderStarted);
  const { avatar, grips, ahead } = await page.evaluate(async (read) => {
    const [scene, { device }] = [document.querySelector('a-scene'), window];
    // Drawing the room in software would take most of the test's time.
    scene.object3D.visible = false;
    await scene.enterVR();
    const frame = () => new Promise((resolve) => scene.xrSession.requestAnimationFrame(() => setTimeout(resolve)));
    const hands = ['#left', '#right'].map((id) => document.querySelector(id));
    while (!hands.every(({ components }) => components['tracked-controls'].controller)) await frame();
    await frame();
    for (const faded = scene.time + 300; scene.time < faded;) await frame();

    const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler(-0.3, 0.5, 0.2, 'YXZ'));
    device.position.set(0.3, 1.45, 0.2);
    device.quaternion.set(...turn);
    device.controllers.left.position.set(0.05, 1.1, 0);
    device.controllers.right.position.set(0.5, 1.3, -0.05);
    await frame();
    return {
      avatar: new Function(`return (${read})()`)(),
      grips: hands.map(({ object3D }) => [object3D.position.toArray(), new THREE.Vector3(0, 1, 0).applyQuaternion(object3D.quaternion).toArray()]),
      ahead: new THREE.Vector3(0, 0, -1).applyQuaternion(turn).toArray(),
    };
  }, String(readAvatar));

  near(avatar.facing, ahead, 0.01);
  near(avatar.head, [0.3, 1.3, 0.2], 0.15);
  near(grips[1][0], [0.5, 1.3, -0.05], 0.1);
  grips.forEach(([position, upArm], i) => near(avatar[i ? 'right' : 'left'], position.map((part, axis) => part + PALM * upArm[axis]), 2e-3));
  assert.deepEqual(page.messages, []);
  await page.close();
});
