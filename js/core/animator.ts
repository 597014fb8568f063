// An animator for plain objects and arrays. A value of three.js means the same to it as to any other animator.
import { ObjectAnimator, type Animator, type AnimatorOptions } from '../host/animator';
import { playDefinition } from '../host/play-calls';
import { createTimeline } from '../host/timeline-calls';
import { finder } from '../three/objects/finder';
import { loadAnimator } from '../wasm/engine.wasm';

/** The animator holds wasm memory until `dispose`. For whole buffers, instances and models, use the animator of `inbetween/three`. */
export function createAnimator(options: AnimatorOptions = {}): Animator {
  loadAnimator();
  return new ObjectAnimator({ finder, play: playDefinition, timeline: createTimeline }, options);
}
