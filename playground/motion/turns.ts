// A rotation has many spellings. A curve has no false jumps if each sample takes the one nearest the last.
import type { ValueType } from '../../js/index';

export const distance = (a: readonly number[], b: readonly number[]): number => Math.hypot(...a.map((part, index) => part - b[index]));

/** Euler degrees in order YXZ. */
function nearestAngles([x, y, z]: readonly number[], near: readonly number[]): number[] {
  const up = Math.sin((x * Math.PI) / 180);
  // Straight up or down, y and z turn about one axis.
  const locked = Math.abs(up) > 1 - 1e-7 ? [[x, y + Math.sign(up) * (near[2] - z), near[2]]] : [];
  return [[x, y, z], [180 - x, y + 180, z + 180], ...locked]
    .map((angles) => angles.map((angle, axis) => angle + 360 * Math.round((near[axis] - angle) / 360)))
    .reduce((best, angles) => (distance(angles, near) < distance(best, near) - 1e-3 ? angles : best));
}

/** The same rotation as `value`, as near to `near` as it can be written. */
export function respell(type: ValueType, value: readonly number[], near: readonly number[]): number[] {
  if (type === 'euler') return nearestAngles(value, near);
  const opposite = value.map((part) => -part);
  return distance(opposite, near) < distance(value, near) ? opposite : [...value];
}

/** Whether two spellings of a rotation count one of its numbers in opposite directions. */
export function opposed(type: ValueType, part: number, a: readonly number[], b: readonly number[]): boolean {
  if (type !== 'euler') return distance(a, b) > 1;
  return part === 0 && Math.cos((a[0] * Math.PI) / 180) * Math.cos((b[0] * Math.PI) / 180) < 0;
}
