// A model as the engine's skeleton, with one palette for all its meshes. A mesh with no skin follows a joint of its own.
import { InbetweenError } from '../../engine/errors';
import type { Loose } from '../../host';
import type { Joint } from '../models/shared-skeleton';
import type { TrackBindings } from '../models/track-bindings';
import type { Classes } from './classes';
import { forEachInfluence, measureJoints, partGeometry } from './geometry';

/** One mesh of a level of detail. The joint indices of `geometry` are those of the crowd's palette. */
export interface Part {
  readonly source: Loose;
  readonly geometry: Loose;
  readonly bindMatrix: Loose;
}

interface PaletteJoint {
  readonly object: Loose;
  readonly inverseBind: Loose;
}

function meshesOf(root: Loose): Loose[] {
  const meshes: Loose[] = [];
  root.traverseVisible((object: Loose) => object.isMesh && object.geometry.attributes.position && meshes.push(object));
  return meshes;
}

function inverseBindOf({ skeleton, bindMatrix }: Loose, bone: number): Loose {
  return skeleton.boneInverses[bone].clone().multiply(bindMatrix);
}

function areAlike({ elements: a }: Loose, { elements: b }: Loose): boolean {
  const tolerance = 1e-3 * Math.max(...a.slice(0, 15).map(Math.abs));
  return a.every((number: number, i: number) => Math.abs(number - b[i]) <= tolerance);
}

export class CrowdSkeleton {
  /** The index of each node's parent. */
  readonly parents: number[] = [];
  /** The parts of the model itself. */
  readonly parts: Part[];
  private readonly palette: PaletteJoint[] = [];
  /** For each object: the node that places it, and what to multiply that node's matrix by. */
  private readonly placements = new Map<Loose, { node: number; remainder: Loose }>();
  /** Each object's matrix in its parent, at rest. */
  private readonly restMatrices = new Map<Loose, Loose>();

  /** Every object of the model is a node of `bindings`. This adds more nodes. */
  constructor(private readonly bindings: TrackBindings, private readonly classes: Classes) {
    for (const object of bindings.objects) this.place(object);
    const indicesByKey = new Map<string, number>();
    const jointFor = (object: Loose, inverseBind: Loose): number => {
      if (!this.placements.has(object)) throw new InbetweenError('argument', "a crowd's bones must be under its root");
      const key = `${object.id} ${inverseBind.elements}`;
      if (!indicesByKey.has(key)) indicesByKey.set(key, this.palette.push({ object, inverseBind }) - 1);
      return indicesByKey.get(key)!;
    };
    this.parts = meshesOf(bindings.root).map((mesh) => {
      const joints = mesh.skeleton?.bones.map((bone: Loose, i: number) => jointFor(bone, inverseBindOf(mesh, i)));
      return this.partOf(mesh, bindings.root, joints ?? [jointFor(mesh, new classes.Matrix4())], new classes.Matrix4());
    });
  }

  get joints(): Joint[] {
    return this.palette.map(({ object, inverseBind }) => {
      const { node, remainder } = this.placements.get(object)!;
      return [node, remainder.clone().multiply(inverseBind).elements];
    });
  }

  /** An inb_box for each joint. */
  get boxes(): Float32Array {
    return measureJoints(this.parts, this.palette.length);
  }

  /** Takes an object's name, or the object itself. */
  placementOf(given: string | object): { node: number; remainder: Loose } {
    return this.placements.get(this.bindings.findObject(given))!;
  }

  /** The parts of a simpler model, whose bones have the names that the model's have. */
  partsOfLevel(root: Loose): Part[] {
    if (!root?.isObject3D) throw new InbetweenError('argument', 'addLevel: a level is an Object3D, such as the scene of a glTF');
    return meshesOf(root).map((mesh) => (mesh.skeleton ? this.matchSkinned(mesh, root) : this.matchRigid(mesh, root)));
  }

  private localMatrix(object: Loose): Loose {
    if (!object.matrixAutoUpdate) return object.matrix.clone();
    const copy = new this.classes.Object3D();
    for (const part of ['position', 'quaternion', 'scale']) copy[part].copy(object[part]);
    if (object.pivot) copy.pivot = object.pivot;
    copy.updateMatrix();
    return copy.matrix;
  }

  /** Adds a node that no clip moves, and returns its index. */
  private addStillNode(matrix: Loose, parent: number): number {
    const still = new this.classes.Object3D();
    still.applyMatrix4(matrix);
    still.quaternion.normalize();
    const index = this.bindings.nodes.push(still) - 1;
    this.parents[index] = parent;
    return index;
  }

  /** The engine knows only a position, a rotation and a scale. Still nodes stand in for a pivot, or for a matrix set by hand. */
  private place(object: Loose): void {
    const { Matrix4 } = this.classes;
    const { nodes, indices } = this.bindings;
    const parent = this.placements.get(object.parent)?.node ?? -1;
    const own = indices.get(object)!;
    const placement = { node: own, remainder: new Matrix4() };
    this.parents[own] = parent;
    if (!object.matrixAutoUpdate) {
      placement.node = this.addStillNode(object.matrix, parent);
      placement.remainder = this.localMatrix(nodes[placement.node]).invert().multiply(object.matrix);
    } else if (object.pivot) {
      this.parents[own] = this.addStillNode(new Matrix4().setPosition(object.pivot), parent);
      placement.node = this.addStillNode(new Matrix4().setPosition(object.pivot).invert(), own);
    }
    this.placements.set(object, placement);
    this.restMatrices.set(object, this.localMatrix(object));
  }

  private partOf(source: Loose, root: Loose, joints: number[], bindMatrix: Loose): Part {
    const atRest = new this.classes.Matrix4();
    for (let object = source; object !== root; object = object.parent) atRest.premultiply(this.localMatrix(object));
    atRest.premultiply(this.restMatrices.get(this.bindings.root));
    return { source, bindMatrix, geometry: partGeometry(this.classes, source, joints, atRest) };
  }

  private jointsNamed(name: string): number[] {
    return this.palette.flatMap(({ object }, joint) => (name && object.name === name ? [joint] : []));
  }

  /** Tools that simplify or quantize a mesh may move it, and all its inverse binds, by one matrix. */
  private matchSkinned(mesh: Loose, root: Loose): Part {
    const { palette } = this;
    const { bones } = mesh.skeleton;
    const used = new Set<number>();
    forEachInfluence(mesh.geometry, (_, bone) => used.add(bone));
    const stranger = [...used].find((bone) => !this.jointsNamed(bones[bone]?.name).length);
    if (stranger !== undefined) throw new InbetweenError('value', `addLevel: the crowd's model has no joint "${bones[stranger]?.name}"`);
    const [first = 0] = used;
    for (const candidate of this.jointsNamed(bones[first].name)) {
      const bindMatrix = palette[candidate].inverseBind.clone().invert().multiply(inverseBindOf(mesh, first));
      const fits = (joint: number, bone: number): boolean => areAlike(palette[joint].inverseBind.clone().multiply(bindMatrix), inverseBindOf(mesh, bone));
      const joints = bones.map(({ name }: Loose, bone: number) => (used.has(bone) ? this.jointsNamed(name).find((joint) => fits(joint, bone)) : 0));
      if (!joints.includes(undefined)) return this.partOf(mesh, root, joints, bindMatrix);
    }
    throw new InbetweenError('value', `addLevel: "${mesh.name}" was bound in another pose than the crowd's model`);
  }

  /** A mesh with no skin follows the model's mesh of its name, or else the nearest joint above it. */
  private matchRigid(mesh: Loose, root: Loose): Part {
    const inHolder = new this.classes.Matrix4();
    for (let holder = mesh; holder !== root.parent; holder = holder.parent) {
      const [joint] = this.jointsNamed(holder.name);
      if (joint !== undefined) {
        const { object, inverseBind } = this.palette[joint];
        if (holder === mesh) inHolder.copy(this.restMatrices.get(object)).invert().multiply(this.localMatrix(mesh));
        return this.partOf(mesh, root, [joint], inverseBind.clone().invert().multiply(inHolder));
      }
      inHolder.premultiply(this.localMatrix(holder));
    }
    throw new InbetweenError('value', `addLevel: "${mesh.name}" has no skin, and hangs from no joint of the crowd's model`);
  }
}
