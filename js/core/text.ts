// Parsing and printing: `parse`, `print`, `parseValue` and `ease`.
import { withEasing } from '../engine/calls';
import { toText, type Definition, type Easing } from '../engine/definitions';
import { InbetweenError, optionsOf, type Problem } from '../engine/errors';
import { Kind, KINDS, TYPES, WIDTHS, type Type, type ValueType } from '../engine/exports';
import { definitionRecipe } from '../engine/object-recipe';
import { listProperties } from '../engine/properties';
import { builtClip, readValue, withSpec, type Spec } from '../engine/spec';
import { loadAuthoring, loadEasing } from '../wasm/engine.wasm';
import { readFloats } from './poses';

export interface ParseOptions {
  /** By default, a tween if the definition has `mode`, and otherwise keyframes. */
  kind?: 'keyframes' | 'tween';
  /** What the keyframes' target holds. By default, the attribute's name decides, and then the values. */
  type?: ValueType;
}

/** Each property as the engine spells it. To edit a definition, spread these into a new object and `print` that. */
export type Properties = Readonly<Record<string, string>>;

interface Parsed {
  readonly properties: Properties;
  /** The events that begin and stop the motion in A-Frame. */
  readonly begin: readonly string[];
  readonly end: readonly string[];
  readonly paused: boolean;
  readonly warnings: readonly Problem[];
}

export interface ParsedKeyframes extends Parsed {
  readonly kind: 'keyframes';
  readonly attribute: string;
  readonly type: ValueType;
  /** A colour is sRGB from 0 to 1, and a boolean 0 or 1. Without `from`, the motion starts where the target is. */
  readonly from: number[] | undefined;
  readonly to: number[][];
  /** If any value has `+=` or `-=`: for `from` and each of `to`, a bit for each component that is added to the one before. */
  readonly relative?: number[];
  /** Set if the last value of `to` is `initial`. The numbers of that value are then only a placeholder. */
  readonly toInitial?: true;
  /** One key for `from` and for each value of `to`, mended or worked out from durations. None with a constant pace. */
  readonly keys: number[];
  /** One cycle in ms, with defaults applied. For a spring, the time that it takes to come to rest. */
  readonly dur: number;
  readonly delay: number;
  readonly repeatDelay: number;
  /** May be Infinity. */
  readonly repeat: number;
  readonly speed: number;
}

export interface ParsedTween extends Parsed {
  readonly kind: 'tween';
  readonly continuous: boolean;
}

function indexOfName(names: readonly string[], name: string | undefined, option: string): number {
  const index = name === undefined ? 0 : names.indexOf(name);
  if (index < 0) throw new InbetweenError('argument', `${option}: "${name}" is not one of ${names.slice(1).join(', ')}`);
  return index;
}

export function kindAndType(options: ParseOptions): [Kind, Type] {
  // A number is the index that `texts.map(parse)` passes.
  const { kind, type } = typeof options === 'number' ? options : optionsOf(options);
  return [indexOfName(KINDS.slice(0, Kind.Sequence), kind, 'kind'), indexOfName(TYPES, type, 'type')];
}

/** The number with the fewest digits that is the same 32-bit float: 0.1, not 0.10000000149. */
function shortest(float: number): number {
  const engine = loadAuthoring();
  return Number(engine.printed((buffer, capacity) => engine.wasm.print_float(float, buffer, capacity)));
}

/** The properties that only an A-Frame page acts on. They are kept as they were written. */
const PAGE_PROPERTIES = /^(pauseEvents|resumeEvents|enabled|autoplay|timeline|at|node)$/;

function propertiesOf(spec: Spec, address: number, source: string): Properties {
  const engine = loadAuthoring();
  const text = engine.printed((buffer, capacity) => engine.wasm.spec_print(address, buffer, capacity));
  const properties = Object.fromEntries(listProperties(engine, text, Kind.Auto).map(({ name, value }) => [name, value]));
  // The engine prints the definition, which lacks the properties that a host acts on.
  const tween = spec.kind === 'tween';
  if (spec.begin.length) properties[tween ? 'startEvents' : 'begin'] = spec.begin.join(', ');
  if (spec.end.length) properties[tween ? 'stopEvents' : 'end'] = spec.end.join(', ');
  if (!tween && spec.speed !== 1) properties.speed = String(spec.speed);
  if (!tween && spec.paused) properties.paused = 'true';
  for (const { canonical, value } of listProperties(engine, source, Kind.Auto)) if (PAGE_PROPERTIES.test(canonical)) properties[canonical] = value;
  return properties;
}

function keyframesOf(spec: Spec, address: number, text: string): Omit<ParsedKeyframes, keyof Parsed | keyof Spec> {
  const engine = loadAuthoring();
  const { wasm } = engine;
  const { address: clip, valueType: type } = builtClip(engine, wasm.clip_from_spec(address), spec, text);
  try {
    const width = WIDTHS[type];
    wasm.spec_values(address);
    const [from, to, count, relative, toInitial] = engine.results(5);
    const value = (list: number, index: number): number[] => readFloats(engine, list / 4 + index * width, width).map(shortest);
    return engine.withBlock(8 * (count + 1), (keys) => {
      wasm.clip_timing(clip, keys);
      const [keyCount, dur, delay, repeatDelay, repeat] = engine.results(5);
      return {
        type: TYPES[type],
        keys: [...engine.f64.subarray(keys / 8, keys / 8 + keyCount)],
        from: from ? value(from, 0) : undefined,
        to: Array.from({ length: count }, (_, index) => value(to, index)),
        ...(relative && { relative: [...engine.u8.subarray(relative, relative + count + 1)] }),
        ...(toInitial && { toInitial: true }),
        dur,
        delay,
        repeatDelay,
        repeat: repeat < 0 ? Infinity : repeat,
      };
    });
  } finally {
    wasm.clip_release(clip);
  }
}

function withDefinition<T>(
  definition: string | object, options: ParseOptions, use: (spec: Spec, address: number, text: string) => T,
): T {
  const [kind, type] = kindAndType(options);
  const engine = loadAuthoring();
  const recipe = definitionRecipe(definition, kind);
  return withSpec(engine, recipe.read(engine, type), ({ spec, address }) => use(spec, address, recipe.text));
}

/** Parses a definition to plain data. Throws an InbetweenError that gives the place of any fault. */
export function parse(definition: Definition | Properties, options: ParseOptions = {}): ParsedKeyframes | ParsedTween {
  return withDefinition(definition, options, (spec, address, text) => {
    const { kind, attribute, begin, end, speed, paused, warnings, continuous } = spec;
    const common = { properties: propertiesOf(spec, address, text), begin: [...begin], end: [...end], paused, warnings: [...warnings] };
    return kind === 'tween'
      ? { kind, continuous, ...common }
      : { kind: 'keyframes', attribute, speed, ...keyframesOf(spec, address, text), ...common };
  });
}

/** The clean text of a definition, which parses to the same motion. */
export function print(definition: Definition | Readonly<Record<string, unknown>>, options: ParseOptions = {}): string {
  return withDefinition(definition, options, (spec, address, text) => toText(propertiesOf(spec, address, text)));
}

/** Reads one number, vector, colour or boolean. */
export function parseValue(text: string, type?: ValueType): { type: ValueType; value: number[] } {
  const found = readValue(loadAuthoring(), text, kindAndType({ type })[1]);
  return { type: TYPES[found.type], value: found.value.map(shortest) };
}

/** The curve of `easing` at `progress` from 0 to 1. */
export function ease(easing: Easing, progress: number): number {
  const engine = loadEasing();
  return withEasing(engine, easing, (spec) => engine.wasm.spec_ease(spec, progress));
}
