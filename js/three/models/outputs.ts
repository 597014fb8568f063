// Copies slots of a pose to a model's ordinary objects, as AnimationMixer does: only where a value has changed.
import { BATCH_CHANGES, Change, TrackProperty, TransformLayout } from '../../engine/exports';
import type { Loose } from '../../host';
import { batch, copyChanges } from '../../host/changes';
import { Writer } from '../../host/writer';
import { partOf } from './base-pose';
import type { ModelPose } from './model-pose';
import { hasRotationListener } from './plain-object';
import type { BoundValue } from './track-bindings';

/** A node's position or scale. */
interface VectorOutput {
  readonly slot: number;
  readonly node: Loose;
  readonly part: Loose;
}

/** The length in words of a bit mask with a bit for each change of a batch. */
const BATCH_WORDS = BATCH_CHANGES / 32;

/** Returns whether the first `floats` floats at `at` differ from those last written, and notes them as written. */
export function takeChange(f32: Float32Array, at: number, written: number, floats: number): boolean {
  const x = f32[at];
  const y = f32[at + 1];
  const z = f32[at + 2];
  const w = f32[at + 3];
  if (f32[written] === x && (floats < 3 || (f32[written + 1] === y && f32[written + 2] === z)) && (floats < 4 || f32[written + 3] === w)) return false;
  f32[written] = x;
  f32[written + 1] = y;
  f32[written + 2] = z;
  f32[written + 3] = w;
  return true;
}

function writeValue({ node, holder, property, key, rest }: BoundValue, value: number): void {
  if (key !== undefined) holder[property][key] = value;
  else holder[property] = typeof rest === 'boolean' ? value >= 0.5 : value;
  // These are the flags that three.js's PropertyBinding sets.
  if (holder.isMaterial) holder.needsUpdate = true;
  else if (holder.isObject3D || holder.isMatrix4) node.matrixWorldNeedsUpdate = true;
}

export class Outputs {
  readonly isEmpty: boolean;
  readonly hasTransforms: boolean;
  private readonly vectors: VectorOutput[] = [];
  /** A bit for each node whose rotation is written. */
  private readonly rotationBits: number[] = [];
  /** By node: the quaternion, the Euler angles, and the change callback if that is known to update only those angles. */
  private readonly quaternions: Loose[] = [];
  private readonly eulers: Loose[] = [];
  private readonly plainCallbacks: unknown[] = [];
  /** The quaternions that have been written, and whose change callbacks have yet to run. */
  private readonly toNotify: Loose[] = [];

  /**
   * `written` is the index in wasm floats of what was last written for each slot. `slots` are those of transforms, in
   * order. `valueTracks` has the first slot and the width of each track of values.
   */
  constructor(
    private readonly model: ModelPose, private readonly written: number, slots: readonly number[],
    private readonly valueTracks: readonly (readonly [number, number])[],
  ) {
    const { nodes } = model.bindings;
    this.hasTransforms = slots.length > 0;
    this.isEmpty = !slots.length && !valueTracks.length;
    for (const slot of slots) {
      const index = Math.floor(slot / 3);
      const node = nodes[index];
      const part = partOf(nodes, slot);
      if (slot % 3 !== TrackProperty.Rotation) {
        this.vectors.push({ slot, node, part });
        continue;
      }
      while (this.rotationBits.length <= index >> 5) this.rotationBits.push(...new Array<number>(BATCH_WORDS).fill(0));
      this.rotationBits[index >> 5] |= 1 << index;
      this.quaternions[index] = part;
      this.eulers[index] = node.rotation;
      this.plainCallbacks[index] = hasRotationListener(node) ? null : part._onChangeCallback;
    }
  }

  /** The user's setters and callbacks run last, since they may dispose of the model. `errors` gets what they throw. */
  write(errors: unknown[]): void {
    const { valueTracks, toNotify } = this;
    this.writeVectors();
    for (let word = 0; word < this.rotationBits.length; word += BATCH_WORDS) this.writeRotations(word);
    for (let track = 0; track < valueTracks.length || toNotify.length; ) {
      try {
        if (track < valueTracks.length) this.writeValues(valueTracks[track++]);
        else toNotify.pop()!._onChangeCallback?.();
      } catch (error) {
        errors.push(error);
      }
    }
  }

  private writeVectors(): void {
    const { vectors, written, model } = this;
    const { f32 } = model.engine.sync();
    const pose = model.pose >>> 2;
    for (let i = 0; i < vectors.length; i++) {
      const { slot, node, part } = vectors[i];
      const at = pose + 4 * slot;
      if (!takeChange(f32, at, written + 4 * slot, 3)) continue;
      node.matrixWorldNeedsUpdate = true;
      part.x = f32[at];
      part.y = f32[at + 1];
      part.z = f32[at + 2];
    }
  }

  /**
   * Writes the rotations of one batch of nodes, whose bits begin at `firstWord`. It does not call `writeQuaternion`: a node
   * that the engine has handed back has other hidden classes, which would make that function slower for every object.
   */
  private writeRotations(firstWord: number): void {
    const { quaternions, eulers, plainCallbacks, written, model: { engine, pose, bindings: { nodes } } } = this;
    Writer.releaseBatch();
    const { u32, poseAt, wasm } = engine.sync();
    for (let i = 0; i < BATCH_WORDS; i++) u32[poseAt + i] = this.rotationBits[firstWord + i];
    const first = 32 * firstWord;
    const skipped = TransformLayout.SIZE * first;
    const end = copyChanges(engine, wasm.pose_take_rotations(pose + skipped, 4 * written + skipped));
    const { words, floats } = batch();
    for (let at = 0; at < end; at += Change.SIZE) {
      const index = first + words[at + Change.target];
      const quaternion = quaternions[index];
      const euler = eulers[index];
      nodes[index].matrixWorldNeedsUpdate = true;
      quaternion._x = floats[at + Change.value];
      quaternion._y = floats[at + Change.value + 1];
      quaternion._z = floats[at + Change.value + 2];
      quaternion._w = floats[at + Change.value + 3];
      if (quaternion._onChangeCallback !== plainCallbacks[index] || euler._order !== 'XYZ') {
        this.toNotify.push(quaternion);
        continue;
      }
      euler._x = floats[at + Change.converted];
      euler._y = floats[at + Change.converted + 1];
      euler._z = floats[at + Change.converted + 2];
    }
  }

  /** Writes all the values of one track if any of them has changed. */
  private writeValues(track: readonly [number, number]): void {
    const { model } = this;
    const { engine, pose, bindings: { nodes, values } } = model;
    const first = track[0];
    const end = model.isDisposed ? first : first + track[1];
    let hasChanged = false;
    for (let slot = first; slot < end; slot++) {
      if (takeChange(engine.sync().f32, (pose >>> 2) + 4 * slot, this.written + 4 * slot, 1)) hasChanged = true;
    }
    if (!hasChanged) return;
    for (let slot = first; slot < end && !model.isDisposed; slot++) {
      writeValue(values[slot - 3 * nodes.length], engine.sync().f32[(pose >>> 2) + 4 * slot]);
    }
  }
}
