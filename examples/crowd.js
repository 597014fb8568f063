// Thousands of characters in one draw call, each with its own place, size, clip, phase and speed.
import * as THREE from 'three';
import { animateCrowd, createAnimator } from 'inbetween/three';
import { makeCharacter, SPEEDS } from './character.js';
import { makeStage, TILE } from './stage.js';

const COUNT = Number(new URLSearchParams(location.search).get('count')) || 2000;
const CHILDREN = Math.floor(COUNT / 4);
// Metres a second, and the clips that keep up with that.
const PACES = {
  stand: { speed: 0, children: 'Wave', adults: 'Idle' },
  walk: { speed: 1.5, children: 'Run', adults: 'Walk' },
  run: { speed: 3.2, children: 'Run', adults: 'Run' },
};

const { renderer, scene, camera, floor } = makeStage({ from: [1.5, 6, 19], at: [-0.6, 0, -1], reach: 34, haze: 95 });
// With a file, these two are a loader's gltf.scene and gltf.animations.
const { scene: character, animations, mesh } = makeCharacter(THREE, { detail: 0.5 });
mesh.castShadow = true;
const animator = createAnimator();
const crowd = animateCrowd(animator, character, animations, COUNT);
scene.add(crowd.object);

// Rows of a wedge with its point at the front, dealt out at random so that the children are everywhere.
const { randFloat, randFloatSpread } = THREE.MathUtils;
const seats = Array.from({ length: COUNT }, (_, seat) => [Math.random(), seat]).sort(([a], [b]) => a - b);
const sizes = seats.map((_, index) => (index < CHILDREN ? randFloat(0.55, 0.7) : randFloat(0.9, 1.1)));
const base = new THREE.Matrix4();
for (const [index, [, seat]] of seats.entries()) {
  const row = Math.floor(Math.sqrt(seat));
  const across = seat - row * (row + 1);
  base.makeScale(sizes[index], sizes[index], sizes[index]);
  crowd.setBaseAt(index, base.setPosition(1.1 * across + randFloatSpread(0.4), 0, 8 - 1.5 * row + randFloatSpread(0.6)));
}

// The crowd stays where it is, and the floor goes by.
const ground = animator.play(floor, { attribute: 'position.z', from: 0, to: -TILE, dur: 1000 * TILE, repeat: Infinity }, { speed: 0 });

function setPace({ speed, children, adults }, fade) {
  const play = (clip, members) => crowd.play(clip, {
    ...members,
    fade,
    time: () => randFloat(0, 4000),
    // Shorter legs take more steps.
    speed: (index) => (speed ? speed / (SPEEDS[clip] * sizes[index]) : randFloat(0.8, 1.2)),
  });
  play(children, { count: CHILDREN });
  play(adults, { first: CHILDREN });
  animator.to(ground, { speed }, { dur: fade, easing: 'linear' });
}

const form = document.querySelector('form');
form.addEventListener('change', () => setPace(PACES[form.elements.pace.value], 500));
document.querySelector('h1').textContent = `A crowd of ${COUNT.toLocaleString('en')}`;

setPace(PACES.walk, 0);
let steps = [];
renderer.setAnimationLoop((now) => {
  const start = performance.now();
  animator.advance(now);
  steps = [performance.now() - start, ...steps.slice(0, 60)];
  const median = steps.toSorted((a, b) => a - b)[steps.length >> 1];
  document.getElementById('step').textContent = `A step takes ${median.toFixed(1)} ms.`;
  renderer.render(scene, camera);
});
