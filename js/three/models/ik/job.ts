// What differs between a look, a reach and planted feet.
import { InbetweenError } from '../../../engine/errors';
import type { JobKind } from '../../../engine/exports';
import { isObject, type Loose } from '../../../host';

export interface Job {
  readonly kind: JobKind;
  /** The hips, the head or the end of the limb, in the solver's skeleton. A job replaces the others of its kind on that node. */
  readonly node: number;
  /** The other nodes that it needs. Their ancestors come with them. */
  readonly nodes: readonly number[];
  /** Returns the target, or throws if the job cannot take it. */
  checkTarget(target: unknown): Loose;
  /** Writes what never changes into the inb_js_job at `address`, or throws. */
  setUp(address: number): void;
  /** Writes there what is read from the scene for each pose. */
  read(address: number, target: Loose): void;
}

/** Takes an Object3D, a vector, or three numbers. */
export function checkPoint(name: string, point: unknown): Loose {
  if (isObject(point) && (point.isObject3D || [point.x ?? point[0], point.y ?? point[1], point.z ?? point[2]].every(Number.isFinite))) return point;
  throw new InbetweenError('argument', `${name} must be an Object3D, a vector or three finite numbers`);
}

export function checkObject(name: string, object: unknown): Loose {
  if (isObject(object) && object.isObject3D) return object;
  throw new InbetweenError('argument', `${name} must be an Object3D, as "rotation" is set`);
}
