// A stage is a world whose motions write to the host's objects and call listeners.
import { InbetweenError } from '../engine/errors';
import { EventKind, EventLayout, EVENTS } from '../engine/exports';
import { hostEngine } from '../engine/host';
import { WorldHandle } from '../engine/world';
import type { Handle } from './handle';
import type { Originals } from './originals';
import type { Playable } from './playable';
import { Residency } from './residency';
import { Writer } from './writer';

/** What a stage writes besides its targets, such as instances or models, and frees when it is disposed of. */
export interface Extension {
  /** Whether it needs frames though the world does not. */
  readonly active?: boolean;
  /** Runs before each step, to tell the engine what the host has changed. */
  beforeStep?(): void;
  /** Runs in each step, after the targets are written and before any listener. It may queue events. */
  update(): void;
  /** Runs after each command, once the targets are written. */
  commanded?(): void;
  /** Runs after each step and each command, once every extension has written its values. */
  constrain?(): void;
  /** These run in `animator.revert`, once the motions have been stopped: before and after the values are put back. */
  beforeRevert?(): void;
  afterRevert?(): void;
  dispose(): void;
}

interface QueuedEvent {
  readonly time: number;
  deliver(): void;
}

/** A chain of motions, each begun by the end of the one before, catches up by at most this many links in one step. */
const MOST_ROUNDS = 256;

export class Stage extends WorldHandle {
  readonly residency = new Residency();
  readonly writer: Writer;
  readonly extensions = new Set<Extension>();
  /** The open handles that have an `update` listener. */
  readonly updating = new Set<Handle>();
  /** The resolve function of each `finished` that is waiting. */
  readonly unsettled = new Set<(ended: boolean) => void>();
  /** How many handles with no parent are running. */
  running = 0;
  /** Whether a motion has been begun in the past, and so has events to catch up on. */
  behind = false;
  /** Called after each command. */
  commanded: (() => void) | undefined = undefined;
  /** Only a stage that can be reverted has this. */
  originals: Originals | undefined = undefined;
  /** How many times the whole stage has been reverted. */
  revertCount = 0;
  /** Called with each playable that has got a handle or been added to a timeline, before its values are written. */
  started: ((playable: Playable) => void) | undefined = undefined;
  /** What is added to the world's times to give the times that the user sees. */
  origin = 0;
  /** The open playables, by the index of their motions. */
  readonly playables: (Playable | undefined)[] = [];
  /** The same by their roots, from the first time that anything asks. */
  private byRoot: Map<object, Set<Playable>> | undefined = undefined;
  private queue: QueuedEvent[] = [];
  protected stepping = false;

  constructor(time?: number, WriterClass = Writer) {
    super(hostEngine(), time, 'the animator');
    this.writer = new WriterClass(this, (owner) => this.residency.wakeOn(owner));
  }

  override get count(): number {
    return this.pointer && this.running;
  }

  get worldTime(): number {
    return super.time;
  }

  override get time(): number {
    return this.worldTime + this.origin;
  }

  get active(): boolean {
    return !!this.engine.wasm.world_is_active(this.pointer) || this.hasActiveExtension;
  }

  protected get hasActiveExtension(): boolean {
    for (const { active } of this.extensions) if (active) return true;
    return false;
  }

  step(delta: number): void {
    this.beforeStep(delta, true);
    this.engine.check(this.engine.wasm.world_step(this.address, delta), 'step');
    this.afterStep();
  }

  advance(time: number): void {
    this.beforeStep(time, false);
    this.engine.check(this.engine.wasm.world_advance(this.address, time), 'advance');
    this.afterStep();
  }

  /** A playable has been opened. */
  register(playable: Playable): void {
    const { playables, byRoot } = this;
    const { index, root } = playable;
    // The engine may have removed an earlier motion with this index by itself.
    if (playables[index]) this.unregister(playables[index]);
    // Filled in order, the array stays dense.
    while (playables.length < index) playables.push(undefined);
    playables[index] = playable;
    if (root && byRoot) byRoot.set(root, (byRoot.get(root) ?? new Set()).add(playable));
  }

  unregister(playable: Playable): void {
    const { playables, byRoot } = this;
    const { index, root } = playable;
    if (playables[index] === playable) playables[index] = undefined;
    const siblings = root && byRoot?.get(root);
    if (siblings?.delete(playable) && !siblings.size) byRoot!.delete(root!);
  }

  /** The open playables that were started on an object. */
  playablesOn(root: object): Playable[] {
    if (!this.byRoot) {
      this.byRoot = new Map();
      for (const playable of this.playables) if (playable) this.register(playable);
    }
    return [...(this.byRoot.get(root) ?? [])];
  }

  /** Call it before a command. Returns the world's address, or throws if the stage has been disposed of. */
  enter(): number {
    this.writer.setAside();
    return this.address;
  }

  /** Call it after a command. Writes what the command changed, and throws whatever a target threw. */
  leave(): void {
    const { errors } = this.writer;
    const known = errors.length;
    this.write();
    if (this.extensions.size) for (const extension of this.extensions) extension.commanded?.();
    this.constrain();
    this.commanded?.();
    if (errors.length > known) throw combined(errors.splice(known));
  }

  /** Lets handles at rest leave the engine. Each new handle calls it, so that a loop with no steps stays flat too. */
  tidy(): void {
    if (!this.stepping && !this.writer.writing) this.residency.sweepIfDue(false);
  }

  /** Delivers the events of a command. If a motion has given that command, they join the step's own events. */
  deliverSoon(deliver: () => void): void {
    const { errors, writing } = this.writer;
    const known = errors.length;
    if (this.stepping && writing) this.queue.push({ time: this.worldTime, deliver });
    else deliver();
    if (errors.length > known) throw combined(errors.splice(known));
  }

  /** Queues an event at a world time for the end of this step, if the handle has a listener for it. `more` has fields of its own type. */
  queueEvent(handle: Handle, type: string, index: number, time: number, count: number, more?: object): void {
    if (handle.hears(type)) this.queue.push({ time, deliver: () => handle.emit({ type, motion: handle, index, time: time + this.origin, count, ...more }) });
  }

  /** Calls the user's code within a step. What that code throws is kept until the step is complete. */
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
    for (const extension of this.extensions) extension.dispose();
    super.dispose();
    for (const resolve of this.unsettled) resolve(false);
    for (const collection of [this.unsettled, this.updating, this.extensions, this.byRoot]) collection?.clear();
    this.playables.length = 0;
    this.residency.clear();
    this.writer.clear();
  }

  /** Writes the targets, and then tells the handles that were replaced. */
  private write(): void {
    const { wasm } = this.engine;
    this.writer.flush();
    for (let index; (index = wasm.world_next_replaced(this.pointer)) >= 0; ) {
      const playable = this.playables[index];
      playable?.onDisplaced?.();
      playable?.handle?.replaced();
    }
  }

  private constrain(): void {
    if (this.extensions.size) for (const extension of this.extensions) if (extension.constrain) this.guard(constrain, extension);
  }

  private beforeStep(time: number, fromNow: boolean): void {
    if (this.stepping) throw new InbetweenError('time', 'a step cannot begin inside another');
    if (this.updating.size) for (const handle of this.updating) handle.beforeStep();
    if (this.extensions.size) for (const extension of this.extensions) extension.beforeStep?.();
    this.writer.readWatched(time, fromNow);
  }

  /** Whatever the user's code throws, the step is completed first. */
  private afterStep(): void {
    const { errors } = this.writer;
    this.stepping = true;
    try {
      for (let round = 1; ; round++) {
        this.behind = false;
        this.deliver();
        if (!this.behind || !this.pointer || round === MOST_ROUNDS) break;
        this.engine.wasm.world_step(this.pointer, 0);
      }
    } finally {
      this.stepping = false;
    }
    if (this.pointer && !this.writer.writing) this.residency.sweepIfDue(true);
    if (errors.length) throw combined(errors.splice(0));
  }

  private deliver(): void {
    // A command can move the engine's list of events, so the list is read before any of the user's code runs.
    const events = this.engine.wasm.world_events(this.pointer);
    const ended = this.engine.wasm.list_length() ? this.gatherEvents(events) : NONE;
    const fromClocks = this.takeQueue();
    if (this.updating.size) for (const handle of this.updating) handle.afterStep();
    const updates = this.takeQueue();
    this.write();
    if (this.extensions.size) for (const extension of this.extensions) this.guard(update, extension);
    this.constrain();
    if (ended.length) for (const handle of ended) handle.review();
    if (updates.length) for (const event of updates) event.deliver();
    if (!fromClocks.length && !this.queue.length) return;
    // At one instant, a marker comes before the end of its clip.
    for (const event of [...this.takeQueue(), ...fromClocks].sort((a, b) => a.time - b.time)) event.deliver();
  }

  private takeQueue(): readonly QueuedEvent[] {
    const { queue } = this;
    if (!queue.length) return NONE;
    this.queue = [];
    return queue;
  }

  /** Queues the last step's events, and returns the handles whose runs have ended. */
  private gatherEvents(events: number): readonly Handle[] {
    const { pointer } = this;
    const { wasm, u32, f64 } = this.engine.sync();
    const total = wasm.list_length();
    const times = wasm.world_event_times(pointer) >>> 3;
    const counts = wasm.world_event_counts(pointer) >>> 2;
    const ended: Handle[] = [];
    for (let i = 0, at = events; i < total; i++, at += EventLayout.SIZE) {
      const playable = this.playables[u32[(at + EventLayout.motion) >>> 2]];
      if (!playable || (playable.generation ^ u32[((at + EventLayout.motion) >>> 2) + 1]) !== 0) continue;
      const kind = u32[(at + EventLayout.kind) >>> 2];
      const { handle } = playable;
      if (kind === EventKind.Mark && playable.receive) {
        const [time, count] = [f64[times + i], u32[counts + i]];
        const direction = u32[(at + EventLayout.index) >>> 2] ? -1 : 1;
        this.queue.push({ time, deliver: () => playable.receive!(time + this.origin, count, direction) });
      } else if (handle) {
        if (kind === EventKind.End) {
          const settle = handle.takePromise();
          if (settle) this.queue.push({ time: f64[times + i], deliver: settle });
          ended.push(handle);
          if (playable.queuesEnds) continue;
        }
        this.queueEvent(handle, EVENTS[kind], u32[(at + EventLayout.index) >>> 2], f64[times + i], u32[counts + i]);
      }
    }
    return ended;
  }
}

const NONE: readonly never[] = [];

function update(extension: Extension): void {
  extension.update();
}

function constrain(extension: Extension): void {
  extension.constrain!();
}

function combined(errors: unknown[]): unknown {
  return errors.length > 1 ? new AggregateError(errors, `${errors.length} errors in one step`) : errors[0];
}
