// Runs beside a contender, in Node or in a page, and answers the requests of duel.mjs.
import { FRAME_MS } from '../workloads/tracks.mjs';

/**
 * @typedef {object} Contender
 * @property {() => void} frame moves every track on by FRAME_MS
 * @property {() => void} [beforeFrame] work that each frame needs, and that is not timed
 * @property {(track: number) => import('../workloads/reference.mjs').Pose} read
 * @property {{updateMatrixWorld(): void}} [scene]
 * @property {() => void} [remove] removes every track
 * @property {boolean} [holdsTime] a frame leaves the clock where it is
 */

// Bound now, as a contender may be given a clock of its own later.
export const now = performance.now.bind(performance);

/** The middle one. @type {(numbers: number[]) => number} */
export const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

/** @type {(contender: Contender, count: number, heapBytes: () => number) => Record<string, (n: number) => object>} */
export function createPlayer(contender, count, heapBytes) {
  let framesDone = 0;

  function time(frames, frame) {
    const times = new Float64Array(frames);
    let start = now();
    for (let i = 0; i < frames; i++) {
      if (contender.beforeFrame) {
        contender.beforeFrame();
        start = now();
      }
      frame();
      const end = now();
      times[i] = end - start;
      start = end;
    }
    framesDone += frames;
    return { times: Array.from(times) };
  }

  function wholeFrame() {
    contender.frame();
    contender.scene.updateMatrixWorld();
  }

  function heapGrowth(frames) {
    globalThis.gc({ type: 'minor' });
    const before = heapBytes();
    for (let i = 0; i < frames; i++) contender.frame();
    const growth = heapBytes() - before;
    framesDone += frames;
    return growth;
  }

  return {
    /** The ms of each of so many frames. */
    run: (frames) => time(frames, contender.frame),

    /** The same, with the matrices that a renderer would then update. */
    whole: (frames) => (contender.scene ? time(frames, wholeFrame) : {}),

    /** The pose of every `stride`th track. */
    read(stride) {
      const poses = [];
      for (let i = 0; i < count; i += stride) poses.push(contender.read(i));
      return { time: contender.holdsTime ? 0 : framesDone * FRAME_MS, poses };
    },

    /** Bytes a frame, over batches of so many frames, less what reading the heap's size takes. */
    garbage(frames) {
      const batches = Array.from({ length: 7 }, () => heapGrowth(frames) - heapGrowth(0));
      return { bytes: Math.max(0, median(batches)) / frames };
    },

    /** The ms that it takes to remove every track. */
    remove() {
      if (!contender.remove) return {};
      const start = now();
      contender.remove();
      return { ms: now() - start };
    },
  };
}
