// A product configurator: camera flights that a click can interrupt, an exploded view, and hover springs.
import * as THREE from 'three';
import { createAnimator } from 'inbetween/three';

const FINISHES = { Tomato: 0xe5533d, Sage: 0x6f9e80, Ink: 0x27344d, Sand: 0xe2c48f };
const VIEWS = {
  Whole: { from: [4.6, 3.6, 6.4], at: [0, 1.9, 0] },
  Shade: { from: [3.4, 2.2, 2.9], at: [0.9, 2.8, 0] },
  Base: { from: [-2.2, 2.2, 3.2], at: [-0.4, 0.4, 0] },
  Side: { from: [0, 2, 8.5], at: [0, 1.9, 0] },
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
const focus = new THREE.Vector3(...VIEWS.Whole.at);
const parts = makeLamp();
const floor = new THREE.Mesh(new THREE.CircleGeometry(30).rotateX(-Math.PI / 2), new THREE.ShadowMaterial({ opacity: 0.18 }));
const sun = new THREE.DirectionalLight(0xffffff, 2);
const scene = new THREE.Scene().add(...parts, floor, sun, new THREE.HemisphereLight(0xffffff, 0x9a8f80, 1.8));
scene.background = new THREE.Color(0xf1ede6);
floor.receiveShadow = sun.castShadow = true;
sun.position.set(2, 8, 4);
camera.position.fromArray(VIEWS.Whole.from);

function draw() {
  camera.lookAt(focus);
  renderer.render(scene, camera);
}

// Nothing is stepped or drawn while nothing moves.
const animator = createAnimator({ reducedMotion: 'auto' });
animator.start(draw);

/** A spring keeps the camera's speed, so a click in mid-flight bends its path and never jolts it. */
function fly({ from, at }) {
  animator.to({ camera, focus }, { 'camera.position': from, focus: at }, { spring: { duration: 1100 } });
}

function explode(apart) {
  animator.to(parts, { position: (_, { userData }) => (apart ? userData.apart : userData.together) },
    { dur: 600, easing: 'ease-in-out-cubic', stagger: { each: 60, from: apart ? 'end' : 'start' } });
  animator.to(focus, { y: apart ? 2.3 : 1.9 }, { spring: 'smooth' });
  animator.to(camera, { zoom: apart ? 0.85 : 1 }, { spring: 'smooth' });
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
  const at = partAt(event)?.position;
  fly(at ? { from: [at.x + 2, at.y + 0.6, at.z + 3.4], at } : VIEWS.Whole);
});

function addButtons(id, choices, choose) {
  for (const [name, choice] of Object.entries(choices)) {
    document.getElementById(id).append(Object.assign(document.createElement('button'), { textContent: name, onclick: () => choose(choice) }));
  }
}

addButtons('views', VIEWS, fly);
addButtons('finishes', FINISHES, (color) =>
  animator.to(parts.filter(({ userData }) => userData.painted), { 'material.color': color }, { colorSpace: 'oklab', stagger: 70 }));
document.getElementById('apart').addEventListener('change', ({ target }) => explode(target.checked));

new ResizeObserver(() => {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.fov = camera.aspect < 1 ? 38 / camera.aspect ** 0.7 : 38;
  camera.updateProjectionMatrix();
  draw();
}).observe(canvas);
