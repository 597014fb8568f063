// An animator for plain objects and arrays.
import { ObjectAnimator, type Animator, type AnimatorOptions } from '../host/animator';
import { plainFinder } from '../host/plain-finder';
import { playDefinition } from '../host/play-calls';
import { createTimeline } from '../host/timeline-calls';
import { loadAnimator } from '../wasm/engine.wasm';

/** The animator holds wasm memory until `dispose`. For the objects of three.js, use the animator of `inbetween/three`. */
export function createAnimator(options: AnimatorOptions = {}): Animator {
  loadAnimator();
  return new ObjectAnimator({ finder: plainFinder, play: playDefinition, timeline: createTimeline }, options);
}
