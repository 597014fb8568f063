// The playable of keyframes, a spring or a tween: one clip whose channels move properties of the host's objects.
import { Channel, Type } from '../engine/exports';
import type { Recipe, Spec } from '../engine/spec';
import type { MotionOptions } from '../engine/world';
import { flagsOf, Playable } from './playable';
import type { Stage } from './stage';
import type { PropertyBinding } from './target';

/** Finds the property that a channel moves, or throws. */
export type Binder = (channel: Channel, spec: Spec) => PropertyBinding;

export class ValueMotion extends Playable {
  readonly spec: Spec;
  /** The binding of its first channel, which leads to the others. */
  declare binding: PropertyBinding;
  declare root: object;
  /** Flag.LateStart and Flag.Rival, as in inb_motion_def. */
  flags = 0;
  /** A clip that has been built for the coming `open`; or 0. */
  private clip = 0;

  /**
   * Builds a clip, to check the recipe and to learn which channels it has. `type` is what the keyframes' target holds.
   * With `keepsClip`, that clip serves the first `open`, and the caller must open or close the motion.
   */
  constructor(stage: Stage, root: object, readonly recipe: Recipe, private readonly type: Type, binder: Binder, keepsClip = false) {
    super(stage);
    const { address, spec, channelBits } = recipe.build(stage.engine, type);
    this.root = root;
    this.spec = spec;
    this.clip = address;
    try {
      this.binding = bindChannels(channelBits, spec, binder);
    } catch (error) {
      this.releaseClip();
      throw error;
    }
    if (!keepsClip) this.releaseClip();
  }

  override get ownSpeed(): number {
    return this.spec.speed;
  }

  get bindings(): PropertyBinding[] {
    const bindings = [];
    for (let binding: PropertyBinding | undefined = this.binding; binding; binding = binding.next) bindings.push(binding);
    return bindings;
  }

  /** Links its targets, and tells the engine what they hold. */
  override prepare(begins: boolean): void {
    const { writer } = this.stage;
    for (let binding: PropertyBinding | undefined = this.binding; binding; binding = binding.next) {
      const { channel, target } = binding;
      if (begins) binding.ready?.(target);
      const restsAtOne = channel === Channel.Scale || channel === Channel.Tiling;
      const link = (binding.link ??= writer.acquire(target, +restsAtOne, this.spec.continuous));
      link.turns = binding.type === Type.Quaternion;
      writer.read(link);
    }
  }

  open(options: MotionOptions): void {
    const { engine, address } = this.stage;
    const { wasm } = engine;
    const { time = 0, speed = 1 } = options;
    this.clip ||= this.recipe.build(engine, this.type).address;
    for (let binding: PropertyBinding | undefined = this.binding; binding; binding = binding.next) {
      wasm.layer_target(address, binding.channel, binding.link!.id);
    }
    const status = wasm.layer_add(address, this.clip, time, speed, flagsOf(options) | this.flags, this.binding.components);
    this.releaseClip();
    engine.check(status, 'time or speed');
    this.opened();
  }

  /** Has its next run start where the last run of `earlier` did, if the target still holds what that run left. */
  inheritStart(earlier: ValueMotion): void {
    const { engine, address, residency } = this.stage;
    residency.wake(this.handle!);
    if (earlier.saved) this.loadState(earlier.saved);
    else engine.wasm.state_save(address, earlier.index, earlier.generation);
    engine.wasm.state_restore_start(address, this.index, this.generation);
  }

  protected override release(): void {
    this.releaseClip();
    for (let binding: PropertyBinding | undefined = this.binding; binding; binding = binding.next) {
      const { link } = binding;
      binding.link = undefined;
      if (link) this.stage.writer.release(link);
    }
  }

  private releaseClip(): void {
    if (this.clip) this.stage.engine.wasm.clip_release(this.clip);
    this.clip = 0;
  }
}

/** Binds each channel, and returns the first binding of the list. */
function bindChannels(channelBits: number, spec: Spec, binder: Binder): PropertyBinding {
  let first: PropertyBinding | undefined;
  let last: PropertyBinding | undefined;
  for (let channel = 0; channelBits >> channel; channel++) {
    if (!((channelBits >> channel) & 1)) continue;
    const binding = binder(channel, spec);
    binding.channel = channel;
    binding.next = undefined;
    if (last) last.next = binding;
    first ??= binding;
    last = binding;
  }
  return first!;
}
