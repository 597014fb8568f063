// Parsing: what a text says, as far as a host has to act on it.
import type { Engine } from './engine';
import type { Problem } from './errors';
import { Kind, KINDS, LOOPS, WIDTHS, type Loop, type Type } from './exports';

export interface Spec {
  readonly kind: 'keyframes' | 'tween' | 'sequence';
  /** The target of keyframes; otherwise empty. */
  readonly attribute: string;
  /** The events that begin and stop it in a host that has events. */
  readonly begin: readonly string[];
  readonly end: readonly string[];
  /** The names of a sequence's tweens, in a `tween-sequence` text. */
  readonly steps: readonly string[];
  readonly loop: Loop;
  /** The rate of its clock. */
  readonly speed: number;
  readonly paused: boolean;
  /** Whether it is, or holds, a continuous tween. */
  readonly continuous: boolean;
  readonly warnings: readonly Problem[];
}

/** The address of an inb_spec, for `wasm.spec_destroy` to free; or 0, with the error in the scratch area. */
export function parseSpec(engine: Engine, text: string, kind: Kind, target: Type): number {
  return engine.withText(text, (at, length) => engine.wasm.spec_parse(at, length, kind, target));
}

/** What the inb_spec that was parsed from `text` says. */
export function describeSpec(engine: Engine, address: number, text: string): Spec {
  engine.wasm.spec_describe(address);
  const fields = engine.results(14);
  const list = <Item>(at: number, item: (list: number, index: number) => Item): Item[] => {
    const items = [];
    for (let i = 0; i < fields[at + 1]; i++) items.push(item(fields[at], i));
    return items;
  };
  const name = (names: number, index: number): string => engine.string(engine.u32[names / 4 + index]);
  return shared({
    kind: KINDS[fields[0]] as Spec['kind'],
    attribute: engine.string(fields[1]),
    begin: list(2, name),
    end: list(4, name),
    steps: list(6, name),
    loop: LOOPS[fields[8]],
    speed: fields[9],
    paused: !!fields[10],
    warnings: list(11, (warnings, index) => engine.problem(text, warnings, index)),
    continuous: !!fields[13],
  });
}

const plainSpecs = new Map<string, Spec>();

/** One object for all specs that say the same, which most do. It saves memory, and cache misses in `play`. */
export function shared(spec: Spec): Spec {
  if (spec.begin.length || spec.end.length || spec.steps.length || spec.warnings.length || spec.attribute.length > 100) return spec;
  const key = `${spec.kind} ${spec.loop} ${spec.speed} ${spec.paused} ${spec.continuous} ${spec.attribute}`;
  if (plainSpecs.size > 1000) plainSpecs.clear();
  return plainSpecs.get(key) ?? (plainSpecs.set(key, spec), spec);
}

/** Parses a text without building a clip, as a `tween-sequence` text needs. */
export function readSpec(engine: Engine, text: string, kind: Kind): Spec {
  const address = parseSpec(engine, text, kind, 0) || engine.fail(text);
  const spec = describeSpec(engine, address, text);
  engine.wasm.spec_destroy(address);
  return spec;
}

/** The target that a keyframes text names, so that its type can be looked up before parsing. */
export function attributeOf(engine: Engine, text: string): string {
  return engine.withText(text, (at, length) =>
    engine.printed((buffer, capacity) => engine.wasm.text_attribute(at, length, buffer, capacity)));
}

/** Reads one value of `type`, or with Type.None of any type. It leaves the scratch pose as it was. */
export function readValue(engine: Engine, text: string, type: Type): { type: Type; value: number[] } {
  const { poseAt } = engine;
  const kept = engine.sync().f32.slice(poseAt, poseAt + 4);
  const found = engine.withText(text, (at, length) => engine.wasm.parse_value(at, length, type));
  const value = [...engine.sync().f32.subarray(poseAt, poseAt + WIDTHS[found])];
  engine.f32.set(kept, poseAt);
  return found ? { type: found, value } : engine.fail(text);
}
