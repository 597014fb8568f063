// Motions as typed objects. Each stands for the text with the same properties, and is parsed as that.
import { InbetweenError } from './errors';

/** Milliseconds, or text such as `2s`. */
export type Time = number | string;

/** Numbers, text such as `0 1 0`, or a three.js vector, quaternion or Euler. */
export type Vector = string | ArrayLike<number> | { x: number; y: number; z?: number; w?: number };

/** A colour is CSS text, a three.js Color, or sRGB components from 0 to 1. */
export type Value = number | boolean | Vector | { r: number; g: number; b: number };

type Names = string | readonly string[];

export interface KeyframesDefinition {
  attribute?: string;
  to: Value | readonly Value[];
  from?: Value;
  keys?: string | ArrayLike<number>;
  durations?: string | ArrayLike<Time>;
  dur?: Time;
  delay?: Time;
  repeatDelay?: Time;
  /** Cycles after the first. Infinity is `indefinite`. */
  repeat?: number | 'indefinite';
  direction?: 'normal' | 'reverse' | 'alternate' | 'alternate-reverse';
  fill?: 'forwards' | 'backwards' | 'both' | 'none';
  easing?: Names;
  easeOver?: 'segment' | 'cycle';
  interpolation?: 'linear' | 'catmullrom' | 'bezier' | 'step' | 'slerp' | 'spline' | 'squad';
  pace?: 'keys' | 'constant';
  orient?: '+z' | '-z';
  colorSpace?: 'srgb' | 'linear' | 'hsv' | 'oklab';
  yoyo?: boolean;
  speed?: number;
  paused?: boolean;
  frameEvents?: boolean;
  begin?: Names;
  end?: Names;
}

export interface TweenDefinition {
  mode:
    | 'move' | 'rotate' | 'scale' | 'texture-move' | 'move-rotate-scale'
    | 'move-continuous' | 'rotate-continuous' | 'texture-move-continuous';
  duration?: Time;
  easing?: string;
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

const COMMA_LISTS = /^(to|keys|durations|easing)$/;
/** An event's name may hold a colon, as in `xr:start`. */
const EVENT_LISTS = /^(begin|end|delay|startEvents|stopEvents)$/;

/** What the objects of three.js may have. */
interface Fields extends ArrayLike<unknown>, Record<'x' | 'y' | 'z' | 'w' | 'r' | 'g' | 'b', number> {
  isEuler?: boolean;
  order?: string;
  clone(): Fields;
  reorder(order: string): void;
  getHexString?(): string;
}

function spell(value: unknown, separator: string, color: boolean): string {
  if (color && typeof value === 'number') return `#${value.toString(16).padStart(6, '0')}`;
  if (typeof value !== 'object' || !value) return String(value);
  let fields = value as Fields;
  if (fields.getHexString) return `#${fields.getHexString()}`;
  if ('r' in value) return `rgb(${[fields.r, fields.g, fields.b].map((part) => part * 255).join(', ')})`;
  if (fields.isEuler) {
    if (fields.order !== 'YXZ') turnToYXZ((fields = fields.clone()));
    return [fields.x, fields.y, fields.z].map((angle) => (angle * 180) / Math.PI).join(' ');
  }
  if ('x' in value) return [fields.x, fields.y, fields.z, fields.w].join(' ').trim();
  if (!('length' in value)) return String(value);
  // Only a list of colours holds hex numbers; the numbers within one value are its components.
  return Array.from(fields, (item) => spell(item, ' ', color && separator !== ' ')).join(separator);
}

/** Gives a three.js Euler the order of keyframes, and the same orientation. */
export function turnToYXZ(euler: { x: number; y: number; z: number; order?: string; reorder(order: string): void }): void {
  // Reordering folds angles into one turn, and a turn about one axis is the same in any order.
  if ([euler.x, euler.y, euler.z].filter(Boolean).length > 1) euler.reorder('YXZ');
  else euler.order = 'YXZ';
}

/** The text that a definition stands for. With `color`, its values may be numbers such as 0xff8800. */
export function toText(definition: string | object, color = false): string {
  if (typeof definition === 'string') return definition;
  if (typeof definition !== 'object' || !definition) {
    throw new InbetweenError('argument', `a motion is a text or an object, not ${String(definition)}`);
  }
  const parts = [];
  for (const [name, value] of Object.entries(definition)) {
    if (value == null) continue;
    const text = name === 'repeat' && value === Infinity
      ? 'indefinite'
      : spell(value, COMMA_LISTS.test(name) ? ', ' : ' ', color && (name === 'to' || name === 'from'));
    if ((EVENT_LISTS.test(name) ? /;|:(\s|$)/ : /[;:]/).test(text)) {
      throw new InbetweenError('syntax', `${name}: a value cannot hold ";" or ":"`, { property: name });
    }
    parts.push(`${name}: ${text}`);
  }
  return parts.join('; ');
}
