// One contender under a real WebGLRenderer, in a picture of 1920 by 1080. A frame is its step and `renderer.render`.
import * as THREE from 'three';
import { makeCharacter } from '../../examples/character.js';
import { createPlayer } from '../harness/player.mjs';
import { CONTENDERS } from './contenders.mjs';
import { withoutGpu } from './no-gpu.mjs';
import { ROUND } from './script.mjs';

/** For each workload: the metres between members, and a camera for a field with sides of that length. */
const WORKLOADS = {
  'all in view': { spacing: 1.5, from: (side) => [0, 0.7 * side, 0.85 * side], at: (side) => [0, 0, 0.1 * side], far: 2000 },
  // The camera and the density of the skeleton example of @three.ez/instanced-mesh.
  'among them': { spacing: 2, from: () => [0, 3, 15], at: () => [0, 0, 0], far: 100 },
};

export function start({ contender, workload, count }) {
  const { spacing, from, at, far } = WORKLOADS[workload];
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(1920, 1080, false);
  const counts = withoutGpu(renderer.getContext());
  const columns = Math.ceil(Math.sqrt(count));
  const camera = new THREE.PerspectiveCamera(50, 16 / 9, 0.1, far);
  camera.position.set(...from(spacing * columns));
  camera.lookAt(...at(spacing * columns));
  const bases = new Float32Array(16 * count);
  for (let member = 0; member < count; member++) {
    const [x, z] = [member % columns, Math.floor(member / columns)].map((place) => spacing * (place - (columns - 1) / 2));
    new THREE.Matrix4().makeTranslation(x, 0, z).toArray(bases, 16 * member);
  }
  const scene = new THREE.Scene().add(new THREE.HemisphereLight(), new THREE.DirectionalLight());
  const [model, simple] = [1, 0].map((detail) => makeCharacter(THREE, { fingers: true, detail }));
  const make = (members, into) => CONTENDERS[contender]({ scene: into, renderer, camera, model, simple, levelDistance: 10, bases: bases.subarray(0, 16 * members), count: members });
  // The engine's one-off loading is not part of making a crowd.
  if (contender === 'inbetween') make(1, new THREE.Scene());
  const before = performance.now();
  const { created = performance.now(), step, read, drawn } = make(count, scene);

  // After one round, each member has had a call of its own.
  let frame = 0;
  while (frame < ROUND) step(frame++);
  const player = createPlayer({
    frame() {
      counts.bytes = counts.vertices = 0;
      step(frame++);
      renderer.render(scene, camera);
    },
    read: (member) => ({ ...read(member), ...(member === 0 && { ...counts, drawn: drawn?.(), createMs: created - before }) }),
  }, count, () => performance.memory.usedJSHeapSize);
  return player;
}
