// Random humanoids, with the truth about each: which node has which role, and how each bone lies in the standard T-pose.
// A pose is given for that T-pose, so it means the same on every one of them.
import assert from 'node:assert/strict';
import * as THREE from 'three';
import { exportScene } from '../../support/character.mjs';
import { seeded } from './checks.mjs';

const { Quaternion, Vector3 } = THREE;
const [X, Y, Z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const about = (axis, degrees) => new Quaternion().setFromAxisAngle(axis, THREE.MathUtils.degToRad(degrees));
const capital = (word) => word[0].toUpperCase() + word.slice(1);

export const SIDES = ['left', 'right'];
const PARTS = ['UpperLeg', 'LowerLeg', 'Foot', 'Toes', 'Shoulder', 'UpperArm', 'LowerArm', 'Hand'];
const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'];

/** The hips, spine, neck and head; the PARTS; a finger's bone; and how a name gets its side. */
const scheme = (trunk, parts, finger, sided, prefix = '') => ({ trunk: trunk.split(' '), parts: parts.split(' '), finger, sided, prefix });
const letter = (side) => side[0].toUpperCase();
export const SCHEMES = {
  mixamo: scheme('Hips Spine Neck Head', 'UpLeg Leg Foot ToeBase Shoulder Arm ForeArm Hand', (name, i) => `Hand${name}${i}`, (name, side) => capital(side) + name, 'mixamorig'),
  rigify: scheme('spine spine00 spine00 spine020', 'thigh shin foot toe shoulder upper_arm forearm hand', (name, i) => `f_${name.toLowerCase()}0${i}`, (name, side) => name + letter(side), 'DEF-'),
  unreal: scheme('pelvis spine_0 neck_0 head', 'thigh calf foot ball clavicle upperarm lowerarm hand', (name, i) => `${name.toLowerCase()}_0${i}`, (name, side) => `${name}_${side[0]}`),
  vroid: scheme('C_Hips C_Spine C_Neck C_Head', PARTS.join(' '), (name, i) => name + i, (name, side) => `${letter(side)}_${name}`, 'J_Bip_'),
  bvh: scheme('Hips Chest Neck Head', 'Hip Knee Ankle Toe Collar Shoulder Elbow Wrist', (name, i) => name + i, (name, side) => capital(side) + name),
  biped: scheme('Pelvis Spine Neck Head', 'Thigh Calf Foot Toe0 Clavicle UpperArm Forearm Hand', (name, i) => `Finger${FINGERS.indexOf(name)}${i}`, (name, side) => `${letter(side)}_${name}`, 'Bip01_'),
  daz: scheme('hip abdomen neck head', 'Thigh Shin Foot Toe Collar Shldr ForeArm Hand', (name, i) => name + i, (name, side) => side[0] + name),
  capitals: scheme('HIPS SPINE NECK HEAD', PARTS.join(' ').toUpperCase(), (name, i) => name.toUpperCase() + i, (name, side) => (side + name).toUpperCase()),
  none: undefined,
};

function chooseTraits(random) {
  const between = (low, high) => low + (high - low) * random();
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const leg = between(0.45, 1);
  return {
    names: pick(...Object.keys(SCHEMES), 'none', 'none', 'none'),
    leg, thighShare: between(0.45, 0.56), hipWidth: between(0.08, 0.15) * leg, trunk: between(0.4, 0.7), arm: between(0.45, 0.7),
    spines: pick(1, 2, 3, 4, 5), necks: pick(0, 1, 1, 2),
    shoulders: random() < 0.7, fingers: random() < 0.5, ends: random() < 0.5, twists: pick('', '', 'chain', 'beside'),
    controls: random() < 0.4, tail: random() < 0.3, skirt: random() < 0.2, hair: random() < 0.3, looseFeet: false,
    armDrop: pick(0, between(20, 70)), elbow: between(0, 25), axes: random() < 0.8, skinned: random() < 0.6,
    unit: pick(1, 100, 0.03), armatureScale: pick(1, 0.01), facing: pick(0, 180, 90, between(0, 360)), zUp: random() < 0.3,
  };
}

/** Each joint has a key, its parent's key, its offset in the T-pose, and a name. The key of a bone with a role is that role. */
function listJoints(traits) {
  const { leg, thighShare, trunk, arm, spines, necks, ends, twists } = traits;
  const names = SCHEMES[traits.names] ?? SCHEMES.mixamo;
  const joints = [];
  const add = (key, parent, offset, name) => {
    joints.push({ key, parent, offset: new Vector3(...offset), name: names.prefix + name });
    return key;
  };
  const chain = (key, parent, first, step, count) => {
    for (let i = 0; i < count; i++) parent = add(`${key}${i}`, parent, i ? step : first, `${key}${i}`);
  };

  add('root', undefined, [0, 0, 0], 'root');
  let top = add('hips', 'root', [0, 1.15 * leg, 0], names.trunk[0]);
  for (let i = 0; i < spines; i++) top = add(i ? `spine${i}` : 'spine', top, [0, (0.75 * trunk) / spines, 0], names.trunk[1] + (i + 1));
  let above = top;
  for (let i = 0; i < necks; i++) above = add(i ? `neck${i}` : 'neck', above, [0, i ? 0.05 : 0.3 * trunk, 0], names.trunk[2] + (i + 7));
  add('head', above, [0, necks ? 0.08 : 0.4 * trunk, 0.01], names.trunk[3]);
  if (ends) add('headEnd', 'head', [0, 0.2, 0], 'HeadTop_End');
  if (traits.tail) chain('tail', 'hips', [0, -0.03, -0.1], [0, -0.08, -0.12], 5);

  for (const side of SIDES) {
    const out = side === 'left' ? 1 : -1;
    const part = (name, parent, offset) => add(side + name, parent, offset, names.sided(names.parts[PARTS.indexOf(name)], side));
    const extra = (name, parent, offset) => add(side + name, parent, offset, names.sided(name, side));
    const twisted = (name, parent, offset) => {
      const half = offset.map((number) => number / 2);
      const twist = twists && extra(`${parent.replace(side, '')}Twist`, parent, half);
      return twists === 'chain' ? part(name, twist, half) : part(name, parent, offset);
    };
    part('UpperLeg', 'hips', [out * traits.hipWidth, -0.05 * leg, 0]);
    const shin = twisted('LowerLeg', `${side}UpperLeg`, [0, -leg * thighShare, 0]);
    const ankle = [out * traits.hipWidth, 0.1 * leg, 0];
    const foot = traits.looseFeet ? part('Foot', 'root', ankle) : part('Foot', shin, [0, -leg * (1 - thighShare), 0]);
    part('Toes', foot, [0, -0.08 * leg, 0.17 * leg]);
    if (ends) extra('Toe_End', `${side}Toes`, [0, 0, 0.08 * leg]);

    const collar = traits.shoulders && part('Shoulder', top, [out * 0.03, 0.2 * trunk, 0]);
    part('UpperArm', collar || top, collar ? [out * 0.15, 0, 0] : [out * 0.18, 0.2 * trunk, 0]);
    part('LowerArm', `${side}UpperArm`, [out * 0.52 * arm, 0, 0]);
    const hand = twisted('Hand', `${side}LowerArm`, [out * 0.48 * arm, 0, 0]);
    if (ends && !traits.fingers) extra('Hand_End', hand, [out * 0.1, 0, 0]);
    for (const [i, finger] of traits.fingers ? FINGERS.entries() : []) {
      const step = i ? [out * 0.03, 0, 0] : [out * 0.02, 0, 0.02];
      const bones = i ? ['Proximal', 'Intermediate', 'Distal'] : ['Metacarpal', 'Proximal', 'Distal'];
      let parent = hand;
      for (const [k, bone] of [...bones, ...(ends ? ['End'] : [])].entries()) {
        const first = i ? [out * 0.09, 0, 0.02 * (2 - i)] : [out * 0.03, -0.01, 0.03];
        parent = add(side + finger + bone, parent, k ? step : first, names.sided(names.finger(finger, k + 1), side));
      }
    }

    if (traits.controls) {
      extra('FootIK', 'root', ankle);
      extra('KneePole', 'root', [out * traits.hipWidth, 0.6 * leg, 0.5]);
      extra('IK_Hand', 'root', [out * (0.18 + arm), 1.15 * leg + 0.95 * trunk, 0]);
    }
    if (traits.skirt) chain(`${side}Skirt`, 'hips', [out * 0.17, -0.02, 0.05], [out * 0.03, -0.15 * leg, 0.02], 4);
    if (traits.hair) chain(`${side}Hair`, 'head', [out * 0.09, 0.12, -0.05], [out * 0.02, -0.12, -0.03], 5);
  }
  return joints;
}

/** Each joint's place and rotation in the standard space. A pose has a rotation for some keys, and may `move` the hips. */
function place(joints, pose) {
  const placed = new Map();
  for (const { key, parent, offset } of joints) {
    const above = placed.get(parent) ?? { position: new Vector3(), rotation: new Quaternion() };
    const position = offset.clone().applyQuaternion(above.rotation).add(above.position);
    if (key === 'hips' && pose.move) position.add(pose.move);
    placed.set(key, { position, rotation: above.rotation.clone().multiply(pose[key] ?? new Quaternion()) });
  }
  return placed;
}

/** A rigger's axes: every bone runs along the same one of its own axes, and each limb has a roll of some right angles. */
function riggedAxes(joints, random) {
  const rightAngles = (axis) => about(axis, 90 * Math.floor(4 * random()));
  const convention = rightAngles(X).multiply(rightAngles(Y)).multiply(rightAngles(Z));
  const [armRoll, legRoll] = [rightAngles(Y), rightAngles(Y)];
  const toes = joints.find(({ key }) => key === 'leftToes').offset.clone().normalize();
  return (key) => {
    const pointing = (direction, roll) => new Quaternion().setFromUnitVectors(Y, direction).multiply(roll).multiply(convention);
    if (key.endsWith('Foot')) return pointing(toes, legRoll);
    if (key.endsWith('Toes')) return pointing(Z, legRoll);
    if (key.includes('Leg')) return about(X, 180).multiply(legRoll).multiply(convention);
    if (key.startsWith('left')) return pointing(X, armRoll);
    return key.startsWith('right') ? pointing(X.clone().negate(), armRoll) : convention.clone();
  };
}

/** The way that a bone runs in the T-pose. */
function directionOf(key, joints) {
  if (key.endsWith('Foot')) return joints.find((joint) => joint.key === 'leftToes').offset.clone().normalize();
  if (key.endsWith('Toes')) return Z;
  return /^(left|right)/.test(key) && !key.includes('Leg') ? X : Y;
}

class Humanoid {
  scene = new THREE.Group();
  /** By key. */
  nodes = {};

  constructor(seed, given) {
    const random = seeded(1 + ((seed * 2654435761) % 2147483646));
    const traits = (this.traits = { ...chooseTraits(random), ...given });
    this.joints = listJoints(traits);
    /** From the standard space to the scene's. */
    this.orientation = about(X, traits.zUp ? 90 : 0).multiply(about(Y, traits.facing));
    const armature = new THREE.Group();
    armature.name = 'Armature';
    armature.quaternion.copy(this.orientation);
    armature.scale.setScalar(traits.armatureScale);
    this.scene.add(armature);
    const anyAxes = () => (traits.axes ? new Quaternion(...[0, 0, 0, 0].map(() => random() - 0.5)).normalize() : new Quaternion());
    const axesOf = traits.axes === 'rigged' ? riggedAxes(this.joints, random) : anyAxes;
    for (const joint of this.joints) {
      joint.axes = axesOf(joint.key);
      if (traits.rolled?.test(joint.key)) joint.axes.premultiply(about(directionOf(joint.key, this.joints), 360 * random()));
      const bone = (this.nodes[joint.key] = new THREE.Bone());
      bone.name = SCHEMES[traits.names] ? joint.name : `node${Math.floor(random() * 1e9)}`;
      const { children } = (this.nodes[joint.parent] ?? armature).add(bone);
      children.splice(Math.floor(random() * children.length), 0, children.pop());
    }
    this.setPose(Object.fromEntries(SIDES.flatMap((side) => {
      const out = side === 'left' ? 1 : -1;
      return [[`${side}UpperArm`, about(Z, -out * traits.armDrop)], [`${side}LowerArm`, about(Y, -out * traits.elbow)]];
    })));
    if (traits.skinned) this.addSkin();
  }

  addSkin() {
    const geometry = new THREE.BufferGeometry().setFromPoints([X, Y, Z]);
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(12), 4));
    geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], 4));
    const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial());
    this.scene.add(mesh).updateMatrixWorld(true);
    mesh.bind(new THREE.Skeleton(Object.values(this.nodes)));
  }

  setPose(pose) {
    const placed = place(this.joints, pose);
    const scale = this.traits.unit / this.traits.armatureScale;
    for (const { key, axes } of this.joints) placed.get(key).rotation.multiply(axes);
    for (const { key, parent } of this.joints) {
      const above = placed.get(parent) ?? { position: new Vector3(), rotation: new Quaternion() };
      const toParent = above.rotation.clone().invert();
      this.nodes[key].position.copy(placed.get(key).position).sub(above.position).applyQuaternion(toParent).multiplyScalar(scale);
      this.nodes[key].quaternion.copy(toParent.multiply(placed.get(key).rotation));
    }
  }

  /** A joint as it now is, in the standard space: its position in leg lengths, and its rotation from the T-pose. */
  read(key) {
    const matrix = this.scene.matrixWorld.clone().invert().multiply(this.nodes[key].matrixWorld);
    const [position, rotation, toStandard] = [new Vector3(), new Quaternion(), this.orientation.clone().invert()];
    matrix.decompose(position, rotation, new Vector3());
    position.applyQuaternion(toStandard).divideScalar(this.traits.unit * this.traits.leg);
    return { position, rotation: rotation.premultiply(toStandard).multiply(this.joints.find((joint) => joint.key === key).axes.clone().invert()) };
  }

  /** A clip of two steps forward, with bent knees and every joint of the trunk and arms turning. A planted foot does not move. */
  walk(name = 'Walk') {
    const rest = Object.values(this.nodes).map((node) => [node, node.position.clone(), node.quaternion.clone()]);
    const times = Array.from({ length: 31 }, (_, i) => i / 30);
    const keys = rest.map(() => [[], []]);
    for (const time of times) {
      this.setPose(walkPose(this.traits, time));
      rest.forEach(([node], i) => [node.position, node.quaternion].forEach((part, k) => keys[i][k].push(...part.toArray())));
    }
    for (const [node, position, quaternion] of rest) {
      node.position.copy(position);
      node.quaternion.copy(quaternion);
    }
    return new THREE.AnimationClip(name, 1, rest.flatMap(([node], i) => [
      new THREE.VectorKeyframeTrack(`${node.name}.position`, times, keys[i][0]),
      new THREE.QuaternionKeyframeTrack(`${node.name}.quaternion`, times, keys[i][1]),
    ]));
  }
}

/** In leg lengths, in one second. */
export const STRIDE = 0.9;

function walkPose({ leg, thighShare, spines }, time) {
  const wave = (degrees, phase = 0) => degrees * Math.sin(2 * Math.PI * (time + phase));
  const drop = 0.14 + 0.04 * Math.cos(4 * Math.PI * time);
  const pose = { move: new Vector3(0, -drop * leg, STRIDE * leg * time), head: about(Y, wave(35, 0.3)).multiply(about(X, 10)) };
  for (let i = 0; i < spines; i++) pose[i ? `spine${i}` : 'spine'] = about(Y, wave(30) / spines).multiply(about(X, 15 / spines));
  for (const [i, side] of SIDES.entries()) {
    const out = 1 - 2 * i;
    // A foot is planted for six tenths of the cycle.
    const phase = (time + i / 2) % 1;
    const swing = Math.max(phase - 0.6, 0) / 0.4;
    const ahead = STRIDE * (0.3 - phase + THREE.MathUtils.smoothstep(swing, 0.15, 0.85));
    const below = 1 - drop - 0.2 * Math.sin(Math.PI * swing);
    const reach = Math.hypot(ahead, below);
    const corner = (a, b) => THREE.MathUtils.radToDeg(Math.acos((a * a + reach * reach - b * b) / (2 * a * reach)));
    const thigh = THREE.MathUtils.radToDeg(Math.atan2(ahead, below)) + corner(thighShare, 1 - thighShare);
    const knee = corner(thighShare, 1 - thighShare) + corner(1 - thighShare, thighShare);
    pose[`${side}UpperLeg`] = about(X, -thigh);
    pose[`${side}LowerLeg`] = about(X, knee);
    pose[`${side}Foot`] = about(X, thigh - knee);
    pose[`${side}UpperArm`] = about(X, wave(50, i / 2)).multiply(about(Z, -out * 60)).multiply(about(X, wave(40, 0.2)));
    pose[`${side}LowerArm`] = about(Y, -out * (50 + wave(40))).multiply(about(X, wave(45, 0.4)));
    pose[`${side}Hand`] = about(Z, wave(30)).multiply(about(X, wave(25, 0.1)));
    pose[`${side}IndexProximal`] = about(Z, -out * (40 + wave(30)));
  }
  return pose;
}

/** `traits` replaces some of the random choices. */
export const makeHumanoid = (seed, traits) => new Humanoid(seed, traits);

/** The joints that a test compares, for each frame of a clip as AnimationMixer plays it. */
export function record(humanoid, clip, frames = 45) {
  const mixer = new THREE.AnimationMixer(humanoid.scene);
  mixer.clipAction(clip).play();
  const keys = ['hips', 'head', ...SIDES.flatMap((side) => [...PARTS, 'IndexProximal'].map((part) => side + part))].filter((key) => humanoid.nodes[key]);
  const recorded = Array.from({ length: frames + 1 }, (_, i) => {
    mixer.setTime(Math.min(i / frames, 1 - 1e-6) * clip.duration);
    humanoid.update?.();
    humanoid.scene.updateMatrixWorld(true);
    return Object.fromEntries(keys.map((key) => [key, humanoid.read(key)]));
  });
  mixer.stopAllAction();
  return recorded;
}

/** The worst differences between two recordings: in degrees, and in leg lengths. */
function compare(source, target) {
  const worst = { direction: 0, rotation: 0, ground: 0, slide: 0, travel: 0 };
  const note = (what, value) => (worst[what] = Math.max(worst[what], value));
  const along = (frame, from, to) => frame[to].position.clone().sub(frame[from].position);
  const level = (a, b) => Math.hypot(a.position.x - b.position.x, a.position.z - b.position.z);
  for (const side of SIDES) {
    const foot = `${side}Foot`;
    let slide = 0;
    source.forEach((a, i) => {
      const b = target[i];
      for (const first of [0, 1, 5, 6]) {
        const [from, to] = [side + PARTS[first], side + PARTS[first + 1]];
        note('direction', THREE.MathUtils.radToDeg(along(a, from, to).angleTo(along(b, from, to))));
      }
      for (const key in a) if (b[key] && key !== 'hips') note('rotation', THREE.MathUtils.radToDeg(a[key].rotation.angleTo(b[key].rotation)));
      const isPlanted = (frame) => frame?.[foot].position.y < 0.105;
      if (isPlanted(a)) note('ground', Math.abs(b[foot].position.y - 0.1));
      if (isPlanted(a) && isPlanted(source[i - 1])) slide += level(b[foot], target[i - 1][foot]) - level(a[foot], source[i - 1][foot]);
    });
    note('slide', slide);
  }
  const travel = (frames) => frames.at(-1).hips.position.clone().sub(frames[0].hips.position);
  note('travel', travel(source).distanceTo(travel(target)));
  return worst;
}

/** Holds a retargeted walk to the documented tolerances. */
export function assertFollows(source, target, clip, what = '') {
  const worst = compare(record(source, source.walk()), record(target, clip));
  const isClose = worst.direction <= 10 && worst.rotation <= 10 && worst.ground <= 0.03 && worst.slide <= 0.01 && worst.travel <= 0.01;
  assert.ok(isClose, `${what} ${JSON.stringify(worst)}`);
}

/**
 * A humanoid as a .glb. With `extension`, the file is a VRM or a VRM animation that states its bones.
 * `stated` puts other nodes in some roles.
 */
export async function exportHumanoid({ scene, nodes }, { animations = [], extension, stated = {} } = {}) {
  const describeBones = (writer) => ({
    afterParse() {
      const roles = Object.keys(nodes).filter((key) => /^(hips|spine|neck|head)$/.test(key) || PARTS.includes(key.replace(/^left|^right/, '')));
      const bones = roles.map((role) => [role, { node: writer.nodeMap.get(stated[role] ?? nodes[role]) }]);
      const humanBones = extension === 'VRM' ? bones.map(([bone, { node }]) => ({ bone, node })) : Object.fromEntries(bones);
      const meta = { name: 'Test', authors: ['inbetween'], licenseUrl: 'https://vrm.dev/licenses/1.0/' };
      writer.json.extensions = { [extension]: { specVersion: extension === 'VRM' ? '0.0' : '1.0', meta, humanoid: { humanBones } } };
      writer.extensionsUsed[extension] = true;
    },
  });
  const root = new THREE.Scene().add(...scene.children);
  const file = await exportScene(root, { binary: true, animations }, extension && describeBones);
  scene.add(...root.children);
  return file;
}
