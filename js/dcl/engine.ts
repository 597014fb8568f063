import { readyOf } from '../engine/loader';
import { loadCore } from '../wasm/dcl.wasm';

/** The module that holds the Decentraland runtime, and nothing that it does not use. */
export const dclEngine = loadCore;

/** Await this before the first call if the page is to run in Chromium before 114. */
export const ready = /* @__PURE__ */ readyOf(loadCore);
