// Notices an edit to a skin's inverse bind matrices, of which the engine has a copy.
import type { Loose } from '../../host';
import { trap, untrap, type Trap } from './traps';

/**
 * Clones share the matrices, so one comparison in a frame serves them all. Models that were loaded one by one do not, and
 * comparing would take a fifth of their frame. So matrices that pass this many checks with no new model are trapped instead.
 */
const CHECKS_UNTIL_TRAPPED = 30;
const FIELDS = ['elements'];

export function areSame(objects: readonly Loose[], others: readonly Loose[]): boolean {
  if (objects.length !== others.length) return false;
  for (let i = 0; i < objects.length; i++) if (objects[i] !== others[i]) return false;
  return true;
}

const watches = /* @__PURE__ */ new WeakMap<object, BindWatch>();

export class BindWatch implements Trap {
  isEdited = false;
  /** The number of checks so far. */
  round = 0;
  private readonly copy: Float64Array;
  private checksLeft = CHECKS_UNTIL_TRAPPED;
  /** The matrices that are trapped, and the values of their fields. */
  private trapped: Loose[] = [];
  private values: unknown[][] = [];

  private constructor(readonly matrices: Loose[]) {
    this.copy = new Float64Array(16 * matrices.length);
    matrices.forEach(({ elements }, joint) => this.copy.set(elements, 16 * joint));
  }

  /** For a new model. */
  static of(matrices: Loose[]): BindWatch {
    const watch = watches.get(matrices);
    watch?.spring();
    watch?.check();
    if (!watch || watch.isEdited) watches.set(matrices, new BindWatch(matrices));
    return watches.get(matrices)!;
  }

  /** Checks again if the caller has already relied on the last check. Returns the number of the check that it relies on now. */
  check(lastRound = this.round): number {
    if (lastRound !== this.round) return this.round;
    const isUntouched = this.trapped.length && areSame(this.matrices, this.trapped);
    if (!this.isEdited && !isUntouched) {
      this.isEdited = !this.matchesCopy();
      if (!this.isEdited && !--this.checksLeft) this.setTraps();
    }
    return ++this.round;
  }

  spring(): void {
    this.trapped.splice(0).forEach((matrix, i) => untrap(matrix, FIELDS, this.values[i]));
    // Matrices that other code uses are likely to be used again.
    this.checksLeft = this.values.length ? -1 : CHECKS_UNTIL_TRAPPED;
  }

  private setTraps(): void {
    const { matrices } = this;
    if (new Set(matrices).size < matrices.length) return;
    this.values = matrices.map((matrix) => trap(matrix, FIELDS, this));
    this.trapped = [...matrices];
  }

  private matchesCopy(): boolean {
    const { matrices, copy } = this;
    if (copy.length !== 16 * matrices.length) return false;
    for (let joint = 0; joint < matrices.length; joint++) {
      const { elements } = matrices[joint];
      for (let i = 0, at = 16 * joint; i < 16; i += 4, at += 4) {
        if (elements[i] !== copy[at] || elements[i + 1] !== copy[at + 1] || elements[i + 2] !== copy[at + 2] || elements[i + 3] !== copy[at + 3]) return false;
      }
    }
    return true;
  }
}
