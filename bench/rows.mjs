// Every row of the benchmark: who meets whom, and the targets that their figures are held to.
import { CROWD_ROWS } from './crowds/rows.mjs';
import { DOWNLOADS, kilobytesOf, startTimes, withPackedPackage } from './harness/sizes.mjs';
import { INTERACTION_ROWS } from './interaction/rows.mjs';
import { RETARGET_ROWS } from './models/retargeting.mjs';
import { MODEL_ROWS } from './models/rows.mjs';
import { ahead, atMost, chromium, native, node, within } from './targets.mjs';
import { checkLayout } from './workloads/layouts.mjs';

/**
 * @typedef {import('./harness/duel.mjs').Entry} Entry
 * @typedef {import('./harness/duel.mjs').Result} Result
 *
 * @typedef {object} Target
 * @property {string} what
 * @property {number} value
 * @property {string} unit
 * @property {'least' | 'most'} bound
 * @property {number} limit
 * @property {boolean} met
 * @property {number} [ours] ns, where the value is a ratio of two times
 * @property {number} [theirs]
 * @property {string} [peer] whose time `theirs` is, where the value is a lead
 *
 * @typedef {object} Tools
 * @property {(entries: Entry[]) => Promise<Result[]>} duel
 * @property {(count: number) => number} size the count itself, or less in a quick run
 *
 * @typedef {{title: string, hasNoPeer?: boolean, run: (tools: Tools) => Promise<Target[]>}} Row
 */

/** inbetween, and then a hand-written loop. */
function inBulk(workload, count) {
  return [['inbetween', 'bulk'], ['by hand', 'bulk-by-hand']].map(([label, contender]) => node(label, contender, workload, count, { check: checkLayout }));
}

const SIZES = [1000, 10_000, 100_000, 1_000_000];
const CHURN = 1000;

/** @type {Record<string, Row>} */
export const ROWS = {
  ...MODEL_ROWS,

  'aframe-position': {
    title: 'A-Frame, 5,000 entities, position',
    async run({ duel, size }) {
      const count = size(5000);
      const [ours, animation] = await duel([
        chromium('inbetween', 'keyframes', 'K', count),
        chromium('animation', 'animation-position', 'line', count, { drifts: true }),
      ]);
      return [ahead(ours, animation, 60, 'the animation component')];
    },
  },

  'aframe-takeover': {
    title: 'A-Frame, 5,000 entities with `animation` markup',
    async run({ duel, size }) {
      const count = size(5000);
      const [ours, animation] = await duel([
        chromium('taken over', 'animation-position', 'line', count, { drifts: true, replaces: 'animation' }),
        chromium('animation', 'animation-position', 'line', count, { drifts: true }),
      ]);
      return [ahead(ours, animation, 60, 'the animation component')];
    },
  },

  'aframe-page': {
    title: 'A-Frame, `animation` markup with mixed easings, rotations and colours',
    async run({ duel, size }) {
      const targets = [];
      for (const count of [500, 2000]) {
        const [ours, animation] = await duel([
          chromium('taken over', 'animation-page', 'page', size(count), { drifts: true, replaces: 'animation' }),
          chromium('animation', 'animation-page', 'page', size(count), { drifts: true }),
        ]);
        targets.push({ ...ahead(ours, animation, 40, 'the animation component'), what: `${count.toLocaleString('en')} entities, against the animation component` });
      }
      return targets;
    },
  },

  'aframe-rotation': {
    title: 'A-Frame, 5,000 entities, rotation',
    async run({ duel, size }) {
      const count = size(5000);
      const [ours, animation] = await duel([
        chromium('inbetween', 'tween', 'R', count),
        chromium('animation', 'animation-rotation', 'turn', count, { drifts: true }),
      ]);
      return [ahead(ours, animation, 40, 'the animation component')];
    },
  },

  objects: {
    title: 'Node, K into 10,000 objects',
    async run({ duel, size }) {
      const names = { objects: 'inbetween', mixer: 'AnimationMixer', tween: 'tween.js', anime: 'anime.js', gsap: 'GSAP' };
      const [ours, mixer, tween, anime, gsap] = await duel(
        Object.entries(names).map(([contender, label]) => node(label, contender, 'K', size(10_000))));
      return [ahead(ours, mixer, 6), ahead(ours, tween, 12), ahead(ours, anime, 35), ahead(ours, gsap, 100)];
    },
  },

  mix: {
    title: 'Node, M into 10,000 objects',
    async run({ duel, size }) {
      const count = size(10_000);
      const [ours, mixer] = await duel([
        node('inbetween', 'objects', 'M for the mixer', count),
        node('AnimationMixer', 'mixer', 'M for the mixer', count),
      ]);
      return [ahead(ours, mixer, 5)];
    },
  },

  instances: {
    title: 'Node, K and R into 100,000 instances',
    async run({ duel, size }) {
      const [ours, three] = await duel([
        node('inbetween', 'instances', 'K and R', size(100_000)),
        node('three.js interpolants', 'interpolants', 'K and R', size(100_000)),
      ]);
      return [ahead(ours, three, 8)];
    },
  },

  'bulk-aim': {
    title: 'Node, aiming 50,000 instances at new positions and colours',
    async run({ duel, size }) {
      const [ours, byHand] = await duel(inBulk('aiming', size(50_000)));
      return [within('cost over a loop that copies starts and ends', ours, byHand, 5)];
    },
  },

  'bulk-step': {
    title: 'Node, stepping 50,000 instances to positions and colours',
    async run({ duel, size }) {
      const [ours, byHand] = await duel(['stepping', 'staggered'].flatMap((workload) => inBulk(workload, size(50_000))));
      return [ahead(ours, byHand, 2, 'a lerp with setMatrixAt')];
    },
  },

  native: {
    title: 'Native, K into a buffer of 10,000',
    async run({ duel, size }) {
      const count = size(10_000);
      const kernels = (workload) => ['best', 'simd128', 'scalar'].map((name) => native('inbetween', name, workload, count));
      const baselines = [native('plain C', 'plain', 'K', count), native('general C', 'general', 'K', count)];
      const [plain, , best] = await duel([...baselines, ...kernels('K'), ...kernels('R')]);
      return [ahead(best, plain)];
    },
  },

  wasm: {
    hasNoPeer: true,
    title: 'wasm, K into a buffer of 10,000',
    async run({ duel, size }) {
      const [wasm, best] = await duel(['K', 'R'].flatMap((workload) => [
        node('wasm', 'packed', workload, size(10_000)),
        native('native', 'best', workload, size(10_000)),
      ]));
      return [within('cost over native', wasm, best, 2)];
    },
  },

  scale: {
    hasNoPeer: true,
    title: 'K, from 1,000 to 1,000,000 tracks',
    async run({ duel, size }) {
      const results = await duel([
        ...SIZES.map((count) => native('native', 'best', 'K', size(count))),
        ...SIZES.map((count) => node('wasm', 'packed', 'K', size(count))),
        ...SIZES.slice(0, 3).map((count) => node('objects', 'objects', 'K', size(count))),
      ]);
      return ['native', 'wasm'].map((name) => {
        const [large, largest] = results.filter(({ label }) => label === name).slice(-2);
        return within(`${name}: a track at 1,000,000 over one at 100,000`, largest, large, 3);
      });
    },
  },

  memory: {
    hasNoPeer: true,
    title: 'Memory, the worse of 10,000 and 100,000 tracks',
    async run({ duel, size }) {
      const results = await duel(['K', 'shared'].flatMap((workload) =>
        [10_000, 100_000].map((count) => native('inbetween', 'best', workload, size(count)))));
      const worse = (name) => Math.max(...results.filter(({ workload }) => workload === name).map(({ bytes }) => bytes));
      return [atMost('a K track', worse('K'), 320, ' B'), atMost('a further motion on a shared clip', worse('shared'), 128, ' B')];
    },
  },

  garbage: {
    hasNoPeer: true,
    title: 'What a step allocates, with 10,000 tracks',
    async run({ duel, size }) {
      const count = size(10_000);
      const results = await duel([
        ...['K', 'R'].map((workload) => native('native', 'best', workload, count)),
        ...['K', 'R', 'M steady'].map((workload) => node('objects', 'objects', workload, count)),
        node('wasm', 'packed', 'K', count),
        node('instances', 'instances', 'K and R', count),
      ]);
      const most = (host, figure) => Math.max(...results.filter((result) => result.host === host).map((result) => result[figure]));
      return [atMost('calls to the allocator', most('native', 'allocations'), 0, ''), atMost('JavaScript garbage', most('node', 'garbage'), 0, ' B')];
    },
  },

  idle: {
    hasNoPeer: true,
    title: 'Native, K with 10,000 playing, and 100,000 more idle',
    async run({ duel, size }) {
      const [idle, alone] = await duel(['idle', 'K'].map((workload) => native('native', 'best', workload, size(10_000))));
      return [within('cost over none idle', idle, alone, 1.2)];
    },
  },

  churn: {
    hasNoPeer: true,
    title: 'Native, removing a track and creating another',
    async run({ duel, size }) {
      const results = await duel(SIZES.map((count) => native('inbetween', 'best', 'churn', size(count), { units: CHURN })));
      return [within('cost among 1,000,000 over that among 100,000', results[3], results[2], 3)];
    },
  },

  keys: {
    hasNoPeer: true,
    title: 'Native, a key of a clip of 1,000,000 over one of 10,000',
    async run({ duel, size }) {
      const stages = ['parse', 'build', 'play'];
      const results = await duel(stages.flatMap((stage) => SIZES.slice(1).map((keys) => native(stage, stage, 'long', size(keys)))));
      return stages.flatMap((stage) => {
        const [least, , most] = results.filter(({ label }) => label === stage);
        return [within(`time to ${stage}`, most, least, 2), atMost(`peak memory to ${stage}`, most.peakBytes / least.peakBytes, 2, '×')];
      });
    },
  },

  ...RETARGET_ROWS,
  ...CROWD_ROWS,
  ...INTERACTION_ROWS,

  size: {
    title: 'The packed package, minified and gzipped',
    async run() {
      return withPackedPackage((project) => {
        const sizes = DOWNLOADS.map((download) => atMost(download.what, kilobytesOf(download, project), download.limit, ' KB'));
        const starts = startTimes(project);
        const gsap = starts.pop();
        return [...sizes, ...starts.map((ours) => within(`import to first value: ${ours.label} over GSAP`, ours, gsap))];
      });
    },
  },
};
