// Numbers, booleans, vectors and colours.
import { Type } from '../../engine/exports';
import { hostEngine } from '../../engine/host';
import { readValue } from '../../engine/spec';
import { keepsLinear, toSRGB } from '../../engine/values';
import { WHOLE, Writer, type Loose, type Target } from './target';

/** The names that a vector's or a colour's components have in `object`, or none. */
export function componentsOf(object: Loose): string[] {
  const list = Array.isArray(object) || ArrayBuffer.isView(object);
  if (list && (object as Loose).length > 4) return [];
  const names = [...(list ? '0123' : 'x' in object ? 'xyzw' : 'rgb')];
  const count = names.findIndex((name) => typeof (object as Loose)[name] !== 'number');
  return count < 0 ? names : names.slice(0, count);
}

/** A property that holds a number or a boolean. */
export class ScalarTarget implements Target {
  readonly key: string;
  readonly mask: number;
  readonly writer: Writer;

  constructor(readonly owner: Loose, private readonly name: string, readonly type: Type) {
    const component = componentsOf(owner).indexOf(name);
    this.key = component < 0 ? name : '';
    this.mask = component < 0 ? WHOLE : 1 << component;
    const plain = Object.getOwnPropertyDescriptor(owner, name)?.writable;
    this.writer = plain && (owner.isVector3 || owner.isMaterial || owner.isObject3D) ? Writer.Number : Writer.Later;
  }

  read(floats: Float32Array, at: number): void {
    floats[at] = this.owner[this.name];
  }

  write(floats: Float32Array, at: number): void {
    const { owner, name } = this;
    // A store by a name that varies boxes its number, so the usual names have stores of their own.
    if (this.type === Type.Boolean) owner[name] = floats[at] !== 0;
    else if (name === 'x') owner.x = floats[at];
    else if (name === 'y') owner.y = floats[at];
    else if (name === 'z') owner.z = floats[at];
    else if (name === 'opacity') owner.opacity = floats[at];
    else if (name === 'intensity') owner.intensity = floats[at];
    else if (name === 'value') owner.value = floats[at];
    else owner[name] = floats[at];
  }
}

/** An object with x and y, and maybe z and w; or an array of 2 to 4 numbers. */
export class VectorTarget implements Target {
  readonly key = '';
  readonly mask = WHOLE;
  readonly writer: Writer;

  constructor(readonly owner: Loose, private readonly names: readonly string[], readonly type: Type) {
    this.writer = owner.isVector3 ? Writer.Vector : Writer.Later;
  }

  read(floats: Float32Array, at: number): void {
    const { owner, names } = this;
    for (let i = 0; i < names.length; i++) floats[at + i] = owner[names[i]];
  }

  write(floats: Float32Array, at: number): void {
    const { owner, names } = this;
    if (names[0] === 'x') {
      owner.x = floats[at];
      owner.y = floats[at + 1];
      if (names.length > 2) owner.z = floats[at + 2];
      if (names.length > 3) owner.w = floats[at + 3];
    } else {
      for (let i = 0; i < names.length; i++) owner[i] = floats[at + i];
    }
  }
}

export { keepsLinear, toSRGB };

export function writeColor(color: Loose, floats: Float32Array, at: number): void {
  color.r = floats[at];
  color.g = floats[at + 1];
  color.b = floats[at + 2];
}

/** A Color, or any object with r, g and b in sRGB. */
export class ColorTarget implements Target {
  readonly type = Type.Color;
  readonly key = '';
  readonly mask = WHOLE;
  readonly writer: Writer;
  readonly convert: boolean;

  constructor(readonly owner: Loose) {
    this.convert = keepsLinear(owner);
    this.writer = this.convert ? Writer.LinearColor : owner.isColor ? Writer.Color : Writer.Later;
  }

  read(floats: Float32Array, at: number): void {
    const { r, g, b } = this.owner;
    floats.set(this.convert ? [r, g, b].map(toSRGB) : [r, g, b], at);
  }

  write(floats: Float32Array, at: number, converted: number): void {
    writeColor(this.owner, floats, this.convert ? converted : at);
  }
}

/** An sRGB colour as `#rrggbb`. */
export function toHex(floats: Float32Array, at: number): string {
  let bits = 1;
  for (let i = 0; i < 3; i++) bits = bits * 256 + Math.round(255 * Math.min(1, Math.max(0, floats[at + i])));
  return `#${bits.toString(16).slice(1)}`;
}

/** The sRGB components of a CSS colour; none if it is not one. */
export function fromCSS(text: string): number[] {
  try {
    return readValue(hostEngine(), text, Type.Color).value;
  } catch {
    return [];
  }
}

/** A property that holds a CSS colour as text. */
export function cssColorTarget(owner: Loose, key: string): Target {
  return {
    type: Type.Color,
    owner,
    key,
    mask: WHOLE,
    read: (floats, at) => floats.set(fromCSS(String(owner[key])), at),
    write: (floats, at) => void (owner[key] = toHex(floats, at)),
  };
}
