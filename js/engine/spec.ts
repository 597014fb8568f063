// Specs: checked definitions in wasm memory, and the clips that are built from them.
import type { Engine } from './engine';
import type { Problem } from './errors';
import {
  ErrorLayout, KINDS, LOOPS, NamesLayout, SpecLayout, TweenLayout, TweenMode, WIDTHS, type Kind, type Loop, type Type,
} from './exports';
import { engineType } from './values';

/** The part of a definition that a host has to act on. */
export interface Spec {
  readonly kind: 'keyframes' | 'tween' | 'sequence';
  /** The target of keyframes; otherwise empty. */
  readonly attribute: string;
  /** The events that begin and stop the motion, in a host that has events. */
  readonly begin: readonly string[];
  readonly end: readonly string[];
  /** The names of a sequence's tweens, in a `tween-sequence` text. */
  readonly steps: readonly string[];
  readonly loop: Loop;
  /** The rate of the motion's clock. */
  readonly speed: number;
  readonly paused: boolean;
  /** Whether the definition is, or holds, a continuous tween. */
  readonly continuous: boolean;
  readonly warnings: readonly Problem[];
}

/** An inb_spec, which the caller frees with `wasm.spec_destroy(address)`. */
export interface ParsedSpec {
  readonly address: number;
  readonly spec: Spec;
}

/** A clip in wasm memory. The caller owns one reference, and gives it back with `wasm.clip_release(address)`. */
export interface BuiltClip {
  readonly address: number;
  readonly spec: Spec;
  readonly valueType: Type;
  /** Bit `1 << channel` for each channel that the clip drives. */
  readonly channelBits: number;
  readonly needsInitial: boolean;
  readonly warnings: readonly Problem[];
}

/** A copy of a definition, from which a clip can be built at any later time. It holds no wasm memory, and no object of the user's. */
export interface Recipe {
  /** The target of keyframes; empty for a tween or a sequence. */
  readonly attribute: string;
  /** Whether this is a `from`, which ends on the value that the target had. */
  readonly backwards?: boolean;
  /** `type` is what the keyframes' target holds, or TARGET_RADIANS or LINEAR_COLOR. With Type.None, the attribute's name decides, and then the values. */
  build(engine: Engine, type: Type): BuiltClip;
}

const NONE: readonly never[] = [];

function namesAt(engine: Engine, names: number): readonly string[] {
  const length = engine.word(names + NamesLayout.count);
  if (!length) return NONE;
  const list = engine.word(names + NamesLayout.names);
  return Array.from({ length }, (_, index) => engine.string(engine.word(list + 4 * index)));
}

/** The latest spec of each attribute. Most motions have equal specs, and sharing those saves memory and cache misses. */
const latestSpecs = /* @__PURE__ */ new Map<string, Spec>();

/** Lists are compared by identity, so only specs with empty lists are equal. */
function areEqual(a: Spec, b: Spec): boolean {
  return a.kind === b.kind && a.loop === b.loop && a.speed === b.speed && a.paused === b.paused && a.continuous === b.continuous
    && a.begin === b.begin && a.end === b.end && a.steps === b.steps && a.warnings === b.warnings;
}

function interned(spec: Spec): Spec {
  const latest = latestSpecs.get(spec.attribute);
  if (latest && areEqual(latest, spec)) return latest;
  if (latestSpecs.size > 1000) latestSpecs.clear();
  latestSpecs.set(spec.attribute, spec);
  return spec;
}

/** Reads an inb_spec. `explain` reads one of its warnings. Give the `attribute` if it is known, which saves decoding it. */
export function describeSpec(engine: Engine, address: number, explain: (warning: number) => Problem, attribute = ''): Spec {
  const { u8, f64 } = engine.sync();
  const tween = engine.word(address + SpecLayout.tween);
  const warnings = engine.word(address + SpecLayout.warnings);
  const warningCount = engine.word(address + SpecLayout.warningCount);
  return interned({
    kind: KINDS[engine.word(address + SpecLayout.kind)] as Spec['kind'],
    attribute: attribute || engine.string(engine.word(address + SpecLayout.attribute)),
    begin: namesAt(engine, address + SpecLayout.begin),
    end: namesAt(engine, address + SpecLayout.end),
    steps: namesAt(engine, address + SpecLayout.steps),
    loop: LOOPS[engine.word(address + SpecLayout.loop)],
    speed: f64[(address + SpecLayout.speed) >>> 3],
    paused: !!u8[(address + SpecLayout.paused) >>> 0],
    continuous: !!tween && engine.word(tween + TweenLayout.mode) >= TweenMode.RotateContinuous,
    warnings: warningCount ? Array.from({ length: warningCount }, (_, index) => explain(warnings + index * ErrorLayout.SIZE)) : NONE,
  });
}

/** Describes the clip that an export has just built. If the export gave 0, throws its error, which is about `text`. */
export function builtClip(engine: Engine, address: number, spec: Spec, text = ''): BuiltClip {
  if (!address) engine.fail(text);
  engine.wasm.clip_describe(address);
  const { f64, resultsAt } = engine.sync();
  return {
    address,
    spec,
    valueType: f64[resultsAt] | 0,
    channelBits: f64[resultsAt + 1] | 0,
    needsInitial: f64[resultsAt + 6] !== 0,
    warnings: spec.warnings,
  };
}

/** Lends `use` a spec, and then frees the spec. */
export function withSpec<T>(engine: Engine, parsed: ParsedSpec, use: (parsed: ParsedSpec) => T): T {
  try {
    return use(parsed);
  } finally {
    engine.wasm.spec_destroy(parsed.address);
  }
}

let parser: 'text_parse' | 'dialect_parse' = 'text_parse';

/** From now on, a text may also be an `animation`, a `keyframes-timeline` or a model's clip. Load the part `dialects` too. */
export function enableDialects(): void {
  parser = 'dialect_parse';
}

/** Parses a whole text. `type` is what the keyframes' target holds. */
export function parseText(engine: Engine, text: string, kind: Kind, type: Type): ParsedSpec {
  const parse = engine.wasm[parser];
  const address = engine.withText(text, (at, length) => parse(at, length, kind, engineType(type))) || engine.fail(text);
  return { address, spec: describeSpec(engine, address, (warning) => engine.problem(text, warning)) };
}

/** The target that a keyframes text names, so that its type can be looked up before parsing. */
export function attributeOf(engine: Engine, text: string): string {
  return engine.withText(text, (at, length) =>
    engine.printed((buffer, capacity) => engine.wasm.text_attribute(at, length, buffer, capacity)));
}

/** Reads one value of `type`, or of any type with Type.None. The scratch pose stays as it was. */
export function readValue(engine: Engine, text: string, type: Type): { type: Type; value: number[] } {
  const { poseAt } = engine;
  const kept = engine.sync().f32.slice(poseAt, poseAt + 4);
  const found = engine.withText(text, (at, length) => engine.wasm.parse_value(at, length, type));
  const value = [...engine.sync().f32.subarray(poseAt, poseAt + WIDTHS[found])];
  engine.f32.set(kept, poseAt);
  return found ? { type: found, value } : engine.fail(text);
}
