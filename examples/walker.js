// One character: a blend of three clips under a slider, a wave on a masked layer, and something in its hand.
import * as THREE from 'three';
import { animateModel, createAnimator } from 'inbetween/three';
import { makeCharacter } from './character.js';
import { makeStage, TILE } from './stage.js';

function makePinwheel() {
  const paint = (color) => new THREE.MeshLambertMaterial({ color, side: THREE.DoubleSide });
  const stick = new THREE.Mesh(new THREE.CylinderGeometry(0.011, 0.011, 0.5).translate(0, 0.17, 0), paint(0x7a4326));
  const wheel = new THREE.Group().add(...[0xf0508c, 0xffc857, 0x1fa39a, 0x6ea8ff].map((color, i) =>
    new THREE.Mesh(new THREE.CircleGeometry(0.13, 2, (i * Math.PI) / 2, 1.1).rotateY(Math.PI / 2), paint(color))));
  wheel.position.set(0.02, 0.42, 0);
  return { stick: stick.add(wheel), wheel };
}

const { renderer, scene, camera, sun } = makeStage({ from: [3.3, 1.7, 3.6], at: [0, 0.85, 0], reach: 4, haze: 24 });
// With a file, these two are a loader's gltf.scene and gltf.animations.
const { scene: walker, animations } = makeCharacter(THREE, { travel: true, detail: 2 });
const animator = createAnimator();
const model = animateModel(animator, walker, animations);

// The clips' own strides carry it along, so its feet grip the floor at any mix of them.
const pace = document.getElementById('pace');
const gait = model.blend({ Idle: 0, Walk: 1, Run: 2 }, { value: pace.valueAsNumber, rootMotion: true });
pace.addEventListener('input', () => animator.to(gait, { value: pace.valueAsNumber }, { dur: 400 }));

// The wave has all of the right arm and the face, a part of the back, and none of the legs.
document.getElementById('wave').addEventListener('change', ({ target }) => {
  if (target.checked) model.play('Wave', { layer: 1, mask: { Spine: 0.4, RightShoulder: 1, LeftShoulder: 0, Body: 1 }, fade: 350 });
  else model.stop('Wave', { fade: 350 });
});

// The left arm swings less and stays bent. A motion on a bone lies over the clips, and the wave's mask leaves this arm out.
model.play('Idle', { layer: 2, mask: { LeftShoulder: 0.7 } });
animator.to(walker.getObjectByName('LeftForeArm'), { 'rotation.x': 75 }, { dur: 0 });

// What is added to a bone follows it.
const { stick, wheel } = makePinwheel();
stick.position.y = 0.06;
stick.rotation.set(1.2, 0, 0.3);
walker.getObjectByName('LeftHand').add(stick);
animator.play(wheel, 'mode: rotate-continuous; direction: 1 0 0; speed: 300');

walker.traverse((part) => (part.castShadow = true));
const follower = new THREE.Group().add(camera, sun, sun.target);
scene.add(walker, follower);

renderer.setAnimationLoop((now) => {
  animator.advance(now);
  // Going back a whole tile does not show, and the floor never runs out.
  follower.position.z = walker.position.z %= TILE;
  renderer.render(scene, camera);
});
