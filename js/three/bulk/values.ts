// Reads the end values that a user gives for many elements: one element's numbers for all, or each element's in turn.
import type { Engine } from '../../engine/engine';
import { InbetweenError } from '../../engine/errors';
import { InstanceProperty, Type, WIDTHS } from '../../engine/exports';
import { LINEAR_COLOR, plainOf, spell } from '../../engine/values';

export function refuse(property: string, reason: string): never {
  throw new InbetweenError('value', `${property}: ${reason}`, { property });
}

function isNumberList(value: unknown): value is ArrayLike<number> {
  return ArrayBuffer.isView(value) || (Array.isArray(value) && typeof value[0] !== 'string');
}

/** Copies the ends of `count` elements. The copy has `width` numbers if one element stands for all. */
export function readEnds(path: string, value: unknown, count: number, width: number): Float32Array {
  if (typeof value === 'number') return new Float32Array(width).fill(value);
  if (isNumberList(value) && (value.length === count * width || value.length === width)) return new Float32Array(value);
  const given = isNumberList(value) ? value.length : String(value);
  return refuse(path, `expected ${count * width} numbers (${count} × ${width}), or ${width} for all, not ${given}`);
}

/** What each name moves on an instance, and the type of its values. */
export const INSTANCE_PROPERTIES = /* @__PURE__ */ new Map<string, [InstanceProperty, Type]>([
  ['position', [InstanceProperty.Position, Type.Vec3]],
  ['rotation', [InstanceProperty.Rotation, Type.Euler]],
  ['quaternion', [InstanceProperty.Rotation, Type.Quaternion]],
  ['scale', [InstanceProperty.Scale, Type.Vec3]],
  ['color', [InstanceProperty.Color, Type.Color]],
]);

export const ONLY_INSTANCE_PROPERTIES = 'an instance has only position, rotation, quaternion, scale, color';

function toLinear(component: number): number {
  return component > 0.04045 ? ((component + 0.055) / 1.055) ** 2.4 : component / 12.92;
}

/** As `readEnds`, for a property of instances. With `linear`, one sRGB colour for all is converted to linear light. */
export function readInstanceEnds(engine: Engine, path: string, type: Type, value: unknown, count: number, linear: boolean): Float32Array {
  const width = WIDTHS[type];
  const isColor = type === Type.Color;
  if (path === 'scale' && isNumberList(value) && value.length === count && count !== 3) {
    const uniform = new Float32Array(3 * count);
    for (let i = 0; i < uniform.length; i++) uniform[i] = value[Math.floor(i / 3)];
    return uniform;
  }
  // One colour in a plain array is sRGB, as it is in any other call.
  const isOneColor = isColor && Array.isArray(value) && value.length === 3;
  if (isNumberList(value) ? !isOneColor : path === 'scale' && typeof value === 'number') return readEnds(path, value, count, width);

  const text = spell(plainOf(value, false, false), false, linear ? LINEAR_COLOR : type);
  if (engine.withText(text, (address, length) => engine.wasm.parse_value(address, length, type)) !== type) {
    refuse(path, `expected one ${isColor ? 'colour' : 'value'} for all, or ${width} numbers for each instance, not "${text}"`);
  }
  const ends = engine.sync().f32.slice(engine.poseAt, engine.poseAt + width);
  return linear ? ends.map(toLinear) : ends;
}
