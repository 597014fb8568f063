// The character's clips. Each is a pose for any phase of its loop, keyed 30 times a second.
// A pose says where the feet are, and the legs are solved to reach them, so that they do not slide.
import { FINGERS, jointOf, SIDES, smooth } from './skeleton.js';

/** Metres a second at which the ground must pass. Both clips begin as the left heel lands. */
export const SPEEDS = { Idle: 0, Walk: 1.2, Run: 3.6 };

/** @typedef {import('three').Quaternion} Quaternion */
/** @typedef {{ x: number, z: number, lift: number, pitch: number, toes: number }} Foot */
/**
 * @typedef {object} Pose
 * @property {number[]} hips their offset from rest
 * @property {Record<string, number[]>} turns radians about the model's X, Y and Z, as the parent carries them
 * @property {Foot[]} feet left and right
 * @property {number[]} face the weights of Smile and Blink
 */

/**
 * @typedef {object} Move
 * @property {string} name
 * @property {number} seconds
 * @property {(phase: number, stride: number) => Pose} poseAt
 * @property {number} [speed] metres a second
 * @property {number[]} [heading] the X and Z of the way that it travels; by default, forwards
 * @property {boolean} [once] it does not loop
 */

const KEYS_A_SECOND = 30;
const HEEL = -0.055;

export const sin = (/** @type {number} */ turns) => Math.sin(2 * Math.PI * turns);
export const cos = (/** @type {number} */ turns) => Math.cos(2 * Math.PI * turns);

/** Eases from each [phase, value] to the next. @type {(phase: number, keys: number[][]) => number} */
export const eased = (phase, keys) =>
  keys.reduce((sum, [at, value], i) => (i ? sum + (value - keys[i - 1][1]) * smooth(keys[i - 1][0], at, phase) : value), 0);

/**
 * An arm's joints. Positive angles go forward, outward and into a fist on either side.
 * @param {number} which 0 for the left
 * @param {{ swing?: number, out: number, elbow?: number, flap?: number, twist?: number, wrist?: number, shrug?: number, curl: number }} arm
 * @returns {Pose['turns']}
 */
export function arm(which, { swing = 0, out, elbow = 0, flap = 0, twist = 0, wrist = 0, shrug = 0, curl }) {
  const [side, mirror] = SIDES[which];
  const knuckles = [1, 2, 3].flatMap((link) => [
    ...FINGERS.map((finger, row) => [`${side}Hand${finger}${link}`, [0, 0, -mirror * curl * (1 + 0.08 * row)]]),
    [`${side}HandThumb${link}`, [0.2 * curl, -0.4 * mirror * curl, 0]],
  ]);
  return {
    [`${side}Shoulder`]: [0, -0.12 * mirror * swing, mirror * shrug],
    [`${side}Arm`]: [-swing, 0, mirror * out],
    [`${side}ForeArm`]: [-elbow, mirror * twist, mirror * flap],
    [`${side}Hand`]: [-wrist, 0, 0],
    ...Object.fromEntries(knuckles),
  };
}

/** Shares a turn among the three joints of the back. @type {(...turn: number[]) => Pose['turns']} */
export const back = (...turn) => Object.fromEntries(['Spine', 'Spine1', 'Spine2'].map((name) => [name, turn.map((angle) => angle / 3)]));

/**
 * One foot through a stride: down at `front` and back with the ground until `contact`, then forward through the air.
 * @param {number} phase
 * @param {{ stride: number, contact: number, front: number, x: number, lift: number, peak: number, pitch: number[][] }} gait
 * @returns {Foot}
 */
export function step(phase, { stride, contact, front, x, lift, peak, pitch }) {
  const air = Math.max(phase - contact, 0) / (1 - contact);
  const pitched = eased(phase, pitch);
  // It leaves and lands at the ground's speed, and soon sheds that, so as not to overreach.
  const drift = air * (1 - air) * ((1 - air) ** 4 - air ** 8) * (1 - contact);
  return {
    x,
    z: front - stride * (Math.min(phase, contact) - contact * smooth(0, 1, air) + drift),
    lift: lift * Math.sin(Math.PI * air ** (Math.log(0.5) / Math.log(peak))),
    pitch: pitched,
    toes: Math.max(pitched, 0) * smooth(0.65, 0.1, air),
  };
}

export const STANDING = [0.02, -0.02].map((z) => ({ x: 0.115, z, lift: 0, pitch: 0, toes: 0 }));

/** @type {(phase: number) => Pose} */
function idle(phase) {
  const [breath, sway] = [sin(2 * phase), sin(phase)];
  const look = eased(phase, [[0.1, 0], [0.22, 0.45], [0.4, 0.45], [0.56, -0.35], [0.74, -0.35], [0.88, 0]]);
  const hanging = { swing: 0.04 * sin(phase - 0.1), out: 0.1 + 0.025 * breath, elbow: 0.22 + 0.04 * breath, shrug: 0.03 * breath, curl: 0.3 };
  return {
    hips: [0.02 * sway, -0.012 + 0.004 * breath, 0],
    turns: {
      Hips: [0, 0.1 * look, 0.025 * sway],
      ...back(-0.03 * breath, 0.2 * look, -0.05 * sway),
      Neck: [0.02 * breath, 0.3 * look, 0],
      Head: [0, 0.6 * look, 0.06 * sin(phase - 0.1)],
      HeadTop: [0, 0, 0.15 * sin(phase - 0.2)],
      ...arm(0, hanging),
      ...arm(1, hanging),
    },
    feet: STANDING,
    face: [0, eased(phase, [[0.45, 0], [0.475, 1], [0.51, 0]])],
  };
}

/** @type {(phase: number, stride: number) => Pose} */
function walk(phase, stride) {
  const pitch = [[0, -0.32], [0.12, 0], [0.3, 0], [0.66, 0.85], [0.97, -0.32]];
  const swinging = (/** @type {number} */ own) =>
    ({ swing: -0.5 * cos(own - 0.02), out: 0.1, elbow: 0.45 - 0.25 * cos(own - 0.1), wrist: -0.15 * cos(own - 0.18), curl: 0.4 });
  return {
    hips: [0.018 * sin(phase - 0.03), -0.027 - 0.018 * cos(2 * phase - 0.06), 0],
    turns: {
      Hips: [0.03, -0.13 * cos(phase), 0.035 * sin(phase + 0.08)],
      ...back(0.03 + 0.02 * cos(2 * phase - 0.15), 0.27 * cos(phase), -0.06 * sin(phase + 0.05)),
      Neck: [-0.03, -0.06 * cos(phase), 0],
      Head: [-0.03 + 0.025 * cos(2 * phase - 0.3), -0.06 * cos(phase), 0.04 * sin(phase - 0.05)],
      HeadTop: [0.25 * cos(2 * phase - 0.45), 0, 0.15 * sin(phase - 0.2)],
      ...arm(0, swinging(phase)),
      ...arm(1, swinging(phase + 0.5)),
    },
    feet: [phase, (phase + 0.5) % 1].map((own) => step(own, { stride, contact: 0.6, front: 0.27, x: 0.085, lift: 0.055, peak: 0.42, pitch })),
    face: [0.15, 0],
  };
}

/** @type {(phase: number, stride: number) => Pose} */
function run(phase, stride) {
  const pitch = [[0, -0.12], [0.055, 0], [0.11, 0], [0.46, 1.5], [0.92, -0.12]];
  const pumping = (/** @type {number} */ own) =>
    ({ swing: -0.15 - 0.8 * cos(own + 0.1), out: 0.16, elbow: 1.5 - 0.3 * cos(own + 0.04), shrug: 0.05, curl: 1.1 });
  return {
    hips: [0.01 * sin(phase + 0.1), -0.045 - 0.04 * cos(2 * phase - 0.26), 0.02],
    turns: {
      Hips: [0.16, -0.16 * cos(phase + 0.1), 0.04 * sin(phase + 0.1)],
      ...back(0.1 + 0.05 * cos(2 * phase - 0.35), 0.45 * cos(phase + 0.1), -0.06 * sin(phase + 0.1)),
      Neck: [-0.1, -0.14 * cos(phase + 0.1), 0],
      Head: [-0.1 + 0.04 * cos(2 * phase - 0.5), -0.12 * cos(phase + 0.1), 0],
      HeadTop: [-0.3 + 0.4 * cos(2 * phase - 0.65), 0, 0],
      ...arm(0, pumping(phase)),
      ...arm(1, pumping(phase + 0.5)),
    },
    feet: [phase, (phase + 0.5) % 1].map((own) => step(own, { stride, contact: 5 / 18, front: 0.24, x: 0.07, lift: 0.25, peak: 0.42, pitch })),
    face: [0.6, 0],
  };
}

/** The right hand stays up, so that it can loop, and a fade raises it. @type {(phase: number) => Pose} */
function wave(phase) {
  const beat = 3 * phase;
  return {
    hips: [0.02 + 0.006 * sin(beat), -0.014 + 0.004 * cos(beat), 0],
    turns: {
      Hips: [0, 0, 0.03],
      ...back(-0.03, 0.06, -0.13 + 0.025 * sin(beat)),
      Neck: [0, -0.03, -0.03],
      Head: [-0.05, 0, -0.06 + 0.05 * sin(phase)],
      HeadTop: [0, 0, 0.25 * sin(beat - 0.2)],
      ...arm(0, { out: 0.2 + 0.02 * sin(beat), elbow: 0.25, curl: 0.3 }),
      ...arm(1, { swing: -0.25, out: 1.4 + 0.1 * sin(beat + 0.08), flap: 1.05 + 0.4 * sin(beat), twist: 1.4, wrist: 0.3 * sin(beat - 0.15), shrug: 0.22, curl: 0.03 }),
    },
    feet: STANDING,
    face: [0.9 + 0.1 * sin(phase), eased(phase, [[0.6, 0], [2 / 3, 1], [0.75, 0]])],
  };
}

/** @type {Move[]} */
export const BASIC_MOVES = [
  { name: 'Idle', seconds: 4, poseAt: idle },
  { name: 'Walk', seconds: 0.9, speed: SPEEDS.Walk, poseAt: walk },
  { name: 'Run', seconds: 0.6, speed: SPEEDS.Run, poseAt: run },
  { name: 'Wave', seconds: 1.6, poseAt: wave },
];

/**
 * Each joint's turn from rest, with the legs solved.
 * @param {typeof import('three')} THREE
 * @param {Map<string, import('./skeleton.js').Joint>} joints
 * @param {Pose} pose
 */
function solve(THREE, joints, pose) {
  const vector = (/** @type {number[]} */ ...parts) => new THREE.Vector3(...parts);
  const turn = (x = 0, y = 0, z = 0) => new THREE.Quaternion().setFromEuler(new THREE.Euler(x, y, z, 'XZY'));
  const turns = new Map(Object.entries(pose.turns).map(([name, angles]) => [name, turn(...angles)]));
  const pelvis = turn(...pose.turns.Hips);
  const centre = jointOf(joints, 'Hips').place;

  for (const [which, [side, mirror]] of SIDES.entries()) {
    const { x, z, lift, pitch, toes } = pose.feet[which];
    const names = ['UpLeg', 'Leg', 'Foot', 'ToeBase'].map((name) => side + name);
    const [hip, knee, ankle, ball] = names.map((name) => jointOf(joints, name).place);
    // The foot rolls over its heel, and then over its ball.
    const pivot = pitch < 0 ? vector(ankle.x, 0, HEEL) : ball;
    const goal = ankle.clone().sub(pivot).applyQuaternion(turn(pitch)).add(vector(mirror * x, pivot.y + lift, pivot.z + z));
    const up = hip.clone().sub(centre).applyQuaternion(pelvis).add(centre).add(vector(...pose.hips)).sub(goal);
    const bend = Math.acos(Math.min(up.length() / (2 * hip.distanceTo(knee)), 1));
    const hinge = vector(1, 0, 0).projectOnPlane(up.normalize()).normalize();
    const leg = new THREE.Quaternion().setFromRotationMatrix(new THREE.Matrix4().makeBasis(hinge, up, hinge.clone().cross(up)));
    const inModel = [pelvis, leg.clone().multiply(turn(-bend)), leg.clone().multiply(turn(bend)), turn(pitch), turn(pitch - toes)];
    for (const [i, name] of names.entries()) turns.set(name, inModel[i].clone().conjugate().multiply(inModel[i + 1]));
  }
  return turns;
}

/**
 * @param {typeof import('three')} THREE
 * @param {Map<string, import('./skeleton.js').Joint>} joints
 * @param {boolean} travel
 * @param {Move[]} moves
 */
export function makeClips(THREE, joints, travel, moves) {
  return moves.map(({ name, seconds, poseAt, speed = 0, heading: [aside, ahead] = [0, 1], once }) => {
    const last = Math.round(seconds * KEYS_A_SECOND);
    const times = Array.from({ length: last + 1 }, (_, key) => (seconds * key) / last);
    const poses = times.map((_, key) => poseAt((once ? key : key % last) / last, speed * seconds));
    const solved = poses.map((pose) => solve(THREE, joints, pose));
    const rest = jointOf(joints, 'Hips').place;
    const places = poses.flatMap(({ hips: [x, y, z] }, key) => {
      const metres = travel ? speed * times[key] : 0;
      return [x + aside * metres, rest.y + y, z + ahead * metres];
    });
    const turning = [...joints].filter(([joint]) => solved[0].has(joint)).map(([joint, { parent, turn }]) => {
      const undo = parent ? parent.turn.clone().conjugate() : new THREE.Quaternion();
      const keys = solved.flatMap((turns) => undo.clone().multiply(/** @type {Quaternion} */ (turns.get(joint))).multiply(turn).toArray());
      return new THREE.QuaternionKeyframeTrack(`${joint}.quaternion`, times, keys);
    });
    return new THREE.AnimationClip(name, -1, [
      new THREE.VectorKeyframeTrack('Hips.position', times, places),
      ...turning,
      new THREE.NumberKeyframeTrack('Body.morphTargetInfluences', times, poses.flatMap(({ face }) => face)),
    ]);
  });
}
