// The one engine behind every entry but inbetween/dcl.
import { loadCore } from '../wasm/engine.wasm';
import { readyOf, supplyModule } from './loader';

/** The engine, with the parts that have been loaded. A public function first calls the loader of each part that it needs. */
export const hostEngine = loadCore;

/** Await this before the first call if the page is to run in Chromium before 114. */
export const ready = /* @__PURE__ */ readyOf(loadCore);

/** For a host that cannot compile WebAssembly at run time: give it the compiled `inbetween/engine.wasm` before the first call. */
export function setWasmModule(module: object): void {
  supplyModule(loadCore, module, 'engine.wasm');
}
