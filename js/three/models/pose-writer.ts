// A rig's pose, and where each slot of it goes: to an ordinary object after each step, or to the nodes that the engine keeps.
import { Status, TrackProperty, TransformLayout } from '../../engine/exports';
import type { Loose } from '../../host';
import { AXES } from '../../host/targets/plain';
import { BasePose, partMatches, partOf } from './base-pose';
import type { RigEngine } from './exports';
import { KeptTrees } from './kept-trees';
import type { ModelConstraints, ModelPose } from './model-pose';
import type { ModelSet } from './model-set';
import { Outputs, takeChange } from './outputs';
import { rememberRest } from './rest-pose';
import { SharedSkeleton, type ClipSlots } from './shared-skeleton';
import { SkinBounds } from './skin-bounds';
import { Skins } from './skins';
import { TRANSFORM_PARTS, type ClipLike, type TrackBindings } from './track-bindings';

/** Room for the engine to keep objects that are attached after `animateModel`. three.js updates any that do not fit. */
const SPARE_ATTACHMENTS = 8;

const VECTOR_AXES = ['x', 'y', 'z'];

function fitsFloats({ x, y, z, w = 0 }: Loose): boolean {
  return x === Math.fround(x) && y === Math.fround(y) && z === Math.fround(z) && w === Math.fround(w);
}

/** The slots whose bits are set in `words`, and not in `except`. */
function slotsIn(words: readonly number[], except?: readonly number[]): number[] {
  const slots: number[] = [];
  for (let word = 0; word < words.length; word++) {
    for (let bits = words[word] & ~(except?.[word] ?? 0); bits; bits &= bits - 1) slots.push(32 * word + 31 - Math.clz32(bits & -bits));
  }
  return slots;
}

export class PoseWriter implements ModelPose {
  readonly skeleton: SharedSkeleton;
  readonly rig: number;
  readonly pose: number;
  readonly skins: Skins | undefined;
  constraints: ModelConstraints | undefined;
  isDisposed = false;
  /** The index in wasm floats of what was last written for each slot. */
  private readonly written: number;
  /** A number that changes with the pose, and the version of the model set at which the pose was last checked. */
  private version = 0;
  private checkedAt = -1;
  private writtenVersion = 0;
  private readonly base = new BasePose(this);
  private readonly trees: KeptTrees | undefined;
  private readonly bounds: SkinBounds[];
  /** For each node that is a bone, the index of the top bone of its tree, until that tree has been claimed. */
  private readonly unclaimedTops: (number | undefined)[] = [];

  /** The model's present clips, and a bit for each slot that they drive. */
  private clips: ClipSlots[] = [];
  private driven: number[];
  /** A flag for each node that the engine keeps. */
  readonly kept: boolean[];
  /** A number that changes with those flags. */
  keptVersion = 0;
  private outputs: Outputs | undefined = undefined;

  /**
   * With `keepsBones`, the engine keeps the bones and computes the skins' palettes. `markBusy` asks for a `write` after each
   * step. Once the bindings have grown, `former` is the writer whose rig and rest pose this one takes over.
   */
  constructor(
    readonly engine: RigEngine, world: number, private readonly models: ModelSet, readonly bindings: TrackBindings,
    keepsBones: boolean, private readonly markBusy: () => void, former?: PoseWriter,
  ) {
    const { objects, nodes, values, indices, root } = bindings;
    this.constraints = former?.constraints;
    this.skins = keepsBones ? new Skins(this, bindings) : undefined;
    // The scene graph has the hierarchy, which the user may change.
    this.skeleton = SharedSkeleton.acquire(engine, bindings, nodes.map(() => -1), this.skins?.joints ?? [], former?.skeleton.restPose);
    this.driven = new Array(Math.ceil((3 * nodes.length + values.length) / 32)).fill(0);
    this.kept = nodes.map(() => false);

    const topOf = new Map<Loose, number | undefined>();
    for (const object of keepsBones ? objects : []) {
      const index = indices.get(object);
      const top = topOf.get(object.parent) ?? (object.isBone && object !== root ? index : undefined);
      topOf.set(object, top);
      if (index !== undefined) this.unclaimedTops[index] = top;
    }
    const { poseBytes } = this.skeleton;
    const firstSpare = Math.ceil(poseBytes / TransformLayout.SIZE);
    const hasTrees = this.unclaimedTops.some((top) => top !== undefined);
    const capacity = firstSpare + (hasTrees ? objects.length - nodes.length + SPARE_ATTACHMENTS : 0);
    this.pose = engine.allocate(TransformLayout.SIZE * capacity + poseBytes);
    this.written = (this.pose + TransformLayout.SIZE * capacity) >>> 2;
    this.trees = hasTrees ? new KeptTrees(this, firstSpare, capacity) : undefined;
    if (former) engine.check(engine.wasm.rig_grow(former.rig, this.skeleton.address), 'play');
    this.rig = former?.rig ?? engine.wasm.rig_create(world, this.skeleton.address);
    engine.check(this.rig ? Status.Ok : Status.Memory, 'animateModel');
    this.bounds = objects.filter(SkinBounds.suits).map((mesh) => new SkinBounds(mesh, this));
  }

  get commandVersion(): number {
    return this.models.version;
  }

  /** Whether a step has anything to write. */
  get hasOutputs(): boolean {
    return !(this.outputs ??= this.findOutputs()).isEmpty;
  }

  /**
   * Sets the clips that are on the model. A property that none of them drives is left to the user. The engine already has
   * the value beneath a slot that `isMoved` by the animator's own motions.
   */
  setClips(clips: Iterable<ClipLike>, isMoved: (slot: number) => boolean): void {
    const clipSlots: ClipSlots[] = [];
    for (const clip of clips) clipSlots.push(this.skeleton.trackSetOf(this.bindings, clip).slots);
    const driven = this.driven.map((_, word) => clipSlots.reduce((union, { bits }) => union | bits[word], 0));
    const left = slotsIn(this.driven, driven);
    const entered = slotsIn(driven, this.driven);
    // A property that the clips have left goes back to rest, whatever the user has written to it.
    for (const slot of left) this.rewrite(slot);
    if (left.length) this.write();
    if (this.isDisposed) return;
    for (const slot of entered) this.rewrite(slot);
    if (entered.length) {
      const captured = entered.filter((slot) => !this.keeps(slot) && !isMoved(slot));
      this.base.capture(captured);
      this.checkedAt = -1;
      for (const slot of captured) this.skipIfUnchanged(slot);
    }
    if (left.concat(entered).some((slot) => !this.keeps(slot)) || this.bindings.values.length) this.outputs = undefined;
    this.clips = clipSlots;
    this.driven = driven;
    for (const slot of entered) this.claimTreeOf(Math.floor(slot / 3));
  }

  /** Whether a clip drives any of `width` slots. */
  drives(first: number, width = 1): boolean {
    for (let slot = first; slot < first + width; slot++) if (this.driven[slot >> 5] & (1 << slot)) return true;
    return false;
  }

  private keeps(slot: number): boolean {
    return slot < 3 * this.kept.length && this.kept[Math.floor(slot / 3)];
  }

  /** Has the next `write` copy a slot even if its value has not changed. */
  private rewrite(slot: number): void {
    this.engine.sync().f32[this.written + 4 * slot] = NaN;
    this.writtenVersion = -1;
  }

  /** AnimationMixer does not write a transform that a clip starts on, if the clip's keys hold exactly that value. */
  private skipIfUnchanged(slot: number): void {
    const { nodes } = this.bindings;
    if (slot >= 3 * nodes.length) return;
    const part = partOf(nodes, slot);
    if (!fitsFloats(part)) return;
    this.refresh();
    if (partMatches(part, this.engine.sync().f32, (this.pose >>> 2) + 4 * slot)) this.takeChange(slot, 4);
  }

  refresh(): number {
    const { engine, models } = this;
    if (this.checkedAt !== models.version && engine.wasm.rig_refresh(this.rig, this.skeleton.scratch, this.pose)) {
      this.version++;
      this.constraints?.afterBlend();
    }
    this.checkedAt = models.version;
    return this.version;
  }

  /** The constraints have changed the pose in place. */
  edited(): void {
    this.version++;
  }

  /**
   * Writes the pose to the ordinary objects. `expectsStep` says that a step will probably change the pose again before it is
   * drawn. If only morph weights and other values need writing, the bones' rotations are then not sampled. The user's code
   * may dispose of this writer meanwhile.
   */
  write(expectsStep = false): void {
    if (!this.hasOutputs) return;
    if (expectsStep && !this.outputs!.hasTransforms) {
      this.engine.wasm.rig_blend_values(this.rig, this.skeleton.scratch, this.pose);
    } else {
      if (this.writtenVersion === this.refresh()) return;
      this.writtenVersion = this.version;
    }
    this.outputs!.write(this.models.stage.writer.errors);
  }

  /** Prepares for a node to be kept. Returns false if the user has given it another transform than the pose has. */
  takeOver(index: number): boolean {
    this.refresh();
    const { f32 } = this.engine.sync();
    const at = (this.pose >>> 2) + 12 * index;
    for (let i = 0; i < 3; i++) if (!partMatches(partOf(this.bindings.nodes, 3 * index + i), f32, at + 4 * i)) return false;
    f32.copyWithin(this.written + 12 * index, at, at + 12);
    this.kept[index] = true;
    this.keptVersion++;
    this.outputs = undefined;
    return true;
  }

  /** Gives the pose the transform of an attachment that is about to be kept. */
  addFixedTransform(index: number, object: Loose): void {
    object.updateMatrix();
    TRANSFORM_PARTS.forEach((name, i) => object[name].toArray(this.engine.sync().f32, (this.pose >>> 2) + 12 * index + 4 * i));
  }

  /** Writes to a node that is being handed back whatever has changed while it was kept. */
  handBack(index: number): void {
    this.kept[index] = false;
    this.keptVersion++;
    this.refresh();
    TRANSFORM_PARTS.forEach((name, i) => {
      const slot = 3 * index + i;
      if (this.takeChange(slot, i === TrackProperty.Rotation ? 4 : 3)) this.bindings.nodes[index][name].fromArray(this.engine.f32, (this.pose >>> 2) + 4 * slot);
    });
    this.outputs = undefined;
    this.markBusy();
  }

  /** Hands the objects back, in their present pose. */
  releaseObjects(): void {
    const { nodes, values } = this.bindings;
    for (const bounds of this.bounds) bounds.release();
    this.trees?.releaseObjects();
    this.skins?.release();
    for (const slot of slotsIn(this.driven)) {
      if (slot < 3 * nodes.length) {
        const node = nodes[Math.floor(slot / 3)];
        const fields = slot % 3 === TrackProperty.Rotation ? AXES : VECTOR_AXES;
        rememberRest(node, partOf(nodes, slot), fields, this.base.at(slot));
      } else {
        const { node, holder, property, key, rest } = values[slot - 3 * nodes.length];
        rememberRest(node, key === undefined ? holder : holder[property], [key ?? property], typeof rest === 'boolean' ? [!!this.base.at(slot)[0]] : this.base.at(slot));
      }
    }
  }

  /** Call it once the rig has been destroyed, or has gone to another writer. */
  dispose(): void {
    const { wasm } = this.engine;
    this.isDisposed = true;
    wasm.release(this.pose);
    this.base.dispose();
    if (this.trees) wasm.release(this.trees.matrices);
    this.skeleton.release(this.bindings);
  }

  /** A tree goes to the first model that moves it, and not to a model that only has it somewhere under its root. */
  private claimTreeOf(index: number): void {
    const top = this.unclaimedTops[index];
    if (top === undefined || this.unclaimedTops[top] === undefined) return;
    this.unclaimedTops[top] = undefined;
    this.trees!.claim(this.bindings.nodes[top]);
  }

  private findOutputs(): Outputs {
    const slots = slotsIn(this.driven).filter((slot) => slot < 3 * this.kept.length && !this.keeps(slot));
    const widths = new Map<number, number>();
    for (const { valueTracks } of this.clips) {
      for (const [slot, width] of valueTracks) widths.set(slot, Math.max(width, widths.get(slot) ?? 0));
    }
    return new Outputs(this, this.written, slots, [...widths]);
  }

  private takeChange(slot: number, floats: number): boolean {
    return takeChange(this.engine.sync().f32, (this.pose >>> 2) + 4 * slot, this.written + 4 * slot, floats);
  }
}
