// How constraints read ordinary objects, and take their own writes back.
import type { Loose } from '../../../host';
import { plainObjectFor } from '../plain-object';

/** Older releases of three.js can only update a whole tree. */
export function updateWorldMatrix(object: Loose): void {
  if (Object.getPrototypeOf(object).updateWorldMatrix) object.updateWorldMatrix(true, false);
  else if (object.parent) updateWorldMatrix(object.parent);
  else object.updateMatrixWorld();
}

/** An object whose matrix the user sets has no position, quaternion and scale to go by. */
export function transformOf(object: Loose): Loose {
  if (object.matrixAutoUpdate) return object;
  const plain = plainObjectFor(object);
  object.matrix.decompose(plain.position, plain.quaternion, plain.scale);
  return plain;
}

/** Copies an object's position, quaternion and Euler angles, in that order. */
export function copyNumbers({ position, quaternion, rotation }: Loose, numbers: number[]): void {
  position.toArray(numbers, 0);
  quaternion.toArray(numbers, 3);
  numbers[7] = rotation.x;
  numbers[8] = rotation.y;
  numbers[9] = rotation.z;
}

/** Puts back each number that is still as in `after`. Any other number is a new value, from the user or a tween. */
export function restoreNumbers(object: Loose, before: readonly number[], after: readonly number[]): void {
  const { position, quaternion, rotation } = object;
  object.matrixWorldNeedsUpdate = true;
  if (position.x === after[0]) position.x = before[0];
  if (position.y === after[1]) position.y = before[1];
  if (position.z === after[2]) position.z = before[2];

  const isIntact = quaternion.x === after[3] && quaternion.y === after[4] && quaternion.z === after[5] && quaternion.w === after[6];
  if (isIntact) {
    quaternion.fromArray(before, 3);
    // A quaternion has several sets of angles, and a tween goes on from the set that it wrote.
    rotation._x = before[7];
    rotation._y = before[8];
    rotation._z = before[9];
  } else {
    if (rotation.x === after[7]) rotation.x = before[7];
    if (rotation.y === after[8]) rotation.y = before[8];
    if (rotation.z === after[9]) rotation.z = before[9];
  }
}
