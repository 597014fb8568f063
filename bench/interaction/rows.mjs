// The rows for starting motions, springs and timelines.
import { ahead, node } from '../targets.mjs';
import { checkPlaces } from './workloads.mjs';

const NAMES = { ours: 'inbetween', gsap: 'GSAP', anime: 'anime.js', motion: 'Motion' };

const entries = (workload, count, variants) => variants.map((variant) =>
  node(NAMES[variant], `interaction:${variant}`, workload, count, { slow: workload === 'aims', check: checkPlaces }));

/** @type {Record<string, import('../rows.mjs').Row>} */
export const INTERACTION_ROWS = {
  to: {
    title: 'Node, 10,000 calls of `to` that interrupt the last, and a frame',
    async run({ duel, size }) {
      const [ours, gsap] = await duel(entries('aims', size(10_000), ['ours', 'gsap']));
      return [ahead(ours, gsap, 5)];
    },
  },

  springs: {
    title: 'Node, 10,000 springs into objects',
    async run({ duel, size }) {
      const [ours, ...peers] = await duel(entries('springs', size(10_000), ['ours', 'motion', 'anime']));
      return peers.map((peer) => ahead(ours, peer, 10));
    },
  },

  timeline: {
    title: 'Node, playing a timeline of 10,000 overlapping children',
    async run({ duel, size }) {
      const [ours, gsap] = await duel(entries('timeline', size(10_000), ['ours', 'gsap']));
      return [ahead(ours, gsap, 5)];
    },
  },

  seek: {
    title: 'Node, seeking that timeline at random',
    async run({ duel, size }) {
      const [ours, gsap] = await duel(entries('seeks', size(10_000), ['ours', 'gsap']));
      return [ahead(ours, gsap, 2)];
    },
  },
};
