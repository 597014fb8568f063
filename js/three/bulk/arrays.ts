// The feature of an animator that moves whole Float32Arrays: it finds them among a call's values.
import { holderOf, isObject, namesIn, type Loose, type Motion, type Stage } from '../../host';
import { planValues, rootsOf, type Finder, type ToOptions } from '../../host/calls';
import { loadArrays } from '../../wasm/engine.wasm';
import { ArrayRegistry, ArrayTransition, layoutOf, overlap, type ArrayTarget } from './array-transition';
import { typeOf } from './attributes';
import { CallTiming, startCall } from './transition';
import { readEnds, refuse } from './values';

/** The target at `holder[name]`, if that is an array or an attribute. `root` is the call's target. */
function targetOf(root: Loose, holder: Loose, name: string): ArrayTarget | undefined {
  const held = holder[name];
  if (!isObject(held)) return undefined;
  if (held.isInterleavedBufferAttribute) {
    return { buffer: held.data, offset: held.offset, stride: held.data.stride, width: held.itemSize, uploaded: held.data };
  }
  if (held.isBufferAttribute || held.isInterleavedBuffer) return targetOf(root, held, 'array');
  if (!ArrayBuffer.isView(held as unknown)) return undefined;
  const buffer = holder.isInterleavedBufferAttribute ? holder.data : holder;
  const width = name === 'array' && (buffer.stride ?? buffer.itemSize);
  if (width) return { buffer, offset: 0, stride: width, width, uploaded: buffer };
  // A short array that is no attribute's is a vector, like any other.
  return held.length > 4 ? { buffer: held, offset: 0, stride: 1, width: 1, uploaded: root.isTexture ? root : undefined } : undefined;
}

function targetAt(root: Loose, path: string): ArrayTarget | undefined {
  const names = namesIn(path);
  const holder = isObject(root) ? holderOf(root, names) : undefined;
  return holder && targetOf(root, holder, names[names.length - 1]);
}

/**
 * Offers `take` each value whose path leads to an object, and returns the values that it did not take. Every call to
 * `to` comes by here, so if nothing is taken, nothing is allocated.
 */
function withoutArrays(root: Loose, values: Loose, prefix: string, take: (path: string, value: unknown) => boolean): Loose {
  let rest = values;
  for (const name in values) {
    const value = values[name];
    const names = namesIn(name);
    const held = holderOf(root, names)?.[names[names.length - 1]];
    if (!isObject(held) || held.isVector3 || value === undefined) continue;
    if (isObject(value) && Object.getPrototypeOf(value) === Object.prototype) {
      const left = withoutArrays(held, value, `${prefix}${name}.`, take);
      if (left !== value) rest = { ...rest, [name]: hasAny(left) ? left : undefined };
    } else if (take(prefix + name, value)) {
      rest = { ...rest, [name]: undefined };
    }
  }
  return rest;
}

function hasAny(values: Loose): boolean {
  return Object.values(values).some((value) => value !== undefined);
}

interface FoundArray {
  root: Loose;
  path: string;
  target: ArrayTarget;
  value: unknown;
}

function transitionOf(stage: Stage, timing: CallTiming, { root, path, target, value }: FoundArray): ArrayTransition | [] {
  const layout = layoutOf(target);
  const { array, stride, width } = layout;
  if (typeOf(array) !== 'Float32Array') refuse(path, `only a Float32Array can be moved, not a ${typeOf(array)}`);
  const count = array.length / stride;
  if (count % 1) refuse(path, `the target has ${array.length} numbers, which is not a whole number of elements of ${stride}`);
  const ends = readEnds(path, value, count, width);
  return count ? new ArrayTransition(stage, timing, root, path, target, layout, ends) : [];
}

/** See `Features.moveArrays`. */
export function moveArrays(
  stage: Stage, finder: Finder, targets: unknown, values: unknown, options: ToOptions | undefined, backwards: boolean,
): Motion | undefined {
  const roots = rootsOf(targets);
  if (!isObject(values) || !isObject(roots[0])) return undefined;
  // By buffer. Targets may share an array, which then takes the last value given.
  let found: Map<object, FoundArray[]> | undefined;
  const rest = withoutArrays(roots[0], values, '', (path, given) => {
    if (!targetAt(roots[0], path)) return false;
    roots.forEach((root, index) => {
      const target = targetAt(root, path) ?? refuse(path, `the target at ${index} has no array there`);
      const value = typeof given === 'function' ? given(index, root) : given;
      found ??= new Map();
      const others = found.get(target.buffer)?.filter((other) => !overlap(other.target, target)) ?? [];
      found.set(target.buffer, [...others, { root, path, target, value }]);
    });
    return true;
  });
  if (!found) return undefined;
  const timing = new CallTiming(loadArrays(), options, backwards, ['at']);
  const transitions = [...found.values()].flat().flatMap((each) => transitionOf(stage, timing, each));
  return startCall(stage, timing, transitions, hasAny(rest) ? planValues(stage, finder, targets, rest, options, backwards) : []);
}

/** See `Features.stopArrays`. The animator itself finds the transitions that were started on the roots. */
export function stopArrays(stage: Stage, roots: readonly Loose[], paths: readonly string[]): readonly string[] {
  const targets = roots.flatMap((root) => (paths.length ? paths.map((path) => targetAt(root, path)) : targetOf(root, { root }, 'root')));
  for (const target of targets) {
    if (target) for (const transition of ArrayRegistry.of(stage).transitionsOn(target)) transition.stop();
  }
  return paths.filter((path) => !roots.every((root) => targetAt(root, path)));
}

/** A finder that says what does move an attribute, where `play` or a timeline is given one. */
export function explainingArrays(finder: Finder): Finder {
  return {
    ...finder,
    property(holder, name, ownOrder) {
      const binding = finder.property(holder, name, ownOrder);
      if (binding || name !== 'array' || !ArrayBuffer.isView(holder.array)) return binding;
      return refuse(name, "only the animator's own to, from and set move an array; a timeline can `add` the motion that they give");
    },
  };
}
