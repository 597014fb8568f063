// A motion that is bound to its targets.
import type { CompiledClip } from '../engine/clip';
import { Channel, CHANNELS, Command, Flag, Info, ORDERS, State } from '../engine/exports';
import { MotionHandle, type MotionControls, type MotionOptions } from '../engine/world';
import type { Stage } from './stage';
import { Output } from './outputs';
import { isUsable, Writer, type Target } from './targets/target';

export interface MotionEvent {
  /** `repeat` is for a finite loop, `key` needs `frameEvents`, and `step` is for a sequence. */
  type: 'end' | 'repeat' | 'key' | 'step';
  motion: Motion;
  /** The cycles that ended, the key that was passed, or the step that began. */
  index: number;
}

export type Listener = (event: MotionEvent) => void;

export interface Motion extends MotionControls {
  /** True at the end of the present run, or false if it is stopped or removed first. It never rejects. */
  readonly finished: Promise<boolean>;
  /** Starts a run from where the target is, unless one is going. An alternating clip goes the other way. */
  begin(): this;
  /** Starts afresh, even while a run is going. */
  restart(): this;
  /** Listeners are called at the end of a step, when every target has its value. */
  on(type: MotionEvent['type'], listener: Listener): this;
  off(type: MotionEvent['type'], listener: Listener): this;
}

const POSE_FLOATS = 4 * CHANNELS.length;
let sparePose: Float32Array | undefined;

export class BoundMotion extends MotionHandle implements Motion {
  readonly outputs: readonly Output[];
  /** Replaced and never changed, so that a listener can add or remove one while they are called. */
  listeners: readonly (readonly [MotionEvent['type'], Listener])[] | undefined = undefined;
  /** Whether its stage will remove it once nothing refers to it. */
  collectable = false;
  /** Whether it goes on from where the host moves its target. */
  readonly follows: boolean;
  /** Whether it is an endless turn whose target the host has left alone so far. */
  spins: boolean;
  private stopped = false;
  private ending: { promise: Promise<boolean>; settle(ended: boolean): void } | undefined = undefined;

  constructor(override readonly world: Stage, clip: CompiledClip, targetOf: (channel: Channel) => Target, options: MotionOptions) {
    super(world);
    let flags = 0;
    let order = 0;
    let outputs: Output[] | undefined;
    for (let channel = 0; channel < CHANNELS.length; channel++) {
      if (!((clip.channelBits >> channel) & 1)) continue;
      const target = targetOf(channel);
      if (target.convert) flags = Flag.Convert;
      if (target.order) order = ORDERS.indexOf(target.order);
      const output = new Output(this, channel, target);
      // A push would take room for sixteen more.
      outputs = outputs?.concat(output) ?? [output];
    }
    this.outputs = outputs!;
    this.follows = clip.spec.continuous || (clip.kind === 'sequence' && clip.needsInitial);
    const endless = clip.kind === 'tween' && clip.duration === Infinity;
    this.spins = endless && this.outputs[0].target.writer === Writer.Quaternion;
    if (clip.needsInitial || options.idle) this.readPose(0);
    else world.engine.wasm.pose_reset();
    this.addClip(clip, options, flags, order);
    for (const output of this.outputs) output.slot = this.slotOf(output.channel);
    try {
      if (options.idle) world.rest(this);
      else this.open();
    } catch (error) {
      // A target refused its first value, and the caller never gets a motion to remove.
      this.remove();
      throw error;
    }
  }

  get finished(): Promise<boolean> {
    const state = this.describe();
    if (state === State.Finished || state === State.None) return Promise.resolve(state === State.Finished);
    if (this.stopped) return Promise.resolve(false);
    let settle!: (ended: boolean) => void;
    return (this.ending ??= { promise: new Promise((resolve) => (settle = resolve)), settle }).promise;
  }

  begin(): this {
    return this.describe() === State.Running ? this : this.start(Command.Begin, 'begin');
  }

  restart(): this {
    return this.start(Command.Restart, 'restart');
  }

  override pause(): this {
    return super.pause().setLive(false);
  }

  override play(): this {
    return super.play().setLive(true);
  }

  seek(time: number): this {
    const running = this.outputs[0].claimed;
    if (running && this.follows) for (const output of this.outputs) this.world.follower.follow(output);
    this.command(Command.Seek, 'seek', time);
    if (running) this.show();
    else this.open();
    return this;
  }

  stop(): this {
    const { engine, painter } = this.world;
    const running = this.describe() === State.Running;
    const valueOf = ({ slot }: Output): string => {
      const at = this.world.valueAt(slot);
      return engine.f32.subarray(at, at + 4).join();
    };
    const before = running ? this.outputs.map(valueOf) : [];
    this.command(Command.Stop, 'stop');
    if (!running) return this;
    this.stopped = true;
    try {
      // Only a value that stopping restores is written, so that one which the host has just set stays.
      this.outputs.filter((output, i) => valueOf(output) !== before[i]).forEach((output) => painter.paint(output));
    } finally {
      this.close(false);
    }
    painter.paintLater();
    return this;
  }

  remove(): void {
    const { engine, pointer } = this.world;
    // Only a motion that has gone already is refused.
    if (engine.wasm.motion_command(pointer, this.index, this.generation, Command.Remove, 0)) return;
    this.close(false);
    this.world.painter.paintLater();
  }

  on(type: MotionEvent['type'], listener: Listener): this {
    this.listeners = [...(this.off(type, listener).listeners ?? []), [type, listener]];
    return this;
  }

  off(type: MotionEvent['type'], listener: Listener): this {
    this.listeners = this.listeners?.filter((entry) => entry[0] !== type || entry[1] !== listener);
    return this;
  }

  /** Writes its present values again, as for a target that has only now become ready. */
  show(): void {
    for (const output of this.outputs) this.world.painter.paint(output);
    this.world.painter.paintLater();
  }

  /** Gives up its targets at the end of a run. */
  close(ended: boolean): void {
    for (const output of this.outputs) this.world.painter.close(output);
    this.world.rest(this);
    this.ending?.settle(ended);
    this.ending = undefined;
  }

  private setLive(live: boolean): this {
    for (const output of this.outputs) if (output.claimed) this.world.painter.setLive(output, live);
    return this;
  }

  private start(command: Command, what: string): this {
    this.readPose(this.info(Info.Touched));
    this.command(command, what, 1);
    this.open();
    return this;
  }

  private open(): void {
    const { painter, running } = this.world;
    const live = !this.paused;
    this.stopped = false;
    while (running.length < this.index) running.push(undefined);
    running[this.index] = this;
    for (const output of this.outputs) {
      painter.close(output);
      painter.open(output, live);
    }
    this.show();
  }

  /** Puts the targets' present values in the scratch pose. `touched` has the channels that it has written. */
  private readPose(touched: number): void {
    const { engine } = this.world;
    // A target's code may use the scratch pose too, so it is filled only when they have all been read.
    const pose = sparePose ?? new Float32Array(POSE_FLOATS);
    sparePose = undefined;
    engine.sync().wasm.pose_reset();
    for (let i = 0; i < POSE_FLOATS; i++) pose[i] = engine.f32[engine.poseAt + i];
    for (const { channel, slot, target } of this.outputs) {
      const at = 4 * channel;
      const left = (touched >> channel) & 1 ? this.world.valueAt(slot) : 0;
      if (left) for (let i = 0; i < 4; i++) pose[at + i] = engine.f32[left + i];
      const known = [pose[at], pose[at + 1], pose[at + 2], pose[at + 3]];
      target.read(pose, at);
      for (let i = 0; i < 4; i++) if (!isUsable(pose[at + i])) pose[at + i] = known[i];
    }
    engine.sync().f32.set(pose, engine.poseAt);
    sparePose = pose;
  }
}
