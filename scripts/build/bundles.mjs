import { embedWasm } from './embed.mjs';
import { root } from './files.mjs';

/** The package's entries, by their names in dist/. */
export const entries = {
  index: 'js/index.ts',
  three: 'js/three/index.ts',
  mini: 'js/mini/index.ts',
  react: 'js/react/index.ts',
  aframe: 'js/aframe/index.ts',
  dcl: 'js/dcl/index.ts',
};

/** The files for a script tag, by their names in dist/. */
export const scripts = {
  'inbetween-aframe.min': entries.aframe,
  'inbetween-keyframes.min': 'js/aframe/small-script.ts',
};

/** @type {import('esbuild').BuildOptions} */
export const common = {
  absWorkingDir: root,
  bundle: true,
  target: 'es2020',
  plugins: [embedWasm],
  logLevel: 'warning',
};
