// Characters by AnimationMixer, with one mixer each.
import { castOf, mixerFor } from '../models/workload.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';

export async function prepare({ name, count }) {
  const { roots, clips, contender } = await castOf(name, count);
  return () => {
    const mixers = roots.map((root, character) => mixerFor(root, clips, character));
    return contender(() => {
      for (let i = 0; i < count; i++) mixers[i].update(FRAME_MS / 1000);
    });
  };
}
