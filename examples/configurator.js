// A product configurator: camera flights that a click can interrupt, an exploded view, and hover springs.
import * as THREE from 'three';
import { createAnimator } from 'inbetween/three';
import { makeRenderer } from './common/view.js';
import { makeLamp, makeStudio } from './configurator/lamp.js';

const FINISHES = { Tomato: '#e5533d', Sage: '#6f9e80', Ink: '#3558b8', Sand: '#e2c48f' };
// Each looks at a part, or else at the whole lamp, `from` this far away.
const VIEWS = {
  Whole: { from: [2.4, 1.6, 6.2] },
  Shade: { from: [2.4, -0.5, 2.6], part: 'Shade' },
  Base: { from: [-1.8, 1.8, 3.2], part: 'Base' },
  Side: { from: [0, 0.1, 6.6] },
};

const camera = new THREE.PerspectiveCamera(36);
const renderer = makeRenderer(camera, { aspect: 1, redraw: draw });
const canvas = renderer.domElement;
const parts = makeLamp(FINISHES.Tomato);
const scene = makeStudio(renderer).add(...parts);

const form = document.querySelector('form');
const { apart, views, finishes } = form.elements;
const placeOf = ({ userData }) => (apart.checked ? userData.apart : userData.together);
let view = VIEWS.Whole;

/** Where the camera belongs once the parts have come to rest. The whole lamp needs more room when it is apart. */
function aim() {
  const [middle, distance] = apart.checked ? [[0.3, 2.1, 0], 1.3] : [[0.35, 1.35, 0], 1];
  const at = view.part ? placeOf(scene.getObjectByName(view.part)) : middle;
  return { focus: at, 'camera.position': at.map((place, axis) => place + view.from[axis] * (view.part ? 1 : distance)) };
}
const focus = new THREE.Vector3(...aim().focus);
camera.position.fromArray(aim()['camera.position']);

function draw() {
  camera.lookAt(focus);
  renderer.render(scene, camera);
  // The lamp can move from under a pointer that is still.
  hover(partAt(pointer));
}

// Nothing is stepped or drawn while nothing moves.
const animator = createAnimator({ reducedMotion: 'auto' });
animator.start(draw);

function fly(to) {
  view = to;
  // #region fly
  animator.to({ camera, focus }, aim(), {
    spring: { duration: 1100 },
  });
  // #endregion
  for (const input of views) input.checked = VIEWS[input.value] === view;
}

let explosion;
function explode() {
  // #region explode
  // Parts that are already moving turn at once.
  const each = explosion?.state === 'running' ? 0 : 60;
  const from = apart.checked ? 'end' : 'start';
  explosion = animator.to(parts,
    { position: (_, part) => placeOf(part) },
    { spring: 'smooth', stagger: { each, from } });
  // #endregion
  fly(view);
}

function paint(color) {
  const painted = parts.filter(({ userData }) => userData.painted);
  // #region paint
  animator.to(painted, { 'material.color': color },
    { colorSpace: 'oklab', stagger: 70 });
  // #endregion
}

let hovered;
function hover(part) {
  if (part === hovered) return;
  if (hovered) animator.to(hovered, { scale: 1 }, { spring: 'smooth' });
  if (part) {
    // #region hover
    animator.to(part, { scale: 1.15 },
      { spring: { duration: 350, bounce: 0.55 } });
    // #endregion
  }
  hovered = part;
  canvas.style.cursor = part ? 'pointer' : '';
  canvas.title = part?.name ?? '';
}

const ray = new THREE.Raycaster();
function partAt(event) {
  if (!event) return undefined;
  const { left, top, width, height } = canvas.getBoundingClientRect();
  ray.setFromCamera(new THREE.Vector2((2 * (event.clientX - left)) / width - 1, 1 - (2 * (event.clientY - top)) / height), camera);
  const hit = ray.intersectObjects(parts)[0]?.object;
  return parts.find((part) => part === hit || part === hit?.parent);
}

/** The last move of the pointer, while it is over the canvas. */
let pointer;
function track(event) {
  pointer = event;
  hover(partAt(pointer));
}
canvas.addEventListener('pointermove', track);
canvas.addEventListener('pointerleave', () => track());
canvas.addEventListener('click', (event) => {
  const part = partAt(event)?.name;
  fly(part ? VIEWS[part] ?? { from: [2, 0.6, 3.4], part } : VIEWS.Whole);
});

for (const input of finishes) input.parentElement.style.setProperty('--finish', FINISHES[input.value]);
form.addEventListener('change', ({ target: { name, value } }) => {
  if (name === 'views') fly(VIEWS[value]);
  else if (name === 'finishes') paint(FINISHES[value]);
  else explode();
});
