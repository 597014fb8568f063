// An animator for the objects of three.js, or any other.
import { CompiledClip, type SharedClip } from '../engine/clip';
import type { Source } from '../engine/definitions';
import { hostEngine } from '../engine/host';
import type { Animator, AnimatorOptions } from '../host/animator';
import { BulkAnimator, explainingArrays } from './bulk/animator';
import { finder } from './objects/finder';
import { ObjectWriter } from './objects/writer';

/** It holds wasm memory until `dispose`. */
export function createAnimator(options: AnimatorOptions = {}): Animator {
  return new BulkAnimator(explainingArrays(finder), options, ObjectWriter);
}

/** Parses once, for any number of motions. It holds wasm memory until `dispose`. */
export function createClip(source: Source): SharedClip {
  return new CompiledClip(hostEngine(), source);
}
