// A product configurator: camera flights that a click can interrupt, an exploded view, and hover springs.
import * as THREE from 'three';
import { createAnimator } from 'inbetween/three';

const FINISHES = { Tomato: 0xe5533d, Sage: 0x6f9e80, Ink: 0x27344d, Sand: 0xe2c48f };
// Each looks at a part, or else at the whole lamp, `from` this far away.
const VIEWS = {
  Whole: { from: [4, 1.5, 5.5] },
  Shade: { from: [2.7, -0.4, 2.7], part: 'Shade' },
  Base: { from: [-1.8, 1.8, 3.2], part: 'Base' },
  Side: { from: [0, 0.1, 7] },
};

function makeLamp() {
  const paint = new THREE.MeshStandardMaterial({ color: FINISHES.Tomato, roughness: 0.35, side: THREE.DoubleSide });
  const brass = new THREE.MeshStandardMaterial({ color: 0xd8b267, roughness: 0.4, metalness: 0.4 });
  const glass = new THREE.MeshStandardMaterial({ color: 0xfff4d6, emissive: 0xffd98a });
  const part = (name, geometry, material, position, degrees, apart) => {
    const mesh = Object.assign(new THREE.Mesh(geometry, material.clone()), { name, castShadow: true });
    mesh.position.fromArray(position);
    mesh.rotation.z = THREE.MathUtils.degToRad(degrees);
    mesh.userData = { painted: material === paint, together: position, apart: position.map((at, i) => at + apart[i]) };
    return mesh;
  };
  const rod = new THREE.CapsuleGeometry(0.06, 1.5);
  const joint = new THREE.SphereGeometry(0.17);
  return [
    part('Base', new THREE.CylinderGeometry(0.75, 0.85, 0.2, 64), paint, [-0.4, 0.1, 0], 0, [0, 0, 0]),
    part('Swivel', joint, brass, [-0.4, 0.3, 0], 0, [0, 0.25, 0]),
    part('Lower arm', rod, paint, [-0.68, 1.05, 0], 20, [-0.2, 0.55, 0]),
    part('Elbow', joint, brass, [-0.95, 1.8, 0], 0, [-0.4, 0.9, 0]),
    part('Upper arm', rod, paint, [-0.35, 2.35, 0], -48, [-0.1, 1.1, 0]),
    part('Wrist', joint, brass, [0.25, 2.9, 0], 0, [0.25, 1.3, 0]),
    part('Shade', new THREE.ConeGeometry(0.65, 0.9, 64, 1, true), paint, [0.62, 2.6, 0], 50, [0.75, 1.05, 0]),
    part('Bulb', new THREE.SphereGeometry(0.22), glass, [0.85, 2.42, 0], 0, [1.35, 0.5, 0]),
  ];
}

const canvas = document.querySelector('canvas');
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
const camera = new THREE.PerspectiveCamera(38);
const parts = makeLamp();
const floor = new THREE.Mesh(new THREE.CircleGeometry(30).rotateX(-Math.PI / 2), new THREE.ShadowMaterial({ opacity: 0.18 }));
const sun = new THREE.DirectionalLight(0xffffff, 2);
const scene = new THREE.Scene().add(...parts, floor, sun, new THREE.HemisphereLight(0xffffff, 0x9a8f80, 1.8));
scene.background = new THREE.Color(0xf1ede6);
floor.receiveShadow = sun.castShadow = true;
sun.position.set(2, 8, 4);

const apart = document.getElementById('apart');
const placeOf = ({ userData }) => (apart.checked ? userData.apart : userData.together);
let view = VIEWS.Whole;

/** Where the camera belongs once the parts have come to rest. The whole lamp needs more room when it is apart. */
function aim() {
  const [middle, distance] = apart.checked ? [[0.2, 2.1, 0], 1.25] : [[0, 1.45, 0], 1];
  const at = view.part ? placeOf(scene.getObjectByName(view.part)) : middle;
  return { focus: at, 'camera.position': at.map((place, i) => place + view.from[i] * (view.part ? 1 : distance)) };
}
const focus = new THREE.Vector3(...aim().focus);
camera.position.fromArray(aim()['camera.position']);

function draw() {
  camera.lookAt(focus);
  renderer.render(scene, camera);
}

// Nothing is stepped or drawn while nothing moves.
const animator = createAnimator({ reducedMotion: 'auto' });
animator.start(draw);

/** A spring keeps the camera's speed, so a click in mid-flight bends its path and never jolts it. */
function fly(to) {
  view = to;
  animator.to({ camera, focus }, aim(), { spring: { duration: 1100 } });
  for (const input of document.getElementsByName('views')) input.checked = VIEWS[input.value] === view;
}

function explode() {
  animator.to(parts, { position: (_, part) => placeOf(part) },
    { dur: 600, easing: 'ease-in-out-cubic', stagger: { each: 60, from: apart.checked ? 'end' : 'start' } });
  fly(view);
}

let hovered;
function hover(part) {
  if (part === hovered) return;
  if (hovered) animator.to(hovered, { scale: 1 }, { spring: 'smooth' });
  if (part) animator.to(part, { scale: 1.15 }, { spring: { duration: 350, bounce: 0.55 } });
  hovered = part;
  canvas.style.cursor = part ? 'pointer' : '';
  document.querySelector('output').value = part?.name ?? '';
}

const ray = new THREE.Raycaster();
function partAt({ offsetX, offsetY }) {
  ray.setFromCamera(new THREE.Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight), camera);
  return ray.intersectObjects(parts)[0]?.object;
}

canvas.addEventListener('pointermove', (event) => hover(partAt(event)));
canvas.addEventListener('pointerleave', () => hover());
canvas.addEventListener('click', (event) => {
  const part = partAt(event)?.name;
  fly(part ? VIEWS[part] ?? { from: [2, 0.6, 3.4], part } : VIEWS.Whole);
});

function addChoices(name, choices, choose) {
  for (const [index, value] of Object.keys(choices).entries()) {
    const input = Object.assign(document.createElement('input'), { type: 'radio', name, value, checked: !index, onchange: () => choose(choices[value]) });
    document.getElementById(name).appendChild(document.createElement('label')).append(input, value);
  }
}

addChoices('views', VIEWS, fly);
addChoices('finishes', FINISHES, (color) =>
  animator.to(parts.filter(({ userData }) => userData.painted), { 'material.color': color }, { colorSpace: 'oklab', stagger: 70 }));
apart.addEventListener('change', explode);

new ResizeObserver(() => {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.fov = camera.aspect < 1 ? 38 / camera.aspect ** 0.7 : 38;
  camera.updateProjectionMatrix();
  draw();
}).observe(canvas);
