// Numbers, booleans, vectors and colours in plain objects.
import { Type } from '../../engine/exports';
import { hostEngine } from '../../engine/host';
import { readValue } from '../../engine/spec';
import { PropertyBinding, isObject, type Loose, type Target } from '../target';

export const AXES = ['x', 'y', 'z', 'w'];
const INDEXES = ['0', '1', '2', '3'];
const CHANNELS = ['r', 'g', 'b'];

export function isNumberArray(value: unknown): value is ArrayLike<number> {
  return (Array.isArray(value) || ArrayBuffer.isView(value)) && typeof (value as Loose)[0] === 'number';
}

/** Whether an object is a quaternion of three.js, or of a library like it. */
export function isQuaternion(object: Loose): boolean {
  return typeof object.w === 'number' && ('_w' in object || 'slerp' in object);
}

/** What a vector's or a colour's components are called, and how many of those names `object` has. */
function namesOf(object: Loose): readonly string[] {
  return Array.isArray(object) || ArrayBuffer.isView(object) ? INDEXES : 'x' in object ? AXES : CHANNELS;
}

function widthOf(object: Loose, names: readonly string[]): number {
  let width = 0;
  while (width < names.length && typeof object[names[width]] === 'number') width++;
  return (names === INDEXES ? object.length > 4 : names === CHANNELS && width < 3) ? 0 : width;
}

/** A property that holds a number or a boolean. */
export class ScalarTarget implements Target {
  constructor(readonly owner: Loose, readonly key: string, readonly type: Type) {}

  read(floats: Float32Array): void {
    floats[0] = this.owner[this.key];
  }

  write(floats: Float32Array): void {
    const { owner, key } = this;
    // V8 boxes a number that is stored under a computed name, so the common names are written out.
    if (this.type === Type.Boolean) owner[key] = floats[0] !== 0;
    else if (key === 'opacity') owner.opacity = floats[0];
    else if (key === 'intensity') owner.intensity = floats[0];
    else if (key === 'value') owner.value = floats[0];
    else owner[key] = floats[0];
  }
}

/** An object with x and y, and maybe z and w, or with r, g and b in sRGB; or an array of 2 to 4 numbers. */
export class VectorTarget implements Target {
  readonly key = '';

  constructor(readonly owner: Loose, readonly type: Type, readonly names: readonly string[] = AXES) {}

  read(floats: Float32Array): boolean {
    const { owner, names } = this;
    if (names === AXES) {
      floats[0] = owner.x;
      floats[1] = owner.y;
      if (this.type > Type.Vec2) floats[2] = owner.z;
      if (this.type > Type.Vec3) floats[3] = owner.w;
    } else {
      for (let i = 0; i < names.length; i++) floats[i] = owner[names[i]];
    }
    return this.type === Type.Quaternion;
  }

  write(floats: Float32Array, components: number): void {
    const { owner, names } = this;
    if (this.type === Type.Vec2) components &= 3;
    if (names === AXES) {
      if (components & 1) owner.x = floats[0];
      if (components & 2) owner.y = floats[1];
      if (components & 4) owner.z = floats[2];
      if (components & 8) owner.w = floats[3];
    } else {
      for (let i = 0; i < names.length; i++) if ((components >> i) & 1) owner[names[i]] = floats[i];
    }
  }
}

/** An sRGB colour as `#rrggbb`. */
export function toHex(floats: Float32Array, at = 0): string {
  let bits = 1;
  for (let i = 0; i < 3; i++) bits = bits * 256 + Math.round(255 * Math.min(1, Math.max(0, floats[at + i])));
  return `#${bits.toString(16).slice(1)}`;
}

/** The sRGB components of a CSS colour; none if the text is not a colour. */
export function fromCSS(text: string): number[] {
  try {
    return readValue(hostEngine(), text, Type.Color).value;
  } catch {
    return [];
  }
}

/** A property that holds a CSS colour as text. */
function cssColorTarget(owner: Loose, key: string): Target {
  return {
    type: Type.Color,
    owner,
    key,
    read: (floats) => floats.set(fromCSS(String(owner[key]))),
    write: (floats) => void (owner[key] = toHex(floats)),
  };
}

/** `object` as a vector or a colour, if it is one. `name` is what its holder calls it. */
function vectorTarget(object: Loose, name: string): VectorTarget | undefined {
  const names = namesOf(object);
  const width = widthOf(object, names);
  const turns = width === 4 && (name === 'quaternion' || isQuaternion(object));
  return width < 2 ? undefined : new VectorTarget(object, names === CHANNELS ? Type.Color : turns ? Type.Quaternion : width, names);
}

/** Binds `holder[name]`, if that is a number, a vector, a colour or a boolean. */
export function plainBinding(holder: Loose, name: string): PropertyBinding | undefined {
  const value = holder[name];
  if (typeof value === 'number') {
    const vector = name.length === 1 && !holder.isColor ? vectorTarget(holder, '') : undefined;
    const index = vector && vector.type !== Type.Quaternion ? vector.names.indexOf(name) : -1;
    return index < 0 ? new PropertyBinding(new ScalarTarget(holder, name, Type.Number)) : PropertyBinding.component(vector!, index);
  }
  if (typeof value === 'boolean') return new PropertyBinding(new ScalarTarget(holder, name, Type.Boolean));
  if (typeof value === 'string') return fromCSS(value).length ? new PropertyBinding(cssColorTarget(holder, name)) : undefined;
  if (isNumberArray(value) && value.length === 1) return plainBinding(value, '0');
  const vector = isObject(value) ? vectorTarget(value, name) : undefined;
  return vector && new PropertyBinding(vector, name === 'rotation' && vector.type === Type.Vec3 ? Type.Euler : vector.type);
}
