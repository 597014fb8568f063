// From the arguments of `to`, `from` and `set` to playables. Nothing is started, so a wrong argument changes nothing.
import { timingOf, valueRecipe } from '../engine/calls';
import type { CallTiming, ToValue } from '../engine/definitions';
import { InbetweenError, optionsOf } from '../engine/errors';
import { Channel, Flag, Type } from '../engine/exports';
import type { Spec } from '../engine/spec';
import { warnOfUnknown } from '../engine/unknown';
import { Handle } from './handle';
import { Stage } from './stage';
import { delaysOf, type Stagger } from './stagger';
import { isObject, PropertyBinding, type Loose } from './target';
import { ForeignNumber, handleNumber } from './targets/handle-numbers';
import { holderOf, namesIn } from './targets/paths';
import { AXES, isNumberArray, isQuaternion } from './targets/plain';
import { ValueMotion } from './value-motion';

/** How a binding finds things in its host's objects. */
export interface Finder {
  /** Binds `holder[name]`, if it can be moved. With `ownOrder`, for `to`, an Euler keeps its order of angles. */
  property(holder: Loose, name: string, ownOrder: boolean): PropertyBinding | undefined;
  /** Binds what a channel other than Channel.Value moves, or throws. */
  channel(root: Loose, channel: Channel, spec: Spec): PropertyBinding;
  /** The plain paths that a path stands for, if it names no property itself. */
  expand?(root: Loose, path: string): string[];
}

/** Part of a vector or of a colour; or the properties of any object. */
export interface Values<Target = object> {
  [path: string]: ToValue | Values<Target> | readonly Values<Target>[] | ((index: number, target: Target) => ToValue | Values<Target>) | undefined;
}

export type ToOptions = CallTiming & { stagger?: Stagger };

export type SetOptions = Pick<ToOptions, 'delay' | 'stagger' | 'composite' | 'weight'>;

/** The options of `set`, as those of a `to`. */
export function instantly(options: SetOptions = {}): ToOptions {
  const { dur, duration, durations, spring, ...rest } = optionsOf(options) as ToOptions;
  for (const [name, value] of Object.entries({ dur, duration, durations, spring })) if (value != null) warnOfUnknown(name, [], 'option of set');
  return { ...rest, dur: 0 };
}

/** As the finder's `property`, but the engine itself moves the numbers of the stage's own handles and models. */
export function bindProperty(stage: Stage, finder: Finder, holder: Loose, name: string, ownOrder: boolean): PropertyBinding | undefined {
  const own = holder instanceof Handle ? holder.stage === stage && handleNumber(holder, name) : holder.engineTarget?.(stage, name);
  if (own) return new PropertyBinding(own);
  if (holder === stage && name === 'speed') {
    throw new InbetweenError('value', "speed: an animator's motions run at its speed, so animate that speed with a second animator", { property: name });
  }
  const isForeign = (holder instanceof Handle || holder instanceof Stage || holder.engineTarget) && typeof holder[name] === 'number';
  return isForeign ? new PropertyBinding(new ForeignNumber(stage, holder, name)) : finder.property(holder, name, ownOrder);
}

export function checkRoot(root: unknown, which = ''): Loose {
  if (root instanceof Set) throw new InbetweenError('argument', 'the target is a Set; give several targets as an array');
  if (isObject(root)) return root;
  throw new InbetweenError('argument', `the target${which} is ${String(root)}, not an object`);
}

export function missing(property: string, path: string, hint = ''): never {
  throw new InbetweenError('value', `${property}: the target has no number, vector, colour or boolean at "${path}"${hint}`, { property });
}

/** Throws if a write to `holder[name]`, or to the numbers of the vector there, would. */
export function checkWritable(holder: Loose, name: string, path: string): void {
  const held = holder[name];
  let isWritable: unknown;
  if (isObject(held)) {
    isWritable = !Object.isFrozen(held) || !Object.values(held).some((part) => typeof part === 'number');
  } else {
    let descriptor;
    for (let owner = holder; owner && !descriptor; owner = Object.getPrototypeOf(owner)) descriptor = Object.getOwnPropertyDescriptor(owner, name);
    // A proxy may describe nothing.
    // The setters of three.js's Euler write to fields such as `_x`.
    isWritable = !descriptor || descriptor.writable || (descriptor.set && !(holder.isEuler && Object.isFrozen(holder)));
  }
  if (!isWritable) throw new InbetweenError('value', `${path}: the target's value is read only, or frozen`, { property: path });
}

/** If a dotted path leads to one number of a quaternion, the path to that quaternion. */
export function quaternionPath(root: Loose, path: string): string | undefined {
  const names = namesIn(path);
  const holder = names.length > 1 && AXES.includes(names[names.length - 1]) && holderOf(root, names);
  return holder && isQuaternion(holder) ? path.slice(0, -2) : undefined;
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
    ? typeof value.r === 'number' && typeof value.g === 'number' && typeof value.b === 'number'
    : value.x != null && value.y != null && value[last] != null && (last !== 'w' || value.z != null);
  return !whole && binding.type !== Type.Number && binding.type !== Type.Boolean;
}

/** One number stands for all of a scale or of morph weights, also in a list that is not itself a vector. */
function spreadScale(value: unknown, width: number): unknown {
  if (typeof value === 'number' || (typeof value === 'string' && !/[\s,]/.test(value.trim()))) return Array(width).fill(value);
  const vector = !Array.isArray(value) || (value.length === width && !value.some(isObject));
  return vector ? value : (value as unknown[]).map((item) => spreadScale(item, width));
}

function isBulk(held: Loose): boolean {
  return ArrayBuffer.isView(held.array ?? held);
}

/** Whether a number, or one after `+=`, is a simple fraction of π, as a number of degrees hardly ever is. */
function isPiMultiple(value: unknown): boolean {
  if (isObject(value)) return !value.isEuler && Object.values(value).some(isPiMultiple);
  const parts = (7200 / Math.PI) * Math.abs(typeof value === 'number' ? value : Number(String(value).replace('=', '')));
  return parts > 1 && parts < 1e6 && Math.abs(parts - Math.round(parts)) < 1e-7;
}

let warnedOfRadians = false;

/** Warns, once, of a value for a rotation that was meant as radians. */
export function warnOfRadians({ target }: PropertyBinding, path: string, value: unknown): void {
  if (warnedOfRadians || target.type !== Type.Euler || !isPiMultiple(value)) return;
  warnedOfRadians = true;
  console.warn(`inbetween: ${path}: angles are degrees, and this one looks like radians; write 180 or '3.14rad' for Math.PI`);
}

/** GSAP takes these in one object with the values. */
const LIKE_AN_OPTION = /^(dur|delay|eas|repeat|yoyo|stagger|paused|on[A-Z])/;

function missingValue(path: string): never {
  missing(path, path, LIKE_AN_OPTION.test(path) ? '; options go in an argument of their own, after the values' : '');
}

/** One whole value that a call moves. */
interface Move {
  readonly root: Loose;
  /** The root's index among the call's targets. */
  readonly index: number;
  readonly path: string;
  readonly holder: Loose;
  readonly binding: PropertyBinding;
  readonly value: unknown;
}

/** Turns the nested and partial values of a call into a list of whole values. */
class MoveList {
  readonly moves: Move[] = [];
  private root: Loose = {};
  private index = 0;

  constructor(private readonly stage: Stage, private readonly finder: Finder) {}

  addTarget(root: Loose, index: number, values: Loose): void {
    this.root = root;
    this.index = index;
    if (isQuaternion(root) && AXES.some((axis) => axis in values)) {
      this.addProperty('quaternion', { quaternion: root }, 'quaternion', values);
    } else {
      this.addEach('', values);
    }
  }

  private add(path: string, given: unknown): void {
    if (given === undefined) return;
    const names = namesIn(path);
    this.addProperty(path, holderOf(this.root, names), names[names.length - 1], given);
  }

  /** Dotted paths to the numbers of one quaternion become one value. */
  private addEach(prefix: string, values: Loose): void {
    let quaternions: Loose | undefined;
    for (const key in values) {
      const path = prefix ? `${prefix}.${key}` : key;
      const quaternion = values[key] !== undefined && quaternionPath(this.root, path);
      if (quaternion) ((quaternions ??= {})[quaternion] ??= {})[path.slice(-1)] = values[key];
      else this.add(path, values[key]);
    }
    if (quaternions) for (const path in quaternions) this.add(path, quaternions[path]);
  }

  private addProperty(path: string, holder: Loose | undefined, name: string, given: unknown): void {
    const { root, index } = this;
    const binding = holder && bindProperty(this.stage, this.finder, holder, name, true);
    const held = holder?.[name];
    // A group has no weights of its own, but its meshes may have the morph targets that are named.
    const namesMorphs = name === 'morphTargetInfluences' && !held && isPartial(given, undefined);
    if (namesMorphs) return this.addEach(path, given);
    const paths = binding || isObject(held) ? undefined : this.finder.expand?.(root, path) ?? [];
    if (paths?.length === 0) missingValue(path);
    let value = typeof given === 'function' ? given(index, root) : given;
    if (paths) {
      for (const each of paths) this.add(each, value);
      return;
    }
    if (binding?.type === Type.Quaternion) value = this.wholeQuaternion(value, held);
    if (isPartial(value, binding) && isObject(held)) {
      this.addEach(path, value);
    } else if (binding && Array.isArray(value) && isPartial(value[0], binding)) {
      for (const key in value[0]) this.add(`${path}.${key}`, value.map((item) => item?.[key]));
    } else if (!binding) {
      if (isBulk(held)) missing(path, path, "; only the animator of inbetween/three moves whole arrays, and a timeline can `add` the motion that it gives");
      if (!isNumberArray(held)) missing(path, path);
      elementsOf(path, value, held.length).forEach((element, i) => this.add(`${path}.${i}`, element));
    } else {
      const spreads = name === 'morphTargetInfluences' || (name === 'scale' && binding.type <= Type.Vec3);
      if (spreads && binding.type > Type.Number) value = spreadScale(value, binding.type);
      checkWritable(holder!, name, path);
      warnOfRadians(binding, path, value);
      this.moves.push({ root, index, path, holder: holder!, binding, value });
    }
  }

  /** Numbers that moved one by one would not stay a rotation. So x, y, z and w make one value, or one list of values. */
  private wholeQuaternion(value: unknown, held: Loose): unknown {
    if (Array.isArray(value)) return value.map((item) => this.wholeQuaternion(item, held));
    if (!isObject(value) || ArrayBuffer.isView(value) || value.isEuler) return value;
    const unknown = isQuaternion(value) ? undefined : Object.keys(value).find((key) => !/^[xyzw]$/.test(key));
    if (unknown) missingValue(unknown);
    const lists = AXES.map((axis) => [(typeof value[axis] === 'function' ? value[axis](this.index, this.root) : value[axis]) ?? held[axis]].flat());
    const length = Math.max(...lists.map((list) => list.length));
    const items = Array.from({ length }, (_, i) => lists.map((list) => list[Math.min(i, list.length - 1)]));
    return length > 1 ? items : items[0];
  }
}

/** What each element of an array is moved to, given one array of numbers, a list of such arrays, or one number for all. */
function elementsOf(path: string, value: unknown, length: number): unknown[] {
  if (!isObject(value)) return Array(length).fill(value);
  const list: Loose[] = isObject(value[0]) ? Array.from(value as Loose[]) : [value];
  if (list.some((item) => item?.length !== length)) {
    throw new InbetweenError('value', `${path}: expected ${length} numbers, as the array has`, { property: path });
  }
  return Array.from({ length }, (_, i) => (list.length > 1 ? list.map((item) => item[i]) : list[0][i]));
}

/** Options for one kind of value. In a call that moves values of that kind, the other values do without the option. */
const SPECIFIC_OPTIONS: Record<string, ((move: Move) => boolean) | undefined> = {
  orient: ({ path }) => /(^|\.)position$/.test(path),
  shortest: ({ binding, path }) => binding.target.type >= Type.Euler || !!binding.target.radians || /(^|\.)rotation(\.|$)/.test(path),
  colorSpace: ({ binding }) => binding.type === Type.Color,
};

const OWN_OPTIONS = ['stagger', 'at'];

/** One motion for each value of each target. `backwards` is for `from`. The caller must open or close them all. */
export function planValues(stage: Stage, finder: Finder, targets: unknown, values: unknown, options: ToOptions | undefined, backwards: boolean): ValueMotion[] {
  const timing = timingOf(options, OWN_OPTIONS);
  const roots = rootsOf(targets);
  if (!isObject(values) || (Array.isArray(values) && !isNumberArray(roots[0]))) {
    throw new InbetweenError('argument', `the values are ${String(values)}, not an object such as { position: [0, 1, 0] }`);
  }
  const delays = options?.stagger == null ? undefined : delaysOf(stage.engine, options.stagger, roots.length);
  const list = new MoveList(stage, finder);
  for (let index = 0; index < roots.length; index++) {
    list.addTarget(checkRoot(roots[index], roots === targets ? ` at ${index}` : ''), index, values);
  }
  const specific = timing.filter(({ name }) => SPECIFIC_OPTIONS[name] && list.moves.some(SPECIFIC_OPTIONS[name]));

  const parts: ValueMotion[] = [];
  try {
    for (const move of list.moves) {
      const { root, index, path, holder, binding, value } = move;
      const own = specific.length ? timing.filter((field) => !specific.includes(field) || SPECIFIC_OPTIONS[field.name]!(move)) : timing;
      const part = new ValueMotion(stage, root, valueRecipe(own, path, value as ToValue, backwards), binding.recipeType,
        (channel, spec) => (channel === Channel.Value ? binding : finder.channel(holder, channel, spec)), true);
      part.flags = Flag.LateStart;
      if (delays) part.at = delays[index];
      if (!parts.length) warn(part.spec);
      parts.push(part);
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
