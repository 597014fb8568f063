// More clips for the character, for a game: runs backwards and sideways, a jump in three parts, and a punch.
import { arm, back, cos, eased, sin, STANDING, step } from './clips.js';

/** @typedef {import('./clips.js').Pose} Pose */

/**
 * A run in any direction, with the body facing forwards. Its feet land when those of Run do, so the two can be blended.
 * @type {(name: string, aside: number, ahead: number) => import('./clips.js').Move}
 */
const runTowards = (name, aside, ahead) => ({
  name, seconds: 0.6, speed: 2.4, heading: [aside, ahead],
  poseAt(phase, stride) {
    const guarding = (/** @type {number} */ own) =>
      ({ swing: 0.05 - 0.3 * ahead * cos(own + 0.1), out: 0.3 + 0.1 * Math.abs(aside) * sin(own), elbow: 1.35 - 0.15 * cos(own), shrug: 0.04, curl: 1.1 });
    const pitch = [[0, 0.2], [0.1, 0.05], [0.25, 0.15], [0.55, 0.6], [0.95, 0.2]];
    return {
      hips: [0.02 * aside, -0.075 - 0.03 * cos(2 * phase - 0.26), 0.02 * ahead],
      turns: {
        Hips: [0.08 + 0.04 * ahead, 0.4 * aside - 0.1 * ahead * cos(phase + 0.1), -0.06 * aside],
        ...back(0.08 + 0.04 * cos(2 * phase - 0.35), -0.3 * aside + 0.22 * ahead * cos(phase + 0.1), -0.05 * aside),
        Neck: [-0.06, -0.05 * aside, 0.05 * aside],
        Head: [-0.06 + 0.03 * cos(2 * phase - 0.5), -0.05 * aside, 0.05 * aside],
        HeadTop: [0.3 * cos(2 * phase - 0.65) - 0.2 * ahead, 0, 0.3 * aside],
        ...arm(0, guarding(phase)),
        ...arm(1, guarding(phase + 0.5)),
      },
      feet: [1, -1].map((mirror, which) => {
        const foot = step((phase + which / 2) % 1, { stride, contact: 5 / 18, front: 0.2, x: 0.09, lift: 0.15, peak: 0.5, pitch });
        // Going sideways, the trailing foot passes in front of the leading foot.
        return { ...foot, x: foot.x + mirror * aside * foot.z, z: ahead * foot.z - 0.13 * mirror * aside };
      }),
      face: [0.4, 0],
    };
  },
});

/**
 * A pose in a jump. `crouch` is in metres; `tuck` draws the feet up, and `spread` raises the arms, each from 0 to 1.
 * @type {(pose: { crouch: number, tuck: number, spread: number, sway?: number }) => Pose}
 */
function leaping({ crouch, tuck, spread, sway = 0 }) {
  const raised = (/** @type {number} */ mirror) =>
    ({ swing: 2 * crouch + spread * (0.2 - 0.35 * mirror), out: 0.2 + spread * (0.8 + 0.15 * mirror * sway), elbow: 0.5 + 0.3 * spread, shrug: 0.15 * spread, curl: 0.6 });
  return {
    hips: [0, -0.012 - crouch, -0.35 * crouch],
    turns: {
      Hips: [1.3 * crouch + 0.05 * tuck, 0, 0],
      ...back(1.5 * crouch, 0.12 * tuck, 0.03 * sway),
      Neck: [-crouch, 0, 0],
      Head: [0.1 * tuck - 0.6 * crouch, 0, 0],
      HeadTop: [2 * crouch - 0.3 * tuck, 0, 0.2 * sway],
      ...arm(0, raised(1)),
      ...arm(1, raised(-1)),
    },
    feet: STANDING.map((foot, which) => ({
      ...foot,
      z: foot.z + tuck * ((which ? -0.2 : 0.17) + (which ? 0.04 : -0.04) * sway),
      lift: tuck * (which ? 0.1 : 0.2),
      pitch: tuck * (which ? 0.9 : 0.4),
    })),
    face: [0.9 * spread, 0],
  };
}

/** The right fist winds up, and is at full stretch from 0.42 of the way through. @type {(phase: number) => Pose} */
function punch(phase) {
  const wound = eased(phase, [[0, 0], [0.25, 1], [0.42, 0]]);
  const thrown = eased(phase, [[0.25, 0], [0.42, 1], [0.6, 1], [1, 0]]);
  const twist = 0.75 * thrown - 0.7 * wound;
  return {
    hips: [0, -0.02 - 0.03 * thrown, 0.04 * thrown],
    turns: {
      Hips: [0, 0, 0],
      ...back(0.22 * thrown - 0.05 * wound, twist, 0),
      Neck: [-0.08 * thrown, -0.45 * twist, 0],
      Head: [-0.08 * thrown, -0.45 * twist, 0],
      HeadTop: [0.4 * (wound - thrown), 0, 0],
      ...arm(0, { swing: 0.5 + 0.4 * wound - 0.9 * thrown, out: 0.3, elbow: 1.8, curl: 1.3 }),
      ...arm(1, { swing: 0.3 - 1.1 * wound + 1.45 * thrown, out: 0.25 + 0.4 * wound + 0.25 * thrown, elbow: 1.7 + 0.3 * wound - 1.6 * thrown, curl: 1.3 }),
    },
    feet: STANDING,
    face: [0, 0.4 * thrown],
  };
}

/** @type {import('./clips.js').Move[]} */
export const GAME_MOVES = [
  runTowards('Back', 0, -1),
  runTowards('Left', 1, 0),
  runTowards('Right', -1, 0),
  {
    name: 'Jump', seconds: 0.4, once: true,
    poseAt: (phase) => leaping({
      crouch: eased(phase, [[0, 0.12], [0.3, 0]]), tuck: eased(phase, [[0.2, 0], [0.9, 1]]), spread: eased(phase, [[0, 0], [0.5, 1.3], [1, 1]]),
    }),
  },
  { name: 'Fall', seconds: 0.8, poseAt: (phase) => leaping({ crouch: 0, tuck: 0.7, spread: 1, sway: sin(phase) }) },
  {
    name: 'Land', seconds: 0.4, once: true,
    poseAt: (phase) => leaping({ crouch: eased(phase, [[0, 0.05], [0.35, 0.22], [1, 0]]), tuck: 0, spread: eased(phase, [[0, 0.7], [0.7, 0]]) }),
  },
  { name: 'Attack', seconds: 0.5, once: true, poseAt: punch },
];
