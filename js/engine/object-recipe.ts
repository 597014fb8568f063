// A definition that is given as an object.
import { loadText } from '../wasm/engine.wasm';
import type { Engine } from './engine';
import { InbetweenError } from './errors';
import { Kind, Type } from './exports';
import { fieldsOf, textOf, type Field } from './field';
import { hostEngine } from './host';
import { listProperties } from './properties';
import { meaningOf, ObjectReader } from './reader';
import { builtClip, withSpec, type BuiltClip, type ParsedSpec, type Recipe } from './spec';
import { TextRecipe } from './text-recipe';
import { areHexColors, engineType, type Plain } from './values';

/** Text that starts as a colour does, and is no other kind of value. */
const COLOR_TEXT = /^(?!true|false|NaN|Inf|initial)[#a-z]/i;

function isColor(item: Plain): boolean {
  return typeof item !== 'number' && !Array.isArray(item) && COLOR_TEXT.test(`${item}`);
}

/** Whether a field's numbers could be colours: three components each, or hex numbers. */
function mayBeColors({ type, numbers }: Field): boolean {
  return type === Type.Vec3 || (type === Type.Number && (numbers!.length === 3 || areHexColors(numbers!)));
}

/** Whether the values can only be meant as colours, for when nothing says what the target holds. */
function showsColor(fields: readonly Field[]): boolean {
  const named = fields.some((field) => field.name === 'colorSpace' || (field.name === 'attribute' && /(color|emissive)$/i.test(field.text)));
  return fields.some((field) => {
    if (field.name !== 'to' && field.name !== 'from') return false;
    if (!field.numbers) return [field.value].flat().some(isColor);
    return field.type === Type.Color || (named && mayBeColors(field));
  });
}

/** Refuses an event such as `end:level`, which the text of the same definition could not name. */
function checkEvents(engine: Engine, field: Field): void {
  const { name } = field;
  if (!field.numbers && field.text.includes(':') && listProperties(engine, textOf([field]), Kind.Auto).length > 1) {
    throw new InbetweenError('syntax', `${name}: an event in "${field.text}" would be read as a property`, { property: name });
  }
}

export class ObjectRecipe implements Recipe {
  private readonly fields: readonly Field[];

  constructor(definition: object, private readonly kind: Kind) {
    this.fields = fieldsOf(definition);
  }

  get text(): string {
    return textOf(this.fields);
  }

  get attribute(): string {
    const engine = hostEngine();
    if (this.find(engine, Kind.Tween, 'mode')) return '';
    const name = this.find(engine, Kind.Keyframes, 'attribute')?.text.trim() ?? '';
    return engine.withText(`${name}\0`, (text) => engine.string(engine.wasm.attribute_spell(text)));
  }

  read(engine: Engine, type: Type): ParsedSpec {
    const kind = this.kind || (this.find(engine, Kind.Tween, 'mode') ? Kind.Tween : Kind.Keyframes);
    const target = type || (showsColor(this.fields) ? Type.Color : Type.None);
    const fields = engineType(target) === Type.Color ? this.fields.map((field) => field.forColor(target)) : this.fields;
    for (const field of fields) checkEvents(engine, field);
    return new ObjectReader(engine, kind, fields).read(engine.wasm.object_read, target);
  }

  build(engine: Engine, type: Type): BuiltClip {
    return withSpec(engine, this.read(engine, type), ({ address, spec }) => builtClip(engine, engine.wasm.clip_from_spec(address), spec));
  }

  /** The field for a property, under any of its names. Of several, the last counts. */
  private find(engine: Engine, kind: Kind, property: string): Field | undefined {
    const { id } = meaningOf(engine, kind, property);
    return this.fields.filter(({ name }) => meaningOf(engine, kind, name).id === id).pop();
  }
}

/** The recipe of a text or an object that is not a sequence. */
export function definitionRecipe(definition: unknown, kind: Kind): TextRecipe | ObjectRecipe {
  loadText();
  if (typeof definition === 'string') return new TextRecipe(definition, kind);
  if (typeof definition === 'object' && definition) return new ObjectRecipe(definition, kind);
  throw new InbetweenError('argument', `a motion is a text or an object, not ${String(definition)}`);
}
