// What a model's calls take, and the arrays that the engine wants for them.
import { InbetweenError } from '../../engine/errors';
import type { Loose } from '../../host';
import type { TrackBindings } from './track-bindings';

/** A node with all below it; a list of them; or names with weights, where the nearest above a node counts. */
export type Mask = string | object | readonly (string | object)[];

export interface ClipOptions {
  /** Cycles after the first; by default, for ever. */
  repeat?: number;
  yoyo?: boolean;
  fill?: 'forwards' | 'backwards' | 'both' | 'none';
  /** ms into the clip at which it starts. */
  time?: number;
  speed?: number;
  paused?: boolean;
  weight?: number;
  /** ms in which it comes in, and those that it replaces go. */
  fade?: number;
  /** A higher layer lies over a lower. */
  layer?: number;
  mask?: Mask;
  /** Adds the clip's difference from its first frame. */
  composite?: 'add';
  /** For each name, the ms into the clip at which to give a `marker` event. */
  markers?: Record<string, number | readonly number[]>;
  /** The root joint's level travel moves the model. A name says which joint that is. */
  rootMotion?: boolean | string;
  /** A blend's, at first; by default, its lowest. */
  value?: number;
}

export const FILLS = ['forwards', 'backwards', 'both', 'none'];

export function checkNumber(name: string, value: unknown, least: number, most: number): void {
  if (typeof value === 'number' && value >= least && value <= most) return;
  throw new InbetweenError('value', `${name}: ${String(value)} is not a number from ${least} to ${most}`, { property: name });
}

/** A weight for each of the engine's nodes. */
export function maskWeights(bindings: TrackBindings, mask: Mask): number[] {
  const listed = typeof mask === 'string' || Array.isArray(mask) || 'isObject3D' in mask;
  const entries = listed ? [mask].flat().map((node) => [node, 1] as const) : Object.entries(mask);
  const weights = new Map(entries.map(([node, weight]) => {
    checkNumber('mask', weight, 0, 1);
    return [bindings.findObject(node), weight];
  }));
  const weightOf = (node?: Loose): number => (node ? (weights.get(node) ?? weightOf(node.parent)) : 0);
  return bindings.nodes.map(weightOf);
}

/** Each marker's time and name, in order of time. */
export function markerList(markers: ClipOptions['markers'] = {}, duration: number): [number, string][] {
  return Object.entries(markers)
    .flatMap(([name, times]) => [times].flat().map((time): [number, string] => {
      // A clip's duration has been through a 32-bit float.
      checkNumber('markers', time, 0, Math.ceil(duration));
      return [Math.min(time, duration), name];
    }))
    .sort(([a], [b]) => a - b);
}
