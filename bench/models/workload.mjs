// The work under "Models": each character has its own phase, and plays two clips at 0.6 and 0.4.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { AnimationMixer, Box3, PropertyBinding, Scene, Vector3 } from 'three';
import { clone } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { root as projectRoot } from '../../tests/browser/support/server.mjs';
import { exportCharacter } from '../../tests/support/character.mjs';
import { loadModel, nodesOf, skeletonsOf } from '../../tests/support/scenes.mjs';
import { phaseOf, summary } from './characters.mjs';

export { phaseOf, summary };

export const WEIGHTS = [0.6, 0.4];

/** A model, with its walk and run if it has them, and otherwise its first two clips. */
export async function loadWorkload(source) {
  const { scene, animations } = await loadModel(source);
  if (!animations.length || !skeletonsOf(scene).length) throw new Error(`${source} needs a skin and a clip.`);
  const [walk, run] = [/walk/i, /run/i].map((name, i) => animations.find((clip) => name.test(clip.name)) ?? animations[i]);
  const clips = [walk, run && run !== walk ? run : walk.clone()];
  return { scene, clips, copy: () => clone(scene), joints: skeletonsOf(scene)[0].bones.length };
}

/** `count` copies in a scene, which `recast` replaces with new copies. A `workload` that begins with `step:` times the step alone, and not the whole frame. */
export async function castOf(workload, count) {
  const stepOnly = workload.startsWith('step:');
  const { clips, copy, joints } = await loadWorkload(workload.replace(/^step:/, ''));
  const roots = Array.from({ length: count }, copy);
  const scene = new Scene().add(...roots);
  let skeletons = roots.flatMap(skeletonsOf);
  function recast() {
    roots.forEach((_, i) => (roots[i] = copy()));
    scene.clear().add(...roots);
    skeletons = roots.flatMap(skeletonsOf);
  }
  function draw() {
    scene.updateMatrixWorld();
    for (let i = 0; i < skeletons.length; i++) skeletons[i].update();
  }
  const contender = (step) => ({
    frame() {
      step();
      if (!stepOnly) draw();
    },
    read(character) {
      if (character === 0) draw();
      return summary(skeletonsOf(roots[character])[0].boneMatrices, joints);
    },
  });
  return { scene, roots, clips, contender, draw, recast, stepOnly };
}

export function mixerFor(root, clips, character, weights = WEIGHTS) {
  const mixer = new AnimationMixer(root);
  clips.forEach((clip, i) => mixer.clipAction(clip).setEffectiveWeight(weights[i]).play());
  return mixer.update(phaseOf(character) / 1000);
}

/** Gives duel.mjs its check: the summaries are AnimationMixer's, within a part of the model's size. */
export function checkerFor({ scene, clips, copy, joints }, tolerance, weights = WEIGHTS) {
  const limit = tolerance * new Box3().setFromObject(scene).getSize(new Vector3()).length();
  return ({ label, count }, stride, { time, poses }) => {
    for (let i = 0; i < count; i += stride) {
      const root = copy();
      mixerFor(root, clips, i, weights).update(time / 1000);
      root.updateMatrixWorld();
      const [skeleton] = skeletonsOf(root);
      skeleton.update();
      const wanted = summary(skeleton.boneMatrices, joints).position;
      const got = poses[i / stride].position;
      if (wanted.every((part, c) => Math.abs(part - got[c]) <= limit)) continue;
      throw new Error(`${label} is wrong: at ${time} ms, character ${i} has [${got}], not [${wanted}]`);
    }
  };
}

/** Writes a model as one file, where a page can load it. Returns that file's URL and path. */
export async function writeForPage(source) {
  let content = source === 'character' ? await exportCharacter({ fingers: true }) : readFileSync(source);
  if (extname(source) === '.gltf') {
    const json = JSON.parse(content);
    for (const part of [...(json.buffers ?? []), ...(json.images ?? [])].filter(({ uri }) => uri && !uri.startsWith('data:'))) {
      part.uri = `data:application/octet-stream;base64,${readFileSync(join(dirname(source), decodeURIComponent(part.uri)), 'base64')}`;
    }
    content = JSON.stringify(json);
  }
  const url = `/build/bench/model${extname(source) || '.glb'}`;
  const path = join(projectRoot, url);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return { url, path };
}

/** Writes the first skin and the two clips as one list of floats, which bench/native/models.c reads. */
export function writeForNative({ scene, clips }, path) {
  const [{ bones, boneInverses }] = skeletonsOf(scene);
  const nodes = nodesOf(scene).filter((node) => nodesOf(node).some((below) => bones.includes(below)));
  const tracksOf = (clip) => clip.tracks.flatMap(({ name, times, values }) => {
    const { nodeName, propertyName } = PropertyBinding.parseTrackName(name);
    const property = ['position', 'quaternion', 'scale'].indexOf(propertyName);
    const node = nodes.indexOf(PropertyBinding.findNode(scene, nodeName));
    return property < 0 || node < 0 ? [] : [[property, node, times.length, ...times, ...values]];
  });
  const floats = [
    nodes.length, bones.length,
    nodes.map(({ parent }) => nodes.indexOf(parent)),
    nodes.map(({ position, quaternion, scale }) => [...position, 0, ...quaternion, ...scale, 0]),
    bones.map((bone) => nodes.indexOf(bone)),
    boneInverses.map(({ elements }) => elements),
    clips.map((clip) => [clip.duration, tracksOf(clip).length, tracksOf(clip)]),
  ].flat(Infinity);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, new Float32Array(floats));
}
