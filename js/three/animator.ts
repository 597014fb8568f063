// An animator for the objects of three.js, or any other.
import { CompiledClip, type SharedClip } from '../engine/clip';
import type { Source } from '../engine/definitions';
import type { Animator, AnimatorOptions } from '../host/animator';
import { loadAnimator, loadArrays, loadText, loadTimelines } from '../wasm/engine.wasm';
import { BulkAnimator, explainingArrays } from './bulk/animator';
import { finder } from './objects/finder';
import { ObjectWriter } from './objects/writer';

/** It holds wasm memory until `dispose`. */
export function createAnimator(options: AnimatorOptions = {}): Animator {
  loadAnimator();
  loadTimelines();
  loadArrays();
  return new BulkAnimator(explainingArrays(finder), options, ObjectWriter);
}

/** Parses once, for any number of motions. It holds wasm memory until `dispose`. */
export function createClip(source: Source): SharedClip {
  return new CompiledClip(loadText(), source);
}
