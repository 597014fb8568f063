// One model's pose in wasm memory, as the helpers of PoseWriter see it.
import type { RigEngine } from './exports';
import type { SharedSkeleton } from './shared-skeleton';
import type { TrackBindings } from './track-bindings';

export interface ModelPose {
  readonly engine: RigEngine;
  readonly bindings: TrackBindings;
  readonly skeleton: SharedSkeleton;
  /** The id of the model's rig. */
  readonly rig: number;
  /** The address of the pose, which has four floats for each slot. The transforms of attachments follow it. */
  readonly pose: number;
  /** Once this is set, the pose and the skeleton have been freed. */
  readonly isDisposed: boolean;
  /** Changes with each step and each command of the model's animator. */
  readonly commandVersion: number;
  /** Brings the pose up to date, and returns a number that changes with the pose. */
  refresh(): number;
}

/** A model's looks, reaches and planted feet, which edit its pose and its objects: see ik/solver.ts. */
export interface ModelConstraints {
  /** Takes their results out, and has them solved again when the present step or command ends. */
  outdate(): void;
  /** The clips are about to be written to the objects. */
  beforeWrite(): void;
  /** The rig has just written the whole pose. */
  afterBlend(): void;
  dispose(): void;
}
