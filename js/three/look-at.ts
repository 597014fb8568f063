// Keeps an object turned towards a point. The rotation is worked out from the present positions after every step and
// command, so it is the same at any frame rate and after any seek.
import { InbetweenError } from '../engine/errors';
import { TargetCommand } from '../engine/exports';
import { isObject, type Extension, type Loose, type Stage } from '../host';
import type { Animator } from '../host/animator';
import { RotationTarget } from './objects/rotations';

/** An Object3D, or a point in world space. */
export type LookTarget = { readonly isObject3D: boolean } | { x: number; y: number; z: number } | ArrayLike<number>;

export interface Look {
  /** What the object looks at. It is read again after every step and command. */
  target: LookTarget;
  /** Ends the look, and leaves the object as it is turned. */
  remove(): void;
  /** Ends the look, and restores the rotation from before it. */
  revert(): void;
}

function readPoint(target: Loose, point: Loose): boolean {
  if (target.isObject3D) target.getWorldPosition(point);
  else point.set(target.x ?? target[0], target.y ?? target[1], target.z ?? target[2] ?? NaN);
  return Number.isFinite(point.x + point.y + point.z);
}

class LookConstraint implements Look, Extension {
  private readonly point: Loose;
  private readonly rotation: RotationTarget;
  private readonly rotationBefore: Loose;
  private subject: Loose;

  constructor(private readonly stage: Stage, readonly object: Loose, target: LookTarget) {
    this.point = object.position.clone();
    this.subject = this.checked(target);
    this.rotation = new RotationTarget(object.rotation, object.quaternion);
    this.rotationBefore = object.rotation.clone();
    stage.originals?.noteTarget(this.rotation);
    for (const other of stage.extensions) {
      if (!(other instanceof LookConstraint) || other.object !== object) continue;
      this.rotationBefore = other.rotationBefore;
      other.remove();
    }
    stage.extensions.add(this);
  }

  get target(): LookTarget {
    return this.subject as LookTarget;
  }

  set target(target: LookTarget) {
    this.subject = this.checked(target);
    if (!this.stage.extensions.has(this)) return;
    this.stage.enter();
    this.stage.leave();
  }

  remove(): void {
    this.stage.extensions.delete(this);
  }

  revert(): void {
    if (!this.stage.extensions.delete(this)) return;
    this.object.rotation.copy(this.rotationBefore);
    this.stage.commanded?.();
  }

  beforeRevert(): void {
    this.remove();
  }

  update(): void {}

  dispose(): void {}

  constrain(): void {
    const { point, stage: { writer } } = this;
    if (!readPoint(this.subject, point)) return;
    this.object.lookAt(point);
    // The look lies beneath the motions on the rotation, so those are written again on top of it.
    const link = writer.find(this.rotation);
    if (!link) return;
    writer.read(link);
    writer.command(link, TargetCommand.Republish);
    writer.flush();
  }

  private checked(target: unknown): Loose {
    if (isObject(target) && readPoint(target, this.point)) return target;
    throw new InbetweenError('argument', `lookAt: the target is ${String(target)}, not an Object3D, a vector or three numbers`);
  }
}

/** Keeps `object` turned towards `target`, as its own `lookAt` would turn it, in place of any earlier look. */
export function lookAt(animator: Animator, object: { readonly isObject3D: boolean }, target: LookTarget): Look {
  const stage = animator as unknown as Stage;
  if (!stage?.extensions) throw new InbetweenError('argument', 'lookAt: the first argument is an animator, from createAnimator');
  if (!object?.isObject3D) throw new InbetweenError('argument', `lookAt: the object is ${String(object)}, not an Object3D`);
  stage.enter();
  const look = new LookConstraint(stage, object, target);
  stage.leave();
  return look;
}
