// The handle of a clip that a model plays. Its motion is only a clock, with no target, so a step writes nothing for it.
import { Command, Flag, Info, State, Type } from '../../engine/exports';
import type { Recipe } from '../../engine/recipe';
import type { MotionOptions } from '../../engine/world';
import { Handle, type Motion, type MotionEvent, type Stage, type Target } from '../../host';
import { loadMemo, saveMemo, type Memo } from '../../host/part';
import type { ModelPlayer, Play } from './player';

export interface MarkerEvent extends Omit<MotionEvent, 'type'> {
  type: 'marker';
  name: string;
}

export interface ModelMotion extends Motion {
  on(type: 'marker', listener: (event: MarkerEvent) => void): this;
  on(type: MotionEvent['type'], listener: (event: MotionEvent) => void): this;
  off(type: 'marker', listener: (event: MarkerEvent) => void): this;
  off(type: MotionEvent['type'], listener: (event: MotionEvent) => void): this;
}

export interface BlendMotion extends ModelMotion {
  /** Picks the two nearest clips and their weights. It can be animated like any number. */
  value: number;
}

export class RigMotion extends Handle {
  /** Its run, while it is off the model and so out of the engine. */
  private memo: Memo | undefined = undefined;
  /** Whether the command in hand puts it on the model. */
  protected enters = false;
  /** The engine's target that moves its value. */
  private driver = -1;

  /** `recipe` is of a number that goes from 0 to 1. With `idle`, and no cue, it is off the model until it begins. */
  constructor(stage: Stage, readonly player: ModelPlayer, readonly clips: Play, private readonly recipe: Recipe, options: MotionOptions & { weight?: number }) {
    super(stage);
    const { time = 0, speed = 1, paused, idle, weight } = options;
    stage.enter();
    this.open(time, speed, (paused ? Flag.Paused : 0) | (idle ? Flag.Idle : 0));
    if (weight !== undefined) this.keepWeight(weight);
    if (stage.reduced) this.calm();
    this.enters = !idle || clips.cued;
    this.finish();
  }

  get value(): number {
    return this.clips.value;
  }

  set value(value: number) {
    this.world.enter();
    this.keepValue(value);
    this.finish();
  }

  override targetOf(name: string): Target | undefined {
    return name !== 'value' ? undefined : {
      type: Type.Number,
      owner: this,
      key: name,
      linked: (id) => ((this.driver = id), this.keepValue(this.value)),
      read: (floats) => void (floats[0] = this.value),
      write: (floats) => this.keepValue(floats[0]),
    };
  }

  override keepWeight(weight: number): void {
    super.keepWeight(weight);
    this.player.poseWriter.stale = true;
  }

  override prepare(begins: boolean, reads: boolean): void {
    this.enters ||= !this.clips.cued && (begins || (reads && !!this.asleep));
    if (!this.asleep) return;
    this.open(0, 1, Flag.Idle);
    this.asleep = undefined;
    loadMemo(this.world, this.index, this.memo!);
    if (this.ownWeight !== undefined) this.keepWeight(this.ownWeight);
  }

  override moved(): void {
    this.player.show();
  }

  /** It has faded out, or its motion has been removed. */
  leave(): void {
    const { world } = this;
    if (this.parent || this.asleep || !this.describe()) return this.review();
    world.engine.wasm.motion_command(world.pointer, this.index, this.generation, Command.Stop, 0);
    this.review();
    const state = world.engine.wasm.motion_describe(world.pointer, this.index, this.generation);
    const info = [...world.engine.results(Info.Count), state];
    this.memo = saveMemo(world, this.index);
    this.free();
    this.asleep = info;
  }

  override review(): void {
    super.review();
    if (!this.describe()) this.player.wake();
  }

  override remove(): void {
    super.remove();
    this.moved();
  }

  /** Calls the listeners of one of its markers. */
  mark(index: number): void {
    this.emit('marker', index, undefined, { name: this.clips.markers[index] });
  }

  protected override hasEvent(type: string): boolean {
    return type === 'marker' || super.hasEvent(type);
  }

  protected override finish(): void {
    const { player } = this;
    if (this.enters && (this.clips.cued || this.describe() !== State.Idle)) {
      player.attach(this);
      this.keepValue(this.value);
    }
    this.enters = false;
    if (!player.playing.has(this)) this.leave();
    this.moved();
    super.finish();
  }

  private keepValue(value: number): void {
    const { writer } = this.world;
    if (this.driver >= 0 && !writer.find(this.targetOf('value')!)) this.driver = -1;
    this.player.setValue(this, value, this.driver);
  }

  private open(time: number, speed: number, flags: number): void {
    const { engine, address } = this.world;
    const clip = this.recipe.build(engine, Type.Number);
    engine.wasm.pose_reset();
    const status = engine.wasm.motion_add(address, clip.address, time, speed, flags);
    engine.wasm.clip_release(clip.address);
    engine.check(status, 'time or speed');
    this.attach();
  }
}
