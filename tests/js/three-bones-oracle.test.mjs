// Seeded scripts mix clips with what three.js code does to bones and skeletons. Each script runs on two copies of a model,
// one under AnimationMixer and one under animateModel. Whatever the script reads, and all that is drawn, must agree.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { CCDIKSolver } from 'three/examples/jsm/animation/CCDIKSolver.js';
import * as SkeletonUtils from 'three/examples/jsm/utils/SkeletonUtils.js';
import { animateModel, createAnimator } from 'inbetween/three';
import { copyOf } from '../support/poses.mjs';
import { loadModel, nodesOf, skeletonsOf } from '../support/scenes.mjs';
import { seeded } from './support/checks.mjs';

const SEEDS = Number(process.env.SEEDS ?? 150);
const ACTIONS_PER_SCRIPT = 40;
const TOLERANCE = 2e-3;

const source = await loadModel('armed');
// The toes' tracks hold still for a while. There, rounding alone decides whether AnimationMixer writes over the user's value.
for (const clip of source.animations) clip.tracks = clip.tracks.filter(({ name }) => !name.includes('Toe'));

/** A copy in a scene, and what the actions need of it. `clips` plays its clips. An armature holds the bones and the skin, as in a glTF. */
function makeSide(makeClips, hasArmature) {
  const root = copyOf(source.scene);
  const scene = new THREE.Scene().add(root);
  const mesh = root.getObjectByName('Body');
  const nodes = nodesOf(mesh.skeleton.bones[0]);
  if (hasArmature) {
    const group = Object.assign(new THREE.Group(), { name: 'Skins' }).translateZ(0.2).add(mesh);
    const armature = Object.assign(new THREE.Object3D(), { name: 'Armature' }).rotateY(0.3).add(group, nodes[0]);
    root.add(armature);
    // The scripts pick these as often as all the bones.
    nodes.push(...nodes.map((_, i) => [armature, group, mesh][i % 3]));
  }
  // These references are older than the model.
  const held = nodes.map(({ position, quaternion, rotation, scale, matrix, matrixWorld }) => ({ position, quaternion, rotation, scale, matrix, matrixWorld }));
  mesh.skeleton.boneInverses = mesh.skeleton.boneInverses.map((matrix) => matrix.clone());
  return { scene, root, mesh, nodes, held, heard: [], playing: new Set(), clips: makeClips(root) };
}

function mixerClips(root) {
  const mixer = new THREE.AnimationMixer(root);
  return {
    step: (ms) => mixer.update(ms / 1000),
    play(clip, weight) {
      mixer.clipAction(clip).setEffectiveWeight(weight).play();
      mixer.update(0);
    },
    stop(clip) {
      mixer.clipAction(clip).stop();
      mixer.update(0);
    },
  };
}

function engineClips(root, animator, options) {
  const model = animateModel(animator, root, source.animations, options);
  return { step: (ms) => animator.step(ms), play: (clip, weight) => model.add(clip, { weight }), stop: (clip) => model.stop(clip) };
}

const pick = (list, random) => list[Math.floor(random(0, list.length))];
const vector = (random, size = 0.3) => new THREE.Vector3(random(-size, size), random(-size, size), random(-size, size));
const rotation = (random) => new THREE.Quaternion().setFromAxisAngle(vector(random).normalize(), random(-1, 1));
const rigid = (random) => new THREE.Matrix4().compose(vector(random), rotation(random), new THREE.Vector3(1, 1, 1));
const asMatrix = (euler) => new THREE.Matrix4().makeRotationFromEuler(euler).elements;
const worldMatrices = (root) => nodesOf(root).flatMap(({ matrixWorld }) => matrixWorld.elements);

/** What a renderer does. It reads no bone, so every bone stays kept. */
function render({ scene }) {
  scene.updateMatrixWorld();
  const skeletons = skeletonsOf(scene);
  for (const skeleton of skeletons) skeleton.update();
  return [...skeletons.flatMap(({ boneMatrices }) => [...boneMatrices]), ...nodesOf(scene).flatMap((node) => (node.isMesh ? [...node.matrixWorld.elements, ...(node.bindMatrixInverse?.elements ?? [])] : []))];
}

/** Each takes a side, one of its nodes and a generator, and returns the numbers that it has read. */
const FRAME_ACTIONS = {
  step: ({ clips }, node, random) => void clips.step(random(1, 120)),
  render,
  frame: (side, node, random) => FRAME_ACTIONS.step(side, node, random) ?? render(side),
};

const ACTIONS = {
  /** Stopping an action reorders the mixer's others, and the order matters for three rotations. So at most two clips play. */
  toggleClip({ clips, playing }, node, random) {
    const clip = pick(source.animations, random);
    const stopped = playing.has(clip) ? clip : playing.size === 2 && [...playing][0];
    if (playing.delete(stopped)) {
      clips.stop(stopped);
    } else {
      playing.add(clip);
      clips.play(clip, pick([1, 1, 0.4], random));
    }
  },
  moveRoot: ({ root }, node, random) => void root.applyMatrix4(rigid(random)),
  wait(side) {
    for (let frame = 0; frame < 70; frame++) {
      side.scene.updateMatrixWorld();
      side.mesh.skeleton.update();
    }
  },

  readTransform: (side, node) => [...node.position, ...node.scale, ...asMatrix(node.rotation)],
  readMatrix: (side, node) => node.matrix.toArray(),
  readWorldMatrix: (side, node) => node.matrixWorld.toArray(),
  readHeld: ({ held }, node, random) => pick(held, random)[pick(['position', 'scale', 'matrix', 'matrixWorld'], random)].toArray(),
  getWorldPosition: (side, node) => node.getWorldPosition(new THREE.Vector3()).toArray(),
  serialise: (side, node, random) => Object.values(pick([structuredClone, (part) => ({ ...part }), (part) => JSON.parse(JSON.stringify(part))], random)(node.position)),
  toJSON: (side, node) => node.toJSON().object.matrix,
  clone: (side, node) => worldMatrices(node.clone()),
  cloneModel({ root, mesh }) {
    if (!mesh.skeleton.bones.every((bone) => nodesOf(root).includes(bone))) return [];
    return render({ scene: SkeletonUtils.clone(root) });
  },
  measure: ({ root }) => Object.values(new THREE.Box3().setFromObject(root, true)).flatMap((corner) => corner.toArray?.() ?? []),
  helper({ root }) {
    const helper = new THREE.SkeletonHelper(root);
    helper.updateMatrixWorld();
    return [...helper.geometry.attributes.position.array];
  },

  setPosition: (side, node, random) => void node.position.copy(vector(random)),
  setScale: (side, node, random) => void node.scale.setScalar(random(0.8, 1.2)),
  setAngle: (side, node, random) => void (node.rotation.x = random(-1, 1)),
  setOrder: (side, node) => void node.rotation.reorder('YXZ'),
  rotate: (side, node, random) => void node.applyQuaternion(rotation(random)),
  lookAt: (side, node, random) => void node.lookAt(vector(random, 5)),
  writeHeld: ({ held }, node, random) => void pick(held, random).quaternion.copy(rotation(random)),
  listen({ heard }, { quaternion }) {
    const callback = quaternion._onChangeCallback;
    const index = heard.push(0) - 1;
    quaternion._onChange(() => {
      callback();
      heard[index] = Math.abs(quaternion.w);
    });
    quaternion.copy(quaternion);
  },
  readHeard: ({ heard }) => [...heard],

  applyMatrix: (side, node, random) => void node.applyMatrix4(rigid(random)),
  toggleAutoUpdate: (side, node) => void (node.matrixAutoUpdate = !node.matrixAutoUpdate),
  toggleWorldAutoUpdate: (side, node) => void (node.matrixWorldAutoUpdate = !node.matrixWorldAutoUpdate),
  setMatrix: (side, node, random) => void Object.assign(node, { matrixAutoUpdate: false, matrix: rigid(random) }),
  setPivot: (side, node, random) => void (node.pivot = vector(random)),
  ragdoll({ mesh }, node, random) {
    node.matrixWorld.copy(rigid(random));
    mesh.skeleton.update();
    return [...mesh.skeleton.boneMatrices];
  },
  updateNode: (side, node) => void node.updateMatrixWorld(true),
  updateWorldMatrix: (side, node, random) => void node.updateWorldMatrix(random() < 0.5, random() < 0.5),

  add: (side, node, random) => void node.add(new THREE.Mesh().translateX(random())),
  attach: ({ scene }, node, random) => void node.attach(scene.add(new THREE.Mesh().translateX(random())).children.at(-1)),
  splice: (side, node, random) => void node.children.splice(0, 0, Object.assign(new THREE.Mesh().translateY(random()), { parent: node })),
  swapChild: (side, node) => void node.remove(...node.children.filter(({ isMesh }) => isMesh).slice(0, 1)).add(new THREE.Mesh()),
  reparent({ nodes, scene }, node, random) {
    const parent = pick([scene, pick(nodes, random)], random);
    if (!nodesOf(node).includes(parent)) parent.add(node);
  },

  pose: ({ mesh }) => void mesh.skeleton.pose(),
  calculateInverses: ({ mesh }) => void mesh.skeleton.calculateInverses(),
  editInverse: ({ mesh }, node, random) => void pick(mesh.skeleton.boneInverses, random).multiply(rigid(random)),
  replaceBone: ({ mesh }, node, random) => void (node.isBone && (mesh.skeleton.bones[Math.floor(random(1, 9))] = node)),
  bindNewSkin({ root, mesh }) {
    const coat = new THREE.SkinnedMesh(mesh.geometry);
    root.add(coat);
    coat.bind(mesh.skeleton.clone(), mesh.bindMatrix);
  },
  reach({ mesh }) {
    const indexOf = (name) => mesh.skeleton.bones.findIndex((bone) => bone.name === name);
    const [target, effector, ...links] = ['Head', 'RightHand', 'RightForeArm', 'RightArm'].map(indexOf);
    const { bones } = mesh.skeleton;
    if (target < 0 || [effector, links[0]].some((index, i) => !bones[index] || bones[index].parent !== bones[links[i]])) return;
    new CCDIKSolver(mesh, [{ target, effector, links: links.map((index) => ({ index })), iteration: 2, maxAngle: 0.3 }]).update();
  },
};

const SKIN_ACTIONS = {
  toggleBindMode: ({ mesh }) => void (mesh.bindMode = mesh.bindMode === THREE.AttachedBindMode ? THREE.DetachedBindMode : THREE.AttachedBindMode),
  rebind: ({ mesh }, node, random) => void mesh.bind(mesh.skeleton, rigid(random)),
  freezeSkin: ({ mesh }) => void (mesh.updateMatrixWorld = () => {}),
};

function runScript(seed, { options, hasArmature } = {}) {
  const random = seeded(seed * 7919);
  const animator = createAnimator();
  const sides = [makeSide(mixerClips, hasArmature), makeSide((root) => engineClips(root, animator, options), hasArmature)];
  // Each script uses a few kinds of action, so that some leave most bones kept.
  const kinds = ['toggleClip', ...Array.from({ length: 5 }, () => pick(Object.keys(ACTIONS), random))];
  if (hasArmature) kinds.push(pick(Object.keys(SKIN_ACTIONS), random));
  const done = [];
  function run(name, action) {
    const index = Math.floor(random(0, sides[0].nodes.length));
    const actionSeed = Math.floor(random(1e6, 1e9));
    const [wanted = [], found = []] = sides.map((side) => action(side, side.nodes[index], seeded(actionSeed)));
    done.push(name in FRAME_ACTIONS ? name : `${name}(${sides[0].nodes[index].name})`);
    assert.equal(found.length, wanted.length);
    const wrong = wanted.findIndex((number, i) => number !== found[i] && !(Math.abs(number - found[i]) <= TOLERANCE * Math.max(1, Math.abs(number))));
    if (wrong >= 0) assert.fail(`seed ${seed}: number ${wrong} is ${found[wrong]}, not ${wanted[wrong]}, after ${done.join(' ')}`);
  }
  run('toggleClip', ACTIONS.toggleClip);
  for (let i = 0; i < ACTIONS_PER_SCRIPT; i++) {
    const name = pick(random() < 0.55 ? Object.keys(FRAME_ACTIONS) : kinds, random);
    run(name, FRAME_ACTIONS[name] ?? ACTIONS[name] ?? SKIN_ACTIONS[name]);
  }
  run('frame', FRAME_ACTIONS.frame);
  run('readAll', ({ nodes }) => nodes.flatMap(({ matrix, matrixWorld }) => [...matrix.elements, ...matrixWorld.elements]));
  animator.dispose();
}

test('code that works beside AnimationMixer gives the same results beside animateModel', () => {
  for (let seed = 1; seed <= SEEDS; seed++) runScript(seed);
  // These set a manual matrix and then measure the model, which depends on `matrixWorldNeedsUpdate`.
  for (const seed of [1144, 1303]) runScript(seed);
});

test("and with bones: 'objects'", () => {
  for (let seed = 1; seed <= SEEDS / 5; seed++) runScript(seed, { options: { bones: 'objects' } });
});

test('and with an armature, whose skinned mesh the engine keeps too', () => {
  for (let seed = 1; seed <= SEEDS; seed++) runScript(seed, { hasArmature: true });
});
