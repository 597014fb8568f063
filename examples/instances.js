// Three clips shared by 100,000 instances, each with its own base, phase and speed.
import * as THREE from 'three';
import { animateInstances, createAnimator } from 'inbetween/three';
import { makeRenderer } from './common/view.js';

const COUNT = 100_000;
const RADIUS = 60;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

// A sunflower's spiral spreads them evenly over a disc.
const radiusOf = (index) => RADIUS * Math.sqrt(index / COUNT);
const angleOf = (index) => (index * GOLDEN_ANGLE) % (2 * Math.PI);

const mesh = new THREE.InstancedMesh(new THREE.TetrahedronGeometry(0.32), new THREE.MeshLambertMaterial(), COUNT);
const base = new THREE.Matrix4();
for (let index = 0; index < COUNT; index++) {
  base.makeRotationY(angleOf(index));
  base.setPosition(radiusOf(index) * Math.cos(angleOf(index)), 0, radiusOf(index) * Math.sin(angleOf(index)));
  mesh.setMatrixAt(index, base);
}

const animator = createAnimator();
const CYCLE = 4000;
// A phase that grows inwards and round the disc makes a wave with three arms.
const time = (index) => CYCLE * ((RADIUS - radiusOf(index)) / 30 + (3 * angleOf(index)) / (2 * Math.PI));

// #region play
const instances = animateInstances(animator, mesh);
const loop = { dur: CYCLE, repeat: Infinity };

// `time` gives each instance its own phase.
instances.play({
  attribute: 'position', to: '0 7 0, 0 0 0', ...loop,
  easing: 'ease-in-out-sine', easeOver: 'segment',
}, { time });

instances.play({
  attribute: 'color', from: '#2743d6', ...loop,
  to: '#19c8c0, #ffe08a, #f0508c, #2743d6',
}, { time });

instances.play({
  mode: 'rotate-continuous',
  direction: [1, 2, 0], speed: 120,
}, { speed: () => 0.5 + Math.random() });
// #endregion

const sun = new THREE.DirectionalLight(0xffffff, 2.4);
sun.position.set(1, 3, 2);
const scene = new THREE.Scene().add(mesh, sun, new THREE.AmbientLight(0xffffff, 1.4));

const camera = new THREE.PerspectiveCamera(36, 1, 1, 1000);
camera.position.set(0, 104, 128);
camera.lookAt(0, -3, 0);
const renderer = makeRenderer(camera, { aspect: 1.32, alpha: true, antialias: false });

let steps = [];
renderer.setAnimationLoop((now) => {
  const start = performance.now();
  animator.advance(now);
  steps = [performance.now() - start, ...steps.slice(0, 60)];
  const median = steps.toSorted((a, b) => a - b)[steps.length >> 1];
  document.querySelector('.figure').textContent = `A step takes ${median.toFixed(1)} ms on this device.`;
  renderer.render(scene, camera);
});
