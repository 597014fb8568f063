// Tells a real unmount from StrictMode's simulated one, and from a hidden <Activity>. They differ only in which effects
// React cleans up.
import { _roots } from '@react-three/fiber';
import { useEffect, useInsertionEffect, useMemo } from 'react';

/**
 * Up to 9.4, Fiber has a reconciler that skips the clean-up of insertion effects in a tree that Suspense is hiding. That
 * reconciler has no <Activity>. It is the last whose roots have `finishedWork`.
 */
function skipsHiddenCleanUps(): boolean {
  return [..._roots.values()].some(({ fiber }) => 'finishedWork' in fiber);
}

/** Calls `cleanUp` when `deps` change or the component really unmounts, ahead of any layout effect of that commit. */
export function useUnmount(cleanUp: () => void, deps: readonly unknown[]): void {
  const state = useMemo(() => ({ isDue: false, isMounted: false, cleanUp }), deps);
  function finish(): void {
    if (!state.isDue) return;
    state.isDue = false;
    state.cleanUp();
  }
  useInsertionEffect(() => {
    state.isDue = true;
    return finish;
  }, [state]);
  useEffect(() => {
    if (!skipsHiddenCleanUps()) return undefined;
    state.isMounted = true;
    return () => {
      state.isMounted = false;
      // StrictMode runs the effect again at once.
      queueMicrotask(() => state.isMounted || finish());
    };
  }, [state]);
}

/**
 * Calls `free` when `owner` is replaced or the component unmounts. The user's clean-ups run first, as they may use
 * `owner`.
 */
export function useLifetime(owner: object, free: () => void): void {
  const life = useMemo(() => ({ hasUnmounted: false, hasEffects: false, isFreed: false }), [owner]);
  function freeIfOver(): void {
    queueMicrotask(() => {
      if (!life.hasUnmounted || life.hasEffects || life.isFreed) return;
      life.isFreed = true;
      free();
    });
  }
  useUnmount(() => {
    life.hasUnmounted = true;
    freeIfOver();
  }, [life]);
  // A passive effect ends together with the user's effects.
  useEffect(() => {
    life.hasEffects = true;
    return () => {
      life.hasEffects = false;
      if (life.hasUnmounted) freeIfOver();
    };
  }, [life]);
}
