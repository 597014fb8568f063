// GSAP, with its root timeline driven by hand and nothing put off.
import { gsap } from 'gsap';
import { childOf, placeOf, timelineTime } from '../../interaction/workloads.mjs';
import { FRAME_MS, list } from '../../workloads/tracks.mjs';

gsap.ticker.remove(gsap.updateRoot);
gsap.updateRoot(0);
gsap.defaults({ ease: 'power1.out', duration: 0.5, lazy: false });

function timelineOf(objects, seeks) {
  const timeline = gsap.timeline({ paused: true });
  objects.forEach(({ position }, i) => {
    const [[x, y, z], { at, dur }] = [placeOf(i), childOf(i)];
    timeline.to(position, { x, y, z, duration: dur / 1000 }, at / 1000);
  });
  // Playing it through once starts every tween now, and not during the timed frames.
  timeline.progress(1).progress(0);
  return (frames) => timeline.totalTime(timelineTime(frames, seeks) / 1000, seeks);
}

export const workloads = {
  aims(objects) {
    const places = list(8, (aim) => objects.map((_, i) => placeOf(i, aim)));
    return (frames) => {
      const ends = places[(frames - 1) % 8];
      for (let i = 0; i < objects.length; i++) gsap.to(objects[i].position, { x: ends[i][0], y: ends[i][1], z: ends[i][2], overwrite: 'auto' });
      gsap.updateRoot((frames * FRAME_MS) / 1000);
    };
  },
  timeline: (objects) => timelineOf(objects, false),
  seeks: (objects) => timelineOf(objects, true),
};
