// What the mirror page needs besides its markup: a model, the mirror's glass, and a stand-in for the wearer of a headset.
import { Reflector } from '../../node_modules/three/examples/jsm/objects/Reflector.js';
import { makeCharacter } from '../character.js';

const { THREE } = /** @type {{ AFRAME: { THREE: typeof import('three') } }} */ (/** @type {unknown} */ (window)).AFRAME;
const find = (/** @type {string} */ selector) => /** @type {any} */ (document.querySelector(selector));

// A page with a model file would say gltf-model="url(avatar.glb)" instead.
const { scene: model, animations, mesh } = makeCharacter(THREE, { fingers: true });
find('#avatar').setObject3D('mesh', Object.assign(model, { animations }));

const arch = new THREE.Shape().moveTo(-0.58, -1.4).lineTo(0.58, -1.4).absarc(0, 0, 0.58, 0, Math.PI);
const glass = new Reflector(new THREE.ShapeGeometry(arch, 32), { color: 0xb8bcc0, textureWidth: 1536, textureHeight: 1536 });
find('#glass').setObject3D('mesh', glass);

// The floor's boards.
const boards = find('#boards').getContext('2d');
for (let board = 0; board < 16; board++) {
  boards.fillStyle = `hsl(28 42% ${52 + ((board * 7) % 9)}%)`;
  for (const top of [0, -256]) boards.fillRect(16 * board, top + ((board * 97) % 256), 15.5, 255);
}

// The camera is inside the head. So it sees a copy of the body that has no head, and only the mirror sees the whole body.
const { index, attributes: { skinIndex } } = mesh.geometry;
const isOnHead = (/** @type {number} */ vertex) => mesh.skeleton.bones[skinIndex.getX(vertex)].name.startsWith('Head');
const corners = [...(index?.array ?? [])];
const headless = new THREE.SkinnedMesh(mesh.geometry.clone(), mesh.material.clone());
headless.geometry.setIndex(corners.filter((_, i) => !isOnHead(corners[i - (i % 3)])));
headless.bind(mesh.skeleton, mesh.bindMatrix);
headless.receiveShadow = true;
headless.frustumCulled = false;
model.add(headless);

/** The whole body stays visible, so that it casts its shadow. @param {boolean} isWhole */
function showBody(isWhole) {
  mesh.material.colorWrite = mesh.material.depthWrite = isWhole;
  headless.visible = !isWhole;
}

const reflect = glass.onBeforeRender;
glass.onBeforeRender = (...given) => {
  showBody(true);
  reflect.apply(glass, given);
  showBody(false);
};
showBody(false);

const [scene, headset, elbow] = ['a-scene', '#headset', '#elbow'].map(find);
const lookDown = () => (headset.components['look-controls'].pitchObject.rotation.x = -0.2);
if (headset.hasLoaded) lookDown();
else headset.addEventListener('loaded', lookDown);

find('form').addEventListener('change', () => headset.emit(find('[name=posture]:checked').value));
scene.addEventListener('pointermove', (/** @type {PointerEvent} */ { offsetX, offsetY, target }) => {
  if (target !== scene.canvas) return;
  elbow.object3D.position.set(-0.05 - (0.4 * offsetX) / scene.canvas.clientWidth, 1.2 - (0.45 * offsetY) / scene.canvas.clientHeight, 0.16);
});
