// Many motions on one clock, with their values in one packed array.
import { withClip, type CompiledClip, type SharedClip } from '../engine/clip';
import type { Source, Vector } from '../engine/definitions';
import { optionsOf } from '../engine/errors';
import {
  Channel, Command, EVENTS, Flag, Info, STATES, Status, StatusBit, Type, type ChannelName, type FullExports, type MotionState,
} from '../engine/exports';
import {
  commandMotion, describeMotion, progressOf, statusOf, WorldHandle, type MotionControls, type MotionOptions, type Progress,
} from '../engine/world';
import { millisecondsOf } from '../engine/time';
import { loadAuthoring } from '../wasm/engine.wasm';
import { channelOf, readFloats, widthOf, writePose, type InitialPose, type Pose } from './poses';

export interface Motion extends MotionControls {
  /** The slot of each channel that the motion drives. The slots stay the same for the motion's whole life. */
  readonly slots: { readonly [channel in ChannelName]?: number };
  /** A copy of the motion's present values. */
  readonly pose: Pose;
  /** Starts a run from the target's `present` pose, unless a run is in progress. */
  begin(present?: InitialPose): this;
  /** Starts a new run, even while a run is in progress. */
  restart(present?: InitialPose): this;
  /** Tells a tween that the host moved a channel. A continuous tween goes on from the new value. */
  rebase(channel: Exclude<ChannelName, 'value'>, value: Vector): this;
}

export interface WorldEvent {
  type: (typeof EVENTS)[number];
  motion: Motion;
  /** The cycles that ended, the key that was passed, or the step that began. */
  index: number;
}

export interface World {
  /** The world's clock, in ms. */
  readonly time: number;
  /** The number of motions in the world. */
  readonly count: number;
  /** Four floats a slot. This is a view of wasm memory: ask for it again after each step. */
  readonly values: Float32Array;
  /** The slots that the last step wrote, each once. This too is a view of wasm memory. */
  readonly changes: Uint32Array;
  /** What happened in the last step. */
  readonly events: readonly WorldEvent[];
  /** Adds a motion, which begins now and stays until it is removed. */
  add(source: Source | SharedClip, options?: MotionOptions & { initial?: InitialPose }): Motion;
  /** Moves the clock on by `delta` ms, or to `time` ms. */
  step(delta: number): void;
  advance(time: number): void;
  /** Frees the world and its motions. */
  dispose(): void;
}

/** A motion with no target, no listeners and no promise, whose values stay in its world's slots. */
class PackedMotion implements Motion {
  readonly index: number;
  readonly generation: number;
  readonly slots: { [channel in ChannelName]?: number } = {};
  private readonly valueType: Type;

  constructor(private readonly world: PackedWorld, clip: CompiledClip, options: MotionOptions & { initial?: InitialPose }) {
    const { engine } = world;
    const { time = 0, speed = clip.spec.speed, paused = clip.spec.paused, idle, initial = {} } = options;
    const flags = (paused ? Flag.Paused : 0) | (idle ? Flag.Idle : 0);
    const start = typeof time === 'string' ? millisecondsOf('time', time) : time;
    this.valueType = clip.valueType;
    writePose(engine, initial, clip.valueType);
    engine.check(engine.wasm.motion_add(world.address, clip.address, start, speed, flags), 'time, speed or initial value');
    this.index = engine.result(0) | 0;
    this.generation = engine.result(1) | 0;
    for (const name of clip.channels) {
      const slot = (this.slots[name] = engine.wasm.motion_slot(world.address, this.index, this.generation, channelOf(name)));
      world.slotCount = Math.max(world.slotCount, slot + 1);
    }
    world.motions[this.index] = this;
  }

  get state(): MotionState {
    return STATES[statusOf(this.world, this) & StatusBit.State];
  }

  get paused(): boolean {
    return !!(statusOf(this.world, this) & StatusBit.Paused);
  }

  get progress(): Progress {
    return progressOf(describeMotion(this.world, this));
  }

  get time(): number {
    return describeMotion(this.world, this)[Info.Time];
  }

  get duration(): number {
    return describeMotion(this.world, this)[Info.Duration];
  }

  get fraction(): number {
    return describeMotion(this.world, this)[Info.Fraction];
  }

  set fraction(fraction: number) {
    this.command(Command.SeekFraction, 'fraction', fraction);
  }

  get speed(): number {
    return describeMotion(this.world, this)[Info.Speed];
  }

  set speed(speed: number) {
    this.command(Command.SetSpeed, 'speed', speed);
  }

  get pose(): Pose {
    const { engine, address } = this.world;
    engine.check(statusOf(this.world, this) ? Status.Ok : Status.Handle, 'pose');
    const values = engine.wasm.world_values(address) >>> 2;
    return Object.fromEntries(Object.entries(this.slots).map(([name, slot]) =>
      [name, readFloats(engine, values + 4 * slot, widthOf(channelOf(name), this.valueType))]));
  }

  begin(present?: InitialPose): this {
    return this.start(Command.Begin, 'begin', present);
  }

  restart(present?: InitialPose): this {
    return this.start(Command.Restart, 'restart', present);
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

  seek(time: number): this {
    return this.command(Command.Seek, 'seek', typeof time === 'string' ? millisecondsOf('seek', time) : time);
  }

  stop(): this {
    return this.command(Command.Stop, 'stop');
  }

  rebase(name: ChannelName, value: Vector): this {
    const channel: Channel = channelOf(name);
    writePose(this.world.engine, { [name]: value }, this.valueType);
    return this.command(Command.Rebase, 'rebase', channel);
  }

  remove(): void {
    if (!statusOf(this.world, this)) return;
    this.command(Command.Remove, 'remove');
    this.world.motions[this.index] = undefined;
  }

  private start(command: Command, what: string, present?: InitialPose): this {
    if (present) writePose(this.world.engine, present, this.valueType);
    return this.command(command, what, present ? 1 : 0);
  }

  private command(command: Command, what: string, number?: number): this {
    commandMotion(this.world, this, command, what, number);
    return this;
  }
}

const NO_EVENTS: readonly WorldEvent[] = /* @__PURE__ */ Object.freeze([]);

class PackedWorld extends WorldHandle<FullExports> implements World {
  readonly motions: (PackedMotion | undefined)[] = [];
  slotCount = 0;
  events = NO_EVENTS;
  private valuesView = new Float32Array();
  private changesView = new Uint32Array();

  get values(): Float32Array {
    const { wasm, f32 } = this.engine.sync();
    return (this.valuesView = viewOf(f32, wasm.world_values(this.address), 4 * this.slotCount, this.valuesView));
  }

  get changes(): Uint32Array {
    const { wasm, u32 } = this.engine.sync();
    const address = wasm.world_changes(this.address);
    return (this.changesView = viewOf(u32, address, wasm.list_length(), this.changesView));
  }

  add(source: Source | SharedClip, options: MotionOptions & { initial?: InitialPose } = {}): Motion {
    return withClip(this.engine, source, Type.None, (clip) => new PackedMotion(this, clip, optionsOf(options)));
  }

  step(delta: number): void {
    this.engine.check(this.engine.wasm.world_step(this.address, delta), 'step');
    this.gatherEvents();
  }

  advance(time: number): void {
    this.engine.check(this.engine.wasm.world_advance(this.address, time), 'advance');
    this.gatherEvents();
  }

  private gatherEvents(): void {
    const { wasm, u32 } = this.engine;
    const first = wasm.world_events(this.address) >>> 2;
    const count = wasm.list_length();
    this.events = NO_EVENTS;
    if (count === 0) return;
    const events: WorldEvent[] = (this.events = []);
    for (let at = first; at < first + 4 * count; at += 4) {
      events.push({ type: EVENTS[u32[at + 2]], motion: this.motions[u32[at]]!, index: u32[at + 3] });
    }
  }
}

/** A view of part of the memory. Reuses the `last` view if that covers the same part, so that a steady frame makes no garbage. */
function viewOf<View extends Float32Array | Uint32Array>(memory: View, address: number, length: number, last: View): View {
  const at = address >>> 2;
  const same = last.buffer === memory.buffer && last.byteOffset === 4 * at && last.length === length;
  return same ? last : (memory.subarray(at, at + length) as View);
}

/** `time` is the world's clock at the start, in ms. The world holds wasm memory until `dispose`. */
export function createWorld(options: { time?: number } = {}): World {
  return new PackedWorld(loadAuthoring(), optionsOf(options).time);
}
