// `make test-models DIR=…`: every model in a folder, clip by clip and mixed, against AnimationMixer.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadModel } from '../support/scenes.mjs';
import { compareWithMixer } from '../support/poses.mjs';

const folder = process.env.DIR;
assert.ok(folder, 'Name a folder of models: make test-models DIR=path');
const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(glb|gltf)$/i.test(name)).sort();
assert.ok(files.length, `${folder} has no .glb or .gltf file`);

for (const file of files) {
  test(file, async (t) => {
    const model = await loadModel(join(folder, file));
    const clips = model.animations;
    const mixes = clips.flatMap((clip, i) => {
      const next = clips[i + 1] ?? clips[0].clone();
      return [[[clip, 1]], [[clip, 0.6], [next, 0.4]], [[next, 0.3], [clip, 0.2]]];
    });
    const gaps = [undefined, 'objects'].flatMap((bones) => mixes.map((mix) => compareWithMixer(model, mix, { bones })));
    const tracks = clips.flatMap((clip) => clip.tracks).length;
    t.diagnostic(`${clips.length} clips, ${tracks} tracks; the greatest difference is ${Math.max(0, ...gaps).toExponential(1)}`);
  });
}
