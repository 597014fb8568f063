// A cloud whose positions and colours go from one layout to the next, in one call that can come at any time.
import * as THREE from 'three';
import { createAnimator } from 'inbetween/three';
import { makeRenderer } from './common/view.js';

const COUNT = 50_000;
const { sin, cos, sqrt, PI } = Math;
const noise = () => Math.random() + Math.random() - 1;

// Each gives a point's x, y, z and hue, from how far along the cloud it is and an angle that spreads evenly.
const SHAPES = {
  globe(t, angle) {
    const y = 1 - 2 * t;
    const radius = sqrt(1 - y * y);
    return [0.9 * radius * cos(angle), 0.9 * y, 0.9 * radius * sin(angle), 0.45 + 0.25 * t];
  },
  knot(t, angle) {
    const turn = 2 * PI * t;
    const radius = 0.62 + 0.26 * cos(3 * turn) + 0.1 * cos(angle);
    return [radius * cos(2 * turn), 0.4 * sin(3 * turn) + 0.1 * sin(angle), radius * sin(2 * turn), 0.95 + 0.15 * sin(turn)];
  },
  galaxy(t, angle) {
    const arm = ((2 * PI) / 3) * (Math.floor(angle) % 3) + 5 * t;
    const spread = 0.05 + 0.13 * t;
    return [t * cos(arm) + spread * noise(), 0.1 * (1.2 - t) * noise(), t * sin(arm) + spread * noise(), 1.12 - 0.55 * t];
  },
  waves(t, angle) {
    const radius = 1.05 * sqrt(t);
    const height = cos(15 * radius) * (1.2 - radius);
    return [radius * cos(angle), 0.17 * height, radius * sin(angle), 0.52 - 0.16 * height];
  },
};

function layOut(shape) {
  const position = new Float32Array(3 * COUNT);
  const color = new Float32Array(3 * COUNT);
  const tint = new THREE.Color();
  for (let i = 0; i < COUNT; i++) {
    const [x, y, z, hue] = shape((i + 0.5) / COUNT, i * PI * (3 - sqrt(5)));
    position.set([x, y, z], 3 * i);
    tint.setHSL(hue, 0.9, 0.6, THREE.SRGBColorSpace).toArray(color, 3 * i);
  }
  return { position, color };
}
const layouts = Object.fromEntries(Object.entries(SHAPES).map(([name, shape]) => [name, layOut(shape)]));

const geometry = new THREE.BufferGeometry();
for (const name of ['position', 'color']) geometry.setAttribute(name, new THREE.BufferAttribute(new Float32Array(3 * COUNT), 3));
// Points add their light, so the cloud glows where it is dense.
const glow = new THREE.PointsMaterial({ size: 0.02, vertexColors: true, blending: THREE.AdditiveBlending, transparent: true, opacity: 0.6, depthWrite: false });
const cloud = new THREE.Points(geometry, glow);
// three.js measures its bounds only once.
cloud.frustumCulled = false;

const animator = createAnimator({ reducedMotion: 'auto' });
animator.play(cloud, 'mode: rotate-continuous; direction: 0 1 0; speed: 12');

// Under a spring, a point that waits for its turn keeps its velocity. Under an easing it would hold still, so the
// eased timing has no stagger, and starts at full speed.
// #region morph
const TIMINGS = {
  spring: {
    spring: { duration: 900, bounce: 0.25 },
    stagger: { total: 500 },
  },
  eased: { dur: 1400, easing: 'ease-out-quart' },
};

// `position` and `color` are Float32Arrays.
function morph({ position, color }, timing) {
  const { attributes } = cloud.geometry;
  animator.to(attributes, { position, color }, timing);
}
// #endregion

const form = document.querySelector('form');
function showChoice() {
  const start = performance.now();
  morph(layouts[form.elements.layout.value], TIMINGS[form.elements.timing.value]);
  document.querySelector('output').value = `That call took ${(performance.now() - start).toFixed(1)} ms.`;
}
form.addEventListener('change', showChoice);

const scene = new THREE.Scene().add(cloud);
const camera = new THREE.PerspectiveCamera(36, 1, 0.1, 100);
camera.position.set(0, 1.95, 2.65);
camera.lookAt(0, 0, 0);
const renderer = makeRenderer(camera, { aspect: 1.25, alpha: true, antialias: false });

showChoice();
renderer.setAnimationLoop((now) => {
  animator.advance(now);
  renderer.render(scene, camera);
});
