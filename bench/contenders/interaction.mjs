// Seats one library, from interaction/, for a workload of ../interaction/workloads.mjs.
import { WORKLOADS } from '../workloads/tracks.mjs';
import { createObjects } from './scene.mjs';

/** @type {import('./scene.mjs').Prepare} */
export async function prepare({ name, count, variant }) {
  const { workloads } = await import(`./interaction/${variant}.mjs`);
  const { objects, read } = createObjects({ count, ...WORKLOADS.K });
  return () => {
    const play = workloads[name](objects);
    let frames = 0;
    return { read, frame: () => play(++frames) };
  };
}
