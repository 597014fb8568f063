// What a game does to characters between frames. A "frame" here is one such event for each character.
import { AnimationMixer, Box3, Raycaster, Vector3 } from 'three';
import { animateModel, createAnimator } from 'inbetween/three';
import { castOf, phaseOf } from '../models/workload.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';

const FADE_MS = 200;
/** A fade ends a little before its pose is checked, because the mixer rounds the end to a float of its ever larger clock. */
const FADE_LENGTH = FADE_MS - 10;
const LIFE_FRAMES = 60;

/** Where a clip must start, to be at `time` after `wait` ms. */
const startOf = ({ duration }, time, wait) => (time + 1000 * duration - (wait % (1000 * duration))) % (1000 * duration);

/** Each makes a player that is `time` ms into a clip. */
const SPAWNERS = {
  engine(root, clips, time, animator) {
    const model = animateModel(animator, root, clips);
    model.play(clips[0], { time });
    return {
      crossfade: (clip, start) => model.play(clip, { fade: FADE_LENGTH, time: start }),
      update() {},
      dispose: () => model.dispose(),
    };
  },

  mixer(root, clips, time) {
    const mixer = new AnimationMixer(root);
    let action = mixer.clipAction(clips[0]).play();
    let fadedOut;
    action.time = (time / 1000) % clips[0].duration;
    return {
      crossfade(clip, start) {
        // An action that has faded out stays among the mixer's active actions until it is stopped.
        fadedOut?.stop();
        fadedOut = action;
        action = mixer.clipAction(clip).reset().play();
        action.time = start / 1000;
        fadedOut.crossFadeTo(action, FADE_LENGTH / 1000);
      },
      update: (ms) => mixer.update(ms / 1000),
      dispose: () => mixer.stopAllAction().uncacheRoot(root),
    };
  },
};

export async function prepare({ name, variant, count }) {
  const [kind, source] = name.split(/:(.*)/);
  const { roots, clips, contender, draw, recast } = await castOf(source, count);
  const [walk, run] = clips;
  const center = new Box3().setFromObject(roots[0]).getCenter(new Vector3());
  const raycaster = new Raycaster(center.setZ(1000), new Vector3(0, 0, -1));
  return () => {
    const animator = createAnimator();
    let players = [];
    let dying = [];
    let fadeLeft = 0;

    // Whatever the event, each character is at its own phase of the walk when `wait` ms have passed.
    function spawn(wait = 0) {
      players = roots.map((root, character) => SPAWNERS[variant](root, clips, startOf(walk, phaseOf(character), wait), animator));
    }
    function crossfade(clip) {
      players.forEach((player, character) => player.crossfade(clip, startOf(clip, phaseOf(character), FADE_MS)));
    }
    function wholeFrame(ms) {
      animator.step(ms);
      for (const player of players) player.update(ms);
      draw();
    }
    function dispose() {
      for (const player of players) player.dispose();
    }
    function breakIntoRun() {
      wholeFrame(fadeLeft);
      crossfade(run);
      wholeFrame(FADE_MS + FRAME_MS);
      wholeFrame(FRAME_MS);
    }

    const EVENTS = {
      spawn: {
        beforeFrame() {
          dispose();
          recast();
        },
        frame: spawn,
      },
      // Each life is disposed of as the next begins, so that there is a pose to check in between.
      life: {
        beforeFrame() {
          dying = players;
          recast();
        },
        frame() {
          for (const player of dying) player.dispose();
          spawn(LIFE_FRAMES * FRAME_MS);
          for (let frame = 0; frame < LIFE_FRAMES; frame++) wholeFrame(FRAME_MS);
        },
      },
      crossfade: {
        beforeFrame: breakIntoRun,
        frame() {
          crossfade(walk);
          fadeLeft = FADE_MS;
        },
      },
      'crossfade-frame': {
        beforeFrame: breakIntoRun,
        frame() {
          crossfade(walk);
          wholeFrame(FRAME_MS);
          fadeLeft = FADE_MS - FRAME_MS;
        },
      },
      raycast: {
        beforeFrame: () => wholeFrame(0),
        frame() {
          for (const root of roots) raycaster.intersectObject(root);
        },
      },
    };

    spawn();
    const { read } = contender(() => {});
    return {
      ...EVENTS[kind],
      holdsTime: true,
      read(character) {
        if (character === 0) wholeFrame(fadeLeft);
        fadeLeft = 0;
        return read(character);
      },
    };
  };
}
