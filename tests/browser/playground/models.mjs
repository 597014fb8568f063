// A model from the user's disk: its clips, its copies, and files that are no good.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exportCharacter } from '../../support/character.mjs';
import { assertNear, atTimes, follow, linkTo, page, push } from './hands.mjs';

const glb = await exportCharacter({ detail: 0.5 });

function drop(name, bytes) {
  return page.evaluate(([file, base64]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], file));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, Buffer.from(bytes).toString('base64')]);
}

/** In any page: where the model's last bone is, which is at the end of a limb. */
export const describeModel = `(root) => root.getObjectsByProperty('isBone', true).at(-1).getWorldPosition(root.position.clone()).toArray()`;
export const previewedModel = `() => (${describeModel})(document.getElementById('model').object3D)`;

const gltf = (fields) => JSON.stringify({ asset: { version: '2.0' }, ...fields });

export function models() {
  test('a link names its model, and plays it once the file is dropped', async () => {
    const model = { file: '<i>my</i> hero.glb', clip: 'Run', fade: 400 };
    await follow(linkTo({ objects: [{ shape: 'model', motions: [], model }], time: 0 }));
    assert.match(await page.textContent('#clips'), /Open <i>my<\/i> hero\.glb/);
    await drop(model.file, glb);
    await page.locator('#clip-list [aria-pressed=true]', { hasText: 'Run' }).waitFor();
    assert.deepEqual(await page.locator('#clip-list button').allTextContents(), ['Idle 4.00 s', 'Walk 0.90 s', 'Run 0.60 s', 'Wave 1.60 s']);
    const [start, later, round] = await atTimes([0, 200, 600], previewedModel);
    assert.ok(Math.hypot(...start.map((part, axis) => part - later[axis])) > 0.1);
    assertNear(round, start, 1e-4);
  });

  test('choosing a clip crossfades to it, from the pose that shows', async () => {
    const [running] = await atTimes([200], previewedModel);
    const first = await page.evaluate(`(async () => {
      document.querySelector('#clip-list button').click();
      await new Promise(requestAnimationFrame);
      return (${previewedModel})();
    })()`);
    assertNear(first, running, 1e-4);
    const faded = await page.evaluate(`(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      for (const start = await frame(); await frame() < start + 400;);
      return (${previewedModel})();
    })()`);
    // The playground's own character is the same, and here has no fade.
    await follow(linkTo({ objects: [{ shape: 'model', motions: [], model: { file: 'character.glb', clip: 'Idle', fade: 0 } }], time: 0 }));
    assertNear(faded, (await atTimes([200], previewedModel))[0], 0.02);
    assert.ok(Math.hypot(...faded.map((part, axis) => part - running[axis])) > 0.1);
  });

  test('a file that is no good gets a message that says why, and changes nothing', async () => {
    const before = await page.textContent('#clips');
    const garbled = Buffer.from(glb).fill('?', 30, 40);
    for (const [index, [bytes, why]] of [
      ['', /it is empty/], ['\x89PNG', /not a glTF model/], [glb.subarray(0, 999), /cut short, and has only 999 of its \d+ bytes/], [garbled, /it is damaged \(.*JSON/],
      [gltf({}), /no scene/], [gltf({ buffers: [{ uri: 'hero.bin' }] }), /needs another file, "hero\.bin"/],
      [gltf({ extensionsRequired: ['KHR_draco_mesh_compression'] }), /compressed with KHR_draco/],
      [gltf({ scenes: [{ nodes: [0] }], nodes: [{ children: [1] }, { children: [0] }] }), /do not form a tree/],
    ].entries()) {
      await drop(`${index}.glb`, bytes);
      assert.match(await page.locator('#banner', { hasText: `Cannot open ${index}.glb:` }).innerText(), why);
    }
    assert.equal(await page.textContent('#clips'), before);
  });

  test('a model is opened by the button too, and takes motions', async () => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), push('Add a model')]);
    await chooser.setFiles({ name: 'other.glb', mimeType: 'model/gltf-binary', buffer: glb });
    await page.locator('#file', { hasText: 'other.glb' }).waitFor();
    await push('Add a motion');
    assert.deepEqual(await atTimes([500], () => document.getElementById('model').object3D.position.toArray()), [[0, 1.5, -7]]);
  });
}
