// A snapshot of one definition, as a shape and numbers.
import { linearOf, type EasingFunction } from './easings';
import { InbetweenError } from './errors';
import { Type } from './exports';
import { EMPTY } from './shapes';
import { isColor, isList, isNumber, itemsOf, plainOf, spell, spellColor, Tint, tintOf, type Plain } from './values';

/** The fields that can cross as numbers, in the order of the enum in js/wasm/recipes.c. */
const NUMERIC = new Map(
  ('dur delay repeatDelay speed currentTime weight keys durations to from direction movement start end ' +
    'positionStart positionEnd rotationStart rotationEnd scaleStart scaleEnd').split(' ').map((name, code) => [name, code]),
).set('duration', 0);
const enum Code { Keys = 6, Durations, To, From }

/** The form of a field's numbers is the Type of its values, or if they are bare: Bare + 8 * Tint + their count up to 5. */
export const enum Form { Bare = 8 }

/** A record is the field's code, the width of its values, the count of its numbers, and then those. */
const HEAD = 3;

const COMMA_LISTS = /^(to|keys|durations|easing)$/;
/** An event's name may hold a colon, as in `xr:start`. */
const EVENT_LISTS = /^(begin|end|delay|(start|stop|pause|resume)Events)$/;

function sampled(easing: unknown): unknown {
  return typeof easing === 'function' ? linearOf(easing as EasingFunction) : easing;
}

/**
 * Where records are gathered, so that each definition's own array is made once and at its size. A getter that reads
 * another definition meanwhile works above `top`, and leaves that as it was. A fraction makes it an array of doubles.
 */
const gathered = [0.5];
let top = 0;
const MOST_KEPT = 4096;
const NO_NUMBERS: readonly number[] = [];

function pushAll(items: ArrayLike<unknown>): boolean {
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (!isNumber(item)) return false;
    // Text has no -0.
    gathered[top++] = item + 0;
  }
  return true;
}

/** Pushes one vector or colour, and gives its Type; or None. */
function pushValue(value: unknown, items: ArrayLike<unknown> | undefined): Type {
  if (!items || items.length < 2 || items.length > 4 || !pushAll(items)) return Type.None;
  return items !== value && isColor(value) ? Type.Color : items.length;
}

/** Pushes the numbers of a field that takes a list or a vector, and gives their form; or 0 if it holds anything else. */
function pushValues(code: number, value: unknown, ownOrder: boolean): number {
  const items = itemsOf(value, ownOrder);
  const list = items && code <= Code.To && isList(value);
  if (items && !list) return code < Code.To ? 0 : pushValue(value, items);
  const all = items ?? [value];
  if (typeof all[0] === 'number') {
    if (!pushAll(all)) return 0;
    return code < Code.To ? Form.Bare : Form.Bare + 8 * tintOf(all) + Math.min(all.length, 5);
  }
  let form = 0;
  for (let i = 0; list && code === Code.To && i < all.length; i++) {
    const type = pushValue(all[i], itemsOf(all[i], ownOrder));
    if (!type || (i && type !== form)) return 0;
    form = type;
  }
  return form;
}

function addEach(fields: Fields, definition: Record<string, unknown>): void {
  for (const name in definition) if (Object.prototype.hasOwnProperty.call(definition, name)) fields.add(name, definition[name]);
}

export class Fields {
  /** `numbers` has a record for each field that is not words. */
  constructor(public shape = EMPTY, public numbers = NO_NUMBERS) {}

  /** Takes all of a text or an object. */
  read(definition: unknown): this {
    if (typeof definition === 'object' && definition) return this.extend(addEach, definition as Record<string, unknown>);
    if (typeof definition !== 'string') throw new InbetweenError('argument', `a motion is a text or an object, not ${String(definition)}`);
    this.shape = EMPTY.find('', definition) ?? EMPTY.add('', definition, definition);
    return this;
  }

  /** Takes on the fields that `addAll` adds. */
  extend<Given>(addAll: (fields: this, given: Given) => void, given: Given): this {
    const first = top;
    try {
      pushAll(this.numbers);
      addAll(this, given);
      this.numbers = gathered.slice(first, top);
    } finally {
      top = first;
      if (!top && gathered.length > MOST_KEPT) gathered.length = 1;
    }
    return this;
  }

  /** Within `extend`: adds a field, unless it has no value. With `ownOrder`, an Euler's angles are taken as they are. */
  add(name: string, value: unknown, ownOrder = false): void {
    if (value == null) return;
    if (typeof value === 'string') return this.addPlain(name, value, value);
    const code = NUMERIC.get(name);
    if (code === undefined || !this.addNumbers(name, code, value, ownOrder)) this.addWords(name, value, ownOrder);
  }

  private addNumbers(name: string, code: number, value: unknown, ownOrder: boolean): boolean {
    const { shape } = this;
    const at = top;
    gathered[top++] = code;
    gathered[top++] = 0;
    gathered[top++] = 0;
    const form = code >= Code.Keys ? pushValues(code, value, ownOrder) : isNumber(value) ? ((gathered[top++] = value + 0), Form.Bare) : 0;
    if (!form) {
      top = at;
      return false;
    }
    gathered[at + 1] = form === Type.Color ? 3 : form < Form.Bare ? form : form < 2 * Form.Bare ? 0 : -1;
    gathered[at + 2] = top - at - HEAD;
    this.shape = shape.find(name, form) ?? shape.add(name, form);
    return true;
  }

  private addWords(name: string, value: unknown, ownOrder: boolean): void {
    if (name === 'spring' && typeof value === 'object') return this.addSpring(value as Record<string, unknown>);
    if (name === 'repeat' && value === Infinity) return this.add(name, 'indefinite');
    if (name === 'easing') value = Array.isArray(value) ? value.map(sampled) : sampled(value);
    const words = plainOf(value, typeof value === 'object' && COMMA_LISTS.test(name), ownOrder);
    // No string that gets past the check below has a semicolon.
    this.addPlain(name, typeof words === 'object' ? `;${JSON.stringify(words)}` : `${words}`, words);
  }

  private addPlain(name: string, token: string, words: Plain): void {
    const known = this.shape.find(name, token);
    if (!known && (EVENT_LISTS.test(name) ? /;|:(\s|$)/ : /[;:]/).test(spell(words, false, Type.None))) {
      throw new InbetweenError('syntax', `${name}: a value cannot hold ";" or ":"`, { property: name });
    }
    this.shape = known ?? this.shape.add(name, token, words);
  }

  private addSpring({ duration, bounce, ...physics }: Record<string, unknown>): void {
    const names = Object.keys(physics);
    const wrong = names.find((name) => !/^(stiffness|damping|mass)$/.test(name));
    if (wrong) {
      const message = `spring: has duration and bounce, or stiffness, damping and mass; not ${wrong}`;
      throw new InbetweenError('syntax', message, { property: 'spring' });
    }
    for (const name of names) this.add(name, physics[name]);
    if ((duration ?? bounce) != null || names.every((name) => physics[name] == null)) this.add('spring', `${duration ?? 500} ${bounce ?? 0}`);
  }

  /** Whether its values can only be meant as colours, though nothing says what its target holds. */
  showsColor(): boolean {
    const fields = this.shape.lineage();
    const named = fields.some(({ name, token }) => name === 'colorSpace' || (name === 'attribute' && /(color|emissive)$/i.test(`${token}`)));
    return fields.some(({ name, token, words }) => {
      if (name !== 'to' && name !== 'from') return false;
      if (words !== undefined) return [words].flat().some((word) => /^(?!true|false|NaN|Inf|initial)[#a-z]/i.test(`${word}`));
      return token === Type.Color || (named && (token === Type.Vec3 || token === Form.Bare + 3 || +token >= Form.Bare + 8 * Tint.Hex));
    });
  }

  /** The name and text of each field, for a target of `type`. Of numbers, `to` has the first `most`, and keys all or none. */
  entries(type: Type, most = Infinity): [string, string][] {
    const { numbers } = this;
    let at = 0;
    return this.shape.lineage().flatMap(({ name, token, words }) => {
      const list = COMMA_LISTS.test(name);
      if (words === undefined) {
        const [code, width, count] = numbers.slice(at, (at += HEAD));
        const flat = numbers.slice(at, at + Math.min(count, most * Math.max(width, 1)));
        at += count;
        if (most < Infinity && list && code !== Code.To) return [];
        const values = width > 0 ? Array.from({ length: flat.length / width }, (_, i) => flat.slice(i * width, (i + 1) * width)) : flat;
        const items = token === Type.Color ? (values as number[][]).map(spellColor) : values;
        words = list ? items : items[0];
      }
      return [[name, spell(words, list, name === 'to' || name === 'from' ? type : Type.None)]];
    });
  }
}

export function textOf(entries: readonly [string, string][]): string {
  return entries.map(([name, value]) => (name ? `${name}: ${value}` : value)).join('; ');
}
