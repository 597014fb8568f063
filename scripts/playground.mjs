// Builds dist/playground/, a static folder that needs no network. Run it after bundle.mjs and fetch-aframe.mjs.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, transform } from 'esbuild';
import { common } from './build/bundles.mjs';
import { root } from './build/files.mjs';

const outdir = 'dist/playground';
const entryPoints = { main: 'playground/main.ts', style: 'playground/style/style.css' };

/** @param {string} path */
const read = (path) => readFileSync(join(root, path), 'utf8');

// esbuild has printed the errors already.
await build({ ...common, entryPoints, outdir, format: 'iife', minify: true }).catch(() => process.exit(1));

const scripts = {
  'aframe.js': (await transform(read('build/aframe/1.8.0/aframe-master.js'), { minify: true })).code,
  'inbetween-keyframes.min.js': read('dist/inbetween-keyframes.min.js'),
  'inbetween-aframe.min.js': read('dist/inbetween-aframe.min.js'),
};
// The preview makes the character in code, but a copy loads it as glTF.
const { exportCharacter } = await import(new URL('../tests/support/character.mjs', import.meta.url).href);
const character = await exportCharacter();
// See playground/share/embedded.ts.
const embedded = { ...scripts, 'character.glb': `data:model/gltf-binary;base64,${character.toString('base64')}` };

const files = {
  ...scripts,
  'character.glb': character,
  'embedded.js': `window.embeddedFiles = ${JSON.stringify(embedded)};\n`,
  'index.html': read('playground/index.html'),
  'icon.svg': read('playground/icon.svg'),
};
for (const [name, contents] of Object.entries(files)) writeFileSync(join(root, outdir, name), contents);
