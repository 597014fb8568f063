// A glTF model from the user's own disk. It is read here, and nothing is fetched or sent.
import type { AnimationClip, Box3, Mesh, Object3D } from 'three';
import { makeCharacter } from '../../examples/character.js';
import { THREE } from '../aframe';

export interface Model {
  readonly root: Object3D;
  /** In the file's order, each by a name that is its alone. */
  readonly clips: ReadonlyMap<string, AnimationClip>;
  /** What the file has that will not show, as clauses. */
  readonly losses: readonly string[];
  /** What brings it to MODEL_SIZE, and then stands it on the floor round its origin. */
  readonly scale: number;
  readonly offset: readonly number[];
  /** The names of the nodes that are hidden because they are collision shapes. */
  readonly colliders: readonly string[];
  /** A file of clips alone has no mesh. The preview draws its bones. */
  readonly hasMesh: boolean;
  /** The whole file, for a copy to embed. Undefined for a file that is too large, and for the built-in character. */
  readonly dataUrl?: string;
}

/** Metres along its longest side. */
export const MODEL_SIZE = 2;
/** The model that comes with the playground, which also has it as a file of this name. */
export const CHARACTER = 'character.glb';
/** What a user's own file of that name is called. */
export const NAMESAKE = `./${CHARACTER}`;

/** The space that any model fits in at rest. */
export function restingRoom(): Box3 {
  return new THREE.Box3().setFromCenterAndSize(new THREE.Vector3(0, MODEL_SIZE / 2, 0), new THREE.Vector3().setScalar(MODEL_SIZE));
}

const MOST_MEGABYTES = 256;
/** A larger file would make a copy too slow to paste. */
export const MOST_EMBEDDED_MEGABYTES = 16;
const GLB_MAGIC = 0x46546c67;
const GLB_HEADER = 12;
/** Their decoders are not part of the playground. */
const COMPRESSED = /KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression|KHR_texture_basisu/;
const POINTERS = 'KHR_animation_pointer';

/** A file of clips alone, such as an emote, has no mesh. It gets a line along each bone. */
function drawBones(root: Object3D): void {
  const material = new THREE.LineBasicMaterial({ color: '#ff6b6b' });
  const joints: Object3D[] = [];
  root.traverse((node) => node !== root && node.parent !== root && joints.push(node));
  for (const { parent, position } of joints) {
    parent!.add(new THREE.Line(new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(), position]), material));
  }
}

/** glTF lets clips share a name. The later ones get a number, which passes over names that the file has. */
function byName(clips: AnimationClip[]): Model['clips'] {
  const taken = new Set(clips.map(({ name }) => name));
  const named = new Map<string, AnimationClip>();
  for (const clip of clips) {
    let { name } = clip;
    for (let count = 2; named.has(name) || (name !== clip.name && taken.has(name)); count++) name = `${clip.name} (${count})`;
    named.set(name, clip);
  }
  return named;
}

/** The bounds of the visible meshes and lines, in the rest pose. */
function boundsOf(root: Object3D): Box3 {
  const [bounds, point] = [new THREE.Box3(), new THREE.Vector3()];
  root.updateMatrixWorld(true);
  root.traverseVisible((node) => {
    const mesh = node as Mesh;
    const positions = mesh.geometry?.attributes.position;
    if (!positions) return;
    if ('isInstancedMesh' in mesh) bounds.expandByObject(mesh);
    else for (let index = 0; index < positions.count; index++) {
      if (mesh.isMesh) mesh.getVertexPosition(index, point);
      else point.fromBufferAttribute(positions, index);
      bounds.expandByPoint(point.applyMatrix4(mesh.matrixWorld));
    }
  });
  return bounds;
}

/** Hides the nodes that Decentraland takes for collision shapes, unless there is nothing else to see. Returns their names. */
function hideColliders(root: Object3D): string[] {
  const colliders: Object3D[] = [];
  root.traverseVisible((node) => {
    if (node === root || !/_collider/i.test(node.name)) return;
    node.visible = false;
    colliders.push(node);
  });
  if (colliders.length && boundsOf(root).isEmpty()) for (const node of colliders.splice(0)) node.visible = true;
  // The nodes below a hidden node need no mention.
  return colliders.filter(({ parent }) => !colliders.includes(parent!)).map(({ name }) => name);
}

function fit(root: Object3D, clips: AnimationClip[], losses: string[] = []): Model {
  const hasMesh = !new THREE.Box3().setFromObject(root).isEmpty();
  if (!hasMesh) drawBones(root);
  const colliders = hideColliders(root);
  const bounds = boundsOf(root);
  if (bounds.isEmpty()) throw new Error('it has no mesh or skeleton to show');
  const longest = Math.max(...bounds.getSize(new THREE.Vector3()).toArray());
  if (!(longest > 0 && longest < Infinity)) throw new Error('it is damaged: its meshes have no size that can be shown');
  const scale = Number((MODEL_SIZE / longest).toPrecision(3));
  const offset = bounds.getCenter(new THREE.Vector3()).setY(bounds.min.y).toArray().map((part) => Number((-part * scale).toFixed(2)) + 0);
  return { root, clips: byName(clips), losses, scale, offset, colliders, hasMesh };
}

export function character(): Model {
  const { scene, animations } = makeCharacter(THREE);
  return fit(scene, animations);
}

/** three.js reads past the end of a .glb that was cut short, and takes any other file for JSON. */
function checkContainer(bytes: ArrayBuffer): void {
  const view = new DataView(bytes);
  const { byteLength } = bytes;
  if (!byteLength) throw new Error('it is empty');
  if (byteLength < 4 || view.getUint32(0, true) !== GLB_MAGIC) {
    if (!/^\s*{/.test(new TextDecoder().decode(bytes.slice(0, 256)))) throw new Error('it is not a glTF model');
    return;
  }
  const whole = byteLength < GLB_HEADER ? GLB_HEADER : view.getUint32(8, true);
  if (byteLength < whole) throw new Error(`it was cut short, and has only ${byteLength} of its ${whole} bytes`);
}

interface Contents {
  extensionsRequired?: string[];
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
  nodes?: { children?: number[] }[];
}

/** Why the playground cannot load what a file holds, if it cannot. */
function refusalOf({ extensionsRequired = [], buffers = [], images = [], nodes = [] }: Contents): string | undefined {
  const packed = extensionsRequired.find((name) => COMPRESSED.test(name));
  if (packed) return `it is compressed with ${packed}. Export it without compression`;
  const other = [...buffers, ...images].find(({ uri }) => uri && !uri.startsWith('data:'));
  if (other) return `it needs another file, "${other.uri!.slice(0, 80)}". Export it as one .glb`;
  // The loader would wait for ever for a node that lies within itself.
  const children = nodes.flatMap((node) => node.children ?? []);
  const inner = new Set(children);
  const reached = new Set([...nodes.keys()].filter((index) => !inner.has(index)));
  for (const index of reached) for (const child of nodes[index]?.children ?? []) reached.add(child);
  return inner.size < children.length || reached.size !== nodes.length ? 'it is damaged: its nodes do not form a tree' : undefined;
}

/** three.js checks no index or length, so a wrong one surfaces as an error of the language, whose words would not help. */
export function damageOf(error: Error): Error {
  if (error instanceof TypeError || error instanceof RangeError) return new Error('it is damaged: it refers to parts or data that it does not have');
  return new Error(`it is damaged (${error.message.replace('THREE.GLTFLoader: ', '').replace(/\.$/, '')})`);
}

function dataUrlOf(bytes: ArrayBuffer): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('loadend', () => (reader.error ? reject(reader.error) : resolve(reader.result as string)));
    reader.readAsDataURL(new Blob([bytes], { type: 'application/octet-stream' }));
  });
}

/** Throws an error that says what is wrong with the file, as a clause. */
export async function readModel(file: File): Promise<Model> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MOST_MEGABYTES} MB`);
  const bytes = await file.arrayBuffer();
  checkContainer(bytes);
  let refusal: string | undefined;
  const losses = new Set<string>();
  const manager = new THREE.LoadingManager(undefined, undefined, () => losses.add('an image in it cannot be read'));
  // A plugin is the loader's way to see the contents before anything is loaded.
  const loader = new THREE.GLTFLoader(manager).register(({ json }) => {
    if ((refusal = refusalOf(json))) throw new Error(refusal);
    if (json.extensionsUsed?.includes(POINTERS)) losses.add(`three.js does not load its ${POINTERS} tracks`);
    return { name: 'playground' };
  });
  const { scene, animations } = await loader.parseAsync(bytes, '').catch((error: Error) => {
    throw refusal ? new Error(refusal) : damageOf(error);
  });
  if (!scene) throw new Error('it has no scene to show');
  const dataUrl = file.size > MOST_EMBEDDED_MEGABYTES * 2 ** 20 ? undefined : await dataUrlOf(bytes);
  try {
    return { ...fit(scene, animations, [...losses]), dataUrl };
  } catch (error) {
    throw error instanceof TypeError ? damageOf(error) : error;
  }
}
