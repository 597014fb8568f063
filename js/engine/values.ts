// What users give as values: their numbers, and their spelling as text.
import { MAX_VALUE, Type } from './exports';

/** What the objects of three.js may have. */
export interface Parts extends ArrayLike<unknown>, Record<'x' | 'y' | 'z' | 'w' | 'r' | 'g' | 'b', number> {
  isEuler?: boolean;
  isColor?: boolean;
  order?: string;
  clone(): Parts;
  setHex(hex: number): Parts;
  reorder(order: string): void;
}

/** A copy of a value that has no object in it. */
export type Plain = string | number | Plain[];

/** Whether the engine takes this as a number. */
export function isNumber(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_VALUE;
}

/** Gives a three.js Euler the order of keyframes, and the same orientation. */
export function turnToYXZ(euler: { x: number; y: number; z: number; order?: string; reorder(order: string): void }): void {
  // Reordering folds angles into one turn, and a turn about one axis is the same in any order.
  if ([euler.x, euler.y, euler.z].filter(Boolean).length > 1) euler.reorder('YXZ');
  else euler.order = 'YXZ';
}

/** Whether this three.js keeps colours as linear RGB, which depends on its release and its settings. */
export function keepsLinear(color: object | undefined): boolean {
  return !!(color as Parts | undefined)?.isColor && (color as Parts).clone().setHex(0x800000).r < 0.4;
}

export function toSRGB(linear: number): number {
  return linear > 0.0031308 ? 1.055 * linear ** (1 / 2.4) - 0.055 : 12.92 * linear;
}

/** three.js's constants have ten digits, so a colour that it was given in bytes comes back a hair from them. */
function fromLinear(linear: number): number {
  const part = toSRGB(linear);
  const whole = Math.round(part * 255) / 255;
  return Math.abs(part - whole) < 1e-8 ? whole : part;
}

/** A list's items, a vector's components, a colour's in sRGB, or an Euler's degrees in YXZ or in its own order. */
export function itemsOf(value: unknown, ownOrder: boolean): ArrayLike<unknown> | undefined {
  if (Array.isArray(value)) return value;
  if (typeof value !== 'object' || !value) return undefined;
  let parts = value as Parts;
  if ('r' in value) return [parts.r, parts.g, parts.b].map(keepsLinear(value) ? fromLinear : (part) => part);
  if (parts.isEuler) {
    if (!ownOrder && parts.order !== 'YXZ') turnToYXZ((parts = parts.clone()));
    return [parts.x, parts.y, parts.z].map((angle) => (angle * 180) / Math.PI);
  }
  if (!('x' in value)) return 'length' in value ? parts : undefined;
  const { x, y, z, w } = parts;
  return w != null ? [x, y, z, w] : z != null ? [x, y, z] : y != null ? [x, y] : [x];
}

/** Whether a value that has items is a colour. */
export function isColor(value: unknown): boolean {
  return 'r' in (value as object);
}

/** Whether a value that has items is a list, and not one vector or colour. */
export function isList(value: unknown): boolean {
  return Array.isArray(value) || !('x' in (value as object) || isColor(value));
}

/** What bare numbers are on a colour. */
export const enum Tint {
  /** Nothing, unless there are three, which are red, green and blue. */
  Parts,
  /** Each is a 0xrrggbb, but so dark that it may as well be a plain number. */
  Dark,
  Hex,
}

export function tintOf(numbers: ArrayLike<unknown>): Tint {
  let most = 0;
  for (let i = 0; i < numbers.length; i++) {
    const number = numbers[i] as number;
    if ((number & 0xffffff) !== number) return Tint.Parts;
    most |= number;
  }
  // No light is so bright that its sRGB reaches 32.
  return most >= 32 ? Tint.Hex : numbers.length === 3 ? Tint.Parts : Tint.Dark;
}

function spellHex(hex: number): string {
  return `#${hex.toString(16).padStart(6, '0')}`;
}

/** In hex where that loses nothing. */
export function spellColor(rgb: readonly number[]): string {
  const bytes = rgb.map((part) => Math.round(part * 255) & 255);
  const exact = bytes.every((byte, i) => Math.fround(byte / 255) === Math.fround(rgb[i]));
  return exact ? spellHex((bytes[0] << 16) | (bytes[1] << 8) | bytes[2]) : `color(srgb ${rgb.join(' ')})`;
}

/** In a field that takes a `list`, a lone vector becomes a list of one. */
export function plainOf(value: unknown, list: boolean, ownOrder: boolean): Plain {
  const items = itemsOf(value, ownOrder);
  if (!items) return isNumber(value) ? value : String(value);
  if (isColor(value)) return spellColor(items as number[]);
  const plain = Array.from(items, (item) => plainOf(item, false, ownOrder));
  return list && !isList(value) ? [plain] : plain;
}

/** The text of a value, or of a `list` of them, for a target of `type`. */
export function spell(plain: Plain, list: boolean, type: Type): string {
  const color = type === Type.Color;
  if (!Array.isArray(plain)) return color && tintOf([plain]) ? spellHex(plain as number) : String(plain);
  if (color && plain.length === 3 && plain.every(isNumber) && !(list && tintOf(plain))) return spellColor(plain as number[]);
  // In text, += on the first number alone stands for all, so the others say that they are absolute.
  const relative = plain.some((item) => typeof item === 'string' && /^[+-]=\S*$/.test(item));
  const items = plain.map((item) =>
    relative && /^[-+]?[\d.][^\s,]*$/.test(`${item}`) ? `=${item}` : spell(item, false, list ? type : Type.None));
  return items.join(list ? ', ' : ' ');
}
