// Where a node of an entity's model is, against three.js's own loader and mixer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AnimationMixer, Matrix4 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { exportCharacter } from '../support/character.mjs';
import { assertAt, assertTurn, createBare, createScene, drift, put, sceneTest, turn, vector } from './support/dcl.mjs';

/** A handle 1 m along x from a hinge, which opens by 90 degrees about y in a second. */
const DOOR_KEYS = Buffer.from(Float32Array.of(0, 1, 0, 0, 0, 1, ...Object.values(turn(90))).buffer);
const door = (uri = `data:application/octet-stream;base64,${DOOR_KEYS.toString('base64')}`) => Buffer.from(JSON.stringify({
  asset: { version: '2.0' },
  extras: { none: null, 'a\0': 'b\0c', deep: [[], {}, [true]] },
  nodes: [{ name: 'Türgriff', translation: [1, 1, 0] }, { name: 'hinge', children: [0] }],
  buffers: [{ byteLength: 40, uri }],
  bufferViews: [{ buffer: 0, byteLength: 40 }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 2, type: 'SCALAR', min: [0], max: [1] },
    { bufferView: 0, byteOffset: 8, componentType: 5126, count: 2, type: 'VEC4' },
  ],
  animations: [{ name: 'open', samplers: [{ input: 0, output: 1 }], channels: [{ sampler: 0, target: { node: 1, path: 'rotation' } }] }],
}));

sceneTest('a server knows where the handle of a door on a moving ship is', async () => {
  const scene = createScene();
  const { engine, runtime, Animator } = scene;
  const entity = engine.addEntity();
  runtime.setModel('door.gltf', door());
  scene.Transform.create(entity, { parent: scene.entity, position: vector(0, 0, 5) });
  scene.GltfContainer.create(entity, { src: 'door.gltf' });
  Animator.create(entity, { states: [{ clip: 'open', loop: false }] });
  await scene.play(drift(2));
  const handle = (options) => runtime.transform(entity, { node: 'Türgriff', ...options });
  assertAt(handle().position, [-1, 1, 0]);
  await scene.tick(() => Animator.playSingleAnimation(entity, 'open'));
  await scene.race(500);
  assertAt(handle({ space: 'world' }).position, [1 - Math.SQRT1_2, 1, 5 - Math.SQRT1_2]);
  const later = handle({ space: 'world', time: 3000 });
  assertAt(later.position, [6, 1, 4]);
  assertTurn(later.rotation, turn(-90));
  await scene.race(2500);
  assert.deepEqual(handle({ space: 'world', node: 0 }), later);
});

test("every node of a character is where three.js's mixer puts it, mirrored in x", async () => {
  const bytes = await exportCharacter();
  const buffer = bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length);
  const { scene, animations, parser } = await new GLTFLoader().parseAsync(buffer, '');
  const nodes = await parser.getDependencies('node');
  const mirror = new Matrix4().makeScale(-1, 1, 1);
  for (const weights of [[1], [0.25, 0.5], [1, 1, 0.5]]) {
    const { runtime, send } = createBare();
    const mixer = new AnimationMixer(scene);
    const states = weights.map((weight, i) => ({ clip: animations.at(-1 - i).name, playing: true, weight, speed: 1 + i / 4 }));
    states.forEach(({ weight, speed }, i) => Object.assign(mixer.clipAction(animations.at(-1 - i)), { weight, timeScale: speed }).play());
    await send(put(512, 'GltfContainer', 1, { src: 'a.glb' }), put(512, 'Animator', 1, { states }));
    runtime.setModel('a.glb', buffer);
    for (const time of [130, 777, 5210]) {
      mixer.setTime(time / 1000);
      scene.updateMatrixWorld(true);
      nodes.forEach(({ matrixWorld }, node) =>
        assertAt(runtime.matrix(512, { node, time }), mirror.clone().multiply(matrixWorld).multiply(mirror).elements, 5e-4));
    }
    mixer.stopAllAction();
    runtime.dispose();
  }
});

test('a buffer in a file of its own is found, and what is wrong is named', async () => {
  const { runtime, send } = createBare();
  const handle = (node) => runtime.transform(512, { node, time: 500 }).position;
  await send(put(512, 'GltfContainer', 1, { src: 'door.gltf' }));
  assert.throws(() => handle('hinge'), { code: 'handle', message: /entity 512: .*"door.gltf"/ });
  runtime.setModel('door.gltf', door('the%20keys.bin'), { files: { 'the keys.bin': DOOR_KEYS } });
  for (const [bytes, message] of [[door('keys.bin'), /door.gltf: .*keys.bin/], [door().subarray(0, 99), /door.gltf: not glTF/], [Buffer.from('[]'), /door.gltf: /]]) {
    assert.throws(() => runtime.setModel('door.gltf', bytes), message);
  }
  assertAt(handle('Türgriff'), [-Math.SQRT1_2, 1, -Math.SQRT1_2]);
  for (const node of ['knob', 2, -1, 0.5]) assert.throws(() => handle(node), { code: 'value', message: /no node .*Türgriff, hinge/ });
});

test('a copy has the scene and its models, and outlives the runtime that it came from', async () => {
  const [{ runtime, send }, { runtime: saved }] = [createBare(), createBare({ time: 9e6 })];
  const handle = (of) => of.transform(512, { node: 0, space: 'world' });
  runtime.setModel('door.gltf', door());
  await send(put(512, 'GltfContainer', 1, { src: 'door.gltf' }), put(512, 'Tween', 1, drift(2)));
  runtime.step(250);
  saved.copyFrom(runtime);
  runtime.step(500);
  const expected = handle(runtime);
  await send(put(512, 'Tween', 2, drift(-9)));
  runtime.setModel('door.gltf', null);
  runtime.copyFrom(saved);
  runtime.step(500);
  assert.deepEqual(handle(runtime), expected);
  runtime.dispose();
  saved.setModel('other.glb', await exportCharacter());
  saved.step(500);
  assert.deepEqual([saved.time, handle(saved)], [750, expected]);
  assert.throws(() => saved.copyFrom(runtime), { code: 'handle' });
  assert.throws(() => saved.copyFrom({}), { code: 'argument' });
});
