// One of each kind of thing that an animator moves, each with random motions, for tests that drive them together.
import * as THREE from 'three';
import { animateCrowd, animateInstances, animateModel } from 'inbetween/three';
import { makeCharacter } from '../../../examples/character.js';
import { copyOf } from '../../support/poses.mjs';
import { jointsOf } from './crowds.mjs';

const character = makeCharacter(THREE, { detail: 0, travel: true });
const CLIPS = character.animations.map(({ name }) => name);

/** Random choices, from a function that gives numbers in a range. */
export function chooser(random) {
  const whole = (limit) => Math.floor(random(0, limit));
  const pick = (list) => list[whole(list.length)];
  const numbers = (length) => Array.from({ length }, () => whole(9) - 4);
  const timing = () => ({
    ...pick([{ dur: 100 + whole(600) }, { spring: 'bouncy' }, { dur: 150, repeat: 3, yoyo: true }, { dur: 300, repeat: Infinity }]),
    ...pick([{}, {}, { delay: whole(200) }]),
  });
  return { whole, pick, numbers, timing, chance: (share) => random() < share };
}

/** A quaternion and its negative are one rotation, and give one matrix. */
const matrixOf = (...transform) => new THREE.Matrix4().compose(...transform).elements;

function objects(animator, { whole, pick, numbers, timing }) {
  const meshes = Array.from({ length: 3 }, () => new THREE.Mesh(undefined, new THREE.MeshStandardMaterial()));
  const targets = () => pick([pick(meshes), meshes]);
  const values = () => pick([{ position: numbers(3) }, { 'position.x': '+=2', scale: 1 + whole(2) }, { 'rotation.y': whole(360) }, { 'material.color': 'tomato' }]);
  const options = () => ({ ...timing(), ...pick([{}, { stagger: 60 }, { weight: 0.5 }]) });
  const starts = [
    () => animator[pick(['to', 'to', 'from'])](targets(), values(), options()),
    () => animator.to(targets(), { position: numbers(3) }, { ...timing(), composite: 'add' }),
    () => animator.play(pick(meshes), 'mode: rotate-continuous; direction: 0 1 0; speed: 45'),
    () => animator.play(pick(meshes), 'attribute: position; to: 0 2 0, 1 0 0; dur: 400; repeat: 2'),
  ];
  return {
    start: () => pick(starts)(),
    addTo: (timeline, at) => timeline.to(targets(), values(), { dur: 100 + whole(400), stagger: 40, at }),
    stop: () => animator.stop(targets()),
    dispose: () => animator.stop([...meshes, ...meshes.map(({ material }) => material)]),
    values: () => meshes.flatMap(({ position, quaternion, scale, material }) => [...matrixOf(position, quaternion, scale), ...material.color]),
  };
}

function array(animator, { whole, pick, numbers, timing }) {
  const attribute = new THREE.BufferAttribute(new Float32Array(3 * 5), 3);
  return {
    start: () => animator.to(attribute, { array: numbers(15) }, { ...timing(), stagger: pick([0, 30]) }),
    addTo: (timeline, at) => timeline.add(animator.to(attribute, { array: numbers(3) }, { dur: 100 + whole(400) }), { at }),
    stop: () => animator.stop(attribute),
    values: () => [...attribute.array],
  };
}

function instances(animator, { whole, pick, numbers, timing }) {
  const mesh = new THREE.InstancedMesh(undefined, undefined, 6);
  const moved = animateInstances(animator, mesh);
  const range = () => pick([{}, { first: 2, count: 3 }]);
  const starts = [
    () => moved.to(pick([{ position: numbers(3) }, { rotation: [0, whole(360), 0], color: 'teal' }]), { ...timing(), ...range(), stagger: pick([0, 30]) }),
    () => moved.play('attribute: position; to: 0 2 0, 1 0 0; dur: 400; repeat: 2', { ...range(), time: (i) => 20 * i }),
    () => moved.play('mode: rotate-continuous; direction: 0 1 0; speed: 45', { ...range(), speed: (i) => 1 + i }),
  ];
  return {
    start: () => pick(starts)(),
    addTo: (timeline, at) => timeline.add(moved.to({ scale: 1 + whole(3) }, { dur: 100 + whole(400) }), { at }),
    dispose: () => moved.dispose(),
    values: () => [...mesh.instanceMatrix.array, ...(mesh.instanceColor?.array ?? [])],
  };
}

function model(animator, { whole, pick, chance }) {
  const root = copyOf(character.scene);
  const moved = animateModel(animator, root, character.animations);
  const options = () => ({
    fade: pick([0, 150, 400]), rootMotion: chance(0.6), markers: { step: [120, 260] },
    ...pick([{}, {}, { repeat: 0 }, { repeat: 0, fill: 'none' }, { repeat: 1, yoyo: true }, { layer: 1, weight: 0.5 }, { delay: 100 }]),
  });
  const withMarkers = (handle) => Object.assign(handle, { hasMarkers: true });
  const starts = [
    () => withMarkers(moved.play(pick(CLIPS), options())),
    () => withMarkers(moved.play(pick(CLIPS), options())),
    () => withMarkers(moved.add(pick(CLIPS), options())),
    () => animator.to(moved.blend({ Idle: 0, Walk: 1, Run: 2 }, { fade: 200, rootMotion: true }), { value: 2 }, { dur: 300 + whole(600) }),
    () => animator.to(root.getObjectByName('Head'), { 'rotation.y': whole(60) }, { dur: 300, delay: pick([0, 100]), weight: pick([1, 0.5]) }),
    () => animator.to(root.getObjectByName('Hips'), { 'position.y': whole(3) }, { dur: 200, delay: whole(300), composite: pick(['add', 'replace']) }),
    () => animator.timeline().add(moved, pick(CLIPS), { at: whole(400), fade: 150 }).to(root.getObjectByName('Spine'), { rotation: [whole(40), 0, 0] }, { at: whole(300), dur: 200 }),
    () => animator.to(root, { 'rotation.y': whole(180) }, { dur: 200 + whole(600) }),
    () => animator.to(Object.assign(moved, { speed: pick([0, 0.5, 2]) }), { speed: pick([1, 1, 0.75]) }, { delay: whole(200), dur: whole(200) }),
  ];
  return {
    start: () => pick(starts)(),
    addTo: (timeline, at) => timeline.add(moved, pick(CLIPS), { at, dur: 200 + whole(600), fade: pick([0, 150]), rootMotion: chance(0.5) }),
    stop: () => moved.stop(pick([undefined, pick(CLIPS)]), { fade: pick([0, 200]) }),
    dispose: () => moved.dispose(),
    values() {
      const values = [];
      root.updateMatrixWorld();
      root.traverse(({ matrixWorld }) => values.push(...matrixWorld.elements));
      return values;
    },
  };
}

function crowd(animator, { whole, pick }) {
  const moved = animateCrowd(animator, character.scene, character.animations, 4);
  let disposed = false;
  return {
    start: () => moved.play(pick(CLIPS), { first: whole(3), count: 2, time: (i) => 30 * i, fade: pick([0, 200]), repeat: pick([0, 2, Infinity]) }),
    dispose() {
      disposed = true;
      moved.dispose();
    },
    values: () => (disposed ? [] : jointsOf(moved)),
  };
}

export const ACTORS = [objects, objects, array, instances, model, model, crowd];
