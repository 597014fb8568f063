// inbetween/three: starting motions, springs and a timeline.
import { createAnimator } from 'inbetween/three';
import { childOf, placeOf, SPRING, SPRING_FRAMES, TIMELINE_FRAMES, timelineTime } from '../../interaction/workloads.mjs';
import { FRAME_MS, list } from '../../workloads/tracks.mjs';

function timelineOf(animator, objects, paused) {
  const timeline = animator.timeline({ paused });
  objects.forEach((object, i) => timeline.to(object, { position: placeOf(i) }, childOf(i)));
  return timeline;
}

/** Each gives the function that plays frame number `frames`. */
export const workloads = {
  aims(objects) {
    const animator = createAnimator();
    const places = list(8, (aim) => objects.map((_, i) => placeOf(i, aim)));
    return (frames) => {
      const ends = places[(frames - 1) % 8];
      for (let i = 0; i < objects.length; i++) animator.to(objects[i], { position: ends[i] });
      animator.step(FRAME_MS);
    };
  },

  springs(objects) {
    const animator = createAnimator();
    const motions = objects.map((object, i) => animator.to(object, { position: placeOf(i) }, { spring: SPRING }));
    return (frames) => (frames % SPRING_FRAMES ? animator.step(FRAME_MS) : motions.forEach((motion) => motion.seek(0)));
  },

  timeline(objects) {
    const animator = createAnimator();
    const timeline = timelineOf(animator, objects, false);
    return (frames) => (frames % TIMELINE_FRAMES ? animator.step(FRAME_MS) : timeline.seek(0));
  },

  seeks(objects) {
    const timeline = timelineOf(createAnimator(), objects, true);
    return (frames) => timeline.seek(timelineTime(frames, true));
  },
};
