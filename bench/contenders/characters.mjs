// Characters by animateModel. A frame is the whole frame, or with `bones: 'objects'` the step alone.
// The variant `floor` times only what is left to three.js: the matrices of all that is not a bone.
import { animateModel, createAnimator } from 'inbetween/three';
import { castOf, phaseOf, WEIGHTS } from '../models/workload.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';

export async function prepare({ name, variant, count }) {
  const { scene, roots, clips, contender, stepOnly } = await castOf(name, count);
  return () => {
    const animator = createAnimator();
    roots.forEach((root, character) => {
      const model = animateModel(animator, root, clips, stepOnly ? { bones: 'objects' } : {});
      clips.forEach((clip, i) => model.add(clip, { weight: WEIGHTS[i], time: phaseOf(character) }));
    });
    const playing = contender(() => animator.step(FRAME_MS));
    return variant === 'floor' ? { ...playing, frame: () => scene.updateMatrixWorld(), holdsTime: true } : playing;
  };
}
