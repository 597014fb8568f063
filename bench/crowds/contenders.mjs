// Each contender takes the setting of in-page.mjs, and gives `step(frame)` and `read(member)`. A read gives a joint's place
// in the member's own space, and the frames that had passed when that pose was made.
import { createInstancedMesh2From } from '@three.ez/instanced-mesh';
import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { animateCrowd, createAnimator } from 'inbetween/three';
import { FRAME_MS } from '../workloads/tracks.mjs';
import { changesOf, CHECKED_JOINT, CLIPS, FADE_MS, phaseOf, ROUND, setActions, turnsOf } from './script.mjs';

const placeIn = (matrix) => new THREE.Vector3().setFromMatrixPosition(matrix).toArray();

function actionsOf(mixer, { animations }) {
  return CLIPS.map((name) => mixer.clipAction(animations.find((clip) => clip.name === name)).play());
}

function inbetween({ scene, model, simple, levelDistance, bases, count }) {
  const animator = createAnimator({ time: 0 });
  const crowd = animateCrowd(animator, model.scene, model.animations, count);
  crowd.setBases(bases);
  crowd.play(CLIPS[0], { time: phaseOf });
  const created = performance.now();
  crowd.addLevel(simple.scene, levelDistance);
  scene.add(crowd.object);
  const changes = changesOf(count);
  let frames = 0;
  return {
    created,
    step(frame) {
      for (const first of frame ? changes[frame % ROUND] : []) crowd.play(CLIPS[turnsOf(first, frame) % 2], { first, count: 1, fade: FADE_MS });
      animator.step(FRAME_MS);
      frames = frame + 1;
    },
    read(member) {
      const joint = crowd.getJointMatrixAt(member, CHECKED_JOINT, new THREE.Matrix4());
      return { frames, position: placeIn(joint.premultiply(crowd.getMatrixAt(member, new THREE.Matrix4()).invert())) };
    },
    /** How many members the last frame drew with shared palettes, and with exact palettes. */
    drawn: () => [0, 1].map((kind) => crowd.object.children.reduce((sum, mesh) => sum + (kind ? mesh.children[0] : mesh).count, 0)),
  };
}

function mixers({ scene, model, bases, count }) {
  const roots = Array.from({ length: count }, () => clone(model.scene));
  const players = roots.map((root, member) => {
    root.applyMatrix4(new THREE.Matrix4().fromArray(bases, 16 * member));
    const mixer = new THREE.AnimationMixer(root);
    const actions = actionsOf(mixer, model);
    actions[0].time = phaseOf(member) / 1000;
    actions[1].enabled = false;
    return { mixer, actions };
  });
  scene.add(...roots);
  const changes = changesOf(count);
  let frames = 0;
  return {
    step(frame) {
      for (const member of frame ? changes[frame % ROUND] : []) {
        const { actions } = players[member];
        const next = turnsOf(member, frame) % 2;
        actions[1 - next].crossFadeTo(actions[next].reset(), FADE_MS / 1000);
      }
      for (const { mixer } of players) mixer.update(FRAME_MS / 1000);
      frames = frame + 1;
    },
    read: (member) => ({ frames, position: roots[member].worldToLocal(roots[member].getObjectByName(CHECKED_JOINT).getWorldPosition(new THREE.Vector3())).toArray() }),
  };
}

/**
 * As in that library's skeleton example: one mixer poses each instance that is in view, between 5 and 60 times a second by
 * its distance, and leaves out the hands and the feet of those past the first level.
 */
function threeEz({ scene, renderer, camera, model, simple, levelDistance, bases, count }) {
  const isDetail = (name) => /Hand|Foot|Toe/.test(name);
  const details = new Set(model.mesh.skeleton.bones.map(({ name }) => name).filter(isDetail));
  const coarse = model.animations.map((clip) => new THREE.AnimationClip(clip.name, clip.duration, clip.tracks.filter(({ name }) => !isDetail(name))));
  const players = [model, { animations: coarse }].map((clips) => {
    const mixer = new THREE.AnimationMixer(model.scene);
    return { mixer, actions: actionsOf(mixer, clips) };
  });
  model.mesh.geometry.morphAttributes = simple.mesh.geometry.morphAttributes = {};
  model.mesh.removeFromParent();
  const people = createInstancedMesh2From(model.mesh, { capacity: count, createEntities: true, renderer });
  people.addLOD(simple.mesh.geometry, model.mesh.material, levelDistance);
  people.addInstances(count, (person, member) => {
    person.position.fromArray(bases, 16 * member + 12);
    person.waited = 0;
  });
  let frames = 0;
  function pose(person, level) {
    const { mixer, actions } = players[level ? 1 : 0];
    setActions(actions, person.id, frames);
    // A mixer writes nothing if its pose is as it last was, though the other mixer may have moved the bones since.
    for (const action of actions) action.time += 1e-9 * person.id;
    mixer.update(0);
    person.updateBones(true, level ? details : undefined);
    person.frames = frames;
  }
  for (const person of people.instances) pose(person, 0);
  people.onFrustumEnter = (member, _, __, level) => {
    const person = people.instances[member];
    const interval = 1000 / Math.min(60, Math.max(5, 70 - camera.position.distanceTo(person.position)));
    person.waited += FRAME_MS;
    if (person.waited < interval) return true;
    person.waited %= interval;
    pose(person, level);
    return true;
  };
  scene.add(people);
  const { bones, boneInverses } = people.skeleton;
  const joint = bones.findIndex(({ name }) => name === CHECKED_JOINT);
  return {
    step: (frame) => (frames = frame + 1),
    read(member) {
      const skinning = new THREE.Matrix4().fromArray(people.boneTexture.image.data, 16 * (bones.length * member + joint));
      return { frames: people.instances[member].frames, position: placeIn(skinning.multiply(boneInverses[joint].clone().invert())) };
    },
  };
}

export const CONTENDERS = { inbetween, mixers, 'three.ez': threeEz };
