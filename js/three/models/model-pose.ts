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
  /** Brings the pose up to date, and returns a number that changes with the pose. */
  refresh(): number;
}
