// Turns full runs into the table of docs/performance.md, and its chart.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chart } from './chart.mjs';
import { targetCells } from './format.mjs';

/** @typedef {import('../run.mjs').Run} Run */

const MARKED = /(<!-- results: begin -->)[^]*(<!-- results: end -->)/;

/** Each target as it was in the run that flatters us least, with its `best` value of all the runs. @type {(runs: Run[]) => Run} */
function worstOf(runs) {
  const worstFirst = (a, b) => (a.bound === 'least' ? a.value - b.value : b.value - a.value);
  const rows = runs[0].rows.map((row, r) => ({
    ...row,
    targets: row.targets.map((_, t) => {
      const sorted = runs.map((run) => run.rows[r].targets[t]).sort(worstFirst);
      return { ...sorted[0], best: sorted.at(-1).value };
    }),
  }));
  return { ...runs[0], rows };
}

/** @type {(run: Run) => string} */
function markdown({ date, hardware, versions, rows }) {
  const { processor, cores, memoryGiB, system } = hardware;
  const software = Object.entries(versions).map(([name, version]) => (name === 'compiler' ? version : `${name} ${version}`));
  const table = [
    ['Row', 'What', 'Ours, ns', 'Other, ns', 'Measured', 'Target', ''],
    ['---', '---', '--:', '--:', '--:', '--:', '---'],
    ...rows.flatMap(({ name, title, targets }) => targets.map((target, i) => [i ? '' : `\`${name}\`: ${title}`, ...targetCells(target)])),
  ];
  return [
    '![How many times faster inbetween is than each peer](images/performance.svg)',
    `From \`make bench-publish\` on ${date.slice(0, 10)}: ${processor}, ${cores} cores, ${memoryGiB} GiB, ${system}.\n${software.join(', ')}.`,
    table.map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
  ].join('\n\n');
}

/** @type {(runs: Run[], docs: URL) => void} */
export function publish(runs, docs) {
  const run = worstOf(runs);
  const [page, image] = [new URL('performance.md', docs), new URL('images/performance.svg', docs)];
  const before = readFileSync(page, 'utf8');
  if (!MARKED.test(before)) throw new Error(`${fileURLToPath(page)} has lost its "results: begin" and "results: end" comments.`);
  writeFileSync(image, chart(run));
  writeFileSync(page, before.replace(MARKED, (_, begin, end) => `${begin}\n\n${markdown(run)}\n\n${end}`));
  console.log(`Wrote ${fileURLToPath(page)} and ${fileURLToPath(image)}.`);
}
