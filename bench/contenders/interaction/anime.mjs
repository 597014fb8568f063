// anime.js: one spring easing for all, with no composition, on a paused clock that is set by hand.
import { animate, engine, spring } from 'animejs';
import { placeOf, SPRING, SPRING_FRAMES } from '../../interaction/workloads.mjs';
import { FRAME_MS } from '../../workloads/tracks.mjs';

export const workloads = {
  springs(objects) {
    engine.useDefaultMainLoop = false;
    const ease = spring(SPRING);
    const [x, y, z] = [0, 1, 2].map((c) => (_, i) => placeOf(i)[c]);
    const animation = animate(objects.map(({ position }) => position), { x, y, z, ease, composition: 'none', autoplay: false });
    return (frames) => animation.seek((frames % SPRING_FRAMES) * FRAME_MS, true);
  },
};
