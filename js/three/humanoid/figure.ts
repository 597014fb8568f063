// A figure is a model's tree of nodes, as the engine's search for a humanoid needs it.
import { InbetweenError } from '../../engine/errors';
import { HumanoidDefLayout } from '../../engine/exports';
import { encode } from '../../engine/utf8';
import type { Loose } from '../../host';
import { withArrays } from '../models/exports';
import { roleNames, type HumanoidEngine } from './exports';
import { restTransforms } from './rest-transforms';
import { NORMALIZED_PREFIX, NORMALIZED_RIG, statedBones } from './vrm';

const IDENTITY_TRANSFORM = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0];

/** The object that holds all the bones of an Object3D, a loaded glTF, a VRM, a Skeleton or a loaded BVH. */
function rootOf(model: Loose, what: string): Loose {
  const bones: Loose[] | undefined = (model?.skeleton ?? model)?.bones;
  let root = model?.isObject3D ? model : (model?.scene ?? bones?.[0]);
  if (!root?.isObject3D) throw new InbetweenError('argument', `${what}: expected a model, such as a loaded glTF or its scene`);
  const holds = (node: Loose): boolean => node === root || (!!node && holds(node.parent));
  // A SkinnedMesh or a SkeletonHelper lies beside its bones.
  if (bones?.length && !holds(bones[0])) root = bones[0].parent ?? bones[0];
  while (root.parent && (bones?.some((bone) => !holds(bone)) || (root.isBone && root.parent.isBone))) root = root.parent;
  return root;
}

/** GLTFLoader takes the separators out of a name, such as "hand.l", and keeps the original. */
function originalName({ name, userData }: Loose): string {
  const original = userData?.name;
  return typeof original === 'string' && name.startsWith(original.replace(/\s/g, '_').replace(/[[\].:/]/g, '')) ? original : name;
}

export class Figure {
  /** Parents first. */
  readonly nodes: Loose[] = [];
  readonly indices = new Map<Loose, number>();
  /** The node of each role that is known before the search, or -1. */
  readonly known: Int32Array;
  /** The top of three-vrm's second skeleton, which is not among the nodes. */
  private normalizedRig: Loose | undefined = undefined;

  constructor(private readonly engine: HumanoidEngine, model: Loose, what: string) {
    this.add(rootOf(model, what));
    const roles = roleNames(engine);
    this.known = new Int32Array(roles.length).fill(-1);
    for (const [role, node] of statedBones(model, this.nodes, this.normalizedRig)) this.known[roles.indexOf(role)] = this.indices.get(node) ?? -1;
  }

  /** Takes a node, its name, or the name that it had in its file. Gives -1 for any other. */
  indexOf(given: string | object): number {
    if (typeof given !== 'string') return this.indices.get(given) ?? -1;
    const index = this.nodes.findIndex(({ name }) => name === given);
    return index < 0 ? this.nodes.findIndex((node) => originalName(node) === given) : index;
  }

  /** three-vrm's second skeleton, if the model has one, with the same known roles. */
  normalized(): Figure[] {
    if (!this.normalizedRig) return [];
    const figure = new Figure(this.engine, this.normalizedRig, NORMALIZED_RIG);
    figure.known.set(this.known.map((index) => (index < 0 ? -1 : figure.matchOf(this.nodes[index]))));
    return [figure];
  }

  /** The index of a node of the model, or of the normalized bone that stands for that node. */
  matchOf(node: Loose): number {
    return this.indices.get(node) ?? this.indexOf(NORMALIZED_PREFIX + node.name);
  }

  /** Lends `use` the addresses of an inb_humanoid_def, and of the skeleton in it. */
  withDef<T>(use: (def: number, skeleton: number) => T): T {
    const { engine, nodes } = this;
    const skeleton = this.createSkeleton();
    const names = nodes.map((node) => encode(`${originalName(node)}\0`));
    const meshes = Uint8Array.from(nodes, (node) => +!!(node.geometry || node.isCamera || node.isLight));
    const arrays = [new Uint8Array(HumanoidDefLayout.SIZE), new Uint32Array(nodes.length), meshes, this.known, ...names];
    try {
      return withArrays(engine, arrays, ([def, nameList, meshList, known, ...nameAddresses]) => {
        engine.u32.set(nameAddresses, nameList >>> 2);
        const fields = engine.u32.subarray(def >>> 2);
        fields[HumanoidDefLayout.size / 4] = HumanoidDefLayout.SIZE;
        fields[HumanoidDefLayout.skeleton / 4] = skeleton;
        fields[HumanoidDefLayout.names / 4] = nameList;
        fields[HumanoidDefLayout.meshes / 4] = meshList;
        fields[HumanoidDefLayout.known / 4] = known;
        return use(def, skeleton);
      });
    } finally {
      engine.wasm.skeleton_destroy(skeleton);
    }
  }

  private add(node: Loose): void {
    this.indices.set(node, this.nodes.push(node) - 1);
    for (const child of node.children) {
      if (child.name === NORMALIZED_RIG) this.normalizedRig = child;
      else this.add(child);
    }
  }

  private createSkeleton(): number {
    const { engine, nodes, indices } = this;
    const inverseBinds = new Map<number, number[]>();
    for (const { skeleton, bindMatrix } of nodes) {
      if (!bindMatrix) continue;
      skeleton?.bones.forEach((bone: Loose, i: number) => {
        const index = indices.get(bone);
        if (index !== undefined && !inverseBinds.has(index)) inverseBinds.set(index, skeleton.boneInverses[i].clone().multiply(bindMatrix).elements);
      });
    }
    const rest = restTransforms(nodes);
    // Where the model stands is no part of its shape.
    if (!nodes[0].isBone) rest.set(IDENTITY_TRANSFORM);
    const parents = Int32Array.from(nodes, ({ parent }) => indices.get(parent) ?? -1);
    const matrices = new Float32Array(16 * inverseBinds.size);
    [...inverseBinds.values()].forEach((matrix, i) => matrices.set(matrix, 16 * i));
    return withArrays(engine, [parents, Int32Array.from(inverseBinds.keys()), rest, matrices], ([parentList, joints, restPose, binds]) => (
      engine.wasm.skeleton_create(nodes.length, 0, inverseBinds.size, parentList, joints, 0, restPose, binds, 0, 0)
    )) || engine.fail();
  }
}
