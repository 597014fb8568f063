// The row on retargeting: a library of clips goes from the example character to a copy whose bones have other names.
import { basename } from 'node:path';
import { AnimationMixer, Vector3 } from 'three';
import { findHumanoid } from 'inbetween/three';
import { loadModel } from '../../tests/support/scenes.mjs';
import { ahead, node } from '../targets.mjs';

const { HUMANOID } = process.env;
const CLIPS = 46;
const LIMBS = [['leftUpperArm', 'leftLowerArm'], ['rightLowerArm', 'rightHand'], ['leftLowerLeg', 'leftFoot']];
/** The chord of 10 degrees, by which a limb may differ from the source's. */
const TOLERANCE = 0.175;

/** `names` has the name of each source bone, by the name of the target's. The skeletons have the same axes, as SkeletonUtils needs. */
export async function loadPair(file) {
  const [source, target] = [await loadModel(file), await loadModel(file)];
  const names = {};
  target.scene.traverse((bone) => {
    if (!bone.isBone) return;
    names[`hero_${bone.name}`] = bone.name;
    bone.name = `hero_${bone.name}`;
  });
  const clips = Array.from({ length: CLIPS }, (_, i) => source.animations[i % source.animations.length].clone());
  for (const clip of clips) clip.tracks = clip.tracks.filter(({ name }) => !name.includes('.morphTargetInfluences'));
  return { source: source.scene, target: target.scene, clips, names };
}

/** The directions of some limbs, at the start of a clip. */
export function limbsIn(root, clip, mixed = root) {
  const bones = findHumanoid(root);
  const mixer = new AnimationMixer(mixed);
  mixer.clipAction(clip).play();
  mixer.update(0);
  const placeOf = (role) => bones[role].getWorldPosition(new Vector3());
  const directions = LIMBS.flatMap(([from, to]) => placeOf(to).sub(placeOf(from)).normalize().toArray());
  mixer.stopAllAction();
  return directions;
}

async function race(file, { duel }) {
  const { source, clips } = await loadPair(file);
  function check({ label }, stride, { poses }) {
    poses.forEach((directions, i) => {
      const expected = limbsIn(source, clips[i * stride]);
      if (!directions.every((part, k) => Math.abs(part - expected[k]) < TOLERANCE)) throw new Error(`${label} has the wrong pose in clip ${i * stride}`);
    });
  }
  const entry = (label, variant) => node(label, `retargeting:${variant}`, file, CLIPS, { shown: basename(file), slow: true, check });
  const [ours, theirs] = await duel([entry('inbetween', 'engine'), entry('SkeletonUtils', 'utils')]);
  return [ahead(ours, theirs, 10, 'SkeletonUtils.retargetClip with a hand-written map')];
}

/** @type {Record<string, import('../rows.mjs').Row>} */
export const RETARGET_ROWS = {
  retarget: { title: `Node, retargeting ${CLIPS} clips of 65 joints, finding the bones included`, run: (tools) => race('character', tools) },
  ...(HUMANOID && { 'retarget-model': { title: `Node, retargeting ${CLIPS} clips of ${basename(HUMANOID)}`, run: (tools) => race(HUMANOID, tools) } }),
};
