// inbetween/three, into objects.
import { createAnimator, createClip } from 'inbetween/three';
import { sourceOf } from '../workloads/sources.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';
import { createObjects, replacer, startsOf } from './scene.mjs';

/** @type {import('./scene.mjs').Prepare} */
export function prepare(workload) {
  const { tracks, objects, scene, read } = createObjects(workload);
  const sources = tracks.map(sourceOf);
  const starts = startsOf(tracks);
  return () => {
    const animator = createAnimator();
    // What is played again and again is parsed once, as a mixer's clips are built once.
    const clips = workload.replaces ? sources.map((source) => createClip(source)) : sources;
    const play = (i) => animator.play(objects[i], clips[i], { time: animator.time + starts[i].phase, idle: starts[i].idle });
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
