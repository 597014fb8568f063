// The rows on models. MODEL lists .glb or .gltf files, as PATH lists folders. OZZ is the prefix of an installed ozz-animation.
import { basename, delimiter, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ahead, atMost, chromium, native, node } from '../targets.mjs';
import { missesAtMost, TOLERANCES } from './ik-workload.mjs';
import { checkerFor, loadWorkload, writeForNative, writeForPage } from './workload.mjs';

const { MODEL, OZZ } = process.env;
const FILES = MODEL ? MODEL.split(delimiter) : [];
/** The whole frame's targets on some public characters. */
const PUBLIC_TARGETS = { 'AnimationLibrary_Godot_Standard.gltf': 25, 'mannequiny.glb': 20, 'Fox.glb': 12, 'Knight.glb': 8, 'RobotExpressive.glb': 5 };
const NATIVE_FILE = fileURLToPath(new URL('../../build/bench/character.bin', import.meta.url));
const TOLERANCE = 1e-4;
/** ozz-animation packs its keys into 16 bits, and blends rotations along a chord. */
const OZZ_TOLERANCE = 1e-2;

/** Every time is for one joint, so that contenders of different counts compare. */
async function entriesFor(source) {
  const workload = await loadWorkload(source);
  const entry = (host, label, contender, name, count, tolerance = TOLERANCE) =>
    host(label, contender, name, count, { shown: (name.startsWith('step:') ? 'step: ' : '') + basename(name.replace(/^step:/, '')), units: count * workload.joints, check: checkerFor(workload, tolerance) });
  return { workload, entry };
}

async function inThree(source, { duel, size }, count, limit) {
  const { entry } = await entriesFor(source);
  const pair = (name) => [
    entry(node, 'inbetween', 'characters', name, size(count)),
    entry(node, 'AnimationMixer', 'characters-mixer', name, size(count)),
  ];
  const [whole, mixerWhole, step, mixerStep, floor] = await duel([
    ...pair(source), ...pair(`step:${source}`),
    entry(node, 'three.js with no bones', 'characters:floor', source, size(count)),
  ]);
  return [
    ahead(whole, mixerWhole, limit, 'AnimationMixer, whole frame'),
    { ...ahead(floor, mixerWhole), what: 'the same, if clips and bones cost nothing', peer: undefined },
    ahead(step, mixerStep, 5, "mixer.update, with bones: 'objects'"),
  ];
}

async function wholeFrame(source, { duel, size }, limit) {
  const { entry } = await entriesFor(source);
  const count = size(300);
  const [ours, theirs] = await duel([entry(node, 'inbetween', 'characters', source, count), entry(node, 'AnimationMixer', 'characters-mixer', source, count)]);
  return [ahead(ours, theirs, limit, 'AnimationMixer, whole frame')];
}

/** Runs `measure` on each file of MODEL, and puts that file's name before each of its targets. */
async function forEachFile(measure) {
  const targets = [];
  for (const file of FILES) {
    const { name } = parse(file);
    for (const target of await measure(file)) targets.push({ ...target, what: `${name}: ${target.what}`, peer: name });
  }
  return targets;
}

/** The work of a game beside its frames. A time is for one character. */
async function events(source, { duel, size }) {
  const workload = await loadWorkload(source);
  const work = {
    spawn: ['spawning', 1],
    life: ['spawning, 60 whole frames and disposing'],
    crossfade: ['starting a crossfade', 1],
    'crossfade-frame': ['a crossfade and the whole frame after it', 1],
    raycast: ['a raycast', 1],
  };
  const results = await duel(Object.keys(work).flatMap((kind) => [['inbetween', 'engine'], ['AnimationMixer', 'mixer']].map(([label, player]) =>
    node(label, `character-events:${player}`, `${kind}:${source}`, size(['raycast', 'life'].includes(kind) ? 20 : 100), {
      shown: `${kind}: ${basename(source)}`, slow: true, check: checkerFor(workload, TOLERANCE, [1, 0]),
    }))));
  return Object.values(work).map(([what, limit], i) => ahead(results[2 * i], results[2 * i + 1], limit, `AnimationMixer, ${what}`));
}

/** Each entity loads the file for itself, as `gltf-model` does, and plays one clip. */
async function inAFrame(source, { duel, size }) {
  const { url, path } = await writeForPage(source);
  const workload = await loadWorkload(path);
  const count = size(100);
  const entry = (label, replaces) => chromium(label, 'animation-mixer', basename(source), count, {
    replaces, model: { url, clip: workload.clips[0].name }, units: count * workload.joints, check: checkerFor(workload, TOLERANCE, [1, 0]),
  });
  const [ours, extras] = await duel([entry('taken over', 'animation-mixer'), entry('aframe-extras', '')]);
  return [ahead(ours, extras, 3, 'aframe-extras, whole frame')];
}

/** @type {Record<string, import('../rows.mjs').Row>} */
export const MODEL_ROWS = {
  ...(FILES.length > 0 && {
    model: {
      title: 'Node, 300 clones of a model as its author ships it, against AnimationMixer',
      run: (tools) => forEachFile((file) => wholeFrame(file, tools, PUBLIC_TARGETS[basename(file)])),
    },
    'aframe-model': {
      title: 'A-Frame, 100 of that model with `animation-mixer` taken over, against aframe-extras',
      run: (tools) => forEachFile((file) => inAFrame(file, tools)),
    },
    'model-events': {
      title: `Node, the work of a game on one clone of ${basename(FILES[0])}`,
      run: (tools) => events(FILES[0], tools),
    },
  }),

  characters: {
    title: 'Node, 200 characters of 65 joints',
    run: (tools) => inThree('character', tools, 200, 20),
  },

  'characters-armed': {
    title: 'Node, 300 characters with five meshes on their bones',
    run: async (tools) => [...(await wholeFrame('armed', tools, 8)), ...(await events('armed', tools))],
  },

  'aframe-characters': {
    title: 'A-Frame, 100 characters with `animation-mixer`, taken over',
    run: (tools) => inAFrame('character', tools),
  },

  'characters-native': {
    title: 'Native, 200 characters from keys to palette',
    async run({ duel, size }) {
      const { workload, entry } = await entriesFor('character');
      writeForNative(workload, NATIVE_FILE);
      const ours = ['best', 'simd128'].map((kernels) => entry(native, `inbetween, ${kernels}`, `rig-${kernels}`, NATIVE_FILE, size(200)));
      const peers = OZZ ? [entry(native, 'ozz-animation', 'rig-ozz', NATIVE_FILE, size(200), OZZ_TOLERANCE)] : [];
      const [best, narrow, ozz] = await duel([...ours, ...peers]);
      const arrays = new Set(workload.clips.flatMap(({ tracks }) => tracks.flatMap(({ times, values }) => [times, values])));
      const theirs = [...arrays].reduce((sum, { byteLength }) => sum + byteLength, 0);
      return [
        ...(ozz ? [ahead(best, ozz, 2, 'ozz-animation, widest vectors'), ahead(narrow, ozz, 1.3, 'ozz-animation, 128 bits')] : []),
        atMost("memory of the compiled clips over three.js's arrays", (best.bytes * best.count) / theirs, 1.5, '×'),
      ];
    },
  },

  'characters-ik': {
    title: 'Node, 200 characters with a 2D blend, a look and four limbs of IK',
    async run({ duel, size }) {
      const [ours, theirs, floor] = await duel([
        node('inbetween', 'characters-ik', 'character', size(200), { check: missesAtMost(TOLERANCES.exact) }),
        node('AnimationMixer with CCDIKSolver', 'characters-ccd', 'character', size(200), { check: missesAtMost(TOLERANCES.ccd) }),
        node('inbetween with no IK', 'characters-ik:floor', 'character', size(200), { check: missesAtMost(1) }),
      ]);
      return [
        ahead(ours, theirs, 20, 'AnimationMixer with CCDIKSolver, whole frame'),
        { ...ahead(floor, theirs), what: 'the same, if our IK cost nothing', peer: undefined },
      ];
    },
  },

  'ik-native': {
    title: 'Native, one job of IK on each of 200 arms',
    async run({ duel, size }) {
      const targets = [];
      for (const job of ['two-bone', 'aim']) {
        const entry = (label, contender, tolerance) => native(label, contender, job, size(200), { check: missesAtMost(tolerance) });
        const [ours, ozz] = await duel([entry('inbetween', 'ik-engine', TOLERANCES.exact), ...(OZZ ? [entry('ozz-animation', 'ik-ozz', OZZ_TOLERANCE)] : [])]);
        if (ozz) targets.push(ahead(ours, ozz, 1, `ozz-animation, ${job}`));
      }
      return targets;
    },
  },
};
