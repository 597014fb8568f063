// The values that users give: copying them, reading the objects of three.js, and spelling them as text.
import { InbetweenError } from './errors';
import { MAX_VALUE, Type } from './exports';

/**
 * Stands for Type.Color where the target is a three.js Color that holds linear RGB. A value's plain `r`, `g` and `b` are
 * then linear too. The engine is never given this type: see `engineType`.
 */
export const LINEAR_COLOR = -1 as Type;

export function engineType(type: Type): Type {
  return type === LINEAR_COLOR ? Type.Color : type;
}

/** The members that a vector, a colour, an Euler or a list may have. */
export interface Parts extends ArrayLike<unknown>, Record<'x' | 'y' | 'z' | 'w' | 'r' | 'g' | 'b', number> {
  isEuler?: boolean;
  isColor?: boolean;
  order?: string;
  clone(): Parts;
  setHex(hex: number): Parts;
  reorder(order: string): void;
}

/** Numbers that are more than a list: a colour, or the points of a sampled easing. */
export class Packed {
  /** `type` is that of each value in `numbers`. `spell` gives their text. */
  constructor(readonly type: Type, readonly numbers: readonly number[], private readonly spell: (numbers: readonly number[]) => string) {}

  toString(): string {
    return this.spell(this.numbers);
  }
}

/** A plain `{ r, g, b }`, whose numbers are in the colour space that the target holds. */
class OwnComponents extends Packed {}

/** A copy of a value that shares nothing with the user's objects. A number in it is one that the engine accepts. */
export type Plain = string | number | Packed | Plain[];

const HALF_TURN_OR_SO = 3.1415926;

/** Whether a value is a number that the engine accepts. */
export function isNumber(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_VALUE;
}

/** Gives a three.js Euler the order that keyframes use, and keeps its orientation. */
export function turnToYXZ(euler: { x: number; y: number; z: number; order?: string; reorder(order: string): void }): void {
  // Reordering wraps angles into one turn. A rotation about a single axis is the same in any order, so it keeps its turns.
  if ([euler.x, euler.y, euler.z].filter(Boolean).length > 1) euler.reorder('YXZ');
  else euler.order = 'YXZ';
}

/**
 * three.js keeps an Euler's middle angle within 90°, so it gives a turn of 120° about that axis as 180, 60, 180. Takes
 * radians, and gives the same rotation as 0, 120, 0; or undefined unless both outer angles are beyond `least`.
 */
export function unfolded({ x, y, z, order = 'XYZ' }: Pick<Parts, 'x' | 'y' | 'z' | 'order'>, least = HALF_TURN_OR_SO): number[] | undefined {
  const middle = 'XYZ'.indexOf(order[1]);
  const angles = [x, y, z];
  if (angles.some((angle, i) => (i === middle ? Math.abs(angle) > Math.PI / 2 : Math.abs(angle) <= least || Math.abs(angle) > Math.PI))) return undefined;
  return angles.map((angle, i) => (i === middle ? -1 : 1) * (angle - (angle < 0 ? -Math.PI : Math.PI)) + 0);
}

/** Whether a three.js Color holds linear RGB, which depends on the release of three.js and on its settings. */
export function keepsLinear(color: object | undefined): boolean {
  return !!(color as Parts | undefined)?.isColor && (color as Parts).clone().setHex(0x800000).r < 0.4;
}

export function toSRGB(linear: number): number {
  return linear > 0.0031308 ? 1.055 * linear ** (1 / 2.4) - 0.055 : 12.92 * linear;
}

/** Snaps to a whole byte when very near one: the constants of three.js have only ten digits, so its round trip is inexact. */
function fromLinear(linear: number): number {
  const component = toSRGB(linear);
  const snapped = Math.round(component * 255) / 255;
  return Math.abs(component - snapped) < 1e-8 ? snapped : component;
}

/** Spells an sRGB colour in hex if that is exact, and otherwise as `color(srgb …)`. */
export function spellColor(rgb: readonly number[]): string {
  const bytes = rgb.map((component) => Math.round(component * 255) & 255);
  const exact = bytes.every((byte, i) => Math.fround(byte / 255) === Math.fround(rgb[i]));
  return exact ? `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}` : `color(srgb ${rgb.join(' ')})`;
}

function colorOf(rgb: readonly number[], Kind = Packed): Plain {
  return rgb.every(isNumber) ? new Kind(Type.Color, rgb, spellColor) : spellColor(rgb);
}

/** A vector's components, or an Euler's in degrees. Without `ownOrder`, an Euler is converted to the order YXZ. */
function componentsOf(vector: Parts, ownOrder: boolean): number[] {
  if (vector.isEuler) {
    const euler = ownOrder || vector.order === 'YXZ' ? vector : vector.clone();
    if (euler !== vector) turnToYXZ(euler);
    return ((ownOrder && unfolded(euler)) || [euler.x, euler.y, euler.z]).map((angle) => (angle * 180) / Math.PI);
  }
  const { x, y, z, w } = vector;
  return w != null ? [x, y, z, w] : z != null ? [x, y, z] : y != null ? [x, y] : [x];
}

function plainItems(items: ArrayLike<unknown>, ownOrder: boolean): Plain[] {
  const copy = new Array<Plain>(items.length);
  for (let i = 0; i < copy.length; i++) copy[i] = plainOf(items[i], false, ownOrder);
  return copy;
}

/** Copies a value. For a property that takes a `list`, one vector object becomes a list of one vector. */
export function plainOf(value: unknown, list: boolean, ownOrder: boolean): Plain {
  // Adding 0 turns -0 into 0, as spelling the number would.
  if (typeof value !== 'object' || !value) return isNumber(value) ? value + 0 : String(value);
  if (Array.isArray(value)) return plainItems(value, ownOrder);
  if (value instanceof Packed) return value;
  const parts = value as Parts;
  if ('r' in value) {
    const rgb = [parts.r, parts.g, parts.b];
    return colorOf(keepsLinear(value) ? rgb.map(fromLinear) : rgb, parts.isColor ? Packed : OwnComponents);
  }
  if (!('x' in value)) return 'length' in value ? plainItems(parts, ownOrder) : String(value);
  const vector = plainItems(componentsOf(parts, ownOrder), ownOrder);
  return list ? [vector] : vector;
}

function isHex(item: Plain): item is number {
  return typeof item === 'number' && (item & 0xffffff) === item;
}

/** Whether these can only be 0xrrggbb colours. No light is so bright that an sRGB component reaches 32. */
export function areHexColors(items: readonly Plain[]): boolean {
  return items.every(isHex) && items.some((item) => item >= 32);
}

function hasRelativeItem(items: readonly Plain[]): boolean {
  return items.some((item) => typeof item === 'string' && /^[+-]=\S*$/.test(item));
}

/** Refuses three numbers that look like the bytes of one colour, and that as components or hex colours would be no use. */
function checkNotBytes(numbers: readonly number[], property: string): void {
  if (!numbers.every((number) => number >= 0 && number <= 255) || numbers.every((number) => number < 32)) return;
  const list = numbers.join(', ');
  const message = `${property}: [${list}] may be one colour in bytes, or a list of three hex colours; write 'rgb(${list})', or each colour as text`;
  throw new InbetweenError('value', message, { property });
}

/**
 * Reads the numbers in a value, or in a `list` of values, as colours: three components, or one 0xrrggbb. `type` is
 * Type.Color or LINEAR_COLOR, and `property` is for an error.
 */
export function asColors(plain: Plain, list: boolean, type: Type, property: string): Plain {
  if (isHex(plain)) return colorOf([(plain >> 16) / 255, ((plain >> 8) & 255) / 255, (plain & 255) / 255]);
  if (plain instanceof OwnComponents && type === LINEAR_COLOR) return colorOf(plain.numbers.map(fromLinear));
  if (!Array.isArray(plain)) return plain;
  if (plain.length === 3 && plain.every(isNumber)) {
    checkNotBytes(plain, property);
    if (!(list && areHexColors(plain))) return colorOf(plain);
  }
  if (!list) return plain;
  // Beside a relative item, a number is a component, as in ['+=0.1', 0, 0].
  const relative = hasRelativeItem(plain);
  return plain.map((item) => (relative && typeof item === 'number' ? item : asColors(item, false, type, property)));
}

/** The text of a value, or of a `list` of values, for a target of `type`. */
export function spell(plain: Plain, list: boolean, type = Type.None): string {
  if (engineType(type) === Type.Color) return spell(asColors(plain, list, type, 'color'), list);
  if (!Array.isArray(plain)) return String(plain);
  // In text, += on only the first number applies to all. So the absolute numbers are marked with =.
  const relative = hasRelativeItem(plain);
  const items = plain.map((item) => (relative && /^[-+]?[\d.][^\s,]*$/.test(`${item}`) ? `=${item}` : spell(item, false)));
  return items.join(list ? ', ' : ' ');
}
