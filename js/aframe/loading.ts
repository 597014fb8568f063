// Older Chromium compiles the engine only asynchronously. Code that needs the engine waits for `loading`.
import { useEngine } from '../engine/host';
import { playerEngine } from '../engine/player';

/** Defined until the engine has loaded. If loading fails, it stays pending forever; it never rejects. */
export let loading: Promise<void> | undefined;

/** Throws where WebAssembly cannot run, so that the page gets one error and not one for each entity. */
export function loadEngine(): void {
  loading = playerEngine.load()?.then(
    () => (loading = undefined),
    (error: Error) => new Promise<void>(() => console.error(error.message)),
  );
  useEngine(playerEngine);
}
