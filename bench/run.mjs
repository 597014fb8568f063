// The benchmark's command. docs/performance.md describes the method.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { duel } from './harness/duel.mjs';
import { closeBrowser, hostVersions } from './harness/hosts.mjs';
import { aligned, resultCells, targetCells } from './report/format.mjs';
import { publish } from './report/publish.mjs';
import { ROWS } from './rows.mjs';

/**
 * @typedef {object} Run
 * @property {string} date
 * @property {{processor: string, cores: number, memoryGiB: number, system: string, load: number}} hardware
 * @property {Record<string, string>} versions
 * @property {{name: string, title: string, results: import('./rows.mjs').Result[], targets: import('./rows.mjs').Target[]}[]} rows
 */

const USAGE = `usage: node bench/run.mjs [--quick] [ROW...]   run every row, or those named
       node bench/run.mjs --publish            run the rows that have a peer three times, and put their ranges in docs/performance.md

--quick uses a twentieth of the tracks and few rounds: it checks values, and its figures mean little.

${aligned(Object.entries(ROWS).map(([name, { title }]) => [name, title]), 2)}`;

const PUBLISHED_RUNS = 3;
/** The load average above which the machine is not idle. */
const BUSY = 0.7;
const FULL = { rounds: 9, roundMs: 30, warmMs: 300, shrink: 1 };
const QUICK = { rounds: 3, roundMs: 5, warmMs: 20, shrink: 20 };
const PEERS = { 'three.js': 'three', 'tween.js': '@tweenjs/tween.js', 'anime.js': 'animejs', GSAP: 'gsap', Motion: 'motion-dom' };

const root = new URL('..', import.meta.url);
const output = new URL('build/bench/', root);

function versions() {
  const versionIn = (folder) => JSON.parse(readFileSync(new URL(`${folder}/package.json`, root), 'utf8')).version;
  const peers = Object.entries(PEERS).map(([name, folder]) => [name, versionIn(`node_modules/${folder}`)]);
  return { inbetween: versionIn('.'), Node: process.versions.node, ...hostVersions, ...Object.fromEntries(peers) };
}

async function runRow(name, effort) {
  const { title, run } = ROWS[name];
  const results = [];
  console.log(`\n${name}: ${title}`);
  const targets = await run({
    size: (count) => count / effort.shrink,
    async duel(entries) {
      const found = await duel(entries, effort).finally(closeBrowser);
      console.log(`${aligned(resultCells(found), 2)}\n`);
      results.push(...found);
      return found;
    },
  });
  console.log(aligned(targets.map(targetCells), 1));
  return { name, title, results, targets };
}

async function runRows(names, effort, file) {
  const date = new Date();
  const hardware = {
    processor: os.cpus()[0].model.trim(),
    cores: os.availableParallelism(),
    memoryGiB: Math.round(os.totalmem() / 2 ** 30),
    system: `${os.type()} ${os.machine()}`,
    load: os.loadavg()[0],
  };
  const rows = [];
  for (const name of names) rows.push(await runRow(name, effort));
  mkdirSync(output, { recursive: true });
  const run = { date: date.toISOString(), hardware, versions: versions(), effort, rows };
  writeFileSync(new URL(file, output), JSON.stringify(run, null, 1));

  const lines = rows.flatMap(({ name, targets }) => targets.map((target) => [name, ...targetCells(target)]));
  if (rows.length > 1) console.log(`\n${aligned([['Row', '', 'Ours ns', 'Other ns', 'Measured', 'Target', ''], ...lines], 2)}`);
  const limited = rows.flatMap(({ targets }) => targets).filter(({ limit }) => limit !== undefined);
  console.log(`\n${limited.filter(({ met }) => met).length} of ${limited.length} targets met, in ${Math.round((Date.now() - date) / 1000)} s. Wrote build/bench/${file}.`);
  if (effort === QUICK) console.log('This was a quick run, so do not go by its figures.');
  return run;
}

async function runAndPublish() {
  const [load] = os.loadavg();
  if (load > BUSY) throw new Error(`The load average is ${load.toFixed(1)}. Figures to publish need an idle machine, below ${BUSY}.`);
  const names = Object.keys(ROWS).filter((name) => !ROWS[name].hasNoPeer);
  const runs = [];
  for (let n = 1; n <= PUBLISHED_RUNS; n++) runs.push(await runRows(names, FULL, `run-${n}.json`));
  publish(runs, new URL('docs/', root));
}

function readArguments() {
  try {
    const flag = { type: 'boolean' };
    const { values, positionals } = parseArgs({ allowPositionals: true, options: { quick: flag, publish: flag, help: flag } });
    const names = positionals.flatMap((word) => word.split(','));
    const unknown = names.find((name) => !Object.hasOwn(ROWS, name));
    if (unknown !== undefined) throw new Error(`There is no row "${unknown}".`);
    if (values.publish && (values.quick || names.length)) throw new Error('--publish takes nothing else.');
    return { ...values, names };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

const options = readArguments();
try {
  if (options.help) {
    console.log(USAGE);
  } else if (options.publish) {
    await runAndPublish();
  } else {
    const file = options.quick ? 'quick.json' : options.names.length ? 'partial.json' : 'full.json';
    await runRows(options.names.length ? options.names : Object.keys(ROWS), options.quick ? QUICK : FULL, file);
  }
} catch (error) {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
}
