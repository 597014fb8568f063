// `inbetween`: the engine's own API, with no host.
export { createAnimator } from './core/animator';
export { createClip, type Clip } from './core/clips';
export type { InitialPose, Pose } from './core/poses';
export { ease, parse, parseValue, print } from './core/text';
export type { ParsedKeyframes, ParsedTween, ParseOptions, Properties } from './core/text';
export { createWorld, type Motion, type World, type WorldEvent } from './core/worlds';
export type * from './engine/types';
export { InbetweenError } from './engine/errors';
export { ready, setWasmModule } from './engine/host';
export type { Animator, AnimatorOptions } from './host/animator';
export type { ToOptions, Values } from './host/calls';
export type { Listener, Motion as AnimatorMotion, MotionEvent } from './host/motion';
export type { Stagger, StaggerOptions } from './host/stagger';
export type { MarkEvent, Position } from './host/timeline';
export type { LabelEvent, MarkOptions, Placing, TimelineMotion as Timeline, TimelineOptions } from './host/timeline-calls';
