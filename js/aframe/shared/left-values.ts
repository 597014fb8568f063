// The values that an entity's former motions have left. A component's motion is removed when its text changes, and when the
// component itself is removed. A late joiner gets those values from the motion's final snapshot.
import { StatusBit } from '../../engine/exports';
import type { Handle } from '../../host';
import { compareRevision, type Snapshot } from '../../shared/format';
import { clipsOf } from '../../shared/parts';
import { SharedRun } from '../../shared/shared-run';
import type { Entity } from '../aframe';

export const MOST_FINAL_SNAPSHOTS = 64;

/** The snapshot of a motion that has been stopped for good. */
export interface FinalSnapshot extends Snapshot {
  readonly definition: string;
  /** Names the moved values. Of two final snapshots that have the same `moves`, only the newer is needed. */
  readonly moves: string;
}

/** A final snapshot, and the name of its component. */
export type Left = readonly [name: string, final: FinalSnapshot];

/** By `moves`, oldest first. */
const leftByEntity = /* @__PURE__ */ new WeakMap<Entity, Map<string, Left>>();

export function leftOn(el: Entity): Left[] {
  return [...(leftByEntity.get(el)?.values() ?? [])];
}

/** The final snapshots of one component's former motions, oldest first. */
export function finalsOf(el: Entity, name: string): FinalSnapshot[] {
  return leftOn(el).flatMap(([owner, final]) => (owner === name ? [final] : []));
}

/** False if the entity has had this snapshot, or a newer snapshot of the same values. */
export function isNewFinal(el: Entity, final: FinalSnapshot): boolean {
  const known = leftByEntity.get(el)?.get(final.moves);
  return !known || compareRevision(final, known[1]) > 0;
}

export function keepFinal(el: Entity, name: string, final: FinalSnapshot): void {
  const left = leftByEntity.get(el) ?? new Map<string, Left>();
  left.delete(final.moves);
  leftByEntity.set(el, left.set(final.moves, [name, final]));
  if (left.size > MOST_FINAL_SNAPSHOTS) left.delete(left.keys().next().value!);
}

/** Stops a motion that is about to be removed. Gives undefined if the motion leaves no values of its own. */
export function takeFinal(motion: Handle, definition: string, moves: string): FinalSnapshot | undefined {
  if (!(motion.status & StatusBit.Begun) || motion.playable.isTimeline || clipsOf(motion.playable).length) return undefined;
  const run = SharedRun.of(motion.stop());
  if (run.isShared) run.touch();
  return { ...run.latest(), definition, moves };
}
