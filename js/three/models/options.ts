// The options of a model's and a crowd's calls, and how they are checked.
import { InbetweenError } from '../../engine/errors';
import { Fill, MAX_BLEND_WEIGHT, MAX_SPEED, MAX_TIME } from '../../engine/exports';
import { flagOf, millisecondsOf, repeatOf } from '../../engine/time';
import { isObject, type Loose } from '../../host';
import type { ClockOption } from '../../host/sharing';
import type { ClipLike, TrackBindings } from './track-bindings';

/** A node with all its descendants; a list of such nodes; or names with weights, where a node takes its nearest ancestor's. */
export type Mask = string | object | readonly (string | object)[];

/** A time is a number of ms, or a text such as `0.3s`. */
export interface ClipTimingOptions {
  /** The wait before the clip comes in. The clips that it replaces play on until then. */
  delay?: number | string;
  /** Cycles after the first; by default, for ever. */
  repeat?: number | 'indefinite';
  repeatDelay?: number | string;
  yoyo?: boolean;
  /** With `none` or `backwards`, the clip fades out over `fade` when its run is over. */
  fill?: 'forwards' | 'backwards' | 'both' | 'none';
  /** The time on the clip's clock at which it starts. */
  time?: number | string;
  speed?: number;
  paused?: boolean;
  weight?: number;
  /** The time in which the clip comes in, and in which the clips that it replaces go. */
  fade?: number | string;
}

/** Each clip's name, with the number or the point at which that clip has all the weight. */
export type BlendClips = Record<string, number> | Record<string, readonly number[]>;

export interface RootMotionOptions {
  /** The root joint's name; by default, the highest joint that the clip moves. */
  joint?: string;
  /** The joint's turning about the up axis turns the model. */
  turn?: boolean;
  /** The joint's vertical travel moves the model, as its level travel does. */
  vertical?: boolean;
}

export interface ClipOptions extends ClipTimingOptions, ClockOption {
  /** A higher layer lies over a lower layer. */
  layer?: number;
  mask?: Mask;
  /** Adds the clip's difference from its first frame. */
  composite?: 'add';
  /** For each name, the times in the clip at which to give a `marker` event. */
  markers?: Record<string, number | string | readonly (number | string)[]>;
  /** The root joint's level travel moves the model. A name says which joint that is. */
  rootMotion?: boolean | string | RootMotionOptions;
  /** A blend's first value; by default its lowest, or [0, 0]. */
  value?: number | readonly number[];
  /** The start and the end of the part of the clip that plays. */
  range?: readonly (number | string)[];
  /** The clip that follows this one, which then plays once. */
  then?: string | ClipLike;
}

/** As the engine takes it: in ms, and with a `repeat` of -1 for ever. */
export interface ClipTiming {
  delay: number;
  repeat: number;
  repeatDelay: number;
  yoyo: boolean;
  fill: Fill;
  time: number;
  speed: number;
  weight: number;
  fade: number;
}

// After `=` come the names that other libraries use, which get a suggestion.
export const LOOP_OPTIONS = ['repeat=loop', 'repeatDelay', 'yoyo', 'fill=clampWhenFinished'];
export const CLOCK_OPTIONS = ['delay', 'time', 'speed=timeScale', 'weight', 'fade=fadeIn=crossFade'];
export const MIX_OPTIONS = ['layer', 'mask', 'composite=blendMode', 'markers', 'rootMotion'];
export const PLAY_OPTIONS = /* @__PURE__ */ LOOP_OPTIONS.concat(CLOCK_OPTIONS, MIX_OPTIONS, 'paused', 'range', 'then');
export const BLEND_OPTIONS = /* @__PURE__ */ CLOCK_OPTIONS.concat(MIX_OPTIONS, 'paused', 'value');

/** In the order of Fill. */
export const FILLS = ['forwards', 'backwards', 'both', 'none'] as const;

export function checkNumber(name: string, value: unknown, least: number, most: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw new InbetweenError('value', `${name}: ${String(value)} is not a number from ${least} to ${most}`, { property: name });
}

/** Reads a number of ms, or a text such as `0.3s`. */
export function timeOf(name: string, value: unknown, least = -MAX_TIME, most = MAX_TIME): number {
  return checkNumber(name, typeof value === 'string' ? millisecondsOf(name, value) : value, least, most);
}

export function timingOf(options: ClipTimingOptions & Pick<ClipOptions, 'then'>): ClipTiming {
  const isFollowed = options.then !== undefined;
  const { delay = 0, repeat = isFollowed ? 0 : Infinity, repeatDelay = 0, yoyo, fill = 'forwards', time = 0, speed = 1, weight = 1, fade = 0 } = options;
  const fillIndex = FILLS.indexOf(fill);
  if (fillIndex < 0) throw new InbetweenError('value', `fill: expected one of ${FILLS.join(', ')}, not ${String(fill)}`, { property: 'fill' });
  if (isFollowed && repeatOf(repeat) < 0) throw new InbetweenError('value', 'then: nothing can follow a blend, or a clip that repeats for ever', { property: 'then' });
  return {
    delay: timeOf('delay', delay),
    repeat: repeatOf(repeat),
    repeatDelay: timeOf('repeatDelay', repeatDelay, 0),
    yoyo: flagOf('yoyo', yoyo),
    fill: fillIndex,
    time: timeOf('time', time),
    speed: checkNumber('speed', speed, -MAX_SPEED, MAX_SPEED),
    weight: checkNumber('weight', weight, 0, MAX_BLEND_WEIGHT),
    fade: timeOf('fade', fade, 0),
  };
}

/** The options that the clip of `then` takes from the clip before it. */
export function followerOptions({ fade, layer, mask, composite, weight, rootMotion }: ClipOptions): ClipOptions {
  return { fade, layer, mask, composite, weight, rootMotion };
}

export function checkLayer(layer: unknown): number {
  return checkNumber('layer', layer, -1e9, 1e9) | 0;
}

/** A weight for each node of the engine's skeleton. */
export function maskWeights(bindings: TrackBindings, mask: Mask): Float32Array {
  if (typeof mask !== 'string' && !isObject(mask)) {
    throw new InbetweenError('value', `mask: expected a node, a list of nodes, or names with weights, not ${String(mask)}`, { property: 'mask' });
  }
  const isList = typeof mask === 'string' || Array.isArray(mask) || 'isObject3D' in mask;
  const entries = isList ? [mask].flat().map((node) => [node, 1] as const) : Object.entries(mask);
  const weights = new Map(entries.map(([node, weight]) => [bindings.findObject(node), checkNumber('mask', weight, 0, 1)]));
  const weightOf = (node?: Loose): number => (node ? (weights.get(node) ?? weightOf(node.parent)) : 0);
  return new Float32Array(bindings.nodes.map(weightOf));
}

/** A clip's duration has been through a 32-bit float, so it may be just short of a time at its end. */
function timeInClip(name: string, given: unknown, least: number, duration: number): number {
  return Math.min(timeOf(name, given, least, Math.ceil(duration)), duration);
}

export function rangeOf(range: NonNullable<ClipOptions['range']>, duration: number): [start: number, end: number] {
  if (!Array.isArray(range) || range.length !== 2) throw new InbetweenError('value', `range: expected [start, end], not ${String(range)}`, { property: 'range' });
  const start = timeInClip('range', range[0], 0, duration);
  return [start, timeInClip('range', range[1], start, duration)];
}

/** Each marker's time and name, in order of time. */
export function markerList(markers: ClipOptions['markers'], duration: number): [number, string][] {
  if (markers == null) return [];
  if (!isObject(markers) || Array.isArray(markers)) {
    throw new InbetweenError('value', `markers: expected names with times, such as { step: 250 }, not ${String(markers)}`, { property: 'markers' });
  }
  return Object.entries(markers)
    .flatMap(([name, times]) => [times].flat().map((given): [number, string] => [timeInClip('markers', given, 0, duration), name]))
    .sort(([a], [b]) => a - b);
}
