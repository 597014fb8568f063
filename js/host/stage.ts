// A world whose motions write to their targets, and call their listeners.
import { InbetweenError } from '../engine/errors';
import { EventKind } from '../engine/exports';
import { hostEngine } from '../engine/host';
import { WorldHandle } from '../engine/world';
import { Writer } from './writer';

/** What else a step has to write, such as instances, and disposing has to free. */
export interface Extra {
  /** Whether it needs frames though the world does not. */
  readonly active?: boolean;
  update(): void;
  dispose(): void;
}

/** What the events of one of the world's motions go to. */
export interface Receiver {
  /** Its run is over. This comes before any listener is called. */
  close?(): void;
  receive(kind: EventKind, index: number): void;
  readonly parts?: readonly Rooted[];
}

/** What hears of every step while it runs. */
export interface Stepper {
  beforeStep?(): void;
  afterStep?(): void;
}

/** One of the engine's motions, and the object that it was started on. */
export interface Rooted {
  readonly root: object;
  readonly index: number;
  readonly generation: number;
}

/** A chain of motions, each begun by the end of the last, catches up by this many links in one step. */
const MOST_ROUNDS = 256;

export class Stage extends WorldHandle {
  readonly writer: Writer;
  /** By the index of a motion, while it runs. One that is at rest is left out, so that it can be collected. */
  readonly receivers: (Receiver | undefined)[] = [];
  readonly steppers = new Set<Stepper>();
  readonly extras = new Set<Extra>();
  /** The handles that it counts as its own. */
  held = 0;
  /** Whether a motion has been begun in the past, and so has events to catch up on. */
  behind = false;
  /** Whether finite motions are to jump to their ends, and endless ones to hold. */
  reduced = false;
  /** Whether anything has listened for `step`. Until then those events are dropped, as each handle is a cache miss. */
  hearsSteps = false;
  /** The exact ms of the event that is being received. As an argument it would be boxed. */
  eventTime = NaN;
  /** Called after each command. */
  commanded: (() => void) | undefined = undefined;

  /** The last step's events, three entries each: adding a motion would move the engine's own list. */
  private readonly events: (Receiver | number)[] = [];
  /** Their times, apart, since among objects each would be boxed. */
  private readonly eventTimes: number[] = [];
  private stepping = false;
  /** The running parts by their roots, from the first time that anything asks. */
  private byRoot: Map<object, Set<Rooted>> | undefined = undefined;

  constructor(time?: number, WriterClass = Writer) {
    super(hostEngine(), time, 'the animator');
    this.writer = new WriterClass(this);
  }

  override get count(): number {
    return this.pointer && this.held;
  }

  get active(): boolean {
    return !!this.engine.wasm.world_is_active(this.pointer) || (this.extras.size > 0 && [...this.extras].some(({ active }) => active));
  }

  step(delta: number): void {
    this.prepare(delta, true);
    this.engine.check(this.engine.wasm.world_step(this.address, delta), 'step');
    this.deliver();
  }

  advance(time: number): void {
    this.prepare(time, false);
    this.engine.check(this.engine.wasm.world_advance(this.address, time), 'advance');
    this.deliver();
  }

  setReceiver(index: number, receiver: Receiver | undefined): void {
    const { receivers } = this;
    // Filled in order, the array stays dense.
    while (receivers.length < index) receivers.push(undefined);
    receivers[index] = receiver;
  }

  /** Notes that parts have begun to run, or have ceased to. */
  track(parts: readonly Rooted[], running: boolean): void {
    const { byRoot } = this;
    if (!byRoot) return;
    for (const part of parts) {
      const set = byRoot.get(part.root) ?? new Set();
      if (running) byRoot.set(part.root, set.add(part));
      else if (set.delete(part) && !set.size) byRoot.delete(part.root);
    }
  }

  partsOn(root: object): Rooted[] {
    if (!this.byRoot) {
      this.byRoot = new Map();
      for (const receiver of this.receivers) this.track(receiver?.parts ?? [], true);
    }
    return [...(this.byRoot.get(root) ?? [])];
  }

  /** Ahead of a command: gives the world's address, or throws if it has been disposed of. */
  enter(): number {
    this.writer.setAside();
    return this.address;
  }

  /** After a command: writes what it changed, and throws whatever a target threw. */
  leave(): void {
    const { errors } = this.writer;
    const known = errors.length;
    this.settle();
    this.commanded?.();
    if (errors.length > known) throw combined(errors.splice(known));
  }

  /** Calls the user's code within a step, which keeps what it throws until it is complete. */
  guard<T>(listener: (event: T) => void, event: T): void {
    try {
      listener(event);
    } catch (error) {
      this.writer.errors.push(error);
    }
  }

  override dispose(): void {
    if (!this.pointer) return;
    this.enter();
    for (const extra of this.extras) extra.dispose();
    super.dispose();
    for (const receiver of this.receivers.slice()) receiver?.close?.();
  }

  private settle(): void {
    const { wasm } = this.engine;
    this.writer.flush();
    for (let index; (index = wasm.world_next_replaced(this.pointer)) >= 0; ) this.receivers[index]?.close?.();
  }

  private prepare(time: number, fromNow: boolean): void {
    if (this.stepping) throw new InbetweenError('time', 'a step cannot begin inside another');
    if (this.steppers.size) for (const stepper of this.steppers) stepper.beforeStep?.();
    this.writer.readWatched(time, fromNow);
  }

  /** Whatever the user's code throws, the step is finished first. */
  private deliver(): void {
    const { errors } = this.writer;
    this.stepping = true;
    try {
      for (let round = 1; ; round++) {
        this.behind = false;
        this.deliverRound();
        if (!this.behind || !this.pointer || round === MOST_ROUNDS) break;
        this.engine.wasm.world_step(this.pointer, 0);
      }
    } finally {
      this.stepping = false;
    }
    if (errors.length) throw combined(errors.splice(0));
  }

  private deliverRound(): void {
    const { events } = this;
    const count = this.gatherEvents();
    this.settle();
    for (let i = 0; i < count; i += 3) if (events[i + 1] === EventKind.End) (events[i] as Receiver).close?.();
    if (this.extras.size) for (const extra of this.extras) this.guard(update, extra);
    if (this.steppers.size) for (const stepper of [...this.steppers]) stepper.afterStep?.();
    for (let i = 0; i < count; i += 3) {
      this.eventTime = this.eventTimes[i / 3];
      const kind = events[i + 1] as EventKind;
      if (kind !== EventKind.Step || this.hearsSteps) (events[i] as Receiver).receive(kind, events[i + 2] as number);
      events[i] = 0;
    }
  }

  private gatherEvents(): number {
    const { events, pointer } = this;
    const { wasm, u32, f64 } = this.engine.sync();
    const first = wasm.world_events(pointer) >>> 2;
    const total = wasm.list_length();
    const times = wasm.world_event_times(pointer) >>> 3;
    let count = 0;
    for (let i = 0, at = first; i < total; i++, at += 4) {
      const receiver = this.receivers[u32[at]];
      if (!receiver) continue;
      this.eventTimes[count / 3] = f64[times + i];
      events[count++] = receiver;
      events[count++] = u32[at + 2];
      events[count++] = u32[at + 3];
    }
    return count;
  }
}

function update(extra: Extra): void {
  extra.update();
}

function combined(errors: unknown[]): unknown {
  return errors.length > 1 ? new AggregateError(errors, `${errors.length} errors in one step`) : errors[0];
}
