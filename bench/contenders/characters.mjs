// Characters by animateModel. A frame is the whole frame, or with `bones: 'objects'` the step alone.
import { animateModel, createAnimator } from 'inbetween/three';
import { castOf, phaseOf, WEIGHTS } from '../models/workload.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';

export async function prepare({ name, count }) {
  const { roots, clips, contender, stepOnly } = await castOf(name, count);
  return () => {
    const animator = createAnimator();
    roots.forEach((root, character) => {
      const model = animateModel(animator, root, clips, stepOnly ? { bones: 'objects' } : {});
      clips.forEach((clip, i) => model.add(clip, { weight: WEIGHTS[i], time: phaseOf(character) }));
    });
    return contender(() => animator.step(FRAME_MS));
  };
}
