// An Object3D holds its rotation twice, and each public setter works out the other form, slowly. The engine
// gives both forms, so these write the fields behind the setters, which r84 and the latest both have.
import { Type } from '../../engine/exports';
import type { Loose, Target } from '../../host';

const RADIANS = Math.PI / 180;

/** It reads all its floats first, as writeVector does. `unit` makes radians of the angles. */
function writeBoth(euler: Loose, quaternion: Loose, floats: Float32Array, angles: number, unit: number, turn: number): void {
  const pitch = floats[angles], yaw = floats[angles + 1], roll = floats[angles + 2];
  const x = floats[turn], y = floats[turn + 1], z = floats[turn + 2], w = floats[turn + 3];
  euler._x = pitch * unit;
  euler._y = yaw * unit;
  euler._z = roll * unit;
  quaternion._x = x;
  quaternion._y = y;
  quaternion._z = z;
  quaternion._w = w;
}

/** From degrees, and the same as a quaternion. */
export function writeAngles(euler: Loose, quaternion: Loose, floats: Float32Array, at: number, converted: number): void {
  writeBoth(euler, quaternion, floats, at, RADIANS, converted);
}

/** From a quaternion, and the same as radians. */
export function writeTurn(euler: Loose, quaternion: Loose, floats: Float32Array, at: number, converted: number): void {
  writeBoth(euler, quaternion, floats, converted, 1, at);
}

/** One number that changes if the quaternion does: the weights have no simple ratio for a change to hide in. */
export function checksumOf({ _x, _y, _z, _w }: Loose): number {
  return _x + Math.SQRT2 * _y + Math.E * _z + Math.PI * _w;
}

/** An Euler, with its object's quaternion where that is known. Without it, the Euler's own callback keeps that right. */
export class RotationTarget implements Target {
  readonly type = Type.Euler;
  readonly key = '';
  readonly convert = true;

  constructor(readonly owner: Loose, readonly quaternion?: Loose) {}

  get order(): string {
    return this.owner._order;
  }

  read(floats: Float32Array, wantsQuaternion: boolean): boolean {
    const { owner, quaternion } = this;
    if (wantsQuaternion && quaternion) {
      floats[0] = quaternion._x;
      floats[1] = quaternion._y;
      floats[2] = quaternion._z;
      floats[3] = quaternion._w;
      return true;
    }
    floats[0] = owner._x / RADIANS;
    floats[1] = owner._y / RADIANS;
    floats[2] = owner._z / RADIANS;
    return false;
  }

  write(floats: Float32Array, components: number, order: string): void {
    const { owner, quaternion } = this;
    if (components === 15) {
      writeTurn(owner, quaternion ?? {}, floats, 0, 4);
    } else if (components === 7 && quaternion) {
      writeAngles(owner, quaternion, floats, 0, 4);
    } else {
      if (components & 1) owner._x = floats[0] * RADIANS;
      if (components & 2) owner._y = floats[1] * RADIANS;
      if (components & 4) owner._z = floats[2] * RADIANS;
    }
    const whole = (components & 7) === 7;
    if (whole) owner._order = order;
    // Any setter runs the callback that updates the quaternion, and this one takes no number to box.
    if (!whole || !quaternion) owner.order = owner._order;
  }
}
