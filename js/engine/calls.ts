// The recipes of `to`, `from` and `set`: one call's options, and one value.
import { CURVE_DEFAULTS, isCurve, pointsAlong } from './curves';
import type { Easing, TimingOptions, ToValue } from './definitions';
import type { Engine } from './engine';
import { optionsOf } from './errors';
import { Kind, Type } from './exports';
import { addField, Field } from './field';
import { ObjectReader } from './reader';
import { builtClip, withSpec, type BuiltClip, type ParsedSpec, type Recipe } from './spec';
import { millisecondsOf } from './time';
import { warnOfUnknown } from './unknown';
import { engineType, plainOf } from './values';

/** A copy of the options of one call. Their defaults are in js/wasm/calls.c. */
export type Timing = readonly Field[];

/** The names of TimingOptions. After `=` come the names that other libraries use, which get a suggestion. */
const OPTIONS = [
  'dur', 'duration', 'delay', 'repeat=loop', 'repeatDelay', 'direction=dir', 'yoyo', 'fill', 'easing=ease', 'easeOver', 'keys',
  'durations', 'interpolation', 'pace', 'orient', 'colorSpace', 'speed', 'paused', 'frameEvents',
  'spring=stiffness=damping=mass=bounce', 'velocity', 'clamp=overshoot', 'shortest', 'accumulate', 'composite=overwrite', 'weight',
];
const KNOWN = /* @__PURE__ */ new Set(/* @__PURE__ */ OPTIONS.map((entry) => entry.split('=')[0]));

/** `ignored` lists the options that the caller reads itself. Any other unknown option gets a warning. */
export function timingOf(options: TimingOptions = {}, ignored: readonly string[] = []): Timing {
  const fields: Field[] = [];
  for (const name in optionsOf(options)) {
    if (ignored.includes(name)) continue;
    const value = options[name as keyof TimingOptions];
    // A definition's delay may name an event, but a call has no way to wait for one.
    if (name === 'delay' && value != null && typeof value !== 'number') addField(fields, name, millisecondsOf(name, value));
    else if (KNOWN.has(name)) addField(fields, name, value);
    else warnOfUnknown(name, [...OPTIONS, ...ignored], 'option');
  }
  return fields;
}

/** A path with one of these is not an attribute that the engine accepts. */
const SEPARATORS = /[\s,:;]/;

export class ValueRecipe implements Recipe {
  constructor(readonly timing: Timing, readonly attribute: string, readonly to: Field, readonly backwards: boolean) {}

  read(engine: Engine, type: Type): ParsedSpec {
    const { attribute, to } = this;
    const isColor = engineType(type) === Type.Color;
    const fields = this.timing.slice();
    fields.push(new Field('attribute', SEPARATORS.test(attribute) ? 'value' : attribute), isColor ? to.forColor(type, attribute) : to);
    return new ObjectReader(engine, Kind.Keyframes, fields, attribute).read(engine.wasm.call_read, type);
  }

  build(engine: Engine, type: Type): BuiltClip {
    const { address, spec } = this.read(engine, type);
    const clip = engine.wasm.call_build(address, +this.backwards);
    engine.wasm.spec_destroy(address);
    return builtClip(engine, clip, spec);
  }
}

/** Moves what is at `path` to `value`, or `backwards` from `value` to where it was. An Euler is taken in its own order. */
export function valueRecipe(timing: Timing, path: string, value: ToValue, backwards: boolean): Recipe {
  if (isCurve(value)) {
    const points = pointsAlong(value);
    // Of two fields with one name, the later counts.
    const defaults = Object.entries(CURVE_DEFAULTS).map(([name, word]) => new Field(name, word));
    if (!backwards) addField(defaults, 'from', points.shift());
    return valueRecipe([...defaults, ...timing], path, points as ToValue, backwards);
  }
  return new ValueRecipe(timing, path, new Field('to', plainOf(value, true, true)), backwards);
}

/** Lends `use` the address of an inb_spec of keyframes that have this easing. */
export function withEasing<T>(engine: Engine, easing: Easing, use: (spec: number) => T): T {
  const timing: Field[] = [];
  addField(timing, 'easing', typeof easing === 'function' ? easing : String(easing));
  const parsed = new ValueRecipe(timing, 'value', new Field('to', 1), false).read(engine, Type.Number);
  return withSpec(engine, parsed, ({ address }) => use(address));
}
