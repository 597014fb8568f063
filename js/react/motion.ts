// An effect for commands, which must not be rehearsed: a second `from` would play to where the first one starts.
import { useInsertionEffect, useLayoutEffect, useMemo } from 'react';

/**
 * Calls `start` before the first frame, and again when `deps` change, but not for StrictMode or when Suspense shows
 * the component again. If it returns a function, that is called before the next `start` and on unmount.
 */
export function useMotion(start: () => unknown, deps: readonly unknown[] = []): void {
  const run = useMemo((): { begun?: boolean; result?: unknown } => ({}), deps);
  // Only this kind of effect is left alone by StrictMode and Suspense. It comes too soon for refs.
  useInsertionEffect(() => () => void (typeof run.result === 'function' && run.result()), [run]);
  useLayoutEffect(() => {
    if (run.begun) return;
    run.begun = true;
    run.result = start();
  }, [run]);
}
