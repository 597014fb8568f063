// Instances that each go to a position and a colour of their own. The workloads are `aiming`, where a frame is one
// call and no step, `stepping`, and `staggered`, which is stepping with a delay for each.
import { pick } from './tracks.mjs';

/** Long enough that no benchmark comes to its end. */
export const DURATION = 1e7;

const TOLERANCE = 1e-4;

/** Each is under way before the first check. @type {(workload: string, count: number) => number} */
export const delayEach = (workload, count) => (workload === 'staggered' ? 100 / count : 0);

/** @type {(count: number) => {position: Float32Array, color: Float32Array}} */
export function endsOf(count) {
  const numbers = (first, scale) => Float32Array.from({ length: 3 * count }, (_, i) => pick(i, first, 1000) * scale);
  return { position: numbers(0, 1000), color: numbers(1, 1000) };
}

/** They start at the origin, in black. An aim is checked at its end. @type {typeof import('./reference.mjs').checkPoses} */
export function checkLayout({ label, workload, count }, stride, { time, poses }) {
  const ends = endsOf(count);
  poses.forEach((pose, n) => {
    const i = n * stride;
    const t = workload === 'aiming' ? 1 : (time - i * delayEach(workload, count)) / DURATION;
    for (const [name, numbers] of Object.entries(ends)) {
      const wanted = Array.from(numbers.subarray(3 * i, 3 * i + 3), (end) => end * t * (2 - t));
      if (wanted.every((part, c) => Math.abs(part - pose[name][c]) <= TOLERANCE * part + 0.2)) continue;
      throw new Error(`${label} is wrong on ${workload}: at ${time} ms, instance ${i} has ${name} [${pose[name]}], not [${wanted}]`);
    }
  });
}
