// Thousands of characters, each with its own colour, clip, pace and destination. No JavaScript runs for them at each frame.
import * as THREE from 'three';
import { animateCrowd, createAnimator } from 'inbetween/three';
import { makeCharacter, SPEEDS } from './character.js';
import { makeStage } from './common/stage.js';

const query = new URLSearchParams(location.search);
const COUNT = Number(query.get('count')) || 3000;
/** The members of a band set off together. Every fourth band is of children, who run. */
const BANDS = 12;
const SPACING = 2;
const RADIUS = SPACING * Math.sqrt(COUNT / Math.PI);
const VIEWS = { near: [0, 2.6, RADIUS + 3], middle: [0, 9, RADIUS + 14], far: [0, 1.1 * RADIUS + 10, 2.2 * RADIUS + 20] };
const COLORS = ['#ff7a66', '#6aa8ff', '#fff4e8', '#b49cff', '#ff9fc0', '#4a6fe0'].map((color) => new THREE.Color(color));
const { randFloat, radToDeg } = THREE.MathUtils;

const Renderer = query.get('renderer') === 'webgpu' ? (await import('../node_modules/three/build/three.webgpu.js')).WebGPURenderer : undefined;
const { renderer, scene, camera } = makeStage({ from: VIEWS.middle, at: [0, 0, 0], reach: RADIUS + 8, haze: 12 * RADIUS + 80, Renderer });
await renderer.init?.();

/** With a file, this would be a loader's gltf. It is grey, because a member's colour multiplies the model's. */
function makeGreyCharacter(detail) {
  const gltf = makeCharacter(THREE, { detail });
  const { color } = gltf.mesh.geometry.attributes;
  for (let i = 0; i < color.count; i++) {
    const grey = Math.max(color.getX(i), color.getY(i), color.getZ(i));
    color.setXYZ(i, grey, grey, grey);
  }
  return gltf;
}

const { scene: character, animations } = makeGreyCharacter(1);
const animator = createAnimator();
const simpler = makeGreyCharacter(0).scene;
// #region make
const crowd = animateCrowd(
  animator, character, animations, COUNT);
crowd.addLevel(simpler, 22); // beyond 22 metres
// #endregion
crowd.object.castShadow = true;
scene.add(crowd.object);

// Homes lie on a sunflower's spiral, and are dealt out at random so that each band is everywhere.
const homes = Array.from({ length: COUNT }, (_, seat) => new THREE.Vector3().setFromCylindricalCoords(RADIUS * Math.sqrt(seat / COUNT), 2.39996 * seat, 0))
  .map((home) => [Math.random(), home]).sort(([a], [b]) => a - b).map(([, home]) => home);
const places = homes.map((home) => home.clone());

function startBand(band) {
  const first = Math.ceil((band * COUNT) / BANDS);
  const count = Math.ceil(((band + 1) * COUNT) / BANDS) - first;
  if (!count) return;
  const members = Array.from({ length: count }, (_, i) => first + i);
  const [gait, size, seconds] = band % 4 === 3 ? ['Run', 0.62, 2.5] : ['Walk', 1, 4];
  const range = { first, count };
  const anyPhase = () => randFloat(0, 4000);

  function rest(fade) {
    crowd.play(band % 6 ? 'Idle' : 'Wave', { ...range, fade, time: anyPhase, speed: () => randFloat(0.8, 1.2) });
    const turn = members.flatMap(() => [0, randFloat(-60, 60), 0]);
    crowd.instances.to({ rotation: turn }, { ...range, dur: randFloat(1500, 3500) }).on('end', () => go(400));
  }

  function go(fade) {
    const paces = members.map(() => randFloat(0.8, 1.2));
    // Each heads roughly for home, so the crowd keeps its shape.
    const headings = members.map((member) => {
      const { x, z } = homes[member].clone().sub(places[member]);
      return Math.atan2(x, z) + randFloat(-1, 1) * (x || z ? 0.6 : Math.PI);
    });
    const position = members.flatMap((member, i) =>
      places[member].add(new THREE.Vector3().setFromCylindricalCoords(SPEEDS[gait] * size * paces[i] * seconds, headings[i], 0)).toArray());
    crowd.instances.to({ rotation: headings.flatMap((heading) => [0, radToDeg(heading), 0]) }, { ...range, dur: fade });
    // #region go
    crowd.play(gait, {
      first, count, fade, time: anyPhase,
      speed: (member) => paces[member - first],
    });
    crowd.instances.to({ position }, {
      first, count, dur: 1000 * seconds, easing: 'linear',
    }).on('end', () => rest(400));
    // #endregion
  }

  for (const member of members) crowd.setColorAt(member, COLORS[member % COLORS.length]);
  crowd.instances.to({ position: members.flatMap((member) => homes[member].toArray()), scale: size }, { ...range, dur: 0 });
  animator.step(0);
  (band % 3 ? go : rest)(0);
}

for (let band = 0; band < BANDS; band++) startBand(band);

const raycaster = new THREE.Raycaster();
const GOLD = new THREE.Color(1.8, 1.2, 0.02);
const canvas = renderer.domElement;
canvas.addEventListener('click', ({ offsetX, offsetY }) => {
  raycaster.setFromCamera(new THREE.Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight), camera);
  // #region pick
  const [hit] = raycaster.intersectObject(crowd.object);
  if (!hit) return;
  crowd.setColorAt(hit.instanceId, GOLD);
  // It waves once, over whatever it is doing.
  crowd.play('Wave', {
    first: hit.instanceId, count: 1,
    repeat: 0, fill: 'none', fade: 200,
  });
  // #endregion
});

const form = document.querySelector('form');
form.addEventListener('change', () => animator.to(camera, { position: VIEWS[form.elements.view.value] }, { dur: 1500, easing: 'ease-in-out' }));
document.querySelector('h1').textContent = `A crowd of ${COUNT.toLocaleString('en')}`;

const target = new THREE.Vector3();
let frames = [];
renderer.setAnimationLoop((now) => {
  const start = performance.now();
  animator.advance(now);
  // The higher the camera is, the nearer to the middle it looks.
  camera.lookAt(target.set(0, 0.5, Math.max(0, camera.position.z - 3.5 * camera.position.y)));
  renderer.render(scene, camera);
  frames = [performance.now() - start, ...frames.slice(0, 60)];
  document.querySelector('output').textContent = `The step and the render take ${frames.toSorted((a, b) => a - b)[frames.length >> 1].toFixed(1)} ms of CPU time.`;
});
