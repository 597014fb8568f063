// A crowd's timing, against the same commands on a model for each member; and its members as game objects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import * as r125 from 'three-r125';
import { clone } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { animateCrowd, animateModel, createAnimator, enableSharing } from 'inbetween/three';
import { makeCharacter } from '../../examples/character.js';
import { mixed } from '../support/poses.mjs';
import { chooser } from './support/actors.mjs';
import { collectGarbage, memoryOf, near, seeded } from './support/checks.mjs';
import { jointsOf } from './support/crowds.mjs';

const memory = memoryOf(() => createAnimator().dispose());
enableSharing();
const character = makeCharacter(THREE, { detail: 0.5 });
const [idle, walk, run, wave] = character.animations;
const additiveWave = THREE.AnimationUtils.makeClipAdditive(wave.clone());
const NAMES = ['RightHand', 'LeftFoot', 'Head'];
const WAVE_MS = 1000 * wave.duration;

const at = (x, y = 0, z = 0) => new THREE.Matrix4().makeTranslation(x, y, z);

function open(count, options) {
  const animator = createAnimator({ time: 0, ...options });
  return { animator, crowd: animateCrowd(animator, character.scene, character.animations, count) };
}

function jointsOfModels(roots) {
  return roots.flatMap((root) => {
    root.updateMatrixWorld();
    return NAMES.flatMap((name) => root.getObjectByName(name).matrixWorld.elements);
  });
}

/** Gives a crowd random calls, and a model for each member the same. With `frame`, the crowd's animator takes steps of that length. */
function playScript(seed, frame) {
  const { whole, pick } = chooser(seeded(seed));
  const { animator, crowd } = open(3);
  const other = createAnimator({ time: 0 });
  const roots = [0, 1, 2].map(() => clone(character.scene));
  const models = roots.map((root) => animateModel(other, root, character.animations));
  const [ends, expectedEnds, calls, poses] = [[], [], [], []];
  for (let turn = 0; turn < 14; turn++) {
    if (!calls.length || whole(3)) {
      const first = whole(3);
      const members = [0, 1, 2].slice(first, first + 1 + whole(3));
      const clip = pick(['Walk', 'Run', 'Wave', additiveWave]);
      const varying = (choices) => (whole(2) ? pick(choices) : [0, 1, 2].map(() => pick(choices)));
      const own = { time: varying([0, 0, 130, 370, -90, 4100]), speed: varying([1, 1, 0.7, 2.5, -1.5]), fade: varying([0, 150, 400]) };
      const timing = { delay: pick([0, 0, 210]), yoyo: !whole(4), weight: pick([1, 1, 0.6]), repeatDelay: pick([0, 0, 90]) };
      Object.assign(timing, pick([{}, { repeat: 0 }, { repeat: 1 }, { repeat: 0, fill: 'none' }, { then: 'Idle' }]));
      const handle = crowd.play(clip, { ...timing, ...own, first, count: members.length });
      handle.on('end', ({ index, time }) => ends.push(`${turn} ${index} ${time.toFixed(2)}`));
      calls.push([handle, members.map((member) => {
        const options = Object.fromEntries(Object.entries(own).map(([name, value]) => [name, value[member] ?? value]));
        return models[member].play(clip, { ...timing, ...options }).on('end', ({ time }) => expectedEnds.push(`${turn} ${member} ${time.toFixed(2)}`));
      })]);
    } else {
      const [handle, motions] = calls.at(-1);
      const [weight, command] = [pick([0.3, 1]), pick(['pause', 'play', 'weight'])];
      for (const motion of [handle, ...motions]) {
        if (command === 'weight') motion.weight = weight;
        else motion[command]();
      }
    }
    const length = pick([33, 187, 607, 1901]);
    other.step(length);
    for (let left = length; left > 0; left -= frame ?? length) animator.step(Math.min(left, frame ?? length));
    poses.push(jointsOf(crowd));
    near(poses.at(-1), jointsOfModels(roots), 1e-4);
  }
  assert.deepEqual(ends.toSorted(), expectedEnds.toSorted());
  for (const each of [animator, other]) each.dispose();
  return [poses, ends];
}

test('each member plays as a model would, with the same ends, at any frame rate', () => {
  for (let seed = 1; seed <= 40; seed++) {
    try {
      assert.deepEqual(playScript(seed, 16), playScript(seed));
    } catch (error) {
      error.message = `seed ${seed}: ${error.message}`;
      throw error;
    }
  }
});

test('a loop with a delay plays backwards at once, on a model and on members', () => {
  for (const own of [{ speed: -1 }, { speed: [-1] }, { speed: -1, time: [0] }]) {
    const { animator, crowd } = open(1);
    const root = clone(character.scene);
    animateModel(animator, root, character.animations).play('Walk', { delay: 200, speed: -1 });
    crowd.play('Walk', { delay: 200, ...own });
    animator.step(300);
    const expected = jointsOfModels([mixed(character, [walk, 1000 * walk.duration - 200 - 300])]);
    near(jointsOfModels([root]), expected, 1e-4);
    near(jointsOf(crowd), expected, 1e-4);
    animator.dispose();
  }
});

test("a member's joints are AnimationMixer's, on its base", () => {
  const { animator, crowd } = open(3);
  crowd.play('Walk', { time: [0, 100, 200], speed: (member) => 1 + member });
  crowd.play('Run', { first: 1, count: 1, fade: 400 });
  crowd.setBaseAt(2, at(5));
  animator.step(100);
  const roots = [[[walk, 100]], [[walk, 300, 0.75], [run, 100, 0.25]], [[walk, 500]]].map((actions) => mixed(character, ...actions));
  roots[2].translateX(5);
  near(jointsOf(crowd), jointsOfModels(roots));
  assert.throws(() => crowd.getJointMatrixAt(0, 'Tail', new THREE.Matrix4()), /no node "Tail"/);
});

test('the handle ends with the last member, and the clip of `then` plays on', async () => {
  const { animator, crowd } = open(2);
  const ends = [];
  const motion = crowd.play('Wave', { speed: [2, 1], fade: 200, then: 'Idle' }).on('end', ({ index, time }) => ends.push([index, Math.round(time)]));
  const { finished } = motion;
  animator.step(WAVE_MS + 100);
  assert.deepEqual(ends, [[0, Math.round(WAVE_MS / 2)], [1, Math.round(WAVE_MS)]]);
  assert.equal(await finished, true);
  near(jointsOf(crowd), jointsOfModels([WAVE_MS / 2 + 300, 300].map((time) => mixed(character, [idle, time]))), 1e-4);
  assert.equal(animator.active, true);
  assert.throws(() => crowd.play('Wave', { repeat: Infinity, then: 'Idle' }), /then/);
});

test('a revert takes off the clip of `then`, however many steps ago the handle ended', () => {
  for (const steps of [0, 1000]) {
    const { animator, crowd } = open(2);
    const rest = jointsOf(crowd);
    const motion = crowd.play('Wave', { fade: 200, then: 'Walk' });
    animator.step(WAVE_MS + 300);
    for (let i = 0; i < steps; i++) animator.step(0);
    motion.revert();
    animator.step(100);
    assert.deepEqual(jointsOf(crowd), rest);
  }
});

test('a replaced handle plays again, and a seek takes back no member', () => {
  const { animator, crowd } = open(2);
  const walking = crowd.play('Walk', { time: [0, 100] });
  crowd.play('Run');
  for (let i = 0; i < 200; i++) animator.step(10);
  assert.equal(walking.state, 'idle');
  walking.restart();
  animator.step(50);
  near(jointsOf(crowd), jointsOfModels([mixed(character, [walk, 50]), mixed(character, [walk, 150])]));

  const waving = crowd.play('Wave', { repeat: 0 });
  animator.step(9000);
  crowd.play('Run', { count: 1, paused: true });
  waving.seek(300).pause();
  animator.step(0);
  near(jointsOf(crowd), jointsOfModels([mixed(character, [run, 0]), mixed(character, [wave, 300])]));
  assert.equal(crowd.play('Walk', { count: 0 }).state, 'idle');
  animator.step(0);
  assert.equal(animator.active, false);
});

test("on a timeline, a crowd's clips depend on the timeline's time alone", () => {
  const { animator, crowd } = open(1);
  const timeline = animator.timeline({ paused: true });
  timeline.add(crowd.play('Walk', { repeat: 1 }), { at: 0 }).add(crowd.play('Wave', { repeat: 0, fade: 400 }), { at: 500 });
  const expected = { 200: [[walk, 200]], 600: [[walk, 600, 0.75], [wave, 100, 0.25]], 1000: [[wave, 500]] };
  for (const time of [1000, 200, 600, 1000, 600, 200]) {
    timeline.seek(time);
    near(jointsOf(crowd), jointsOfModels([mixed(character, ...expected[time])]));
  }
  assert.throws(() => timeline.add(crowd, 'Wave'), /target\.play\('Wave'\)/);
  assert.throws(() => timeline.add(crowd.play('Wave', { then: 'Idle' })), /`then`/);
});

test('while motion is reduced, a chain goes straight to its last clip, which holds still', () => {
  const { animator, crowd } = open(2, { reducedMotion: true });
  const ends = [];
  crowd.play('Wave', { time: [0, 100], fade: 300, then: 'Walk' }).on('end', ({ index }) => ends.push(index));
  animator.step(16);
  animator.step(500);
  assert.deepEqual([ends, animator.active], [[0, 1], false]);
  near(jointsOf(crowd), jointsOfModels([0, 0].map(() => mixed(character, [walk, 0]))));
});

test('a ray hits what it would hit on the characters themselves, in their present poses', () => {
  const { animator, crowd } = open(4);
  const bases = [at(0), at(0.2, 0, -2).scale(new THREE.Vector3(-1.5, 1.2, 1)), at(1), at(0, 0, 1)];
  crowd.setBases(bases.flatMap(({ elements }) => elements));
  crowd.setVisibleAt(3, false);
  crowd.play('Run', { time: (member) => 100 * member });
  animator.step(150);
  const holders = bases.slice(0, 3).map((matrix, member) =>
    Object.assign(new THREE.Group().add(mixed(character, [run, 150 + 100 * member])), { matrix, matrixAutoUpdate: false }));
  const scene = new THREE.Scene().add(crowd.object, ...holders).rotateY(0.1);
  for (const holder of holders) Object.assign(holder.getObjectByName('Body'), { boundingSphere: null, boundingBox: null }).morphTargetInfluences.fill(0);
  scene.updateMatrixWorld();
  let hitCount = 0;
  for (let i = 0; i < 60; i++) {
    const raycaster = new THREE.Raycaster(new THREE.Vector3(0.15 * (i % 10) - 0.3, 0.1 + 0.03 * i, 5), new THREE.Vector3(0, 0, -1));
    const expected = holders.flatMap((holder, member) => raycaster.intersectObject(holder).map(({ distance, faceIndex }) => [distance, member, faceIndex]));
    const hits = raycaster.intersectObject(crowd.object).map(({ distance, instanceId, faceIndex }) => [distance, instanceId, faceIndex]);
    near(hits.flat(), expected.sort(([a], [b]) => a - b).flat(), 1e-4);
    hitCount += hits.length;
  }
  assert.ok(hitCount > 20, `${hitCount} hits`);
});

test('Box3 and Frustum see the visible members where they are', () => {
  const { animator, crowd } = open(3);
  [at(10), at(20, 0, 5), at(500)].forEach((base, member) => crowd.setBaseAt(member, base));
  crowd.setVisibleAt(2, false);
  crowd.play('Wave');
  crowd.play('Run', { count: 1, fade: 900 });
  animator.step(404);
  const roots = [mixed(character, [wave, 404, 1 - 404 / 900], [run, 404, 404 / 900]).translateX(10), mixed(character, [wave, 404]).translateX(20).translateZ(5)];
  const group = new THREE.Group().add(...roots);
  group.updateMatrixWorld();
  const tight = new THREE.Box3().setFromObject(group, true);
  for (const precise of [false, true]) {
    const box = new THREE.Box3().setFromObject(crowd.object, precise);
    assert.ok(box.clone().expandByScalar(1e-4).containsBox(tight) && tight.clone().expandByScalar(0.15).containsBox(box));
  }
  const seenFrom = (x) => new THREE.Frustum().setFromProjectionMatrix(new THREE.PerspectiveCamera(20, 1, 1, 20).projectionMatrix.clone().multiply(at(-x, 0, -10)));
  assert.deepEqual([20, 0, 500].map((x) => seenFrom(x).intersectsObject(crowd.object.children[0])), [true, false, false]);
});

test('the instances move and tint members from their bases, also as the memory grows', () => {
  const { animator, crowd } = open(2);
  const placeOf = (member) => new THREE.Vector3().setFromMatrixPosition(crowd.getMatrixAt(member, new THREE.Matrix4())).toArray();
  crowd.setBaseAt(0, at(1));
  crowd.setColorAt(0, new THREE.Color(0, 1, 0));
  crowd.instances.to({ position: [0, 0, 4, 0, 8, 0], color: new Float32Array([1, 0, 0, 0, 0, 1]) }, { dur: 1000, easing: 'linear' });
  crowd.setBaseAt(1, at(2));
  memory.grow(1);
  animator.step(500);
  near([placeOf(0), placeOf(1), crowd.getColorAt(0, new THREE.Color()).toArray()].flat(), [1, 0, 2, 2, 4, 0, 0.5, 0.5, 0]);
  assert.ok(new THREE.Box3().setFromObject(crowd.object).max.y > 5);
  crowd.instances.dispose();
  crowd.setBaseAt(0, at(7));
  near([placeOf(0), placeOf(1)].flat(), [7, 0, 0, 2, 4, 0]);
  crowd.instances.to({ position: [1, 0, 0] });
  crowd.dispose();
  animator.revert();
  assert.equal(animator.count, 0);
});

test('a wrong count, index, matrix, colour or level gets an error that names it, and changes nothing', () => {
  const { animator, crowd } = open(3);
  const motion = crowd.play('Walk', { paused: true });
  const before = jointsOf(crowd);
  const stranger = clone(character.scene);
  stranger.getObjectByName('Head').name = 'Kopf';
  const refusals = [
    ...[0, 1.5, NaN, '3', 2 ** 21 + 1].map((count) => [() => animateCrowd(animator, character.scene, [], count), /count: .* whole number/]),
    [() => animateCrowd(animator, new THREE.Mesh(), [], 1), /skinned mesh/],
    [() => animateCrowd(animator, Object.assign(new r125.SkinnedMesh(), { skeleton: new r125.Skeleton() }), [], 1), /three\.js r129/],
    [() => crowd.play('Wave', { first: 2, count: 2 }), /no member 3/],
    [() => crowd.play('Wave', { count: 0.5 }), /count: 0.5/],
    [() => crowd.play('Wave', { time: [0, NaN, 0] }), /time: NaN/],
    [() => crowd.play('Wave', { then: 'Nap' }), /no clip "Nap"/],
    [() => crowd.setVisibleAt(-1, false), /no member -1/],
    [() => crowd.setColorAt(3, new THREE.Color()), /no member 3/],
    [() => crowd.setColorAt(0, 'red'), /setColorAt/],
    [() => crowd.getColorAt(0), /getColorAt/],
    [() => crowd.setBases(new Float32Array(17)), /16 numbers for each member, not 17/],
    [() => crowd.setBases(new Float32Array(32), 2), /no member 3/],
    [() => crowd.setBases([...at(1).elements, ...at(NaN).elements]), /member 1 has NaN/],
    [() => crowd.getJointMatrixAt(0, 'Head'), /Matrix4/],
    [() => crowd.addLevel(stranger, 10), /no joint "Kopf"/],
    [() => crowd.addLevel(character.scene, NaN), /distance: NaN/],
    [() => (crowd.tolerance = -1), /tolerance/],
    [() => motion.snapshot(), /no snapshots/],
  ];
  for (const [action, message] of refusals) assert.throws(action, message);
  animator.step(100);
  assert.deepEqual([jointsOf(crowd), crowd.object.children.length, animator.count], [before, 1, 1]);

  const scene = new THREE.Scene().add(crowd.object);
  animator.dispose();
  assert.deepEqual(scene.children, []);
  for (const action of [() => crowd.play('Walk'), () => crowd.instances, () => (crowd.tolerance = 2), () => jointsOf(crowd)]) assert.throws(action, /disposed/);
});

test('a stream of calls, chains and crowds leaves nothing behind', () => {
  const { animator, crowd } = open(50);
  const churn = (rounds) => {
    for (let i = 0; i < rounds; i++) {
      crowd.play('Wave', { first: i % 49, count: 2, fade: 300, speed: 4, ...[{}, { then: 'Idle' }, { repeat: 0, fill: 'none' }][i % 3] });
      if (i % 200 === 0) animateCrowd(animator, character.scene, character.animations, 100).dispose();
      animator.step(16);
    }
    collectGarbage();
    return [memory.buffer.byteLength, process.memoryUsage().heapUsed];
  };
  const [wasmBefore, heapBefore] = churn(2000);
  const [wasmAfter, heapAfter] = churn(6000);
  assert.equal(wasmAfter, wasmBefore);
  assert.ok(heapAfter - heapBefore < 1e6, `the heap grew by ${heapAfter - heapBefore} bytes`);
});
