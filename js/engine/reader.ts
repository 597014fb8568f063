// Hands an object's fields to the engine's readers, which fill the C definition. Numbers cross as doubles, and words as UTF-8.
import type { Engine } from './engine';
import { codeOf, InbetweenError, type Problem } from './errors';
import { FieldLayout, Kind, ObjectFieldLayout, ObjectLayout, SliceLayout, WIDTHS, type Type } from './exports';
import { textOf, type Field } from './field';
import { describeSpec, type ParsedSpec } from './spec';
import { engineType } from './values';

/** What a property's name means to the engine. */
interface Meaning {
  /** An inb_field_id, or -1 for an unknown name. */
  readonly id: number;
  readonly takesNumbers: boolean;
}

/** For each name, its meaning in keyframes, a tween and a sequence. This saves `to` a search for each option at each call. */
const meanings = /* @__PURE__ */ new Map<string, Meaning[]>();
const MOST_NAMES = 256;

export function meaningOf(engine: Engine, kind: Kind, name: string): Meaning {
  let known = meanings.get(name);
  if (!known) {
    engine.withText(name, engine.wasm.field_find);
    known = [0, 2, 4].map((index) => ({ id: engine.result(index), takesNumbers: !!engine.result(index + 1) }));
    if (meanings.size < MOST_NAMES) meanings.set(name, known);
  }
  return known[kind - Kind.Keyframes];
}

/** Stands for a field's numbers in the text that the engine gets, so that an error can point at them. */
const PLACEHOLDER = '#';
const EXCERPT_LENGTH = 36;

/** One reading of an object. In wasm memory it is an inb_js_object_def, then the numbers, then "name: value; …". */
export class ObjectReader {
  /** For each field, the text that the engine gets. */
  private readonly texts: string[] = [];

  /** `path`, if it is not empty, is what messages call the field `to`. */
  constructor(
    private readonly engine: Engine, private readonly kind: Kind, private readonly fields: readonly Field[], private readonly path = '',
  ) {}

  /** `read` is the export that reads such an object. `type` is what its target holds. */
  read(read: (object: number, type: Type, kind: Kind) => number, type: Type): ParsedSpec {
    const { engine } = this;
    const object = this.write();
    const address = read(object, engineType(type), this.kind);
    engine.wasm.release(object);
    if (address) return { address, spec: describeSpec(engine, address, (warning) => this.explain(warning), this.path) };
    const problem = this.explain();
    throw new InbetweenError(codeOf(engine.result(0)), problem.message, problem);
  }

  /** Gives a block for the caller to release. */
  private write(): number {
    const { engine, kind, fields, texts } = this;
    const ids = [];
    let numberCount = 0;
    let characters = 0;
    for (const field of fields) {
      const { id, takesNumbers } = meaningOf(engine, kind, field.name);
      const text = field.numbers && takesNumbers ? PLACEHOLDER : field.text;
      ids.push(id);
      texts.push(text);
      numberCount += field.numbers?.length ?? 0;
      characters += field.name.length + text.length + ': ; '.length;
    }
    const numbersOffset = 8 * Math.ceil((ObjectLayout.fields + fields.length * ObjectFieldLayout.SIZE) / 8);
    const textOffset = numbersOffset + 8 * numberCount;
    const object = engine.allocate(textOffset + 3 * characters);
    const { u32, f64 } = engine;
    let numbersAt = object + numbersOffset;
    let textAt = object + textOffset;

    for (let i = 0; i < fields.length; i++) {
      const { name, numbers, type } = fields[i];
      const record = object + ObjectLayout.fields + i * ObjectFieldLayout.SIZE;
      const field = record + ObjectFieldLayout.field;
      const nameAt = i > 0 ? engine.putText('; ', textAt) : textAt;
      const nameEnd = engine.putText(name, nameAt);
      const valueAt = engine.putText(': ', nameEnd);
      textAt = engine.putText(texts[i], valueAt);
      putSlice(u32, field + FieldLayout.name, nameAt, nameEnd);
      putSlice(u32, field + FieldLayout.value, valueAt, textAt);
      u32[(record + ObjectFieldLayout.id) >>> 2] = ids[i];
      u32[(field + FieldLayout.numbers) >>> 2] = 0;
      if (!numbers || texts[i] !== PLACEHOLDER) continue;
      u32[(field + FieldLayout.numbers) >>> 2] = numbersAt;
      u32[(field + FieldLayout.count) >>> 2] = numbers.length / WIDTHS[type];
      u32[(field + FieldLayout.type) >>> 2] = type;
      for (let j = 0; j < numbers.length; j++) f64[(numbersAt >>> 3) + j] = numbers[j];
      numbersAt += 8 * numbers.length;
    }
    putSlice(u32, object + ObjectLayout.text, object + textOffset, textAt);
    u32[(object + ObjectLayout.count) >>> 2] = fields.length;
    return object;
  }

  /** Completes an inb_error, which has only a reason and a place, with the field's name and its value. */
  private explain(error?: number): Problem {
    const { fields, texts } = this;
    const sent = fields.map(({ name }, i) => `${name}: ${texts[i]}`);
    const found = this.engine.problem(sent.join('; '), error);
    const text = textOf(fields);

    // The place is in the text that was sent. Each placeholder before it stands for a longer value.
    let { start, end } = found;
    let fieldStart = 0;
    fields.forEach((field, i) => {
      const valueStart = fieldStart + field.name.length + ': '.length;
      const growth = field.text.length - texts[i].length;
      if (start > valueStart) start += growth;
      if (end > valueStart) end += growth;
      fieldStart += sent[i].length + growth + '; '.length;
    });

    const property = (found.property === 'to' && this.path) || found.property;
    const excerpt = text.slice(start, end).replace(/\s+/g, ' ');
    const shown = excerpt.length > EXCERPT_LENGTH ? `${excerpt.slice(0, EXCERPT_LENGTH)}...` : excerpt;
    const place = excerpt && end - start < text.length ? ` (at "${shown}")` : '';
    const message = `${property && `${property}: `}${found.message}${place}`;
    return { message, property, text, start, end, line: found.line, column: found.line && start + 1 };
  }
}

function putSlice(u32: Uint32Array, slice: number, start: number, end: number): void {
  u32[(slice + SliceLayout.at) >>> 2] = start;
  u32[(slice + SliceLayout.end) >>> 2] = end;
}
