// Blends in two dimensions, a blend's stride, and root motion that turns and climbs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { animateModel, createAnimator } from 'inbetween/three';
import { makeCharacter } from '../../examples/character.js';
import { near, sameTurn, seeded } from './support/checks.mjs';

const bone = (name) => Object.assign(new THREE.Bone(), { name });
const slide = (name, seconds, from, to) => new THREE.VectorKeyframeTrack(`${name}.position`, [0, seconds], [...from, ...to]);
const yaw = (degrees) => new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(0, 1, 0), THREE.MathUtils.degToRad(degrees));

function stage(root, clips) {
  const animator = createAnimator({ time: 0 });
  const runTo = (time, frame = Infinity) => {
    while (animator.time < time) animator.advance(Math.min(time, animator.time + frame));
  };
  return { animator, root, runTo, model: animateModel(animator, root, clips) };
}

/** A blend with a clip at each point, and a function that gives their weights at a value. */
function planarBlend(points) {
  const names = points.map((_, i) => `clip${i}`);
  const clips = names.map((name) => new THREE.AnimationClip(name, 1, names.map((other) => slide(other, 1, [+(other === name), 0, 0], [+(other === name), 1, 0]))));
  const made = stage(new THREE.Group().add(...names.map(bone)), clips);
  const blend = made.model.blend(Object.fromEntries(names.map((name, i) => [name, points[i]])));
  const weights = () => made.root.children.map(({ position }) => position.x);
  return { ...made, blend, weights, weightsAt: (value) => ((blend.value = value), weights()) };
}

const CROSS = [[0, 0], [0, 1], [0, -1], [-1, 0], [1, 0]];

test('between two directions, those two clips share the weight by angle, and the idle takes only what the radius lacks', () => {
  const { weightsAt } = planarBlend(CROSS);
  for (const radius of [0.1, 0.5, 1, 3]) {
    for (const degrees of [0, 10, 45, 80]) {
      const [angle, moving] = [THREE.MathUtils.degToRad(degrees), Math.min(radius, 1)];
      near(weightsAt([radius * Math.sin(angle), -radius * Math.cos(angle)]), [1 - moving, 0, moving * (1 - degrees / 90), 0, (moving * degrees) / 90]);
    }
  }
});

test('for any points, the weights are continuous, sum to 1, and are whole at each clip\'s own point', () => {
  const random = seeded(77);
  const scattered = (count) => Array.from({ length: count }, () => [random(-2, 2), random(-2, 2)]);
  const layouts = [CROSS, CROSS.slice(1), CROSS.slice(0, 3), [[0, 1], [0, 2]], [...CROSS, [0, 2], [1.5, 1.5]], scattered(2), scattered(7), [[0, 0], ...scattered(9)]];
  for (const points of layouts) {
    const { animator, weightsAt } = planarBlend(points);
    points.forEach((point, own) => near(weightsAt(point), points.map((_, i) => +(i === own))));
    // The seams of a formula would lie at the origin, and along or opposite a clip's direction.
    const places = [[0, 0], ...scattered(100), ...points.flatMap(([x, y]) => [-1.3, -1, -0.4, 0.4, 1.3].map((scale) => [scale * x, scale * y]))];
    for (const [x, y] of places) {
      const weights = weightsAt([x, y]);
      near(weights.reduce((sum, weight) => sum + weight), 1);
      assert.ok(weights.every((weight) => weight >= 0));
      for (const [dx, dy] of CROSS.slice(1)) near(weightsAt([x + 1e-6 * dx, y + 1e-6 * dy]), weights, 1e-3);
    }
    animator.dispose();
  }
});

test('a point can be animated, and the handle keeps a copy of what it is given', () => {
  const { animator, blend, weights, runTo } = planarBlend(CROSS);
  const point = [0, 1];
  blend.value = point;
  point[1] = 5;
  animator.to(blend, { value: [1, 0] }, { dur: 1000, easing: 'linear' });
  runTo(500);
  near(weights(), [1 - Math.SQRT1_2, Math.SQRT1_2 / 2, 0, 0, Math.SQRT1_2 / 2]);
  runTo(2000);
  assert.deepEqual(blend.value, [1, 0]);
  for (const value of [1, [1], [1, NaN], 'ab', undefined]) assert.throws(() => (blend.value = value), /value: /);
  near(weights(), [0, 0, 0, 0, 1]);
});

test('with root motion, a direction between two clips is as fast as they are', () => {
  const clips = [['Ahead', [0, 0, 2]], ['Aside', [2, 0, 0]]].map(([name, to]) => new THREE.AnimationClip(name, 1, [slide('Hips', 1, [0, 0, 0], to)]));
  const { model, root, runTo } = stage(new THREE.Group().add(bone('Hips')), clips);
  model.blend({ Ahead: [0, 1], Aside: [1, 0] }, { value: [1, 1], rootMotion: true });
  runTo(3000);
  near(root.position, [6 * Math.SQRT1_2, 0, 6 * Math.SQRT1_2]);
});

test('feet that travel beside the hips stay with them, and a prop that does not travel is left alone', () => {
  const root = new THREE.Group().add(bone('Armature').add(bone('Foot'), bone('Prop'), bone('Hips').add(bone('Spine'))));
  const walk = new THREE.AnimationClip('Walk', 1, [slide('Foot', 1, [0, 0, 0.2], [0, 0, 2.4]), slide('Prop', 1, [0, 0, 0], [0, 1, 0]), slide('Hips', 1, [0, 1, 0], [0, 1, 2])]);
  const { model, runTo } = stage(root, [walk]);
  model.play('Walk', { rootMotion: true });
  runTo(1500);
  near([root, ...root.children[0].children].flatMap(({ position }) => position.toArray()), [0, 0, 3, 0, 0, 0.3, 0, 0.5, 0, 0, 1, 0]);
});

test('a still pose or a long idle keeps its own time, and leaves the stride alone', () => {
  const sway = (seconds, degrees) => new THREE.QuaternionKeyframeTrack('Hips.quaternion', [0, seconds / 2, seconds], [0, degrees, 0].flatMap((angle) => yaw(angle).toArray()));
  const clips = [
    new THREE.AnimationClip('Walk', 1, [sway(1, 40), slide('Walk', 1, [0, 0, 0], [1, 0, 0])]),
    new THREE.AnimationClip('Stand', 0, [new THREE.VectorKeyframeTrack('Hips.position', [0], [0, 1, 0])]),
    new THREE.AnimationClip('Held', 0.1, [slide('Hips', 0.1, [0, 1, 0], [0, 1, 1e-7])]),
    new THREE.AnimationClip('Long', 8, [sway(8, 170), slide('Idle', 8, [0, 0, 0], [8, 0, 0])]),
    new THREE.AnimationClip('Calm', 2, [sway(2, 5), slide('Idle', 2, [0, 0, 0], [2, 0, 0])]),
  ];
  for (const [idle, idleTime] of [['Stand', 0], ['Held', 0], ['Long', 2.25], ['Calm', 0.25]]) {
    const { model, root, runTo } = stage(new THREE.Group().add(...['Hips', 'Walk', 'Idle'].map(bone)), clips);
    const steps = [];
    const gait = model.blend({ [idle]: 0, Walk: 1 }, { value: 0.2, markers: { step: 500 } }).on('marker', ({ time }) => steps.push(time));
    runTo(2250);
    near([root.children[1].position.x, root.children[2].position.x], [0.2 * 0.25, 0.8 * idleTime]);
    gait.value = 0;
    runTo(9000);
    near(steps, [500, 1500]);
  }
});

/** In one second the hips go a quarter of the way round a circle of radius 1, to their left, and climb by 0.5. */
function stairs() {
  const times = Array.from({ length: 11 }, (_, key) => key / 10);
  const tilt = new THREE.Quaternion().setFromEuler(new THREE.Euler(0.3, 0, 0.1));
  return new THREE.AnimationClip('Stairs', 1, [
    new THREE.VectorKeyframeTrack('Hips.position', times, times.flatMap((t) => [1 - Math.cos((t * Math.PI) / 2), 1 + t / 2, Math.sin((t * Math.PI) / 2)])),
    new THREE.QuaternionKeyframeTrack('Hips.quaternion', times, times.flatMap((t) => yaw(90 * t).multiply(tilt).toArray())),
  ]);
}

test('root motion that turns and climbs leaves the joint where the clip has it, and goes on across loops', () => {
  for (const mirror of [1, -1]) {
    const [plain, moved] = [false, { turn: true, vertical: true }].map((rootMotion) => {
      const made = stage(new THREE.Group().add(bone('Hips')), [stairs()]);
      made.root.rotation.y = 0.7;
      made.root.scale.set(2 * mirror, 2, 2);
      made.model.play('Stairs', { rootMotion });
      made.runTo(730);
      made.root.updateMatrixWorld();
      return made;
    });
    near(moved.root.children[0].matrixWorld, plain.root.children[0].matrixWorld, 1e-4);
    near(moved.root.children[0].position, [0, 1, 0]);
    moved.runTo(4000);
    near(moved.root.position, [0, 4, 0], 1e-4);
    sameTurn(moved.root.quaternion, yaw(THREE.MathUtils.radToDeg(0.7)));
  }
});

test('a turn on the spot goes on from where the user has turned the model, with the same bits at any frame rate, and reverts', () => {
  const spin = new THREE.AnimationClip('Spin', 1, [new THREE.QuaternionKeyframeTrack('Hips.quaternion', [0, 1 / 3, 2 / 3, 1], [0, 90, 180, 270].flatMap((angle) => yaw(angle).toArray()))]);
  const stand = new THREE.AnimationClip('Stand', 1, [new THREE.QuaternionKeyframeTrack('Hips.quaternion', [0], [0, 0, 0, 1])]);
  const results = [Infinity, 1000 / 60, 7].map((frame) => {
    const { animator, model, root, runTo } = stage(new THREE.Group().add(bone('Hips')), [spin, stand]);
    model.play('Spin', { rootMotion: { turn: true }, repeat: 0 });
    runTo(500, frame);
    sameTurn(root.quaternion, yaw(135));
    root.rotateY(-Math.PI / 2);
    runTo(1500, frame);
    sameTurn(root.quaternion, yaw(180));
    model.play('Stand', { fade: 200 });
    runTo(1600, frame);
    sameTurn(root.children[0].quaternion, yaw(0));
    const result = root.quaternion.toArray();
    animator.revert();
    sameTurn(root.quaternion, yaw(0));
    return result;
  });
  for (const result of results) assert.deepEqual(result, results[0]);
});

test("a blend's new value shows at once in morphs and in kept bones, with or without a constraint", () => {
  const [kept, ordinary] = [{}, { bones: 'objects' }].map((options) => {
    const { scene, animations } = makeCharacter(THREE, { detail: 0 });
    const animator = createAnimator();
    const model = animateModel(animator, scene, animations, options);
    const blend = model.blend({ Idle: 0, Walk: 1, Run: 2 });
    const { morphTargetInfluences, skeleton } = scene.getObjectByName('Body');
    const morphs = [];
    const palettes = [];
    for (let frame = 0; frame < 40; frame++) {
      if (frame === 20) model.lookAt(new THREE.Vector3(2, 1, 2));
      animator.step(50);
      blend.value = (frame * 0.37) % 2;
      morphs.push(...morphTargetInfluences);
      scene.updateMatrixWorld();
      skeleton.update();
      palettes.push(...skeleton.boneMatrices);
    }
    animator.dispose();
    return { morphs, palettes };
  });
  assert.deepEqual(kept.morphs, ordinary.morphs);
  assert.ok(new Set(kept.morphs).size > 10);
  near(kept.palettes, ordinary.palettes, 1e-4);
});
