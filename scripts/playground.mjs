// Builds dist/playground/, a static folder that needs no network. Run it after bundle.mjs and fetch-aframe.mjs.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { common } from './build/bundles.mjs';
import { root } from './build/files.mjs';

const outdir = 'dist/playground';
const entryPoints = { main: 'playground/main.ts', style: 'playground/style/style.css' };
const copies = {
  'index.html': 'playground/index.html',
  'icon.svg': 'playground/icon.svg',
  'aframe.js': 'build/aframe/1.8.0/aframe-master.js',
  'inbetween-aframe.min.js': 'dist/inbetween-aframe.min.js',
};

// esbuild has printed the errors already.
await build({ ...common, entryPoints, outdir, format: 'iife', minify: true }).catch(() => process.exit(1));
for (const [name, source] of Object.entries(copies)) copyFileSync(join(root, source), join(root, outdir, name));
// The playground makes its model in code, but what is copied from it loads a file.
const { exportCharacter } = await import(new URL('../tests/support/character.mjs', import.meta.url).href);
writeFileSync(join(root, outdir, 'character.glb'), await exportCharacter());
