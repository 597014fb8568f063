// What a track's name binds to, with AnimationMixer as the oracle.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { animateModel, createAnimator } from 'inbetween/three';
import { makeCharacter } from '../../examples/character.js';
import { near } from './support/checks.mjs';

const { AnimationClip, BooleanKeyframeTrack, NumberKeyframeTrack, QuaternionKeyframeTrack, VectorKeyframeTrack } = THREE;
const named = (name, object) => Object.assign(object, { name });
const slide = (name, x = 4) => new VectorKeyframeTrack(name, [0, 1], [0, 0, 0, x, 0, 0]);
const clipOf = (...tracks) => new AnimationClip('Late', 1, tracks);
const walk = new AnimationClip('Walk', 1, [slide('Hips.position', 2), new NumberKeyframeTrack('Face.material.opacity', [0, 1], [1, 0])]);

function scene() {
  const face = named('Face', new THREE.Mesh());
  Object.assign(face, { morphTargetInfluences: [0, 0], morphTargetDictionary: { smile: 1 } });
  const hips = named('Hips', new THREE.Bone()).add(named('Arm', new THREE.Bone()).add(named('Sword', new THREE.Mesh())));
  return new THREE.Group().add(named('Arm', new THREE.Mesh()), hips, face);
}

function stateOf(root) {
  const numbers = [];
  root.updateMatrixWorld();
  root.traverse(({ matrixWorld, material = {}, morphTargetInfluences = [] }) => {
    numbers.push(...matrixWorld.elements, ...morphTargetInfluences, material.opacity ?? 1, +!!material.transparent, +(material.version > 0));
  });
  return numbers;
}

const CASES = {
  'a plain node under a bone': [slide('Sword.position')],
  'a morph target': [new NumberKeyframeTrack('Face.morphTargetInfluences[smile]', [0, 1], [0, 1])],
  'a mesh and a bone with one name': [slide('Arm.position')],
  'a child by its index': [slide('.children[0].position'), slide('Hips.children[0].position')],
  'two tracks on one property': [
    slide('Face.position'), slide('Face.position', -1),
    ...[[0, 0.6, 0, 0.8], [-0.6, 0, 0, -0.8]].map((end) => new QuaternionKeyframeTrack('Face.quaternion', [0, 1], [0, 0, 0, 1, ...end])),
  ],
  'a switch of a material': [new BooleanKeyframeTrack('Sword.material.transparent', [0, 0.1], [false, true])],
};

for (const [name, tracks] of Object.entries(CASES)) {
  test(`${name}, in a clip that is listed or is given while another plays`, () => {
    const late = clipOf(...tracks);
    for (const clips of [[walk, late], [walk]]) {
      const [ours, theirs] = [scene(), scene()];
      const animator = createAnimator();
      const model = animateModel(animator, ours, clips);
      const mixer = new THREE.AnimationMixer(theirs);
      const script = [
        [() => model.add(walk), () => mixer.clipAction(walk).play()],
        [() => model.add(late), () => mixer.clipAction(late).play()],
        [() => model.stop(walk), () => mixer.clipAction(walk).stop()],
        [() => model.stop(), () => mixer.stopAllAction()],
      ];
      for (const commands of script) {
        for (const command of commands) command();
        animator.step(250);
        mixer.update(0.25);
        near(stateOf(ours), stateOf(theirs), 1e-4);
      }
      animator.dispose();
    }
  });
}

test('a late clip can move an object that was added later, while masks, fades and motions go on', () => {
  const root = scene();
  const animator = createAnimator();
  const model = animateModel(animator, root, [walk]);
  const [hips, face] = ['Hips', 'Face'].map((name) => root.getObjectByName(name));
  const walking = model.play('Walk', { mask: ['Hips', 'Face'], fade: 1000 });
  animator.to(face.material, { opacity: 0 }, { dur: 100, weight: 0.5 });
  animator.step(250);
  const hat = named('Hat', new THREE.Group());
  hips.add(hat);
  model.play(clipOf(slide('Hat.position')), { layer: 1 });
  animator.step(250);
  near([hat.position.x, hips.position.x, face.material.opacity], [1, 0.5, 0.375]);
  model.stop('Walk');
  walking.restart();
  animator.step(1250);
  near(hips.position.x, 0.5);
});

test('a clip that is edited and then given to a new model plays as edited, and the old model keeps its own', () => {
  const animator = createAnimator();
  const clip = clipOf(slide('Hips.position'));
  const edits = [() => {}, () => (clip.tracks[0].values[3] = 8), () => clip.tracks[0].scale(0.5)];
  const roots = edits.map((edit) => {
    const root = scene();
    edit();
    animateModel(animator, root, [clip]).play(clip);
    return root;
  });
  animator.step(250);
  near(roots.map((root) => root.getObjectByName('Hips').position.x), [1, 2, 4]);
});

test("a skin that is bound to another model's bones gets a warning that names the cure", (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const character = makeCharacter(THREE, { detail: 0 });
  animateModel(createAnimator(), clone(character.scene), character.animations);
  assert.equal(warn.mock.callCount(), 0);
  animateModel(createAnimator(), character.scene.clone(), character.animations);
  assert.match(warn.mock.calls[0].arguments[0], /SkeletonUtils\.clone/);
});
