// In a page: draws characters that the engine plays, and the same by AnimationMixer, for models.test.mjs.
import * as THREE from 'three';
import { clone } from '/node_modules/three/examples/jsm/utils/SkeletonUtils.js';
import { animateModel, createAnimator } from '/dist/three.mjs';
import { makeCharacter } from '/examples/character.js';

const SIZE = 128;
const { scene: original, animations } = makeCharacter(THREE, { detail: 0.5 });
const clipNamed = (name) => animations.find((clip) => clip.name === name);

function stick() {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(0.12, 0.9, 0.12), new THREE.MeshLambertMaterial({ color: 'red' }));
  mesh.castShadow = true;
  return mesh;
}

function copy() {
  const root = clone(original);
  root.getObjectByName('Body').castShadow = true;
  return root;
}

const hold = (root) => root.getObjectByName('RightHand').add(stick());

function mix(root, ...actions) {
  const mixer = new THREE.AnimationMixer(root);
  for (const [name, time, weight = 1] of actions) Object.assign(mixer.clipAction(clipNamed(name)).play(), { time: time / 1000, weight });
  mixer.update(0);
  return root;
}

/** `draw(objects, shadows)` gives the pixels of a lit floor with those on it. */
async function openView(Renderer, light) {
  const renderer = new Renderer({ antialias: false });
  await renderer.init?.();
  renderer.setSize(SIZE, SIZE);
  renderer.shadowMap.enabled = true;
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(9, 9).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial());
  floor.receiveShadow = light.castShadow = true;
  light.position.set(2, 4, 2);
  light.shadow.mapSize.set(256, 256);
  const scene = new THREE.Scene().add(floor, light, new THREE.AmbientLight('white', 0.4));
  const camera = new THREE.PerspectiveCamera(40);
  camera.position.set(0, 3, 4);
  camera.lookAt(0, 0.7, 0);
  const context = new OffscreenCanvas(SIZE, SIZE).getContext('2d', { willReadFrequently: true });
  const target = renderer.isWebGPURenderer && new THREE.RenderTarget(SIZE, SIZE);
  async function draw(...objects) {
    // WebGPURenderer updates a skeleton once for each animation frame.
    await new Promise(requestAnimationFrame);
    scene.add(...objects);
    if (target) renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    scene.remove(...objects);
    if (target) return renderer.readRenderTargetPixelsAsync(target, 0, 0, SIZE, SIZE);
    context.drawImage(renderer.domElement, 0, 0);
    return context.getImageData(0, 0, SIZE, SIZE).data;
  }
  return { renderer, draw };
}

/** How many pixels clearly differ. */
function difference(a, b) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4) count += [0, 1, 2].some((c) => Math.abs(a[i + c] - b[i + c]) > 12);
  return count;
}

function withNoShadow(root) {
  root.traverse((node) => (node.castShadow = false));
  return root;
}

export async function oneModel(rendererName, bones) {
  const { renderer, draw } = await openView(THREE[rendererName], new THREE.DirectionalLight('white', 2));
  const [ours, theirs] = [copy(), copy()];
  const animator = createAnimator();
  const model = animateModel(animator, ours, animations, { bones });
  model.add('Run', { weight: 0.6 });
  model.add('Wave', { weight: 0.4 });
  animator.step(100);
  const early = await draw(ours);

  animator.step(250);
  mix(theirs, ['Run', 350, 0.6], ['Wave', 350, 0.4]);
  for (const root of [ours, theirs]) {
    hold(root);
    root.translateX(0.4).rotateY(0.8).scale.setScalar(1.2);
  }
  const late = await draw(ours);
  return {
    webGPU: !!renderer.backend?.isWebGPUBackend,
    moved: difference(early, late),
    wrong: difference(late, await draw(theirs)),
    shadow: difference(late, await draw(withNoShadow(theirs))),
  };
}
