// Motion: its spring generators, called directly, which spares its frame loop and its motion values.
import { spring } from 'motion-dom';
import { placeOf, SPRING, SPRING_FRAMES } from '../../interaction/workloads.mjs';
import { FRAME_MS } from '../../workloads/tracks.mjs';

export const workloads = {
  springs(objects) {
    const springs = objects.flatMap((_, i) => placeOf(i).map((end) => spring({ ...SPRING, keyframes: [0, end], restDelta: 1e-6, restSpeed: 1e-6 })));
    return (frames) => {
      const time = (frames % SPRING_FRAMES) * FRAME_MS;
      for (let i = 0; i < objects.length; i++) {
        const { position } = objects[i];
        position.x = springs[3 * i].next(time).value;
        position.y = springs[3 * i + 1].next(time).value;
        position.z = springs[3 * i + 2].next(time).value;
      }
    };
  },
};
