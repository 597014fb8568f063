// The public types that `inbetween` and `inbetween/three` share.
export type {
  Definition, Easing, KeyframesDefinition, KnownEasing, Scalar, SequenceDefinition, SharedClip, Source, Spring, Time, TimingOptions,
  ToValue, TweenDefinition, Value, Vector,
} from './definitions';
export type { ErrorCode, Problem } from './errors';
export type { ChannelName, MotionState, ValueType } from './exports';
export type { MotionOptions, Progress } from './world';
