// Targets for the three.js values that need more than a plain write of their numbers.
import { Type } from '../../engine/exports';
import { keepsLinear, toSRGB } from '../../engine/values';
import type { Loose, Target } from '../../host';
import { ScalarTarget } from '../../host/targets/plain';

/** A Color. The engine interpolates in sRGB, and also gives linear RGB if this version of three.js stores that. */
export class ColorTarget implements Target {
  readonly type = Type.Color;
  readonly key = '';
  readonly convert: boolean;

  constructor(readonly owner: Loose) {
    this.convert = keepsLinear(owner);
  }

  read(floats: Float32Array): void {
    const { owner, convert } = this;
    floats[0] = convert ? toSRGB(owner.r) : owner.r;
    floats[1] = convert ? toSRGB(owner.g) : owner.g;
    floats[2] = convert ? toSRGB(owner.b) : owner.b;
  }

  write(floats: Float32Array): void {
    writeColor(this.owner, floats, this.convert ? 4 : 0);
  }
}

/** Reads all the floats before writing any. A setter may command a motion, which can move or free that memory. */
export function writeVector(vector: Loose, floats: Float32Array, at: number): void {
  const x = floats[at], y = floats[(at + 1) | 0], z = floats[(at + 2) | 0];
  vector.x = x;
  vector.y = y;
  vector.z = z;
}

export function writeColor(color: Loose, floats: Float32Array, at: number): void {
  const r = floats[at], g = floats[at + 1], b = floats[at + 2];
  color.r = r;
  color.g = g;
  color.b = b;
}

/** A number of a camera, such as `fov`, which takes effect only when the projection matrix is updated. */
export class LensTarget extends ScalarTarget {
  override write(floats: Float32Array): void {
    super.write(floats);
    this.owner.updateProjectionMatrix();
  }
}

/** Whether `holder[name]` is one of the angles, apart from an Euler's, that three.js or its controls hold in radians. */
export function holdsRadians(holder: Loose, name: string): boolean {
  if (name === 'angle') return !!holder.isSpotLight;
  if (name === 'rotation' || name === 'anisotropyRotation') return !!(holder.isTexture || holder.isMaterial);
  if (name === 'theta' || name === 'phi') return 'setFromVector3' in holder;
  return /^m(in|ax)(Polar|Azimuth)Angle$/.test(name);
}

export class RadiansTarget extends ScalarTarget {
  readonly radians = true;
}

/** The materials that are transparent only because they are fading. */
const fading = /* @__PURE__ */ new WeakSet<object>();

/** A material's opacity, which takes effect only if the material is transparent. */
export class OpacityTarget extends ScalarTarget {
  override write(floats: Float32Array): void {
    const { owner } = this;
    owner.opacity = floats[0];
    if (floats[0] < 1 ? owner.transparent : !fading.delete(owner)) return;
    owner.transparent = floats[0] < 1;
    owner.needsUpdate = true;
    if (owner.transparent) fading.add(owner);
  }

  saveEffects(): () => void {
    const { owner } = this;
    const { transparent } = owner;
    return () => {
      if (owner.transparent === transparent) return;
      owner.transparent = transparent;
      owner.needsUpdate = true;
    };
  }
}
