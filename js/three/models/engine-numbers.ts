// A blend's value and a model's speed as targets, so that `to(blend, { value: 1 })` is a motion like any other. The engine
// reads each straight from its target, within the step.
import { InbetweenError } from '../../engine/errors';
import { MAX_SPEED, MAX_VALUE, Type } from '../../engine/exports';
import { isObject, type Handle, type Playable, type Target } from '../../host';
import type { Link } from '../../host/target';
import { checkNumber } from './options';
import type { RigEngine } from './exports';

/** Rounding to a float, or an easing that overshoots, can pass a limit. */
const clamp = (number: number, least: number, most: number): number => Math.max(least, Math.min(number, most));

interface Rigged {
  readonly engine: RigEngine;
  readonly stage: Playable['stage'];
  readonly rig: number;
  markChanged(): void;
  showAtOnce(): void;
}

/** Throws unless a value has one number, or with `isPlanar` two. */
export function checkBlendValue(value: unknown, isPlanar: boolean): void {
  if (!isPlanar) {
    checkNumber('value', value, -MAX_VALUE, MAX_VALUE);
  } else if ((value as number[] | undefined)?.length === 2) {
    checkNumber('value', (value as number[])[0], -MAX_VALUE, MAX_VALUE);
    checkNumber('value', (value as number[])[1], -MAX_VALUE, MAX_VALUE);
  } else {
    throw new InbetweenError('value', `value: a blend in two dimensions takes a point such as [0, 1], not ${isObject(value) && 'x' in value ? 'a vector' : String(value)}`, { property: 'value' });
  }
}

export class BlendValue implements Target {
  readonly key = 'value';
  readonly live = true;
  /** Exists while a motion on the value is in the engine, even one that has ended. */
  private link: Link | undefined = undefined;

  constructor(
    private readonly blend: Playable, private readonly player: Rigged, readonly type: Type.Number | Type.Vec2, private readonly numbers: Float64Array,
  ) {}

  get owner(): Handle {
    return this.blend.handle!;
  }

  get(): number | number[] {
    return this.type === Type.Vec2 ? [...this.numbers] : this.numbers[0];
  }

  /** Returns whether the value has changed. A game sets it at each frame, so this allocates nothing. */
  set(value: unknown): boolean {
    const { numbers } = this;
    if (this.type === Type.Number) {
      checkBlendValue(value, false);
      if (value === numbers[0]) return false;
      numbers[0] = value as number;
    } else {
      const point = value as number[];
      // A number that is passed to a function may be boxed, so only a wrong point goes to the full check.
      const isNumeric = point?.length === 2 && typeof point[0] === 'number' && typeof point[1] === 'number';
      if (!(isNumeric && Math.abs(point[0]) <= MAX_VALUE && Math.abs(point[1]) <= MAX_VALUE)) checkBlendValue(value, true);
      if (point[0] === numbers[0] && point[1] === numbers[1]) return false;
      numbers[0] = point[0];
      numbers[1] = point[1];
    }
    this.send();
    if (this.link) this.player.stage.writer.read(this.link);
    this.player.showAtOnce();
    return true;
  }

  linked(link: Link): void {
    const { owner } = this;
    if (owner.movedNumbers?.has(link)) return;
    owner.stage.residency.wake(owner.root);
    (owner.movedNumbers ??= new Set()).add(link);
    this.link = link;
    this.send();
  }

  unlinked(link: Link): void {
    this.owner.movedNumbers?.delete(link);
    this.link = undefined;
  }

  read(floats: Float32Array): void {
    floats.set(this.numbers);
  }

  write(floats: Float32Array): void {
    this.numbers[0] = clamp(floats[0], -MAX_VALUE, MAX_VALUE);
    if (this.type === Type.Vec2) this.numbers[1] = clamp(floats[1], -MAX_VALUE, MAX_VALUE);
    this.send();
  }

  private send(): void {
    const { blend, numbers, player: { engine, stage, rig } } = this;
    engine.sync().f64.set(numbers, engine.resultsAt);
    engine.wasm.rig_set_point(stage.pointer, rig, blend.index, blend.generation, this.link?.id ?? -1);
  }
}

export class ModelSpeed implements Target {
  readonly type = Type.Number;
  readonly key = 'speed';
  readonly live = true;
  value = 1;
  /** Exists while a motion animates the speed. */
  link: Link | undefined = undefined;

  constructor(readonly owner: Rigged) {}

  /** `driver` is the index of the engine's target that gives the speed from now on. */
  set(speed: number, driver = -1): void {
    const { engine, stage, rig } = this.owner;
    if (rig) engine.check(engine.wasm.rig_set_speed(stage.pointer, rig, speed, driver), 'speed');
    this.value = speed;
    this.owner.markChanged();
  }

  linked(link: Link): void {
    if (link !== this.link) this.set(this.value, link.id);
    this.link = link;
  }

  unlinked(): void {
    this.link = undefined;
  }

  read(floats: Float32Array): void {
    floats[0] = this.value;
  }

  write(floats: Float32Array): void {
    this.value = clamp(floats[0], 0, MAX_SPEED);
    this.owner.markChanged();
  }
}
