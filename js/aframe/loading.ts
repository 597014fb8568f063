// Older Chromium compiles the engine only in the background. What needs it waits until then.
import { useEngine } from '../engine/host';
import { playerEngine } from '../engine/player';

/** Set until the engine has loaded, and for good if it cannot be. It never rejects. */
export let loading: Promise<void> | undefined;

/** Where WebAssembly cannot run, this throws, so that the page hears of it once and not for each entity. */
export function loadEngine(): void {
  loading = playerEngine.load()?.then(
    () => (loading = undefined),
    (error: Error) => new Promise<void>(() => console.error(error.message)),
  );
  useEngine(playerEngine);
}
