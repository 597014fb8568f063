// Reads baked files with Khronos's validator and with three.js.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import validator from 'gltf-validator';
import { AnimationMixer, InterpolateDiscrete, LoopOnce } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

globalThis.ProgressEvent ??= class extends Event {}; // three.js reports on data URIs with it

export async function assertValid(path) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), {
    externalResourceFunction: async (uri) =>
      new Uint8Array(readFileSync(join(dirname(path), decodeURIComponent(uri)))),
  });
  const faults = issues.messages.filter((issue) => issue.severity <= 1 && issue.code !== 'DATA_URI_GLB');
  assert.deepEqual(faults, []);
}

/** A file's JSON, as text and parsed, and the bytes of a GLB's further chunks. */
export function unpack(path) {
  const bytes = readFileSync(path);
  const chunks = [];
  for (let at = 12; path.endsWith('.glb') && at < bytes.length; at += 8 + chunks.at(-1).length) {
    chunks.push(bytes.subarray(at + 8, at + 8 + bytes.readUInt32LE(at)));
  }
  const text = String(chunks.shift() ?? bytes);
  return { text, json: JSON.parse(text), chunks };
}

/** A GLB of the JSON and of [type, bytes] for each further chunk. */
export function pack(json, ...chunks) {
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  const text = Buffer.from(JSON.stringify(json));
  const body = Buffer.concat(
    [['JSON', Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')])], ...chunks].flatMap(
      ([type, bytes]) => [words(bytes.length), Buffer.from(type), bytes],
    ),
  );
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + body.length), body]);
}

/** Plays the file's last animation. `at(ms)` gives the node, posed for that time. */
export async function play(path, name = 'Cube') {
  const bytes = new Uint8Array(readFileSync(path));
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, '');
  const clip = animations.at(-1);
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(clip).setLoop(LoopOnce);
  action.clampWhenFinished = true;
  return {
    duration: clip.duration * 1000,
    tracks: clip.tracks.map((track) => ({ ...track, steps: track.getInterpolation() === InterpolateDiscrete })),
    at(time) {
      action.reset().play();
      mixer.setTime(time / 1000);
      return scene.getObjectByName(name);
    },
  };
}
