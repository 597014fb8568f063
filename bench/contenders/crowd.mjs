// Characters by animateCrowd. To mix two clips, each is held partway through a fade of many years.
import { animateCrowd, createAnimator } from 'inbetween/three';
import { loadWorkload, phaseOf, summary, WEIGHTS } from '../models/workload.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';

const FADE = 1e11;

export async function prepare({ name, count }) {
  const { scene, clips, joints } = await loadWorkload(name);
  return () => {
    const animator = createAnimator();
    const crowd = animateCrowd(animator, scene, clips, count);
    const lead = WEIGHTS[1] * FADE;
    clips.forEach((clip, i) => crowd.play(clip, { time: (member) => phaseOf(member) - lead, fade: i * FADE }));
    animator.step(lead);
    const { image } = crowd.object.children[0].skeleton.boneTexture;
    return { frame: () => animator.step(FRAME_MS), read: (member) => summary(image.data.subarray(16 * joints * member), joints) };
  };
}
