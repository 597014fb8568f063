// React tells an unmount from StrictMode's rehearsal, or from a hidden <Activity>, only by which effects it ends.
import { useEffect, useInsertionEffect, useMemo } from 'react';

/** Calls `free` once `owner` is replaced or the component unmounts, after the user's own clean-ups, which may use it. */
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
  // The first lasts until it is truly gone, and the second ends among the user's effects.
  useInsertionEffect(hold, [hold]);
  useEffect(hold, [hold]);
}
