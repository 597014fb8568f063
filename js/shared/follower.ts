// Keeps a handle in step with the shared clock. A stage's own clock differs from the shared clock whenever a tab sleeps, a
// scene is paused or `syncClock` corrects the offset. After each step, the engine slews each follower's speed to make up
// a small difference. A replay or a seek makes up a large one.
import { InbetweenError } from '../engine/errors';
import { Command, State, StatusBit } from '../engine/exports';
import { Handle, type Extension, type Stage } from '../host';
import { loadSharing } from '../wasm/engine.wasm';
import { ChainTime } from './chain-time';
import { sharedTime } from './clock';
import { headOf, modelSpeedsOf, speedScaleOf, successorsOf } from './parts';
import { Slew } from './slew';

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
  /** Hears each command that is not the follower's own. A clip that is taken off its model gives no command. */
  onCommand: ((command: Command | undefined) => void) | undefined = undefined;
  /**
   * Called when the motion is too far from the shared clock to be slewed. Returns whether it has put the motion in its place.
   * If not, a seek does, which skips no fade, follows no chain, and ends motions in the wrong order.
   */
  onAdrift: (() => boolean) | undefined = undefined;
  private anchor = ORIGIN;
  /** The model's speed for which the anchor holds. */
  private modelSpeed = 1;
  /** Takes the anchor's place, for a clip that other clips follow. */
  private chain: ChainTime | undefined;
  /** Whether the motion counts from the clock's origin, whatever commands it gets. */
  private countsFromOrigin = false;
  private needsSeek = false;
  private commandDepth = 0;
  private readonly stageFollowers: StageFollowers;

  private constructor(readonly handle: Handle) {
    loadSharing();
    const { stage, playable } = handle;
    if (!followersByStage.has(stage)) followersByStage.set(stage, new StageFollowers(stage));
    this.stageFollowers = followersByStage.get(stage)!;
    if (headOf(playable)) this.chain = new ChainTime(handle);

    // These are set on the instances, so that a bundle with no shared motions has no code for them.
    const { commanded } = playable;
    playable.commanded = (command) => {
      commanded?.call(playable, command);
      if (this.commandDepth) return;
      if (command > Command.Revert) this.onCommand?.(command);
      else this.commanded(command);
    };
    // A successor may be paused or stopped long after the first clip has left.
    for (const clip of successorsOf(playable)) {
      const { commanded: own } = clip;
      clip.commanded = (command) => {
        own.call(clip, command);
        const isFollowing = this.commandDepth || followers.get(clip.handle!)?.commandDepth;
        if (!isFollowing && command !== Command.Remove) this.commanded(command);
      };
    }
    playable.timelineRefusal = () => 'it follows the shared clock, so share the timeline instead';
    this.commanded(Command.Play);
  }

  static of(handle: Handle): Follower {
    if (!followers.has(handle)) followers.set(handle, new Follower(handle));
    return followers.get(handle)!;
  }

  /** Runs commands that leave these followers' anchors as they are. */
  static command(all: readonly Follower[], action: () => void): void {
    for (const follower of all) follower.commandDepth++;
    try {
      action();
    } finally {
      for (const follower of all) {
        follower.commandDepth--;
        follower.stageFollowers.playing.add(follower);
      }
    }
  }

  /** The shared time that the stage's present time stands for. */
  get now(): number {
    return this.stageFollowers.now;
  }

  /** The motion's own time and a shared time that go together. The engine's time lags while a tab sleeps. The handle must be open. */
  get present(): Anchor {
    const { handle, chain, now } = this;
    const isSteered = this.stageFollowers.playing.has(this);
    if (chain) return { time: handle.time, at: isSteered ? chain.reached : now };
    return { time: isSteered && isRunning(handle) && !handle.paused ? this.locate(this.anchor, this.speed).time : handle.time, at: now };
  }

  /** The motion has been given another machine's time and speed, and has been played on to the present. */
  restored(anchor: Anchor): void {
    const { handle } = this;
    this.anchor = this.countsFromOrigin ? ORIGIN : anchor;
    this.modelSpeed = speedScaleOf(handle.playable);
    this.chain?.reset(this.now);
    Slew.of(handle).forget();
    for (const clip of successorsOf(handle.playable)) Slew.of(clip.handle!).forget();
  }

  /** Setting a model's speed gives its clips no command, so this takes a new speed for a command. Returns whether there is a new speed. */
  checkModelSpeed(): boolean {
    const { handle, chain } = this;
    const isNew = speedScaleOf(handle.playable) !== this.modelSpeed && (isRunning(handle) || !!chain?.current);
    if (isNew) this.commanded(Command.SetSpeed);
    return isNew;
  }

  countFromOrigin(): void {
    if (this.chain?.isCycle) {
      throw new InbetweenError('unsupported', "clock: states that lead back to each other cannot count from the clock's origin; send a snapshot");
    }
    this.chain = undefined;
    this.countsFromOrigin = true;
    this.commanded(Command.Seek);
    this.steer(this.stageFollowers.now, 0);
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
    const { handle, chain, needsSeek } = this;
    // A paused animator takes steps of 0, and holds its shared motions too.
    if (!step && !needsSeek) return;
    const current = chain?.current;
    if (chain ? !current || (current.handle ?? handle).paused : !isRunning(handle) || handle.paused) {
      this.stageFollowers.playing.delete(this);
      return;
    }
    if (this.handle.isSpeedDriven) return this.commanded(Command.SetSpeed);
    // While a model's speed is animated, a seek to the origin's phase would jump at each step.
    if (this.checkModelSpeed() && (!this.needsSeek || modelSpeedsOf(handle.playable).some(({ link }) => link))) return;
    if (!chain) this.steerByAnchor(now, step);
    else if (!chain.steer(current!, now, step)) this.onAdrift?.();
  }

  private steerByAnchor(now: number, step: number): void {
    const { handle, speed } = this;
    let position;
    try {
      position = this.locate(this.anchor, speed, now);
    } catch (error) {
      // The motion plays on by the stage's own clock.
      this.stageFollowers.playing.delete(this);
      this.countsFromOrigin = false;
      throw error;
    }
    const slews = Slew.of(handle).makeUp(this.needsSeek ? Infinity : position.lag, step);
    this.needsSeek = false;
    if (!slews && (this.countsFromOrigin || !this.onAdrift?.())) Follower.command([this], () => handle.seek(position.time));
    // The run has been over since long ago, so the clip that follows it counts from the origin too.
    const next = position.over && headOf(handle.playable)?.next?.handle;
    if (next && isRunning(next)) Follower.of(next).countFromOrigin();
  }

  /** The ms of the motion's own time that pass in each ms of the shared clock. */
  private get speed(): number {
    return this.handle.speed * this.modelSpeed;
  }

  private commanded(command: Command | undefined): void {
    const { handle, chain, now } = this;
    this.modelSpeed = speedScaleOf(handle.playable);
    // A model at a standstill holds its pose, as a paused motion does.
    this.needsSeek = this.countsFromOrigin && this.modelSpeed > 0;
    this.anchor = this.needsSeek && isRunning(handle) && !handle.paused ? ORIGIN : { time: handle.time, at: now };
    chain?.reset(now);
    if (isRunning(handle) || chain?.current) this.stageFollowers.playing.add(this);
    this.onCommand?.(command);
  }
}
