// A handle on one call that aims arrays, or parts of instances. The engine gives each of those a clock.
import type { Engine } from '../../engine/engine';
import { InbetweenError } from '../../engine/errors';
import { Command, Flag, Info, State, Status, Type, type FullExports } from '../../engine/exports';
import { timingOf, valueRecipe } from '../../engine/recipe';
import { isNumber } from '../../engine/values';
import { Handle, isObject, type Loose, type Part as ClipPart, type Stage } from '../../host';
import { warn, type ToOptions } from '../../host/calls';
import type { Member } from '../../host/handle';
import { delaysOf } from '../../host/stagger';
import { refuse, type Ends } from './ends';

const enum AimFlag { One = 1, Backwards = 2, Quaternions = 4 }

export interface BulkStage extends Stage {
  /** The holders that a command may have changed, and so are to be written after each. */
  readonly awake: Set<Holder>;
}

/** What a call asks of one array, or of one part of instances. */
export interface Order extends Ends {
  holder: Holder;
  /** The id of the array, or of the instances. */
  owner: number;
  path: string;
  first: number;
  count: number;
  /** What the host has: an array's own numbers, or a mesh's colours. */
  held?: Float32Array;
  colors?(): number;
}

/** With more handles than this, those that have lost their elements hear of it at the next step. */
const FEW_HANDLES = 32;

/** An array or instances, with the handles that may have elements there. */
export class Holder {
  readonly handles = new Set<BulkMotion>();
  private unswept = 0;

  constructor(readonly write: () => void) {}

  /** Some of them may have been left with none. */
  lose(): void {
    const { size } = this.handles;
    if (2 * ++this.unswept > size || size <= FEW_HANDLES) this.sweep();
  }

  sweep(always = false): void {
    if (!always && !this.unswept) return;
    this.unswept = 0;
    for (const handle of this.handles) if (!handle.hasElements(this)) this.handles.delete(handle);
  }
}

interface Clock {
  holder: Holder;
  index: number;
  generation: number;
}

export function checkValues(values: unknown): Loose {
  if (isObject(values) && !Array.isArray(values)) return values;
  throw new InbetweenError('argument', `the values are ${String(values)}, not an object such as { position: [0, 1, 0] }`);
}

export class BulkMotion extends Handle {
  declare readonly world: BulkStage;
  private clocks: Clock[] = [];
  /** Its info when it was last looked at, which it keeps as `asleep` once later calls have taken all that it had. */
  private last: number[] = [];

  /** `orders` is asked again if it is begun once it has lost its elements. `parts` are the call's other values. */
  constructor(
    stage: BulkStage, private readonly orders: () => Order[], parts: readonly ClipPart[],
    private readonly options: ToOptions | undefined, private readonly backwards: boolean, private readonly ownOptions: string[] = [],
  ) {
    super(stage);
    this.parts = parts;
    this.open();
  }

  /** Lets go of everything if it has none anywhere. */
  hasElements(holder?: Holder): boolean {
    const { engine, pointer } = this.world;
    this.clocks = this.clocks.filter(({ index, generation }) => engine.wasm.motion_state(pointer, index, generation));
    if (!this.clocks.length && this.index >= 0 && !(this.parts.length && (this.running || this.parent))) {
      super.free();
      this.asleep = this.last;
      this.review();
    }
    return this.clocks.some((clock) => clock.holder === holder);
  }

  /** Stops only what it moves there. */
  stopIn(holder: Holder): void {
    for (const clock of this.clocks) if (clock.holder === holder) this.tell(clock, Command.Stop);
    this.finish();
  }

  override review(): void {
    const { engine, pointer } = this.world;
    const state = engine.wasm.motion_state(pointer, this.index, this.generation);
    if (state) (this.last = this.snapshot())[Info.Count] = state === State.Finished ? state : State.Idle;
    super.review();
  }

  override command(command: Command, what: string, number?: number): void {
    this.hasElements();
    if (command === Command.SetWeight && number !== 1) refuse('weight', 'a motion in bulk has none');
    if (this.asleep && command <= Command.Restart) this.open();
    else if (!this.asleep || command === Command.Seek || command >= Command.BeginAt) super.command(command, what, number);
  }

  override prepare(begins: boolean, reads: boolean): void {
    if (this.asleep) throw new InbetweenError('handle', 'later calls have taken all that this motion moved, so it can only be restarted');
    for (const { holder } of this.clocks) this.world.awake.add(holder);
    if (reads) for (const part of this.parts) part.link(begins);
  }

  protected override get members(): readonly Member[] {
    return this.clocks[0]?.index === this.index ? super.members : [...this.clocks, ...this.parts];
  }

  protected override setRunning(running: boolean): void {
    super.setRunning(running);
    // Where there are several, the first speaks for their repeats and keys.
    const [first] = this.clocks;
    if (!first || first.index === this.index) return;
    const { engine, pointer } = this.world;
    const receive: Handle['receive'] = (kind, index) =>
      void (kind && engine.wasm.motion_state(pointer, first.index, first.generation) && this.receive(kind, index));
    if (engine.wasm.motion_state(pointer, first.index, first.generation)) this.world.setReceiver(first.index, running ? { receive } : undefined);
  }

  /** Its other values may have gone on after its elements were taken. */
  protected override rest(): void {
    if (!this.clocks.length) this.hasElements();
  }

  protected override free(): void {
    for (const { holder } of this.clocks.splice(0)) holder.handles.delete(this);
    super.free();
  }

  private tell({ index, generation }: Clock | this, command: Command, number = 0): Status {
    return this.world.engine.wasm.motion_command(this.world.pointer, index, generation, command, number);
  }

  private open(): void {
    const { world, parts, options } = this;
    const engine = world.engine as Engine<FullExports>;
    const { wasm } = engine;
    world.enter();
    const timing = timingOf(options, ['stagger', ...this.ownOptions]);
    if (options?.composite === 'add' || (options?.weight ?? 1) !== 1 || options?.velocity != null) {
      throw new InbetweenError('unsupported', 'a motion in bulk takes no weight or velocity, and cannot add');
    }
    const orders = this.orders();
    const stagger = options?.stagger;
    const delays = new Map<number, Float64Array>();
    for (const { count } of orders) if (stagger != null && !delays.has(count)) delays.set(count, delaysOf(engine, stagger, count));
    // The user's code has now run, and may have disposed of the animator.
    const address = world.enter();
    const curve = valueRecipe(timing, 'value', 1, false).build(engine, Type.Number);
    const blocks: number[] = [];
    const allocate = (size: number): number => blocks[blocks.push(engine.allocate(size)) - 1];
    const put = (path: string, numbers: ArrayLike<number>, whose: string): number => {
      const block = allocate(4 * numbers.length);
      engine.f32.set(numbers, block >>> 2);
      if (wasm.floats_allowed(block, numbers.length)) return block;
      const index = Array.from(numbers, Math.fround).findIndex((number) => !isNumber(number));
      return refuse(path, `${whose} ${String(numbers[index])} at index ${index}, not a finite number within 1e30`);
    };

    // All that can fail comes first, so that a failed call has changed nothing.
    const aims: number[] = [];
    const clocks: Clock[] = [];
    const held: number[] = [];
    const { asleep } = this;
    try {
      orders.forEach(({ holder, owner, part, path, first, count, width, numbers, held: own }) => {
        const delaysAt = delays.size ? allocate(8 * count) : 0;
        if (delaysAt) engine.f64.set(delays.get(count)!, delaysAt >>> 3);
        const flags = (numbers.length === width ? AimFlag.One : 0) | (this.backwards ? AimFlag.Backwards : 0) | (part >= 0 && width === 4 ? AimFlag.Quaternions : 0);
        held.push(own ? put(path, own, 'the target has') : 0);
        engine.check(wasm.aim_prepare(owner, part, first, count, put(path, numbers, 'the value has'), flags, curve.address, delaysAt), path);
        const [index, generation, aim] = engine.results(3);
        clocks.push({ holder, index, generation });
        aims.push(aim);
      });
      if (clocks.length === 1 && !parts.length) {
        ({ index: this.index, generation: this.generation } = clocks[0]);
      } else {
        engine.check(wasm.timeline_add(address, Flag.Idle | (parts.length ? Flag.Group : 0), 1, 0, 0, 0), 'to');
        [this.index, this.generation] = engine.results(2);
        for (const part of parts) part.link(true);
        for (const part of parts) part.open(Flag.Idle | Flag.LateStart);
        for (const { index, at = 0 } of [...clocks, ...parts] as Member[]) engine.check(wasm.timeline_place(address, this.index, index, at), 'to');
      }
      engine.check(this.tell(this, Command.SetSpeed, curve.spec.speed), 'speed');
      const colors = orders.map((order) => order.colors?.());
      orders.forEach(({ owner, part }, i) => wasm.aim_commit(owner, part, aims[i], colors[i] ?? held[i]));
    } catch (error) {
      this.tell(this, Command.Remove);
      super.free();
      this.asleep = asleep;
      for (const aim of aims) wasm.aim_free(aim);
      throw error;
    } finally {
      for (const block of blocks) wasm.release(block);
      wasm.clip_release(curve.address);
    }

    warn(curve);
    this.clocks = clocks;
    this.asleep = undefined;
    for (const { holder } of clocks) holder.lose();
    for (const { holder } of clocks) holder.handles.add(this);
    this.tell(this, Command.Restart);
    if (curve.spec.paused) this.tell(this, Command.Pause);
    if (world.reduced) this.calm();
    // Instances that have only been aimed are as they were, and there may be a call for each.
    for (const { holder, held: own } of orders) if (own || this.backwards || world.reduced || !this.duration) world.awake.add(holder);
    this.finish();
  }
}
