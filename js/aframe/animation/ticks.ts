// A-Frame's `animation` starts in its component's first tick, and also completes in a tick. The scene does not
// tick our components, so they request a tick here. It runs after the scene's step, in the order that A-Frame would have used.
import { loading } from '../loading';
import { guard, inOrder, type Clock } from '../system';

export interface Ticker {
  readonly order: number;
  /** `delta` is the frame's length in ms. */
  tick(delta: number): void;
}

const requests = new WeakMap<Clock, Set<Ticker>>();

/** A tick that is requested during another runs in the same frame only if its component comes later in the order. */
function runTicks(tickers: Set<Ticker>, delta: number): void {
  const nextFrame: Ticker[] = [];
  const runAfter = (after: number): void => {
    const batch = inOrder(tickers);
    tickers.clear();
    for (const ticker of batch) {
      if (ticker.order <= after) {
        nextFrame.push(ticker);
        continue;
      }
      guard(() => ticker.tick(delta));
      if (tickers.size) runAfter(ticker.order);
    }
  };
  runAfter(-1);
  for (const ticker of nextFrame) tickers.add(ticker);
}

export function requestTick(clock: Clock, ticker: Ticker): void {
  if (!requests.has(clock)) {
    const tickers = new Set<Ticker>();
    requests.set(clock, tickers);
    clock.after = (delta) => {
      if (tickers.size && !loading) runTicks(tickers, delta);
    };
  }
  requests.get(clock)!.add(ticker);
}
