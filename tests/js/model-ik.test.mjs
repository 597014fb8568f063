// `model.lookAt`, `model.reach` and `model.plantFeet` on three.js objects. tests/c/pose/ik_test.c has the geometry.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animateModel, createAnimator } from 'inbetween/three';
import * as THREE from 'three';
import { loadModel, nodesOf } from '../support/scenes.mjs';
import { animator, linear } from './support/animator.mjs';
import { bundle, importBundled } from './support/bundle.mjs';
import { near, sameTurn, seeded } from './support/checks.mjs';

const { Group, Object3D, Quaternion, Scene, Vector3 } = THREE;
const ANKLE = 0.09;
const slope = (x, z) => 0.3 * x - 0.1 * z;

/** The project's character, with gear on its bones, in a scene. `draw` does what a render would. */
async function actor({ clip, owner = animator, ...options } = {}) {
  const { scene: root, animations, mesh } = await loadModel('armed');
  const scene = new Scene().add(root);
  const node = (name) => root.getObjectByName(name);
  const restHead = node('Head').getWorldQuaternion(new Quaternion());
  const model = animateModel(owner, root, animations, options);
  const playing = clip && model.play(clip);
  const draw = () => {
    scene.updateMatrixWorld();
    mesh.skeleton.update();
    return [...mesh.skeleton.boneMatrices];
  };
  const at = (name) => node(name).getWorldPosition(new Vector3());
  const gaze = () => {
    const head = at('Head');
    return node('Head').localToWorld(new Vector3(0, 0, 1).applyQuaternion(restHead.clone().invert())).sub(head).normalize();
  };
  draw();
  return { scene, root, model, animations, playing, node, draw, at, gaze };
}

function constrainAll({ model, root }) {
  const place = (...point) => root.localToWorld(new Vector3(...point));
  return [model.lookAt(place(1, 1.8, 2), { fade: 100 }), model.reach('leftHand', place(0.25, 1.1, 0.25), { fade: 150 }), model.plantFeet(slope)];
}

const localPose = (root) => nodesOf(root).flatMap(({ position, quaternion, rotation }) => [...position, ...quaternion, ...rotation]);
const isKept = (bone) => !!Object.getOwnPropertyDescriptor(bone.position, 'x').get;

for (const bones of ['engine', 'objects']) {
  for (const clip of ['Walk', undefined]) {
    test(`targets are met under any root, with bones: '${bones}' and ${clip ?? 'no clip'}`, async () => {
      const random = seeded(3);
      const { model, root, scene, draw, at, gaze, node } = await actor({ clip, bones });
      const holder = new Group().add(root);
      const [ball, point] = [new Object3D(), new Vector3()];
      scene.add(holder, ball);
      model.reach('leftHand', ball);
      model.lookAt(point);
      for (let round = 0; round < 12; round++) {
        for (const object of [holder, root]) {
          object.position.set(random(-9, 9), random(-9, 9), random(-9, 9));
          object.rotation.set(random(-3, 3), random(-3, 3), random(-3, 3));
          object.scale.set(random(0.7, 2) * (round % 3 ? 1 : -1), random(0.7, 2), random(0.7, 2));
        }
        root.localToWorld(ball.position.set(random(0.1, 0.3), random(1, 1.2), random(0.15, 0.25)));
        root.localToWorld(point.set(random(-1, 1), random(1, 2), 2));
        animator.step(random(1, 90));
        if (round % 2) draw();
        near(at('LeftHand'), ball.position, 4e-5);
        near(gaze(), point.clone().sub(at('Head')).normalize(), 1e-4);
      }
      draw();
      near(new Vector3().setFromMatrixPosition(node('Shield').matrixWorld), node('LeftHand').localToWorld(new Vector3(0, 0.1, 0)));
    });
  }
}

/** The character's bones with random axes and a random unit, standing and facing as `stance` turns them. Its root undoes that. */
async function disguised(random, stance) {
  const { scene: source } = await loadModel('character');
  const unit = [1, 0.01, 40][Math.floor(random(0, 3))];
  const root = new Group();
  const copies = new Map([[source, root]]);
  for (const bone of nodesOf(source).filter(({ isBone }) => isBone)) {
    const copy = Object.assign(new THREE.Bone(), { name: bone.name });
    bone.getWorldPosition(copy.position).multiplyScalar(unit).applyQuaternion(stance);
    copy.rotation.set(random(-3, 3), random(-3, 3), random(-3, 3));
    copies.set(bone, copy);
    copies.get(bone.parent).attach(copy);
  }
  root.quaternion.copy(stance).invert();
  root.scale.setScalar(1 / unit);
  return root;
}

test('a humanoid may have any bone axes, unit, up and facing', async () => {
  const random = seeded(8);
  const places = (root) => ['HeadTop', 'LeftForeArm', 'LeftHand', 'LeftLeg', 'RightLeg', 'RightToeEnd', 'Hips']
    .flatMap((name) => root.getObjectByName(name).getWorldPosition(new Vector3()).toArray());
  const stances = [[0, 0, 0], [0, 0, 0], [0, 2, 0], [0, 1, 0], [1, 0, 0], [1, 2, 0]];
  const roots = await Promise.all(stances.map((quarters) =>
    disguised(random, new Quaternion().setFromEuler(new THREE.Euler(...quarters.map((each) => (each * Math.PI) / 2))))));
  for (const root of roots) {
    const model = animateModel(animator, root, []);
    model.lookAt([1, 1.8, 2]);
    model.reach('leftHand', [0.25, 1.1, 0.25]);
    model.plantFeet(slope);
    near(places(root), places(roots[0]), 1e-3);
  }
  assert.ok(roots[0].getObjectByName('LeftLeg').getWorldPosition(new Vector3()).z > 0.1);
});

test('kept, woken and ordinary bones show the same pose, and the constraints wake none', async () => {
  const all = await Promise.all([{}, {}, { bones: 'objects' }].map((options) => actor({ clip: 'Walk', ...options })));
  const handles = all.flatMap(constrainAll);
  const waking = ['Head', 'Hips', 'LeftForeArm', 'RightLeg', 'Spine1'];
  for (let frame = 0; frame < 16; frame++) {
    animator.step(30);
    if (frame % 2) all[1].node(waking.shift() ?? 'Neck').quaternion.clone();
    if (frame === 5) for (const { playing } of all) playing.pause();
    if (frame === 8) for (const { model } of all) model.play('Run', { time: 200 });
    if (frame === 12) for (const handle of handles) handle.stop({ fade: 50 });
    const [kept, woken, ordinary] = all.map(({ draw }) => draw());
    near(woken, kept);
    near(ordinary, kept);
  }
  assert.ok(nodesOf(all[0].root).filter(({ isBone }) => isBone).every(isKept));
});

test('the pose depends on the time alone, and not on the frames before', async () => {
  for (const clip of ['Walk', undefined]) {
    const poses = [];
    for (const steps of [[120], new Array(15).fill(8)]) {
      const owner = createAnimator();
      const each = await actor({ clip, owner });
      constrainAll(each);
      for (const step of steps) {
        owner.step(step);
        each.draw();
      }
      poses.push(localPose(each.root));
      owner.dispose();
    }
    assert.deepEqual(poses[0], poses[1]);
  }
});

test("a stop leaves exactly the pose beneath, with the user's own writes", async () => {
  const each = await actor();
  each.node('Head').rotation.y = 2;
  each.node('Hips').position.y = 0.8;
  const before = localPose(each.root);
  const handles = constrainAll(each);
  for (let frame = 0; frame < 5; frame++) animator.step(50);
  assert.notDeepEqual(localPose(each.root), before);
  for (const handle of handles) handle.stop();
  assert.deepEqual(localPose(each.root), before);
  assert.equal(animator.active, false);
  handles[1].restart();
  animator.step(150);
  near(each.at('LeftHand'), handles[1].target, 4e-5);
  animator.revert();
  assert.deepEqual(localPose(each.root), before);
});

test('tweens and clips that start under a constraint start from the pose beneath it', async () => {
  const [plain, looking] = [await actor(), await actor()];
  const look = looking.model.lookAt([2, 0.5, 1]);
  animator.step(10);
  const tweens = [plain, looking].map(({ node }) => animator.to(node('Neck'), { 'rotation.y': '+=20' }, linear(100)));
  animator.step(30);
  for (const tween of tweens) tween.seek(60);
  near(looking.gaze(), new Vector3(2, 0.5, 1).sub(looking.at('Head')).normalize(), 1e-4);
  look.weight = 0;
  near(looking.draw(), plain.draw());
  look.weight = 1;
  for (const { model } of [plain, looking]) model.play('Run', { fade: 100 });
  animator.step(30);
  look.stop();
  near(looking.draw(), plain.draw());
});

test('a tween on a plain object starts from, and reverts to, the rotation beneath a constraint', () => {
  const [upper, lower, tip] = [0, 1, 1].map((height) => new Object3D().translateY(height));
  const model = animateModel(animator, new Group().add(upper.add(lower.add(tip))), []);
  const reach = model.reach(tip, [1, 1, 0.5]);
  animator.to(upper, { 'rotation.x': 40 }, linear(100)).seek(50);
  near(tip.getWorldPosition(new Vector3()), reach.target);
  model.stop(reach);
  near(upper.rotation, [Math.PI / 9, 0, 0]);
  animator.revert();
  near(upper.rotation, [0, 0, 0]);
});

test('a fade reads the clock, and a weight can be animated', async () => {
  const [fading, weighted, animated] = [await actor(), await actor(), await actor()];
  const target = [0.25, 1.1, 0.25];
  const reach = fading.model.reach('leftHand', target, { fade: 200 });
  const steady = weighted.model.reach('leftHand', target, { weight: 0.25 });
  animator.from(animated.model.reach('leftHand', target), { weight: 0 }, linear(200));
  animator.step(50);
  near(fading.draw(), weighted.draw());
  near(animated.draw(), weighted.draw());
  reach.stop({ fade: '0.1s' });
  assert.equal(await reach.finished, false);
  animator.step(60);
  steady.weight = 0.1;
  near(fading.draw(), weighted.draw());
  animator.step(40);
  assert.equal(reach.state, 'idle');
});

test('a new constraint takes over from the last with no jump and no dip', async () => {
  const { model, at } = await actor({ clip: 'Idle' });
  const [first, second] = [new Vector3(0.2, 1.2, 0.3), new Vector3(0.25, 1.25, 0.25)];
  const old = model.reach('leftHand', first);
  const other = model.reach('rightHand', [-0.2, 1, 0.2]);
  model.reach('LeftHand', second, { fade: 100 });
  for (let time = 0; time <= 100; time += 10, animator.step(10)) near(at('LeftHand'), first.clone().lerp(second, time / 100), 0.005);
  assert.deepEqual([old.state, other.state], ['idle', 'running']);
  other.target = [-0.2, 1.1, 0.3];
  near(at('RightHand'), other.target, 4e-5);
});

test('a hand takes a rotation, and a head faces as a camera does', async () => {
  const { model, scene, node, at, gaze } = await actor({ clip: 'Walk' });
  const [grip, camera] = [new Object3D(), new THREE.PerspectiveCamera()];
  scene.add(grip, camera);
  grip.position.set(0.2, 1.1, 0.25);
  grip.rotation.set(1, 2, 3);
  camera.rotation.set(0.3, 2.8, 0.2);
  model.reach(node('LeftHand'), grip, { rotation: true, pole: [5, 1, 0] });
  model.lookAt(camera, { rotation: true });
  animator.step(100);
  sameTurn(node('LeftHand').getWorldQuaternion(new Quaternion()), grip.quaternion);
  near(gaze(), camera.getWorldDirection(new Vector3()), 1e-4);
  assert.ok(at('LeftForeArm').x > 0.3);

  model.reach('leftHand', grip, { rotation: 'grip' });
  near(at('LeftHand').sub(grip.position).normalize(), new Vector3(0, 1, 0).applyQuaternion(grip.quaternion), 1e-3);
});

test('a target on a bone is read after the constraints that move it', async () => {
  const [first, second] = [await actor({ clip: 'Walk' }), await actor({ clip: 'Idle' })];
  second.root.position.z = 0.4;
  second.root.rotation.y = Math.PI;
  second.model.reach('rightHand', first.node('LeftHand'));
  first.model.reach('leftHand', first.node('Hilt'));
  const point = first.model.reach('rightHand', new Vector3()).target;
  for (let frame = 0; frame < 3; frame++) {
    point.set(0, 1.1 + 0.02 * frame, 0.1);
    animator.step(16);
    near(first.at('LeftHand'), first.at('Hilt'), 4e-5);
    near(second.at('RightHand'), first.at('Hilt'), 8e-5);
    for (const { draw } of [first, second]) draw();
  }
});

for (const bones of ['engine', 'objects']) {
  test(`what the game moves between the step and the render does not lag, with bones: '${bones}'`, async () => {
    const [early, late] = await Promise.all([0, 1].map(async () => {
      const each = await actor({ clip: 'Walk', bones });
      const [platform, cart, controller] = [new Group(), new Group(), new Object3D()];
      const [point, pole] = [new Vector3(1, 1.5, 2), [1, 1, -1]];
      controller.matrixAutoUpdate = false;
      controller.matrix.setPosition(0.2, 1.1, 0.2);
      each.scene.add(platform.add(each.root), cart.add(controller));
      each.model.lookAt(point);
      each.model.reach('leftHand', controller, { pole });
      each.model.plantFeet(slope);
      const moves = [
        () => (each.root.position.x += 0.05), () => (each.root.rotation.y += 0.1), () => (platform.scale.y = 1.05), () => (cart.position.z += 0.03),
        () => controller.matrix.setPosition(0.25, 1.2, 0.2), () => platform.add(controller), () => (point.x = -1), () => (pole[1] = 3),
      ];
      return { ...each, moves };
    }));
    early.moves.forEach((move, i) => {
      move();
      animator.step(16);
      late.moves[i]();
      if (i % 2) near(late.at('LeftHand'), early.at('LeftHand'));
      near(late.draw(), early.draw());
    });
    assert.equal(nodesOf(late.root).filter(({ isBone }) => isBone).every(isKept), bones === 'engine');
  });

  test(`a late move reaches the models that depend on it, and nothing else solves twice, with bones: '${bones}'`, async () => {
    const [follower, leader] = [await actor({ bones }), await actor({ bones })];
    leader.root.position.z = 0.4;
    leader.root.rotation.y = Math.PI;
    let heights = 0;
    follower.model.plantFeet(() => (heights++, { height: 0, normal: [0, 1, 0] }));
    follower.model.reach('leftHand', leader.node('RightHand'));
    leader.model.lookAt(follower.node('Head'));
    const { target } = leader.model.reach('rightHand', new Vector3(0.2, 1.1, 0.2));
    for (const lift of [0, 0, 0.05]) {
      for (const { draw } of [follower, leader]) draw();
      heights = 0;
      animator.step(16);
      target.y += lift;
      for (const { draw } of [follower, leader, follower]) draw();
      near(follower.at('LeftHand'), target, 8e-5);
      assert.equal(heights, lift ? 4 : 2);
    }
    leader.model.dispose();
    assert.equal(leader.root.updateMatrixWorld, Object3D.prototype.updateMatrixWorld);
  });

  test(`an object that is attached or moved after the first constraint can end a limb, with bones: '${bones}'`, async () => {
    const { model, node, at, draw, gaze } = await actor({ clip: 'Walk', bones });
    model.lookAt([1, 1.6, 2]);
    const sizes = new Set();
    let first;
    for (let round = 0; round < 6; round++) {
      const tip = Object.assign(new Object3D(), { name: 'Tip' }).translateY(0.05);
      const tool = new Group().add(tip);
      for (const [side, x] of [['Left', 0.2], ['Right', -0.2]]) {
        node(`${side}Hand`).add(tool);
        const reach = model.reach(round % 2 ? tip : 'Tip', [x, 1.1, 0.25], { joints: [`${side}Arm`, `${side}ForeArm`] });
        animator.step(30);
        draw();
        near(at('Tip'), reach.target, 4e-5);
        near(gaze(), new Vector3(1, 1.6, 2).sub(at('Head')).normalize(), 1e-4);
        reach.stop();
        first ??= reach;
      }
      tool.removeFromParent();
      sizes.add(model.player.poseWriter.constraints.tree.objects.length);
    }
    assert.ok(sizes.size <= 2, 'the nodes of objects that have gone are used again');
    assert.throws(() => first.restart(), /"Tip" has been moved or removed/);
  });
}

test('a target on a bone that another animator steps afterwards does not lag', async () => {
  const owner = createAnimator();
  const [follower, leader] = [await actor(), await actor({ clip: 'Walk', owner })];
  leader.root.position.z = 1;
  follower.model.lookAt(leader.node('LeftHand'));
  for (let frame = 0; frame < 3; frame++) {
    for (const each of [animator, owner]) each.step(100);
    for (const { draw } of [follower, leader]) draw();
    near(follower.gaze(), leader.at('LeftHand').sub(follower.at('Head')).normalize(), 1e-4);
  }
  owner.dispose();
});

test('feet keep their lift over the ground, however it is given, and far from the origin', async () => {
  const far = 1e5;
  const height = (x, z) => 2 + slope(x - far, z);
  const normal = new Vector3(-0.3, 1, 0.1);
  const grounds = [height, (x, z) => ({ height: height(x, z), normal }), { height, normal: () => [...normal] }];
  const [plain, ...planted] = await Promise.all([0, ...grounds].map(() => actor({ clip: 'Walk', bones: 'objects' })));
  for (const { root } of [plain, ...planted]) root.position.set(far, 2, 0);
  planted.forEach(({ model }, i) => model.plantFeet(grounds[i]));
  for (let frame = 0; frame < 9; frame++) {
    animator.step(100);
    for (const foot of ['LeftFoot', 'RightFoot']) {
      const { x, y, z } = plain.at(foot);
      near(planted[0].at(foot), [x, y - 2 + height(x, z), z], 0.06 * ANKLE);
      for (const each of planted) sameTurn(each.node(foot).quaternion, planted[0].node(foot).quaternion, 1e-4);
    }
  }
});

test('a foot stays level at the edge of a stair, and keeps its height where there is no ground', async () => {
  const { model, node, at } = await actor();
  const level = node('LeftFoot').getWorldQuaternion(new Quaternion());
  const feet = model.plantFeet((x) => (x > 0.1 ? 0.3 : x > 0 ? 0.15 : undefined));
  near([at('LeftFoot').y, at('RightFoot').y], [0.15 + ANKLE, ANKLE]);
  sameTurn(node('LeftFoot').getWorldQuaternion(new Quaternion()), level);
  feet.target = { height: -0.2 };
  near([at('LeftFoot').y, at('Hips').y], [ANKLE - 0.2, 0.62]);
});

test('a chain of plain objects reaches past its twist bones, and a node can be the head', () => {
  const names = ['Base', 'Upper', 'UpperTwist', 'Lower', 'Tool'];
  const nodes = names.map((name) => Object.assign(new Object3D(), { name }).translateY(1));
  const root = new Group().add(nodes.reduceRight((child, parent) => parent.add(child)));
  const model = animateModel(animator, root, []);
  const reach = model.reach('Tool', [1, 3, 1]);
  near(nodes[4].getWorldPosition(new Vector3()), [1, 3, 1]);
  near(nodes[2].quaternion, [0, 0, 0, 1], 0);
  reach.stop();
  model.lookAt([5, 5, 5], { head: 'Tool', forward: [1, 0, 0], neck: 0 });
  near(new Vector3(1, 0, 0).applyQuaternion(nodes[4].quaternion), [Math.SQRT1_2, 0, Math.SQRT1_2]);
  assert.throws(() => model.lookAt([0, 0, 1]), /not a whole humanoid.*"head"/);
  assert.throws(() => model.plantFeet(slope), /not a whole humanoid/);
  assert.throws(() => model.reach('Upper', [0, 0, 1]), /"Upper" is not the end of two bones/);
});

test('constraints last while the skeleton grows, and go with the model', async () => {
  const { model, root, animations, at, draw } = await actor({ clip: 'Wave' });
  const rest = localPose((await actor()).root);
  const [, reach] = constrainAll({ model, root });
  animator.step(200);
  draw();
  model.add(new THREE.AnimationClip('Late', 1, [new THREE.NumberKeyframeTrack('Cape.renderOrder', [0, 1], [0, 1])]));
  near(at('LeftHand'), reach.target, 4e-5);
  model.dispose();
  near(at('LeftHand'), reach.target, 4e-5);
  assert.throws(() => reach.restart(), { code: 'handle' });
  assert.throws(() => model.lookAt([0, 0, 1]), /disposed/);
  animateModel(animator, root, animations);
  near(localPose(root), rest);
});

test('bad input names its cause and changes nothing, and a ground that throws spoils only its own model', async () => {
  const [{ model, draw }, other] = [await actor(), await actor()];
  const before = draw();
  const refusals = [
    [() => model.lookAt(), /target must be/], [() => model.lookAt([0, NaN, 1]), /finite/], [() => model.lookAt([0, 0, 1], { limit: -1 }), /limit/],
    [() => model.lookAt([0, 0, 1], { rotation: true }), /Object3D/], [() => model.lookAt([0, 0, 1], { spine: 0.8, neck: 0.8 }), /neck/],
    [() => model.reach('leftPaw', [0, 0, 1]), /no role or node "leftPaw"/], [() => model.reach(new Object3D(), [0, 0, 1]), /no role or node/],
    [() => model.reach('leftHand', [0, 0, 1], { pole: 3 }), /pole/], [() => model.reach('leftHand', [0, 0, 1], { fade: -1 }), /fade/],
    [() => model.plantFeet(3), /ground must be/],
  ];
  for (const [call, message] of refusals) assert.throws(call, message);
  assert.deepEqual(draw(), before);
  assert.equal(animator.count, 0);

  let isBroken = false;
  model.plantFeet(() => (isBroken ? assert.fail('no terrain') : 0.1));
  const { target } = other.model.reach('leftHand', new Vector3(0.2, 1, 0.2));
  isBroken = true;
  target.y = 1.1;
  assert.throws(() => animator.step(10), /no terrain/);
  near(other.at('LeftHand'), target, 4e-5);
  isBroken = false;
  animator.step(10);
  assert.notDeepEqual(draw(), before);
});

test("the ground's function may stop its constraint or dispose of its model", async () => {
  for (const end of [({ feet }) => feet.stop(), ({ model }) => model.dispose()]) {
    const each = await actor({ clip: 'Walk' });
    each.feet = each.model.plantFeet(() => (each.feet && end(each), 0.2));
    animator.step(10);
    animator.step(10);
    assert.ok(each.at('LeftFoot').y < 0.25 && each.at('RightFoot').y < 0.25);
  }
});

test('a bundle has the three methods from animateModel alone, unless a definition leaves their code out', async () => {
  const program = "export { createAnimator, animateModel } from 'inbetween/three';";
  const without = { define: { 'globalThis.INBETWEEN_IK': 'false' }, minify: true };
  const lookWith = async (library) => library.animateModel(library.createAnimator(), (await loadModel('character')).scene, []).lookAt([1, 1, 1]);
  assert.equal((await lookWith(importBundled(program))).state, 'running');
  await assert.rejects(lookWith(importBundled(program, without)), { code: 'unsupported' });
  assert.doesNotMatch(bundle(program, without), /ik_job_run|humanoid_find/);
});
