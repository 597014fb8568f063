// The one handle class. It gives a playable's clock its commands, and holds that clock's listeners and promise. The
// engine decides everything about timing.
import { InbetweenError } from '../engine/errors';
import { Command, EVENTS, Info, MAX_TIME, State, STATES, StatusBit, type MotionState } from '../engine/exports';
import { flagOf, millisecondsOf } from '../engine/time';
import { warnOfUnknown } from '../engine/unknown';
import { commandMotion, describeMotion, progressOf, statusOf, type MotionOptions, type Progress } from '../engine/world';
import { beginsRun, bringsIntoPlay, controlsClock, readsTargets } from './commands';
import type { Snapshot } from '../shared/format';
import type { Listener, Motion, MotionEvent } from './motion';
import type { Playable } from './playable';
import { isInPlay } from './residency';
import { sharing } from './sharing';
import type { Stage } from './stage';
import type { Link } from './target';

export interface HandleOptions extends MotionOptions {
  /** Stay idle and touch nothing until the first command that plays or seeks, as a `to` that is made paused does. */
  deferred?: boolean;
}

/** After `=` come the names that other libraries use, which get a suggestion. */
const EVENT_NAMES = ['end=complete=finish=finished=onComplete', 'repeat=loop', 'key=keyframe', 'step', 'update=change=onUpdate'];

export class Handle implements Motion {
  readonly stage: Stage;
  /** The timeline that holds this handle; and for a timeline, the handles that it holds. */
  parent: Handle | undefined = undefined;
  children: Set<Handle> | undefined = undefined;
  /** Called when another motion takes its place while it runs. */
  onReplaced: (() => void) | undefined = undefined;
  /** The links of this handle's properties, such as `weight`, that other motions are animating. */
  movedNumbers: Set<Link> | undefined = undefined;
  /** The number of sweeps for which this handle may rest before it is saved: see residency.ts. */
  patience = 0;
  /** The stage's `revertCount` when it last recorded the originals of its values; -1 if it never has. */
  private notedAt = -1;
  /** The list is replaced and never changed, so that a listener can add or remove listeners. */
  private listeners: readonly (readonly [string, Listener])[] | undefined = undefined;
  private pending: { promise: Promise<boolean>; resolve(ended: boolean): void } | undefined = undefined;
  /** For a timeline: the handles within it, at any depth, whose `finished` is waiting. */
  private awaited: Set<Handle> | undefined = undefined;
  /** While its playable is saved: each field of Info, and then the status. */
  private remembered: number[] | undefined = undefined;
  /** Its status when it was last reviewed. */
  private reviewed = 0;
  /** The weight as it was given. The engine rounds it to a float. */
  private exactWeight: number | undefined = undefined;
  /** See HandleOptions. */
  deferred: boolean;
  private cancelled = false;
  /** Its time before the present step, for `update`. */
  private timeBefore = 0;

  /** Prepares and opens the playable. If that fails, the playable is closed, since the caller gets no handle to remove. */
  constructor(readonly playable: Playable, options: HandleOptions = {}) {
    const stage = (this.stage = playable.stage);
    this.deferred = !!options.deferred;
    playable.handle = this;
    try {
      stage.enter();
      if (options.paused && options.paused !== true) options = { ...options, paused: flagOf('paused', options.paused) };
      stage.tidy();
      if (!options.idle) {
        this.notedAt = stage.revertCount;
        stage.originals?.note(playable);
      }
      playable.prepare(!options.idle);
      playable.open(options);
      stage.started?.(playable);
      this.afterCommand(Command.Begin);
    } catch (error) {
      playable.remove();
      this.review();
      throw error;
    }
  }

  /** Its State and StatusBits. */
  get status(): number {
    const { stage, remembered } = this;
    return remembered && stage.pointer && !this.playable.removed ? remembered[Info.Length] : statusOf(stage, this.playable);
  }

  /** Whether it has been removed, or all that it moved has been disposed of. */
  get isGone(): boolean {
    return !this.status || !!this.playable.isDisposed;
  }

  /** The handle of its outermost timeline, or itself. */
  get root(): Handle {
    return this.parent?.root ?? this;
  }

  /** Whether another motion is animating its speed. */
  get isSpeedDriven(): boolean {
    const { movedNumbers } = this;
    return !!movedNumbers?.size && [...movedNumbers].some(({ key }) => key === 'speed');
  }

  get state(): MotionState {
    return STATES[this.status & StatusBit.State];
  }

  get paused(): boolean {
    return !!(this.status & StatusBit.Paused);
  }

  get time(): number {
    const { stage, playable } = this;
    return this.remembered?.[Info.Time] ?? stage.engine.wasm.motion_time(stage.pointer, playable.index, playable.generation);
  }

  get duration(): number {
    return this.info[Info.Duration];
  }

  get progress(): Progress {
    return progressOf(this.info);
  }

  get fraction(): number {
    return this.info[Info.Fraction];
  }

  set fraction(fraction: number) {
    this.command(Command.SeekFraction, 'fraction', fraction);
  }

  get speed(): number {
    return this.info[Info.Speed];
  }

  set speed(speed: number) {
    this.command(Command.SetSpeed, 'speed', speed);
  }

  get weight(): number {
    return this.exactWeight ?? this.info[Info.Weight];
  }

  set weight(weight: number) {
    if (weight !== 1) this.checkWeight(weight);
    this.change(Command.SetWeight, 'weight', () => {
      commandMotion(this.stage, this.playable, Command.SetWeight, 'weight', weight);
      this.exactWeight = weight;
      // The engine reads the weight from its target for as long as any motion has that target, even one that has ended.
      for (const link of this.movedNumbers ?? []) if (link.key === 'weight') this.stage.writer.read(link);
    });
  }

  /** A blend's value. */
  get value(): unknown {
    return this.playable.blendValue?.get();
  }

  /** A game sets it at each frame. It cannot change the motion's status, so it skips the work of a full command. */
  set value(value: unknown) {
    const { blendValue } = this.playable;
    if (!blendValue) throw new InbetweenError('value', 'value: only a blend of clips has one', { property: 'value' });
    this.check(Command.SetWeight, 'value');
    if (blendValue.set(value)) this.stage.leave();
  }

  get finished(): Promise<boolean> {
    const outcome = this.outcome(this.status);
    if (outcome !== undefined) return Promise.resolve(outcome);
    if (!this.pending) {
      let resolve!: (ended: boolean) => void;
      this.pending = { promise: new Promise((settle) => (resolve = settle)), resolve };
      this.stage.unsettled.add(resolve);
      this.parent?.noteAwaited(this);
    }
    return this.pending.promise;
  }

  begin(): this {
    return this.command(Command.Begin, 'begin');
  }

  /** Begins as if at the `time` of an event, so that a chain has no seam. */
  beginAt(time: number): this {
    this.stage.behind = true;
    return this.command(Command.BeginAt, 'begin time', time - this.stage.origin);
  }

  restart(): this {
    return this.command(Command.Restart, 'restart');
  }

  pause(): this {
    return this.command(Command.Pause, 'pause');
  }

  play(): this {
    return this.command(Command.Play, 'play');
  }

  reverse(): this {
    return this.command(Command.Reverse, 'reverse');
  }

  stop(): this {
    return this.command(Command.Stop, 'stop');
  }

  revert(): this {
    const { playable, stage } = this;
    if (!this.status) return this;
    // The motion has moved nothing since the animator was made, or was last reverted.
    if (this.deferred || this.root.notedAt !== stage.revertCount) return this.stop();
    this.change(Command.Revert, 'revert', () => {
      stage.originals!.revertInEngine(playable);
      this.cancelled = !this.parent;
    });
    stage.originals!.restoreExactValues(playable);
    return this;
  }

  seek(position: unknown): this {
    const { playable, stage } = this;
    if (!playable.seek) return this.command(Command.Seek, 'seek', typeof position === 'string' ? millisecondsOf('seek', position) : (position as number));
    return this.change(Command.Seek, 'seek', () => {
      const time = playable.seek!(position);
      if (time !== undefined) commandMotion(stage, playable, Command.Seek, 'seek', time);
    });
  }

  /** Sets `speed`. A handle on many instances also takes a speed for each. */
  setSpeed(speed: unknown): this {
    const { playable } = this;
    if (!playable.setSpeed) return this.command(Command.SetSpeed, 'speed', speed as number);
    return this.change(Command.SetSpeed, 'speed', () => playable.setSpeed!(speed));
  }

  remove(): void {
    const { stage, parent, status } = this;
    if (!status) return;
    stage.enter();
    // A paused run leaves its value to whatever else lies on its targets, which only the engine can work out.
    if (isInPlay(status) && !parent) stage.residency.wake(this);
    if (parent) this.playable.detach();
    else this.playable.remove();
    parent?.children!.delete(this);
    this.afterCommand(Command.Remove);
  }

  snapshot(): Snapshot {
    return sharing.snapshot(this);
  }

  restore(snapshot: unknown): boolean {
    return sharing.restore(this, snapshot);
  }

  on(type: string, listener: Listener): this {
    if (typeof listener !== 'function') throw new InbetweenError('argument', `the listener is ${String(listener)}, not a function`);
    const known = type === 'update' || (EVENTS as readonly string[]).includes(type) || this.playable.eventTypes?.includes(type);
    if (!known) warnOfUnknown(type, [...EVENT_NAMES, ...(this.playable.eventTypes ?? [])], 'event');
    this.listeners = [...(this.off(type, listener).listeners ?? []), [type, listener]];
    if (statusOf(this.stage, this.playable)) this.subscribe();
    return this;
  }

  off(type?: string, listener?: Listener): this {
    this.listeners = type === undefined ? undefined : this.listeners?.filter((entry) => entry[0] !== type || entry[1] !== listener);
    return this;
  }

  hears(type: string): boolean {
    return !!this.listeners?.some((entry) => entry[0] === type) || (type === 'marker' && !!this.parent?.hears(type));
  }

  /** Calls the listeners of an event, unless the motion has been removed. A clip's marker also goes to its timelines. */
  emit(event: Omit<MotionEvent, 'type'> & { type: string }): void {
    for (const [type, listener] of this.listeners ?? []) {
      if (type === event.type && this.status) this.stage.guard(listener, { ...event } as MotionEvent);
    }
    if (event.type === 'marker' && this.status) this.parent?.emit(event);
  }

  beforeStep(): void {
    this.timeBefore = this.time;
  }

  afterStep(): void {
    const { stage, playable, time, timeBefore } = this;
    this.timeBefore = time;
    const [from, to] = time < timeBefore ? [time, timeBefore] : [timeBefore, time];
    if (from < to && stage.engine.wasm.motion_gave_values(stage.pointer, playable.index, playable.generation, from, to)) {
      stage.queueEvent(this, 'update', 0, stage.worldTime, 1);
    }
  }

  /** Throws if it, or a motion within it, cannot be given a weight. `weight` is for the motion itself. */
  checkWeight(weight = 1): void {
    this.playable.visit((each) => each.removed || each.checkWeight?.(each === this.playable ? weight : 1));
  }

  /** Stores the present value of an animated weight. It runs at each step, so it skips the work of a full command. */
  keepWeight(weight: number): void {
    const { stage, playable } = this;
    this.exactWeight = weight;
    stage.engine.wasm.motion_command(stage.pointer, playable.index, playable.generation, Command.SetWeight, weight);
  }

  /** Caches the values that the getters need while the playable is saved. */
  remember(): void {
    const info = describeMotion(this.stage, this.playable);
    info.push(statusOf(this.stage, this.playable));
    this.remembered = info;
    this.stage.updating.delete(this);
  }

  /** Records the targets' original values again, if the animator has been reverted since this handle's last use. */
  renewOriginals(): void {
    const { stage, playable } = this;
    if (!stage.originals || this.notedAt === stage.revertCount) return;
    this.notedAt = stage.revertCount;
    stage.originals.renew(playable);
  }

  /** Its playable is back in the engine. */
  reopened(): void {
    this.remembered = undefined;
    this.subscribe();
  }

  /**
   * Ends the promise of the present run, and returns the function that settles it. A step calls that function in order
   * of time among its events, since an earlier listener may still remove the motion.
   */
  takePromise(): ((ended?: boolean) => void) | undefined {
    const { pending, stage } = this;
    this.pending = undefined;
    for (let above = pending && this.parent; above; above = above.parent) above.awaited!.delete(this);
    return pending && ((ended = !!this.status) => {
      stage.unsettled.delete(pending.resolve);
      pending.resolve(ended);
    });
  }

  /** The engine reports that other motions have taken its place. */
  replaced(): void {
    const wasPlaying = isPlaying(this.reviewed);
    this.review();
    if (wasPlaying && !isPlaying(this.reviewed) && (this.reviewed & StatusBit.State) !== State.Finished) this.onReplaced?.();
  }

  /** Acts on its present status: settles its promise, counts it, and lets it leave the engine if it is at rest. */
  review(): void {
    const { stage, status, reviewed } = this;
    this.count(status);
    const outcome = this.pending && this.outcome(status);
    if (outcome !== undefined) this.takePromise()!(outcome);
    // A child may be left with no end of its own, even when its timeline plays backwards to the end.
    const isOver = status !== reviewed && (status & StatusBit.State) !== State.Running;
    if (isOver && this.children) for (const child of status ? (this.awaited ?? []) : this.descendants()) child.review();
    if (!status) {
      this.remembered = undefined;
      stage.updating.delete(this);
    }
    if (this.movedNumbers && this.isGone) for (const link of this.movedNumbers) stage.writer.stop(link, 0);
    if (!this.parent) stage.residency.review(this, status);
  }

  /** The engine has placed it on a timeline. */
  join(parent: Handle): void {
    this.count(0);
    this.stage.residency.forget(this);
    this.parent = parent;
    this.deferred = this.cancelled = false;
    (parent.children ??= new Set()).add(this);
    for (const each of [this, ...(this.awaited ?? [])]) if (each.pending) parent.noteAwaited(each);
  }

  /** Gives the engine a command. */
  command(command: Command, what: string, number = 0): this {
    const { stage, playable } = this;
    const state = this.check(command, what);
    // A number that the engine is going to refuse must begin nothing.
    const endsDeferral = this.deferred && (bringsIntoPlay(command) || command === Command.Stop) && Math.abs(number) <= MAX_TIME;
    if (endsDeferral) {
      this.deferred = false;
      this.cancelled = command === Command.Stop;
      if (this.cancelled) this.takePromise()?.(false);
      else this.restart();
    }
    if (command === Command.Stop && state !== State.Running && !this.parent) return this;
    return this.execute(command, () => commandMotion(stage, playable, command, what, number));
  }

  /** As `command`, for a change that `action` makes in the engine itself. */
  change(command: Command, what: string, action: () => void): this {
    this.check(command, what);
    return this.execute(command, action);
  }

  /** Writes what a command has changed, and only then lets a motion that is over leave the engine. */
  afterCommand(command: Command, reachesChildren = true): void {
    const { root } = this;
    // A motion that is replaced as soon as it has begun was running all the same.
    const { status } = root;
    if (isPlaying(status)) root.count(status);
    try {
      this.playable.commanded?.(command);
      if (reachesChildren && this.children) for (const child of this.descendants()) child.playable.commanded?.(command);
      this.stage.leave();
    } finally {
      this.review();
      if (root !== this) root.review();
    }
  }

  /** Throws unless it can take the command. Returns its state. */
  check(command: Command, what: string): State {
    this.stage.enter();
    const state = this.status & StatusBit.State;
    if (!state) throw new InbetweenError('handle', `${what}: the motion has been removed`);
    if (this.parent && controlsClock(command)) {
      throw new InbetweenError('value', `${what}: a timeline's child follows that timeline's clock, so control the timeline`);
    }
    return state;
  }

  private get info(): number[] {
    return this.remembered ?? describeMotion(this.stage, this.playable);
  }

  /** Carries out a command that has been checked, and writes the targets even if the command throws. */
  private execute(command: Command, action: () => void): this {
    const { playable } = this;
    const reportsSeek = playable.sought && (command === Command.Seek || command === Command.SeekFraction);
    const from = reportsSeek ? this.time : undefined;
    try {
      this.wake(command);
      action();
    } finally {
      this.afterCommand(command);
    }
    if (from !== undefined) playable.sought!(from);
    return this;
  }

  private noteAwaited(descendant: Handle): void {
    (this.awaited ??= new Set()).add(descendant);
    this.parent?.noteAwaited(descendant);
  }

  private descendants(): Handle[] {
    return [...(this.children ?? [])].flatMap((child) => [child, ...child.descendants()]);
  }

  /** Brings it back into the engine, and reads its targets if the command depends on them. */
  wake(command: Command): void {
    this.stage.residency.wake(this.root);
    if (controlsClock(command)) this.root.renewOriginals();
    if (bringsIntoPlay(command) && this.status & StatusBit.Dormant) this.stage.originals?.note(this.playable);
    // A new speed can set a finished run going again.
    if (readsTargets(command) || (command === Command.SetSpeed && (this.status & StatusBit.State) === State.Finished)) {
      this.cancelled = false;
      this.playable.prepare(beginsRun(command));
    }
  }

  /** Stores `status` as the reviewed status, and updates the stage's count of running motions. */
  private count(status: number): void {
    const runs = (bits: number): number => +((bits & StatusBit.State) === State.Running);
    if (!this.parent) this.stage.running += runs(status) - runs(this.reviewed);
    this.reviewed = status;
  }

  /** What `finished` gives for the present run; undefined while that run, or its begin, is still to come. */
  private outcome(status: number): boolean | undefined {
    if ((status & StatusBit.State) === State.Finished) return true;
    if (!status || status & StatusBit.Stopping || this.cancelled) return false;
    const outermost = this.parent ? this.root.status : status;
    return outermost & StatusBit.Begun && (outermost & StatusBit.State) !== State.Running ? false : undefined;
  }

  /** Asks for the events that cost a step something, and so are given only while they have a listener. */
  private subscribe(): void {
    if (this.hears('step')) commandMotion(this.stage, this.playable, Command.ReportSteps, 'step');
    if (!this.hears('update') || this.stage.updating.has(this)) return;
    this.stage.updating.add(this);
    this.beforeStep();
  }
}

function isPlaying(status: number): boolean {
  return (status & (StatusBit.State | StatusBit.Stopping)) === State.Running;
}
