// three.js's AnimationMixer: one mixer for all, with an action for each object.
import { AnimationClip, AnimationMixer, ColorKeyframeTrack, InterpolateSmooth, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three';
import { toLinear } from '../workloads/reference.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';
import { createObjects, replacer, startsOf } from './scene.mjs';

function keyframeTrack({ kind, keys, values, duration }) {
  const times = keys.map((key) => (key * duration) / 1000);
  const flat = values.flat();
  if (kind === 'slerp') return new QuaternionKeyframeTrack('.quaternion', times, flat);
  if (kind === 'color') return new ColorKeyframeTrack('.material.color', times, flat.map((byte) => toLinear(byte / 255)));
  return new VectorKeyframeTrack('.position', times, flat, kind === 'catmullrom' ? InterpolateSmooth : undefined);
}

/** @type {import('./scene.mjs').Prepare} */
export function prepare(workload) {
  const { tracks, objects, scene, read } = createObjects(workload);
  const starts = startsOf(tracks);
  return () => {
    const mixer = new AnimationMixer(scene);
    const actions = tracks.map((track, i) =>
      mixer.clipAction(new AnimationClip('', track.duration / 1000, [keyframeTrack(track)]), objects[i]));
    function play(i) {
      const { idle, phase, duration } = starts[i];
      // Starting a cycle on makes a smooth track wrap round from its first frame.
      if (!idle) actions[i].play().time = mixer.time + (phase + duration) / 1000;
    }
    tracks.forEach((_, i) => play(i));
    // The action and its binding stay cached, which is the cheapest way to start again.
    const replace = replacer(workload, (i) => {
      actions[i].stop();
      play(i);
    });
    function frame() {
      replace();
      mixer.update(FRAME_MS / 1000);
    }
    return { scene, read, frame, remove: () => actions.forEach((action) => mixer.uncacheAction(action.getClip(), action.getRoot())) };
  };
}
