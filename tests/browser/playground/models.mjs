// A model from the user's disk: its clips, its copies, and files that are no good.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exportCharacter } from '../../support/character.mjs';
import { assertNear, atTimes, follow, inSight, linkTo, page, push } from './hands.mjs';

const glb = await exportCharacter({ detail: 0.5 });

/** The character's file, after `edit` has changed its JSON or its binary chunk. */
export function edited(edit) {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.subarray(20, end));
  edit(json, bytes.subarray(end + 8));
  const text = Buffer.from(JSON.stringify(json));
  const padding = Buffer.alloc(-text.length & 3, ' ');
  bytes.writeUInt32LE(text.length + padding.length, 12);
  const file = Buffer.concat([bytes.subarray(0, 20), text, padding, bytes.subarray(end)]);
  file.writeUInt32LE(file.length, 8);
  return file;
}

/** Where in the binary chunk an accessor's numbers begin. */
const offsetOf = ({ accessors, bufferViews }, index) => (accessors[index].byteOffset ?? 0) + (bufferViews[accessors[index].bufferView].byteOffset ?? 0);

/** Adds a large copy of the mesh, named as Decentraland names a collision shape. */
export function withCollider({ nodes, scenes, meshes }) {
  const mesh = meshes.push({ primitives: [{ attributes: { POSITION: meshes[0].primitives[0].attributes.POSITION } }] }) - 1;
  scenes[0].nodes.push(nodes.push({ name: 'Wall_collider', mesh, scale: [9, 9, 9] }) - 1);
}

export const renamed = (...names) => edited(({ animations }) => names.forEach((name, index) => (animations[index].name = name)));
export const chooseClip = (index) => page.locator('#clip-list button').nth(index).press('Enter');

export function drop(name, bytes) {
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
      [edited(({ meshes }) => (meshes[0].primitives[0].attributes.POSITION = 999)), /refers to parts or data/],
      [edited(({ meshes }) => (meshes[0].primitives[0].material = 999)), /refers to parts or data/],
      [edited(({ skins }) => (skins[0].joints.length = 1)), /refers to parts or data/],
      [edited((json, bin) => bin.writeFloatLE(NaN, offsetOf(json, json.animations[2].samplers[0].output))), /it is damaged \(clip "Run", track/],
      [edited((json, bin) => bin.writeFloatLE(99, offsetOf(json, json.animations[0].samplers[0].input))), /it is damaged \(clip "Idle", track/],
    ].entries()) {
      await drop(`${index}.glb`, bytes);
      assert.match(await page.locator('#banner', { hasText: `Cannot open ${index}.glb:` }).innerText(), why);
    }
    assert.equal(await page.textContent('#clips'), before);
  });

  test('a file that opens says what of it will not show', async () => {
    await drop('part.glb', edited((json) => {
      Object.assign(json, { extensionsUsed: ['KHR_animation_pointer'], images: [{ uri: 'data:image/png;base64,AAAA' }], textures: [{ source: 0 }] });
      json.materials[0].emissiveTexture = { index: 0 };
    }));
    assert.match(await page.locator('#banner', { hasText: 'Opened part.glb' }).innerText(), /KHR_animation_pointer tracks, and an image in it cannot be read/);
    assert.match(page.messages.pop().text, /Couldn't load texture/);
  });

  test('clips that share a name are told apart, and names stay text', async () => {
    await drop('twins.glb', renamed('<i>a</i>', '<i>a</i>', '<i>a</i> (2)', 'W'.repeat(60)));
    await page.locator('#file', { hasText: 'twins.glb' }).waitFor();
    assert.deepEqual(await page.locator('#clip-list b').allTextContents(), ['<i>a</i>', '<i>a</i> (3)', '<i>a</i> (2)', 'W'.repeat(60)]);
    await chooseClip(1);
    assert.deepEqual(await page.locator('#clip-list [aria-pressed=true], #span').allTextContents(), ['0.90 s', '<i>a</i> (3) 0.90 s']);
    assert.equal(await page.locator('i').count(), 0);
    assert.ok(await page.$$eval('#clip-list, #clip-list button, #clip-list b', (all) => all.every((one) => one.scrollWidth <= one.clientWidth)), 'no name is cut');
  });

  test('the view takes in all the way that a clip goes', async () => {
    await drop('leap.glb', edited((json, bin) => {
      const { channels, samplers } = json.animations[0];
      const { output } = samplers[channels.find(({ target }) => target.path === 'translation').sampler];
      bin.writeFloatLE(9, offsetOf(json, output) + 4);
    }));
    await page.locator('#file', { hasText: 'leap.glb' }).waitFor();
    const [[height, onScreen]] = await atTimes([0], () => {
      const { object3D, sceneEl: { camera } } = document.getElementById('model');
      const head = object3D.getObjectByName('Head').getWorldPosition(new THREE.Vector3());
      return [head.y, head.project(camera).y];
    });
    assert.ok(height > 9 && Math.abs(onScreen) < 1, `${height} ${onScreen}`);
  });

  test('a collision shape is hidden, and does not count towards the size of the model', async () => {
    const seen = [];
    for (const [name, bytes] of [['plain.glb', glb], ['walled.glb', edited(withCollider)]]) {
      await drop(name, bytes);
      await page.locator('#file', { hasText: name }).waitFor();
      seen.push(await atTimes([200], previewedModel));
    }
    assertNear(seen[1], seen[0], 1e-6);
    assert.equal(await page.evaluate(() => document.getElementById('model').object3D.getObjectByName('Wall_collider').visible), false);
  });

  test('undo brings back a file that another of the same name replaced', async () => {
    const lastClip = () => page.locator('#clip-list b').last().textContent();
    for (const clip of ['Old', 'New']) {
      await drop('same.glb', renamed('Idle', 'Walk', 'Run', clip));
      await page.locator('#clip-list b', { hasText: clip }).waitFor();
    }
    await push('Undo');
    assert.equal(await lastClip(), 'Old');
    await push('Redo');
    assert.equal(await lastClip(), 'New');
  });

  test('a missing file is asked for whichever bar is selected', async () => {
    const model = { file: 'lost.glb', clip: 'Run', fade: 0 };
    await follow(linkTo({ objects: [{ shape: 'model', motions: [{ text: 'to: 0 90 0' }], model }], selected: [0, 0], time: 0 }));
    assert.match(await page.innerText('#missing'), /needs lost\.glb/);
    assert.ok(await inSight('#missing'));
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), push('Open it')]);
    await chooser.setFiles({ name: 'lost.glb', mimeType: 'model/gltf-binary', buffer: glb });
    await page.locator('#missing').waitFor({ state: 'hidden' });
    assert.equal(await page.locator('.bar').count(), 2);
    await push('Remove model, rotation');
  });

  test('a model is opened by the button too, and takes motions', async () => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), push('Add a model')]);
    await chooser.setFiles({ name: 'other.glb', mimeType: 'model/gltf-binary', buffer: glb });
    await page.locator('#file', { hasText: 'other.glb' }).waitFor();
    await push('Add a motion');
    assert.deepEqual(await atTimes([500], () => document.getElementById('model').object3D.position.toArray()), [[0, 1.5, -7]]);
  });
}
