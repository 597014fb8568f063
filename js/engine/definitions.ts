// The types of definitions. An object means the same as a text with the same properties.
import type { CurveLike } from './curves';
import type { EasingFunction } from './easings';
import type { Problem } from './errors';
import type { ChannelName, ValueType } from './exports';
import { fieldsOf, textOf } from './field';

export { turnToYXZ } from './values';

/** Milliseconds, or text such as `2s`. */
export type Time = number | string;

/** A number; an offset from the previous value, as `+=1`; or an angle in radians, as `1.57rad`. */
export type Scalar = number | `${'+=' | '-='}${number}${'' | 'rad'}` | `${number}rad`;

/** Numbers, text such as `0 1 0`, or a three.js vector, quaternion or Euler. */
export type Vector = string | ArrayLike<Scalar> | { x: Scalar; y: Scalar; z?: Scalar; w?: Scalar };

/** A colour is CSS text, a number such as 0xff8800, a three.js Color, or components, where 1 is white. */
export type Value = number | boolean | Vector | { r: number; g: number; b: number };

type Names = string | readonly string[];

/** What a path is moved to: one value, each of a list in turn, or along a three.js Curve. */
export type ToValue = Value | readonly Value[] | CurveLike;

/** A name, CSS's `cubic-bezier(…)`, `steps(…)` or `linear(…)`, or a function of progress from 0 to 1. */
export type Easing = string | EasingFunction;

/** A name, text such as `400ms 0.3`, a duration and a bounce, or physical constants. */
export type Spring =
  | 'smooth' | 'snappy' | 'bouncy' | `${number}${string}`
  | { duration?: Time; bounce?: number; stiffness?: never; damping?: never; mass?: never }
  | { stiffness?: number; damping?: number; mass?: number; duration?: never; bounce?: never };

/** How a motion meets the others on its target. */
export interface Layering {
  composite?: 'cover' | 'replace' | 'add';
  weight?: number;
}

/** The properties of keyframes, apart from their attribute, their values and their events. */
export interface TimingOptions extends Layering {
  keys?: string | ArrayLike<number>;
  durations?: string | ArrayLike<Time>;
  dur?: Time;
  /** Another name for `dur`. */
  duration?: Time;
  delay?: Time;
  repeatDelay?: Time;
  /** Cycles after the first. Infinity is `indefinite`. */
  repeat?: number | 'indefinite';
  direction?: 'normal' | 'reverse' | 'alternate' | 'alternate-reverse';
  fill?: 'forwards' | 'backwards' | 'both' | 'none';
  easing?: Easing | readonly Easing[];
  easeOver?: 'segment' | 'cycle';
  interpolation?: 'linear' | 'catmullrom' | 'bezier' | 'step' | 'slerp' | 'spline' | 'squad';
  pace?: 'keys' | 'constant';
  orient?: '+z' | '-z';
  colorSpace?: 'srgb' | 'linear' | 'hsv' | 'oklab';
  yoyo?: boolean;
  speed?: number;
  paused?: boolean;
  frameEvents?: boolean;
  /** In place of `dur` and `easing`. */
  spring?: Spring;
  /** A spring's velocity at its start, in units a second. By default, the target's present velocity. */
  velocity?: number | Vector;
  /** A spring ends when it first reaches its end, and so never passes it. */
  clamp?: boolean;
  /** Each angle turns the shorter way, by at most half a turn. */
  shortest?: boolean;
  /** Each cycle starts where the one before it ended. */
  accumulate?: boolean;
}

type Family = 'quad' | 'cubic' | 'quart' | 'quint' | 'sine' | 'expo' | 'circ' | 'elastic' | 'back' | 'bounce';

/** An easing in its usual spellings, so that a compiler can tell a wrong one. */
export type KnownEasing =
  | 'linear' | `ease${'' | '-in' | '-out' | '-in-out'}${'' | `-${Family}`}` | `ease${'In' | 'Out' | 'InOut'}${Capitalize<Family>}`
  | `${'cubic-bezier' | 'steps' | 'linear'}(${string})` | EasingFunction;

export type KnownTime = number | `${number}${'ms' | 's'}`;

/** The timing of `to` and `from`. These options are never markup, so their types are stricter than a definition's. */
export type CallTiming =
  & Omit<TimingOptions, 'dur' | 'duration' | 'delay' | 'repeatDelay' | 'easing'>
  & { dur?: KnownTime; duration?: KnownTime; delay?: KnownTime; repeatDelay?: KnownTime; easing?: KnownEasing | readonly KnownEasing[] }
  & ({ spring?: undefined } | { dur?: undefined; duration?: undefined; easing?: undefined });

/** What only an A-Frame page acts on. */
interface PageOptions {
  pauseEvents?: Names;
  resumeEvents?: Names;
  enabled?: boolean;
  autoplay?: boolean;
  /** A selector of the keyframes-timeline that the motion joins, and the motion's position on it. */
  timeline?: string;
  at?: Time;
  /** The node of the entity's model that the motion moves. */
  node?: string;
}

export interface KeyframesDefinition extends TimingOptions, PageOptions {
  attribute?: string;
  to: ToValue;
  from?: Value;
  stiffness?: number;
  damping?: number;
  mass?: number;
  begin?: Names;
  end?: Names;
}

export interface TweenDefinition extends Layering, PageOptions {
  mode:
    | 'move' | 'rotate' | 'scale' | 'texture-move' | 'move-rotate-scale'
    | 'move-continuous' | 'rotate-continuous' | 'texture-move-continuous';
  duration?: Time;
  easing?: Easing;
  start?: Vector;
  end?: Vector;
  positionStart?: Vector;
  positionEnd?: Vector;
  rotationStart?: Vector;
  rotationEnd?: Vector;
  scaleStart?: Vector;
  scaleEnd?: Vector;
  direction?: Vector;
  speed?: number;
  movement?: Vector;
  movementType?: 'offset' | 'tiling';
  faceDirection?: boolean;
  ignoreContinuousEasing?: boolean;
  currentTime?: number;
  playing?: boolean;
  startEvents?: Names;
  stopEvents?: Names;
}

export interface SequenceDefinition {
  steps: readonly (string | TweenDefinition)[];
  loop?: 'none' | 'restart' | 'yoyo';
}

/** Keyframes or a tween. */
export type Definition = string | KeyframesDefinition | TweenDefinition;
export type Source = Definition | SequenceDefinition;

export function isSequence(source: unknown): source is SequenceDefinition {
  return Array.isArray((source as SequenceDefinition | undefined)?.steps);
}

/** A checked, immutable motion, which any number of motions can share. */
export interface SharedClip {
  readonly kind: 'keyframes' | 'tween' | 'sequence';
  /** The target of keyframes; otherwise empty. */
  readonly attribute: string;
  /** The type of keyframes' values; otherwise `none`. */
  readonly type: ValueType;
  readonly channels: readonly ChannelName[];
  /** ms from its begin to its end, delays included; may be Infinity. */
  readonly duration: number;
  /** ms before the first cycle. */
  readonly delay: number;
  /** ms of one cycle; Infinity if that holds an endless tween. */
  readonly cycle: number;
  /** ms after which the clip repeats; otherwise 0. */
  readonly period: number;
  /** Whether its values depend on where the target was at the begin. */
  readonly needsInitial: boolean;
  readonly warnings: readonly Problem[];
  /** Frees the clip once the motions that play it have been removed. */
  dispose(): void;
}

/** True also for a clip from another copy of the package. */
export function isClip(source: unknown): source is SharedClip {
  return !!(source as { channelBits?: number } | undefined)?.channelBits;
}

/** The text that a definition stands for. With `color`, its values may be numbers such as 0xff8800. */
export function toText(definition: string | object, color = false): string {
  if (typeof definition === 'string') return definition;
  return textOf(fieldsOf(definition).map((field) => (color ? field.forColor() : field)));
}
