// animateModel: its poses against AnimationMixer's, and its bones as ordinary objects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { animateModel, createAnimator } from 'inbetween/three';
import { makeCharacter } from '../../examples/character.js';
import { nodesOf } from '../support/scenes.mjs';
import { assertSamePose, compareWithMixer, copyOf, mixed, stage } from '../support/poses.mjs';
import { near, RELEASES } from './support/checks.mjs';

const character = makeCharacter(THREE, { detail: 0.5 });
const clip = (name) => character.animations.find((each) => each.name === name);
const MODES = [undefined, 'objects'];

test('clips, alone and mixed at any weights, give the poses of AnimationMixer', () => {
  const mixes = [[['Walk', 1]], [['Walk', 0.6], ['Run', 0.4]], [['Wave', 0.3], ['Idle', 0.2]], [['Run', 1], ['Wave', 2], ['Idle', 0.5]]];
  for (const bones of MODES) for (const mix of mixes) compareWithMixer(character, mix.map(([name, weight]) => [clip(name), weight]), { bones, frames: 7 });
});

test('so do step and smooth tracks, tracks of unequal length, and tracks on nodes, materials and `visible`', () => {
  const mesh = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()), { name: 'a.box', morphTargetInfluences: [0, 0.5], morphTargetDictionary: { up: 1 } });
  const turned = Object.assign(new THREE.Group(), { name: 'turned' });
  turned.rotation.order = 'ZYX';
  const scene = new THREE.Group().add(turned.add(mesh));
  const clips = [0, 1].map((n) => new THREE.AnimationClip(`clip ${n}`, -1, [
    new THREE.VectorKeyframeTrack('a.box.position', [0, 0.3, 0.5, 1.2], [0, 0, 0, 1, n, 0, 2, 3, 1, 0, 0, 0], THREE.InterpolateSmooth),
    new THREE.VectorKeyframeTrack('.scale', [0.2, 0.7], [1, 1, 1, 2, 1 + n, 2], THREE.InterpolateDiscrete),
    new THREE.QuaternionKeyframeTrack('folder/turned.quaternion', [0, 0.9], [0, 0, 0, 1, 0.6, 0, 0.8 * n, 0.8 - 0.8 * n]),
    new THREE.NumberKeyframeTrack('a.box.rotation[y]', [0, 1], [n, 2]),
    new THREE.NumberKeyframeTrack('a.box.material.opacity', [0, 1], [1, n / 2]),
    new THREE.ColorKeyframeTrack('a.box.material.color', [0, 1], [1, 0, 0, 0, n, 1]),
    new THREE.NumberKeyframeTrack('a.box.morphTargetInfluences[up]', [0, 1], [n, 0.2]),
    new THREE.BooleanKeyframeTrack('a.box.visible', [0, 0.4 + 0.3 * n], [true, false]),
  ].slice(n)));
  for (const mix of [[[clips[0], 1]], [[clips[0], 0.3], [clips[1], 0.6]], [[clips[1], 0.2]]]) compareWithMixer({ scene, animations: clips }, mix);
});

test("an additive clip adds as AnimationMixer's does, whoever made it additive", () => {
  const additive = THREE.AnimationUtils.makeClipAdditive(clip('Wave').clone());
  for (const [given, options] of [['Wave', { composite: 'add' }], [additive, {}]]) {
    const { animator, model, root } = stage(character);
    model.play('Walk');
    model.play(given, { ...options, weight: 0.7 });
    animator.step(430);
    assertSamePose(root, mixed(character, [clip('Walk'), 430], [additive, 430, 0.7]), 1);
  }
});

test('a masked layer takes only its nodes, by name, object, list or weights', () => {
  const turn = (root, name) => root.getObjectByName(name).quaternion;
  for (const [mask, share] of [['Spine', 1], [['Neck', 'RightShoulder'], 1], [{ Hips: 1, LeftUpLeg: 0, RightArm: 0.25 }, 0.25]]) {
    const { animator, model, root } = stage(character);
    model.play('Wave', { layer: 1, mask });
    model.play('Run');
    animator.step(200);
    const [run, wave] = ['Run', 'Wave'].map((name) => mixed(character, [clip(name), 200]));
    near(turn(root, 'LeftLeg'), turn(run, 'LeftLeg'));
    near(turn(root, 'RightForeArm'), turn(run, 'RightForeArm').slerp(turn(wave, 'RightForeArm'), share));
  }
});

test('kept bones read as ordinary ones, and what hangs from them follows, wherever the model goes after the step', () => {
  const { animator, model, root } = stage(character);
  model.play('Run');
  animator.step(300);
  const [ours, theirs] = [root, mixed(character, [clip('Run'), 300])].map((each) => {
    each.updateMatrixWorld();
    const hand = each.getObjectByName('RightHand');
    const held = new THREE.Object3D().translateX(0.3);
    hand.add(held);
    new THREE.Group().translateZ(5).rotateY(1).add(each.translateX(2)).updateMatrixWorld();
    const helper = new THREE.SkeletonHelper(each);
    helper.updateMatrixWorld();
    const box = new THREE.Box3().setFromObject(each, true);
    const chest = each.getObjectByName('Spine').getWorldPosition(new THREE.Vector3());
    const [hit] = new THREE.Raycaster(chest.clone().setX(chest.x + 3), new THREE.Vector3(-1, 0, 0)).intersectObject(each);
    assert.ok(hand.position instanceof THREE.Vector3 && hand.rotation.isEuler);
    return [
      ...held.matrixWorld.elements, ...hand.matrix.elements, hand.rotation.x, ...chest, ...box.min, ...box.max, hit.distance,
      ...helper.geometry.attributes.position.array, ...copyOf(each).getObjectByName('LeftLeg').quaternion,
    ];
  });
  near(ours, theirs);
});

test('three.js does no work for a kept bone', (t) => {
  const { animator, model, root } = stage(character);
  model.play('Walk');
  animator.step(16);
  const compose = t.mock.method(THREE.Matrix4.prototype, 'compose');
  root.updateMatrixWorld();
  root.getObjectByName('Body').skeleton.update();
  assert.equal(compose.mock.callCount(), nodesOf(root).filter(({ isBone }) => !isBone).length);
});

test('a write to a bone lasts until the next step, or for good where no clip drives it', () => {
  for (const bones of MODES) {
    const { animator, model, root } = stage(character, { bones });
    model.play('Walk');
    const edit = (each) => (each.getObjectByName('LeftArm').rotateZ(1), each.getObjectByName('Head').scale.setScalar(2), each);
    animator.step(100);
    assertSamePose(edit(root), edit(mixed(character, [clip('Walk'), 100])), 1);
    animator.step(100);
    const later = mixed(character, [clip('Walk'), 200]);
    later.getObjectByName('Head').scale.setScalar(2);
    assertSamePose(root, later, 1);
  }
});

test("the animator's motions on a bone lie over its clips, and stay until it is released", () => {
  for (const bones of MODES) {
    const { animator, model, root } = stage(character, { bones });
    const head = root.getObjectByName('Head');
    const check = (edit) => {
      const theirs = mixed(character, [clip('Wave'), animator.time]);
      edit(theirs.getObjectByName('Head').rotation);
      assertSamePose(root, theirs, 1, `${bones} at ${animator.time}`);
    };
    model.play('Wave');
    const start = head.rotation.y;
    animator.to(head, { 'rotation.y': 60 }, { dur: 400, easing: 'linear' });
    animator.step(100);
    check((rotation) => (rotation.y = 0.75 * start + Math.PI / 12));
    for (const delta of [350, 200]) {
      animator.step(delta);
      check((rotation) => (rotation.y = Math.PI / 3));
    }
    model.release(head);
    check(() => {});

    const hips = root.getObjectByName('Hips');
    animator.play(hips, { attribute: 'position.y', to: [1, 0], dur: 400, composite: 'add' });
    for (const lift of [0.5, 1, 0.5, 0, 0, 0]) {
      animator.step(100);
      near(hips.position.y, mixed(character, [clip('Wave'), animator.time]).getObjectByName('Hips').position.y + lift);
    }
  }
});

test('disposing hands back ordinary objects in their present pose, and leaves a model that shared its clips playing', () => {
  const { animator, model, root } = stage(character);
  const twin = copyOf(character.scene);
  animateModel(animator, twin, character.animations).play('Run');
  const run = model.play('Run');
  animator.step(250);
  model.dispose();
  animator.step(100);
  assertSamePose(root, mixed(character, [clip('Run'), 250]), 1);
  assertSamePose(twin, mixed(character, [clip('Run'), 350]), 1);
  const hips = root.getObjectByName('Hips');
  assert.deepEqual(Object.keys(hips), Object.keys(new THREE.Bone()));
  assert.equal(Object.getPrototypeOf(hips.position), THREE.Vector3.prototype);
  assert.equal(run.state, 'removed');
  assert.equal(animator.count, 1);
  assert.throws(() => model.play('Run'), /disposed/);
});

test('a wrong call names its cause and changes nothing', (t) => {
  const { animator, model, root } = stage(character);
  model.play('Walk');
  assert.throws(() => model.play('walk'), /no clip "walk"; the model has Idle, Walk, Run, Wave/);
  assert.throws(() => model.play('Run', { mask: 'Tail' }), /no node "Tail"; the model has .*Hips/);
  assert.throws(() => model.play('Run', { fade: -1 }), /fade: -1/);
  assert.throws(() => model.play('Run', { repeat: 1.5 }), /repeat/);
  assert.throws(() => model.play('Run', { markers: { step: [9000] } }), /markers: 9000/);
  assert.throws(() => model.blend({}), /blend/);
  assert.throws(() => animateModel(createAnimator(), { scene: root }, []), /Object3D/);
  const falling = new THREE.AnimationClip('Odd', 1, [new THREE.VectorKeyframeTrack('Hips.position', [1, 0], [0, 0, 0, 1, 1, 1])]);
  assert.throws(() => model.play(falling), /clip "Odd", track "Hips.position": times: must be finite, and never fall/);
  assert.equal(animator.count, 1);

  const warn = t.mock.method(console, 'warn', () => {});
  model.add(new THREE.AnimationClip('Lost', 1, [new THREE.NumberKeyframeTrack('Tail.visible', [0], [1])]), { timeScale: 2 });
  assert.match(warn.mock.calls.map((call) => call.arguments[0]).join(), /timeScale.*speed.*Tail\.visible/);
  animator.step(100);
  assertSamePose(root, mixed(character, [clip('Walk'), 100]), 1);
});

test('it plays on old releases of three.js too', () => {
  for (const Old of RELEASES) {
    const [upper, lower] = ['upper', 'lower'].map((name) => Object.assign(new Old.Bone(), { name }));
    const root = new Old.Group().add(upper.add(lower.translateX(1)));
    const half = Math.SQRT1_2;
    const clips = [new Old.AnimationClip('turn', 2, [new Old.QuaternionKeyframeTrack('upper.quaternion', [0, 1], [0, 0, 0, 1, 0, 0, half, half])])];
    const animator = createAnimator();
    animateModel(animator, root, clips).play('turn');
    animator.step(500);
    root.updateMatrixWorld();
    near(lower.getWorldPosition(new Old.Vector3()), [half, half, 0]);
    near(upper.rotation.z, Math.PI / 4);
  }
});

test("a motion on a bone with a fill of none goes back to the clips, and an ordinary one's weight mixes with them", () => {
  const { animator, model, root } = stage(character);
  model.play('Run');
  const hips = root.getObjectByName('Hips');
  const height = () => mixed(character, [clip('Run'), animator.time]).getObjectByName('Hips').position.y;
  animator.step(50);
  animator.play(hips, { attribute: 'position.y', from: 3, to: 3, dur: 300, fill: 'none' });
  animator.play(hips, { attribute: 'position.y', from: 3, to: 3, delay: 600, weight: 0.5 });
  for (const share of [1, 1, 0, 0, 0.5, 0.5]) {
    animator.step(130);
    near(hips.position.y, 3 * share + height() * (1 - share));
  }
});

test("hundreds of ordinary objects turn as AnimationMixer's do, and a listener that throws loses no rotation", () => {
  const makeScene = () => new THREE.Group().add(...Array.from({ length: 300 }, (_, i) => {
    const object = Object.assign(new THREE.Object3D(), { name: `n${i}` });
    if (i % 50 === 7) object.rotation.order = 'ZYX';
    return object;
  }));
  const [root, twin] = [makeScene(), makeScene()];
  const quaternionOf = (i, angle) => new THREE.Quaternion().setFromEuler(new THREE.Euler(angle, i / 400, -angle)).toArray();
  const moved = root.children.map((_, i) => i).filter((i) => i % 3 !== 2);
  const turning = new THREE.AnimationClip('turn', 2, moved.map((i) => (
    new THREE.QuaternionKeyframeTrack(`n${i}.quaternion`, [0, 1], [...quaternionOf(i, 0), ...quaternionOf(i, 1)], i % 2 ? THREE.InterpolateDiscrete : undefined)
  )));
  const animator = createAnimator();
  animateModel(animator, root, [turning]).play('turn');
  const mixer = new THREE.AnimationMixer(twin);
  mixer.clipAction(turning).play();

  const { quaternion } = root.children[3];
  const updateAngles = quaternion._onChangeCallback;
  quaternion._onChange(() => {
    updateAngles();
    quaternion._onChange(updateAngles);
    throw new Error('listener');
  });
  assert.throws(() => animator.step(1100), /listener/);
  mixer.update(1.1);
  for (const ms of [100, 1000, 300]) {
    animator.step(ms);
    mixer.update(ms / 1000);
    root.children.forEach((object, i) => {
      near(object.quaternion, twin.children[i].quaternion);
      near(object.rotation.toArray().slice(0, 3), twin.children[i].rotation.toArray().slice(0, 3));
    });
  }
  animator.dispose();
});
