// `retarget`, and the humanoid bones that `clips` prints.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { assertFollows, exportHumanoid, makeHumanoid } from '../js/support/humanoids.mjs';
import { assertValid, unpack } from './support/gltf.mjs';
import { folderWith, inbetween } from './support/inbetween.mjs';

const source = makeHumanoid(1, { names: 'none', skinned: false });
const target = makeHumanoid(2, { names: 'unreal', skinned: true, necks: 2, tail: true });
const glb = async (...given) => Buffer.from(await exportHumanoid(...given));
const stated = { head: target.nodes.neck1 };
const files = {
  'library.glb': await glb(source, { animations: [source.walk(), source.walk('March')] }),
  'hero.glb': await glb(target, { animations: [target.walk('March')] }),
  'old.vrm': await glb(target, { extension: 'VRM', stated }),
  'new.vrm': await glb(target, { extension: 'VRMC_vrm', stated }),
  'door.gltf': JSON.stringify({ asset: { version: '2.0' }, nodes: [{ name: 'Door' }] }),
};

test('the clips go into a valid copy of the model, beside its own', async (t) => {
  const cwd = folderWith(t, files);
  const { status, stdout, stderr } = inbetween(['retarget', 'library.glb', '--into', 'hero.glb', '-o', 'out.glb'], { cwd });
  assert.equal(status, 0, stderr);
  assert.match(stdout, /"Walk": 1000 ms.*\n.*"March-2": 1000 ms/);
  await assertValid(join(cwd, 'out.glb'));
  assert.deepEqual(readFileSync(join(cwd, 'hero.glb')), files['hero.glb']);
  const { animations } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(join(cwd, 'out.glb'))).buffer, '');
  assert.deepEqual(animations.map(({ name }) => name), ['March', 'Walk', 'March-2']);
  assertFollows(source, target, animations[1]);
});

test('--clip picks one clip, and --map pairs bones and names roles', (t) => {
  const cwd = folderWith(t, files);
  const map = `head=${target.nodes.neck1.name},${source.nodes.hips.name}=hips,${source.nodes.root.name}=tail2`;
  assert.equal(inbetween(['retarget', 'library.glb', '--into', 'hero.glb', '-o', 'out.glb', '--clip', 'Walk', '--map', map], { cwd }).stderr, '');
  const { json } = unpack(join(cwd, 'out.glb'));
  const moved = json.animations.at(-1).channels.map((channel) => json.nodes[channel.target.node].name);
  assert.deepEqual([json.animations.length, moved.includes('head'), moved.includes('tail2')], [2, false, true]);
});

test("clips prints the bones, and takes a VRM's word for them", (t) => {
  const cwd = folderWith(t, files);
  assert.match(inbetween(['clips', 'hero.glb'], { cwd }).stdout, /Humanoid bones, by node\n +\d+ "pelvis": hips\n[^]*"hand_r": rightHand\n/);
  for (const [file, head] of [['hero.glb', target.nodes.head], ['old.vrm', stated.head], ['new.vrm', stated.head]]) {
    const { nodes, humanoid } = JSON.parse(inbetween(['clips', file, '--json'], { cwd }).stdout);
    assert.equal(nodes[humanoid.head].name, head.name);
  }
});

test('wrong input names its cause, and writes nothing', (t) => {
  const cwd = folderWith(t, files);
  const cases = [
    [['library.glb', '--into', 'door.gltf'], 1, /door\.gltf is not a whole humanoid: no bone was found for hips.*--map ROLE=BONE/],
    [['new.vrm', '--into', 'hero.glb'], 1, /new\.vrm has no clips/],
    [['library.glb', '--into', 'hero.glb', '--clip', 'Run'], 1, /"Run"/],
    [['library.glb', '--into', 'hero.glb', '--map', 'head'], 1, /expected SOURCE=TARGET/],
    [['library.glb', '--into', 'hero.glb', '--map', 'head=Crown'], 1, /"Crown"/],
    [['library.glb'], 2, /--into MODEL/],
  ];
  for (const [words, status, message] of cases) {
    const result = inbetween(['retarget', ...words, '-o', 'out.glb'], { cwd });
    assert.match(result.stderr, message);
    assert.deepEqual([result.status, existsSync(join(cwd, 'out.glb'))], [status, false]);
  }
});
