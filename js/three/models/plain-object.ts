// A plain Object3D, to compare a model's objects with and to compute on. A vector that has been trapped stays a dictionary
// in V8, and one such vector in Matrix4.compose slows that function by half for every object. So three.js gets copies.
import type { Loose } from '../../host';

const samples = /* @__PURE__ */ new WeakMap<object, Loose>();

/** A new Object3D from the same release of three.js as `object`. Every caller may use its fields as scratch. */
export function plainObjectFor(object: Loose): Loose {
  const prototype = Object.getPrototypeOf(object);
  if (!samples.has(prototype)) {
    const isBase = !Object.getPrototypeOf(prototype).updateMatrixWorld;
    samples.set(prototype, isBase ? new prototype.constructor() : plainObjectFor(prototype));
  }
  return samples.get(prototype)!;
}

/** Has SkinnedMesh's own methods, which a subclass or the user may have replaced on `mesh`. */
export function skinnedMeshPrototypeOf(mesh: Loose): Loose {
  const prototype = Object.getPrototypeOf(mesh);
  return prototype.normalizeSkinWeights ? skinnedMeshPrototypeOf(prototype) : mesh;
}

function copyQuaternion(from: Loose, to: Loose): void {
  to._x = from._x;
  to._y = from._y;
  to._z = from._z;
  to._w = from._w;
}

/** Takes the place of Object3D's method. */
export function updateMatrix(this: Loose): void {
  const plain = plainObjectFor(this);
  const { position, scale } = this;
  plain.position.set(position.x, position.y, position.z);
  plain.scale.set(scale.x, scale.y, scale.z);
  copyQuaternion(this.quaternion, plain.quaternion);
  plain.pivot = this.pivot;
  plain.matrix.elements = this.matrix.elements;
  plain.updateMatrix();
  this.matrixWorldNeedsUpdate = true;
}

/** Takes the place of the change callback that Object3D gives its quaternion. */
export function anglesCallbackFor(object: Loose): () => void {
  const plain = plainObjectFor(object);
  const { quaternion, rotation } = object;
  function updateAngles(): void {
    copyQuaternion(quaternion, plain.quaternion);
    const { _x, _y, _z } = plain.rotation.setFromQuaternion(plain.quaternion, rotation._order, false);
    rotation._x = _x;
    rotation._y = _y;
    rotation._z = _z;
  }
  updateAngles.isPlain = true;
  return updateAngles;
}

/** Whether a quaternion's change callback does more than update the Euler angles. Each object has its own closure, so the source is compared. */
export function hasRotationListener(object: Loose): boolean {
  const callback = object.quaternion._onChangeCallback;
  if (callback?.isPlain) return false;
  const plain = plainObjectFor(object);
  plain.userData.callbackSource ||= String(plain.quaternion._onChangeCallback);
  return String(callback) !== plain.userData.callbackSource;
}
