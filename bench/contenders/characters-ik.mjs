// Characters by animateModel, with a blend, a look, two reaches and planted feet. The variant `floor` has the blend alone.
import { animateModel, createAnimator } from 'inbetween/three';
import { BLEND, castOf, groundHeight } from '../models/ik-workload.mjs';
import { phaseOf } from '../models/workload.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';

export async function prepare({ variant, count }) {
  const { scene, cast, animations, contender } = await castOf(count);
  return () => {
    const animator = createAnimator();
    const blends = cast.map(({ root, gaze, left, right }, character) => {
      const model = animateModel(animator, root, animations);
      if (variant !== 'floor') {
        model.lookAt(gaze);
        model.reach('leftHand', left);
        model.reach('rightHand', right);
        model.plantFeet(groundHeight);
      }
      return model.blend(BLEND, { time: phaseOf(character) });
    });
    return contender(() => {
      for (let i = 0; i < count; i++) blends[i].value = cast[i].value;
      animator.step(FRAME_MS);
      scene.updateMatrixWorld();
    });
  };
}
