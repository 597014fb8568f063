// Tells a real unmount from StrictMode's simulated one, and from a hidden <Activity>. They differ only in which effects
// React cleans up.
import { useEffect, useInsertionEffect, useMemo } from 'react';

/**
 * Calls `free` when `owner` is replaced or the component unmounts. The user's clean-ups run first, as they may use
 * `owner`.
 */
export function useLifetime(owner: object, free: () => void): void {
  const hold = useMemo(() => {
    let holders = 0;
    return () => {
      holders++;
      return () => {
        holders--;
        queueMicrotask(() => holders || free());
      };
    };
  }, [owner]);
  // The insertion effect ends only on a real unmount. The passive effect ends together with the user's effects.
  useInsertionEffect(hold, [hold]);
  useEffect(hold, [hold]);
}
