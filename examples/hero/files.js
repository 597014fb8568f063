// Opens a model that the visitor drops or chooses, and gives any character the same height and heading.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const HEIGHT = 1.75;

/** Returns a group in which the model stands on y = 0, is HEIGHT metres tall and faces +Z, so that its left is +X. */
export function standUp(model, humanoid) {
  const placeOf = (bone) => bone.getWorldPosition(new THREE.Vector3());
  model.updateMatrixWorld(true);
  const bounds = new THREE.Box3().setFromObject(model, true);
  for (const bone of Object.values(humanoid)) bounds.expandByPoint(placeOf(bone));
  const across = placeOf(humanoid.leftUpperLeg).sub(placeOf(humanoid.rightUpperLeg));
  const fitted = new THREE.Group().add(model);
  fitted.rotation.y = Math.atan2(across.z, across.x);
  fitted.scale.setScalar(HEIGHT / (bounds.max.y - bounds.min.y));
  fitted.position.y = -bounds.min.y * fitted.scale.y;
  model.traverse((part) => (part.castShadow = true));
  return Object.assign(new THREE.Group(), { name: 'Player' }).add(fitted);
}

/** Calls `use` with each file that loads, and shows the result, or whatever `use` throws. */
export function onModelChosen(use) {
  const status = document.querySelector('output');
  let latest;
  async function open(file) {
    if (!file) return;
    latest = file;
    try {
      const gltf = await new GLTFLoader().parseAsync(await file.arrayBuffer(), '');
      if (file !== latest) return;
      use(gltf);
      status.value = `Playing as ${file.name}`;
    } catch (error) {
      if (file === latest) status.value = `${file.name} cannot be played: ${error.message}`;
    }
    status.scrollIntoView({ block: 'nearest' });
  }
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  document.querySelector('[type=file]').addEventListener('change', ({ target }) => {
    open(target.files[0]);
    target.blur();
  });
}
