// The motions that one `useMotion` has started, so that it can revert them and leave the rest of a shared animator alone.
import { StatusBit } from '../engine/exports';
import { statusOf } from '../engine/world';
import type { Playable, Stage } from '../host';
import { Originals } from '../host/originals';
import type { Animator, Motion } from '../three';

/** The scope whose `start` function is running. */
let current: Scope | undefined;

/** From now on, what the animator starts during a `useMotion` belongs to that `useMotion`. */
export function reportToScopes(animator: Animator): void {
  (animator as unknown as Stage).started = (playable) => current?.include(playable);
}

export class Scope {
  /** Those of the latest run, and any earlier ones that were still running when it began. */
  private motions = new Set<Pick<Motion, 'revert'> & Partial<Motion>>();
  /** A scope can run any number of times, so it drops the handles that are over, and keeps only what they first found. */
  private readonly originals = new Map<Stage, { values: Originals; revertCount: number }>();
  private hasDropped = false;

  /** Calls `start`, and returns its result. A result that has `revert`, such as a handle or a look, belongs to the scope. */
  run(start: () => unknown): unknown {
    const outer = current;
    const running = [...this.motions].filter(({ state }) => state === 'running');
    this.hasDropped ||= running.length < this.motions.size;
    this.motions = new Set(running);
    // eslint-disable-next-line @typescript-eslint/no-this-alias
    current = this;
    try {
      const result = start() as Partial<Motion> | undefined;
      if (result?.revert) this.motions.add(result as Motion);
      return result;
    } finally {
      current = outer;
    }
  }

  include(playable: Playable): void {
    const { stage, handle } = playable;
    if (handle) this.motions.add(handle);
    for (const known of this.originals.keys()) if (!known.pointer) this.originals.delete(known);
    if (this.originals.get(stage)?.revertCount !== stage.revertCount) {
      this.originals.set(stage, { values: new Originals(stage), revertCount: stage.revertCount });
    }
    const { values } = this.originals.get(stage)!;
    playable.visit((each) => {
      // What lies beneath an added layer, such as a shake, is not this scope's to put back.
      if (!each.children.length && !(statusOf(stage, each) & StatusBit.Adds)) values.note(each);
    });
  }

  revert(): void {
    for (const motion of [...this.motions].reverse()) motion.revert();
    for (const [stage, { values, revertCount }] of this.hasDropped ? this.originals : []) {
      if (stage.pointer && stage.revertCount === revertCount) values.restore();
    }
  }
}
