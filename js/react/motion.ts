// An effect for commands. StrictMode must not run it twice: a second `from` would end where the first one starts.
import { useInsertionEffect, useLayoutEffect, useMemo } from 'react';

/**
 * Calls `start` before the first frame, and again when `deps` change, but not for StrictMode or when Suspense shows
 * the component again. If it returns a function, that is called before the next `start` and on unmount.
 */
export function useMotion(start: () => unknown, deps: readonly unknown[] = []): void {
  const effect = useMemo((): { begun?: boolean; result?: unknown } => ({}), deps);
  // StrictMode and Suspense do not repeat insertion effects. Those run before refs are set, so only the clean-up uses
  // one.
  useInsertionEffect(() => () => {
    if (typeof effect.result === 'function') effect.result();
  }, [effect]);
  useLayoutEffect(() => {
    if (effect.begun) return;
    effect.begun = true;
    effect.result = start();
  }, [effect]);
}
