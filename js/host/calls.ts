// From the arguments of `play`, `to`, `from` and `set` to parts. Nothing is started, so a wrong one changes nothing.
import { isClip, type CallTiming, type SharedClip, type Source } from '../engine/definitions';
import { InbetweenError } from '../engine/errors';
import { Channel, Type } from '../engine/exports';
import { recipeOf, timingOf, valueRecipe, type Timing, type ToValue } from '../engine/recipe';
import type { Spec } from '../engine/spec';
import { Handle } from './handle';
import { Part } from './part';
import type { Stage } from './stage';
import { delaysOf, type Stagger } from './stagger';
import { Aim, isObject, type Loose } from './target';
import { holderOf, namesIn } from './targets/paths';
import { WeightTarget } from './targets/weight';

/** How a binding finds things in its host's objects. */
export interface Finder {
  /** Aims at `holder[name]`, if it can be moved. With `eager`, for `to`, it also does what the change calls for. */
  property(holder: Loose, name: string, eager: boolean): Aim | undefined;
  /** Aims at what a channel other than Channel.Value moves, or throws. */
  channel(root: Loose, channel: Channel, spec: Spec): Aim;
}

/** Part of a vector or of a colour; or the properties of any object. */
export interface Values<Target = object> {
  [path: string]: ToValue | Values<Target> | readonly Values<Target>[] | ((index: number, target: Target) => ToValue | Values<Target>) | undefined;
}

export type ToOptions = CallTiming & { stagger?: Stagger };

/** A motion's own numbers are the engine's affair; all else is the binding's. */
function aimAt(finder: Finder, holder: Loose, name: string, eager: boolean): Aim | undefined {
  const own = holder instanceof Handle && (name === 'weight' ? new WeightTarget(holder) : holder.targetOf(name));
  return own ? new Aim(own) : finder.property(holder, name, eager);
}

export function checkRoot(root: unknown, which = ''): Loose {
  if (root instanceof Set) throw new InbetweenError('argument', 'the target is a Set; give several targets as an array');
  if (isObject(root)) return root;
  throw new InbetweenError('argument', `the target${which} is ${String(root)}, not an object`);
}

function missing(property: string, path: string, hint = ''): never {
  throw new InbetweenError('value', `${property}: the target has no number, vector, colour or boolean at "${path}"${hint}`, { property });
}

export function warn({ warnings }: { warnings: Spec['warnings'] }): void {
  for (const { message } of warnings) console.warn(`inbetween: ${message}`);
}

export function partOf(stage: Stage, finder: Finder, target: unknown, source: Source | SharedClip): Part {
  const root = checkRoot(target);
  const recipe = recipeOf(source);
  const { attribute } = recipe;
  const names = namesIn(attribute);
  const holder = holderOf(root, names);
  // A tween has no attribute, and a wrong text is to be reported ahead of a missing target.
  const value = holder && attribute ? aimAt(finder, holder, names[names.length - 1], false) : undefined;
  const part = new Part(stage, root, recipe, value?.type ?? Type.None, (channel, spec) => {
    if (channel !== Channel.Value) return finder.channel(spec.kind === 'keyframes' ? holder! : root, channel, spec);
    const hint = attribute === 'rotation' ? ", the default; to move a vector, give its owner and name it, as in { attribute: 'position' }" : '';
    return value ?? missing('attribute', attribute, hint);
  });
  if (!isClip(source)) warn(part.spec);
  return part;
}

/** Whether a value names only some of what its target holds, and so stands for several paths. */
function isPartial(value: unknown, aim: Aim | undefined): value is Loose {
  if (!isObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return false;
  if (!aim) return true;
  const last = aim.type === Type.Vec2 ? 'y' : aim.type === Type.Vec4 || aim.type === Type.Quaternion ? 'w' : 'z';
  const whole = aim.type === Type.Color
    ? value.r != null && value.g != null && value.b != null
    : value.x != null && value.y != null && value[last] != null && (last !== 'w' || value.z != null);
  return !whole && aim.type !== Type.Number && aim.type !== Type.Boolean;
}

/** One number stands for all of a scale, also in a list that is not itself a vector. */
function spreadScale(value: unknown, width: number): unknown {
  if (typeof value === 'number' || (typeof value === 'string' && !/[\s,]/.test(value.trim()))) return Array(width).fill(value);
  const vector = !Array.isArray(value) || (value.length === width && !value.some(isObject));
  return vector ? value : (value as unknown[]).map((item) => spreadScale(item, width));
}

/** GSAP takes these in one object with the values. */
const LIKE_AN_OPTION = /^(dur|delay|eas|repeat|yoyo|stagger|paused|on[A-Z])/;

class Plan {
  readonly parts: Part[] = [];

  constructor(private readonly stage: Stage, private readonly finder: Finder, private readonly timing: Timing, private readonly backwards: boolean) {}

  add(root: Loose, index: number, path: string, given: unknown): void {
    if (given === undefined) return;
    const names = namesIn(path);
    const name = names[names.length - 1];
    const holder = holderOf(root, names);
    const aim = holder && aimAt(this.finder, holder, name, true);
    if (!aim && !isObject(holder?.[name])) missing(path, path, LIKE_AN_OPTION.test(path) ? '; options go in an argument of their own, after the values' : '');
    let value = typeof given === 'function' ? given(index, root) : given;
    if (isPartial(value, aim) && isObject(holder?.[name])) {
      for (const key in value) this.add(root, index, `${path}.${key}`, value[key]);
    } else if (aim && Array.isArray(value) && isPartial(value[0], aim)) {
      for (const key in value[0]) this.add(root, index, `${path}.${key}`, value.map((item) => item?.[key]));
    } else {
      if (!aim) missing(path, path);
      if (name === 'scale' && (aim.type === Type.Vec3 || aim.type === Type.Vec2)) value = spreadScale(value, aim.type);
      const part = new Part(this.stage, root, valueRecipe(this.timing, path, value, this.backwards), aim.type,
        (channel, spec) => (channel === Channel.Value ? aim : this.finder.channel(holder!, channel, spec)));
      if (!this.parts.length) warn(part.spec);
      this.parts.push(part);
    }
  }
}

const OWN_OPTIONS = ['stagger', 'at'];

/** `backwards` is for `from`. */
export function partsOf(stage: Stage, finder: Finder, targets: unknown, values: unknown, options: ToOptions | undefined, backwards: boolean): Part[] {
  const plan = new Plan(stage, finder, timingOf(options, OWN_OPTIONS), backwards);
  if (!isObject(values) || Array.isArray(values)) {
    throw new InbetweenError('argument', `the values are ${String(values)}, not an object such as { position: [0, 1, 0] }`);
  }
  // An array of numbers is itself a target.
  const several = Array.isArray(targets) && typeof targets[0] !== 'number';
  const count = several ? targets.length : 1;
  const delays = options?.stagger == null ? undefined : delaysOf(stage.engine, options.stagger, count);
  const { parts } = plan;
  for (let index = 0, done = 0; index < count; index++) {
    const root = several ? checkRoot(targets[index], ` at ${index}`) : checkRoot(targets);
    for (const path in values) plan.add(root, index, path, values[path]);
    while (delays && done < parts.length) parts[done++].at = delays[index];
  }
  return parts;
}
