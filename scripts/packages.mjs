// Gives node_modules/ the packages of tools/package-lock.json, unless it has them.
//
// They are not the package's own devDependencies, because npm fetches all of those for whoever installs it from a
// git URL. Yet they go in the top folder, where the tests, the benchmarks and the examples all find them.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './build/files.mjs';

/** @param {string} path */
const read = (path) => (existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), 'utf8')) : {});

/** @type {Record<string, { version: string, optional?: boolean }>} */
const wanted = read('tools/package-lock.json').packages;
const current = Object.entries(wanted).every(([path, { version, optional }]) =>
  !path || optional || read(`${path}/package.json`).version === version);

if (!current) {
  execFileSync('npm', ['ci', '--ignore-scripts', '--prefer-offline'], { cwd: join(root, 'tools'), stdio: 'inherit' });
  rmSync(join(root, 'node_modules'), { recursive: true, force: true });
  renameSync(join(root, 'tools/node_modules'), join(root, 'node_modules'));
}
