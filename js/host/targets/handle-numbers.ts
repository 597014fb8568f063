// A handle's own numbers as targets, so that `to(handle, { weight: 0 })` is a motion like any other.
import { InbetweenError } from '../../engine/errors';
import { Command, Type } from '../../engine/exports';
import { commandMotion } from '../../engine/world';
import type { Handle } from '../handle';
import type { Stage } from '../stage';
import type { Link, Target } from '../target';
import { ScalarTarget } from './plain';

const NAMES = ['weight', 'speed', 'fraction'] as const;

/** The engine reads a weight or a speed straight from its target, within the step. */
class HandleNumber implements Target {
  readonly type = Type.Number;
  readonly live = true;

  constructor(readonly owner: Handle, readonly key: (typeof NAMES)[number]) {}

  linked(link: Link): void {
    const { owner, key } = this;
    const { stage, playable } = owner;
    if (owner.movedNumbers?.has(link)) return;
    if (key === 'speed') owner.check(Command.SetSpeed, key);
    if (key === 'weight') owner.checkWeight();
    stage.residency.wake(owner.root);
    (owner.movedNumbers ??= new Set()).add(link);
    if (key === 'weight') commandMotion(stage, playable, Command.DriveWeight, key, link.id);
    else if (key === 'speed') commandMotion(stage, playable, Command.DriveSpeed, key, link.id);
    this.tellPlayable();
  }

  unlinked(link: Link): void {
    this.owner.movedNumbers?.delete(link);
    this.tellPlayable();
  }

  read(floats: Float32Array): void {
    floats[0] = this.owner[this.key];
  }

  /** Leaves the last value with the handle. The engine does that itself for a speed. */
  write([number]: Float32Array): void {
    const { owner, key } = this;
    if (owner.isGone) owner.review();
    else if (key === 'weight') owner.keepWeight(number);
    else if (key === 'fraction') owner.fraction = number;
    // A new speed may have set a finished run going again.
    else owner.review();
  }

  /** For as long as a speed is animated, it can set a finished run going again within a step. */
  private tellPlayable(): void {
    if (this.key === 'speed' && this.owner.status) this.owner.playable.commanded?.(Command.DriveSpeed);
  }
}

/** A number of another animator, or of its handles or models. The motions on it stop once its owner is gone. */
export class ForeignNumber extends ScalarTarget {
  constructor(private readonly stage: Stage, owner: object, key: string) {
    super(owner, key, Type.Number);
  }

  override write(floats: Float32Array): void {
    const { writer } = this.stage;
    try {
      super.write(floats);
    } catch (error) {
      if (!(error instanceof InbetweenError && error.code === 'handle')) throw error;
      const link = writer.find(this);
      if (link) writer.stop(link, 0);
    }
  }
}

/** The target for one of a handle's numbers, if it has a number of that name. */
export function handleNumber(handle: Handle, name: string): Target | undefined {
  const key = NAMES.find((each) => each === name);
  return name === 'value' ? handle.playable.blendValue : key && new HandleNumber(handle, key);
}
