// An animator for the objects of three.js, or any other.
import { CompiledClip, type SharedClip } from '../engine/clip';
import type { Source } from '../engine/definitions';
import { ObjectAnimator, type Animator, type AnimatorOptions } from '../host/animator';
import { playDefinition } from '../host/play-calls';
import { createTimeline } from '../host/timeline-calls';
import { loadAnimator, loadText } from '../wasm/engine.wasm';
import { finder } from './objects/finder';
import { ObjectWriter } from './objects/writer';

/** It holds wasm memory until `dispose`. */
export function createAnimator(options: AnimatorOptions = {}): Animator {
  loadAnimator();
  return new ObjectAnimator({ finder, Writer: ObjectWriter, play: playDefinition, timeline: createTimeline }, options);
}

/** Parses once, for any number of motions. It holds wasm memory until `dispose`. */
export function createClip(source: Source): SharedClip {
  return new CompiledClip(loadText(), source);
}
