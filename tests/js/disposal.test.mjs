// Disposing of things that are still in use: from the user's callbacks, and under motions that animate their numbers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animateInstances, animateModel, createAnimator } from 'inbetween/three';
import * as THREE from 'three';
import { loadModel, nodesOf } from '../support/scenes.mjs';
import { near } from './support/checks.mjs';

const ENDLESS = { repeat: Infinity, yoyo: true };
const turnOf = (angle) => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];

/** A model whose bones all move to 2, 4, 6 and turn by a radian in one second. */
function modelOf(animator, boneCount, options) {
  const bones = Array.from({ length: boneCount }, (_, i) => Object.assign(new THREE.Bone(), { name: `bone${i}` }));
  const clip = new THREE.AnimationClip('Move', 1, bones.flatMap(({ name }) => [
    new THREE.VectorKeyframeTrack(`${name}.position`, [0, 1], [0, 0, 0, 2, 4, 6]),
    new THREE.QuaternionKeyframeTrack(`${name}.quaternion`, [0, 1], [...turnOf(0), ...turnOf(1)]),
  ]));
  const model = animateModel(animator, new THREE.Group().add(...bones), [clip], options);
  return { model, bones, playing: model.play('Move', { repeat: 0 }) };
}

/** Calls `act` when the object next turns, after three.js's own callback. */
function onNextTurn({ quaternion }, act) {
  const updateAngles = quaternion._onChangeCallback;
  quaternion._onChange(() => {
    quaternion._onChange(updateAngles);
    updateAngles();
    act();
  });
}

function assertAllAt(bones, seconds) {
  for (const { position, quaternion, rotation } of bones) {
    near(position, [2 * seconds, 4 * seconds, 6 * seconds]);
    near(quaternion, turnOf(seconds));
    near([rotation.y], [seconds]);
  }
}

test("a bone's callback may dispose of its model or its animator, or throw, and every bone gets that step's pose", () => {
  for (const options of [{}, { bones: 'objects' }]) {
    for (const boneCount of [5, 150]) {
      for (const owner of ['model', 'animator']) {
        const animator = createAnimator();
        const { model, bones } = modelOf(animator, boneCount, options);
        onNextTurn(bones[1], () => ({ model, animator })[owner].dispose());
        animator.step(500);
        assertAllAt(bones, 0.5);
        animator.dispose();
      }
      const animator = createAnimator();
      const { bones } = modelOf(animator, boneCount, options);
      onNextTurn(bones[1], () => assert.fail('mine'));
      assert.throws(() => animator.step(1000), /mine/);
      assertAllAt(bones, 1);
      animator.dispose();
    }
  }
});

test('a callback that disposes of a model while its constraints are written ends that writing', async () => {
  for (const turnsToWait of [0, 1, 2, 3]) {
    const animator = createAnimator();
    const { scene, animations } = await loadModel('armed');
    const model = animateModel(animator, scene, animations, { bones: 'objects' });
    model.lookAt(new THREE.Vector3(1, 1.8, 2));
    model.reach('leftHand', new THREE.Vector3(0.25, 1.1, 0.25));
    const poseOf = () => nodesOf(scene).map(({ quaternion }) => quaternion.toArray());
    let left;
    const wait = (turns) => onNextTurn(scene.getObjectByName('Head'), () => {
      if (turns) return wait(turns - 1);
      model.dispose();
      left = poseOf();
    });
    wait(turnsToWait);
    for (let frame = 0; frame < 6; frame++) animator.step(100);
    assert.throws(() => model.play('Walk'), /disposed/);
    assert.deepEqual(poseOf(), left);
    animator.dispose();
  }
});

test('a motion on the speed of something stops when that is disposed of', async () => {
  const instancesOf = (animator) => animateInstances(animator, new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 20));
  /** Each gives what has a speed, and what to dispose of. */
  const cases = {
    model(animator) {
      const { model } = modelOf(animator, 2);
      return [model, model];
    },
    clip(animator) {
      const { model, playing } = modelOf(animator, 2);
      return [playing, model];
    },
    'instances.play'(animator) {
      const instances = instancesOf(animator);
      return [instances.play('attribute: position; to: 0 1 0; repeat: indefinite'), instances];
    },
    'instances.to'(animator) {
      const instances = instancesOf(animator);
      return [instances.to({ scale: 2 }), instances];
    },
    'a handle, with its animator': (animator) => [animator.to({ x: 0 }, { x: 1 }), animator],
  };
  for (const [name, make] of Object.entries(cases)) {
    for (const isForeign of [false, true]) {
      for (const wait of [0, 5000]) {
        const animator = createAnimator();
        const owner = isForeign ? createAnimator() : animator;
        const [target, disposable] = make(owner);
        const { finished } = animator.to(target, { speed: 2 }, ENDLESS);
        animator.step(wait);
        disposable.dispose();
        if (disposable !== animator) for (const ms of [16, 16]) animator.step(ms);
        assert.equal(animator.count, 0, `${name}, ${isForeign}, ${wait}`);
        assert.equal(await finished, false);
        animator.dispose();
        owner.dispose();
      }
    }
  }
});

test("an animator's speed is animated by another animator, and not by itself", () => {
  const [game, real] = [createAnimator(), createAnimator()];
  assert.throws(() => game.to(game, { speed: 0.1 }), /second animator/);
  real.to(game, { speed: 0.5 }, { dur: 100, easing: 'linear', ...ENDLESS });
  real.step(100);
  assert.equal(game.speed, 0.5);
  game.dispose();
  real.step(16);
  assert.equal(real.count, 0);
  real.dispose();
});
