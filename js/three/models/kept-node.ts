// An object in a tree of bones, skinned meshes and attachments.
// While it is kept, the engine holds its transform and three.js does no work for it.
// The first use of that transform hands it back: it gets the values that it would have had, and is an ordinary object again.
import type { Loose } from '../../host';
import { anglesCallbackFor, hasRotationListener, plainObjectFor, updateMatrix } from './plain-object';
import { defineHidden, trap, untrap, type Trap } from './traps';

export interface Tree {
  /** The nodes below the top. */
  nodes: KeptNode[];
  touches: number;
  /** The updates until the tree is kept; 0 for never. */
  countdown: number;
  patience: number;
}

export interface Branch {
  /** Parents first. */
  readonly nodes: readonly KeptNode[];
  /** The address of their slots, for the engine. */
  readonly slots: number;
  /** From `listFields`. */
  readonly boneFields: readonly unknown[];
  readonly otherFields: readonly unknown[];
  /** The index and the `matrixWorld` of each node on which that is not trapped. */
  readonly exposedIndices: readonly number[];
  readonly exposedMatrices: readonly Loose[];
  readonly skinnedMeshes: readonly Loose[];
  /** The nodes that have ordinary children. */
  readonly holders: readonly KeptNode[];
}

/** What a node needs of the trees that keep it: see kept-trees.ts. */
export interface Keeper {
  /** Changes whenever the clips may have moved a kept node. */
  readonly commandVersion: number;
  update(node: KeptNode): boolean;
  placeAlone(node: KeptNode): void;
  copyWorldMatrix(index: number, elements: number[]): void;
  handedBack(node: KeptNode, matrix: Loose): void;
  touched(node: KeptNode): void;
}

const NODE = /* @__PURE__ */ Symbol();

const VECTOR_FIELDS = ['x', 'y', 'z'];
const MATRIX_FIELDS = ['elements'];
/** Of position, quaternion, rotation, scale and matrix. */
const LOCAL_FIELDS = [VECTOR_FIELDS, ['_x', '_y', '_z', '_w', '_onChangeCallback'], ['_x', '_y', '_z', '_order'], VECTOR_FIELDS, MATRIX_FIELDS];

export const nodeOf = (object: Loose): KeptNode | undefined => object[NODE];

function updateMatrixWorld(this: Loose, force?: boolean): void {
  const node = nodeOf(this);
  if (!node?.trees.update(node)) Object.getPrototypeOf(this).updateMatrixWorld.call(this, force);
}

/** getWorldPosition, lookAt, attach and Box3 all call this, and so they leave every ancestor kept. */
function updateWorldMatrix(this: Loose, updateParents: boolean, updateChildren: boolean, force?: boolean): boolean {
  const node = nodeOf(this);
  if (node?.localValues && !node.isUnchanged) node.handBack();
  if (!node?.localValues) return Object.getPrototypeOf(this).updateWorldMatrix.call(this, updateParents, updateChildren, force);
  if (updateParents) this.parent.updateWorldMatrix(true, false);
  node.trees.placeAlone(node);
  if (updateChildren) for (const child of this.children) child.updateWorldMatrix(false, true, true);
  return true;
}

/** A node is handed back if the user replaces one of these methods, so that the user's method is called. */
function replaceable(name: string, method: unknown): PropertyDescriptor {
  return {
    configurable: true,
    get: () => method,
    set(this: Loose, replacement: unknown) {
      nodeOf(this)?.handBack();
      defineHidden(this, name, replacement);
    },
  };
}

const UPDATE_MATRIX_WORLD = /* @__PURE__ */ replaceable('updateMatrixWorld', updateMatrixWorld);
const METHODS = {
  updateWorldMatrix: /* @__PURE__ */ replaceable('updateWorldMatrix', updateWorldMatrix),
  updateMatrix: /* @__PURE__ */ replaceable('updateMatrix', updateMatrix),
};

/** Whether an object is a skinned mesh whose update is SkinnedMesh's own, within the wrapper that SkinBounds gives it. */
export function isPlainSkin(object: Loose): boolean {
  return !!object.updateMatrixWorld.plainSkin && object.bindMode === 'attached';
}

/** Whether neither the object's class nor the user has changed how its matrices are updated. */
export function hasPlainMethods(object: Loose): boolean {
  const plain = plainObjectFor(object);
  return (object.updateMatrixWorld === plain.updateMatrixWorld || object.updateMatrixWorld === updateMatrixWorld || isPlainSkin(object))
    && (object.updateWorldMatrix === plain.updateWorldMatrix || object.updateWorldMatrix === updateWorldMatrix)
    && (object.updateMatrix === plain.updateMatrix || object.updateMatrix === updateMatrix);
}

/** Plain fields cannot be trapped without slowing the renderer's loops, so each update compares them with a list from `listFields`. */
export function bonesAreUnchanged(list: readonly unknown[]): boolean {
  for (let i = 0; i < list.length; i += 5) {
    const bone = list[i] as Loose;
    if (bone.parent !== list[i + 1] || bone.children.length !== list[i + 2] || bone.matrix !== list[i + 3] || bone.matrixWorld !== list[i + 4]) return false;
    if (bone.matrixAutoUpdate === false || bone.matrixWorldAutoUpdate === false || bone.pivot != null) return false;
  }
  return true;
}

/** The same loop again, because V8 compiles a loop for the classes that it has met, and is several times faster with few. */
export function othersAreUnchanged(list: readonly unknown[]): boolean {
  for (let i = 0; i < list.length; i += 5) {
    const other = list[i] as Loose;
    if (other.parent !== list[i + 1] || other.children.length !== list[i + 2] || other.matrix !== list[i + 3] || other.matrixWorld !== list[i + 4]) return false;
    if (other.matrixAutoUpdate === false || other.matrixWorldAutoUpdate === false || other.pivot != null) return false;
  }
  return true;
}

export class KeptNode implements Trap {
  /** What the object had when it was kept. */
  private parent: Loose = undefined!;
  private matrix: Loose = undefined!;
  matrixWorld: Loose = undefined!;
  /** The values of the trapped fields of the transform, while the node is kept. */
  localValues: unknown[][] | undefined = undefined;
  /** The elements of `matrixWorld`, while that is trapped too. A kept node without them has its `matrixWorld` written at each update. */
  worldValues: unknown[] | undefined = undefined;
  /** The kept nodes that are updated with this one, if it is the highest of them. */
  branch: Branch | undefined = undefined;
  /** Set on the top node of a tree. */
  ownTree: Tree | undefined = undefined;

  /** `index` is the node's place in the model's pose and matrices. */
  constructor(readonly object: Loose, readonly trees: Keeper, readonly top: KeptNode | undefined, readonly index: number) {
    defineHidden(object, NODE, this);
    if (object.updateMatrix === updateMatrix) return;
    Object.defineProperties(object, METHODS);
    // A skinned mesh keeps its wrapper, since making that an accessor would slow the renderer. A call of it hands the mesh back.
    if (!object.isSkinnedMesh) Object.defineProperty(object, 'updateMatrixWorld', UPDATE_MATRIX_WORLD);
  }

  get canBeKept(): boolean {
    const { object } = this;
    return object.parent && object.matrixAutoUpdate && object.matrixWorldAutoUpdate !== false && !object.pivot && hasPlainMethods(object) && !hasRotationListener(object);
  }

  get isUnchanged(): boolean {
    const { object } = this;
    return (object.isBone ? bonesAreUnchanged : othersAreUnchanged)(this.listFields([])) && (!object.isSkinnedMesh || isPlainSkin(object));
  }

  listFields(list: unknown[]): unknown[] {
    list.push(this.object, this.parent, this.object.children.length, this.matrix, this.matrixWorld);
    return list;
  }

  private get localParts(): Loose[] {
    const { position, quaternion, rotation, scale } = this.object;
    return [position, quaternion, rotation, scale, this.matrix];
  }

  keep(trapsWorldMatrix: boolean): void {
    const { object } = this;
    // This runs within an update, which clears the flag.
    object.matrixWorldNeedsUpdate = false;
    this.parent = object.parent;
    this.matrix = object.matrix;
    this.matrixWorld = object.matrixWorld;
    object.quaternion._onChangeCallback &&= anglesCallbackFor(object);
    this.localValues = this.localParts.map((part, i) => trap(part, LOCAL_FIELDS[i], this));
    if (trapsWorldMatrix) this.worldValues = trap(this.matrixWorld, MATRIX_FIELDS, this);
  }

  spring(part: object): void {
    if (part === this.matrixWorld) this.exposeWorldMatrix();
    else this.handBack();
  }

  /** As beside AnimationMixer, the transform is the last step's, and the matrices are the last update's. */
  handBack(): void {
    const { localValues, trees } = this;
    if (!localValues) return;
    this.localValues = undefined;
    this.localParts.forEach((part, i) => untrap(part, LOCAL_FIELDS[i], localValues[i]));
    this.exposeWorldMatrix();
    trees.handedBack(this, this.matrix);
  }

  /** Hands the node back for good. The methods stay on the object, and pass each call on to three.js. */
  release(): void {
    this.handBack();
    if (nodeOf(this.object) === this) this.object[NODE] = undefined;
  }

  private exposeWorldMatrix(): void {
    if (!this.worldValues) return;
    untrap(this.matrixWorld, MATRIX_FIELDS, this.worldValues);
    this.worldValues = undefined;
    this.trees.copyWorldMatrix(this.index, this.matrixWorld.elements);
    this.trees.touched(this);
  }
}
