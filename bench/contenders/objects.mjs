// inbetween/three, into objects.
import { createAnimator, createClip } from 'inbetween/three';
import { sourceOf } from '../workloads/sources.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';
import { createObjects, replacer } from './scene.mjs';

/** @type {import('./scene.mjs').Prepare} */
export function prepare(workload) {
  const { tracks, objects, scene, read } = createObjects(workload);
  const sources = tracks.map(sourceOf);
  return () => {
    const animator = createAnimator();
    // What is played again and again is parsed once, as a mixer's clips are built once.
    const clips = workload.replaces ? sources.map((source) => createClip(source)) : sources;
    const play = (i) => animator.play(objects[i], clips[i], { time: animator.time + tracks[i].phase, idle: tracks[i].kind === 'idle' });
    const motions = tracks.map((_, i) => play(i));
    const replace = replacer(workload, (i) => {
      motions[i].remove();
      motions[i] = play(i);
    });
    function frame() {
      replace();
      animator.step(FRAME_MS);
    }
    return { scene, read, frame, remove: () => motions.forEach((motion) => motion.remove()) };
  };
}
