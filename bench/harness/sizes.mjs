// What the package adds to a page: it is packed, installed in an empty project, bundled, minified and gzipped.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** @type {(bytes: Uint8Array) => number} */
const kilobytes = (bytes) => gzipSync(bytes, { level: 9 }).length / 1000;

/**
 * KB of the script-tag file, and then of a program for each list of entries, which uses all that they export.
 * @param {string[][]} programs
 */
export function packedSizes(programs) {
  const project = mkdtempSync(join(tmpdir(), 'inbetween-sizes-'));
  /** @type {(...args: string[]) => void} */
  const npm = (...args) => void execFileSync('npm', [...args, '--ignore-scripts', '--offline', '--no-audit'], { cwd: project, stdio: 'pipe' });
  try {
    npm('pack', root);
    const [tarball] = readdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "private": true }');
    npm('install', `./${tarball}`);
    const bundles = programs.map((entries) => {
      const contents = entries.map((entry, i) => `export * as entry${i} from '${entry}';`).join('');
      return buildSync({ stdin: { contents, resolveDir: project }, bundle: true, minify: true, format: 'esm', write: false }).outputFiles[0].contents;
    });
    return [readFileSync(join(project, 'node_modules/inbetween/dist/inbetween-aframe.min.js')), ...bundles].map(kilobytes);
  } finally {
    rmSync(project, { recursive: true });
  }
}
