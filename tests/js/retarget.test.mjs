// findHumanoid and retarget, on generated skeletons whose truth is known.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animateModel, createAnimator, findHumanoid, retarget } from 'inbetween/three';
import * as THREE from 'three';
import { BVHLoader } from 'three/examples/jsm/loaders/BVHLoader.js';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { exportScene } from '../support/character.mjs';
import { heapInUse, memoryOf, near, sameTurn, thrown } from './support/checks.mjs';
import { assertFollows, makeHumanoid, record, SCHEMES, SIDES } from './support/humanoids.mjs';

const memory = memoryOf(() => createAnimator().dispose());
const NAMED = { names: 'mixamo', skinned: true, ends: false };
const ROLES = /^(hips|spine|neck|head|(left|right)((Upper|Lower)(Leg|Arm)|Foot|Toes|Shoulder|Hand|.*(Metacarpal|Proximal|Intermediate|Distal)))$/;

const walkOn = (source, target, options) => retarget([source.walk()], { from: source.scene, to: target.scene, ...options })[0];
const keysOf = (clip) => clip.tracks.map(({ name, times, values }) => [name, [...times], [...values]]);

function transformsOf({ scene }) {
  const numbers = [];
  scene.traverse(({ position, quaternion, scale }) => numbers.push(...position, ...quaternion.toArray(), ...scale));
  return numbers;
}

/** A chain of bones, each one unit further along `step`. */
function chain(parent, names, step) {
  return names.map((name) => {
    const bone = Object.assign(new THREE.Bone(), { name });
    bone.position.copy(step);
    parent.add(bone);
    return (parent = bone);
  });
}

/** A humanoid that has been put on all fours. */
function quadruped(seed, traits) {
  const animal = makeHumanoid(seed, { ...traits, skinned: false, controls: false });
  const about = (x, y, z) => new THREE.Quaternion().setFromEuler(new THREE.Euler((x * Math.PI) / 2, (y * Math.PI) / 2, (z * Math.PI) / 2));
  animal.setPose({ hips: about(1, 0, 0), leftUpperLeg: about(-1, 0, 0), rightUpperLeg: about(-1, 0, 0), leftUpperArm: about(0, -1, 0), rightUpperArm: about(0, 1, 0) });
  return animal;
}

test('every bone is found, in each naming scheme and with meaningless names', () => {
  for (const names of [...Object.keys(SCHEMES), 'none', 'none', 'none']) {
    for (let i = 0; i < 12; i++) {
      const seed = 100 * names.length + i;
      const { scene, nodes } = makeHumanoid(seed, { names, looseFeet: i === 0 });
      const found = findHumanoid(scene);
      for (const role of Object.keys({ ...nodes, ...found }).filter((key) => ROLES.test(key))) {
        assert.ok(found[role] === nodes[role], `${names}, seed ${seed}: ${role} is ${found[role]?.name}`);
      }
    }
  }
});

test('a walk keeps its directions, twists, footholds and travel between any two humanoids', () => {
  for (let seed = 0; seed < 30; seed++) {
    const [source, target] = [makeHumanoid(2 * seed), makeHumanoid(2 * seed + 1, { looseFeet: seed % 5 === 0 })];
    assertFollows(source, target, walkOn(source, target), `seed ${seed}`);
  }
});

test('very short legs on wide hips follow long legs, and the other way round', () => {
  const stocky = makeHumanoid(1, { leg: 0.37, thighShare: 0.58, hipWidth: 0.17, trunk: 0.6, arm: 0.5, tail: false, skirt: false, names: 'none' });
  const tall = makeHumanoid(2, { leg: 1, thighShare: 0.48 });
  assertFollows(tall, stocky, walkOn(tall, stocky));
  assertFollows(stocky, tall, walkOn(stocky, tall));
});

test('limbs may rest differently on each side, whichever way the model faces', () => {
  const about = (x, z) => new THREE.Quaternion().setFromEuler(new THREE.Euler(x, 0, z));
  for (let seed = 0; seed < 4; seed++) {
    const [source, target] = [makeHumanoid(seed), makeHumanoid(20 + seed, { names: 'unreal', skinned: false, facing: 37 * seed })];
    target.setPose({ leftUpperArm: about(0, -1), rightUpperArm: about(0, 0.3), leftUpperLeg: about(0, 0.25), leftFoot: about(0, -0.25) });
    assertFollows(source, target, walkOn(source, target), `seed ${seed}`);
  }
});

test('a looping clip still loops', () => {
  const clip = walkOn(makeHumanoid(3, { thighShare: 0.45 }), makeHumanoid(4, { thighShare: 0.56 }));
  for (const { name, values } of clip.tracks) if (name.endsWith('quaternion')) near(values.slice(-4), values.slice(0, 4), 1e-4);
});

test('neither model is changed, and a model that is moved or playing gives the same clip', () => {
  for (const skinned of [true, false]) {
    const [source, target] = [5, 6].map((seed) => makeHumanoid(seed, { skinned }));
    const [walk, before] = [source.walk(), [source, target].map(transformsOf)];
    const again = () => retarget([walk], { from: source.scene, to: target.scene })[0];
    const clip = again();
    assert.deepEqual([source, target].map(transformsOf), before);

    const animator = createAnimator();
    const models = [[source, walk], [target, clip]].map(([{ scene }, own]) => {
      scene.position.set(3, 4, 5);
      scene.rotation.set(1, 2, 3);
      scene.scale.setScalar(7);
      const model = animateModel(animator, scene, [own]);
      model.play('Walk');
      return model;
    });
    animator.step(300);
    assert.deepEqual(keysOf(again()), keysOf(clip));
    for (const model of models) model.dispose();
    assert.deepEqual(keysOf(again()), keysOf(clip));
    animator.dispose();
  }
});

test('a skinned model that AnimationMixer has posed is measured in its bind pose', () => {
  for (let seed = 0; seed < 4; seed++) {
    const pair = [7, 8].map((first) => makeHumanoid(first + 2 * seed, { skinned: true }));
    const walks = pair.map((humanoid) => humanoid.walk());
    const mixers = pair.map(({ scene }) => new THREE.AnimationMixer(scene));
    mixers.forEach((mixer, i) => mixer.clipAction(walks[i]).play().getMixer().update(0.3 + 0.4 * i));
    const [clip] = retarget([walks[0]], { from: pair[0].scene, to: pair[1].scene });
    for (const mixer of mixers) mixer.stopAllAction();
    assertFollows(...pair, clip, `seed ${seed}`);
  }
});

/** Retargets a walk while AnimationMixer holds one of the two humanoids at a time of its own walk. */
function walkWhilePosed(source, target, posed, time) {
  const walk = source.walk();
  const mixer = new THREE.AnimationMixer(posed.scene);
  mixer.clipAction(posed.walk()).play();
  mixer.update(time);
  try {
    return retarget([walk], { from: source.scene, to: target.scene })[0];
  } finally {
    mixer.stopAllAction();
  }
}

test("a skeleton with no skin that AnimationMixer has posed is measured by its bones' axes", () => {
  for (let seed = 0; seed < 16; seed++) {
    const posed = makeHumanoid(10 + seed, { names: 'mixamo', skinned: false, axes: 'rigged', facing: 90 * seed, zUp: false, fingers: false });
    const pair = seed % 2 ? [posed, makeHumanoid(seed)] : [makeHumanoid(seed), posed];
    assertFollows(...pair, walkWhilePosed(...pair, posed, 0.13 * seed), `seed ${seed}`);
  }
});

test('a posed skeleton is refused if neither a skin nor its axes show its rest pose', () => {
  const [plain, posed] = [makeHumanoid(1), makeHumanoid(2, { names: 'mixamo', skinned: false, axes: true })];
  assert.match(thrown(() => walkWhilePosed(plain, posed, posed, 0.3)).message, /`to` cannot be measured: it is in the middle of a clip.*stop its clips/);
  assert.match(thrown(() => walkWhilePosed(posed, plain, posed, 0.3)).message, /`from` cannot be measured/);
});

test('a posed skeleton is refused if its limbs have arbitrary rolls', () => {
  for (const rolled of [/./, /^(left|right)/, /Arm|Hand/, /Leg|Foot/]) {
    for (let seed = 0; seed < 4; seed++) {
      const posed = makeHumanoid(seed, { names: 'mixamo', skinned: false, axes: 'rigged', rolled });
      assert.match(thrown(() => walkWhilePosed(makeHumanoid(1), posed, posed, 0.3)).message, /`to` cannot be measured/);
    }
  }
});

test('with no names, toes or bends, thumbs show which way a humanoid faces, and without them it is refused', () => {
  for (const facing of [0, 180]) {
    const [withThumbs, { scene, nodes }] = [true, false].map((fingers) => {
      const humanoid = makeHumanoid(5, { names: 'none', skinned: false, ends: false, controls: false, elbow: 0, zUp: false, facing, fingers });
      for (const side of SIDES) humanoid.nodes[`${side}Toes`].removeFromParent();
      return humanoid;
    });
    assert.equal(findHumanoid(withThumbs.scene).leftFoot, withThumbs.nodes.leftFoot);
    assert.match(thrown(() => findHumanoid(scene)).message, /which way it faces; name its leftHand/);
    const clip = walkOn(makeHumanoid(1, NAMED), { scene }, { map: { leftHand: nodes.leftHand.name } });
    assert.ok(clip.tracks.some(({ name }) => name.startsWith(nodes.rightFoot.name)));
  }
});

test('a humanoid that sits with its arms forward is not taken for an animal', () => {
  const seated = makeHumanoid(1, { names: 'mixamo', skinned: false, zUp: false });
  const about = (x, y) => new THREE.Quaternion().setFromEuler(new THREE.Euler(x, y, 0));
  const [thigh, shin] = [about(-1.6, 0), about(0.8, 0)];
  seated.setPose({ leftUpperLeg: thigh, rightUpperLeg: thigh, leftLowerLeg: shin, rightLowerLeg: shin, leftUpperArm: about(0.3, -1.5), rightUpperArm: about(0.3, 1.5) });
  assert.equal(findHumanoid(seated.scene).leftFoot, seated.nodes.leftFoot);
});

test('a source whose bones all lie along one axis at rest is measured in its first clip', () => {
  for (let seed = 0; seed < 4; seed++) {
    const source = makeHumanoid(seed, { names: 'bvh', skinned: false, axes: 'rigged', facing: 0, zUp: false, fingers: false });
    const [target, walk] = [makeHumanoid(10 + seed), source.walk()];
    for (const bone of Object.values(source.nodes)) bone.quaternion.identity();
    assertFollows(source, target, retarget([walk], { from: source.scene, to: target.scene })[0], `seed ${seed}`);
    assert.match(thrown(() => walkOn(target, source)).message, /`to` cannot be measured: its bones have no rotations/);
  }
});

test('hips that must turn to keep the feet in place do not twitch', () => {
  const stocky = makeHumanoid(1, { leg: 0.37, thighShare: 0.6, hipWidth: 0.17, names: 'mixamo', axes: false, twists: '' });
  const tall = makeHumanoid(2, { leg: 1, thighShare: 0.45, hipWidth: 0.08 });
  const walk = stocky.walk();
  // Wide hips that sway move the feet much further than narrow hips do.
  const { values, times } = walk.tracks.find(({ name }) => name === `${stocky.nodes.hips.name}.quaternion`);
  times.forEach((time, i) => new THREE.Quaternion().setFromEuler(new THREE.Euler(0, 0.5 * Math.cos(2 * Math.PI * time), 0)).toArray(values, 4 * i));
  const [clip] = retarget([walk], { from: stocky.scene, to: tall.scene });
  const [expected, actual] = [record(stocky, walk, 60), record(tall, clip, 60)];
  const tilts = actual.map(({ hips }, i) => hips.rotation.multiply(expected[i].hips.rotation.invert()));
  assert.ok(tilts.some((tilt) => tilt.angleTo(new THREE.Quaternion()) > 0.2));
  const fastest = Math.max(...tilts.slice(1).map((tilt, i) => THREE.MathUtils.radToDeg(tilt.angleTo(tilts[i]))));
  assert.ok(fastest < 6, `${fastest} degrees in a frame`);
  sameTurn(tilts[0], tilts.at(-1), 1e-3);
});

test('in a Rigify rig with its controls, the deforming bones move, also those that hang from controls', () => {
  const [source, target] = [makeHumanoid(1), makeHumanoid(2, { names: 'rigify', spines: 3, shoulders: true, skinned: false, tail: true })];
  const { nodes, scene } = target;
  scene.updateMatrixWorld();
  const [, , chest] = chain(nodes.root, ['torso', 'hips', 'chest', 'neck', 'head'], nodes.hips.position.clone().divideScalar(3));
  for (const key of ['leftUpperLeg', 'rightUpperLeg', 'leftShoulder', 'rightShoulder', 'leftUpperArm', 'rightUpperArm', 'tail0']) chest.attach(nodes[key]);
  const found = findHumanoid(scene);
  for (const role of ['hips', 'spine', 'head', 'leftShoulder']) assert.equal(found[role].name, nodes[role].name);
  const clip = walkOn(source, target);
  assertFollows(source, target, clip);

  const gap = () => (scene.updateMatrixWorld(), target.read('tail0').position.distanceTo(target.read('hips').position));
  const atRest = gap();
  new THREE.AnimationMixer(scene).clipAction(clip).play().getMixer().update(0.7);
  near(gap(), atRest, 1e-4);
});

test('a mirrored armature plays the mirror image', () => {
  const [source, plain, mirrored] = [1, 2, 2].map((seed) => makeHumanoid(seed, { names: 'none', skinned: false }));
  mirrored.scene.children[0].scale.x *= -1;
  const [expected, actual] = [plain, mirrored].map((target) => walkOn(source, target).tracks);
  expected.forEach(({ values }, i) => near(actual[i].values, values, 1e-3 * Math.max(1, ...values.map(Math.abs))));
});

/** A BVH of a humanoid whose bones have no axes of their own. As is usual, it rests with its hips at the origin. */
function bvhOf(humanoid) {
  const { hips } = humanoid.nodes;
  const bones = [];
  const write = (bone) => {
    bones.push(bone);
    const head = bone === hips ? ['ROOT', '0 0 0', '6 Xposition Yposition Zposition'] : ['JOINT', bone.position.toArray().join(' '), '3'];
    const inside = bone.children.map(write).join('\n') || 'End Site\n{\nOFFSET 0 0 0.01\n}';
    return `${head[0]} ${bone.name}\n{\nOFFSET ${head[1]}\nCHANNELS ${head[2]} Zrotation Xrotation Yrotation\n${inside}\n}`;
  };
  const hierarchy = write(hips);
  const mixer = new THREE.AnimationMixer(humanoid.scene);
  mixer.clipAction(humanoid.walk()).play();
  const frames = Array.from({ length: 31 }, (_, i) => {
    mixer.setTime(Math.min(i / 30, 1 - 1e-9));
    const angles = bones.map(({ quaternion }) => new THREE.Euler().setFromQuaternion(quaternion, 'ZXY'));
    return [...hips.position, ...angles.flatMap(({ x, y, z }) => [z, x, y].map(THREE.MathUtils.radToDeg))].join(' ');
  });
  mixer.stopAllAction();
  return `HIERARCHY\n${hierarchy}\nMOTION\nFrames: 31\nFrame Time: ${1 / 30}\n${frames.join('\n')}\n`;
}

test('a BVH is put on the ground, also while it plays', () => {
  const source = makeHumanoid(1, { names: 'bvh', axes: false, armDrop: 0, elbow: 0, unit: 100, armatureScale: 1, facing: 0, zUp: false, controls: false });
  const target = makeHumanoid(2);
  const bvh = new BVHLoader().parse(bvhOf(source));
  assertFollows(source, target, retarget([bvh.clip], { from: bvh, to: target.scene })[0]);
  const [hips] = bvh.skeleton.bones;
  new THREE.AnimationMixer(hips).clipAction(bvh.clip).play().getMixer().update(0.2);
  assertFollows(source, target, retarget([bvh.clip], { from: hips, to: target.scene })[0]);
});

test('the clips play in animateModel, and come back from GLTFExporter', async () => {
  const [source, target] = [makeHumanoid(1), makeHumanoid(2, { ...NAMED, unit: 1 })];
  const still = new THREE.AnimationClip('Still', 2, [new THREE.QuaternionKeyframeTrack(`${source.nodes.head.name}.quaternion`, [0], [0, 0, 0, 1])]);
  const clips = retarget([source.walk(), still], { from: source.scene, to: target.scene });
  assert.deepEqual(clips.map((clip) => [clip instanceof THREE.AnimationClip, clip.name, clip.duration, clip.validate()]), [[true, 'Walk', 1, true], [true, 'Still', 2, true]]);
  const { animations } = await new GLTFLoader().parseAsync(await exportScene(target.scene, { binary: true, animations: clips }), '');
  assertFollows(source, target, animations[0]);
  assert.equal(animations[1].duration, 2);

  const [, { leftHand }] = record(target, clips[0], 2);
  const animator = createAnimator();
  animateModel(animator, target.scene, clips).play('Walk');
  animator.step(500);
  target.scene.updateMatrixWorld();
  near(target.read('leftHand').position, leftHand.position, 1e-4);
  animator.dispose();
});

test('a step stays a step, and an additive clip stays additive', () => {
  const [source, target] = [1, 2].map((seed) => makeHumanoid(seed, { ...NAMED, armDrop: 30 }));
  const { name, quaternion } = source.nodes.head;
  const nod = new THREE.Quaternion(0.3, 0, 0, 1).normalize();
  const stepped = new THREE.QuaternionKeyframeTrack(`${name}.quaternion`, [0, 0.5], [quaternion, quaternion.clone().multiply(nod)].flatMap((q) => q.toArray()), THREE.InterpolateDiscrete);
  const added = new THREE.QuaternionKeyframeTrack(`${name}.quaternion`, [0, 1], [0, 0, 0, 1, ...nod.toArray()]);
  const clips = [new THREE.AnimationClip('Step', 1, [stepped]), new THREE.AnimationClip('Add', 1, [added], THREE.AdditiveAnimationBlendMode)];
  retarget(clips, { from: source.scene, to: target.scene }).forEach((clip, i) => {
    const [expected, actual] = [record(source, clips[i], 100), record(target, clip, 100)];
    assert.equal(clip.blendMode, clips[i].blendMode);
    for (const frame of [0, 49, 51, 100]) sameTurn(actual[frame].head.rotation, expected[frame].head.rotation, 1e-3);
  });
});

test('a map overrides single bones, names missing ones, and adds others', () => {
  const [source, target] = [1, 2].map((seed) => makeHumanoid(seed, { ...NAMED, necks: 2, tail: true }));
  const moves = (clip, node) => clip.tracks.some(({ name }) => name === `${node.name}.quaternion`);
  for (const key of [source.nodes.head.name, 'head']) {
    const clip = walkOn(source, target, { map: { [key]: target.nodes.neck1.name, [source.nodes.tail1.name]: target.nodes.tail2.name } });
    assert.deepEqual([target.nodes.head, target.nodes.tail2].map((node) => moves(clip, node)), [false, true]);
    const turn = (humanoid, played, key) => record(humanoid, played, 4)[1][key].rotation;
    sameTurn(turn(target, clip, 'head'), turn(source, source.walk(), 'head'), 1e-3);
  }

  const { head } = target.nodes;
  head.name = 'Crown';
  target.nodes.neck.removeFromParent();
  target.nodes.root.add(head);
  const torso = new THREE.Group().add(target.nodes.root);
  const error = thrown(() => retarget([source.walk()], { from: source.scene, to: torso }));
  assert.match(error.message, /`to` is not a whole humanoid: no bone was found for head\. .*map: \{ head: 'itsBone' \}/);
  assert.ok(moves(retarget([source.walk()], { from: source.scene, to: torso, map: { head: 'Crown' } })[0], head));
  assert.equal(findHumanoid(torso, { bones: { head: 'Crown' } }).head, head);
});

test('a skeleton that is not humanoid is refused, unless a map pairs its bones', () => {
  const humanoid = makeHumanoid(1);
  for (const names of ['mixamo', 'none']) {
    const { scene } = quadruped(2, { names, hair: false, skirt: false });
    assert.match(thrown(() => findHumanoid(scene)).message, /not a whole humanoid: .*hips, spine, head, leftUpperLeg.*bones: \{/);
    assert.match(thrown(() => retarget([humanoid.walk()], { from: humanoid.scene, to: scene })).message, /leftUpperLeg.*map: \{/);
    assert.match(thrown(() => retarget([], { from: humanoid.scene, to: scene })).message, /leftUpperLeg/);
  }

  // The second snake is twice as long, and lies along another axis.
  const [from, to] = [new THREE.Group(), new THREE.Group()];
  chain(from, ['a', 'b', 'c'], new THREE.Vector3(0, 0, 1));
  const [, , tip] = chain(to, ['x', 'y', 'z'], new THREE.Vector3(2, 0, 0));
  const clip = new THREE.AnimationClip('Rear', 1, [
    new THREE.VectorKeyframeTrack('a.position', [0, 1], [0, 0, 1, 0, 0, 2]),
    new THREE.QuaternionKeyframeTrack('b.quaternion', [0, 1], [0, 0, 0, 1, -Math.SQRT1_2, 0, 0, Math.SQRT1_2]),
  ]);
  const [made] = retarget([clip], { from, to, map: { a: 'x', b: 'y', c: 'z' } });
  new THREE.AnimationMixer(to).clipAction(made).play().getMixer().update(1 - 1e-7);
  near(tip.getWorldPosition(new THREE.Vector3()), [6, 2, 0], 1e-3);
});

test('wrong input names its cause, and no call leaves memory behind', () => {
  const [source, target] = [1, 2].map((seed) => makeHumanoid(seed, NAMED));
  const [clips, from, to] = [[source.walk()], source.scene, target.scene];
  const broken = source.walk();
  broken.tracks[3].values[0] = NaN;
  const unrelated = makeHumanoid(3, { names: 'none' }).scene;
  unrelated.children[0].name = source.nodes.root.name;
  const cases = [
    [() => retarget(clips[0], { from, to }), /list of AnimationClips/],
    [() => retarget(clips), /from: expected a model/],
    [() => retarget(clips, { from, to: {} }), /to: expected a model/],
    [() => retarget(clips, { from, to, map: [] }), /a map is an object/],
    [() => retarget(clips, { from, to, map: { Tail: 'head' } }), /no bone of `from` named "Tail"/],
    [() => retarget(clips, { from, to, map: { head: 'Crown' } }), /no bone of `to` named "Crown"/],
    [() => retarget(clips, { from: makeHumanoid(3, { names: 'none' }).scene, to }), /not for the bones of `from`/],
    [() => retarget(clips, { from: unrelated, to }), /not for the bones of `from`/],
    [() => retarget([...clips, broken], { from, to }), /clip "Walk", track ".*quaternion"/],
    [() => findHumanoid(to, { bones: { lefthand: 'root' } }), /"lefthand" is not a role, such as "leftHand"/],
    [() => findHumanoid(to, { bones: { leftHand: 'Paw' } }), /no node "Paw"/],
  ];
  const before = heapInUse(memory);
  for (const [call, message] of cases) assert.match(thrown(call).message, message);
  retarget(clips, { from, to });
  assert.deepEqual(retarget([], { from, to }), []);
  assert.equal(heapInUse(memory), before);
});

test('bones with no names, or with one name, are moved by their uuids', () => {
  const [source, target] = [makeHumanoid(1), makeHumanoid(2)];
  for (const [i, bone] of Object.values(target.nodes).entries()) bone.name = ['', 'Bone', 'a:b'][i % 3];
  assertFollows(source, target, walkOn(source, target));
  for (const side of SIDES) assert.equal(findHumanoid(target.scene)[`${side}Hand`], target.nodes[`${side}Hand`]);
});

test('addClips adds and replaces clips while the model plays, and removeClip frees one', () => {
  const [source, target] = [makeHumanoid(1), makeHumanoid(2, NAMED)];
  const walk = walkOn(source, target);
  const [, half] = record(target, walk, 2);
  const prop = Object.assign(new THREE.Object3D(), { name: 'Prop' });
  const slide = (x) => new THREE.AnimationClip('Slide', 1, [new THREE.VectorKeyframeTrack('Prop.position', [0, 1], [0, 0, 0, x, 0, 0])]);
  const animator = createAnimator();
  const model = animateModel(animator, target.scene.add(prop), []);
  model.addClips([walk]);
  model.play('Walk');
  animator.step(250);
  model.addClips([slide(4)]);
  model.add('Slide');
  model.addClips([slide(-8)]);
  animator.step(250);
  target.scene.updateMatrixWorld();
  near([prop.position.x, ...target.read('leftHand').position], [1, ...half.leftHand.position], 1e-4);
  assert.deepEqual(model.clips, [{ name: 'Walk', duration: 1000 }, { name: 'Slide', duration: 1000 }]);

  const used = [];
  for (let i = 1; i <= 8; i++) {
    model.addClips([slide(i)]);
    model.play('Slide');
    animator.step(500);
    near(prop.position.x, i / 2);
    if (i % 2) model.removeClip('Slide');
    animator.step(0);
    near(prop.position.x, i % 2 ? 0 : i / 2);
    used.push(heapInUse(memory));
  }
  assert.deepEqual(used.slice(-2), used.slice(-4, -2));
  assert.ok(used.at(-2) < used.at(-1));

  model.removeClip('Walk');
  assert.match(thrown(() => model.play('Walk')).message, /no clip "Walk"; the model has Slide/);
  assert.match(thrown(() => model.removeClip('Walk')).message, /no clip "Walk"/);
  assert.match(thrown(() => model.addClips(walk)).message, /list of AnimationClips/);
  model.dispose();
  assert.match(thrown(() => model.addClips([walk])).message, /disposed/);
  animator.dispose();
});
