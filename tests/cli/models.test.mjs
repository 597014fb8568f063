// `clips`, and `sample` and `plot` on a model.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { MeshoptEncoder } from 'meshoptimizer';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { exportCharacter } from '../support/character.mjs';
import { Draft, everyKind, loadWithThree } from '../support/models.mjs';
import { scratchFolder } from '../support/programs.mjs';
import { pack } from './support/gltf.mjs';
import { inbetween } from './support/inbetween.mjs';

await MeshoptEncoder.ready;
const folder = scratchFolder('models');
function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function output(words, options) {
  const { status, stdout, stderr } = inbetween(words, options);
  assert.deepEqual([status, stderr], [0, '']);
  return stdout;
}

const character = save('character.glb', await exportCharacter());
const kinds = save('kinds.gltf', everyKind().text());

/** A door that slides from 0 to 4 in two seconds, after `change` has had its way with it. */
function door(change = () => {}, times = [0, 1, 2], keys = [0, 0, 0, 2, 0, 0, 4, 0, 0]) {
  const draft = new Draft({ nodes: [{ name: 'Frame', translation: [0, 1, 0], children: [1] }, { name: 'Door' }] });
  draft.clip('Open', [1, 'translation', draft.accessor('SCALAR', times), draft.accessor('VEC3', keys)]);
  change(draft.json, draft.json.animations[0], draft);
  return draft;
}
const glb = (draft) => pack(draft.json, ['BIN\0', draft.bytes]);
const slide = (path) => ['sample', '--model', path, '--node', 'Door', '--world', '--at', '500'];
const SLID = /\n500,1,1,0,0,0,0,1,1,1,1\n$/;

test('clips lists the clips, and the nodes as a tree', () => {
  assert.match(output(['clips', character]), /^Clips\n +0 "Idle": 4000 ms, 25 channels\n +1 "Walk": 900 ms,.*\n.*"Run": 600 ms.*\n.*"Wave": 1600 ms/);
  assert.equal(output(['clips', kinds]).split('Nodes\n')[1], [
    '    2 "Mirror"', '    1   "Arm"', '    0     "Tip"', '    3 "Face": skinned mesh, 2 morphs', '    4 "Twin": skinned mesh, 2 morphs', '',
  ].join('\n'));
  assert.match(output(['clips', kinds, '--clip', 'Strided']), /1500 ms.*\n.*\n +0 "Tip": translation, LINEAR, 3 keys\n +1 "Arm": scale, LINEAR, 1 key\n$/);
  assert.deepEqual(JSON.parse(output(['clips', '-', '--json'], { input: glb(door()) })), {
    clips: [{ name: 'Open', duration: 2000, channels: [{ node: 1, path: 'translation', interpolation: 'LINEAR', keys: 3 }] }],
    nodes: [{ name: 'Frame', parent: null, morphs: 0 }, { name: 'Door', parent: 0, morphs: 0 }],
  });
  assert.equal(output(['clips', save('bare.gltf', '{"asset": {"version": "2.0"}}')]), 'No clips\nNo nodes\n');
});

for (const [path, clip, node, world] of [
  [character, 'Run', 'LeftToeBase', true], [character, 'Walk', 'RightArm'], [character, 'Wave', 'Body'],
  [kinds, 'CUBICSPLINE', 'Tip', true], [kinds, 'STEP', 'Face'], [kinds, 'Int8Array', 'Twin'],
]) {
  test(`sample agrees with three.js on ${node} in ${clip}`, async () => {
    const rows = JSON.parse(output(['sample', '--model', path, '--clip', clip, '--node', node, ...(world ? ['--world'] : []), '--at', '0,137,411,1333,9000', '--json']));
    const three = await loadWithThree(path);
    const index = three.nodes.findIndex(({ name }) => name === node);
    assert.equal(rows.length, 5);
    for (const { time, position, rotation, scale, weights = [] } of rows) {
      three.pose(three.animations.find(({ name }) => name === clip), time);
      const ours = [...new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(...scale)).elements, ...weights];
      const theirs = [...three.nodes[index][world ? 'matrixWorld' : 'matrix'].elements, ...three.weightsOf(index)];
      assert.equal(ours.length, theirs.length);
      assert.ok(ours.every((number, i) => Math.abs(number - theirs[i]) < 1e-4), `at ${time}: ${ours} and ${theirs}`);
    }
  });
}

test("--fps reaches the clip's last frame, and CSV has a column for each weight", () => {
  const lines = output(['sample', '--model', character, '--clip', 'Idle', '--node', 'Body', '--fps', '1']).trim().split('\n');
  assert.match(lines[0], /^time,position\.x,.*,rotation\.w,.*,scale\.z,weights\.0,weights\.1$/);
  assert.deepEqual(lines.map((line) => line.split(',').length), Array(6).fill(13));
  assert.match(output(['sample', '--model', character, '--clip', '1', '--node', 'Hips', '--fps', '30']), /\n900,.*\n$/);
});

test('the least signed integer is -1, as the one above it is', () => {
  const draft = door((_, clip, own) => (clip.samplers[0].output = own.accessor('VEC3', new Int8Array([-128, -127, 127, 0, 0, 0, 0, 0, 0]))));
  assert.match(output(['sample', '--model', save('least.glb', glb(draft)), '--node', 'Door', '--at', '0']), /\n0,-1,-1,1,/);
});

test('plot draws what changes, and names stay text', () => {
  const panels = (...words) => [...output(['plot', ...words, '-o', '-']).matchAll(/class="name"[^>]*>([^<]*)/g)].map((match) => match[1]);
  assert.deepEqual(panels('--model', character, '--clip', 'Run', '--node', 'LeftFoot', '--world'), ['position', 'rotation (quaternion)']);
  assert.deepEqual(panels('--model', character, '--clip', 'Idle', '--node', 'Body'), ['weights.1']);
  const odd = save('odd.glb', glb(door((json) => (json.nodes[1].name = '<b>\x1b[2J'))));
  assert.match(output(['plot', '--model', odd, '--node', '1']), /^position x\n +4 ┤[^]*2000 ms\nposition y stays at 0\n/);
  assert.match(output(['plot', '--model', odd, '--node', '1', '-o', '-']), /<title>Open: node 1 &#60;b&#62; \[2J/);
  assert.match(output(['clips', odd]), /"<b>\\u001B\[2J"/);
});

test('wrong names list the right ones, and wrong options are refused', () => {
  const model = save('model', glb(door()));
  for (const [words, status, message] of [
    [['--model', character, '--node', 'Head'], 1, /choose a clip with --clip.*\n {2}0 "Idle"\n {2}1 "Walk"/],
    [['--model', model, '--node', 'door'], 1, /no node is called "door".*\n {2}0 "Frame"\n {2}1 "Door"/],
    [['--model', save('twins.glb', glb(door((json) => (json.nodes[0].name = 'Door')))), '--node', 'Door'], 1, /2 nodes are called "Door"/],
    [['--model', model, '--node', 'Frame'], 0, /warning: .*does not move that node/],
    [['--model', model, '--node', 'Door', '-o', model], 1, /would be lost/],
    [['--model', model, 'to: 1'], 2, /takes the place of TEXT/],
    [['to: 1', '--world'], 2, /go with --model/],
    [['--model', join(folder, 'absent.glb')], 1, /absent\.glb: cannot read the model: No such file/],
  ]) {
    const result = inbetween(['plot', ...words]);
    assert.match(result.stderr, message);
    assert.equal(result.status, status);
  }
  assert.deepEqual(readFileSync(model), glb(door()));
});

test('a file as tools really write it plays the same', () => {
  mkdirSync(join(folder, 'data'));
  save('data/100% é.bin', door().bytes);
  const pointer = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: '/nodes/1/translation' } } };
  for (const content of [
    `\ufeff${JSON.stringify(JSON.parse(door().text()), null, 2).replaceAll('\n', '\r\n')}`,
    door().text('data/100%25%20%C3%A9.bin'),
    door().text('.\\data\\100% é.bin'),
    door().text().replace('"name":"Door"', '"name":"Gate","name":"Door","children":null').replace('"count":3', '"count":3.0'),
    glb(door((json) => json.buffers.push({ uri: 'meshes that are not needed.bin', byteLength: 8 }))),
    glb(door((json) => (json.extensionsRequired = ['KHR_draco_mesh_compression', 'KHR_texture_basisu']))),
    glb(door((json) => (json.bufferViews[1].extensions = { EXT_meshopt_compression: {} }))),
    glb(door((_, clip) => (clip.channels[0].target = pointer))),
  ]) assert.match(output(slide(save('real.gltf', content))), SLID);
});

test('what is not played is named in a warning, and the rest plays', () => {
  const path = save('partial.glb', glb(door((json, clip) => {
    json.extensionsRequired = ['ACME_wobble'];
    json.nodes.push({ matrix: [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }, { rotation: [0, 0, 0, 0] });
    const pointer = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: '/cameras/0/perspective/yfov' } } };
    clip.channels.unshift(...[pointer, { path: 'scale' }, { node: 0, path: 'weights' }, ...Array(20).fill({ node: 0, path: 'glow' })].map((target) => ({ sampler: 0, target })));
  })));
  const { stdout, stderr } = inbetween(slide(path));
  assert.match(stdout, SLID);
  assert.match(stderr, /"ACME_wobble".*\n.*node 2: .*shears.*\n.*node 3: .*0 0 0 0.*\n.*"Open", channel 0: .*yfov.*\n.*no node.*\n.*no morph targets.*\n(.*"glow".*\n){10}.*more warnings/);
});

const chain = (count) => Array.from({ length: count }, (_, i) => (i ? { children: [i - 1] } : {}));
const sparse = (draft, count, index) =>
  ({ count, indices: { bufferView: draft.view(new Uint8Array([index])), componentType: 5121 }, values: { bufferView: 1 } });

function manyKeys(json, clip) {
  json.accessors = ['SCALAR', 'VEC3'].map((type) => ({ type, componentType: 5126, count: 1e6 }));
  json.animations = Array(17).fill(clip);
}

/** Leaves a view's numbers only in compressed form. `changes` are laid over the members of its extension. */
function compress(draft, index, plain, byteStride, changes) {
  const count = plain.length / byteStride;
  const bytes = MeshoptEncoder.encodeGltfBuffer(plain, count, byteStride, 'ATTRIBUTES', 0);
  const { buffers, bufferViews } = draft.json;
  const uri = `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
  const extension = { buffer: buffers.push({ byteLength: bytes.length, uri }) - 1, byteLength: bytes.length, byteStride, count, mode: 'ATTRIBUTES', ...changes };
  const buffer = buffers.push({ byteLength: plain.length }) - 1;
  bufferViews[index] = { buffer, byteLength: plain.length, extensions: { EXT_meshopt_compression: extension } };
}

const KEYS = new Float32Array([0, 0, 0, 2, 0, 0, 4, 0, 0]);
const compressed = (changes, plain = new Uint8Array(KEYS.buffer)) => door((_json, _clip, draft) => compress(draft, 1, plain, 12, changes));

test('keys that are compressed with meshopt play, with any filter', () => {
  for (const draft of [compressed(), compressed({ filter: 'EXPONENTIAL' }, MeshoptEncoder.encodeFilterExp(KEYS, 3, 12, 15))]) {
    assert.match(output(slide(save('meshopt.glb', glb(draft)))), SLID);
  }
  const turning = door((json, clip, draft) => {
    clip.channels[0].target.path = 'rotation';
    Object.assign(json.accessors[1], { type: 'VEC4', componentType: 5122, normalized: true });
    const keys = new Float32Array([0, 0.6, 0, 0.8, 0, 0.6, 0, 0.8, 0, 0, 0, 1]);
    compress(draft, 1, MeshoptEncoder.encodeFilterQuat(keys, 3, 8, 16), 8, { filter: 'QUATERNION' });
  });
  const row = output(slide(save('meshopt.glb', glb(turning)))).trim().split('\n').at(-1).split(',');
  assert.deepEqual(row.slice(4, 8).map((number) => +(+number).toFixed(3)), [0, 0.6, 0, 0.8]);
});

test('a pointer to one morph weight moves that weight alone', () => {
  const pointing = (pointer) => save('weight.glb', glb(door((json, clip, draft) => {
    json.meshes = [{ primitives: [{ attributes: {}, targets: [{}, {}, {}] }], weights: [0.125, 0, 0.25] }];
    json.nodes[1].mesh = 0;
    clip.samplers[0].output = draft.accessor('SCALAR', [0, 1, 0]);
    clip.channels[0].target = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } };
  })));
  const sample = (pointer) => ['sample', '--model', pointing(pointer), '--node', 'Door', '--at', '500'];
  assert.match(output(sample('/nodes/1/weights/1')), /,0\.125,0\.5,0\.25\n$/);
  assert.match(inbetween(sample('/nodes/1/weights/3')).stderr, /"\/nodes\/1\/weights\/3" .* is not played/);
});

save('short.bin', door().bytes.subarray(0, 20));
truncateSync(save('huge.bin', ''), 2 ** 29 + 1);

for (const [bad, message] of [
  [door((json) => (json.nodes[1].children = [0])), /node 0 "Frame": .*cycle of nodes/],
  [door((json) => json.nodes.push({ children: [2] })), /node 2: .*cycle of nodes/],
  [door((json) => json.nodes.push({ children: [1] })), /child 1 is also a child of node 0/],
  [door((json) => (json.nodes[0].children = [7])), /child node 7 is out of range: there are 2/],
  [door((json) => (json.nodes[1].scale = [1, 1])), /node 1 "Door": its scale is not 3 usable numbers/],
  [door((json) => (json.skins = [{ joints: [0, 2] }])), /skin 0: joint node 2 is out of range/],
  [door((json, _, draft) => (json.skins = [{ joints: [0, 1], inverseBindMatrices: draft.accessor('MAT4', Array(16).fill(1)) }])), /2 joints, but 1 inverse/],
  [door((_, clip) => (clip.samplers[0].output = 9)), /clip "Open", channel 0: accessor 9 is out of range/],
  [door((_, clip) => (clip.samplers[0].output = 0)), /accessor 0's type is "SCALAR", and must be VEC3/],
  [door((_, clip) => (clip.samplers[0].interpolation = 'CUBICSPLINE')), /3 times that need 3 each, but 3 values/],
  [door((_, clip) => (clip.samplers[0].interpolation = 'linear')), /no interpolation "linear"/],
  [door((_, clip) => (clip.channels[0].sampler = -1)), /index of its sampler is not a whole number/],
  [door((json) => (json.accessors[1].byteOffset = 4)), /accessor 1 runs past the end of bufferView 1/],
  [door((json) => (json.bufferViews[1].byteStride = 2 ** 32 - 4)), /accessor 1 runs past the end/],
  [door((json) => (json.bufferViews[1].byteStride = 8)), /byteStride is too small/],
  [door((json) => (json.bufferViews[1].byteOffset = 2 ** 32 - 4)), /bufferView 1 runs past the end of buffer 0/],
  [door((json) => (json.accessors[1].componentType = 5124)), /no componentType 5124/],
  [door((json, _, draft) => (json.accessors[1].sparse = sparse(draft, 1, 3))), /sparse index 3 is out of range/],
  [door((json, _, draft) => (json.accessors[1].sparse = sparse(draft, 4, 0))), /more sparse values than elements/],
  [door(undefined, [0, 2, 1]), /times fall at key 2/],
  [door(undefined, [0, NaN, 1]), /accessor 0's element 1 is NaN/],
  [door(undefined, [0, 1, 1e12]), /times pass the limit/],
  [door(undefined, [0], [0, Infinity, 0]), /accessor 1's element 0 is NaN, infinite/],
  [compressed({ byteLength: 20 }), /cannot decode bufferView 1: its data is damaged/],
  [compressed({ byteStride: 6 }), /cannot decode bufferView 1: its byteStride/],
  [compressed({ filter: 'QUATERNION' }), /its byteStride does not suit its mode and filter/],
  [compressed({ mode: 'TRIANGLES' }), /its mode is not/],
  [compressed({ count: 2 ** 31 }), /decode to more than 512 MiB/],
  [door((json) => (json.asset.minVersion = '2.9')), /asset.minVersion is "2.9"/],
  [door((json) => (json.nodes = Array(65537).fill({}))), /65537 nodes, and the limit is 65536/],
  [door((json) => (json.skins = [{ joints: Array(65537).fill(0) }])), /65537 joints, and the limit is 65536/],
  [door((json) => (json.accessors[0].count = 1e6 + 1)), /1000001 keys, and the limit is 1000000/],
  [door(manyKeys), /keys pass the limit of 67108864/],
  [door((json) => Object.assign(json, { nodes: chain(4097), animations: Array(4096).fill({}) })), /4096 clips times its 4097 nodes/],
  ['', /it is empty/],
  ['version https://git-lfs.github.com/spec/v1\n', /Git LFS pointer/],
  [glb(door()).subarray(0, -1), /the file is cut short/],
  [door().text().slice(0, -1), /its JSON is cut short/],
  [door().text('short.bin'), /buffer 0 is cut short: it has 20 bytes of 48/],
  [door().text('absent.bin'), /cannot read "absent.bin": No such file/],
  [door().text('%FF.bin'), /cannot read "%FF.bin"/],
  ['{"\\é": 1}', /invalid escape near [ -~]*\n/],
  [door().text('huge.bin'), /"huge.bin": it is larger than 512 MiB/],
  [door().text('.'), /not a plain file/],
  [door().text(join(folder, 'short.bin')), /only a relative path/],
  [door().text('data:application/octet-stream;base64,@@@@'), /data URI is not base64/],
]) {
  test(`a bad model is refused: ${message.source}`, () => {
    const { status, stdout, stderr } = inbetween(['clips', save('bad.glb', bad instanceof Draft ? glb(bad) : bad)]);
    assert.match(stderr, message);
    assert.deepEqual([status, stdout], [1, '']);
  });
}

test('a model on standard input opens no file', () => {
  assert.match(inbetween(['clips', '-'], { input: door().text('short.bin'), cwd: folder }).stderr, /needs the file "short.bin"/);
});

test('a chain as long as the limit plays', () => {
  const draft = door((json, clip) => {
    json.nodes = chain(65536);
    clip.channels[0].target.node = 65535;
  });
  assert.match(output(['sample', '--model', save('chain.glb', glb(draft)), '--node', '0', '--world', '--at', '500']), /\n500,1,0,0,/);
});
