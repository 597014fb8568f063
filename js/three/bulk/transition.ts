// A call to `to`, `from` or `set` in bulk. It is a group with one transition for each array, or for each property of
// instances: see src/bulk/array.h.
import { timingOf, valueRecipe } from '../../engine/calls';
import type { Engine } from '../../engine/engine';
import { InbetweenError, spellLimit } from '../../engine/errors';
import { Command, MAX_VALUE, Status, Type, type FullExports } from '../../engine/exports';
import type { Recipe, Spec } from '../../engine/spec';
import type { MotionOptions } from '../../engine/world';
import { Group, Handle, Playable, type Stage } from '../../host';
import { warn, type ToOptions } from '../../host/calls';
import { delaysOf } from '../../host/stagger';
import { refuse } from './values';

/** What the transitions of one call share. Making it, and asking for delays, may run the user's code. */
export class CallTiming {
  /** Keyframes or a spring from 0 to 1, which say how far each element is on its way. */
  readonly curve: Recipe;
  readonly spec: Spec;
  private readonly stagger: ToOptions['stagger'];
  private readonly delays = new Map<number, Float64Array>();

  /** `backwards` is for `from`. The caller reads its `ownOptions` itself. */
  constructor(private readonly engine: Engine, options: ToOptions | undefined, readonly backwards: boolean, ownOptions: string[]) {
    this.curve = valueRecipe(timingOf(options, ['stagger', ...ownOptions]), 'value', 1, false);
    if (options?.composite === 'add' || (options?.weight ?? 1) !== 1 || options?.velocity != null) {
      throw new InbetweenError('unsupported', 'a motion in bulk takes no weight or velocity, and cannot add');
    }
    this.stagger = options?.stagger;
    const { address, spec } = this.curve.build(engine, Type.Number);
    engine.wasm.clip_release(address);
    this.spec = spec;
  }

  delaysFor(count: number): Float64Array | undefined {
    const { delays, stagger } = this;
    if (stagger != null && !delays.has(count)) delays.set(count, delaysOf(this.engine, stagger, count));
    return delays.get(count);
  }
}

/** Copies floats to a block that the caller releases. Throws unless the engine allows them all. */
export function putFloats(engine: Engine<FullExports>, floats: Float32Array, path: string, whose: 'value' | 'target'): number {
  const block = engine.allocate(floats.byteLength);
  engine.f32.set(floats, block >>> 2);
  if (engine.wasm.floats_allowed(block, floats.length)) return block;
  engine.wasm.release(block);
  const index = floats.findIndex((number) => !(Math.abs(number) <= Math.fround(MAX_VALUE)));
  return refuse(path, `the ${whose} has ${floats[index]} at index ${index}, not a finite number within ${spellLimit(MAX_VALUE)}`);
}

/** The ends of each element, or of one for all. An end that is left out is the present value. */
export interface Ends {
  from?: Float32Array;
  to?: Float32Array;
  velocities?: Float32Array;
}

/** Its motion is the transition's clock. Opening does all that can fail, and `commit` then takes the elements. */
export abstract class Transition extends Playable {
  /** The id of the engine's array, and the transition's index there. */
  protected array = 0;
  protected transition = 0;
  /** The address of its inb_aim_def, from when it is prepared until it is committed. */
  protected def = 0;
  /** Whether the next `open` makes the call, starting from the present values. */
  startsAfresh = true;
  private duration = 0;
  private readonly delays: Float64Array | undefined;
  private readonly blocks: number[] = [];

  constructor(
    stage: Stage, protected readonly timing: CallTiming, readonly path: string,
    protected readonly first: number, protected readonly count: number, private readonly width: number, private readonly given: Float32Array,
  ) {
    super(stage);
    this.delays = timing.delaysFor(count);
  }

  protected get engine(): Engine<FullExports> {
    return this.stage.engine as Engine<FullExports>;
  }

  /** False once later calls have taken all its elements. */
  abstract get hasElements(): boolean;

  /** Copies what has changed to the host. `begins` says that a run has just begun. */
  abstract write(begins: boolean): void;

  /** Sets `array` and calls `prepareEnds`, unless the engine has the transition already or it has no elements. */
  protected abstract prepareArray(curve: number, ends: Ends): void;

  protected abstract takeElements(): void;

  open(): void {
    const { engine, timing, given } = this;
    const curve = timing.curve.build(engine, Type.Number).address;
    try {
      this.prepareArray(curve, timing.backwards ? { from: given } : { to: given });
      const array = this.def || this.hasElements ? this.array : 0;
      engine.check(engine.wasm.transition_add_clock(this.stage.address, array, this.transition, curve, this.duration), this.path);
      this.opened();
    } finally {
      engine.wasm.clip_release(curve);
    }
  }

  commit(): void {
    if (!this.def) return;
    this.takeElements();
    this.startsAfresh = false;
    this.releaseBlocks();
  }

  protected prepareEnds(curve: number, { from, to, velocities }: Ends, quaternions = false): void {
    const { engine, delays, blocks } = this;
    const delaysAt = delays ? engine.allocate(delays.byteLength) : 0;
    blocks.push(delaysAt);
    if (delays) engine.f64.set(delays, delaysAt >>> 3);
    const oneForAll = (to ?? from)!.length === this.width;
    const def = engine.wasm.transition_define(curve, this.first, this.count, this.put(from), this.put(to), delaysAt, +oneForAll, +quaternions);
    blocks.push(def);
    engine.check(def ? engine.wasm.transition_prepare(this.array, def, +!!velocities) : Status.Memory, this.path);
    this.def = def;
    this.transition = engine.result(0);
    this.duration = engine.result(1);
  }

  /** Copies floats to a block that lasts until the commit. Returns 0 for none. */
  protected put(floats: Float32Array | undefined, whose: 'value' | 'target' = 'value'): number {
    const block = floats ? putFloats(this.engine, floats, this.path, whose) : 0;
    this.blocks.push(block);
    return block;
  }

  protected override release(): void {
    if (this.def) this.engine.wasm.transition_cancel(this.array, this.transition);
    this.releaseBlocks();
  }

  private releaseBlocks(): void {
    for (const block of this.blocks.splice(0)) this.engine.wasm.release(block);
    this.def = 0;
  }
}

export const TAKEN = 'later calls have taken all that this motion moved, so it can only be restarted';

class BulkCall extends Group {
  /** `others` are the motions of the call's values that are not arrays. */
  constructor(stage: Stage, private readonly spec: Spec, private readonly transitions: Transition[], private readonly others: Playable[]) {
    super(stage, [...transitions, ...others]);
  }

  override open(options: MotionOptions): void {
    super.open(options);
    for (const transition of this.transitions) transition.commit();
  }

  override prepare(begins: boolean): void {
    // Otherwise it is only being opened, or is following a timeline.
    if (this.index >= 0 && !this.parent) {
      if (begins) this.retake();
      else if (this.timelineRefusal()) throw new InbetweenError('handle', TAKEN);
    }
    super.prepare(begins);
    // Reading the other values may have run the user's code.
    this.stage.enter();
  }

  override timelineRefusal(): string | undefined {
    const { transitions, others } = this;
    return transitions.length && !others.length && !transitions.some(({ hasElements }) => hasElements) ? TAKEN : undefined;
  }

  override get canRetake(): boolean {
    return this.transitions.some(({ canRetake }) => canRetake);
  }

  override checkWeight(): void {
    refuse('weight', 'a motion in bulk has none');
  }

  override commanded(command: Command): void {
    for (const transition of this.transitions) transition.write(command === Command.Begin);
  }

  /** Makes the call again for each transition that has lost all its elements. */
  private retake(): void {
    const lost = this.transitions.filter(({ hasElements }) => !hasElements);
    if (!lost.length) return;
    // This throws if the instances have been disposed of, so it comes before any change.
    for (const transition of lost) transition.prepare(true);
    const { speed, paused } = lost.length === this.children.length ? this.spec : this.handle!;
    for (const transition of this.transitions) transition.save();
    this.close();
    for (const transition of lost) transition.startsAfresh = true;
    super.prepare(true);
    this.open({ idle: true, speed: Math.abs(speed) * (Math.sign(this.spec.speed) || 1), paused });
  }
}

/** Starts a call. If that fails, the call has changed nothing, and `others` have been closed. */
export function startCall(stage: Stage, { spec }: CallTiming, transitions: Transition[], others: Playable[] = []): Handle {
  const handle = new Handle(new BulkCall(stage, spec, transitions, others), { speed: spec.speed, paused: spec.paused });
  if (!others.length) warn(spec);
  return handle;
}
