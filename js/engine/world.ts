// What the worlds of `inbetween` and the animators of `inbetween/three` have in common.
import type { Engine } from './engine';
import { disposedOf } from './errors';
import { Command, Info, PHASES, type MotionState, type PlayerExports } from './exports';

/** Where a clip is at some time. */
export interface Progress {
  phase: (typeof PHASES)[number];
  /** In a sequence, the step that is playing; otherwise 0. */
  step: number;
  /** From 0; a yoyo's way back is a cycle of its own. */
  cycle: number;
  /** Progress through the cycle or the step, 0 to 1 before easing; 0 if endless. */
  fraction: number;
  /** Whether a yoyo is on its way back. */
  mirrored: boolean;
}

export function progressOf([phase, step, cycle, fraction, mirrored]: readonly number[]): Progress {
  return { phase: PHASES[phase], step, cycle, fraction, mirrored: !!mirrored };
}

export interface MotionOptions {
  /** ms into the clip at which it starts: its phase. */
  time?: number;
  /** The rate of its clock, in place of the definition's. A negative rate plays backwards, from the end. */
  speed?: number;
  paused?: boolean;
  /** Wait for `begin`. */
  idle?: boolean;
}

/** An inb_world. */
export class WorldHandle<Exports extends PlayerExports = PlayerExports> {
  /** 0 once disposed of. */
  pointer: number;

  /** `name` is what error messages call the world. */
  constructor(readonly engine: Engine<Exports>, time = 0, private readonly name = 'the world') {
    engine.check(engine.wasm.world_create(time), 'time');
    this.pointer = engine.result(0) | 0;
  }

  get address(): number {
    if (!this.pointer) throw disposedOf(this.name);
    return this.pointer;
  }

  get time(): number {
    return this.engine.wasm.world_time(this.address);
  }

  get count(): number {
    return this.pointer && this.engine.wasm.world_count(this.pointer);
  }

  dispose(): void {
    this.engine.wasm.world_destroy(this.pointer);
    this.pointer = 0;
  }
}

/** An inb_motion. The engine refuses the id of a motion that has been removed. */
export interface MotionId {
  readonly index: number;
  readonly generation: number;
}

/** Gives a motion a command, and throws if the engine refuses it. `what` names the command in the message. */
export function commandMotion(world: WorldHandle, { index, generation }: MotionId, command: Command, what: string, number = 0): void {
  const { engine, address } = world;
  const status = engine.wasm.motion_command(address, index, generation, command, number);
  const isUsersNumber = command === Command.Seek || command === Command.SeekFraction || command === Command.SetSpeed || command === Command.SetWeight;
  engine.check(status, status && isUsersNumber ? `${what}: ${String(number)}` : what);
}

/** The motion's State and StatusBits; State.None once the motion has been removed, or its world disposed of. */
export function statusOf({ engine, pointer }: WorldHandle, { index, generation }: MotionId): number {
  return engine.wasm.motion_status(pointer, index, generation);
}

/** Each field of Info. */
export function describeMotion({ engine, pointer }: WorldHandle, { index, generation }: MotionId): number[] {
  engine.wasm.motion_describe(pointer, index, generation);
  return engine.results(Info.Length);
}

/** What every motion offers. */
export interface MotionControls {
  /** `running` from its begin, even while paused or in its delay. */
  readonly state: MotionState;
  /** ms on its own clock. */
  readonly time: number;
  readonly progress: Progress;
  /** ms from its begin to its end, delays included; may be Infinity. */
  readonly duration: number;
  /** 0 to 1 of its duration, or of one cycle if it is endless. Setting it seeks. */
  fraction: number;
  readonly paused: boolean;
  /** The rate of its clock; changing it causes no jump. */
  speed: number;
  /** Pause and resume its clock. Neither begins nor ends a run. */
  pause(): this;
  play(): this;
  /** Plays the other way from where it is, even if paused or over. A new run goes forwards again. */
  reverse(): this;
  /** Jumps to `time` ms, with no events for what it skips. An idle or finished motion runs again. */
  seek(time: number): this;
  /** Ends the run where it is; a fill of `none` or `backwards` restores the value from before it. */
  stop(): this;
  /** Frees it. Removing it again does nothing. */
  remove(): void;
}
