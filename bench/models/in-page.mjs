// An A-Frame scene of entities with `gltf-model` and `animation-mixer`, whose whole frames come from here.
import { createPlayer } from '../harness/player.mjs';
import { FRAME_MS, list } from '../workloads/tracks.mjs';
import { phaseOf, summary } from './characters.mjs';

const loaded = (el) => el.getObject3D('mesh') ?? new Promise((resolve) => el.addEventListener('model-loaded', resolve));

function skeletonsOf({ object3D }) {
  const skeletons = new Set();
  object3D.traverse(({ skeleton }) => skeleton && skeletons.add(skeleton));
  return [...skeletons];
}

/** @type {(entry: import('../harness/duel.mjs').Entry) => Promise<ReturnType<createPlayer>>} */
export async function start({ count, model: { url, clip } }) {
  const scene = document.querySelector('a-scene');
  const markup = list(count, () => `<a-entity gltf-model="${url}" animation-mixer="clip: ${clip}"></a-entity>`);
  const entities = await window.drive.add(markup.join(''));
  await Promise.all(entities.map(loaded));
  await window.drive.settle();
  entities.forEach(({ components }, character) => components['animation-mixer'].tick(0, phaseOf(character)));
  const skeletons = skeletonsOf(scene);
  globalThis.gc();
  return createPlayer({
    frame() {
      window.drive.step(FRAME_MS, scene);
      scene.object3D.updateMatrixWorld();
      for (let i = 0; i < skeletons.length; i++) skeletons[i].update();
    },
    read(character) {
      const [{ boneMatrices, bones }] = skeletonsOf(entities[character]);
      return summary(boneMatrices, bones.length);
    },
  }, count, () => performance.memory.usedJSHeapSize);
}
