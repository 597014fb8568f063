// What is copied plays as the preview did: the markup in A-Frame, and the code in three.js.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { openDriven } from '../support/scene.mjs';
import { assertNear, atTimes, browser, complaintsOf, copied, follow, linkTo, page, positionOf, push, scrubTo, type } from './hands.mjs';
import { openThree, runCode } from './hosts.mjs';
import { chooseClip, describeModel, drop, previewedModel, renamed } from './models.mjs';

const motions = (...list) => list.map(([at, text]) => ({ at, text }));
const SCENE = [
  { shape: 'box', motions: motions(
    [0, 'attribute: position; to: 1 3 -6, -1 2 -4; interpolation: spline; dur: 1200;'],
    [700, 'attribute: position; to: 0 1 -6; spring: bouncy'],
    [200, 'attribute: position.x; to: 0.3, -0.3, 0; composite: add'],
    [300, 'attribute: rotation.y; to: +=100; easing: ease-out'],
    [100, 'attribute: rotation.x; to: 40; speed: 2; delay: 300; begin: click; paused: true'],
  ) },
  { shape: 'sphere', motions: motions(
    [400, 'attribute: color; to: gold; colorSpace: oklab'], [0, 'attribute: opacity; to: 0.6'], [0, 'attribute: light.intensity; from: 0; to: 0.5'],
  ) },
  { shape: 'cone', motions: motions(
    [250, 'mode: rotate-continuous; direction: 1 0 1; speed: 70'], [0, 'mode: texture-move-continuous; direction: 0 1; speed: 0.5'],
  ) },
  { shape: 'model', motions: motions([100, 'attribute: position.x; to: 3']), model: { file: 'character.glb', clip: 'Run', fade: 0 } },
];
const SHAPES = ['box', 'sphere', 'cone'];
const TIMES = [150, 550, 900, 1700];

/** In any of the three pages: all that shows of a mesh, whose light is beside it or within it. */
const describeMesh = `(mesh) => {
  mesh.updateWorldMatrix(true, false);
  mesh.geometry.computeBoundingBox();
  const { color, opacity, transparent, map } = mesh.material;
  const light = (mesh.el ? mesh.parent : mesh).getObjectByProperty('isLight', true);
  return [
    mesh.matrixWorld.toArray(), mesh.geometry.boundingBox.max.toArray(), color.toArray(), transparent ? opacity : 1, map?.offset.y ?? -1, light?.intensity ?? -1,
  ];
}`;
const describeEntities = `(selectors) => selectors.map((selector) => (${describeMesh})(document.querySelector(selector).getObject3D('mesh')))`;

function listLights() {
  const lights = document.querySelector('a-scene').object3D.getObjectsByProperty('isLight', true);
  return lights.map((light) => `${light.type} ${light.color.getHexString()} ${light.intensity.toFixed(3)}`).sort();
}

export function copies() {
  let previewed;
  let posed;
  let three;
  let pasted;
  before(async () => {
    three = await openThree();
    await follow(linkTo({ objects: SCENE, time: 0 }));
    await page.waitForFunction(() => document.getElementById('cone').getObject3D('mesh')?.material.map);
    previewed = await atTimes(TIMES, describeEntities, SHAPES.map((shape) => `#${shape}`));
    posed = await atTimes(TIMES, previewedModel);
  });
  after(() => Promise.all([three.close(), pasted?.close()]));

  test('three.js code plays a scene as the preview did', async () => {
    const look = `(object) => (object.isMesh ? ${describeMesh} : ${describeModel})(object)`;
    const played = await runCode(three, await copied('Copy as three.js'), [...SHAPES, 'model'], TIMES, look);
    assertNear(played, previewed.map((meshes, index) => [meshes, posed[index]]), 0.01);
    assert.deepEqual(complaintsOf(three), []);
  });

  test('a page plays it too, in the same light, and so does a box that is pasted into it', async () => {
    const whole = await copied('Copy page');
    const lights = await page.evaluate(listLights);
    await follow(linkTo({ text: 'attribute: position;\nto: 2 3 -6, 1 1 -4; interpolation: spline;\npaused: true; end: "><i>&lt', time: 0 }));
    await scrubTo(4);
    const alone = await positionOf('box');
    const box = await copied('Copy as HTML');

    pasted = await openDriven(browser, browser.server.publish(whole.replace('</a-scene>', () => `${box}</a-scene>`)), { viewport: { width: 96, height: 96 } });
    await pasted.waitForFunction(() => document.querySelector('a-cone').getObject3D('mesh').material.map && document.querySelector('[gltf-model]').getObject3D('mesh'), null, { polling: 20 });
    const played = await pasted.evaluate(`${JSON.stringify(TIMES)}.map((time) => (drive.tick(time), [
      (${describeEntities})(${JSON.stringify(SHAPES.map((shape) => `a-${shape}`))}), (${describeModel})(document.querySelector('[gltf-model]').object3D),
    ]))`);
    assertNear(played, previewed.map((meshes, index) => [meshes, posed[index]]), 0.01);
    assert.deepEqual(await pasted.evaluate(listLights), lights);
    const [[red, green], sought] = await pasted.evaluate(() => {
      const [first, second] = document.querySelectorAll('a-box');
      const { camera } = first.sceneEl;
      camera.updateWorldMatrix(true, false);
      const { x, y } = first.object3D.position.clone().project(camera);
      second.components.keyframes.seek(400);
      return [window.drive.draw([[(1 + x) / 2, (1 - y) / 2]])[0], second.object3D.position.toArray()];
    });
    assert.ok(red > 150 && green < 0.6 * red, `the box is lit and in view: ${red} ${green}`);
    assert.deepEqual(sought, alone);
    assert.equal(await pasted.locator('i').count(), 0);
    assert.deepEqual(complaintsOf(pasted), []);
  });

  test('markup plays the chosen clip whatever it and its file are called, and says if it cannot tell two apart', async () => {
    const name = 'a "b" (1); <i>#.glb';
    const file = renamed('rig:Idle|<i>"&amp;', ' Walk; speed: 9,', 'Run to:1\n\u0007走', 'Wave: 2');
    await follow(linkTo({ objects: [{ shape: 'model', motions: [], model: { file: name, clip: '', fade: 0 } }], time: 0 }));
    await drop(name, file);
    await page.locator('#clip-list button').first().waitFor();
    for (const index of [0, 1, 2, 3]) {
      await chooseClip(index);
      const played = await pasted.evaluate(`(async () => {
        const [{ firstElementChild: model }] = await drive.add(${JSON.stringify(await copied('Copy as HTML'))});
        while (!model.getObject3D('mesh')) await drive.settle();
        drive.step(200);
        return (${describeModel})(model.object3D);
      })()`);
      assertNear(played, await atTimes([200], previewedModel), 0.001, `clip ${index}`);
    }
    assert.equal(await pasted.locator('i').count(), 0);
    assert.deepEqual(complaintsOf(pasted), []);
    await drop('twins.glb', renamed('Take', 'Take'));
    await page.locator('#file', { hasText: 'twins.glb' }).waitFor();
    await push('Copy as HTML');
    await page.locator('#toast', { hasText: 'will play Take and Take (2) together' }).waitFor();
  });

  test('the code plays the chosen clip of the user\'s own file, whatever they are called', async () => {
    const file = renamed('Idle', 'Idle', "');</script>\n\\");
    await follow(linkTo({ objects: [{ shape: 'model', motions: [], model: { file: 'none.glb', clip: '', fade: 0 } }], time: 0 }));
    await drop('character.glb', file);
    await page.locator('#clip-list button').first().waitFor();
    for (const index of [1, 2]) {
      await chooseClip(index);
      const code = await copied('Copy as three.js');
      assert.match(code, /loadAsync\('\.\/character\.glb'\)/);
      assert.doesNotMatch(code, /<\/script/);
      assertNear(await runCode(three, code, ['model'], [200], describeModel), await atTimes([200], previewedModel), 0.001);
    }
  });

  test('the code for one motion needs no timeline, and names what three.js lacks', async () => {
    await follow(linkTo({ text: 'to: 0 90 0', time: 0 }));
    await type('attribute: position; to: 2 3 -6, 1 1 -4; orient: +z; paused: true');
    const code = await copied('Copy as three.js');
    assert.doesNotMatch(code, /timeline/);
    assertNear(await runCode(three, code, ['box'], [400], describeMesh), await atTimes([400], describeEntities, ['#box']), 1e-6);
    await type('attribute: width; to: 3');
    await push('Copy as three.js');
    await page.locator('#toast', { hasText: 'leaves out width' }).waitFor();
    await type('attribute: </script>\'; to: 3');
    assert.match(await copied('Copy as three.js'), /Left out.* '\\x3c\/script>\\''\n/);
  });
}
