// A model's trees of bones, with what hangs from them and the skinned meshes beside them. When three.js updates the top of
// a branch of kept nodes, the engine computes the whole branch. three.js goes on with the ordinary objects below it, which
// may hold other branches.
import { TransformLayout } from '../../engine/exports';
import type { Loose } from '../../host';
import { bonesAreUnchanged, hasPlainMethods, isPlainSkin, KeptNode, nodeOf, othersAreUnchanged, type Branch, type Keeper, type Tree } from './kept-node';
import type { ModelPose } from './model-pose';
import { plainObjectFor } from './plain-object';
import { MATRIX_BYTES } from './shared-skeleton';

/** The updates until a tree that has mostly been handed back is kept again. This doubles each time, in case the use goes on. */
const FIRST_PATIENCE = 60;
/** The types of the objects that are not drawn. */
const CONTAINERS = ['Bone', 'Object3D', 'Group'];

/** What the trees need of their model's PoseWriter. */
interface TreeOwner extends ModelPose {
  readonly skins: { takeOver(trees: KeptTrees): void; forgetJoints(): void; forgetPalette(): void } | undefined;
  takeOver(index: number): boolean;
  addFixedTransform(index: number, object: Loose): void;
  handBack(index: number): void;
}

/** Whether an object holds only bones and skinned meshes, as a glTF's armature does. Scenery keeps its doubles, and stays with three.js. */
function holdsOnlyRig(object: Loose): boolean {
  return object.isBone || ((object.isSkinnedMesh || CONTAINERS.includes(object.type)) && object.children.every(holdsOnlyRig));
}

export class KeptTrees implements Keeper {
  /** The addresses of arrays by node: the world matrices, the transforms that they were computed from, and the parents. */
  readonly matrices: number;
  private readonly placedPose: number;
  private readonly parents: number;
  /** The address of a list of slots, for `placeAlone`. */
  private readonly singleSlot: number;
  private readonly tops: KeptNode[] = [];
  private readonly branchTops: KeptNode[] = [];
  /** The free places in the pose, after the skeleton's own, for objects that no clip moves. */
  private readonly spareIndices: number[] = [];

  constructor(private readonly writer: TreeOwner, private readonly firstSpare: number, capacity: number) {
    this.matrices = writer.engine.allocate((MATRIX_BYTES + TransformLayout.SIZE + 4) * capacity + 16);
    this.placedPose = this.matrices + MATRIX_BYTES * capacity;
    this.parents = this.placedPose + TransformLayout.SIZE * capacity;
    this.singleSlot = this.parents + 4 * capacity;
    for (let index = capacity - 1; index >= firstSpare; index--) this.spareIndices.push(index);
  }

  get commandVersion(): number {
    return this.writer.commandVersion;
  }

  /** Takes the tree of a top bone, with the armature around it, unless another model has it. It is kept from its next update on. */
  claim(bone: Loose): void {
    const { root, indices } = this.writer.bindings;
    let object = bone;
    for (let { parent } = bone; parent && parent !== root && !nodeOf(object)?.ownTree; parent = parent.parent) {
      if (parent.isSkinnedMesh || !hasPlainMethods(parent) || !holdsOnlyRig(parent)) break;
      object = parent;
    }
    if (nodeOf(object)?.ownTree || !hasPlainMethods(object)) return;
    const index = indices.get(object) ?? this.spareIndices.pop();
    if (index === undefined) return;
    nodeOf(object)?.release();
    const top = new KeptNode(object, this, undefined, index);
    top.ownTree = { nodes: [], touches: 0, countdown: 1, patience: FIRST_PATIENCE };
    this.tops.push(top);
  }

  /** Does the work of `updateMatrixWorld`. Returns false if the node is ordinary, and three.js must do it. */
  update(node: KeptNode): boolean {
    const { ownTree, object } = node;
    if (ownTree?.countdown && !--ownTree.countdown) this.keepTree(node, ownTree);
    // Inside a branch, only the user's own call gets here.
    if (!node.branch && this.isKept(object.parent)) node.handBack();
    while (node.localValues) {
      // Reading the parent's matrix, or finding a change, can make the branch out of date.
      const root = object.parent?.matrixWorld.elements;
      const branch = node.branch ?? this.makeBranch(node);
      this.findChanges(branch);
      if (node.branch !== branch) continue;
      this.place(branch, root);
      return true;
    }
    return false;
  }

  /** Updates the matrices of one kept node, and of none below it. */
  placeAlone(node: KeptNode): void {
    const { parent } = node.object;
    const { engine } = this.writer;
    const parentIndex = this.hidesWorldMatrix(parent) ? nodeOf(parent)!.index : -1;
    const root = parentIndex < 0 ? parent.matrixWorld.elements : undefined;
    const { u32 } = engine.sync();
    const entry = (this.parents >>> 2) + node.index;
    const parentInBranch = u32[entry];
    u32[entry] = parentIndex;
    u32.fill(3 * node.index, this.singleSlot >>> 2, (this.singleSlot >>> 2) + 4);
    this.placeSlots(this.singleSlot, 1, root);
    engine.u32[entry] = parentInBranch;
    if (!node.worldValues) this.copyWorldMatrix(node.index, node.matrixWorld.elements);
  }

  /** Whether only the engine has an object's world matrix. */
  hidesWorldMatrix(object: Loose): boolean {
    return this.isKept(object) && !!nodeOf(object)!.worldValues;
  }

  copyWorldMatrix(index: number, elements: number[]): void {
    const { f32 } = this.writer.engine.sync();
    for (let i = 0, at = (this.matrices >>> 2) + 16 * index; i < 16; i += 4, at += 4) {
      elements[i] = f32[at];
      elements[i + 1] = f32[at + 1];
      elements[i + 2] = f32[at + 2];
      elements[i + 3] = f32[at + 3];
    }
  }

  isKept(object: Loose | null): boolean {
    const node = object && nodeOf(object);
    return !!node && node.trees === this && !!node.localValues;
  }

  handedBack(node: KeptNode, matrix: Loose): void {
    this.touched(node);
    if (node.index >= this.firstSpare) return;
    const { position, quaternion, scale } = plainObjectFor(node.object);
    const { f32 } = this.writer.engine.sync();
    const at = (this.placedPose >>> 2) + 12 * node.index;
    matrix.compose(position.fromArray(f32, at), quaternion.fromArray(f32, at + 4), scale.fromArray(f32, at + 8));
    this.writer.handBack(node.index);
    // AnimationMixer sets this flag when it writes, and an update clears it.
    const pose = (this.writer.pose >>> 2) + 12 * node.index;
    for (let i = 0; i < 11; i++) if (f32[at + i] !== f32[pose + i]) node.object.matrixWorldNeedsUpdate = true;
  }

  /** Cloning or measuring a model uses every node, but seldom more than once. So such a tree is kept again later. */
  touched(node: KeptNode): void {
    const tree = (node.top ?? node).ownTree!;
    this.forgetBranches();
    if (++tree.touches < tree.nodes.length * 0.75 || tree.countdown) return;
    tree.countdown = tree.patience;
    tree.patience *= 2;
  }

  releaseObjects(): void {
    for (const top of this.tops) for (const node of [top, ...top.ownTree!.nodes]) node.release();
  }

  private keepTree(top: KeptNode, tree: Tree): void {
    top.handBack();
    for (const node of tree.nodes) {
      node.release();
      if (node.index >= this.firstSpare) this.spareIndices.push(node.index);
    }
    tree.nodes = [];
    this.keepBelow(top.object, top);
    tree.touches = tree.countdown = 0;
    this.forgetBranches();
    this.writer.skins!.takeOver(this);
  }

  /** Keeps what can be kept of an object and its descendants. Returns whether the object is kept. */
  private keepBelow(object: Loose, top: KeptNode): boolean {
    if (object !== top.object && nodeOf(object)?.ownTree) return false;
    let keepsChildren = true;
    for (const child of object.children) keepsChildren = this.keepBelow(child, top) && keepsChildren;
    const node = object === top.object ? top : this.addNode(object, top);
    if (!node?.canBeKept) return false;
    if (node.index >= this.firstSpare) this.writer.addFixedTransform(node.index, object);
    else if (!this.writer.takeOver(node.index)) return false;
    // The renderer reads the world matrix of what it draws, and three.js reads an ordinary object's parent's.
    node.keep(keepsChildren && CONTAINERS.includes(object.type));
    return true;
  }

  private addNode(object: Loose, top: KeptNode): KeptNode | undefined {
    if (!hasPlainMethods(object)) return undefined;
    nodeOf(object)?.release();
    const index = this.writer.bindings.indices.get(object) ?? this.spareIndices.pop();
    if (index === undefined) return undefined;
    const node = new KeptNode(object, this, top, index);
    top.ownTree!.nodes.push(node);
    return node;
  }

  private forgetBranches(): void {
    for (const top of this.branchTops.splice(0)) {
      this.writer.engine.wasm.release(top.branch!.slots);
      top.branch = undefined;
    }
    this.writer.skins?.forgetJoints();
  }

  private makeBranch(top: KeptNode): Branch {
    const { engine } = this.writer;
    const { u32 } = engine.sync();
    const nodes = [top];
    const holders = new Set<KeptNode>();
    u32[(this.parents >>> 2) + top.index] = -1;
    for (const node of nodes) {
      for (const object of node.object.children) {
        const child = nodeOf(object)!;
        if (this.isKept(object)) {
          u32[(this.parents >>> 2) + child.index] = node.index;
          nodes.push(child);
        } else {
          holders.add(node);
        }
      }
    }
    const slots = engine.allocate(4 * (nodes.length + 3));
    engine.u32.set([...nodes.map(({ index }) => 3 * index), 0, 0, 0], slots >>> 2);
    this.branchTops.push(top);
    const [boneFields, otherFields]: unknown[][] = [[], []];
    for (const node of nodes) node.listFields(node.object.isBone ? boneFields : otherFields);
    const exposed = nodes.filter(({ worldValues }) => !worldValues);
    top.branch = {
      nodes, slots, boneFields, otherFields,
      exposedIndices: exposed.map(({ index }) => index),
      exposedMatrices: exposed.map(({ matrixWorld }) => matrixWorld),
      skinnedMeshes: exposed.map(({ object }) => object).filter(({ isSkinnedMesh }) => isSkinnedMesh),
      holders: [...holders],
    };
    return top.branch;
  }

  private findChanges({ nodes, boneFields, otherFields, skinnedMeshes }: Branch): void {
    if (bonesAreUnchanged(boneFields) && othersAreUnchanged(otherFields) && skinnedMeshes.every(isPlainSkin)) return;
    for (const node of nodes) if (!node.isUnchanged) node.handBack();
    this.forgetBranches();
  }

  private placeSlots(slots: number, count: number, root: ArrayLike<number> | undefined): void {
    const { writer } = this;
    const { engine } = writer;
    writer.refresh();
    const { f32, poseAt } = engine.sync();
    if (root) for (let i = 0; i < 16; i++) f32[poseAt + i] = root[i];
    engine.wasm.pose_place(writer.skeleton.address, slots, count, this.parents, writer.pose, this.placedPose, this.matrices);
    writer.skins!.forgetPalette();
  }

  private place({ nodes, slots, exposedIndices, exposedMatrices, skinnedMeshes, holders }: Branch, root: ArrayLike<number>): void {
    this.placeSlots(slots, nodes.length, root);
    for (let i = 0; i < exposedIndices.length; i++) this.copyWorldMatrix(exposedIndices[i], exposedMatrices[i].elements);
    for (let i = 0; i < skinnedMeshes.length; i++) skinnedMeshes[i].updateMatrixWorld.plainSkin.placed();
    for (let i = 0; i < holders.length; i++) {
      for (const child of holders[i].object.children) if (!this.isKept(child)) child.updateMatrixWorld(true);
    }
  }
}
