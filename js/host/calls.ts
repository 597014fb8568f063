// From the arguments of `to`, `from` and `set` to playables. Nothing is started, so a wrong argument changes nothing.
import { timingOf, valueRecipe, type Timing } from '../engine/calls';
import type { CallTiming, ToValue } from '../engine/definitions';
import { InbetweenError, optionsOf } from '../engine/errors';
import { Channel, Flag, Type } from '../engine/exports';
import type { Spec } from '../engine/spec';
import { Handle } from './handle';
import type { Stage } from './stage';
import { delaysOf, type Stagger } from './stagger';
import { isObject, PropertyBinding, type Loose } from './target';
import { handleNumber } from './targets/handle-numbers';
import { holderOf, namesIn } from './targets/paths';
import { ValueMotion } from './value-motion';

/** How a binding finds things in its host's objects. */
export interface Finder {
  /** Binds `holder[name]`, if it can be moved. With `eager`, for `to`, it also does what the change calls for. */
  property(holder: Loose, name: string, eager: boolean): PropertyBinding | undefined;
  /** Binds what a channel other than Channel.Value moves, or throws. */
  channel(root: Loose, channel: Channel, spec: Spec): PropertyBinding;
}

/** Part of a vector or of a colour; or the properties of any object. */
export interface Values<Target = object> {
  [path: string]: ToValue | Values<Target> | readonly Values<Target>[] | ((index: number, target: Target) => ToValue | Values<Target>) | undefined;
}

export type ToOptions = CallTiming & { stagger?: Stagger };

export type SetOptions = Pick<ToOptions, 'delay' | 'stagger' | 'composite' | 'weight'>;

/** The options of `set`, as those of a `to`. */
export function instantly(options: SetOptions | undefined): ToOptions {
  return { ...optionsOf(options), dur: 0 };
}

/** As the finder's `property`, but the engine itself moves the numbers of the stage's own handles. */
export function bindProperty(stage: Stage, finder: Finder, holder: Loose, name: string, eager: boolean): PropertyBinding | undefined {
  const own = holder instanceof Handle && holder.stage === stage && handleNumber(holder, name);
  return own ? new PropertyBinding(own) : finder.property(holder, name, eager);
}

export function checkRoot(root: unknown, which = ''): Loose {
  if (root instanceof Set) throw new InbetweenError('argument', 'the target is a Set; give several targets as an array');
  if (isObject(root)) return root;
  throw new InbetweenError('argument', `the target${which} is ${String(root)}, not an object`);
}

export function missing(property: string, path: string, hint = ''): never {
  throw new InbetweenError('value', `${property}: the target has no number, vector, colour or boolean at "${path}"${hint}`, { property });
}

export function warn({ warnings }: { warnings: Spec['warnings'] }): void {
  for (const { message } of warnings) console.warn(`inbetween: ${message}`);
}

/** Whether a value names only some of what its target holds, and so stands for several paths. */
function isPartial(value: unknown, binding: PropertyBinding | undefined): value is Loose {
  if (!isObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return false;
  if (!binding) return true;
  const last = binding.type === Type.Vec2 ? 'y' : binding.type === Type.Vec4 || binding.type === Type.Quaternion ? 'w' : 'z';
  const whole = binding.type === Type.Color
    ? value.r != null && value.g != null && value.b != null
    : value.x != null && value.y != null && value[last] != null && (last !== 'w' || value.z != null);
  return !whole && binding.type !== Type.Number && binding.type !== Type.Boolean;
}

/** One number stands for all of a scale, also in a list that is not itself a vector. */
function spreadScale(value: unknown, width: number): unknown {
  if (typeof value === 'number' || (typeof value === 'string' && !/[\s,]/.test(value.trim()))) return Array(width).fill(value);
  const vector = !Array.isArray(value) || (value.length === width && !value.some(isObject));
  return vector ? value : (value as unknown[]).map((item) => spreadScale(item, width));
}

function isBulk(held: Loose): boolean {
  return ArrayBuffer.isView(held.array ?? held);
}

/** GSAP takes these in one object with the values. */
const LIKE_AN_OPTION = /^(dur|delay|eas|repeat|yoyo|stagger|paused|on[A-Z])/;

class Plan {
  readonly parts: ValueMotion[] = [];

  constructor(private readonly stage: Stage, private readonly finder: Finder, private readonly timing: Timing, private readonly backwards: boolean) {}

  add(root: Loose, index: number, path: string, given: unknown): void {
    if (given === undefined) return;
    const names = namesIn(path);
    const name = names[names.length - 1];
    const holder = holderOf(root, names);
    const binding = holder && bindProperty(this.stage, this.finder, holder, name, true);
    if (!binding && !isObject(holder?.[name])) missing(path, path, LIKE_AN_OPTION.test(path) ? '; options go in an argument of their own, after the values' : '');
    let value = typeof given === 'function' ? given(index, root) : given;
    if (isPartial(value, binding) && isObject(holder?.[name])) {
      for (const key in value) this.add(root, index, `${path}.${key}`, value[key]);
    } else if (binding && Array.isArray(value) && isPartial(value[0], binding)) {
      for (const key in value[0]) this.add(root, index, `${path}.${key}`, value.map((item) => item?.[key]));
    } else {
      if (!binding) missing(path, path, isBulk(holder![name]) ? '; only the animator of inbetween/three moves whole arrays' : '');
      if (name === 'scale' && (binding.type === Type.Vec3 || binding.type === Type.Vec2)) value = spreadScale(value, binding.type);
      const part = new ValueMotion(this.stage, root, valueRecipe(this.timing, path, value, this.backwards), binding.type,
        (channel, spec) => (channel === Channel.Value ? binding : this.finder.channel(holder!, channel, spec)), true);
      part.flags = Flag.LateStart;
      if (!this.parts.length) warn(part.spec);
      this.parts.push(part);
    }
  }
}

const OWN_OPTIONS = ['stagger', 'at'];

/** One motion for each value of each target. `backwards` is for `from`. The caller must open or close them all. */
export function planValues(stage: Stage, finder: Finder, targets: unknown, values: unknown, options: ToOptions | undefined, backwards: boolean): ValueMotion[] {
  const plan = new Plan(stage, finder, timingOf(options, OWN_OPTIONS), backwards);
  if (!isObject(values) || Array.isArray(values)) {
    throw new InbetweenError('argument', `the values are ${String(values)}, not an object such as { position: [0, 1, 0] }`);
  }
  const roots = rootsOf(targets);
  const delays = options?.stagger == null ? undefined : delaysOf(stage.engine, options.stagger, roots.length);
  const { parts } = plan;
  try {
    for (let index = 0, done = 0; index < roots.length; index++) {
      const root = checkRoot(roots[index], roots === targets ? ` at ${index}` : '');
      for (const path in values) plan.add(root, index, path, values[path]);
      while (delays && done < parts.length) parts[done++].at = delays[index];
    }
  } catch (error) {
    for (const part of parts) part.close();
    throw error;
  }
  return parts;
}

/** A call's targets as a list. An array of numbers is itself one target. */
export function rootsOf(targets: unknown): Loose[] {
  return Array.isArray(targets) && typeof targets[0] !== 'number' ? targets : [targets as Loose];
}
