// What a handle controls: one motion in the engine, with whatever that motion moves. Playables form a tree, as the
// engine's clocks do. A playable can be closed and opened again, so that a handle at rest holds no wasm memory.
import { Command, Flag, Info } from '../engine/exports';
import { commandMotion, describeMotion, statusOf, type MotionOptions } from '../engine/world';
import type { Handle } from './handle';
import type { Originals } from './originals';
import type { Stage } from './stage';
import type { PropertyBinding, Target } from './target';

/** What the engine knows of a motion beyond its definition: see src/motion/saved_state.h. */
export type SavedState = number[];

const NO_CHILDREN: Playable[] = [];
const IDLE: MotionOptions = { idle: true };

export function flagsOf({ paused, idle }: MotionOptions): number {
  return (paused ? Flag.Paused : 0) | (idle ? Flag.Idle : 0);
}

function markRemoved(playable: Playable): void {
  playable.removed = true;
  playable.saved = undefined;
}

export abstract class Playable {
  /** Its motion in the engine. The index is negative while it is closed. */
  index = -1;
  generation = 0;
  parent: Playable | undefined = undefined;
  /** In the order in which they were placed. */
  children = NO_CHILDREN;
  /** The parent's time at which it starts. */
  at = 0;
  /** The handle that hears its events, if it has one of its own. */
  handle: Handle | undefined = undefined;
  saved: SavedState | undefined = undefined;
  /** Whether it has been closed for good. */
  removed = false;

  /** Whether it is a timeline. */
  declare readonly isTimeline?: boolean;
  /** As a child: its own time at `at`, and the parent's time after which it is cut off. */
  declare readonly phase?: number;
  declare readonly cutoff?: number;
  /** The object that `animator.stop` finds it by, and the first of the properties that it moves. */
  declare readonly root?: object;
  declare readonly binding?: PropertyBinding;
  /** The types of the events that it gives through `stage.queueEvent`. */
  declare readonly eventTypes?: readonly string[];
  /** Whether it gives `end` events of its own, in place of its clock's. */
  declare readonly queuesEnds?: boolean;
  /** A blend's value. `set` returns whether the value has changed, and the caller sees to writing the result. */
  declare readonly blendValue?: Target & { get(): unknown; set(value: unknown): boolean };

  constructor(readonly stage: Stage) {}

  /**
   * Runs before it is opened, and before each command that starts a run or jumps. It reads the host's values, which
   * may run the user's code. With `begins`, a new run is about to begin.
   */
  prepare(_begins: boolean): void {}

  /** Adds its motion to the engine, and then calls `opened`. */
  abstract open(options: MotionOptions): void;

  /** Frees what `prepare` and `open` took. Its motion has left the engine. */
  protected release(): void {}

  /** Whether it must stay in the engine though it does not tick. When that ceases to be so, call the handle's `review`. */
  get pinned(): boolean {
    return this.children.some((child) => child.pinned);
  }

  /** Whether the animator's revert has taken what it moves, and `prepare` can take that back. */
  get canRetake(): boolean {
    return false;
  }

  /** Whether all that it moved has been disposed of, though its clock is still there. */
  get isDisposed(): boolean {
    return this.children.length > 0 && !this.isTimeline && this.children.every((child) => child.isDisposed);
  }

  /** Its outermost ancestor, or itself. */
  get outermost(): Playable {
    return this.parent?.outermost ?? this;
  }

  /** The speed that its definition gives. In a group, the first member's speed is the group's. */
  get ownSpeed(): number | undefined {
    return undefined;
  }

  /** Runs after each command to its handle, or to a timeline above that handle, before the targets are written. */
  commanded?(command: Command): void;
  /** Takes the argument of the handle's `seek`. Returns the time to seek to, or undefined if it has done the seeking. */
  seek?(position: unknown): number | undefined;
  /** Takes the argument of the handle's `setSpeed`. */
  setSpeed?(speed: unknown): void;
  /** Hears its motion's events in place of a handle. */
  receive?(time: number, count: number, direction: number): void;
  /** Records, for `animator.revert`, what it is about to move other than through its bindings. */
  noteOriginals?(originals: Originals): void;
  /** Runs when a seek is complete. `from` is its time before that seek. */
  sought?(from: number): void;
  /** Why it cannot be added to a timeline now, if there is a reason. */
  timelineRefusal?(): string | undefined;
  /** Runs before a timeline adopts it. Its `at` has been set. */
  joining?(timeline: Playable): void;
  /** Throws if it cannot be given this weight. */
  checkWeight?(weight: number): void;
  /** Runs, on a timeline, before its first use since the animator's revert. */
  renew?(): void;
  /** Hears that other motions have taken its place, even if it had ended. */
  onDisplaced?(): void;
  /** Places an open child on its own clock. */
  place?(child: Playable): void;

  /** Takes its motion's id from the results of the export that has just added that motion. */
  protected opened(): void {
    const { stage } = this;
    this.index = stage.engine.result(0) | 0;
    this.generation = stage.engine.result(1) | 0;
    stage.register(this);
  }

  /** Applies the options of `open` to a motion that was added idle. */
  protected start({ time = 0, speed = 1, paused, idle }: MotionOptions): void {
    const { stage } = this;
    if (speed !== 1) commandMotion(stage, this, Command.SetSpeed, 'speed', speed);
    if (paused) commandMotion(stage, this, Command.Pause, 'pause');
    if (!idle) commandMotion(stage, this, Command.Restart, 'begin');
    if (!idle && time) commandMotion(stage, this, Command.Seek, 'time', time);
  }

  /** Opens it as a child of a parent that is open. */
  openIn(parent: Playable): void {
    const speed = parent.isTimeline ? this.ownSpeed : undefined;
    this.open(speed === undefined ? IDLE : { idle: true, speed });
    parent.place!(this);
  }

  /** Takes it and its descendants out of the engine. */
  close(removesMotion = true): void {
    const { stage } = this;
    if (this.index >= 0) {
      if (removesMotion) stage.engine.wasm.motion_command(stage.pointer, this.index, this.generation, Command.Remove, 0);
      stage.unregister(this);
    }
    // A child that was opened and never placed did not go with its parent.
    for (const child of this.children) child.close(!child.parent);
    this.index = -1;
    this.release();
  }

  /** Closes it for good. */
  remove(): void {
    this.close();
    this.visit(markRemoved);
  }

  /** Removes a child from its group or timeline, which may have been saved. */
  detach(): void {
    const { handle } = this.outermost;
    if (handle?.status) this.stage.residency.wake(handle);
    this.remove();
  }

  /** Calls `visitor` for each descendant, children before their parents, and then for itself. */
  visit(visitor: (playable: Playable) => void): void {
    for (const child of this.children) child.visit(visitor);
    visitor(this);
  }

  /** Saves the state of its motion and its descendants' motions. Children that have left the engine are forgotten. */
  save(): void {
    const { stage } = this;
    const { engine } = stage;
    if (this.children.length) this.children = this.children.filter((child) => statusOf(stage, child));
    for (const child of this.children) child.save();
    this.handle?.remember();
    const length = engine.wasm.state_save(stage.pointer, this.index, this.generation);
    const { u32 } = engine.sync();
    const saved = new Array<number>(length);
    for (let i = 0, at = engine.wasm.saved_state_address() >>> 2; i < length; i++) saved[i] = u32[at + i] | 0;
    this.saved = saved;
  }

  /** Opens it again as it was saved. It has been prepared. */
  reopen(): void {
    const { engine, address } = this.stage;
    this.open(IDLE);
    this.visit((each) => {
      each.loadState(each.saved!);
      engine.check(engine.wasm.state_restore(address, each.index, each.generation), 'motion');
    });
    this.visit((each) => {
      each.loadState(each.saved!);
      engine.wasm.state_restore_targets(address, each.index, each.generation);
    });
    this.visit((each) => {
      each.saved = undefined;
      each.handle?.reopened();
    });
  }

  /** Copies a saved state to where the engine's `state_restore` exports read it. */
  loadState(saved: SavedState): void {
    const { engine } = this.stage;
    engine.sync().u32.set(saved, engine.wasm.saved_state_address() >>> 2);
  }
}

/** Several playables on one clock: see inb_group_add. */
export class Group extends Playable {
  /** With `sharesWeight`, the members were all given one weight, which becomes the group's so that a handle can replace it. */
  constructor(stage: Stage, members: Playable[], private readonly sharesWeight = false) {
    super(stage);
    this.children = members;
  }

  override get ownSpeed(): number | undefined {
    return this.children[0]?.ownSpeed;
  }

  override prepare(begins: boolean): void {
    for (const member of this.children) member.prepare(begins);
  }

  open(options: MotionOptions): void {
    const { stage, children } = this;
    stage.engine.check(stage.engine.wasm.group_add(stage.address), 'group');
    this.opened();
    for (const member of children) {
      member.parent = undefined;
      member.openIn(this);
    }
    const weight = this.sharesWeight && children.length ? describeMotion(stage, children[0])[Info.Weight] : 1;
    if (weight !== 1) {
      for (const member of children) commandMotion(stage, member, Command.SetWeight, 'weight', 1);
      commandMotion(stage, this, Command.SetWeight, 'weight', weight);
    }
    this.start(options);
  }

  override place(member: Playable): void {
    const { engine, address } = this.stage;
    const { index, generation, at, phase = NaN, cutoff = NaN } = member;
    engine.check(engine.wasm.group_place(address, this.index, this.generation, index, generation, at, phase, cutoff), 'stagger time');
    member.parent = this;
  }
}

/** One playable for all the parts of a call: a group, unless there is a single part that starts at once. */
export function grouped(stage: Stage, parts: Playable[], sharesWeight = true): Playable {
  return parts.length === 1 && parts[0].at === 0 ? parts[0] : new Group(stage, parts, sharesWeight);
}
