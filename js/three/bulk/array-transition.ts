// A transition of a Float32Array of the user's. The engine has a copy of the array only while the transition is open.
import { Command, State, StatusBit } from '../../engine/exports';
import { statusOf } from '../../engine/world';
import type { Extension, Loose, Stage } from '../../host';
import type { Original, Originals } from '../../host/originals';
import { elementCount, ElementWriter, readElements, requestUpload, type Layout } from './attributes';
import { Transition, type CallTiming, type Ends } from './transition';
import { refuse } from './values';

/** The numbers that a path leads to: `width` of them in each `stride`, from `offset` on. */
export interface ArrayTarget {
  /** What the numbers are known by: an attribute or an interleaved buffer, whose array may be replaced, or else the array. */
  readonly buffer: Loose;
  readonly offset: number;
  readonly stride: number;
  readonly width: number;
  /** What needs `needsUpdate` after each change, if anything does. */
  readonly uploaded: Loose | undefined;
}

function arrayOf({ buffer }: ArrayTarget): Float32Array {
  return ArrayBuffer.isView(buffer) ? (buffer as unknown as Float32Array) : buffer.array;
}

export function layoutOf(target: ArrayTarget): Layout {
  return { array: arrayOf(target), offset: target.offset, stride: target.stride, width: target.width, unit: 1 };
}

/** Whether two targets in one buffer share any numbers. */
export function overlap(a: ArrayTarget, b: ArrayTarget): boolean {
  return a.offset < b.offset + b.width && b.offset < a.offset + a.width;
}

/** Says which call was the last on a target. It does not keep a transition at rest alive, since that holds large lists. */
interface Claim {
  readonly target: ArrayTarget;
  /** Set while the transition is open or paused. */
  transition: ArrayTransition | undefined;
  taken: boolean;
  /** For a `from` that has left the engine before it arrived: the numbers that it left, and those that it was going to. */
  unfinished?: [left: Float32Array, destination: Float32Array];
}

const registries = /* @__PURE__ */ new WeakMap<Stage, ArrayRegistry>();

/** The arrays of one animator. */
export class ArrayRegistry implements Extension {
  readonly open = new Set<ArrayTransition>();
  /** The open transitions that a step may have changed. A timeline can have any number that are over, or yet to come. */
  readonly moving = new Set<ArrayTransition>();
  private readonly claims = new WeakMap<object, Claim[]>();

  static of(stage: Stage): ArrayRegistry {
    if (!registries.has(stage)) registries.set(stage, new ArrayRegistry());
    return registries.get(stage)!;
  }

  /** The claims on any of the target's numbers. */
  claimsOn(target: ArrayTarget): Claim[] {
    return this.claims.get(target.buffer)?.filter((claim) => overlap(claim.target, target)) ?? [];
  }

  /** The transitions that are moving the target, or are paused on it. Those that had been closed are opened. */
  transitionsOn(target: ArrayTarget): ArrayTransition[] {
    const transitions = this.claimsOn(target).flatMap(({ transition }) => transition ?? []);
    for (const { stage, outermost } of transitions) stage.residency.wake(outermost.handle!);
    return transitions;
  }

  /** Takes the target from all earlier calls. */
  claim(target: ArrayTarget, transition: ArrayTransition): Claim {
    for (const earlier of this.claimsOn(target)) {
      earlier.taken = true;
      earlier.transition?.destroyArray();
    }
    const claim = { target, transition, taken: false };
    const others = this.claims.get(target.buffer)?.filter(({ taken }) => !taken) ?? [];
    this.claims.set(target.buffer, [...others, claim]);
    return claim;
  }

  update(): void {
    for (const transition of this.moving) {
      transition.write();
      if ((statusOf(transition.stage, transition) & (StatusBit.State | StatusBit.Paused)) !== State.Running) this.moving.delete(transition);
    }
  }

  delete(transition: ArrayTransition): void {
    this.open.delete(transition);
    this.moving.delete(transition);
  }

  dispose(): void {
    for (const transition of this.open) transition.destroyArray();
  }
}

/** A copy of the numbers that a target had before its first transition. */
class OriginalArray implements Original {
  private readonly numbers: Float32Array;

  constructor(private readonly target: ArrayTarget) {
    const layout = layoutOf(target);
    this.numbers = readElements(layout, 0, elementCount(layout)).slice();
  }

  wake(stage: Stage): void {
    ArrayRegistry.of(stage).transitionsOn(this.target);
  }

  restore(stage: Stage): void {
    const { target, numbers } = this;
    const { array, offset, stride, width } = layoutOf(target);
    // Anything that the engine has yet to copy must not come afterwards.
    for (const { transition } of ArrayRegistry.of(stage).claimsOn(target)) transition?.write();
    if (array?.length * width !== numbers.length * stride) return;
    numbers.forEach((number, i) => (array[offset + Math.floor(i / width) * stride + (i % width)] = number));
    if (target.uploaded) requestUpload(target.uploaded);
  }
}

export class ArrayTransition extends Transition {
  declare root: object;
  private readonly registry: ArrayRegistry;
  private writer: ElementWriter;
  private claim: Claim | undefined = undefined;
  /** While it is closed: the lists from which the engine's array is made again. */
  private savedEnds: Ends | undefined = undefined;
  /** Until the commit: the transition whose array it takes over, velocities and all, and the blocks for the commit. */
  private predecessor: ArrayTransition | undefined = undefined;
  private presentAt = 0;
  private velocitiesAt = 0;
  /** Whether it is a `from` that had not arrived at the last write. */
  private isUnfinished = false;

  /** `root` is the call's target, through which the array was found. */
  constructor(stage: Stage, timing: CallTiming, root: object, path: string, private readonly target: ArrayTarget, layout: Layout, given: Float32Array) {
    super(stage, timing, path, 0, elementCount(layout), target.width, given);
    this.root = root;
    this.registry = ArrayRegistry.of(stage);
    this.writer = new ElementWriter(stage.engine, layout);
  }

  get hasElements(): boolean {
    return !!this.claim && !this.claim.taken;
  }

  override noteOriginals(originals: Originals): void {
    const { target } = this;
    const key = `elements ${target.offset} ${target.width}`;
    if (!originals.find(target.buffer, key) && arrayOf(target)) originals.add(target.buffer, key, new OriginalArray(target));
  }

  write(): void {
    const { engine, target } = this;
    this.isUnfinished = this.timing.backwards && (statusOf(this.stage, this) & StatusBit.State) !== State.Finished;
    const values = engine.wasm.array_changes(this.array) >>> 0;
    if (!values || !this.followArray()) return;
    this.writer.write(values, 0, this.count);
    if (target.uploaded) requestUpload(target.uploaded);
  }

  /** The engine also reports a transition whenever its parent sets its clock. */
  override onDisplaced(): void {
    if (this.registry.open.has(this)) this.registry.moving.add(this);
  }

  /** Leaves the values as they are. */
  stop(): void {
    const { stage } = this;
    if ((statusOf(stage, this.outermost) & StatusBit.State) !== State.Running) return;
    stage.engine.wasm.motion_command(stage.address, this.index, this.generation, Command.Stop, 0);
  }

  override save(): void {
    const { engine, claim } = this;
    super.save();
    if (!claim || !this.array) return;
    this.write();
    engine.wasm.transition_ends(this.array, this.transition);
    const floats = this.count * this.target.width;
    const copy = (address: number): Float32Array | undefined => (address ? engine.f32.slice(address >>> 2, (address >>> 2) + floats) : undefined);
    const [from, to, velocities] = engine.results(3).map(copy);
    this.savedEnds = { from, to, velocities };
    if ((statusOf(this.stage, this.outermost) & StatusBit.State) !== State.Running) claim.transition = undefined;
  }

  /** If the clock is running, the engine reports it as replaced. */
  destroyArray(): void {
    this.engine.wasm.array_destroy(this.array);
    this.array = 0;
    this.savedEnds = undefined;
    this.registry.delete(this);
  }

  protected prepareArray(curve: number, ends: Ends): void {
    const { engine, target, count, savedEnds } = this;
    const restores = !this.startsAfresh;
    if (restores && !(this.hasElements && savedEnds)) return;
    if (!restores) {
      if (!this.followArray()) refuse(this.path, 'the array has changed its length since the call');
      const hasSameShape = (other: ArrayTransition): boolean => other.count === count && other.target.offset === target.offset && other.target.width === target.width;
      this.predecessor = this.registry.transitionsOn(target).find((other) => other.array && hasSameShape(other));
      const present = readElements(this.writer.layout, 0, count);
      const [left, destination] = (this.timing.backwards && !this.predecessor && this.registry.claimsOn(target)[0]?.unfinished) || [];
      const isAsLeft = left?.length === present.length && left.every((number, i) => number === present[i]);
      this.presentAt = this.put(isAsLeft ? destination : present, 'target');
    }
    if (!this.predecessor) engine.check(engine.wasm.array_create(this.stage.address, count, target.width), 'array', 'it has at most 268435456 numbers');
    this.array = this.predecessor?.array ?? engine.result(0);
    this.velocitiesAt = this.put(restores ? savedEnds!.velocities : undefined);
    // The engine knows a `from` by its ending on the present values.
    const restoresFrom = restores && this.timing.backwards;
    if (restoresFrom) this.presentAt = this.put(savedEnds!.to);
    this.prepareEnds(curve, restoresFrom ? { ...savedEnds, to: undefined } : restores ? savedEnds! : ends);
  }

  protected takeElements(): void {
    const { registry, predecessor, startsAfresh } = this;
    this.engine.wasm.transition_commit(this.array, this.transition, this.def, this.presentAt, this.velocitiesAt);
    this.presentAt = 0;
    if (predecessor) predecessor.array = 0;
    if (startsAfresh) this.claim = registry.claim(this.target, this);
    this.claim!.transition = this;
    this.predecessor = this.savedEnds = undefined;
    registry.open.add(this);
    registry.moving.add(this);
    this.stage.extensions.add(registry);
  }

  protected override release(): void {
    const { engine, claim } = this;
    if (claim && this.array && !this.def) {
      engine.wasm.transition_ends(this.array, this.transition);
      const at = engine.result(1) >>> 2;
      const left = this.isUnfinished ? readElements(this.writer.layout, 0, this.count) : undefined;
      claim.unfinished = left?.length ? [left.slice(), engine.f32.slice(at, at + left.length)] : undefined;
    }
    super.release();
    if (!this.predecessor) this.engine.wasm.array_destroy(this.array);
    if (this.claim && !this.savedEnds) this.claim.transition = undefined;
    this.array = 0;
    this.presentAt = 0;
    this.predecessor = undefined;
    this.registry.delete(this);
  }

  /** Turns to an array that has replaced the attribute's. Returns false if that array has another size, or has been detached. */
  private followArray(): boolean {
    const array = arrayOf(this.target);
    if (array?.length !== this.count * this.target.stride) return false;
    if (array !== this.writer.layout.array) this.writer = new ElementWriter(this.engine, layoutOf(this.target));
    return true;
  }
}
