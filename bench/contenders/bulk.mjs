// inbetween/three, aiming all the instances of a mesh in one call.
import { animateInstances, createAnimator } from 'inbetween/three';
import { delayEach, DURATION, endsOf } from '../workloads/layouts.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';
import { createColoredInstances } from './scene.mjs';

/** @type {import('./scene.mjs').Prepare} */
export function prepare({ name, count }) {
  const { mesh, read } = createColoredInstances(count);
  const ends = endsOf(count);
  const options = { dur: DURATION, stagger: delayEach(name, count) || undefined };
  return () => {
    const animator = createAnimator();
    const instances = animateInstances(animator, mesh);
    const aim = () => instances.to(ends, options);
    if (name === 'aiming') return { frame: aim, read: (i) => (i || animator.step(DURATION), read(i)) };
    aim();
    return { frame: () => animator.step(FRAME_MS), read };
  };
}
