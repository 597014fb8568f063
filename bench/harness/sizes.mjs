// What the package adds to a page, as a user's bundler makes it: the download, and the time to the first written value.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Each is a file for a script tag, or a program to bundle. `limit` is its target in KB.
 * @typedef {{ what: string, script?: string, program?: string, limit?: number }} Download
 * @type {Download[]}
 */
export const DOWNLOADS = [
  { what: 'inbetween-keyframes.min.js', script: 'inbetween-keyframes.min.js', limit: 75 },
  { what: 'createAnimator of inbetween/mini', program: "export { createAnimator } from 'inbetween/mini';", limit: 60 },
  { what: 'createAnimator of inbetween/three', program: "export { createAnimator } from 'inbetween/three';", limit: 95 },
  { what: 'createAnimator and animateModel', program: "export { createAnimator, animateModel } from 'inbetween/three';", limit: 115 },
  { what: 'all of inbetween/three', program: "export * from 'inbetween/three';" },
  { what: 'ease of inbetween', program: "export { ease } from 'inbetween';" },
  { what: 'inbetween-aframe.min.js', script: 'inbetween-aframe.min.js' },
];

/** @type {(contents: string, resolveDir: string) => string} */
function bundle(contents, resolveDir) {
  return buildSync({ stdin: { contents, resolveDir }, bundle: true, minify: true, format: 'esm', write: false, logLevel: 'error' }).outputFiles[0].text;
}

/**
 * KB, minified and gzipped. `project` is a folder from which the package can be imported.
 * @type {(download: Download, project?: string) => number}
 */
export function kilobytesOf({ script, program }, project = root) {
  const { resolve } = createRequire(join(project, 'package.json'));
  const text = script ? readFileSync(resolve(`inbetween/dist/${script}`)) : bundle(program, project);
  return gzipSync(text, { level: 9 }).length / 1000;
}

/** Lends `use` an empty project in which the packed package is installed. @type {<T>(use: (project: string) => T) => T} */
export function withPackedPackage(use) {
  const project = mkdtempSync(join(tmpdir(), 'inbetween-sizes-'));
  /** @type {(...args: string[]) => unknown} */
  const npm = (...args) => execFileSync('npm', [...args, '--ignore-scripts', '--offline', '--no-audit'], { cwd: project, stdio: 'pipe' });
  try {
    npm('pack', root);
    const [tarball] = readdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "private": true }');
    npm('install', `./${tarball}`);
    return use(project);
  } finally {
    rmSync(project, { recursive: true });
  }
}

const animatorProgram = (entry) => `import { createAnimator } from '${entry}';
  export const target = { x: 0 };
  const animator = createAnimator();
  animator.to(target, { x: 1 }, { dur: 1000, easing: 'linear' });
  animator.step(500);`;

/** Each program moves its `target` half way. */
const STARTERS = {
  'inbetween/mini': animatorProgram('inbetween/mini'),
  'inbetween/three': animatorProgram('inbetween/three'),
  GSAP: `import { gsap } from 'gsap';
    export const target = { x: 0 };
    gsap.to(target, { x: 1, duration: 1, ease: 'none', paused: true }).time(0.5);`,
};

const STARTS = 15;

/** Imports the bundle that follows it on the command line, and prints the nanoseconds that took. */
const TIMER = `const start = performance.now();
  const { target } = await import(process.argv[1]);
  console.log(1e6 * (performance.now() - start));
  process.exit(target.x === 0.5 ? 0 : 1);`;

/**
 * The median time from importing a bundle to its first written value, in fresh processes that take turns.
 * @type {(project: string) => { label: string, ns: number }[]}
 */
export function startTimes(project) {
  const starters = Object.entries(STARTERS).map(([label, program], index) => {
    const file = `./starter-${index}.mjs`;
    writeFileSync(join(project, file), bundle(program, label === 'GSAP' ? root : project));
    return { label, file, times: [] };
  });
  for (let round = 0; round < STARTS; round++) {
    for (const { file, times } of starters) {
      times.push(Number(execFileSync(process.execPath, ['--input-type=module', '--eval', TIMER, file], { cwd: project })));
    }
  }
  return starters.map(({ label, times }) => ({ label, ns: times.sort((a, b) => a - b)[STARTS >> 1] }));
}
