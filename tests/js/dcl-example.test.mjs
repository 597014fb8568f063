// examples/headless: a bundled scene, hosted as the docs say.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { build } from 'esbuild';
import { loadScene } from '../../examples/headless/load-scene.mjs';
import { attempt, root, scratchFolder } from '../support/programs.mjs';
import { assertAt, createBare, move, put, vector, YOYO } from './support/dcl.mjs';

test('the crate rides the lift, and the drone catches up with it', async () => {
  const { status, stdout, stderr } = await attempt(process.execPath, ['examples/headless/host.mjs'], { cwd: root });
  assert.deepEqual([status, stderr], [0, '']);
  const seconds = stdout.trim().split('\n').map((line) => [...line.matchAll(/at (\S+) (\S+)/g)].map(([, x, y]) => [+x, +y]));
  assert.deepEqual(seconds.map(([lift, crate]) => [lift, crate]), [2, 4, 6, 4, 2, 0].map((y) => [[8, y], [9, y + 0.5]]));
  seconds.forEach(([, , [x]], i) => assert.ok(Math.abs(x - 8 * (1 - Math.exp(-1 - i))) < 0.2, `${x} after ${i + 1} s`));
});

const SCENE = `
  import { engine, EngineInfo, PlayerIdentityData, Transform } from '@dcl/ecs';
  import { getExplorerInformation, readFile } from '~system/Runtime';
  import * as actions from '~system/RestrictedActions';
  export * from './sdk.js';

  const pet = engine.addEntity();
  async function ask() {
    const { content } = await readFile({ fileName: 'data/height.txt' });
    const answers = [await getExplorerInformation({}), await actions.triggerEmote({}), await fetch('x').catch(() => 'offline')];
    return { height: Number(new TextDecoder().decode(content)), answers };
  }
  let known;
  setImmediate(() => ask().then((result) => (known = result)));
  engine.addSystem(() => {
    if (!known || known.answers[0].platform !== 'desktop' || known.answers[1].success || known.answers[2] !== 'offline') return;
    if (!PlayerIdentityData.get(engine.PlayerEntity).isGuest) return;
    const x = Transform.get(engine.PlayerEntity).position.x + Transform.get(701).position.x;
    Transform.createOrReplace(pet, { position: { x, y: known.height, z: EngineInfo.get(engine.RootEntity).tickNumber } });
  });`;

/** A bead that slides from x = 0 to 2 in a second, with its keys in a file of their own. */
const MODEL = {
  asset: { version: '2.0' },
  nodes: [{ name: 'bead' }],
  buffers: [{ byteLength: 32, uri: 'bead%20keys.bin' }],
  bufferViews: [{ buffer: 0, byteLength: 32 }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 2, type: 'SCALAR', min: [0], max: [1] },
    { bufferView: 0, byteOffset: 8, componentType: 5126, count: 2, type: 'VEC3' },
  ],
  animations: [{ name: 'slide', samplers: [{ input: 0, output: 1 }], channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }] }],
};

test("a built scene gets the editor's entities, its models and files, a player, and inert answers", async (t) => {
  const folder = scratchFolder('dcl-scene');
  await assert.rejects(loadScene(folder), /has no scene.json/);
  for (const name of ['Data', 'Models']) mkdirSync(`${folder}/${name}`);
  for (const [name, content] of Object.entries({
    'scene.json': JSON.stringify({ main: 'bin/game.js' }),
    'Data/height.txt': '1.5',
    'Models/bead.gltf': JSON.stringify(MODEL),
    'Models/bead keys.bin': Float32Array.of(0, 1, 0, 0, 0, 2, 0, 0),
    'main.crdt': Buffer.concat([
      put(700, 'Tween', 0, move(0, 10, 1000)), put(700, 'TweenSequence', 0, { sequence: [], loop: YOYO }),
      put(700, 'GltfContainer', 0, { src: 'models/bead.gltf' }),
      put(701, 'Transform', 0, { position: vector(100, 0, 0) }), put(701, 'GltfContainer', 0, { src: '../missing.glb' }),
    ]),
  })) writeFileSync(`${folder}/${name}`, content);
  await assert.rejects(loadScene(folder), /has no bin.game.js: build the scene first/);
  const stdin = { contents: SCENE, resolveDir: `${root}/examples/headless/scene/src` };
  await build({ stdin, outfile: `${folder}/bin/game.js`, bundle: true, format: 'cjs', external: ['~*'] });

  const warn = t.mock.method(console, 'warn', () => {});
  const client = createBare().runtime;
  const options = { history: 1000, player: { position: vector(3, 0, 0) }, onMessages: (bytes) => client.exchange(bytes) };
  const { runtime, tick, placePlayer } = await loadScene(folder, options);
  for (let i = 0; i < 25; i++) {
    if (i === 20) placePlayer({ position: vector(4, 0, 0) });
    await tick(50);
  }
  assert.deepEqual(runtime.entities(), [1, 2, 512, 700, 701]);
  assertAt(runtime.transform(512).position, [104, 1.5, 25]);
  assert.deepEqual([client.entities(), client.transform(512)], [[512, 700, 701], runtime.transform(512)]);
  assertAt(runtime.transform(512, { time: 500 }).position, [103, 1.5, 10]);
  assertAt(runtime.transform(700, { node: 'bead', space: 'world' }).position, [7.5 - 0.5, 0, 0]);
  assertAt(runtime.transform(700, { node: 'bead', space: 'world', time: 900 }).position, [9 - 1.8, 0, 0]);
  assert.deepEqual(warn.mock.calls.map((call) => call.arguments), [['A model is left out: the scene has no file ../missing.glb']]);
  runtime.dispose();
});
