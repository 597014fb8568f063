// Keeps a handle in step with the shared clock. A stage's own clock differs from the shared clock whenever a tab sleeps, a
// scene is paused or `syncClock` corrects the offset. After each step, the engine slews each follower's speed to make up
// a small difference, and a seek makes up a large one.
import { InbetweenError } from '../engine/errors';
import { Command, Info, State, StatusBit } from '../engine/exports';
import { describeMotion } from '../engine/world';
import { Handle, type Extension, type Loose, type Stage } from '../host';
import { loadSharing } from '../wasm/engine.wasm';
import { sharedTime } from './clock';

/** The motion's own time is `time` at the shared time `at`. */
export interface Anchor {
  readonly time: number;
  readonly at: number;
}

const ORIGIN: Anchor = { time: 0, at: 0 };

/** A command acts at the time of the last step. After this many ms with no step, the stage is taken to be asleep. */
const LONGEST_FRAME = 100;

/** The followers of one stage that are playing. */
class StageFollowers implements Extension {
  readonly playing = new Set<Follower>();
  private sharedTimeOfStep = -Infinity;
  private worldTimeBefore: number;

  constructor(private readonly stage: Stage) {
    this.worldTimeBefore = stage.worldTime;
    stage.extensions.add(this);
  }

  /** The shared time that the stage's present time stands for. */
  get now(): number {
    const time = sharedTime();
    return Math.abs(time - this.sharedTimeOfStep) <= LONGEST_FRAME ? this.sharedTimeOfStep : time;
  }

  update(): void {
    const { stage } = this;
    const step = stage.worldTime - this.worldTimeBefore;
    this.worldTimeBefore = stage.worldTime;
    this.sharedTimeOfStep = sharedTime();
    for (const follower of this.playing) stage.guard(() => follower.steer(this.sharedTimeOfStep, step), undefined);
  }

  dispose(): void {
    this.playing.clear();
  }
}

const followersByStage = /* @__PURE__ */ new WeakMap<Stage, StageFollowers>();
const followers = /* @__PURE__ */ new WeakMap<Handle, Follower>();

/** Throws unless `motion` is a handle that takes commands. `what` names the caller. */
export function checkHandle(motion: unknown, what: string): Handle {
  if (!(motion instanceof Handle)) throw new InbetweenError('argument', `${what}: expected a motion, such as what animator.to returns`);
  motion.check(Command.Seek, what);
  return motion;
}

export function isRunning({ status }: Handle): boolean {
  return (status & (StatusBit.State | StatusBit.Stopping)) === State.Running;
}

export class Follower {
  anchor = ORIGIN;
  /** Hears each command that is not the follower's own. A clip that is taken off its model gives no command. */
  onCommand: ((command: Command | undefined) => void) | undefined = undefined;
  /** Whether the motion counts from the clock's origin, whatever commands it gets. */
  private countsFromOrigin = false;
  private needsSeek = false;
  private isCommanding = false;
  private wasScaled = false;
  /** The size of the speed that the user gave, and of the slewed speed that the engine has in its place. */
  private givenSpeed = NaN;
  private slewedSpeed = NaN;
  private readonly stageFollowers: StageFollowers;

  private constructor(readonly handle: Handle) {
    loadSharing();
    const { stage, playable } = handle;
    if (!followersByStage.has(stage)) followersByStage.set(stage, new StageFollowers(stage));
    this.stageFollowers = followersByStage.get(stage)!;

    // These are set on the instances, so that a bundle with no shared motions has no code for them.
    const { get, set } = Object.getOwnPropertyDescriptor(Handle.prototype, 'speed')!;
    Object.defineProperty(handle, 'speed', { get: () => this.withoutSlew(get!.call(handle)), set });
    const { commanded } = playable;
    playable.commanded = (command) => {
      commanded?.call(playable, command);
      if (this.isCommanding) return;
      if (command > Command.Revert) this.onCommand?.(command);
      else this.commanded(command);
    };
    playable.timelineRefusal = () => 'it follows the shared clock, so share the timeline instead';
    this.commanded(Command.Play);
  }

  static of(handle: Handle): Follower {
    if (!followers.has(handle)) followers.set(handle, new Follower(handle));
    return followers.get(handle)!;
  }

  /** Whether another motion animates the handle's speed, so that no anchor holds for long. */
  get isSpeedDriven(): boolean {
    const { movedNumbers } = this.handle;
    return !!movedNumbers?.size && [...movedNumbers].some(({ key }) => key === 'speed');
  }

  /** The shared time that the stage's present time stands for. */
  get now(): number {
    return this.stageFollowers.now;
  }

  /** The motion's own time by its anchor, which the engine's time lags while a tab sleeps. The handle must be open. */
  get time(): number {
    const { handle } = this;
    const follows = this.stageFollowers.playing.has(this) && isRunning(handle) && !handle.paused && !this.wasScaled;
    return follows ? this.locate(this.anchor, handle.speed).time : handle.time;
  }

  /** The motion has been given another machine's time and speed. */
  restored(anchor: Anchor): void {
    this.anchor = this.countsFromOrigin ? ORIGIN : anchor;
    this.slewedSpeed = NaN;
  }

  countFromOrigin(): void {
    this.countsFromOrigin = true;
    this.commanded(Command.Seek);
    this.steer(this.stageFollowers.now, 0);
  }

  /** Runs commands that leave the anchor as it is. */
  command(action: () => void): void {
    const { isCommanding } = this;
    this.isCommanding = true;
    try {
      action();
    } finally {
      this.isCommanding = isCommanding;
      this.stageFollowers.playing.add(this);
    }
  }

  /** Where an anchor and a speed put the motion at a shared time. The handle must be open. */
  locate({ time, at }: Anchor, speed: number, now = this.stageFollowers.now): { time: number; lag: number; over: boolean } {
    const { stage: { engine, address }, playable: { index, generation } } = this.handle;
    if (engine.wasm.anchor_locate(address, index, generation, time, now - at, speed)) {
      const message = `speed: at ${speed}, this motion's time on the shared clock is out of range; shorten its duration instead`;
      throw new InbetweenError('time', message, { property: 'speed' });
    }
    return { time: engine.result(0), lag: engine.result(1), over: !!engine.result(2) };
  }

  /** Runs after a step of `step` ms, which ended at the shared time `now`. */
  steer(now: number, step: number): void {
    const { handle, needsSeek } = this;
    const { stage, playable } = handle;
    // A paused animator takes steps of 0, and holds its shared motions too.
    if (!step && !needsSeek) return;
    if (!isRunning(handle) || handle.paused) {
      this.stageFollowers.playing.delete(this);
      return;
    }
    if (this.isSpeedDriven) return this.commanded(Command.SetSpeed);
    const { speed } = handle;
    const { wasScaled } = this;
    // A model's speed, as in a hit-stop, takes its clips off the shared clock for as long as it is not 1.
    this.wasScaled = !!stage.engine.wasm.motion_is_scaled(stage.address, playable.index, playable.generation);
    if (this.wasScaled) {
      this.slew(speed, 0, step);
      return;
    }
    if (wasScaled) this.commanded(Command.SetSpeed);
    let position;
    try {
      position = this.locate(this.anchor, speed, now);
    } catch (error) {
      // The motion plays on by the stage's own clock.
      this.stageFollowers.playing.delete(this);
      this.countsFromOrigin = false;
      throw error;
    }
    const slews = this.slew(speed, this.needsSeek ? Infinity : position.lag, step);
    this.needsSeek = false;
    if (!slews) this.command(() => handle.seek(position.time));
  }

  /** Returns false if the lag is too large to slew. */
  private slew(speed: number, lag: number, step: number): boolean {
    const { stage, playable } = this.handle;
    const animatorSpeed: number = (stage as Loose).speed || 1;
    const slews = stage.engine.wasm.motion_slew(stage.address, playable.index, playable.generation, speed / animatorSpeed, lag, step / animatorSpeed);
    this.givenSpeed = Math.abs(speed);
    this.slewedSpeed = Math.abs(describeMotion(stage, playable)[Info.Speed]);
    return !!slews;
  }

  private withoutSlew(speed: number): number {
    return Math.abs(speed) === this.slewedSpeed ? Math.sign(speed) * this.givenSpeed : speed;
  }

  private commanded(command: Command | undefined): void {
    const { handle, stageFollowers } = this;
    this.needsSeek = this.countsFromOrigin;
    const keepsOrigin = this.countsFromOrigin && isRunning(handle) && !handle.paused;
    this.anchor = keepsOrigin ? ORIGIN : { time: handle.time, at: stageFollowers.now };
    if (isRunning(handle)) stageFollowers.playing.add(this);
    this.onCommand?.(command);
  }
}
