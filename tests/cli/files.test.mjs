// No command loses a file, or leaves one behind.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, linkSync, openSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pack } from './support/gltf.mjs';
import { command, folderWith, inbetween } from './support/inbetween.mjs';
import { rig, scene } from './support/x3d.mjs';

const KEYS = 'attribute: position; from: 0 0 0; to: 1 2 3';
const HEX = '520c0a051d0000803f1500002041';

// Each reads its content from FILE, and would succeed with another output.
for (const [words, extension, content] of [
  [['convert', 'FILE'], 'x3d', scene(rig('PositionInterpolator key="0 1" keyValue="0 0 0, 1 2 3"'))],
  [['convert', '--to', 'dcl', '@FILE'], 'txt', KEYS],
  [['encode', '@FILE'], 'txt', 'mode: move; start: 0 0 0; end: 1 2 3'],
  [['decode', 'FILE'], 'hex', HEX],
  [['decode', '@FILE'], 'hex', HEX],
  [['plot', '@FILE'], 'svg', KEYS],
  [['plot', '--wire', 'FILE'], 'svg', HEX],
  [['bake', 'to: 0 90 0', '@FILE'], 'glb', KEYS],
]) {
  test(`${words.join(' ')} does not write over what it reads`, (t) => {
    const [source, soft, hard, other] = ['source', 'soft', 'hard', 'other'].map((name) => `${name}.${extension}`);
    const cwd = folderWith(t, { [source]: content });
    symlinkSync(source, join(cwd, soft));
    linkSync(join(cwd, source), join(cwd, hard));
    const input = openSync(join(cwd, source));
    t.after(() => closeSync(input));
    const run = (name, output) => inbetween([...words.map((word) => word.replace(/@?FILE/, name)), '-o', output], { cwd, stdio: [input] });
    const named = (word) => word.replace('FILE', source);
    for (const result of [run(named, source), run(named, `./${soft}`), run(named, hard), run('-', source)]) {
      assert.match(result.stderr, /both the input and the output/);
      assert.equal(result.status, 1);
    }
    assert.equal(readFileSync(join(cwd, source), 'utf8'), content);
    assert.equal(run(named, other).status, 0);
  });
}

test('nor is its output added to what it reads', (t) => {
  const cwd = folderWith(t, { keys: KEYS });
  const { status } = spawnSync('sh', ['-c', '"$0" sample @keys --at 0 >> keys', command], { cwd });
  assert.deepEqual([status, readFileSync(join(cwd, 'keys'), 'utf8')], [1, KEYS]);
});

test('a name of the greatest length can be written', (t) => {
  assert.equal(inbetween(['decode', HEX, '-o', 'n'.repeat(255)], { cwd: folderWith(t) }).status, 0);
});

test('a quota that is met midway leaves the old file, and no other', (t) => {
  const cwd = folderWith(t, { 'old.svg': 'old' });
  const { signal } = spawnSync('sh', ['-c', 'ulimit -c 0; ulimit -f 1; exec "$0" plot "$1" -o old.svg', command, KEYS], { cwd });
  assert.deepEqual([signal, readdirSync(cwd), readFileSync(join(cwd, 'old.svg'), 'utf8')], ['SIGXFSZ', ['old.svg'], 'old']);
});

test('an interrupted write leaves no file', async (t) => {
  const size = 32 << 20;
  const model = pack({ asset: { version: '2.0' }, nodes: [{}], buffers: [{ byteLength: size }] }, ['BIN\0', Buffer.alloc(size)]);
  const source = join(folderWith(t, { 'large.glb': model }), 'large.glb');
  // The write may be over before the signal comes, and then it is tried again.
  for (let tries = 0; tries < 20; tries++) {
    const cwd = folderWith(t);
    const child = spawn(command, ['bake', KEYS, '--into', source, '-o', 'new.glb'], { cwd });
    for (const limit = Date.now() + 30_000; !readdirSync(cwd).length; ) assert.ok(Date.now() < limit);
    child.kill('SIGINT');
    const [, signal] = await once(child, 'exit');
    if (readdirSync(cwd).join() !== 'new.glb') return assert.deepEqual([signal, readdirSync(cwd)], ['SIGINT', []]);
  }
  assert.fail('no write was interrupted');
});
