// Puts each A-Frame release that we test on at build/aframe/<version>/aframe-master.js, and its add-ons beside them.
// `npm install aframe` would also fetch from GitHub, and holds only one release at a time.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXTRAS, LATEST, NETWORKED, VERSIONS } from './build/aframe-versions.mjs';
import { root, writeWhole } from './build/files.mjs';

/** @type {(name: string, version: string, file: string) => void} */
function fetchScript(name, version, file) {
  const target = join(root, 'build/aframe', name === 'aframe' ? version : `${name}-${version}`, file);
  if (existsSync(target)) return;
  console.log(`Fetching ${name} ${version}`);
  const cwd = mkdtempSync(join(tmpdir(), 'inbetween-aframe-'));
  try {
    execFileSync('npm', ['pack', '--prefer-offline', '--loglevel=error', `${name}@${version}`], { cwd });
    writeWhole(target, execFileSync('tar', ['-xzOf', `${name}-${version}.tgz`, `package/dist/${file}`], { cwd, maxBuffer: Infinity }));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

for (const version of new Set([...VERSIONS, LATEST])) fetchScript('aframe', version, 'aframe-master.js');
fetchScript('aframe-extras', EXTRAS, 'aframe-extras.min.js');
fetchScript('networked-aframe', NETWORKED, 'networked-aframe.min.js');
