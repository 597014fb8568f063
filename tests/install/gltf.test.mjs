// The glTF library, installed and found as its users would, against GLTFLoader and AnimationMixer.
// With MODELS=FOLDER, every model in that folder is compared too.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { exportCharacter } from '../support/character.mjs';
import { everyKind, loadWithThree } from '../support/models.mjs';
import { installLibrary, root, run, scratchFolder } from '../support/programs.mjs';

const scratch = scratchFolder('gltf');
const env = await installLibrary(join(scratch, 'prefix'));
await run('cmake', ['-S', join(root, 'tests/install/gltf'), '-B', scratch], { env });
await run('cmake', ['--build', scratch]);

function save(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

const character = save('character.glb', await exportCharacter({ fingers: true }));
const kinds = everyKind();
save('every kind.bin', kinds.bytes);

async function compare(t, path, library = 'gltf') {
  const three = await loadWithThree(path);
  const moments = (await run(join(scratch, `poses_${library}`), [path])).split('\n').filter(Boolean).map((line) => JSON.parse(line));
  assert.equal(new Set(moments.map(({ clip }) => clip)).size, three.animations.length);
  let worst = 0;
  for (const { clip, duration, time, ...ours } of moments) {
    assert.ok(Math.abs(duration - three.animations[clip].duration * 1000) < 1e-6);
    three.pose(three.animations[clip], time);
    for (const skin of three.skins) skin.update();
    const theirs = {
      matrices: three.nodes.flatMap((node) => node.matrixWorld.elements),
      palette: three.skins.flatMap((skin) => [...skin.boneMatrices]),
      weights: three.nodes.flatMap((_, index) => three.weightsOf(index)),
    };
    for (const [name, numbers] of Object.entries(theirs)) {
      assert.equal(ours[name].length, numbers.length, name);
      const size = numbers.reduce((most, number) => Math.max(most, Math.abs(number)), 1);
      for (const [i, number] of numbers.entries()) {
        worst = Math.max(worst, Math.abs(ours[name][i] - number) / size);
        if (!(worst < 1e-4)) assert.fail(`${three.animations[clip].name} at ${time}: ${name}[${i}] is ${ours[name][i]}, not ${number}`);
      }
    }
  }
  t.diagnostic(`at most ${worst.toExponential(1)} of its size apart`);
}

test('the character plays as in three.js', (t) => compare(t, character));
test('so does every kind of node, skin and accessor', (t) => compare(t, save('inside.gltf', kinds.text())));
test('also from a file beside it, with the shared library', (t) => compare(t, save('beside.gltf', kinds.text('every%20kind.bin')), 'gltf_shared'));

for (const name of process.env.MODELS ? readdirSync(process.env.MODELS, { recursive: true }) : []) {
  if (/\.(glb|gltf)$/i.test(name)) test(name, (t) => compare(t, resolve(process.env.MODELS, name)));
}

for (const linkage of ['', '--static']) {
  test(`examples/joint.c follows a hand, by pkg-config ${linkage}`, async () => {
    const flags = `-std=c11 -Wall -Wextra -Wpedantic -Werror ${linkage} $(pkg-config ${linkage} --cflags --libs inbetween-gltf)`;
    await run('sh', ['-c', `cc "$0" ${flags} -o joint`, join(root, 'examples/joint.c')], { cwd: scratch, env });
    const lines = (await run(join(scratch, 'joint'), [character, 'Wave', 'RightHand'], { env })).trimEnd().split('\n');
    const three = await loadWithThree(character);
    const hand = three.nodes.find(({ name }) => name === 'RightHand');
    assert.equal(lines.length, 5);
    for (const [time, ...place] of lines.map((line) => line.match(/-?[\d.]+/g).map(Number))) {
      three.pose(three.animations.find(({ name }) => name === 'Wave'), time);
      assert.ok(hand.getWorldPosition(new Vector3()).distanceTo(new Vector3(...place)) < 2e-4);
    }
  });
}

test("the shared library exports its header's names, and the header is strict C++", async () => {
  const header = join(scratch, 'prefix/include/inbetween-gltf/gltf.h');
  const declared = [...readFileSync(header, 'utf8').matchAll(/^INB_(?:API|DEFAULTS)[^(;]*\b(inb_\w+)\(/gm)].map((match) => match[1]);
  const symbols = await run('nm', ['--dynamic', '--defined-only', '--format=just-symbols', join(env.LD_LIBRARY_PATH, 'libinbetween-gltf.so')]);
  assert.deepEqual(symbols.trim().split('\n').sort(), declared.sort());
  await run('c++', ['-std=c++11', '-Wall', '-Wpedantic', '-Werror', '-fsyntax-only', `-I${scratch}/prefix/include`, '-x', 'c++', header]);
});
