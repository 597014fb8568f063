// A model's bones beside other three.js code: other models, libraries, bounds, and which nodes the engine keeps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VRMHumanoid, VRMLookAt } from '@pixiv/three-vrm';
import { VRMLookAtQuaternionProxy } from '@pixiv/three-vrm-animation';
import * as THREE from 'three';
import { retargetClip } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { animateModel, createAnimator } from 'inbetween/three';
import { exportScene } from '../support/character.mjs';
import { assertSamePose, copyOf, mixed, stage } from '../support/poses.mjs';
import { loadModel, nodesOf } from '../support/scenes.mjs';
import { collectGarbage, near } from './support/checks.mjs';

const character = await loadModel('armed');
const clip = (name) => character.animations.find((each) => each.name === name);
const slide = (name, track, to) => new THREE.AnimationClip(name, 1, [new THREE.VectorKeyframeTrack(track, [0, 1], [0, 0, 0, ...to])]);

const isOrdinary = ({ position }) => 'value' in Object.getOwnPropertyDescriptor(position, 'x');
/** The names of the objects below the hips whose transform three.js computes. */
const ordinaryIn = (root) => nodesOf(root.getObjectByName('Hips')).filter(isOrdinary).map(({ name }) => name);

/** A model that is playing, and whose bones the engine keeps. */
function playing(name = 'Walk', options = undefined) {
  const staged = stage(character, options);
  staged.model.play(name);
  staged.animator.step(100);
  staged.root.updateMatrixWorld();
  return staged;
}

test('attachments are kept too, and only a node whose transform is used is handed back', () => {
  const { animator, root } = playing();
  root.getObjectByName('Head').rotation.y = 1;
  root.getObjectByName('Blade').getWorldPosition(new THREE.Vector3());
  root.getObjectByName('LeftHand').add(Object.assign(new THREE.Mesh(), { name: 'Torch' }));
  new THREE.Box3().setFromObject(root);
  animator.step(100);
  root.updateMatrixWorld();
  assert.deepEqual(ordinaryIn(root).sort(), ['Head', 'Torch']);
});

test('an armature is kept with its skinned meshes, unless it also holds scenery', () => {
  for (const scenery of [[], [new THREE.Mesh()]]) {
    const root = copyOf(character.scene);
    const mesh = root.getObjectByName('Body');
    const armature = new THREE.Object3D().add(...root.children, ...scenery);
    const animator = createAnimator();
    animateModel(animator, root.add(armature), character.animations).play('Run');
    const [before, after] = [0, 5].map((x) => {
      root.position.x = x;
      root.updateMatrixWorld();
      return mesh.boundingSphere.clone().applyMatrix4(mesh.matrixWorld).center.x;
    });
    near(after - before, 5, 1e-4);
    assert.deepEqual([armature, mesh].map(isOrdinary), scenery.length ? [true, true] : [false, false]);
    assert.deepEqual(ordinaryIn(root), []);
  }
});

test('after a use of every bone the engine takes the bones back, except for what the user has changed', () => {
  const { animator, root } = playing();
  root.clone();
  root.getObjectByName('Head').scale.setScalar(2);
  assert.ok(ordinaryIn(root).length > 20);
  for (let frame = 0; frame < 60; frame++) {
    animator.step(10);
    root.updateMatrixWorld();
  }
  assert.deepEqual(ordinaryIn(root), ['Head']);
  const wanted = mixed(character, [clip('Walk'), 700]);
  wanted.getObjectByName('Head').scale.setScalar(2);
  assertSamePose(root, wanted, 1);
});

test("a method that the user puts on a bone is called", () => {
  const { root } = playing();
  const head = root.getObjectByName('Head');
  const { updateMatrixWorld } = head;
  let calls = 0;
  head.updateMatrixWorld = function (force) {
    calls++;
    updateMatrixWorld.call(this, force);
  };
  assertSamePose(root, mixed(character, [clip('Walk'), 100]), 1);
  assert.equal(calls, 1);
});

test('two models on one root both write it, and either can be disposed of first', () => {
  const bob = slide('Bob', 'Helmet.position', [0, 1, 0]);
  for (const first of [0, 1]) {
    const { animator, root, model } = playing();
    const models = [model, animateModel(animator, root, [bob])];
    models[1].play(bob);
    animator.step(200);
    const helmet = root.getObjectByName('Helmet');
    assertSamePose(root, mixed(character, [clip('Walk'), 300], [bob, 200]), 1);
    models[first].dispose();
    animator.step(200);
    assertSamePose(root, mixed(character, [clip('Walk'), first ? 500 : 300], [bob, first ? 200 : 400]), 1);
    near(helmet.position.y, first ? 0.2 : 0.4);
  }
});

test("a scene's model and a character's nest, in either order, and the character stays kept", () => {
  const drift = slide('Drift', 'Deck.position', [4, 0, 0]);
  for (const sceneFirst of [true, false]) {
    const animator = createAnimator();
    const root = copyOf(character.scene);
    const scene = new THREE.Scene().add(Object.assign(new THREE.Group(), { name: 'Deck' }).add(root));
    const starts = [() => animateModel(animator, scene, [drift]).play(drift), () => animateModel(animator, root, character.animations).play('Run')];
    for (const start of sceneFirst ? starts : starts.reverse()) start();
    animator.step(250);
    scene.updateMatrixWorld();
    assert.deepEqual(ordinaryIn(root), []);
    const wanted = mixed(character, [clip('Run'), 250]);
    new THREE.Group().translateX(1).add(wanted).updateMatrixWorld();
    assertSamePose(root, wanted, 1);
  }
});

test("a rider on another model's bone follows it, and is kept", () => {
  const { animator, root: horse } = playing();
  const rider = copyOf(character.scene);
  horse.getObjectByName('Spine').add(rider);
  animateModel(animator, rider, character.animations).play('Wave');
  animator.step(200);
  horse.updateMatrixWorld();
  assert.deepEqual(ordinaryIn(rider), []);
  const wanted = mixed(character, [clip('Walk'), 300]);
  wanted.getObjectByName('Spine').add(mixed(character, [clip('Wave'), 200]));
  assertSamePose(horse, wanted, 1);
});

test('a `to` from before animateModel goes on', () => {
  const [animator, root] = [createAnimator(), copyOf(character.scene)];
  animator.to(root.getObjectByName('Head').scale, { x: 3 }, { dur: 1000, easing: 'linear' });
  animateModel(animator, root, character.animations).play('Walk');
  for (const time of [250, 500]) {
    animator.step(250);
    const wanted = mixed(character, [clip('Walk'), time]);
    wanted.getObjectByName('Head').scale.x = 1 + time / 500;
    assertSamePose(root, wanted, 1);
  }
});

test('a write outlasts a track that holds still, on a bone and on morph weights', () => {
  const face = Object.assign(new THREE.Mesh(), { name: 'Face', morphTargetInfluences: [0, 0] });
  const still = new THREE.AnimationClip('Still', 1, [
    new THREE.VectorKeyframeTrack('Head.scale', [0, 1], [1, 1, 1, 1, 1, 1]),
    new THREE.NumberKeyframeTrack('Face.morphTargetInfluences', [0, 1], [0, 0.5, 0, 0.5]),
    ...clip('Walk').tracks,
  ]);
  const { animator, root, model } = stage({ scene: copyOf(character.scene).add(face), animations: [still] });
  model.play(still);
  root.updateMatrixWorld();
  const [{ scale }, { morphTargetInfluences }] = ['Head', 'Face'].map((name) => root.getObjectByName(name));
  scale.x = morphTargetInfluences[0] = 2;
  animator.step(100);
  near([scale.x, ...morphTargetInfluences], [2, 2, 0.5]);
});

test('a later model starts from the rest pose, and keeps what the user has changed in between', () => {
  const death = slide('Death', 'Spine.position', [0, -3, 0]);
  death.tracks.push(new THREE.NumberKeyframeTrack('Body.material.opacity', [0, 1], [1, 0]), slide('', 'Neck.position', [1, 0, 0]).tracks[0]);
  const animations = [...character.animations, death];
  for (const bones of [undefined, 'objects']) {
    const { animator, root, model } = stage({ scene: character.scene, animations }, { bones });
    model.play('Death', { repeat: 0 });
    animator.step(2000);
    root.updateMatrixWorld();
    model.dispose();
    near(root.getObjectByName('Spine').position.y, -3);
    const wanted = mixed(character, [clip('Idle'), 300]);
    for (const each of [root, wanted]) each.getObjectByName('Neck').position.set(0, 0.3, 0);
    animateModel(animator, root, animations, { bones }).play('Idle');
    animator.step(300);
    assertSamePose(root, wanted, 1);
  }
});

test("a skin's sphere holds every vertex wherever clips, morphs and the user take it, and rays hit it there", () => {
  const leap = slide('Leap', 'Hips.position', [20, 0, 0]);
  for (const bones of [undefined, 'objects']) {
    const { animator, root, model } = stage(character, { bones });
    const mesh = root.getObjectByName('Body');
    mesh.computeBoundingBox();
    const changes = [
      () => model.play('Run'),
      () => model.play(leap, { layer: 1 }),
      () => root.translateZ(3).rotateY(1).scale.setScalar(0.5),
      () => root.getObjectByName('Head').scale.setScalar(8),
      () => mesh.morphTargetInfluences.fill(40),
    ];
    for (const [i, change] of changes.entries()) {
      change();
      animator.step(200);
      root.updateMatrixWorld();
      const { center, radius } = mesh.boundingSphere.clone();
      const vertices = Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) => mesh.getVertexPosition(vertex, new THREE.Vector3()));
      const farthest = Math.max(...vertices.map((vertex) => vertex.distanceTo(center)));
      assert.ok(farthest <= radius * 1.0001, `change ${i}: a vertex is ${farthest} from the center of a sphere of ${radius}`);
      if (i < 4) assert.ok(radius < 1.5 * farthest);
      const chest = root.getObjectByName('Spine').getWorldPosition(new THREE.Vector3());
      assert.ok(new THREE.Raycaster(chest.setZ(chest.z + 50), new THREE.Vector3(0, 0, -1)).intersectObject(mesh).length);
    }
    const own = (mesh.boundingSphere = new THREE.Sphere());
    model.dispose();
    assert.equal(mesh.boundingSphere, own);
  }
});

test('an edit to the inverse bind matrices shows, however long the model has been drawn', () => {
  const edits = [
    (matrices, held) => held.setPosition(1, 2, 3),
    (matrices) => (matrices[2] = new THREE.Matrix4()),
    (matrices) => matrices.reverse(),
  ];
  for (const frames of [1, 100]) {
    for (const edit of edits) {
      const [ours, theirs] = [true, false].map((isOurs) => {
        const root = isOurs ? copyOf(character.scene) : mixed(character, [clip('Run'), 100]);
        const { skeleton } = root.getObjectByName('Body');
        const held = (skeleton.boneInverses = skeleton.boneInverses.map((matrix) => matrix.clone()))[3];
        if (isOurs) animateModel(createAnimator(), root, character.animations).play('Run', { time: 100 });
        root.updateMatrixWorld();
        for (let frame = 0; frame < frames; frame++) skeleton.update();
        edit(skeleton.boneInverses, held);
        skeleton.update();
        return [...skeleton.boneMatrices];
      });
      near(ours, theirs, 1e-4);
    }
  }
});

test('a ray meets the same faces as beside the mixer, however the mesh is placed, bound and skinned', () => {
  const setups = [
    () => {},
    (root) => root.translateX(0.03).rotateY(0.5).scale.setScalar(1.1),
    (root, mesh) => Object.assign(mesh, { bindMode: THREE.DetachedBindMode }).translateZ(1),
    (root, mesh) => (mesh.geometry = mesh.geometry.toNonIndexed()),
    (root, mesh) => (mesh.applyBoneTransform = (vertex, target) => target),
  ];
  for (const bones of [undefined, 'objects']) {
    for (const setup of setups) {
      const hits = [playing('Run', { bones }).root, mixed(character, [clip('Run'), 100])].map((root) => {
        setup(root, root.getObjectByName('Body'));
        root.updateMatrixWorld();
        const found = new THREE.Raycaster(new THREE.Vector3(0.02, 1.2, 5), new THREE.Vector3(0, 0, -1)).intersectObject(root.getObjectByName('Body'));
        return found.flatMap(({ distance, faceIndex, normal }) => [distance, faceIndex, ...normal]);
      });
      assert.ok(hits[1].length);
      near(...hits, 1e-4);
    }
  }
});

test('GLTFExporter writes the present pose', async () => {
  const [ours, theirs] = await Promise.all([playing('Run').root, mixed(character, [clip('Run'), 100])].map(async (root) => {
    const { nodes } = await exportScene(root, { trs: true });
    return nodes.flatMap(({ translation = [0, 0, 0], rotation = [0, 0, 0, 1] }) => [...translation, ...rotation]);
  }));
  near(ours, theirs);
});

test('SkeletonUtils.retargetClip works on a model that is playing', () => {
  const [ours, theirs] = [playing('Run').root, mixed(character, [clip('Run'), 100])].map((root) => {
    root.updateMatrixWorld();
    const options = { hip: 'Hips', fps: 5, getBoneName: ({ name }) => name };
    const { tracks } = retargetClip(root.getObjectByName('Body'), copyOf(character.scene).getObjectByName('Body'), clip('Wave'), options);
    return tracks.flatMap(({ values }) => [...values]);
  });
  assert.ok(theirs.length > 100);
  near(ours, theirs, 1e-4);
});

test("three-vrm's normalised bones drive the skin, and its gaze proxy hears its track", () => {
  const half = Math.SQRT1_2;
  const tracks = ['Normalized_LeftArm', 'Gaze'].map((name) => new THREE.QuaternionKeyframeTrack(`${name}.quaternion`, [0, 1], [0, 0, 0, 1, 0, half, 0, half]));
  const greet = new THREE.AnimationClip('Greet', 1, tracks);
  const [ours, theirs] = [true, false].map((isOurs) => {
    const root = copyOf(character.scene);
    const names = { hips: 'Hips', spine: 'Spine', head: 'Head', leftUpperArm: 'LeftArm', leftLowerArm: 'LeftForeArm' };
    const humanoid = new VRMHumanoid(Object.fromEntries(Object.entries(names).map(([role, name]) => [role, { node: root.getObjectByName(name) }])));
    const lookAt = new VRMLookAt(humanoid, { applyYawPitch() {} });
    root.add(humanoid.normalizedHumanBonesRoot, Object.assign(new VRMLookAtQuaternionProxy(lookAt), { name: 'Gaze' }));
    const [animator, mixer] = [createAnimator(), new THREE.AnimationMixer(root)];
    if (isOurs) animateModel(animator, root, [greet]).play(greet);
    else mixer.clipAction(greet).play();
    for (let frame = 0; frame < 2; frame++) {
      animator.step(250);
      mixer.update(0.25);
      humanoid.update();
      root.updateMatrixWorld();
    }
    near(lookAt.yaw, 45, 1e-3);
    return root;
  });
  assertSamePose(ours, theirs, 1);
});

test('a model that has been disposed of is not held', async () => {
  const animator = createAnimator();
  const roots = Array.from({ length: 20 }, () => {
    const root = copyOf(character.scene);
    const model = animateModel(animator, root, character.animations);
    model.play('Run');
    animator.step(10);
    root.updateMatrixWorld();
    root.getObjectByName('Body').skeleton.update();
    model.dispose();
    return new WeakRef(root);
  });
  await new Promise(setImmediate);
  collectGarbage();
  // V8 may still hold the last one.
  assert.ok(roots.filter((root) => root.deref()).length <= 1);
  animator.dispose();
});
