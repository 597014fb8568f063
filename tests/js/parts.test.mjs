// A bundle holds the parts of the engine that its imports need, and nothing more.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { common, scripts } from '../../scripts/build/bundles.mjs';
import { root } from '../../scripts/build/files.mjs';
import { WasmFile } from '../../scripts/build/wasm-format.mjs';
import { bundle, importBundled } from './support/bundle.mjs';

const { parts, exports } = JSON.parse(new WasmFile(readFileSync(join(root, 'js/wasm/engine.wasm'))).customText('parts'));

/** The wasm exports that a bundle's JavaScript names, but that none of its parts holds. */
function lackedBy(text) {
  const held = parts.reduce((mask, part, bit) => (new RegExp(`var load${part}\\d* = `, 'i').test(text) ? mask | (1 << bit) : mask), 0);
  return Object.keys(exports).filter((name) => new RegExp(`wasm\\.${name}\\b`).test(text) && !(exports[name] & held));
}

/** A bundler keeps a class whole, so these bundles have methods that they never call. */
const NEVER_CALLED = { ease: ['call_build'] };

/** Each of these brings the code for snapshots. That acts only on an animator's handles, and calls a rig only for a model's clip. */
const SHARING = ['enableSharing', 'followSharedClock', 'sharedTime', 'syncClock'];
for (const name of SHARING) NEVER_CALLED[name] = ['rig_stop', 'rig_next_event'];

// In Node every part is imported, so no other test would notice a function that forgets to call a part's loader.
for (const entry of ['inbetween', 'inbetween/three', 'inbetween/mini']) {
  test(`each export of ${entry}, imported alone, brings all the wasm that it calls`, async () => {
    for (const [name, value] of Object.entries(await import(entry))) {
      const names = /^function \w+\((animator|motion)/.test(value) || SHARING.includes(name) ? `createAnimator, ${name}` : name;
      assert.deepEqual(lackedBy(bundle(`export { ${names} } from '${entry}';`)), NEVER_CALLED[name] ?? [], name);
    }
  });
}

test('handles have snapshots and a shared clock in a bundle that uses any of sharing, and otherwise name the import', () => {
  for (const name of ['', ...SHARING]) {
    const animator = importBundled(`export { createAnimator, ${name} } from 'inbetween/three';`).createAnimator();
    const motion = animator.to({ x: 0 }, { x: 1 });
    const uses = [
      () => motion.restore(motion.snapshot()),
      () => animator.to({ x: 0 }, { x: 1 }, { clock: 'shared' }),
      () => animator.timeline({ clock: 'shared' }),
      () => animator.play({ x: 0 }, 'attribute: x; to: 1; clock: shared'),
    ];
    if (name) for (const use of uses) use();
    else for (const use of uses) assert.throws(use, /enableSharing/);
    assert.equal(animator.count, name ? 4 : 1);
    animator.dispose();
  }
});

test('each script for A-Frame brings all the wasm that it calls', async () => {
  for (const entry of Object.values(scripts)) {
    const { outputFiles } = await build({ ...common, entryPoints: [entry], write: false });
    assert.deepEqual(lackedBy(outputFiles[0].text), [], entry);
  }
});

test('importing an entry leaves only a few constants in a bundle, even if the bundler ignores `sideEffects`', (t) => {
  const copy = mkdtempSync(join(tmpdir(), 'inbetween-dist-'));
  t.after(() => rmSync(copy, { recursive: true }));
  cpSync(join(root, 'dist'), copy, { recursive: true, filter: (path) => !/playground$|types$/.test(path) });
  for (const entry of ['index', 'three', 'mini', 'dcl']) {
    const left = bundle(`import ${JSON.stringify(join(copy, `${entry}.mjs`))};`, { minify: true });
    assert.ok(left.length < 1000, `${entry}: ${left.slice(0, 2000)}`);
  }
});

test('an entry that is imported after the first call finds its parts in the running engine', async (t) => {
  const { Instance } = WebAssembly;
  const instances = t.mock.method(WebAssembly, 'Instance', function (...given) { return new Instance(...given); });
  const program = `export * as mini from 'inbetween/mini'; export const importThree = () => import('inbetween/three');`;
  const { mini, importThree } = importBundled(program);
  const [early, late] = [{ level: 0 }, { level: 0 }];
  const first = mini.createAnimator();
  first.to(early, { level: 4 }, { dur: 1000, easing: 'linear' });
  first.step(250);

  const second = (await importThree()).createAnimator();
  second.timeline().add(late, 'attribute: level; to: 8');
  for (const animator of [first, second]) animator.step(250);
  assert.deepEqual([early.level, late.level], [2, 2]);
  assert.equal(instances.mock.calls.filter(({ result }) => result.exports.allocate).length, 1);
});
