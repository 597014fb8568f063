// Writes glTF models for tests, and plays any with three.js's GLTFLoader and AnimationMixer.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AnimationMixer, Group, LoopOnce, Quaternion } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { deinterleaveAttribute } from 'three/examples/jsm/utils/BufferGeometryUtils.js';

const COMPONENTS = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 };
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

/** A model under construction: `json` is its JSON, and `bytes` its one buffer. */
export class Draft {
  bytes = Buffer.alloc(0);

  constructor(json) {
    this.json = { asset: { version: '2.0' }, buffers: [{}], bufferViews: [], accessors: [], animations: [], ...json };
  }

  view(array, more = {}) {
    const byteOffset = this.bytes.length;
    this.bytes = Buffer.concat([this.bytes, Buffer.from(array.buffer), Buffer.alloc(-array.byteLength & 3)]);
    this.json.buffers[0].byteLength = this.bytes.length;
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength: array.byteLength, ...more }) - 1;
  }

  /** Plain arrays are floats, and integers are normalised. */
  accessor(type, numbers, more = {}) {
    const array = Array.isArray(numbers) ? new Float32Array(numbers) : numbers;
    const componentType = COMPONENTS[array.constructor.name];
    const count = array.length / WIDTHS[type];
    return this.json.accessors.push({ type, componentType, normalized: componentType !== 5126, count, bufferView: this.view(array), ...more }) - 1;
  }

  /** Each channel is [node, path, input accessor, output accessor, interpolation]. */
  clip(name, ...channels) {
    this.json.animations.push({
      name,
      channels: channels.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
      samplers: channels.map(([, , input, output, interpolation]) => ({ input, output, interpolation })),
    });
    return this;
  }

  /** The text of a .gltf, whose buffer is inside it unless it is given a URI. */
  text(uri = `data:application/octet-stream;base64,${this.bytes.toString('base64')}`) {
    const [first, ...others] = this.json.buffers;
    return JSON.stringify({ ...this.json, buffers: [{ uri, ...first }, ...others] });
  }
}

/** Every way that glTF has to store nodes, skins and keys. Children come before their parents. */
export function everyKind() {
  const draft = new Draft({
    nodes: [
      { name: 'Tip', translation: [0, 1, 0], scale: [0.5, 0.5, 0.5] },
      { name: 'Arm', rotation: [0, 0.6, 0, 0.8], children: [0] },
      { name: 'Mirror', matrix: [0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 1, 2, 3, 1], children: [1] },
      { name: 'Face', mesh: 0, skin: 1, weights: [0.25, 0.5] },
      { name: 'Twin', mesh: 0, skin: 0 },
    ],
    scenes: [{ nodes: [2, 3, 4] }],
  });
  const { json } = draft;
  const corners = draft.accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0], { min: [0, 0, 0], max: [1, 1, 0] });
  const attributes = {
    POSITION: corners,
    JOINTS_0: draft.accessor('VEC4', new Uint8Array(12), { normalized: false }),
    WEIGHTS_0: draft.accessor('VEC4', [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]),
  };
  json.meshes = [{ weights: [0.75, 1], primitives: [{ attributes, targets: [{ POSITION: corners }, { POSITION: corners }] }] }];
  const shift = (x) => [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, x, 2, 0, 1];
  json.skins = [{ joints: [1, 0] }, { joints: [0, 2, 1], inverseBindMatrices: draft.accessor('MAT4', [1, 2, 3].flatMap(shift)) }];

  const times = draft.accessor('SCALAR', [0.25, 1, 2]);
  const turns = [0, 0, 0, 1, 0.6, 0, 0, -0.8, 0, -0.8, 0.6, 0];
  const waves = (count) => Array.from({ length: count }, (_, i) => Math.sin(1.7 * i));
  for (const curve of ['LINEAR', 'STEP', 'CUBICSPLINE']) {
    const rows = curve === 'CUBICSPLINE' ? 3 : 1;
    const keys = (type, values, width) =>
      draft.accessor(type, waves(values.length * rows).map((tangent, i) =>
        (rows === 1 ? values[i] : Math.floor(i / width) % 3 === 1 ? values[Math.floor(i / width / 3) * width + (i % width)] : tangent)));
    draft.clip(
      curve,
      [1, 'rotation', times, keys('VEC4', turns, 4), curve],
      [1, 'translation', times, keys('VEC3', waves(9), 3), curve],
      [0, 'scale', times, keys('VEC3', [1, 2, 3, 2, 2, 2, 3, 2, 1], 3), curve],
      [3, 'weights', times, keys('SCALAR', [0, 1, 0.5, 0.25, 1, 0], 2), curve],
    );
  }

  // Half turns about an axis are of length 1 in any number of bits.
  for (const [Type, most] of [[Int8Array, 127], [Uint8Array, 255], [Int16Array, 32767], [Uint16Array, 65535]]) {
    const least = Type.name.startsWith('Int') ? -most : 0;
    draft.clip(
      Type.name,
      [0, 'rotation', times, draft.accessor('VEC4', new Type([0, 0, 0, most, least || most, 0, 0, 0, 0, most, 0, 0])), 'STEP'],
      [4, 'weights', times, draft.accessor('SCALAR', new Type([0, most, most >> 1, least >> 1, most, 7]))],
    );
  }

  const mixed = draft.view(new Float32Array([9, 0, 1, 2, 3, 9, 0.5, 4, 5, 6, 9, 1.5, 7, 8, 0]), { byteStride: 20 });
  const strided = (type, byteOffset) => json.accessors.push({ type, componentType: 5126, count: 3, bufferView: mixed, byteOffset }) - 1;
  draft.clip('Strided', [0, 'translation', strided('SCALAR', 4), strided('VEC3', 8)], [1, 'scale', draft.accessor('SCALAR', [0.5]), draft.accessor('VEC3', [2, 2, 2])]);

  const sparse = (indices) => ({
    count: 2,
    indices: { bufferView: draft.view(indices), byteOffset: indices.BYTES_PER_ELEMENT, componentType: COMPONENTS[indices.constructor.name] },
    values: { bufferView: draft.view(new Float32Array([9, 1, 2, 3, -4, 5, 6])), byteOffset: 4 },
  });
  return draft.clip(
    'Sparse',
    [0, 'translation', times, draft.accessor('VEC3', waves(9), { sparse: sparse(new Uint8Array([9, 0, 2])) })],
    [1, 'translation', times, draft.accessor('VEC3', waves(9), { sparse: sparse(new Uint32Array([9, 1, 2])), bufferView: undefined })],
  );
}

/** What GLTFLoader gives for a file. */
export async function parseWithThree(path) {
  const loader = new GLTFLoader().register((parser) => ({
    name: 'with no images or fetch',
    loadTexture: async () => null,
    beforeRoot() {
      // It would take strided keys to be packed.
      const loadAccessor = parser.loadAccessor.bind(parser);
      parser.loadAccessor = async (index) => {
        const attribute = await loadAccessor(index);
        return attribute.isInterleavedBufferAttribute ? deinterleaveAttribute(attribute) : attribute;
      };
      const load = parser.loadBuffer.bind(parser);
      parser.loadBuffer = async (index) => {
        const { uri } = parser.json.buffers[index];
        if (!uri) return load(index);
        const bytes = uri.startsWith('data:') ? Buffer.from(uri.split(',')[1], 'base64') : readFileSync(join(dirname(path), decodeURIComponent(uri)));
        return new Uint8Array(bytes).buffer;
      };
    },
  }));
  const gltf = await loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
  // three.js stretches a node by a rotation that is not quite of length 1, such as 0 0 0.707 0.707.
  for (const track of gltf.animations.flatMap(({ tracks }) => tracks)) {
    if (track.ValueTypeName !== 'quaternion' || track.getValueSize() !== 4) continue;
    for (let i = 0; i < track.values.length; i += 4) new Quaternion().fromArray(track.values, i).normalize().toArray(track.values, i);
  }
  return gltf;
}

/** three.js's view of a file: `nodes` by their index in it, and `pose(clip, ms)` to move them. */
export async function loadWithThree(path) {
  const { parser, animations } = await parseWithThree(path);
  const [nodes, skins] = await Promise.all(['node', 'skin'].map((kind) => parser.getDependencies(kind)));
  const root = new Group().add(...nodes.filter((node) => !nodes.includes(node.parent)));
  const mixer = new AnimationMixer(root);
  return {
    nodes,
    skins,
    animations,
    weightsOf: (index) =>
      ('mesh' in parser.json.nodes[index] && (nodes[index].morphTargetInfluences ?? nodes[index].children[0]?.morphTargetInfluences)) || [],
    pose(clip, time) {
      const action = mixer.stopAllAction().clipAction(clip).setLoop(LoopOnce);
      action.clampWhenFinished = true;
      action.play();
      mixer.setTime(time / 1000);
      root.updateMatrixWorld(true);
    },
  };
}
