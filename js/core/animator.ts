// An animator for plain objects and arrays.
import { ObjectAnimator, type Animator, type AnimatorOptions } from '../host/animator';
import { plainFinder } from '../host/plain-finder';
import { loadAnimator, loadTimelines } from '../wasm/engine.wasm';

/** It holds wasm memory until `dispose`. For the objects of three.js, use that of `inbetween/three`. */
export function createAnimator(options: AnimatorOptions = {}): Animator {
  loadAnimator();
  loadTimelines();
  return new ObjectAnimator(plainFinder, options);
}
