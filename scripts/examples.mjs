// Bundles the examples that use JSX into dist/examples/. Run it after bundle.mjs.
import { build } from 'esbuild';
import { root } from './build/files.mjs';

// esbuild has printed the errors already.
await build({
  entryPoints: { product: 'examples/product/main.jsx' }, absWorkingDir: root, outdir: 'dist/examples',
  bundle: true, format: 'esm', jsx: 'automatic', minify: true, sourcemap: true, logLevel: 'warning',
}).catch(() => process.exit(1));
