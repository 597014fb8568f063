// A JavaScript function as an easing: the engine gets straight lines through samples of the function.
import { InbetweenError } from './errors';
import { Type } from './exports';
import { Packed } from './values';

export type EasingFunction = (progress: number) => number;

const SAMPLES = 1000;
/** How far the lines may pass from a sample. */
const TOLERANCE = 2e-4;

const sampled = /* @__PURE__ */ new WeakMap<EasingFunction, Packed>();

function spellPoints(points: readonly number[]): string {
  const stops = [];
  for (let i = 0; i < points.length; i += 2) stops.push(`${points[i + 1]} ${+(100 * points[i]).toFixed(1)}%`);
  return `linear(${stops.join(', ')})`;
}

/** The indices of the samples to keep after `first`, up to `last`. This is the Douglas-Peucker algorithm. */
function simplify(heights: readonly number[], first: number, last: number): number[] {
  let farthest = 0;
  let most = TOLERANCE;
  for (let i = first + 1; i < last; i++) {
    const distance = Math.abs(heights[first] + ((heights[last] - heights[first]) * (i - first)) / (last - first) - heights[i]);
    if (distance > most) [farthest, most] = [i, distance];
  }
  return farthest ? [...simplify(heights, first, farthest), ...simplify(heights, farthest, last)] : [last];
}

/** The points of the `linear(…)` that stands for a function, each a progress and a height. A function is sampled only once. */
export function pointsOf(easing: EasingFunction): Packed {
  let points = sampled.get(easing);
  if (points) return points;
  const heights = Array.from({ length: SAMPLES + 1 }, (_, i) => {
    const height = easing(i / SAMPLES);
    if (Number.isFinite(height)) return height;
    throw new InbetweenError('value', `easing: the function gives ${height} at ${i / SAMPLES}, not a number`, { property: 'easing' });
  });
  const numbers = [0, ...simplify(heights, 0, SAMPLES)].flatMap((i) => [i / SAMPLES, +heights[i].toFixed(5) + 0]);
  points = new Packed(Type.Vec2, numbers, spellPoints);
  sampled.set(easing, points);
  return points;
}
