// What a user gives as the ends of many elements, as one element's numbers or as all of theirs.
import type { Engine } from '../../engine/engine';
import { InbetweenError } from '../../engine/errors';
import { Type, WIDTHS } from '../../engine/exports';
import { plainOf, spell } from '../../engine/values';

/** As inb_part; and an array by itself. */
export const enum Part { None = -1, Position, Rotation, Scale, Color }

export const ATTRIBUTES = new Map<string, [Part, Type]>([
  ['position', [Part.Position, Type.Vec3]],
  ['rotation', [Part.Rotation, Type.Euler]],
  ['quaternion', [Part.Rotation, Type.Quaternion]],
  ['scale', [Part.Scale, Type.Vec3]],
  ['color', [Part.Color, Type.Color]],
]);

export interface Ends {
  part: Part;
  width: number;
  /** Of every element, or of one that stands for all. */
  numbers: ArrayLike<number>;
}

export function refuse(property: string, reason: string): never {
  throw new InbetweenError('value', `${property}: ${reason}`, { property });
}

function isNumbers(value: unknown): value is ArrayLike<number> {
  return ArrayBuffer.isView(value) || (Array.isArray(value) && typeof value[0] !== 'string');
}

export function numbersOf(path: string, value: unknown, count: number, width: number): Float32Array {
  if (typeof value === 'number') return new Float32Array(width).fill(value);
  if (isNumbers(value) && (value.length === count * width || value.length === width)) return new Float32Array(value);
  const given = isNumbers(value) ? value.length : String(value);
  return refuse(path, `expected ${count * width} numbers (${count} × ${width}), or ${width} for all, not ${given}`);
}

function toLinear(part: number): number {
  return part > 0.04045 ? ((part + 0.055) / 1.055) ** 2.4 : part / 12.92;
}

/** For one part of `count` instances. `linear` is how the mesh keeps its colours. */
export function endsOf(engine: Engine, path: string, value: unknown, count: number, linear: boolean): Ends {
  const [part, type] = ATTRIBUTES.get(path) ?? refuse(path, `an instance has only ${[...ATTRIBUTES.keys()].join(', ')}`);
  const width = WIDTHS[type];
  const color = part === Part.Color;
  if (part === Part.Scale && isNumbers(value) && value.length === count && count !== 3) {
    const numbers = new Float32Array(3 * count);
    for (let i = 0; i < numbers.length; i++) numbers[i] = value[(i / 3) | 0];
    return { part, width, numbers };
  }
  // One colour as a plain list is sRGB, as it is everywhere.
  const raw = isNumbers(value) ? !(color && Array.isArray(value) && value.length === 3) : part === Part.Scale && typeof value === 'number';
  if (raw) return { part, width, numbers: numbersOf(path, value, count, width) };

  const text = spell(plainOf(value, false, false), false, type);
  if (engine.withText(text, (address, length) => engine.wasm.parse_value(address, length, type)) !== type) {
    refuse(path, `expected one ${color ? 'colour' : 'value'} for all, or ${width} numbers for each instance, not "${text}"`);
  }
  const numbers = engine.sync().f32.slice(engine.poseAt, engine.poseAt + width);
  return { part, width, numbers: color && linear ? numbers.map(toLinear) : numbers };
}
