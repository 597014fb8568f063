// The row that holds this checkout to another: BASELINE names that one's folder, in which `make bench` has run.
import { chromium, native, node, within } from './targets.mjs';

const KEPT = [
  [chromium, 'keyframes', 'K', 5000], [chromium, 'tween', 'R', 5000],
  [node, 'objects', 'K', 10_000], [node, 'objects', 'R', 10_000], [node, 'objects', 'M', 10_000],
  [node, 'instances', 'K and R', 100_000], [node, 'packed', 'K', 10_000], [node, 'packed', 'R', 10_000],
  [native, 'best', 'K', 10_000], [native, 'best', 'R', 10_000], [native, 'best', 'churn', 10_000, { units: 1000 }],
];

/** Where its objects happen to lie can make one process a tenth slower than its twin, so each side has three. */
const SIDES = [0, 1, 2].flatMap(() => [undefined, process.env.BASELINE]);

const middle = (results) => results.sort((a, b) => a.ns - b.ns)[1];

/** @type {import('./rows.mjs').Row} */
export const KEEP = {
  title: 'Cost over another checkout',
  async run({ duel, size }) {
    const targets = [];
    for (const [host, contender, workload, count, more] of KEPT) {
      const results = await duel(SIDES.map((checkout) =>
        host(checkout ? 'baseline' : 'inbetween', contender, workload, size(count), { ...more, checkout })));
      const [ours, theirs] = [middle(results.filter(({ checkout }) => !checkout)), middle(results.filter(({ checkout }) => checkout))];
      targets.push(within(`${ours.host}, ${contender}, ${workload}`, ours, theirs, 1.1));
    }
    return targets;
  },
};
