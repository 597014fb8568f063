// A "frame" here retargets every clip.
import { retargetClip } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { findHumanoid, retarget } from 'inbetween/three';
import { nodesOf } from '../../tests/support/scenes.mjs';
import { limbsIn, loadPair } from '../models/retargeting.mjs';

const skinOf = (root) => nodesOf(root).find((node) => node.isSkinnedMesh);

export async function prepare({ name, variant }) {
  const { source, target, clips, names } = await loadPair(name);
  const options = { names, hip: findHumanoid(source).hips.name };
  const [sourceSkin, targetSkin] = [source, target].map(skinOf);
  const run = variant === 'engine'
    ? () => retarget(clips, { from: source, to: target })
    : () => clips.map((clip) => retargetClip(targetSkin, sourceSkin.skeleton, clip, { ...options }));
  return () => {
    let made = run();
    return {
      holdsTime: true,
      frame: () => (made = run()),
      read: (clip) => limbsIn(target, made[clip], variant === 'engine' ? target : targetSkin),
    };
  };
}
