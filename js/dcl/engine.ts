import { readyOf, supplyModule } from '../engine/loader';
import { loadCore } from '../wasm/dcl.wasm';

/** The module that holds the Decentraland runtime, and nothing that it does not use. */
export const dclEngine = loadCore;

/** Await this before the first call if the page is to run in Chromium before 114. */
export const ready = /* @__PURE__ */ readyOf(loadCore);

/** For a host that cannot compile WebAssembly at run time: give it the compiled `inbetween/dcl.wasm` before the first call. */
export function setWasmModule(module: object): void {
  supplyModule(loadCore, module, 'dcl.wasm');
}
