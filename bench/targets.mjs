// The makings of a row: its contenders, and the targets that their figures are held to.

/** @typedef {import('./rows.mjs').Target} Target */

const entryIn = (host) => (label, contender, workload, count, more) => ({ label, host, contender, workload, count, ...more });
export const [native, node, chromium] = ['native', 'node', 'chromium'].map(entryIn);

/** @returns {Target} */
export function atMost(what, value, limit, unit) {
  return { what, value, unit, bound: 'most', limit, met: value <= limit };
}

/** @returns {Target} */
export function within(what, ours, theirs, limit) {
  return { ...atMost(what, ours.ns / theirs.ns, limit, '×'), ours: ours.ns, theirs: theirs.ns };
}

/** @returns {Target} */
export function ahead(ours, theirs, limit, peer = theirs.label) {
  const value = theirs.ns / ours.ns;
  return { what: `against ${peer}`, peer, value, unit: '×', bound: 'least', limit, met: !(value < limit), ours: ours.ns, theirs: theirs.ns };
}
