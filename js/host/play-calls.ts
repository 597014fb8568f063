// `animator.play`: from a target and a definition to a playable. A build with no `play` leaves out the whole-text parser.
import { isClip, type SharedClip, type Source } from '../engine/definitions';
import { Channel, Type } from '../engine/exports';
import { recipeOf } from '../engine/recipe';
import { millisecondsOf } from '../engine/time';
import { checkOptions } from '../engine/unknown';
import type { MotionOptions } from '../engine/world';
import { bindProperty, checkRoot, missing, warn, type Finder } from './calls';
import { Handle } from './handle';
import type { Motion } from './motion';
import type { Stage } from './stage';
import { holderOf, namesIn } from './targets/paths';
import { ValueMotion } from './value-motion';

const PLAY_OPTIONS = ['time', 'speed', 'paused', 'idle'];

/** Starts nothing, so a wrong argument changes nothing. The caller must open or close the result. */
export function planDefinition(stage: Stage, finder: Finder, target: unknown, source: Source | SharedClip): ValueMotion {
  const root = checkRoot(target);
  const recipe = recipeOf(source);
  const { attribute } = recipe;
  const names = namesIn(attribute);
  const holder = holderOf(root, names);
  // A tween has no attribute, and a wrong text is reported before a missing target is.
  const value = holder && attribute ? bindProperty(stage, finder, holder, names[names.length - 1], false) : undefined;
  const motion = new ValueMotion(stage, root, recipe, value?.type ?? Type.None, (channel, spec) => {
    if (channel !== Channel.Value) return finder.channel(spec.kind === 'keyframes' ? holder! : root, channel, spec);
    const hint = attribute === 'rotation' ? ", the default; to move a vector, give its owner and name it, as in { attribute: 'position' }" : '';
    return value ?? missing('attribute', attribute, hint);
  }, true);
  if (!isClip(source)) warn(motion.spec);
  return motion;
}

export function playDefinition(stage: Stage, finder: Finder, target: object, source: Source | SharedClip, options?: MotionOptions): Motion {
  checkOptions(options, PLAY_OPTIONS);
  const { time, speed, paused, idle } = options ?? {};
  const start = typeof time === 'string' ? millisecondsOf('time', time) : time;
  const motion = planDefinition(stage, finder, target, source);
  return new Handle(motion, { time: start, speed: speed ?? motion.spec.speed, paused: paused ?? motion.spec.paused, idle });
}
