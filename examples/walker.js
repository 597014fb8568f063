// One character: a blend of clips under a slider, a wave on a masked layer, and something in its hand.
import * as THREE from 'three';
import { animateModel, createAnimator } from 'inbetween/three';
import { makeCharacter } from './character.js';
import { GAITS } from './character/gaits.js';
import { makeStage } from './common/stage.js';
import { layFlat, makeTrack, PERIOD } from './walker/track.js';

function makePinwheel() {
  const paint = (color) => new THREE.MeshLambertMaterial({ color, side: THREE.DoubleSide });
  const stick = new THREE.Mesh(new THREE.CylinderGeometry(0.011, 0.011, 0.5).translate(0, 0.17, 0), paint(0x7a4326));
  const wheel = new THREE.Group().add(...[0xf0508c, 0xffc857, 0x1fa39a, 0x6ea8ff].map((color, i) =>
    new THREE.Mesh(new THREE.CircleGeometry(0.13, 2, (i * Math.PI) / 2, 1.1).rotateY(Math.PI / 2), paint(color))));
  wheel.position.set(0.02, 0.42, 0);
  return { stick: stick.add(wheel), wheel };
}

const { renderer, scene, camera, sun, floor } = makeStage({ from: [3.1, 1.45, 3], at: [0, 0.88, 0], reach: 7, haze: 34 });
layFlat(floor, 0);
// With a file, these two are a loader's gltf.scene and gltf.animations.
const { scene: walker, animations } = makeCharacter(THREE, { travel: true, moves: GAITS, detail: 2 });
const animator = createAnimator();
const pace = document.getElementById('pace');

// #region gait
const model = animateModel(animator, walker, animations);

// Each clip is placed at its metres a second.
const gait = model.blend({
  Idle: 0, Stroll: 0.3, Amble: 0.75,
  Walk: 1.2, Jog: 2.2, Run: 3.6,
}, { value: pace.valueAsNumber, rootMotion: true });

pace.addEventListener('input', () =>
  animator.to(gait, { value: pace.valueAsNumber }));
// #endregion

document.getElementById('wave').addEventListener('change', ({ target: { checked } }) => {
  // #region wave
  const mask = {
    Spine: 0.4, RightShoulder: 1, LeftShoulder: 0, Body: 1,
  };
  const options = { layer: 1, mask, fade: 350 };
  if (checked) model.play('Wave', options);
  else model.stop('Wave', { fade: 350 });
  // #endregion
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
scene.add(walker, follower, makeTrack());

renderer.setAnimationLoop((now) => {
  animator.advance(now);
  // Going back a whole period does not show, and the track never runs out.
  follower.position.z = walker.position.z %= PERIOD;
  renderer.render(scene, camera);
});
