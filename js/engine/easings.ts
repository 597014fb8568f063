// A JavaScript function as an easing: the engine gets a line through points of it.
import { InbetweenError } from './errors';

export type EasingFunction = (progress: number) => number;

const SAMPLES = 1000;
/** How far the line may pass from a sample. */
const TOLERANCE = 2e-4;

const sampled = new WeakMap<EasingFunction, string>();

/** Its `linear(…)`. The function is called only the first time. */
export function linearOf(easing: EasingFunction): string {
  let text = sampled.get(easing);
  if (text) return text;
  const heights = Array.from({ length: SAMPLES + 1 }, (_, i) => {
    const height = easing(i / SAMPLES);
    if (Number.isFinite(height)) return height;
    throw new InbetweenError('value', `easing: the function gives ${height} at ${i / SAMPLES}, not a number`, { property: 'easing' });
  });
  const stop = (i: number): string => `${+heights[i].toFixed(5)} ${(100 * i) / SAMPLES}%`;
  /** The stops after `first`, splitting at the sample that is farthest from the line. */
  const stops = (first: number, last: number): string => {
    let [worst, farthest] = [0, TOLERANCE];
    for (let i = first + 1; i < last; i++) {
      const distance = Math.abs(heights[first] + ((heights[last] - heights[first]) * (i - first)) / (last - first) - heights[i]);
      if (distance > farthest) [worst, farthest] = [i, distance];
    }
    return worst ? stops(first, worst) + stops(worst, last) : `, ${stop(last)}`;
  };
  sampled.set(easing, (text = `linear(${stop(0)}${stops(0, SAMPLES)})`));
  return text;
}
