// An effect for commands. It runs once under StrictMode too, and reverts what it has started when its component goes.
import { useLayoutEffect, useMemo } from 'react';
import { useUnmount } from './lifetime';
import { Scope } from './scope';

/**
 * Calls `start` before the first frame, and again when `deps` change, but not for StrictMode or when Suspense shows
 * the component again. If it returns a function, that is called before the next `start` and on unmount. On unmount
 * and on a hot reload, the motions that it has started are reverted.
 */
export function useMotion(start: () => unknown, deps: readonly unknown[] = []): void {
  // A hot reload makes every memo again, whatever its dependencies.
  const scope = useMemo(() => new Scope(), []);
  const effect = useMemo((): { begun?: boolean; result?: unknown } => ({}), deps);
  // These clean-ups run before any layout effect, so the next page's motions start from the reverted values.
  useUnmount(() => scope.revert(), [scope]);
  useUnmount(() => {
    if (typeof effect.result === 'function') effect.result();
  }, [effect]);
  useLayoutEffect(() => {
    if (effect.begun) return;
    effect.begun = true;
    effect.result = scope.run(start);
  }, [effect]);
}
