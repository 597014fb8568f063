// Programs as a user's bundler makes them. Each has its own engine, with only the parts that it imports.
import { compileFunction } from 'node:vm';
import { buildSync } from 'esbuild';
import { root } from '../../../scripts/build/files.mjs';

export function bundle(contents, options) {
  const { outputFiles } = buildSync({ stdin: { contents, resolveDir: root }, bundle: true, write: false, format: 'esm', logLevel: 'error', ...options });
  return outputFiles[0].text;
}

/** Runs a program, and gives its exports. */
export function importBundled(contents, options) {
  const module = {};
  compileFunction(bundle(contents, { format: 'cjs', ...options }), ['module'])(module);
  return module.exports;
}
