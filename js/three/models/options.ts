// The options of a model's and a crowd's calls, and how they are checked.
import { InbetweenError } from '../../engine/errors';
import { Fill, MAX_BLEND_WEIGHT, MAX_SPEED, MAX_TIME } from '../../engine/exports';
import { millisecondsOf, repeatOf } from '../../engine/time';
import type { Loose } from '../../host';
import type { TrackBindings } from './track-bindings';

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

export interface ClipOptions extends ClipTimingOptions {
  /** A higher layer lies over a lower layer. */
  layer?: number;
  mask?: Mask;
  /** Adds the clip's difference from its first frame. */
  composite?: 'add';
  /** For each name, the times in the clip at which to give a `marker` event. */
  markers?: Record<string, number | string | readonly (number | string)[]>;
  /** The root joint's level travel moves the model. A name says which joint that is. */
  rootMotion?: boolean | string;
  /** A blend's first value; by default, its lowest. */
  value?: number;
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

export function timingOf(options: ClipTimingOptions): ClipTiming {
  const { delay = 0, repeat = Infinity, repeatDelay = 0, yoyo, fill = 'forwards', time = 0, speed = 1, weight = 1, fade = 0 } = options;
  if (!FILLS.includes(fill)) throw new InbetweenError('value', `fill: expected one of ${FILLS.join(', ')}, not ${String(fill)}`, { property: 'fill' });
  return {
    delay: timeOf('delay', delay),
    repeat: repeatOf(repeat),
    repeatDelay: timeOf('repeatDelay', repeatDelay, 0),
    yoyo: !!yoyo,
    fill: FILLS.indexOf(fill),
    time: timeOf('time', time),
    speed: checkNumber('speed', speed, -MAX_SPEED, MAX_SPEED),
    weight: checkNumber('weight', weight, 0, MAX_BLEND_WEIGHT),
    fade: timeOf('fade', fade, 0),
  };
}

export function checkLayer(layer: unknown): number {
  return checkNumber('layer', layer, -1e9, 1e9) | 0;
}

/** A weight for each node of the engine's skeleton. */
export function maskWeights(bindings: TrackBindings, mask: Mask): Float32Array {
  const isList = typeof mask === 'string' || Array.isArray(mask) || 'isObject3D' in mask;
  const entries = isList ? [mask].flat().map((node) => [node, 1] as const) : Object.entries(mask);
  const weights = new Map(entries.map(([node, weight]) => [bindings.findObject(node), checkNumber('mask', weight, 0, 1)]));
  const weightOf = (node?: Loose): number => (node ? (weights.get(node) ?? weightOf(node.parent)) : 0);
  return new Float32Array(bindings.nodes.map(weightOf));
}

/** Each marker's time and name, in order of time. */
export function markerList(markers: ClipOptions['markers'] = {}, duration: number): [number, string][] {
  return Object.entries(markers)
    .flatMap(([name, times]) => [times].flat().map((given): [number, string] => {
      // A clip's duration has been through a 32-bit float, so it may be just short of a marker at its end.
      return [Math.min(timeOf('markers', given, 0, Math.ceil(duration)), duration), name];
    }))
    .sort(([a], [b]) => a - b);
}
