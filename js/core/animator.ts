// An animator for plain objects and arrays.
import { fullEngine } from '../engine/full';
import { useEngine } from '../engine/host';
import { ObjectAnimator, type Animator, type AnimatorOptions } from '../host/animator';
import { plainFinder } from '../host/plain-finder';

/** It holds wasm memory until `dispose`. For the objects of three.js, use that of `inbetween/three`. */
export function createAnimator(options: AnimatorOptions = {}): Animator {
  useEngine(fullEngine);
  return new ObjectAnimator(plainFinder, options);
}
