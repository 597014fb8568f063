// Gaits that lie between the basic clips. A blend mixes joint angles, so the more its two clips differ, the further
// the feet stray from the ground. A quarter of a walk mixed with standing does not lift a foot at all.
import { BASIC_MOVES, step } from './clips.js';

/**
 * A basic move with smaller turns of the body, and steps of its own.
 * @param {string} name
 * @param {number} size
 * @param {Omit<Parameters<typeof step>[1], 'stride'>} gait
 * @returns {import('./clips.js').Move['poseAt']}
 */
function smaller(name, size, gait) {
  const [{ poseAt }] = BASIC_MOVES.filter((move) => move.name === name);
  /** Values that are half a cycle apart swing about their mean. @type {(now: number[], opposite: number[]) => number[]} */
  const shrink = (now, opposite) => now.map((value, axis) => size * value + ((1 - size) * (value + opposite[axis])) / 2);
  return (phase, stride) => {
    const [pose, opposite, quarter] = [0, 0.5, 0.25].map((ahead) => poseAt((phase + ahead) % 1, stride));
    return {
      ...pose,
      // The hips rise and fall twice in a cycle.
      hips: shrink(pose.hips, quarter.hips),
      turns: Object.fromEntries(Object.entries(pose.turns).map(([joint, turn]) => [joint, shrink(turn, opposite.turns[joint])])),
      feet: [phase, (phase + 0.5) % 1].map((own) => step(own, { ...gait, stride })),
    };
  };
}

/** @type {import('./clips.js').Move[]} */
export const GAITS = [
  {
    name: 'Stroll', seconds: 1, speed: 0.3,
    poseAt: smaller('Walk', 0.3, { contact: 0.6, front: 0.08, x: 0.085, lift: 0.045, peak: 0.42, pitch: [[0, -0.1], [0.12, 0], [0.3, 0], [0.66, 0.25], [0.97, -0.1]] }),
  },
  {
    name: 'Amble', seconds: 1, speed: 0.75,
    poseAt: smaller('Walk', 0.7, { contact: 0.6, front: 0.19, x: 0.085, lift: 0.05, peak: 0.42, pitch: [[0, -0.22], [0.12, 0], [0.3, 0], [0.66, 0.6], [0.97, -0.22]] }),
  },
  {
    name: 'Jog', seconds: 0.7, speed: 2.2,
    poseAt: smaller('Run', 0.66, { contact: 0.42, front: 0.24, x: 0.07, lift: 0.11, peak: 0.42, pitch: [[0, -0.12], [0.08, 0], [0.17, 0], [0.57, 1], [0.92, -0.12]] }),
  },
];
