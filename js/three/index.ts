// `inbetween/three`. It never imports three.js, and works with whichever one made the objects.
export { InbetweenError } from '../engine/errors';
export { ready, setWasmModule } from '../engine/host';
export type * from '../engine/types';
export type { Animator, AnimatorOptions } from '../host/animator';
export type { ToOptions, Values } from '../host/calls';
export type { Listener, Motion, MotionEvent } from '../host/motion';
export type { Stagger, StaggerOptions } from '../host/stagger';
export type { MarkEvent, Position } from '../host/timeline';
export type { LabelEvent, MarkOptions, Placing, TimelineMotion as Timeline, TimelineOptions } from '../host/timeline-calls';
export { enableSharing, followSharedClock, sharedTime, syncClock, type Snapshot, type SyncOptions, type SyncResult } from '../shared';
export { createAnimator, createClip } from './animator';
export { animateInstances } from './bulk/instances';
export type { InstancedMeshLike, InstanceMotions, InstanceOptions, Instances, InstanceToOptions, InstanceValues, PerInstance } from './bulk/instances';
export { findHumanoid, type Humanoid, type HumanoidOptions, type Role } from './humanoid/find';
export { retarget, type RetargetOptions } from './humanoid/retarget';
export { lookAt, type Look, type LookTarget } from './look-at';
export { animateCrowd, type Crowd, type CrowdOptions } from './crowds/crowd';
export type { ConstraintMotion, ConstraintOptions } from './models/ik/constraint';
export type { FeetOptions, Ground } from './models/ik/feet';
export type { LookOptions } from './models/ik/look';
export type { ReachOptions } from './models/ik/reach';
export {
  animateModel, type BlendMotion, type CueOptions, type MarkerEvent, type Model, type ModelMotion, type ModelOptions, type States,
  type StopOptions,
} from './models/model';
export type { ClipOptions, Mask, RootMotionOptions } from './models/options';
export type { StateOptions } from './models/states';
