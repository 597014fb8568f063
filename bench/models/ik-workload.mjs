// The work of the row `characters-ik`. Each character has its own phase, and three clips of a blend in two dimensions whose
// value is set in every frame. It looks at a moving point, puts each hand on a moving point, and stands on a slope.
import { Scene, Vector3 } from 'three';
import { clone } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { loadModel, skeletonsOf } from '../../tests/support/scenes.mjs';

export const BLEND = { Idle: [0, 0], Walk: [0, 1], Run: [1, 0] };
export const groundHeight = (x) => 0.2 * x;

/** The mean miss in metres that a hand may have. CCD only comes near its target. */
export const TOLERANCES = { exact: 1e-4, ccd: 0.015 };

export async function castOf(count) {
  const { scene: source, animations } = await loadModel('character');
  const scene = new Scene();
  const cast = Array.from({ length: count }, (_, z) => {
    const root = clone(source).translateZ(z);
    scene.add(root);
    return { root, skeleton: skeletonsOf(root)[0], value: [0, 0], gaze: new Vector3(), left: new Vector3(), right: new Vector3() };
  });

  let frames = 0;
  function moveTargets() {
    const sway = 0.05 * Math.sin(++frames / 20);
    for (let z = 0; z < count; z++) {
      const { value, gaze, left, right } = cast[z];
      value[0] = 0.3 + sway;
      value[1] = 0.4;
      gaze.set(1 + 9 * sway, 1.5, z + 2);
      left.set(0.2 + sway, 1, z + 0.25);
      right.set(-0.2, 1 + sway, z + 0.25);
    }
  }

  /** `animate` does all the work up to the world matrices. */
  const contender = (animate) => ({
    beforeFrame: moveTargets,
    frame() {
      animate();
      for (let i = 0; i < count; i++) cast[i].skeleton.update();
    },
    read(character) {
      const { root, left, right } = cast[character];
      const missOf = (name, target) => root.getObjectByName(name).getWorldPosition(new Vector3()).distanceTo(target);
      return { position: [missOf('LeftHand', left), missOf('RightHand', right), 0] };
    },
  });
  moveTargets();
  return { scene, cast, animations, contender };
}

/** Gives duel.mjs its check, for a contender whose `read` gives its misses. */
export const missesAtMost = (limit) => ({ label }, _, { poses }) => {
  const miss = poses.reduce((sum, { position }) => sum + Math.max(...position.map(Math.abs)), 0) / poses.length;
  if (!(miss <= limit)) throw new Error(`${label} is wrong: it misses its targets by ${miss}, and may by ${limit}`);
};
