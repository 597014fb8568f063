// A-Frame's `animation` starts at its component's first tick, and completes in a tick too. Ours have no ticks, so
// they take these turns after the scene's step, in the order in which they would have ticked.
import { loading } from '../loading';
import { guard, inOrder, type Clock } from '../system';

export interface Taker {
  readonly order: number;
  /** `delta` is that of the frame. */
  takeTurn(delta: number): void;
}

const asked = new WeakMap<Clock, Set<Taker>>();

/** One that is asked for in a turn comes in the same frame only if its component would have ticked later. */
function giveTurns(takers: Set<Taker>, delta: number): void {
  const next: Taker[] = [];
  const give = (after: number): void => {
    const batch = inOrder(takers);
    takers.clear();
    for (const taker of batch) {
      if (taker.order <= after) {
        next.push(taker);
        continue;
      }
      guard(() => taker.takeTurn(delta));
      if (takers.size) give(taker.order);
    }
  };
  give(-1);
  for (const taker of next) takers.add(taker);
}

export function askForTurn(clock: Clock, taker: Taker): void {
  if (!asked.has(clock)) {
    const takers = new Set<Taker>();
    asked.set(clock, takers);
    clock.after = (delta) => void (takers.size && !loading && giveTurns(takers, delta));
  }
  asked.get(clock)!.add(taker);
}
