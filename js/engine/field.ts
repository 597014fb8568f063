// A copy of one property of an object definition.
import { expandCurve } from './curves';
import { pointsOf, type EasingFunction } from './easings';
import { InbetweenError } from './errors';
import { Type } from './exports';
import { asColors, Packed, plainOf, spell, type Plain } from './values';

/** Whether an array in this property is a list of values. In any other property, an array is one vector. */
function takesList(name: string): boolean {
  return name === 'to' || name === 'easing' || name === 'keys' || name === 'durations';
}

function areNumbers(items: Plain[]): items is number[] {
  for (const item of items) if (typeof item !== 'number') return false;
  return true;
}

/** The type of a number, a vector of numbers or packed numbers. Type.None for anything else. */
function typeOf(value: Plain): Type {
  if (typeof value === 'number') return Type.Number;
  if (value instanceof Packed) return value.type;
  // The type of a vector is its width.
  return Array.isArray(value) && value.length <= Type.Vec4 && areNumbers(value) ? value.length : Type.None;
}

function numbersOf(value: Plain): readonly number[] {
  return typeof value === 'number' ? [value] : value instanceof Packed ? value.numbers : (value as number[]);
}

export class Field {
  /** The type of each value in `numbers`. Type.None if the field has words or mixed types, which the engine reads as text. */
  readonly type: Type = Type.None;
  readonly numbers: readonly number[] | undefined = undefined;

  constructor(readonly name: string, readonly value: Plain) {
    if (!Array.isArray(value) || !takesList(name)) {
      this.type = typeOf(value);
      if (this.type) this.numbers = numbersOf(value);
    } else if (value.length > 0 && areNumbers(value)) {
      this.type = Type.Number;
      this.numbers = value;
    } else if (name === 'to' && value.length > 0) {
      const type = typeOf(value[0]);
      if (!type || value.some((item) => typeOf(item) !== type)) return;
      this.type = type;
      this.numbers = value.length > 1 ? value.flatMap(numbersOf) : numbersOf(value[0]);
    }
  }

  /** The value as the text syntax spells it. */
  get text(): string {
    return typeof this.value === 'string' ? this.value : spell(this.value, takesList(this.name));
  }

  /** This field for a target that holds a colour. `type` and `property` are as for `asColors`. */
  forColor(type = Type.Color, property = this.name): Field {
    const { name } = this;
    return name === 'to' || name === 'from' ? new Field(name, asColors(this.value, takesList(name), type, property)) : this;
  }
}

function sampleFunction(easing: unknown): unknown {
  return typeof easing === 'function' ? pointsOf(easing as EasingFunction) : easing;
}

function addSpring(fields: Field[], { duration, bounce, ...physics }: Record<string, unknown>): void {
  const count = fields.length;
  for (const name in physics) {
    if (!/^(stiffness|damping|mass)$/.test(name)) {
      const message = `spring: has duration and bounce, or stiffness, damping and mass; not ${name}`;
      throw new InbetweenError('syntax', message, { property: 'spring' });
    }
    addField(fields, name, physics[name]);
  }
  if ((duration ?? bounce) != null || fields.length === count) {
    fields.push(new Field('spring', plainOf([duration ?? 500, bounce ?? 0], false, false)));
  }
}

/** Adds a copy of a property, unless its value is null or undefined. With `ownOrder`, an Euler's angles are not reordered. */
export function addField(fields: Field[], name: string, value: unknown, ownOrder = false): void {
  if (value == null) return;
  if (name === 'spring' && typeof value === 'object') return addSpring(fields, value as Record<string, unknown>);
  if (name === 'repeat' && value === Infinity) value = 'indefinite';
  if (name === 'easing') value = Array.isArray(value) ? value.map(sampleFunction) : sampleFunction(value);
  fields.push(new Field(name, plainOf(value, takesList(name), ownOrder)));
}

/** An event's name may hold a colon, as in `xr:start`. */
const EVENT_LISTS = /^(begin|end|delay|(start|stop|pause|resume)Events)$/;

/** Copies an object's properties. Refuses a value that text could not hold, so that every object can be printed. */
export function fieldsOf(given: object): Field[] {
  const definition = expandCurve(given);
  const fields: Field[] = [];
  for (const name of Object.keys(definition)) addField(fields, name, (definition as Record<string, unknown>)[name]);
  for (const field of fields) {
    const { name } = field;
    if (!field.numbers && (EVENT_LISTS.test(name) ? /;|:(\s|$)/ : /[;:]/).test(field.text)) {
      throw new InbetweenError('syntax', `${name}: a value cannot hold ";" or ":"`, { property: name });
    }
  }
  return fields;
}

/** The text that fields stand for. */
export function textOf(fields: readonly Field[]): string {
  return fields.map(({ name, text }) => `${name}: ${text}`).join('; ');
}
