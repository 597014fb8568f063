// Recipes: definitions as they were when they were given, from which a clip can be built at any later time.
import { isClip, isSequence, type SharedClip, type Source, type TimingOptions, type ToValue } from './definitions';
import { Draft, draftOf, type BuiltClip } from './draft';
import type { Engine } from './engine';
import { InbetweenError, optionsOf } from './errors';
import { Kind, type Type } from './exports';
import { Fields } from './fields';
import { SequenceDraft } from './sequence';
import { warnOfUnknown } from './unknown';

export type { BuiltClip, ToValue };
export { warnOfUnknown };

/** It holds no wasm memory, and nothing of the user's. */
export interface Recipe {
  /** The target of keyframes; empty for a tween or a sequence. */
  readonly attribute: string;
  /** Whether it is a `from`, which ends on the value that it finds. */
  readonly backwards?: boolean;
  /** `type` is what the keyframes' target holds; Type.None goes by its name, then by the values. */
  build(engine: Engine, type: Type): BuiltClip;
}

/** The options of one call to `to`, `from` or `set`. */
export type Timing = Readonly<Fields>;

export function recipeOf(source: Source | SharedClip, kind = Kind.Auto): Recipe {
  if (isClip(source)) return (source as SharedClip & { recipe: Recipe }).recipe;
  return isSequence(source) ? new SequenceDraft(source) : draftOf(source, kind);
}

/** The names of TimingOptions, with what other libraries call them. */
const OPTIONS = (
  'dur duration delay repeat=loop repeatDelay direction=dir yoyo fill easing=ease easeOver keys durations interpolation ' +
  'pace orient colorSpace speed paused frameEvents spring=stiffness=damping=mass=bounce velocity composite=overwrite weight'
).split(' ');
const KNOWN = new Set(OPTIONS.map((entry) => entry.split('=')[0]));

/** `ignored` has the options that are the call's own. Any other that is not of timing gets a warning. */
export function timingOf(options: TimingOptions = {}, ignored: readonly string[] = []): Timing {
  optionsOf(options);
  // A definition's delay may name an event, which a call has no way to wait for.
  if (typeof options.delay === 'string' && Number.isNaN(parseFloat(options.delay))) {
    throw new InbetweenError('value', `delay: expected a number of ms, or a time such as 2s (at "${options.delay}")`, { property: 'delay' });
  }
  return new Fields().extend(addTiming, { options, ignored });
}

function addTiming(timing: Fields, { options, ignored }: { options: TimingOptions; ignored: readonly string[] }): void {
  for (const name in options) {
    if (ignored.includes(name)) continue;
    if (KNOWN.has(name)) timing.add(name, options[name as keyof TimingOptions]);
    else warnOfUnknown(name, [...OPTIONS, ...ignored], 'option');
  }
  if (options.spring == null) {
    if ((options.dur ?? options.duration ?? options.durations) == null) timing.add('dur', 500);
    if (options.easing == null) timing.add('easing', 'ease-out-quad');
  }
  if (options.repeatDelay == null) timing.add('repeatDelay', 0);
  if (options.composite == null) timing.add('composite', 'replace');
}

/** What the parser would not take as one name. */
const ODD_PATH = /[\s,:;]/;

/** Moves what is at `path` to `value`, or `backwards` from there to where it was. An Euler is taken in its own order. */
export function valueRecipe(timing: Timing, path: string, value: ToValue, backwards: boolean): Recipe {
  const draft = new Draft(timing.shape, timing.numbers);
  draft.path = path;
  draft.backwards = backwards;
  return draft.extend(addValue, value);
}

function addValue(draft: Draft, value: ToValue): void {
  if (draft.backwards) draft.add('fill', 'both');
  draft.add('attribute', ODD_PATH.test(draft.path) ? 'value' : draft.path);
  draft.add('to', value ?? String(value), true);
}
