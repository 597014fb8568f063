// Puts each A-Frame release that we test on at build/aframe/<version>/aframe-master.js.
// `npm install aframe` would also fetch from GitHub, and holds only one release at a time.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LATEST, VERSIONS } from './build/aframe-versions.mjs';
import { root, writeWhole } from './build/files.mjs';

for (const version of new Set([...VERSIONS, LATEST])) {
  const target = join(root, 'build/aframe', version, 'aframe-master.js');
  if (existsSync(target)) continue;
  console.log(`Fetching A-Frame ${version}`);
  const cwd = mkdtempSync(join(tmpdir(), 'inbetween-aframe-'));
  try {
    execFileSync('npm', ['pack', '--prefer-offline', '--loglevel=error', `aframe@${version}`], { cwd });
    const member = ['-xzOf', `aframe-${version}.tgz`, 'package/dist/aframe-master.js'];
    writeWhole(target, execFileSync('tar', member, { cwd, maxBuffer: Infinity }));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
