// A handle's own numbers as targets, so that `to(handle, { weight: 0 })` is a motion like any other.
import { Command, MAX_VALUE, Type } from '../../engine/exports';
import { commandMotion } from '../../engine/world';
import type { Handle } from '../handle';
import type { Link, Target } from '../target';

const NAMES = ['weight', 'speed', 'value', 'fraction'] as const;

/** The engine reads a weight, a speed or a blend's value straight from its target, within the step. */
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
    else if (key === 'value') playable.driveValue!(link.id);
  }

  unlinked(link: Link): void {
    this.owner.movedNumbers?.delete(link);
  }

  read(floats: Float32Array): void {
    floats[0] = this.owner[this.key]!;
  }

  /** Leaves the last value with the handle. The engine does that itself for a speed. */
  write([number]: Float32Array): void {
    const { owner, key } = this;
    if (!owner.status) return;
    if (key === 'weight') owner.keepWeight(number);
    // Rounding to a float, or an easing that overshoots, can pass the limit.
    else if (key === 'value') owner.playable.value = Math.max(-MAX_VALUE, Math.min(number, MAX_VALUE));
    else if (key === 'fraction') owner.fraction = number;
    // A new speed may have set a finished run going again.
    else owner.review();
  }
}

/** The target for one of a handle's numbers, if it has a number of that name. */
export function handleNumber(handle: Handle, name: string): Target | undefined {
  const key = NAMES.find((each) => each === name);
  return key && handle[key] !== undefined ? new HandleNumber(handle, key) : undefined;
}
