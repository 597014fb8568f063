// The engine's changes, copied out of wasm memory a batch at a time. All writers share the copy.
import type { Engine } from '../engine/engine';
import { BATCH_CHANGES, Change } from '../engine/exports';

/** Up to this many words, a loop is quicker than copying the whole batch. */
const FEW_WORDS = 6 * Change.SIZE;

/**
 * Gives two views of the copy. Unlike views of wasm memory they are never replaced, so V8 can compile their address and
 * length into a loop. They are held in a closure, because a bundler turns a top-level `const` into a `var`.
 */
export const batch = /* @__PURE__ */ (() => {
  const words = new Int32Array(BATCH_CHANGES * Change.SIZE);
  const views = { words, floats: new Float32Array(words.buffer) };
  return () => views;
})();

/** The batch in wasm memory. Growing that memory empties this view. */
let source = /* @__PURE__ */ new Int32Array();

/** Copies the `count` changes that an export has just given, and returns their length in words. */
export function copyChanges(engine: Engine, count: number): number {
  const length = count * Change.SIZE;
  if (!length) return 0;
  const { words } = batch();
  if (!source.length) source = new Int32Array(engine.wasm.memory.buffer, engine.wasm.batch_address(), words.length);
  if (length > FEW_WORDS) words.set(source);
  else for (let at = 0; at < length; at++) words[at] = source[at];
  return length;
}
