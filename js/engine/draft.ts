// Keyframes or a tween on its way into wasm: as numbers beside a template, or as text if anything has to be said of it.
import type { Engine } from './engine';
import { InbetweenError, type Problem } from './errors';
import { Kind, Status, Type } from './exports';
import { Fields, textOf } from './fields';
import { hostEngine } from './host';
import { listProperties } from './properties';
import { LONGEST, type Template } from './shapes';
import { attributeOf, describeSpec, parseSpec, type Spec } from './spec';

/** A clip in wasm memory. Its one reference is the caller's, to give back by `wasm.clip_release(address)`. */
export interface BuiltClip {
  readonly address: number;
  readonly spec: Spec;
  readonly valueType: Type;
  /** Bit `1 << channel` for each channel that it drives. */
  readonly channelBits: number;
  readonly needsInitial: boolean;
  readonly warnings: readonly Problem[];
}

/** A template is parsed with at most this many `to` values. */
const SAMPLE_VALUES = 64;

export class Draft extends Fields {
  /** What it has to be. */
  kind = Kind.Auto;
  /** For one value of a call to `to` or `from`: its path, and whether it ends on the initial value. */
  path = '';
  backwards = false;

  get attribute(): string {
    return this.path || (this.shape.attribute ??= this.findAttribute());
  }

  build(engine: Engine, type: Type): BuiltClip {
    const { wasm } = engine;
    const template = this.template(engine, type);
    if (template) {
      const count = this.numbers.length;
      const address = wasm.clip_from_spec(template.address, engine.putNumbers(this.numbers), count, +this.backwards);
      engine.dropNumbers();
      if (address) return describe(engine, address, template.spec);
    }
    return this.withSpec(engine, type, (spec, address, text) =>
      describe(engine, wasm.clip_from_spec(address, 0, 0, +this.backwards) || engine.fail(text), spec));
  }

  /** Sets one of a sequence's inb_tween_defs. */
  setStep(engine: Engine, steps: number, index: number): Spec {
    const { wasm } = engine;
    const template = this.template(engine, Type.None);
    const done = template && wasm.steps_set(steps, index, template.address, engine.putNumbers(this.numbers), this.numbers.length);
    engine.dropNumbers();
    return done ? template.spec : this.withSpec(engine, Type.None, (spec, address) => {
      engine.check(wasm.steps_set(steps, index, address, 0, 0) ? Status.Ok : Status.Memory, 'steps');
      return spec;
    });
  }

  /** Prints it whole, and lends `use` what the parser makes of that. */
  withSpec<T>(engine: Engine, type: Type, use: (spec: Spec, address: number, text: string) => T): T {
    let address = 0;
    try {
      const [text, target] = this.print(engine, type);
      address = parseSpec(engine, text, this.kind, target) || engine.fail(text);
      const spec = describeSpec(engine, address, text);
      spec.warnings.forEach(this.reword, this);
      return use(spec, address, text);
    } catch (error) {
      if (error instanceof InbetweenError) this.reword(error);
      throw error;
    } finally {
      engine.wasm.spec_destroy(address);
    }
  }

  private findAttribute(): string {
    const engine = hostEngine();
    const text = textOf(this.entries(Type.None, 1).filter(([name]) => name !== 'to'));
    const isTween = /m[-_]*o[-_]*d/i.test(text) && listProperties(engine, text, Kind.Auto).some(({ canonical }) => canonical === 'mode');
    return isTween ? '' : attributeOf(engine, text);
  }

  /** Its text, and the type to parse that for. */
  private print(engine: Engine, type: Type, most?: number): [string, Type] {
    type ||= this.showsColor() ? Type.Color : Type.None;
    const entries = this.entries(type, most);
    for (const [name, value] of entries) {
      if (name && value.includes(':') && listProperties(engine, `${name}: ${value}`, Kind.Auto).length > 1) {
        throw new InbetweenError('syntax', `${name}: an event in "${value}" would be read as a property`, { property: name });
      }
    }
    return [textOf(entries), type];
  }

  /** The parse of its shape, if that needs no more than its numbers to be complete. */
  template(engine: Engine, type: Type): Template | undefined {
    const { shape, kind } = this;
    const known = shape.template(engine, kind, type);
    if (known) return known;
    const [text, target] = this.print(engine, type, SAMPLE_VALUES);
    const address = text.length <= LONGEST && !this.isOverridden(engine) && parseSpec(engine, text, kind, target);
    if (!address) return undefined;
    const template = { engine, kind, type, address, spec: describeSpec(engine, address, text) };
    // An object's warnings quote its own numbers.
    if (!(shape.name && template.spec.warnings.length) && shape.keep(template, text)) return template;
    engine.wasm.spec_destroy(address);
    return undefined;
  }

  /** Whether words may set a field that is also given as numbers, under another name or as a time in `begin`. */
  private isOverridden(engine: Engine): boolean {
    const fields = this.numbers.length ? this.shape.lineage() : [];
    const text = textOf(fields.map(({ name }) => [name, '0']));
    const meanings = listProperties(engine, text, this.kind).map(({ canonical }, i) =>
      canonical === 'begin' && /\d/.test(`${fields[i]?.token}`) ? 'delay' : canonical);
    return new Set(meanings).size < meanings.length;
  }

  /** An object has no lines or columns, and a call to `to` gives its value under a path. */
  private reword(problem: { -readonly [field in keyof Problem]: Problem[field] }): void {
    if (!this.shape.name) return;
    const { property, start, end, text } = problem;
    const whole = end - start === text.length;
    if (property === 'to' && this.path) problem.property = this.path;
    const reason = problem.message.slice(property.length).replace(whole ? / \(at ".*\)$/ : /, line \d+, column \d+(?=\)$)/, '');
    problem.message = problem.property + reason;
  }
}

export function draftOf(definition: unknown, kind: Kind): Draft {
  const draft = new Draft().read(definition);
  draft.kind = kind;
  return draft;
}

/** The clip that `clip_from_spec` has just built. */
function describe(engine: Engine, address: number, spec: Spec): BuiltClip {
  const { f64, resultsAt: at } = engine.sync();
  const speed = f64[at + 3];
  return {
    address,
    spec: speed === spec.speed ? spec : { ...spec, speed },
    valueType: f64[at] | 0,
    channelBits: f64[at + 1] | 0,
    needsInitial: f64[at + 2] !== 0,
    warnings: spec.warnings,
  };
}
