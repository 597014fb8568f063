// An animator with `to`, `from` and `set`, and none of the features that need more of the engine.
import { InbetweenError } from '../engine/errors';
import { ObjectAnimator, type Animator as FullAnimator, type AnimatorOptions } from '../host/animator';
import type { Finder } from '../host/calls';
import { property } from '../three/objects/finder';
import { expandPath } from '../three/objects/paths';
import { transformBinding } from '../three/objects/transforms';
import { ObjectWriter } from '../three/objects/writer';
import { loadAnimator } from '../wasm/engine.wasm';

export type Animator = Omit<FullAnimator, 'play' | 'timeline'>;

/** Only a tween moves a texture through a channel, so this finder leaves textures out. */
const finder: Finder = { property, expand: expandPath, channel: (root, channel) => transformBinding(property, root, channel) };

function refuse(method: string): never {
  throw new InbetweenError('unsupported', `inbetween/mini has no ${method}: import createAnimator from inbetween/three`);
}

/** The animator holds wasm memory until `dispose`. For `play`, timelines and arrays, use the animator of `inbetween/three`. */
export function createAnimator(options: AnimatorOptions = {}): Animator {
  loadAnimator();
  return new ObjectAnimator({ finder, Writer: ObjectWriter, play: () => refuse('play'), timeline: () => refuse('timeline') }, options);
}
