// `inbetween/three`. It never imports three.js, and works with whichever one made the objects.
import { fullEngine } from '../engine/full';
import { useEngine } from '../engine/host';

useEngine(fullEngine);

export { InbetweenError } from '../engine/errors';
export { ready } from '../engine/full';
export type * from '../engine/types';
export { createAnimator, createClip, type Animator } from './animator';
export { animateInstances } from './instances';
export type { InstancedMeshLike, InstanceMotions, InstanceOptions, Instances, PerInstance } from './instances';
export type { Listener, Motion, MotionEvent } from './motion';
