// What `instances.play` starts: a group, built in C, with a motion for each instance.
import { InbetweenError, spellLimit } from '../../engine/errors';
import { Command, Flag, InstanceProperty, MAX_SPEED, MAX_TIME, type Type } from '../../engine/exports';
import type { Recipe } from '../../engine/spec';
import { millisecondsOf } from '../../engine/time';
import { LINEAR_COLOR } from '../../engine/values';
import { commandMotion, type MotionOptions } from '../../engine/world';
import { Playable } from '../../host';
import type { AnimatedMesh } from './mesh';
import { TAKEN } from './transition';

/** One number for all the instances, or one for each. */
export type Numbers = number | Float64Array;

/** Reads a `PerInstance`, which may run the user's code. A wrong number for any instance is an error. */
export function readNumbers(name: 'time' | 'speed', given: unknown, first: number, count: number): Numbers {
  const limit = name === 'time' ? MAX_TIME : MAX_SPEED;
  const check = (number: unknown, index: number): number => {
    if (name === 'time' && typeof number === 'string') return millisecondsOf(name, number);
    if (typeof number === 'number' && Math.abs(number) <= limit) return number;
    const message = `${name}: instance ${index} is given ${String(number)}, not a number within ${name === 'time' ? `${spellLimit(limit)} ms` : limit}`;
    throw new InbetweenError(name === 'time' ? 'time' : 'value', message, { property: name });
  };
  if (typeof given !== 'function' && typeof given !== 'object') return check(given, first);
  const numberAt = (index: number): number => check(typeof given === 'function' ? given(index) : (given as ArrayLike<number> | null)?.[index], index);
  return count === 1 ? numberAt(first) : new Float64Array(count).map((_, i) => numberAt(first + i));
}

export interface ClipsPlan {
  readonly recipe: Recipe;
  readonly type: Type;
  /** What keyframes move. A tween moves the properties that it has. */
  readonly property: InstanceProperty;
  readonly linear: boolean;
  readonly first: number;
  readonly count: number;
  readonly delays: Numbers;
  readonly times: Numbers;
}

export class InstanceClips extends Playable {
  /** One instance with no delay needs no group: its motion is the handle's. */
  readonly isGroup: boolean;
  /** The members' own speeds, which multiply the group's. */
  private speeds: Numbers = 1;
  /** Whether the members' clocks have phases or speeds of their own. */
  private retimed: boolean;
  /** Whether its motions have taken the instances over. It is then closed only when it has lost them all. */
  private committed = false;

  /** `clip` has been built from the plan's recipe, and is lent for the first `open`. */
  constructor(private readonly mesh: AnimatedMesh, private readonly plan: ClipsPlan, private clip: number) {
    super(mesh.stage);
    this.isGroup = plan.count !== 1 || plan.delays !== 0;
    this.retimed = plan.times !== 0;
  }

  /** The motions stay in the engine until later calls have taken all that they move. */
  override get pinned(): boolean {
    return this.countLive(1) > 0;
  }

  override get isDisposed(): boolean {
    return this.mesh.disposed;
  }

  override get canRetake(): boolean {
    return !this.mesh.disposed && !!this.timelineRefusal();
  }

  /** Divides a speed between the members, which take it now, and the group. Returns the group's. */
  shareSpeed(speed: Numbers): number {
    // The members take a negative speed themselves, so that their delays still come first.
    const isShared = !this.isGroup || (typeof speed === 'number' && speed >= 0);
    const speeds = isShared ? 1 : speed;
    if (speeds !== this.speeds && this.index >= 0) this.retime(speeds, true);
    this.retimed ||= speeds !== 1;
    this.speeds = speeds;
    return isShared ? (speed as number) : 1;
  }

  override prepare(begins: boolean): void {
    // A timeline goes on without instances that have been disposed of.
    if (this.parent) return;
    this.mesh.checkAlive();
    if (!begins || this.index < 0 || this.countLive(this.plan.count) === this.plan.count) return;
    // A new run takes back the instances that later calls have taken.
    const { speed, paused } = this.handle!;
    this.close();
    this.committed = false;
    this.open({ idle: true, speed: Math.abs(speed), paused });
  }

  open(options: MotionOptions): void {
    const { plan } = this;
    const { engine } = this.mesh;
    const lent = this.clip;
    const clip = lent || plan.recipe.build(engine, plan.linear ? LINEAR_COLOR : plan.type).address;
    this.clip = 0;
    try {
      engine.check(this.committed ? this.addClock(clip) : this.addMotions(clip), 'play');
    } finally {
      if (!lent) engine.wasm.clip_release(clip);
    }
    this.opened();
    this.start(this.isGroup ? options : { ...options, time: plan.times as number });
  }

  override timelineRefusal(): string | undefined {
    return this.pinned || !this.plan.count ? undefined : TAKEN;
  }

  override commanded(command: Command): void {
    const { mesh, plan } = this;
    if (!this.committed && this.index >= 0) {
      mesh.engine.wasm.instances_commit_clips(mesh.id, plan.first, plan.property, this.index, this.generation);
      if (plan.property === InstanceProperty.Color) mesh.needColors();
      this.committed = true;
    }
    // Its own commands show at the next step, since there may be a handle for each instance.
    if (this.parent || command === Command.Revert) mesh.write();
    else mesh.active = true;
  }

  /** One time is on the handle's clock. A time for each instance is on that instance's own clock. */
  override seek(position: unknown): number | undefined {
    const { first, count, delays } = this.plan;
    const times = this.read('time', position);
    if (!this.pinned) return undefined;
    const isShared = typeof times === 'number';
    if (isShared && !(this.isGroup && this.retimed)) return times;
    const lastDelay = typeof delays === 'number' ? delays : delays.reduce((a, b) => Math.max(a, b), 0);
    commandMotion(this.stage, this, Command.Seek, 'seek', Math.max(isShared ? times : lastDelay, 0));
    const ownTime = (index: number): number => Math.max(0, (times as number) - (typeof delays === 'number' ? delays : delays[index - first]));
    this.retime(isShared && delays ? readNumbers('time', ownTime, first, count) : times, false);
    this.retimed = true;
    return undefined;
  }

  override setSpeed(speed: unknown): void {
    const speeds = this.read('speed', speed);
    if (this.pinned) commandMotion(this.stage, this, Command.SetSpeed, 'speed', this.shareSpeed(speeds));
  }

  /** What the motions moved goes back to the base. */
  override remove(): void {
    const { mesh } = this;
    if (this.committed) mesh.engine.wasm.instances_remove_clips(mesh.id, this.plan.first, this.index, this.generation);
    super.remove();
  }

  private addMotions(clip: number): number {
    const { mesh, plan } = this;
    const { first, count, property } = plan;
    if (property === InstanceProperty.Color) mesh.readColors(first, count);
    const add = (timing: number): number => mesh.engine.wasm.instances_add_clips(mesh.id, first, count, property, clip, +plan.linear, timing);
    return this.isGroup ? this.withNumbers([plan.delays, plan.times, this.speeds], add) : add(0);
  }

  /** Adds a motion that moves nothing, but can take the saved state. */
  private addClock(clip: number): number {
    const { engine, address } = this.stage;
    if (this.isGroup) return engine.wasm.group_add(address);
    engine.wasm.pose_reset();
    return engine.wasm.motion_add(address, clip, 0, 1, Flag.Idle);
  }

  private countLive(limit: number): number {
    return this.mesh.engine.wasm.clips_count_live(this.stage.pointer, this.index, this.generation, limit);
  }

  private read(name: 'time' | 'speed', given: unknown): Numbers {
    const numbers = readNumbers(name, given, this.plan.first, this.plan.count);
    // The user's function may have disposed of the instances.
    this.mesh.checkAlive();
    return numbers;
  }

  private retime(numbers: Numbers, speeds: boolean): void {
    const { engine } = this.mesh;
    const status = this.withNumbers([numbers], (block) => engine.wasm.group_retime_all(this.stage.address, this.index, this.generation, block, +speeds));
    engine.check(status, speeds ? 'speed' : 'seek');
  }

  /** Lends `use` a block with each list in turn, which has a double for each instance. */
  private withNumbers(lists: Numbers[], use: (block: number) => number): number {
    const { engine } = this.mesh;
    const { count } = this.plan;
    return engine.withBlock(8 * count * lists.length, (block) => {
      lists.forEach((numbers, list) => {
        const at = (block >>> 3) + list * count;
        if (typeof numbers === 'number') engine.f64.fill(numbers, at, at + count);
        else engine.f64.set(numbers, at);
      });
      return use(block);
    });
  }
}
