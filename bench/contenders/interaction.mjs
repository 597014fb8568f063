// Seats one library, from interaction/, for a workload of ../interaction/workloads.mjs or for starting K.
import { WORKLOADS } from '../workloads/tracks.mjs';
import { createObjects } from './scene.mjs';

/** @type {import('./scene.mjs').Prepare} */
export async function prepare({ name, count, variant }) {
  const { workloads } = await import(`./interaction/${variant}.mjs`);
  const { tracks, objects, read } = createObjects({ count, ...WORKLOADS.K });
  return () => {
    const play = workloads[name](objects, tracks);
    let frames = 0;
    return typeof play === 'function' ? { read, frame: () => play(++frames) } : { read, holdsTime: true, ...play };
  };
}
