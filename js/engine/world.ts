// What the worlds of `inbetween` and the animators of `inbetween/three` have in common.
import type { CompiledClip } from './clip';
import type { Engine } from './engine';
import { disposedOf } from './errors';
import { Command, Flag, Info, PHASES, STATES, type MotionState, type PlayerExports, type State } from './exports';

/** Where a clip is at some time. */
export interface Progress {
  phase: (typeof PHASES)[number];
  /** In a sequence, the step that is playing; otherwise 0. */
  step: number;
  /** From 0; a yoyo's way back is a cycle of its own. */
  cycle: number;
  /** Of the cycle or the step, 0 to 1 before easing; 0 if endless. */
  fraction: number;
  /** On a yoyo's way back. */
  mirrored: boolean;
}

export function progressOf([phase, step, cycle, fraction, mirrored]: readonly number[]): Progress {
  return { phase: PHASES[phase], step, cycle, fraction, mirrored: !!mirrored };
}

export interface MotionOptions {
  /** ms into the clip at which it starts: its phase. */
  time?: number;
  /** The rate of its clock, in place of the text's. A negative one plays backwards, from the end. */
  speed?: number;
  paused?: boolean;
  /** Wait for `begin`. */
  idle?: boolean;
}

/** An inb_world. */
export class WorldHandle<Exports extends PlayerExports = PlayerExports> {
  /** 0 once disposed of. */
  pointer: number;

  /** `name` is what messages call it. */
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

/** An inb_motion. Once it has been removed, its state says so and every command throws. */
export class MotionHandle {
  index = -1;
  generation = 0;

  constructor(readonly world: WorldHandle) {}

  /** Adds it to the world, starting from the scratch pose. */
  protected addClip(clip: CompiledClip, options: MotionOptions): void {
    const { engine, address } = this.world;
    const { time = 0, speed = clip.spec.speed, paused = clip.spec.paused, idle } = options;
    const flags = (paused ? Flag.Paused : 0) | (idle ? Flag.Idle : 0);
    engine.check(engine.wasm.motion_add(address, clip.address, time, speed, flags), 'time, speed or initial value');
    this.index = engine.result(0) | 0;
    this.generation = engine.result(1) | 0;
  }

  command(command: Command, what: string, number = 0): void {
    const { engine, address } = this.world;
    const status = engine.wasm.motion_command(address, this.index, this.generation, command, number);
    // These take the caller's own number.
    const given = command === Command.Seek || command === Command.SetSpeed || command >= Command.SeekFraction;
    engine.check(status, status && given ? `${what}: ${String(number)}` : what);
  }

  /** Its state; the rest is among the results. */
  describe(): State {
    const { engine, pointer } = this.world;
    return engine.wasm.motion_describe(pointer, this.index, this.generation);
  }

  info(field: Info): number {
    this.describe();
    return this.world.engine.result(field);
  }

  slotOf(channel: number): number {
    const { engine, pointer } = this.world;
    return engine.wasm.motion_slot(pointer, this.index, this.generation, channel);
  }

  get state(): MotionState {
    return STATES[this.describe()];
  }

  get progress(): Progress {
    return progressOf([0, 1, 2, 3, 4].map((field) => this.info(field)));
  }

  get duration(): number {
    return this.info(Info.Duration);
  }

  get fraction(): number {
    return this.info(Info.Fraction);
  }

  set fraction(fraction: number) {
    this.command(Command.SeekFraction, 'fraction', fraction);
  }

  get time(): number {
    return this.info(Info.Time);
  }

  get paused(): boolean {
    return !!this.info(Info.Paused);
  }

  get speed(): number {
    return this.info(Info.Speed);
  }

  set speed(speed: number) {
    this.command(Command.SetSpeed, 'speed', speed);
  }

  pause(): this {
    this.command(Command.Pause, 'pause');
    return this;
  }

  play(): this {
    this.command(Command.Play, 'play');
    return this;
  }

  reverse(): this {
    this.command(Command.Reverse, 'reverse');
    return this;
  }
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
  /** Holds its clock, and lets it go on. Neither begins nor ends a run. */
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
