// `inbetween/mini`: the smallest animator, for plain objects and the objects of three.js.
export { InbetweenError } from '../engine/errors';
export { ready, setWasmModule } from '../engine/host';
export type * from '../engine/types';
export type { AnimatorOptions } from '../host/animator';
export type { ToOptions, Values } from '../host/calls';
export type { Listener, Motion, MotionEvent } from '../host/motion';
export type { Stagger, StaggerOptions } from '../host/stagger';
export { createAnimator, type Animator } from './animator';
