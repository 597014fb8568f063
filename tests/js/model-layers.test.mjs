// Motions on what a model's clips drive are layers over those clips, with one result at any frame rate.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { animateModel, createAnimator } from 'inbetween/three';
import { near } from './support/checks.mjs';

const LINEAR = { dur: 200, easing: 'linear' };
const yaw = (degrees) => new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(0, 1, 0), (degrees * Math.PI) / 180).toArray();

/** Over ten seconds, each number rises by 0.1 a second from `start`, and the head turns by 8 degrees a second. */
function clipFrom(name, start) {
  const ramp = (width) => [...Array(width).fill(start), ...Array(width).fill(start + 1)];
  return new THREE.AnimationClip(name, 10, [
    new THREE.VectorKeyframeTrack('Head.position', [0, 10], ramp(3)),
    new THREE.QuaternionKeyframeTrack('Head.quaternion', [0, 10], [...yaw(0), ...yaw(80)]),
    new THREE.NumberKeyframeTrack('Face.morphTargetInfluences', [0, 10], ramp(6)),
    new THREE.NumberKeyframeTrack('Brow.morphTargetInfluences', [0, 10], ramp(2)),
    new THREE.NumberKeyframeTrack('Face.material.opacity', [0, 10], ramp(1)),
    new THREE.ColorKeyframeTrack('Face.material.color', [0, 10], ramp(3)),
  ]);
}
const CLIPS = [clipFrom('Low', 0), clipFrom('High', 0.5)];

/** Runs `script` in one step and at three frame rates, and holds each result to `expected`. */
function atEveryRate(script, expected, before = () => {}) {
  for (const frame of [Infinity, 1000 / 30, 1000 / 144, 50]) {
    const animator = createAnimator({ time: 0 });
    const head = Object.assign(new THREE.Bone(), { name: 'Head' });
    const mesh = (name, morphs) => Object.assign(new THREE.Mesh(), { name, morphTargetInfluences: Array(morphs).fill(0) });
    const [face, brow] = [mesh('Face', 6), mesh('Brow', 2)];
    before({ animator, head });
    const model = animateModel(animator, new THREE.Group().add(head, face, brow), CLIPS);
    const along = (times, read) => times.flatMap((time) => {
      for (let now = animator.time; now < time;) animator.advance((now = Math.min(time, now + frame)));
      return read();
    });
    model.play('Low');
    near(script({ animator, model, head, face, brow, along }), expected);
    animator.dispose();
  }
}

const PROPERTIES = {
  "a bone's position": ({ head }) => [head, 'position.y', () => [head.position.y, head.position.x]],
  'one of many morph weights': ({ face }) => [face, 'morphTargetInfluences.1', () => [face.morphTargetInfluences[1], face.morphTargetInfluences[2]]],
  'one of two morph weights': ({ brow }) => [brow, 'morphTargetInfluences.1', () => [...brow.morphTargetInfluences].reverse()],
  "a material's opacity": ({ face }) => [face, 'material.opacity', () => [face.material.opacity, face.material.color.g]],
  "a colour's component": ({ face }) => [face, 'material.color.r', () => [face.material.color.r, face.material.color.g]],
};

for (const [name, find] of Object.entries(PROPERTIES)) {
  test(`${name}: a delayed motion starts from the clip, stays, and gives way to the next clip over its fade`, () => {
    atEveryRate((scene) => {
      const [object, path, read] = find(scene);
      scene.animator.to(object, { [path]: 0.9 }, { ...LINEAR, delay: 1000 });
      const seen = scene.along([500, 1100, 2000], read);
      scene.model.play('High', { fade: 1000 });
      return [...seen, ...scene.along([2500, 4000], read)];
    }, [0.05, 0.05, 0.5, 0.11, 0.9, 0.2, 0.65, 0.4, 0.7, 0.7]);
  });

  test(`${name}: a weighted motion mixes with the clip, also once it has ended, until a release fades it out`, () => {
    atEveryRate((scene) => {
      const [object, path, read] = find(scene);
      scene.animator.to(object, { [path]: 1 }, { ...LINEAR, weight: 0.5 });
      const seen = scene.along([100, 1000], read);
      scene.model.release(object, { fade: '2s' });
      return [...seen, ...scene.along([2000, 4000], read)];
    }, [0.255, 0.01, 0.55, 0.1, 0.4, 0.2, 0.4, 0.4]);
  });
}

test('a delayed, weighted turn of a bone mixes with the clip', () => {
  atEveryRate(({ animator, head, along }) => {
    animator.to(head, { 'rotation.y': 48 }, { ...LINEAR, delay: 1000, weight: 0.5 });
    return along([1100, 5000], () => head.rotation.y);
  }, [18.4, 44].map((degrees) => (degrees * Math.PI) / 180));
});

test("a whole colour starts from the clip's colour", () => {
  atEveryRate(({ animator, face, along }) => {
    animator.to(face.material, { color: 'white' }, { ...LINEAR, delay: 2000 });
    return along([1000, 2000, 3000], () => face.material.color.b);
  }, [0.1, 0.2, 1]);
});

test('the smallest move stays, and a yoyo leaves nothing', () => {
  atEveryRate(({ animator, head, along }) => {
    animator.to(head, { 'position.x': 0.0009 }, LINEAR);
    animator.to(head, { 'position.y': 5 }, { ...LINEAR, delay: 100, repeat: 1, yoyo: true });
    return along([1000], () => [1000 * head.position.x, head.position.y]);
  }, [0.9, 0.1]);
});

test('an addition stays over the clip, and fades out with the next clip', () => {
  atEveryRate(({ animator, model, head, along }) => {
    animator.to(head, { 'position.y': 2 }, { ...LINEAR, composite: 'add' });
    const seen = along([1000, 2000], () => head.position.y);
    model.play('High', { fade: 1000 });
    return [...seen, ...along([2500, 4000], () => head.position.y)];
  }, [2.1, 2.2, 1.3, 0.7]);
});

test('a motion that was running before animateModel lies over the clips too', () => {
  atEveryRate(({ head, along }) => along([100, 1000], () => [head.position.x, head.position.y]), [0.01, 2, 0.1, 4],
    ({ animator, head }) => animator.to(head, { 'position.y': 4 }, LINEAR));
});

test("a timeline's motion leaves the bone to the clips before it starts, also after a seek back", () => {
  atEveryRate(({ animator, head, along }) => {
    const timeline = animator.timeline().to(head, { 'position.y': 4 }, { ...LINEAR, at: 1000 });
    const seen = along([500, 2000], () => head.position.y);
    timeline.pause().seek(0);
    return [...seen, ...along([3000], () => head.position.y)];
  }, [0.05, 4, 0.3]);
});

test("while no clip drives a bone, motions start from the user's writes and keep them", () => {
  atEveryRate(({ animator, model, head, along }) => {
    model.stop();
    head.position.y = 2;
    animator.to(head, { 'position.y': 4 }, LINEAR);
    const seen = along([100], () => head.position.y);
    head.position.x = 7;
    return [...seen, ...along([1000], () => [head.position.x, head.position.y])];
  }, [3, 7, 4]);
});

test('a release that fades keeps the animator active over a paused clip, until it is over', () => {
  atEveryRate(({ animator, model, head, along }) => {
    model.play('High', { paused: true });
    animator.set(head, { 'position.y': 2.5 });
    along([100], () => []);
    model.release({ fade: 1000 });
    assert.equal(animator.active, true);
    return along([600, 1200], () => [head.position.y, +animator.active]);
  }, [1.5, 1, 0.5, 0]);
});
