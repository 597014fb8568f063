// Checks some contenders, then times them in turns, so that a noisy moment falls on them all.
import { checkPoses } from '../workloads/reference.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';
import { HOSTS } from './hosts.mjs';
import { median } from './player.mjs';

/**
 * @typedef {object} Entry
 * @property {string} label
 * @property {'native' | 'node' | 'chromium' | 'page'} host
 * @property {string} [module] for the host `page`: what that page runs
 * @property {string} contender
 * @property {string} workload
 * @property {string} [shown] the workload's name in a report, where it is a path
 * @property {number} count tracks
 * @property {number} [units] what a frame's time is divided by; by default, `count`
 * @property {string} [replaces] the A-Frame components that the script takes over
 * @property {{url: string, clip: string}} [model] what each entity of an A-Frame scene loads and plays, in place of tracks
 * @property {boolean} [drifts] it starts at its first tick and loses time at each loop, so only its first cycle can be checked
 * @property {boolean} [slow] a frame starts every motion, so it gets few, and makes garbage by its nature
 * @property {typeof checkPoses} [check] for a workload that is not one of tracks.mjs
 *
 * @typedef {object} Figures
 * @property {number} ns a track a frame: the median of the rounds' means
 * @property {number[]} rounds those means
 * @property {number} medianMs of a frame
 * @property {number} slowestMs
 * @property {number} [wholeMs] of a frame with `updateMatrixWorld`
 * @property {number} [garbage] bytes of JavaScript heap a frame
 * @property {number} [allocations] calls to the allocator a frame
 * @property {number} [bytes] held through the allocator, a track
 * @property {number} [peakBytes]
 * @property {number} [createNs] a track
 * @property {number} [removeNs] a track
 * @property {string} [kernels]
 *
 * @typedef {Entry & Figures} Result
 * @typedef {{rounds: number, roundMs: number, warmMs: number}} Effort
 */

const CHECKED_TRACKS = 200;
const MOST_FRAMES = 5000;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const mean = (numbers) => sum(numbers) / numbers.length;

async function check({ entry, seat }) {
  // A stride that shares no factor with 30 meets every kind of track.
  const stride = 30 * Math.floor(entry.count / CHECKED_TRACKS / 30) + 1;
  const { time, poses } = await seat.ask('read', stride);
  (entry.check ?? checkPoses)(entry, stride, { time: entry.drifts ? time - FRAME_MS : time, poses });
}

/** Runs it until the JIT has settled, and gives the frames that fill a round. */
async function warm(seat, { roundMs, warmMs }) {
  let frames = 1;
  for (let spent = 0, turns = 0; spent < warmMs && turns < 20; turns++) {
    const { times } = await seat.ask('run', frames);
    spent += sum(times);
    frames = Math.min(MOST_FRAMES, 4 * frames, Math.ceil(roundMs / mean(times)));
  }
  return frames;
}

/** Its turn. The first frame refills the caches that the others emptied, and is left out. */
async function turn({ entry, seat, frames }, request) {
  const extra = entry.workload === 'long' || entry.slow ? 0 : 1;
  const { times, allocations } = await seat.ask(request, frames + extra);
  return { times: times?.slice(extra), allocations: allocations / (frames + extra) };
}

/** @returns {Promise<Result>} */
async function finish(runner) {
  const { entry, seat, frames, turns, wholeTurns } = runner;
  const { count, units = count, host } = entry;
  const garbage = host === 'native' || entry.slow ? undefined : (await seat.ask('garbage', Math.ceil(frames / 20))).bytes;
  if (!entry.drifts) await check(runner);
  const times = turns.flatMap((one) => one.times);
  const rounds = turns.map((one) => (1e6 * mean(one.times)) / units);
  const figures = {
    ns: median(rounds),
    medianMs: median(times),
    slowestMs: times.reduce((most, time) => Math.max(most, time)),
    wholeMs: median(wholeTurns.filter((one) => one.times).map((one) => mean(one.times))),
    garbage,
    allocations: mean(turns.map((one) => one.allocations)),
    bytes: seat.created.bytes / count,
    peakBytes: seat.created.peak / count,
    createNs: (1e6 * seat.created.ms) / count,
    removeNs: (1e6 * (await seat.ask('remove')).ms) / count,
  };
  const measured = Object.entries(figures).filter(([, figure]) => Number.isFinite(figure));
  return { ...entry, ...Object.fromEntries(measured), kernels: seat.created.kernels || undefined, rounds };
}

/** @type {(entries: Entry[], effort: Effort) => Promise<Result[]>} */
export async function duel(entries, effort) {
  const runners = [];
  try {
    for (const entry of entries) {
      const runner = { entry, seat: await HOSTS[entry.host](entry), turns: [], wholeTurns: [] };
      runners.push(runner);
      await runner.seat.ask('run', entry.workload === 'long' ? 1 : entry.slow ? 2 : 7);
      await check(runner);
      runner.frames = await warm(runner.seat, effort);
    }
    for (let round = 0; round < effort.rounds / (entries[0].slow ? 2 : 1); round++) {
      for (const runner of runners) runner.turns.push(await turn(runner, 'run'));
    }
    const scripts = runners.filter(({ entry }) => entry.host !== 'native');
    for (let round = 0; round < effort.rounds / 3; round++) {
      for (const runner of scripts) runner.wholeTurns.push(await turn({ ...runner, frames: Math.min(runner.frames, 20) }, 'whole'));
    }
    const results = [];
    for (const runner of runners) results.push(await finish(runner));
    return results;
  } finally {
    await Promise.all(runners.map(({ seat }) => seat.close()));
  }
}
