// One contender in an A-Frame scene of its own, whose ticks come from here.
import { ATTRIBUTES } from '../contenders/aframe.mjs';
import { FRAME_MS, list, WORKLOADS } from '../workloads/tracks.mjs';
import { createPlayer } from './player.mjs';

/** @type {(entry: import('./duel.mjs').Entry) => Promise<ReturnType<createPlayer>>} */
export async function start({ contender, workload, count }) {
  const scene = document.querySelector('a-scene');
  const tick = Object.getPrototypeOf(scene).tick.bind(scene);
  tick(0, 0);
  const markup = list(count, (i) => `<a-entity ${ATTRIBUTES[contender](WORKLOADS[workload].track(i))}></a-entity>`);
  const entities = await window.drive.add(markup.join(''));
  await window.drive.settle();
  globalThis.gc();
  let frames = 0;
  return createPlayer({
    scene: scene.object3D,
    frame: () => tick(++frames * FRAME_MS, FRAME_MS),
    read(i) {
      const { position, quaternion, rotation, scale } = entities[i].object3D;
      const euler = new THREE.Quaternion().setFromEuler(rotation);
      const turns = [rotation.x, rotation.y, rotation.z].map((radians) => radians / (2 * Math.PI));
      const color = entities[i].components.material?.material.color.toArray();
      return { position: position.toArray(), scale: scale.toArray(), quaternion: quaternion.toArray(), euler: euler.toArray(), turns, color };
    },
  }, count, () => performance.memory.usedJSHeapSize);
}
