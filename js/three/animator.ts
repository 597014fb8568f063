// An animator for the objects of three.js, or any other.
import { CompiledClip, type SharedClip } from '../engine/clip';
import type { Source } from '../engine/definitions';
import { ObjectAnimator, type Animator, type AnimatorOptions } from '../host/animator';
import { playDefinition } from '../host/play-calls';
import { createTimeline } from '../host/timeline-calls';
import { loadAnimator, loadText } from '../wasm/engine.wasm';
import { explainingArrays, moveArrays, stopArrays } from './bulk/arrays';
import { withFades } from './objects/fades';
import { finder } from './objects/finder';
import { ObjectWriter } from './objects/writer';

/** It holds wasm memory until `dispose`. */
export function createAnimator(options: AnimatorOptions = {}): Animator {
  loadAnimator();
  const features = { finder: explainingArrays(withFades(finder)), Writer: ObjectWriter, play: playDefinition, timeline: createTimeline, moveArrays, stopArrays };
  return new ObjectAnimator(features, options);
}

/** Parses once, for any number of motions. It holds wasm memory until `dispose`. */
export function createClip(source: Source): SharedClip {
  return new CompiledClip(loadText(), source);
}
