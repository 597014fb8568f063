// tween.js: making and starting the tweens that ../tween.mjs plays.
import { tweenOf } from '../tween.mjs';

export const workloads = {
  starts(objects, tracks) {
    const tweens = [];
    return {
      ready: () => tweens.splice(0).forEach((tween) => tween.stop()),
      frame: () => tracks.forEach((track, i) => {
        tweens.push(tweenOf(objects[i], track));
        tweens[i].update(0);
      }),
    };
  },
};
