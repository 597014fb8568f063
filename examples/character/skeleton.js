// The character's joints, with the names that most humanoid rigs use.

/**
 * @typedef {object} Joint
 * @property {import('three').Bone} bone
 * @property {number} index
 * @property {Joint | undefined} parent
 * @property {import('three').Vector3} place at rest, in the model
 * @property {import('three').Quaternion} turn at rest, in the model
 */
/** @typedef {[name: string, x: number, y: number, z: number]} Link */

export const SIDES = /** @type {const} */ ([['Left', 1], ['Right', -1]]);
export const FINGERS = ['Index', 'Middle', 'Ring', 'Pinky'];

/** @type {Link[]} */
const SPINE = [
  ['Hips', 0, 0.82, 0], ['Spine', 0, 0.9, 0], ['Spine1', 0, 1, 0], ['Spine2', 0, 1.1, 0],
  ['Neck', 0, 1.23, 0], ['Head', 0, 1.29, 0], ['HeadTop', 0, 1.62, 0],
];
/** @type {Link[]} */
const ARM = [['Shoulder', 0.05, 1.15, 0], ['Arm', 0.17, 1.15, 0], ['ForeArm', 0.217, 0.95, 0], ['Hand', 0.262, 0.755, 0]];
/** @type {Link[]} */
const LEG = [
  ['UpLeg', 0.09, 0.77, 0], ['Leg', 0.09, 0.43, 0], ['Foot', 0.09, 0.09, 0],
  ['ToeBase', 0.09, 0.03, 0.11], ['ToeEnd', 0.09, 0.03, 0.19],
];
/** @type {Link[][]} */
const HAND = [
  ...FINGERS.map((name, row) =>
    [0, 1, 2, 3].map((i) => /** @type {Link} */ ([`Hand${name}${i + 1}`, 0.272, 0.685 - 0.022 * i, 0.036 - 0.024 * row]))),
  [0, 1, 2, 3].map((i) => /** @type {Link} */ ([`HandThumb${i + 1}`, 0.26, 0.735 - 0.018 * i, 0.03 + 0.014 * i])),
];

/**
 * By name, parents first. As in a modelling program, each bone's +Y points at the next.
 * @param {typeof import('three')} THREE
 * @param {boolean} fingers
 */
export function makeSkeleton(THREE, fingers) {
  /** @type {Map<string, Joint>} */
  const joints = new Map();
  const up = new THREE.Vector3(0, 1, 0);

  /** @type {(from: string, links: Link[], side?: string, mirror?: number) => void} */
  const addChain = (from, links, side = '', mirror = 1) => {
    const places = links.map(([, x, y, z]) => new THREE.Vector3(mirror * x, y, z));
    let parent = joints.get(from);
    for (const [i, place] of places.entries()) {
      const next = Math.min(i + 1, places.length - 1);
      const turn = new THREE.Quaternion().setFromUnitVectors(up, places[next].clone().sub(places[next - 1]).normalize());
      const bone = new THREE.Bone();
      bone.name = side + links[i][0];
      bone.position.copy(place);
      bone.quaternion.copy(turn);
      if (parent) {
        const undo = parent.turn.clone().conjugate();
        bone.position.sub(parent.place).applyQuaternion(undo);
        bone.quaternion.premultiply(undo).normalize();
        parent.bone.add(bone);
      }
      parent = { bone, index: joints.size, parent, place, turn };
      joints.set(bone.name, parent);
    }
  };

  addChain('', SPINE);
  for (const [side, mirror] of SIDES) {
    addChain('Spine2', ARM, side, mirror);
    for (const finger of fingers ? HAND : []) addChain(`${side}Hand`, finger, side, mirror);
    addChain('Hips', LEG, side, mirror);
  }
  return joints;
}

/** @type {(joints: Map<string, Joint>, name: string) => Joint} */
export const jointOf = (joints, name) => /** @type {Joint} */ (joints.get(name));

/** From 0 at `from` to 1 at `to`, level at both. @type {(from: number, to: number, x: number) => number} */
export function smooth(from, to, x) {
  const t = Math.min(Math.max((x - from) / (to - from), 0), 1);
  return t * t * (3 - 2 * t);
}
