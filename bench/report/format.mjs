// Figures as the terminal, the table and the chart all spell them.

/** @typedef {import('../rows.mjs').Target} Target */

/** Three digits, or a whole number; empty if it was not measured. @type {(value?: number) => string} */
export function figure(value) {
  if (value === undefined) return '';
  return value.toLocaleString('en-US', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

/** @type {(target: Target) => string[]} */
export function targetCells({ what, ours, theirs, value, best = value, unit, bound, limit, met }) {
  const verdict = limit === undefined ? ['', ''] : [`${bound === 'least' ? '≥' : '≤'} ${limit}${unit}`, met ? 'met' : 'MISSED'];
  const range = new Set([Math.min(value, best), Math.max(value, best)].map(figure));
  return [what, figure(ours), figure(theirs), [...range].join('–') + unit, ...verdict];
}

const FIGURES = {
  count: 'Count', ns: 'ns each', medianMs: 'Median ms', slowestMs: 'Slowest ms', wholeMs: 'Whole ms', garbage: 'Garbage B',
  allocations: 'Allocations', bytes: 'Bytes each', peakBytes: 'Peak each', createNs: 'Create ns', removeNs: 'Remove ns',
};

/**
 * A header and a line for each contender, with only the columns that some of them have.
 * @type {(results: import('../harness/duel.mjs').Result[]) => string[][]}
 */
export function resultCells(results) {
  const columns = Object.keys(FIGURES).filter((name) => results.some((result) => name in result));
  return [
    ['Contender', 'Workload', ...columns.map((name) => FIGURES[name])],
    ...results.map((result) => [
      result.kernels ? `${result.label} (${result.kernels})` : result.label,
      result.shown ?? result.workload,
      ...columns.map((name) => figure(result[name])),
    ]),
  ];
}

/** Lines up cells; the first `words` columns go left, and the rest right. @type {(lines: string[][], words: number) => string} */
export function aligned(lines, words) {
  const widths = lines[0].map((_, c) => Math.max(...lines.map((line) => line[c].length)));
  return lines.map((line) => `  ${line.map((cell, c) => (c < words ? cell.padEnd(widths[c]) : cell.padStart(widths[c]))).join('  ')}`).join('\n');
}
