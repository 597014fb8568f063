// Older Chromium compiles the engine only asynchronously. Code that needs the engine waits for `loading`.
import type { BaseExports } from '../engine/exports';
import type { Loader } from '../engine/loader';

/** Defined until the engine has loaded. If loading fails, it stays pending forever; it never rejects. */
export let loading: Promise<void> | undefined;

/**
 * Loads these parts of the engine, all at once as they share a module. Throws where WebAssembly cannot run, so that the
 * page gets one error and not one for each entity.
 */
export function loadEngine(parts: readonly Loader<BaseExports>[]): void {
  loading = parts[0].module.load()?.then(
    () => (loading = undefined),
    (error: Error) => new Promise<void>(() => console.error(error.message)),
  );
}
