// Copies a rig's pose to a model's objects: to plain objects after each step, and to kept bones when they are read.
import { Status, TrackProperty } from '../../engine/exports';
import type { Loose } from '../../host';
import { KeptBone, skipMatrixUpdates, type PoseSource } from './bones';
import type { RigEngine } from './exports';
import type { ModelSet } from './model-set';
import { SharedSkeleton, type Joint } from './shared-skeleton';
import { TRANSFORM_PARTS, type BoundValue, type ClipLike, type TrackBindings } from './track-bindings';

/** The first bone, its sibling bones, and the bones below those. None on a three.js whose `position` cannot be redefined. */
function bonesToKeep({ objects, root }: TrackBindings): Loose[] {
  const first = objects.find((object) => object.isBone && object !== root);
  if (!first || !Object.getOwnPropertyDescriptor(first, 'position')!.configurable) return [];
  const kept = new Set<Loose>();
  for (const object of objects) {
    if (object.isBone && (object.parent === first.parent || kept.has(object.parent))) kept.add(object);
  }
  return [...kept];
}

const enum Output { Vector, Rotation, ArrayItem, Property }

export class PoseWriter implements PoseSource {
  readonly skeleton: SharedSkeleton;
  /** The id of the model's rig. */
  readonly rig: number;
  /** The version of the model set at which the pose was last checked. */
  private checkedAt = -1;
  /** The address of this model's pose, and a number that changes with its contents. */
  private readonly pose: number;
  private version = 0;
  /** The `matrixWorld` of the kept bones' parent. */
  private readonly rootMatrix: Loose;
  private readonly bones = new Map<Loose, KeptBone>();
  private editedBones: Set<KeptBone> | undefined = undefined;
  /** What `dispose` calls to give the objects their own methods back. */
  private readonly undo: (() => void)[] = [];

  /** The slots of the pose that the model's present clips drive. */
  private drivenSlots = new Set<number>();
  /** Four entries for each slot that `write` copies: an Output, the slot's index in wasm floats, and two operands. */
  outputs: unknown[] | undefined = undefined;
  private hasRotationOutputs = false;
  private writtenVersion = 0;

  /** With `keepsBones`, the engine keeps the bones and computes the skins' palettes. */
  constructor(private readonly engine: RigEngine, world: number, private readonly models: ModelSet, private readonly bindings: TrackBindings, keepsBones: boolean) {
    const { nodes, indices } = bindings;
    const kept = new Set(keepsBones ? bonesToKeep(bindings) : []);
    const joints: Joint[] = [];
    const firstJoints = new Map<Loose, number>();
    for (const { skeleton: skin } of bindings.objects) {
      if (!skin?.bones.every((bone: Loose) => kept.has(bone)) || firstJoints.has(skin)) continue;
      // A clone has a three.js Skeleton for each mesh, where the original had one for all.
      const twin = [...firstJoints.keys()].find(({ bones, boneInverses }) => boneInverses === skin.boneInverses && bones[0] === skin.bones[0]);
      firstJoints.set(skin, twin ? firstJoints.get(twin)! : joints.length);
      if (!twin) skin.bones.forEach((bone: Loose, i: number) => joints.push([indices.get(bone)!, skin.boneInverses[i].elements]));
    }

    const parents = nodes.map((node) => (kept.has(node) && kept.has(node.parent) ? indices.get(node.parent)! : -1));
    this.skeleton = SharedSkeleton.acquire(engine, bindings, parents, joints);
    this.pose = engine.allocate(this.skeleton.poseBytes);
    this.rig = engine.wasm.rig_create(world, this.skeleton.address);
    engine.check(this.rig ? Status.Ok : Status.Memory, 'animateModel');
    this.rootMatrix = [...kept][0]?.parent.matrixWorld;
    for (const bone of kept) this.bones.set(bone, new KeptBone(this, bone, indices.get(bone)!));
    this.undo.push(skipMatrixUpdates(kept));
    for (const [skin, firstJoint] of firstJoints) this.takeOverSkin(skin, firstJoint);
  }

  /** Sets the clips that are on the model. A property that none of them drives is left to the user. */
  setClips(clips: Iterable<ClipLike>): void {
    const { bindings } = this;
    const { nodes, values } = bindings;
    const outputs: unknown[] = [];
    this.drivenSlots = new Set();
    this.hasRotationOutputs = false;
    for (const { tracks } of clips) {
      for (const { name } of tracks) {
        const [property, target, width] = bindings.bindingOf(name) ?? [0, 0, 0];
        for (let i = target; i < target + width; i++) {
          const slot = property === TrackProperty.Values ? 3 * nodes.length + i : 3 * i + property;
          if (this.drivenSlots.has(slot)) continue;
          this.drivenSlots.add(slot);
          const at = (this.pose >>> 2) + 4 * slot;
          if (property === TrackProperty.Values) {
            const { holder, property: field, key } = values[i];
            if (typeof key === 'number') outputs.push(Output.ArrayItem, at, holder[field], key);
            else outputs.push(Output.Property, at, values[i], 0);
          } else if (!this.bones.has(nodes[i])) {
            const rotates = property === TrackProperty.Rotation;
            outputs.push(rotates ? Output.Rotation : Output.Vector, at, nodes[i][TRANSFORM_PARTS[property]], nodes[i].rotation);
            this.hasRotationOutputs ||= rotates;
          }
        }
      }
    }
    this.outputs = outputs.length ? outputs : undefined;
  }

  drives(slot: number): boolean {
    return this.drivenSlots.has(slot);
  }

  /** Computes the pose even if it has not changed, so that the clips' values replace whatever was written over them. */
  recompute(): void {
    this.engine.wasm.rig_pose(this.rig, this.skeleton.scratch, this.pose);
    this.version++;
    this.skeleton.placedModel = undefined;
  }

  /** Writes the objects that have no stand-ins, if the pose has changed. */
  write(): void {
    const { engine, outputs, skeleton } = this;
    if (!outputs || this.writtenVersion === this.refresh()) return;
    this.writtenVersion = this.version;
    if (this.hasRotationOutputs) {
      // The buffer of matrices holds the Euler angles for a moment.
      skeleton.placedModel = undefined;
      engine.wasm.pose_angles(this.pose, this.bindings.nodes.length, skeleton.matrices);
    }
    const { f32 } = engine;
    for (let i = 0; i < outputs.length; i += 4) {
      const kind = outputs[i];
      const at = outputs[i + 1] as number;
      const owner = outputs[i + 2] as Loose;
      if (kind === Output.Rotation) {
        const euler = outputs[i + 3] as Loose;
        const angles = (skeleton.matrices >>> 2) + (at - (this.pose >>> 2) - 4) / 3;
        owner._x = f32[at];
        owner._y = f32[at + 1];
        owner._z = f32[at + 2];
        owner._w = f32[at + 3];
        euler._x = f32[angles];
        euler._y = f32[angles + 1];
        euler._z = f32[angles + 2];
        // For another order, the quaternion's change callback computes the angles.
        if (euler._order !== 'XYZ') owner.copy(owner);
      } else if (kind === Output.Vector) {
        owner.x = f32[at];
        owner.y = f32[at + 1];
        owner.z = f32[at + 2];
      } else if (kind === Output.ArrayItem) {
        owner[outputs[i + 3] as number] = f32[at];
      } else {
        const { holder, property, key, rest } = owner as BoundValue;
        if (key) holder[property][key] = f32[at];
        else holder[property] = typeof rest === 'boolean' ? f32[at] >= 0.5 : f32[at];
      }
    }
  }

  refresh(): number {
    const { engine, skeleton, models } = this;
    engine.sync();
    if (this.checkedAt !== models.version && engine.wasm.rig_refresh(this.rig, skeleton.scratch, this.pose)) {
      this.version++;
      if (skeleton.placedModel === this) skeleton.placedModel = undefined;
    }
    this.checkedAt = models.version;
    return this.version;
  }

  readSlot(slot: number, into: Loose, edited: boolean): boolean {
    if (edited && !this.drivenSlots.has(slot)) return false;
    into.fromArray(this.engine.f32, (this.pose >>> 2) + 4 * slot);
    return true;
  }

  readMatrix(node: number, elements: number[]): void {
    this.updateMatrices();
    const { f32 } = this.engine;
    for (let i = 0, at = (this.skeleton.matrices >>> 2) + 16 * node; i < 16; i++) elements[i] = f32[at + i];
  }

  noteEdit(bone: KeptBone): void {
    (this.editedBones ??= new Set()).add(bone);
    this.skeleton.placedModel = undefined;
  }

  /** Hands the objects back, in their present pose. */
  releaseObjects(): void {
    this.bones.forEach((bone) => bone.release());
    this.undo.forEach((undo) => undo());
  }

  dispose(): void {
    const { wasm } = this.engine;
    wasm.rig_destroy(this.rig);
    wasm.release(this.pose);
    this.skeleton.release(this.bindings);
  }

  /** Runs the rest of the pipeline for where the model is now: the user's writes, local to model, and the palette. */
  private updateMatrices(): void {
    const { engine, skeleton } = this;
    const { placedRoot } = skeleton;
    this.refresh();
    const { elements } = this.rootMatrix;
    let upToDate = skeleton.placedModel === this;
    for (let i = 0; upToDate && i < 16; i++) upToDate = placedRoot[i] === elements[i];
    if (upToDate) return;

    const { f32, poseAt } = engine;
    if (this.editedBones) this.applyEdits(this.editedBones);
    for (let i = 0; i < 16; i++) f32[poseAt + i] = placedRoot[i] = elements[i];
    engine.wasm.skeleton_place(skeleton.address, this.pose, skeleton.matrices, skeleton.palette);
    skeleton.placedModel = this;
  }

  private applyEdits(editedBones: Set<KeptBone>): void {
    for (const bone of editedBones) {
      bone.sync(TrackProperty.Translation);
      if (!bone.edits) editedBones.delete(bone);
      bone.transform.forEach((part, i) => part.toArray(this.engine.f32, (this.pose >>> 2) + 12 * bone.index + 4 * i));
    }
  }

  /** Has a three.js Skeleton copy the engine's palette. three.js replaces `boneMatrices` when it makes the texture. */
  private takeOverSkin(skin: Loose, firstJoint: number): void {
    const count = skin.bones.length;
    skin.update = () => {
      this.updateMatrices();
      skin.boneMatrices.set(this.skeleton.paletteOf(firstJoint, count));
      if (skin.boneTexture) skin.boneTexture.needsUpdate = true;
    };
    this.undo.push(() => delete skin.update);
  }
}
