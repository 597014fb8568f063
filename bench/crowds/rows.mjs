// The rows on crowds. Each time is for one member, whether or not that member is in view.
import * as THREE from 'three';
import { makeCharacter } from '../../examples/character.js';
import { ahead, atMost } from '../targets.mjs';
import { CHECKED_JOINT, CLIPS, setActions } from './script.mjs';

const JOINTS = 65;
const TOLERANCE = 1e-3;

/** An entry whose poses are held to AnimationMixer's. `seen` gets what its page counted in the last frame. */
function entryOf(label, contender, workload, count) {
  const { scene, animations } = makeCharacter(THREE, { fingers: true, detail: 0 });
  const mixer = new THREE.AnimationMixer(scene);
  const actions = CLIPS.map((name) => mixer.clipAction(animations.find((clip) => clip.name === name)).play());
  const seen = {};
  function check(_, stride, { poses }) {
    Object.assign(seen, poses[0]);
    poses.forEach(({ frames, position }, i) => {
      setActions(actions, i * stride, frames);
      mixer.update(0);
      const wanted = scene.getObjectByName(CHECKED_JOINT).getWorldPosition(new THREE.Vector3());
      if (wanted.distanceTo(new THREE.Vector3(...position)) <= TOLERANCE) return;
      throw new Error(`${label} is wrong: after ${frames} frames, member ${i * stride} has [${position}], not [${wanted.toArray()}]`);
    });
  }
  return { label, host: 'page', module: '/bench/crowds/in-page.mjs', contender, workload, count, check, seen };
}

const reported = (what, value, unit = '') => ({ what, value, unit, bound: 'most', met: true });

function drawingOf({ seen: { bytes, vertices, drawn: [shared, exact] } }) {
  return [
    // An exact member uploads its palette, and the same record as the others.
    atMost('uploaded in a frame for each member with a shared palette', (bytes - exact * 64 * JOINTS) / (shared + exact), 32, ' B'),
    reported('members with exact palettes', exact),
    reported('vertices submitted, in millions', vertices / 1e6),
  ];
}

/** @type {Record<string, import('../rows.mjs').Row>} */
export const CROWD_ROWS = {
  crowd: {
    title: 'WebGLRenderer with no GPU work, 50,000 members in view',
    async run({ duel, size }) {
      const [ours, mixers] = await duel([
        entryOf('inbetween', 'inbetween', 'all in view', size(50_000)), entryOf('AnimationMixer', 'mixers', 'all in view', size(300)),
      ]);
      return [
        ahead(ours, mixers, 1000, 'a character under AnimationMixer'),
        atMost('creating them, and playing a clip on each', ours.seen.createMs, 50, ' ms'),
        ...drawingOf(ours),
      ];
    },
  },

  'crowd-near': {
    title: 'The same, with the camera among 5,000 members',
    async run({ duel, size }) {
      const [ours, theirs] = await duel([['inbetween', 'inbetween'], ['@three.ez/instanced-mesh', 'three.ez']]
        .map(([label, contender]) => entryOf(label, contender, 'among them', size(5000))));
      return [ahead(ours, theirs, 10), ...drawingOf(ours), reported('vertices that the peer submits, in millions', theirs.seen.vertices / 1e6)];
    },
  },
};
