// What the members of every contender do. Each walks from a phase of its own. In each second, a tenth of them change
// between walking and running, with a fade.
import { FRAME_MS } from '../workloads/tracks.mjs';

export const FADE_MS = 300;
export const CLIPS = ['Walk', 'Run'];
/** Each member changes once in this many frames. */
export const ROUND = Math.round(10_000 / FRAME_MS);
/** The joint whose place is checked. */
export const CHECKED_JOINT = 'LeftForeArm';

export const phaseOf = (member) => (member * 137.5) % 900;

/** The first frame at which a member changes. */
const firstChangeOf = (member) => 1 + ((member * 7919) % ROUND);

/** For each frame of a round, the members that change at its start. */
export function changesOf(count) {
  const changes = Array.from({ length: ROUND }, () => []);
  for (let member = 0; member < count; member++) changes[firstChangeOf(member) % ROUND].push(member);
  return changes;
}

/** How many times a member has changed, by the start of a frame. */
export const turnsOf = (member, frame) => Math.max(0, Math.floor((frame - firstChangeOf(member)) / ROUND) + 1);

/** Gives two actions, in the order of CLIPS, the times and the weights that a member has after so many frames. */
export function setActions(actions, member, frames) {
  const turns = turnsOf(member, frames - 1);
  const sinceChange = (frames - firstChangeOf(member) - (turns - 1) * ROUND) * FRAME_MS;
  const sinceStart = phaseOf(member) + frames * FRAME_MS;
  const [present, former] = [actions[turns % 2], actions[1 - (turns % 2)]];
  present.time = ((turns ? sinceChange : sinceStart) / 1000) % present.getClip().duration;
  former.time = ((turns > 1 ? sinceChange + ROUND * FRAME_MS : sinceStart) / 1000) % former.getClip().duration;
  present.weight = turns ? Math.min(1, sinceChange / FADE_MS) : 1;
  former.weight = 1 - present.weight;
}
