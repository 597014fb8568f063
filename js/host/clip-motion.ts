// A handle on one clip, or on several that share a clock. At rest it leaves wasm memory, and takes a memo with it.
// So nothing waits for the garbage collector, which never runs its finalizers in a loop that does not yield.
import { Command, Flag, Info, State } from '../engine/exports';
import type { MotionOptions } from '../engine/world';
import { Handle, type Member } from './handle';
import { loadMemo, saveMemo, type Memo, type Part } from './part';
import type { Stage } from './stage';

export interface ClipMotionOptions extends MotionOptions {
  /** Read the start when the delay ends. */
  lateStart?: boolean;
  /** When it first gives a value, it stops the other rivals that it wholly covers. */
  rival?: boolean;
}

/** `count` has a motion at rest until it is collected, but for those past this many. */
const MOST_COUNTED = 4096;
let counted = 0;
const collector = new FinalizationRegistry<Stage>((stage) => void (stage.held--, counted--));

export class ClipMotion extends Handle {
  private readonly flags: number;
  /** Of the group, if it has one. */
  private memo: Memo | undefined = undefined;
  private counts = false;
  /** Whether several parts are a group, or a timeline that another can hold. */
  private kind: Flag | 0 = Flag.Group;

  /** Several parts, or one that has a delay in `at`, are a group. */
  constructor(parts: Part | readonly Part[], options: ClipMotionOptions = {}, stage = (parts as Part).stage) {
    super(stage);
    this.parts = Array.isArray(parts) ? parts : [parts as Part];
    this.flags = (options.lateStart ? Flag.LateStart : 0) | (options.rival ? Flag.Rival : 0);
    const spec = this.parts[0]?.spec;
    const { time = 0, speed = spec?.speed ?? 1, paused = spec?.paused, idle } = options;
    stage.enter();
    try {
      this.open(!idle, (paused ? Flag.Paused : 0) | (idle ? Flag.Idle : 0), time, speed);
      if (stage.reduced) this.calm();
      this.finish();
    } catch (error) {
      // The caller never gets a motion to remove.
      this.free();
      this.review();
      throw error;
    }
  }

  /** Has its next run start where the last one of `earlier` did, if the target still holds what that left. */
  inherit(earlier: ClipMotion): this {
    const [part] = earlier.parts;
    const memo = earlier.asleep ? part.memo! : saveMemo(this.world, part.index);
    this.prepare(false, false);
    loadMemo(this.world, this.index, memo, true);
    this.review();
    return this;
  }

  /** Writes its present values again, as for a target that has only now become ready. */
  show(): void {
    this.world.enter();
    for (const part of this.parts) part.republish();
    this.world.leave();
  }

  /** Makes it anew as a timeline, since none can hold a group. */
  ungroup(): void {
    const { speed, weight } = this;
    if (this.running) this.setRunning(false);
    this.free();
    this.kind = 0;
    this.open(true, Flag.Idle, 0, speed);
    this.keepWeight(weight);
  }

  override prepare(begins: boolean, reads: boolean): void {
    if (this.asleep) return this.wake(begins);
    if (reads) for (const part of this.parts) part.link(begins);
  }

  protected override setRunning(running: boolean): void {
    super.setRunning(running);
    if (this.counts && !this.parent) this.world.held += running ? -1 : 1;
    // A group's first member speaks for its repeats and keys.
    const first = this.parts[0];
    if (!this.grouped || !first || first.index < 0) return;
    this.world.setReceiver(first.index, running ? { receive: (kind, index) => kind && this.receive(kind, index) } : undefined);
  }

  protected override wrote(from: number, to: number): boolean {
    const { engine, pointer } = this.world;
    if (!this.grouped || this.asleep) return super.wrote(from, to);
    return this.parts.some(({ index, generation, at }) =>
      to > at && engine.wasm.motion_describe(pointer, index, generation) && engine.result(0) > 0 && from < at + engine.result(Info.Duration));
  }

  protected override rest(): void {
    if (this.asleep) return;
    const { world, parts } = this;
    const info = this.snapshot();
    if (this.grouped) this.memo = saveMemo(world, this.index);
    for (const part of parts) part.memo = saveMemo(world, part.index);
    this.free();
    this.asleep = info;
    if (this.counts || this.flags & Flag.LateStart) return;
    // One that has never run is waiting for whoever holds it.
    this.counts = counted < MOST_COUNTED || (info[Info.Count] === State.Idle && !info[Info.Touched]);
    if (!this.counts) return;
    collector.register(this, world, this);
    counted++;
    world.held++;
  }

  /** Stops counting it while it rests. */
  override forget(): void {
    if (!this.counts) return;
    collector.unregister(this);
    counted--;
    if (!this.running) this.world.held--;
    this.counts = false;
  }

  get grouped(): boolean {
    return this.parts.length !== 1 || this.parts[0].at !== 0;
  }

  protected override get members(): readonly Member[] {
    return this.grouped ? this.parts : super.members;
  }

  private open(begins: boolean, flags: number, time: number, speed: number): void {
    const { world, parts } = this;
    const { engine } = world;
    for (const part of parts) part.link(begins);
    if (!this.grouped) {
      parts[0].open(flags | this.flags, time, speed);
      ({ index: this.index, generation: this.generation } = parts[0]);
      return;
    }
    engine.check(engine.wasm.timeline_add(world.address, flags | this.kind | Flag.Idle, speed, 0, 0, 0), 'speed');
    this.index = engine.result(0) | 0;
    this.generation = engine.result(1) | 0;
    let weight = 1;
    for (const part of parts) {
      part.open(Flag.Idle | this.flags);
      // The call's weight is the group's, so that setting the handle's replaces it.
      if (part === parts[0] && engine.wasm.motion_describe(world.pointer, part.index, part.generation)) weight = engine.result(Info.Weight);
      if (weight !== 1) engine.wasm.motion_command(world.pointer, part.index, part.generation, Command.SetWeight, 1);
      engine.check(engine.wasm.timeline_place(world.pointer, this.index, part.index, part.at), 'stagger time');
    }
    if (weight !== 1) this.keepWeight(this.ownWeight ?? weight);
    if (!(flags & Flag.Idle)) engine.check(engine.wasm.motion_command(world.pointer, this.index, this.generation, Command.Restart, 0), 'to');
  }

  private wake(begins: boolean): void {
    const { world, asleep } = this;
    this.asleep = undefined;
    try {
      this.open(begins, Flag.Idle, 0, 1);
      if (this.memo) loadMemo(world, this.index, this.memo);
      for (const part of this.parts) loadMemo(world, part.index, part.memo!);
      if (this.ownWeight !== undefined) this.keepWeight(this.ownWeight);
    } catch (error) {
      this.free();
      this.asleep = asleep;
      throw error;
    }
  }
}
