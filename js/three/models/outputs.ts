// Copies slots of a pose to a model's ordinary objects, as AnimationMixer does: only where a value has changed.
import { TrackProperty, TransformLayout } from '../../engine/exports';
import type { Loose } from '../../host';
import { partOf } from './base-pose';
import type { ModelPose } from './model-pose';
import { hasRotationListener } from './plain-object';
import type { BoundValue } from './track-bindings';

/** A node's position, quaternion or scale. */
interface Output {
  readonly slot: number;
  readonly node: Loose;
  readonly part: Loose;
  /** For a quaternion: its Euler angles, and its change callback if that is known to update only those angles. */
  readonly euler: Loose | undefined;
  readonly plainCallback: unknown;
}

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
  private readonly vectors: Output[] = [];
  private readonly rotations: Output[] = [];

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
      const node = nodes[Math.floor(slot / 3)];
      const part = partOf(nodes, slot);
      const euler = slot % 3 === TrackProperty.Rotation ? node.rotation : undefined;
      const plainCallback = euler && !hasRotationListener(node) ? part._onChangeCallback : null;
      (euler ? this.rotations : this.vectors).push({ slot, node, part, euler, plainCallback });
    }
  }

  write(): void {
    const { valueTracks } = this;
    this.writeVectors();
    for (let next = 0; next < this.rotations.length; ) next = this.writeRotations(next);
    for (let i = 0; i < valueTracks.length; i++) this.writeValues(valueTracks[i][0], valueTracks[i][1]);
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
   * Writes the rotations from `first` on, and returns the index of the next. It stops once it has run the user's callback,
   * which may grow the wasm memory, or write another model with the same buffer of angles.
   */
  private writeRotations(first: number): number {
    const { rotations, written, model: { engine, skeleton, pose } } = this;
    const { f32 } = engine.sync();
    const lastNode = Math.floor(rotations[rotations.length - 1].slot / 3);
    /** The node that the buffer of angles starts with, once that is filled. */
    let firstNode = -1;
    for (let i = first; i < rotations.length; i++) {
      const { slot, node, part, euler, plainCallback } = rotations[i];
      const at = (pose >>> 2) + 4 * slot;
      if (!takeChange(f32, at, written + 4 * slot, 4)) continue;
      node.matrixWorldNeedsUpdate = true;
      if (part._onChangeCallback !== plainCallback || euler!._order !== 'XYZ') {
        part.fromArray(f32, at);
        return i + 1;
      }
      const index = (slot / 3) | 0;
      if (firstNode < 0) {
        firstNode = index;
        engine.wasm.pose_angles(pose + TransformLayout.SIZE * index, lastNode + 1 - index, skeleton.matrices);
      }
      const angles = (skeleton.matrices >>> 2) + 4 * (index - firstNode);
      part._x = f32[at];
      part._y = f32[at + 1];
      part._z = f32[at + 2];
      part._w = f32[at + 3];
      euler!._x = f32[angles];
      euler!._y = f32[angles + 1];
      euler!._z = f32[angles + 2];
    }
    return rotations.length;
  }

  /** Writes all the values of one track if any of them has changed. */
  private writeValues(first: number, width: number): void {
    const { engine, pose, bindings: { nodes, values } } = this.model;
    let hasChanged = false;
    for (let slot = first; slot < first + width; slot++) {
      if (takeChange(engine.sync().f32, (pose >>> 2) + 4 * slot, this.written + 4 * slot, 1)) hasChanged = true;
    }
    if (!hasChanged) return;
    for (let slot = first; slot < first + width; slot++) writeValue(values[slot - 3 * nodes.length], engine.sync().f32[(pose >>> 2) + 4 * slot]);
  }
}
