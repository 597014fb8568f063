// `animator.play`: from a target and a definition to a playable. A build with no `play` leaves out the whole-text parser.
import { isClip, type SharedClip, type Source } from '../engine/definitions';
import { Channel, Type } from '../engine/exports';
import { recipeOf } from '../engine/recipe';
import { millisecondsOf } from '../engine/time';
import { checkOptions } from '../engine/unknown';
import type { MotionOptions } from '../engine/world';
import { bindProperty, checkRoot, checkWritable, missing, warn, warnOfRadians, type Finder } from './calls';
import { Handle } from './handle';
import type { Motion } from './motion';
import { grouped } from './playable';
import type { Stage } from './stage';
import type { Loose, PropertyBinding } from './target';
import { holderOf, namesIn } from './targets/paths';
import { ValueMotion } from './value-motion';

const PLAY_OPTIONS = ['time', 'speed', 'paused', 'idle'];

function bindAttribute(stage: Stage, finder: Finder, root: Loose, path: string): { holder?: Loose; value?: PropertyBinding } {
  const names = namesIn(path);
  const holder = holderOf(root, names);
  // A tween has no attribute.
  const value = holder && path ? bindProperty(stage, finder, holder, names[names.length - 1], false) : undefined;
  if (value) checkWritable(holder!, names[names.length - 1], path);
  return { holder, value };
}

/**
 * One motion, or one for each value that the attribute stands for. Starts nothing, so a wrong argument changes nothing.
 * The caller must open or close the results.
 */
export function planDefinition(stage: Stage, finder: Finder, target: unknown, source: Source | SharedClip): ValueMotion[] {
  const root = checkRoot(target);
  const recipe = recipeOf(source);
  const { attribute } = recipe;
  const direct = bindAttribute(stage, finder, root, attribute);
  const paths = direct.value || !attribute ? undefined : finder.expand?.(root, attribute);
  const found = paths?.length ? paths.map((path) => bindAttribute(stage, finder, root, path)) : [direct];
  // A wrong text is reported before a missing target is.
  const motions = found.map(({ holder, value }) => new ValueMotion(stage, root, recipe, value?.recipeType ?? Type.None, (channel, spec) => {
    if (channel !== Channel.Value) return finder.channel(spec.kind === 'keyframes' ? holder! : root, channel, spec);
    const hint = attribute === 'rotation' ? ", the default; to move a vector, give its owner and name it, as in { attribute: 'position' }" : '';
    return value ?? missing('attribute', attribute, hint);
  }, found.length === 1));
  if (direct.value) warnOfRadians(direct.value, attribute, (source as Loose).to);
  if (!isClip(source)) warn(motions[0].spec);
  return motions;
}

export function playDefinition(stage: Stage, finder: Finder, target: object, source: Source | SharedClip, options?: MotionOptions): Motion {
  checkOptions(options, PLAY_OPTIONS);
  const { time, speed, paused, idle } = options ?? {};
  const start = typeof time === 'string' ? millisecondsOf('time', time) : time;
  const motions = planDefinition(stage, finder, target, source);
  const [{ spec }] = motions;
  return new Handle(grouped(stage, motions), { time: start, speed: speed ?? spec.speed, paused: paused ?? spec.paused, idle });
}
