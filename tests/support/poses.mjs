// Holds a model that the engine plays to a copy that AnimationMixer plays.
import assert from 'node:assert/strict';
import { AnimationMixer, Box3, Vector3 } from 'three';
import { clone } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { animateModel, createAnimator } from 'inbetween/three';
import { nodesOf, skeletonsOf } from './scenes.mjs';

const TOLERANCE = 1e-4;

/** A copy with materials of its own, which tracks can move, and the same ids, by which they name nameless nodes. */
export function copyOf(scene) {
  const copy = clone(scene);
  const originals = nodesOf(scene);
  nodesOf(copy).forEach((node, i) => {
    node.uuid = originals[i].uuid;
    if (node.material) node.material = Array.isArray(node.material) ? node.material.map((each) => each.clone()) : node.material.clone();
  });
  return copy;
}

/** All that a renderer would draw from: places in units of `size`, and plain numbers. */
function drawn(root, size) {
  root.updateMatrixWorld();
  const numbers = [];
  const note = (name, list) => numbers.push([name, list]);
  const noteMatrices = (name, list, unit) => note(name, Array.from(list, (number, i) => number / (i % 16 > 11 ? size : unit)));
  for (const skeleton of skeletonsOf(root)) {
    skeleton.update();
    // A palette is scaled as the vertices are, which may be in other units than the model.
    noteMatrices('palette', skeleton.boneMatrices, Math.max(1, Math.hypot(...skeleton.boneMatrices.subarray(0, 3))));
  }
  for (const { name, matrixWorld, visible, morphTargetInfluences = [], material = [] } of nodesOf(root)) {
    noteMatrices(name, matrixWorld.elements, Math.max(1, matrixWorld.getMaxScaleOnAxis()));
    note(`${name}'s values`, [visible, ...morphTargetInfluences, ...[material].flat().flatMap(({ opacity, color = [] }) => [opacity, ...color])]);
  }
  return numbers;
}

export const sizeOf = (scene) => new Box3().setFromObject(scene).getSize(new Vector3()).length() || 1;

/** Returns the greatest difference. */
export function assertSamePose(ours, theirs, size, when = '') {
  const wanted = drawn(theirs, size);
  return drawn(ours, size).reduce((worst, [name, list], i) => {
    const gap = Math.max(...list.map((number, c) => Math.abs(number - wanted[i][1][c])));
    if (!(gap <= TOLERANCE)) assert.fail(`${when}: ${name} is ${list}, and AnimationMixer has ${wanted[i][1]}`);
    return Math.max(worst, gap);
  }, 0);
}

/** Plays `[clip, weight]`s together for a little over two cycles. Returns the greatest difference. */
export function compareWithMixer({ scene, animations }, mix, { bones, frames = 24 } = {}) {
  const [ours, theirs] = [copyOf(scene), copyOf(scene)];
  const size = sizeOf(theirs);
  const animator = createAnimator();
  const model = animateModel(animator, ours, animations, { bones });
  const mixer = new AnimationMixer(theirs);
  for (const [clip, weight] of mix) {
    model.add(clip, { weight });
    mixer.clipAction(clip).setEffectiveWeight(weight).play();
  }
  const delta = (2137 * Math.max(...mix.map(([clip]) => clip.duration))) / frames;
  let worst = 0;
  for (let frame = 1; frame <= frames; frame++) {
    animator.step(delta);
    mixer.update(delta / 1000);
    worst = Math.max(worst, assertSamePose(ours, theirs, size, `${mix.map(([{ name }]) => name).join(' + ')} at ${frame * delta} ms`));
  }
  animator.dispose();
  return worst;
}

/** A copy that the engine plays. */
export function stage({ scene, animations }, options) {
  const [animator, root] = [createAnimator(), copyOf(scene)];
  return { animator, root, model: animateModel(animator, root, animations, options) };
}

/** A copy that AnimationMixer has posed with `[clip, ms, weight]`s. */
export function mixed({ scene }, ...actions) {
  const root = copyOf(scene);
  const mixer = new AnimationMixer(root);
  for (const [clip, time, weight = 1] of actions) Object.assign(mixer.clipAction(clip).play(), { time: (time / 1000) % clip.duration, weight });
  mixer.update(0);
  return root;
}
