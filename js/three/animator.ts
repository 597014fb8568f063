// The public face of a stage: motions on the objects of three.js, or on any other.
import { CompiledClip, isClip, withClip, type SharedClip } from '../engine/clip';
import type { Source } from '../engine/definitions';
import { InbetweenError } from '../engine/errors';
import { Channel, Type } from '../engine/exports';
import { hostEngine } from '../engine/host';
import { recipeOf } from '../engine/recipe';
import type { MotionOptions } from '../engine/world';
import { BoundMotion, type Motion } from './motion';
import { Stage } from './stage';
import { channelTarget, findTarget, holderOf, namesIn, propertyTarget } from './targets/find';
import type { Loose, Target } from './targets/target';

export interface Animator {
  /** ms on its clock. */
  readonly time: number;
  /** The motions that it holds. */
  readonly count: number;
  /** Starts keyframes, a tween or a sequence on `target`, from its present value. */
  play(target: object, source: Source | SharedClip, options?: MotionOptions): Motion;
  /** Moves the clock on by `delta` ms, or to `time` ms; writes the targets; then calls the listeners. */
  step(delta: number): void;
  advance(time: number): void;
  /** Frees it and its motions. The targets keep their values. */
  dispose(): void;
}

/** The attribute that a source names, before its target's type is known. */
export function attributeIn(source: Source | SharedClip): string {
  return recipeOf(source).attribute;
}

class ObjectAnimator extends Stage implements Animator {
  play(root: Loose, source: Source | SharedClip, options: MotionOptions = {}): Motion {
    if (typeof root !== 'object' || !root) throw new InbetweenError('argument', `the target is ${String(root)}, not an object`);
    const attribute = attributeIn(source);
    const names = namesIn(attribute);
    const holder = holderOf(root, names);
    // A tween has no attribute, and a wrong text is to be reported ahead of a missing target.
    const value = holder && attribute ? propertyTarget(holder, names[names.length - 1]) : undefined;
    return withClip(this.engine, source, value?.type ?? Type.None, (clip) => {
      if (!isClip(source)) warn(clip);
      const targetOf = (channel: Channel): Target => channel === Channel.Value
        ? (value ?? findTarget(root, attribute))
        : channelTarget(clip.kind === 'keyframes' ? holder! : root, channel, clip.spec.continuous);
      return new BoundMotion(this, clip, targetOf, options);
    });
  }
}

export function warn(clip: SharedClip): void {
  for (const { message } of clip.warnings) console.warn(`inbetween: ${message}`);
}

/** `time` is the ms on its clock at first. It holds wasm memory until `dispose`. */
export function createAnimator(options: { time?: number } = {}): Animator {
  return new ObjectAnimator(options.time);
}

/** Parses once, for any number of motions. It holds wasm memory until `dispose`. */
export function createClip(source: Source): SharedClip {
  return new CompiledClip(hostEngine(), source);
}
