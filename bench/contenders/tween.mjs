// tween.js: one looping tween for each track. Its arrays are evenly spaced, so an easing places the keys.
import { Tween } from '@tweenjs/tween.js';
import { FRAME_MS } from '../workloads/tracks.mjs';
import { createObjects } from './scene.mjs';

function placing(keys) {
  const segments = keys.length - 1;
  return (progress) => {
    let k = 0;
    while (k < segments - 1 && keys[k + 1] <= progress) k++;
    return (k + (progress - keys[k]) / (keys[k + 1] - keys[k])) / segments;
  };
}

/** @type {(object: import('three').Object3D, track: import('../workloads/tracks.mjs').Track) => Tween} */
function tweenOf({ position }, { keys, values: [from, ...to], duration, phase }) {
  const [x, y, z] = [0, 1, 2].map((c) => to.map((value) => value[c]));
  return new Tween(position.fromArray(from)).to({ x, y, z }, duration).easing(placing(keys)).repeat(Infinity).start(-phase);
}

/** @type {import('./scene.mjs').Prepare} */
export function prepare(workload) {
  const { tracks, objects, scene, read } = createObjects(workload);
  return () => {
    const tweens = tracks.map((track, i) => tweenOf(objects[i], track));
    let frames = 0;
    // A Group would list its tweens' keys anew in each frame.
    function frame() {
      const time = ++frames * FRAME_MS;
      for (let i = 0; i < tweens.length; i++) tweens[i].update(time);
    }
    return { scene, read, frame, remove: () => tweens.forEach((tween) => tween.stop()) };
  };
}
