// The rows for starting motions, springs and timelines.
import { ahead, node, within } from '../targets.mjs';
import { checkPoses } from '../workloads/reference.mjs';
import { checkPlaces } from './workloads.mjs';

const NAMES = { ours: 'inbetween', gsap: 'GSAP', anime: 'anime.js', motion: 'Motion', tween: 'tween.js' };
const STARTS = { slow: true, check: (entry, ...rest) => checkPoses({ ...entry, workload: 'K' }, ...rest) };

const entries = (workload, count, variants) => variants.map((variant) =>
  node(NAMES[variant], `interaction:${variant}`, workload, count, workload === 'starts' ? STARTS : { slow: workload === 'aims', check: checkPlaces }));

/** @type {Record<string, import('../rows.mjs').Row>} */
export const INTERACTION_ROWS = {
  play: {
    title: 'Node, starting K from an object on 10,000 objects',
    async run({ duel, size }) {
      const [ours, tween] = await duel(entries('starts', size(10_000), ['ours', 'tween']));
      return [within('cost over tween.js', ours, tween, 1)];
    },
  },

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
      return [ahead(ours, gsap, 4)];
    },
  },
};
