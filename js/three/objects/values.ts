// The values of three.js that are more than their numbers.
import { Type } from '../../engine/exports';
import { keepsLinear, toSRGB } from '../../engine/values';
import type { Loose, Target } from '../../host';
import { ScalarTarget } from '../../host/targets/plain';

/** A Color. The engine blends sRGB, and gives linear light too where this three.js keeps that. */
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

export function writeColor(color: Loose, floats: Float32Array, at: number): void {
  color.r = floats[at];
  color.g = floats[at + 1];
  color.b = floats[at + 2];
}

/** A number of a camera's, which shows only once the projection is worked out again. */
export class LensTarget extends ScalarTarget {
  override write(floats: Float32Array): void {
    super.write(floats);
    this.owner.updateProjectionMatrix();
  }
}

/** A material's opacity, which shows only if it is transparent. */
export class OpacityTarget extends ScalarTarget {
  override write(floats: Float32Array): void {
    const { owner } = this;
    owner.opacity = floats[0];
    if (floats[0] < 1 && !owner.transparent) owner.transparent = owner.needsUpdate = true;
  }
}
