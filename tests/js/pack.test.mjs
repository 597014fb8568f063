// What a user's bundler makes of the package.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { bundle } from './support/bundle.mjs';

const read = (path) => new Uint8Array(readFileSync(new URL(`../../${path}`, import.meta.url)));

/** How many engines a program's bundle holds, and whether it has the Decentraland runtime. */
function modulesIn(contents) {
  const text = bundle(contents);
  return [text.match(/new LazyModule\d*\(/g).length, text.includes('dcl_create')];
}

test('the entries bring one module between them, and only inbetween/dcl brings its runtime', () => {
  assert.deepEqual(modulesIn(`export * from 'inbetween'; export { createAnimator } from 'inbetween/three'; import 'inbetween/aframe';
    export * as mini from 'inbetween/mini';`), [1, false]);
  assert.deepEqual(modulesIn("require('inbetween'); require('inbetween/three'); require('inbetween/mini');"), [1, false]);
  assert.deepEqual(modulesIn("export * from 'inbetween/dcl';"), [1, true]);
  const hasRuntime = (name) => WebAssembly.Module.exports(new WebAssembly.Module(read(`js/wasm/${name}.wasm`))).some((it) => it.name === 'dcl_create');
  assert.deepEqual(['engine', 'dcl'].map(hasRuntime), [false, true]);
});

for (const [way, load] of [['import', (name) => import(name)], ['require', createRequire(import.meta.url)]]) {
  test(`by ${way}, they run on one instance and share clips and errors`, async (t) => {
    const { Instance } = WebAssembly;
    const instances = t.mock.method(WebAssembly, 'Instance', function (...given) { return new Instance(...given); });
    const [core, three] = [await load('inbetween'), await load('inbetween/three')];
    const target = { level: 0 };
    three.createAnimator().play(target, core.createClip('attribute: level; to: 2'), { time: 500 });
    assert.deepEqual([target.level, instances.mock.calls.filter(({ result }) => result.exports.allocate).length, core.InbetweenError], [1, 1, three.InbetweenError]);
  });
}

test('the script-tag files are ASCII, and cannot end a script element', () => {
  for (const name of ['aframe', 'keyframes']) {
    const script = Buffer.from(read(`dist/inbetween-${name}.min.js`)).toString('latin1');
    assert.doesNotMatch(script, /[^\n -~]|<\/script/i);
  }
});
