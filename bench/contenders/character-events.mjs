// What a game does to characters between frames. A "frame" here is one such event for each character, and takes no time.
import { AnimationMixer, Box3, Raycaster, Vector3 } from 'three';
import { animateModel, createAnimator } from 'inbetween/three';
import { castOf, phaseOf } from '../models/workload.mjs';

const FADE_MS = 200;

/** Where a clip must start, to be at `time` when the fade ends. */
const startOf = ({ duration }, time) => (time - FADE_MS + 1000 * duration) % (1000 * duration);

/** Each makes a player that is `time` ms into the first clip. */
const SPAWNERS = {
  engine(root, clips, time, animator) {
    const model = animateModel(animator, root, clips);
    model.play(clips[0], { time });
    return {
      crossfade: (from, to) => model.play(to, { fade: FADE_MS, time: startOf(to, time) }),
      update() {},
      dispose: () => model.dispose(),
    };
  },

  mixer(root, clips, time) {
    const mixer = new AnimationMixer(root);
    mixer.clipAction(clips[0]).play().time = (time / 1000) % clips[0].duration;
    return {
      crossfade(from, to) {
        const action = mixer.clipAction(to).reset().play();
        action.time = startOf(to, time) / 1000;
        mixer.clipAction(from).crossFadeTo(action, FADE_MS / 1000);
      },
      update: (ms) => mixer.update(ms / 1000),
      dispose: () => mixer.stopAllAction().uncacheRoot(root),
    };
  },
};

export async function prepare({ name, variant, count }) {
  const [kind, source] = name.split(/:(.*)/);
  const { scene, roots, clips, contender } = await castOf(source, count);
  const [walk, run] = clips;
  const center = new Box3().setFromObject(roots[0]).getCenter(new Vector3());
  const raycaster = new Raycaster(center.setZ(1000), new Vector3(0, 0, -1));
  return () => {
    const animator = createAnimator();
    const spawn = (root, character) => SPAWNERS[variant](root, clips, phaseOf(character), animator);
    const players = roots.map(spawn);
    const events = {
      spawn(character) {
        players[character].dispose();
        players[character] = spawn(roots[character], character);
      },
      // There and back, so that each frame ends on the same clip.
      crossfade(character) {
        players[character].crossfade(walk, run);
        players[character].crossfade(run, walk);
      },
      raycast: (character) => raycaster.intersectObject(roots[character]),
    };
    if (kind !== 'spawn') {
      for (const player of players) player.update(0);
      scene.updateMatrixWorld();
    }
    let fadeLeft = 0;
    const { read } = contender(() => {});
    return {
      holdsTime: true,
      frame() {
        for (let character = 0; character < count; character++) events[kind](character);
        if (kind === 'crossfade') fadeLeft = FADE_MS;
      },
      read(character) {
        if (character === 0) {
          animator.step(fadeLeft);
          for (const player of players) player.update(fadeLeft);
          fadeLeft = 0;
        }
        return read(character);
      },
    };
  };
}
