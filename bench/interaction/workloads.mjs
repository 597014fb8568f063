// Aims, springs and a timeline of overlapping children, as plain data, and where each should be.
import { FRAME_MS, list, pick } from '../workloads/tracks.mjs';

/** A place that depends on the track and on which aim it is. @type {(i: number, aim?: number) => number[]} */
export const placeOf = (i, aim = 0) => list(3, (c) => (pick(i, 50 + 3 * (aim % 8) + c, 2001) - 1000) / 100);

/** So lightly damped that none rests before they are all started again. */
export const SPRING = { stiffness: 40, damping: 0.2, mass: 1 };
export const SPRING_FRAMES = 1800;

/** A child starts in the first second and lasts two to four, so that for most of the timeline most are playing. */
export const childOf = (i) => ({ at: pick(i, 80, 1000), dur: 2000 + pick(i, 81, 2001) });
export const TIMELINE_FRAMES = 288;

/** The timeline's time after so many frames, when it is played round and round or sought at random. */
export const timelineTime = (frames, seeks) => (seeks ? pick(frames, 82, 5000) : (frames % TIMELINE_FRAMES) * FRAME_MS);

const easeOutQuad = (t) => 1 - (1 - Math.min(1, Math.max(0, t))) ** 2;

function springAt(frames) {
  const seconds = ((frames % SPRING_FRAMES) * FRAME_MS) / 1000;
  const decay = SPRING.damping / 2;
  const spin = Math.sqrt(SPRING.stiffness - decay ** 2);
  return 1 - Math.exp(-decay * seconds) * (Math.cos(spin * seconds) + (decay / spin) * Math.sin(spin * seconds));
}

/** Each aim shows for a frame. The next starts from there; in GSAP from a frame later, when it first renders. */
function aimedAt(i, frames, label) {
  const towards = (start, aim, length) => placeOf(i, aim).map((end, c) => start[c] + (end - start[c]) * easeOutQuad((length * FRAME_MS) / 500));
  let start = [0, 0, 0];
  for (let aim = 0; aim < frames - 1; aim++) start = towards(start, aim, label === 'GSAP' ? 2 : 1);
  return towards(start, frames - 1, 1);
}

const childAt = (i, time) => placeOf(i).map((end) => end * easeOutQuad((time - childOf(i).at) / childOf(i).dur));

const EXPECTED = {
  aims: aimedAt,
  springs: (i, frames) => placeOf(i).map((end) => end * springAt(frames)),
  timeline: (i, frames) => childAt(i, timelineTime(frames, false)),
  seeks: (i, frames) => childAt(i, timelineTime(frames, true)),
};

/** @type {typeof import('../workloads/reference.mjs').checkPoses} */
export function checkPlaces({ label, workload, count }, stride, { time, poses }) {
  for (let i = 0; i < count; i += stride) {
    const wanted = EXPECTED[workload](i, Math.round(time / FRAME_MS), label);
    const { position } = poses[i / stride];
    if (wanted.every((part, c) => Math.abs(part - position[c]) <= 0.005)) continue;
    throw new Error(`${label} is wrong on ${workload}: at ${time} ms, track ${i} is at [${position}], not [${wanted}]`);
  }
}
