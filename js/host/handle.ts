// What the user holds of a motion: its commands, its listeners and its promise.
import { InbetweenError } from '../engine/errors';
import { Command, EventKind, EVENTS, Info, State } from '../engine/exports';
import { warnOfUnknown } from '../engine/recipe';
import { MotionHandle, progressOf, type MotionControls, type Progress } from '../engine/world';
import type { Part } from './part';
import type { Receiver, Stage, Stepper } from './stage';
import type { Target } from './target';

export interface MotionEvent {
  /**
   * `repeat` is for a finite loop, `key` needs `frameEvents`, and `step` is for a sequence. `update` comes after
   * each step in which the motion wrote something.
   */
  type: 'end' | 'repeat' | 'key' | 'step' | 'update';
  motion: Motion;
  /** The cycles that ended, the key that was passed, or the step that began. */
  index: number;
  /** The exact ms on the animator's clock at which it happened. */
  time: number;
}

export type Listener = (event: MotionEvent) => void;

export interface Motion extends MotionControls {
  /** True at the end of the present run, or false if it is stopped, replaced or removed first. It never rejects. */
  readonly finished: Promise<boolean>;
  /** How far it is blended with what lies beneath. It can be animated like any number. */
  weight: number;
  /** Starts a run from where the target is, unless one is going. An alternating clip goes the other way. */
  begin(): this;
  /** Starts afresh, even while a run is going. */
  restart(): this;
  /** Listeners are called at the end of a step, when every target has its value. */
  on(type: MotionEvent['type'], listener: Listener): this;
  off(type: MotionEvent['type'], listener: Listener): this;
}

/** One of the engine's motions, which begins `at` ms into another's clock. */
export interface Member {
  readonly index: number;
  readonly generation: number;
  readonly at?: number;
}

const enum Phase { Delay, Active, Gap, Done }

const EVENT_NAMES = ['end=complete=finish=finished=onComplete', 'repeat=loop', 'key=keyframe', 'step', 'update=change=onUpdate'];
const NO_PARTS: readonly Part[] = [];

export class Handle extends MotionHandle implements Motion, Receiver, Stepper {
  /** The engine's motions that have its targets. */
  parts = NO_PARTS;
  /** The timeline that it has been placed on. */
  parent: Handle | undefined = undefined;
  /** Replaced and never changed, so that a listener can add or remove one while they are called. */
  protected listeners: readonly (readonly [string, Listener])[] | undefined = undefined;
  /** Whether the stage knows it as running. */
  protected running = false;
  /** While it is out of the engine: what `info` gives, and then its state. */
  protected asleep: number[] | undefined = undefined;

  /** Once it has been asked for: without that of its timeline, which the engine's includes. */
  protected ownWeight: number | undefined = undefined;

  private ending: { promise: Promise<boolean>; settle(ended: boolean): void } | undefined = undefined;
  private stopped = false;
  /** Whether it is paused only because motion is reduced. */
  private calmed = false;
  /** Its time before the present step. */
  private before = 0;

  constructor(override readonly world: Stage) {
    super(world);
  }

  /** Takes on the motion whose handle the last call left among the results. */
  attach(): this {
    const { engine } = this.world;
    this.index = engine.result(0) | 0;
    this.generation = engine.result(1) | 0;
    this.review();
    return this;
  }

  get finished(): Promise<boolean> {
    const state = this.describe();
    if (state === State.Finished || state === State.None) return Promise.resolve(state === State.Finished);
    if (this.stopped) return Promise.resolve(false);
    let settle!: (ended: boolean) => void;
    return (this.ending ??= { promise: new Promise((resolve) => (settle = resolve)), settle }).promise;
  }

  override get progress(): Progress {
    return progressOf(this.asleep ?? this.snapshot());
  }

  get weight(): number {
    return (this.ownWeight ??= this.info(Info.Weight));
  }

  set weight(weight: number) {
    this.command(Command.SetWeight, 'weight', weight);
    this.ownWeight = weight;
  }

  /** Notes the weight that a fade has come to. Being no command, it costs the step next to nothing. */
  keepWeight(weight: number): void {
    const { engine, pointer } = this.world;
    this.ownWeight = weight;
    engine.wasm.motion_command(pointer, this.index, this.generation, Command.SetWeight, weight);
  }

  begin(): this {
    this.command(Command.Begin, 'begin');
    return this;
  }

  /** Begins as if at the `time` of an event, so that a chain has no seam. */
  beginAt(time: number): this {
    this.world.behind = true;
    this.command(Command.BeginAt, 'begin time', time);
    return this;
  }

  restart(): this {
    this.command(Command.Restart, 'restart');
    return this;
  }

  seek(time: number): this {
    this.command(Command.Seek, 'seek', time);
    return this;
  }

  stop(): this {
    this.command(Command.Stop, 'stop');
    return this;
  }

  remove(): void {
    const { world } = this;
    if (!this.describe()) return;
    world.enter();
    this.forget();
    this.free();
    this.review();
    world.leave();
  }

  on(type: string, listener: Listener): this {
    if (typeof listener !== 'function') throw new InbetweenError('argument', `the listener is ${String(listener)}, not a function`);
    if (!this.hasEvent(type)) warnOfUnknown(type, EVENT_NAMES, 'event');
    this.listeners = [...(this.off(type, listener).listeners ?? []), [type, listener]];
    if (type === 'update' && this.running) this.world.steppers.add(this);
    if (type === 'step') this.world.hearsSteps = true;
    return this;
  }

  off(type: string, listener: Listener): this {
    this.listeners = this.listeners?.filter((entry) => entry[0] !== type || entry[1] !== listener);
    return this;
  }

  /** Its state. Unlike the base class's, it leaves no results. */
  override describe(): State {
    const { engine, pointer } = this.world;
    return (pointer && this.asleep?.[Info.Count]) || engine.wasm.motion_state(pointer, this.index, this.generation);
  }

  override info(field: Info): number {
    if (this.asleep) return this.asleep[field];
    super.describe();
    const { engine } = this.world;
    return field === Info.Fraction && engine.result(Info.Duration) === Infinity ? this.snapshot()[field] : engine.result(field);
  }

  override command(command: Command, what: string, number = 0): void {
    const { world } = this;
    world.enter();
    const state = this.describe();
    if (!state) throw new InbetweenError('handle', `${what}: the motion has been removed`);
    if (this.parent && command !== Command.Stop && command < Command.SetWeight) {
      throw new InbetweenError('value', `${what}: a timeline's child goes by that timeline's clock, so control that`);
    }
    if (command === Command.Stop && state !== State.Running && !this.parent) return;
    const begins = command <= Command.Restart || command === Command.BeginAt;
    try {
      this.prepare(begins, begins || command === Command.Seek || command === Command.Reverse || command === Command.SeekFraction);
      const leader = command === Command.SeekFraction && !isNaN(number) && this.members.length && this.duration === Infinity && this.leader();
      if (leader) super.command(Command.Seek, what, (leader.at ?? 0) + world.engine.wasm.motion_time_at(world.pointer, leader.index, number));
      else super.command(command, what, number);
      if (command === Command.Pause || command === Command.Play) this.calmed = false;
      if (world.reduced) this.calm();
    } finally {
      this.finish();
    }
  }

  /** Tells a listener of the binding's own events too. */
  emit(type: string, index = 0, time = this.world.time, more?: object): void {
    for (const entry of this.listeners ?? []) {
      if (entry[0] === type && this.describe()) this.world.guard(entry[1], { type: type as MotionEvent['type'], motion: this, index, time, ...more });
    }
  }

  receive(kind: EventKind, index: number): void {
    if (this.listeners) this.emit(EVENTS[kind as number], index, this.world.eventTime);
  }

  close(): void {
    this.review();
  }

  beforeStep(): void {
    if (this.world.reduced !== this.calmed) this.calm();
    this.before = this.time;
    if (!this.running) this.world.steppers.delete(this);
  }

  afterStep(): void {
    const { time, before } = this;
    this.before = time;
    if (time !== before && this.wrote(Math.min(time, before), Math.max(time, before))) this.emit('update');
    if (!this.running) this.world.steppers.delete(this);
  }

  /** Acts on the animator's `reduced`. */
  calm(): void {
    const { reduced } = this.world;
    if (this.parent || this.describe() !== State.Running || (this.paused && !this.calmed)) return;
    const { duration } = this;
    if (duration < Infinity && reduced) return this.hurry(duration);
    if (reduced === this.calmed) return;
    this.calmed = reduced;
    super.command(reduced ? Command.Pause : Command.Play, 'pause');
    this.world.steppers.add(this);
  }

  /** Makes the stage's view of it fit its state, and settles its promise if a run is over. */
  review(): void {
    const state = this.describe();
    const running = this.parent ? this.parent.running && state !== State.None : state === State.Running;
    // An idle one that has yet to begin, or to be reached by its timeline, still has its run ahead.
    if (state === State.Idle ? this.running && !running : state !== State.Running) {
      this.ending?.settle(state === State.Finished);
      this.ending = undefined;
    }
    if (running !== this.running) {
      this.stopped = !running && state === State.Idle;
      this.setRunning(running);
    }
    if (!running && state && !this.parent) this.rest();
  }

  /** Gives up a run that it has not begun. */
  protected cancel(): void {
    this.stopped = true;
    this.ending?.settle(false);
    this.ending = undefined;
  }

  /** The engine has placed it on a timeline. */
  join(parent: Handle): void {
    this.forget();
    if (this.running) this.setRunning(false);
    this.parent = parent;
    this.stopped = false;
  }

  /** The motions of one call that share its clock, where there are several. Their cycles are its own. */
  protected get members(): readonly Member[] {
    return NO_PARTS;
  }

  /** All that `info` gives, and then its state. */
  protected snapshot(): number[] {
    const { engine, pointer } = this.world;
    const state = super.describe();
    const info = engine.results(Info.Count + 1);
    info[Info.Count] = state;
    const leader = this.leader();
    if (!leader) return info;
    engine.wasm.motion_describe(pointer, leader.index, leader.generation);
    for (let field = 0; field < Info.Touched; field++) if (field || engine.result(0) !== Phase.Done) info[field] = engine.result(field);
    if (info[Info.Time] < leader.at!) info[0] = Phase.Delay;
    if (info[Info.Duration] === Infinity) info[Info.Fraction] = engine.result(Info.Fraction);
    return info;
  }

  /** The member that is furthest on. One that has been replaced, or waits, is idle, and comes after any other. */
  private leader(): Member | undefined {
    const { engine, pointer } = this.world;
    let leader: Member | undefined;
    let furthest = -Infinity;
    for (const member of this.members) {
      const state = engine.wasm.motion_describe(pointer, member.index, member.generation);
      const reach = Math.min(engine.result(Info.Time), engine.result(Info.Duration)) - (state === State.Idle ? 1e13 : 0);
      if (!state || reach <= furthest) continue;
      leader = member;
      furthest = reach;
    }
    return leader;
  }

  protected setRunning(running: boolean): void {
    const { world } = this;
    this.running = running;
    if (running) world.setReceiver(this.index, this);
    else if (world.receivers[this.index] === this) world.receivers[this.index] = undefined;
    if (!this.parent) world.held += running ? 1 : -1;
    if (!this.parent) world.track(this.parts, running);
    if (running && this.listeners?.some(([type]) => type === 'update')) world.steppers.add(this);
  }

  /** Writes what a command has changed, and only then lets a motion that is over go. */
  protected finish(): void {
    if (!this.running && this.describe() === State.Running) this.review();
    try {
      this.world.leave();
    } finally {
      this.review();
    }
  }

  protected hasEvent(type: string): boolean {
    return type === 'update' || (EVENTS as readonly string[]).includes(type);
  }

  /** Whether it gave a value between two times of its own. */
  protected wrote(_from: number, to: number): boolean {
    return to > 0 && this.progress.phase !== 'delay';
  }

  protected hurry(duration: number): void {
    super.command(Command.Seek, 'seek', this.speed < 0 ? 0 : duration);
  }

  /** Ahead of a command, which may begin a run, or read its targets. */
  prepare(_begins: boolean, _reads: boolean): void {}

  /** One of its own numbers, other than its weight, that the engine must read as a motion moves it. */
  targetOf(_name: string): Target | undefined {
    return undefined;
  }

  /** A command to its timeline has set its clock. */
  moved(): void {}

  /** It no longer needs to be collected, or counted, by itself. */
  forget(): void {}

  /** It is not running, and is on no timeline. */
  protected rest(): void {}

  /** Takes it out of the engine. */
  protected free(): void {
    const { engine, pointer, receivers } = this.world;
    if (!this.asleep) engine.wasm.motion_command(pointer, this.index, this.generation, Command.Remove, 0);
    if (receivers[this.index] === this) receivers[this.index] = undefined;
    for (const part of this.parts) part.close();
    this.asleep = undefined;
    this.index = -1;
  }
}
