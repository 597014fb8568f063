// An Object3D stores its rotation as both Euler angles and a quaternion, and each public setter recomputes the other
// form, which is slow. The engine gives both forms, so these functions write the private fields directly. Those fields
// are the same from r84 to the latest release.
import { Type } from '../../engine/exports';
import { turnToYXZ, unfolded, type Parts } from '../../engine/values';
import type { Loose, Target } from '../../host';

const RADIANS = Math.PI / 180;

/** Reads all the floats before writing any, as writeVector does. `toRadians` scales the angles. */
function writeBoth(euler: Loose, quaternion: Loose, floats: Float32Array, anglesAt: number, toRadians: number, quaternionAt: number): void {
  const pitch = floats[anglesAt], yaw = floats[anglesAt + 1], roll = floats[anglesAt + 2];
  const x = floats[quaternionAt], y = floats[quaternionAt + 1], z = floats[quaternionAt + 2], w = floats[quaternionAt + 3];
  euler._x = pitch * toRadians;
  euler._y = yaw * toRadians;
  euler._z = roll * toRadians;
  quaternion._x = x;
  quaternion._y = y;
  quaternion._z = z;
  quaternion._w = w;
}

/** Writes the degrees at `at`, and the same rotation as the quaternion at `converted`. */
export function writeAngles(euler: Loose, quaternion: Loose, floats: Float32Array, at: number, converted: number): void {
  writeBoth(euler, quaternion, floats, at, RADIANS, converted);
}

/** Writes the quaternion at `at`, and the same rotation as the radians at `converted`. */
export function writeQuaternion(euler: Loose, quaternion: Loose, floats: Float32Array, at: number, converted: number): void {
  writeBoth(euler, quaternion, floats, converted, 1, at);
}

/** A number that changes when the quaternion does. The weights are irrational, so that changes do not cancel out. */
export function checksumOf({ _x, _y, _z, _w }: Loose): number {
  return _x + Math.SQRT2 * _y + Math.E * _z + Math.PI * _w;
}

/** Whether three.js worked the angles out from the quaternion, as after `lookAt`, and not the quaternion from the angles. */
function comesFromQuaternion(euler: Loose, quaternion: Loose): boolean {
  return euler.clone().setFromQuaternion(quaternion).equals(euler) && !quaternion.clone().setFromEuler(euler).equals(quaternion);
}

/** A quick test that rules out most rotations: see `unfolded`. */
function mayBeFolded({ _x, _y, _z }: Loose): boolean {
  return Math.abs(_x) + Math.abs(_y) + Math.abs(_z) > Math.PI;
}

/** The Eulers that motions have been on. */
const animated = /* @__PURE__ */ new WeakSet<object>();

/** Rewrites angles of three.js's making, such as 180, 60, 180, as a person would write them. Any others stay as they are. */
function unfold(euler: Loose, quaternion: Loose | undefined): void {
  const angles = unfolded(euler as Parts, quaternion && Math.PI / 2);
  if (!angles) return;
  // A motion writes 32-bit degrees.
  const isWritten = animated.has(euler) && [euler._x, euler._y, euler._z].every((angle) => Math.fround(angle / RADIANS) * RADIANS === angle);
  if (!isWritten && (!quaternion || comesFromQuaternion(euler, quaternion))) [euler._x, euler._y, euler._z] = angles;
}

/**
 * An Euler, with its object's quaternion if that is known. Otherwise the Euler's change callback updates the
 * quaternion.
 */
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
    if (mayBeFolded(owner)) unfold(owner, quaternion);
    animated.add(owner);
    floats[0] = owner._x / RADIANS;
    floats[1] = owner._y / RADIANS;
    floats[2] = owner._z / RADIANS;
    return false;
  }

  /** `play` turns the angles to order YXZ. They are turned back if the rotation is as it was. */
  saveEffects(): () => void {
    const { owner } = this;
    const { _x, _y, _z, _order } = owner;
    return () => {
      if (owner._order !== 'YXZ' || _order === 'YXZ') return;
      const turned = owner.clone().set(_x, _y, _z, _order);
      turnToYXZ(turned);
      if ([...'xyz'].every((axis) => Math.abs(turned[axis] - owner[axis]) < 1e-5)) owner.set(_x, _y, _z, _order);
    };
  }

  write(floats: Float32Array, components: number, order: string): void {
    const { owner, quaternion } = this;
    if (components === 15) {
      writeQuaternion(owner, quaternion ?? {}, floats, 0, 4);
    } else if (components === 7 && quaternion) {
      writeAngles(owner, quaternion, floats, 0, 4);
    } else {
      if (components & 1) owner._x = floats[0] * RADIANS;
      if (components & 2) owner._y = floats[1] * RADIANS;
      if (components & 4) owner._z = floats[2] * RADIANS;
    }
    const whole = (components & 7) === 7;
    if (whole) owner._order = order;
    // Any setter runs the callback that updates the quaternion. Setting `order` does so without boxing a number.
    if (!whole || !quaternion) owner.order = owner._order;
  }
}
