// What the host's values were before any motion moved them, for `animator.revert`. The engine forgets a target once no
// motion moves it, so this record is kept in JavaScript. It holds its objects weakly.
import { TargetCommand, Type, WIDTHS } from '../engine/exports';
import type { Playable } from './playable';
import type { Stage } from './stage';
import type { Target } from './target';

export interface Original {
  /** Opens the paused motions on the value that have left the engine, so that they can be stopped. */
  wake?(stage: Stage): void;
  /** Gives the value back. It may return a function, which is called once the targets have been written. */
  restore(stage: Stage): (() => void) | void;
}

/** A target is read into doubles, so that its original is exact. */
const doubles = /* @__PURE__ */ new Float64Array(4) as unknown as Float32Array;

function readExactly(target: Target): number[] {
  target.read(doubles.fill(NaN), target.type === Type.Quaternion);
  return [doubles[0], doubles[1], doubles[2], doubles[3]];
}

class OriginalValue implements Original {
  /** NaN in the components that no motion has been given. */
  private readonly numbers = [NaN, NaN, NaN, NaN];
  private components = 0;
  private isWhole = false;
  readonly order: string | undefined;
  private readonly undoEffects: (() => void) | undefined;

  constructor(private readonly target: Target) {
    this.order = target.order;
    this.undoEffects = target.saveEffects?.();
  }

  /** Records each of these components that is not recorded yet; 0 means all. A change to one angle can rewrite the other two. */
  include(given: number): void {
    if (this.isWhole) return;
    const { target, numbers } = this;
    const whole = target.type >= Type.Euler ? 15 : (1 << WIDTHS[target.type]) - 1;
    const added = (given && target.type < Type.Euler ? given : whole) & ~this.components;
    if (!added) return;
    readExactly(target).forEach((number, i) => {
      if ((added >> i) & 1) numbers[i] = number;
    });
    this.components |= added;
    this.isWhole = this.components === whole;
  }

  read(floats: Float32Array): boolean {
    floats.set(this.numbers);
    return this.target.type === Type.Quaternion;
  }

  wake(stage: Stage): void {
    stage.residency.wakeOn(this.target.owner);
  }

  restore(stage: Stage): () => void {
    const { writer } = stage;
    const link = writer.acquire(this.target, 0, false);
    writer.read(link);
    writer.read(link, TargetCommand.Set, this);
    writer.command(link, TargetCommand.Republish, this.target.type >= Type.Euler ? 7 : this.components);
    return () => {
      writer.release(link);
      this.restoreExactValue();
    };
  }

  /** The engine restores a value as 32-bit floats. This replaces each such float with the original double. */
  restoreExactValue(): void {
    const { target, numbers } = this;
    if (target.type > Type.Vec4) return this.undoEffects?.();
    let restored = 0;
    readExactly(target).forEach((number, i) => {
      if (Math.fround(number) === Math.fround(numbers[i])) restored |= 1 << i;
    });
    doubles.set(numbers);
    if (restored) target.write(doubles, restored, '');
    if (restored === this.components) this.undoEffects?.();
  }
}

/**
 * A WeakRef keeps its object alive until the program next yields. So a loop that never yields, and goes through new
 * objects without end, gets only this many records, plus two for each target that has been in the engine at once.
 */
const RECORDS_IN_A_TASK = 1024;

export class Originals {
  /** For the values that are whole objects, such as vectors, and for those that are properties. */
  private byOwner = new WeakMap<object, Original>();
  private byKey = new WeakMap<object, Map<string, Original>>();
  /** Earliest first. */
  private all: WeakRef<Original>[] = [];
  private pruneAt = 64;
  private madeInThisTask = 0;
  private largestCall = 0;
  private isComplete = true;

  constructor(private readonly stage: Stage) {}

  /** Records all that a playable and its descendants are about to move. */
  note(playable: Playable): void {
    this.largestCall = Math.max(this.largestCall, playable.children.length);
    for (let { binding } = playable; binding; binding = binding.next) this.noteTarget(binding.target, binding.components);
    playable.noteOriginals?.(this);
    for (const child of playable.children) this.note(child);
  }

  noteTarget(target: Target, components = 0): void {
    const { owner, key, live } = target;
    this.stage.writer.beforeRead?.(target);
    // A handle's own numbers are live. Setting its `fraction` back would start that handle again.
    if (!live) (this.find<OriginalValue>(owner, key) ?? this.add(owner, key, new OriginalValue(target)))?.include(components);
  }

  find<T extends Original>(owner: object, key: string): T | undefined {
    return (key ? this.byKey.get(owner)?.get(key) : this.byOwner.get(owner)) as T | undefined;
  }

  /** Keeps `original` for as long as `owner` lives. Returns undefined if it cannot. */
  add<T extends Original>(owner: object, key: string, original: T): T | undefined {
    if (!this.madeInThisTask) globalThis.setTimeout?.(() => (this.madeInThisTask = 0));
    if (++this.madeInThisTask > RECORDS_IN_A_TASK + 2 * Math.max(this.stage.writer.mostLinks, 2 * this.largestCall)) {
      this.isComplete = false;
      return undefined;
    }
    if (key) this.byKey.set(owner, (this.byKey.get(owner) ?? new Map()).set(key, original));
    else this.byOwner.set(owner, original);
    if (this.all.push(new WeakRef(original)) >= this.pruneAt) {
      this.all = this.all.filter((reference) => reference.deref());
      this.pruneAt = 64 + 2 * this.all.length;
    }
    return original;
  }

  /** An open playable is to move its values for the first time, or for the first time since `restore`. */
  renew(playable: Playable): void {
    const { engine, address } = this.stage;
    engine.wasm.motion_revert(address, playable.index, playable.generation, 0);
    playable.visit((each) => each.renew?.());
    this.note(playable);
  }

  /** Reverts an open playable. */
  revertInEngine(playable: Playable): void {
    const { stage } = this;
    // What a motion has added is taken out of the values that its targets have now.
    playable.visit((each) => each.binding && each.prepare(false));
    stage.engine.wasm.motion_revert(stage.address, playable.index, playable.generation, 1);
  }

  /** Call it after the engine has reverted a playable. */
  restoreExactValues(playable: Playable): void {
    playable.visit(({ binding }) => {
      for (; binding; binding = binding.next) this.find<OriginalValue>(binding.target.owner, binding.target.key)?.restoreExactValue();
    });
  }

  /** Puts every value back, and forgets it. `stop` is called first, when the paused motions on those values are open. */
  restore(stop?: () => void): void {
    const { stage } = this;
    const originals = this.all.flatMap((reference) => reference.deref() ?? []).reverse();
    if (!this.isComplete) console.warn('inbetween: revert has left some values, because thousands were moved in turn by a loop that never yielded');
    for (const original of originals) original.wake?.(stage);
    stop?.();
    this.byOwner = new WeakMap();
    this.byKey = new WeakMap();
    this.all = [];
    this.isComplete = true;
    const finishers: ((() => void) | void)[] = [];
    try {
      for (const original of originals) finishers.push(original.restore(stage));
      stage.leave();
    } finally {
      for (const finish of finishers) finish?.();
    }
  }
}
