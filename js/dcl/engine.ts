import { lazyEngine, readyOf } from '../engine/loader';
import unpack from '../wasm/dcl.wasm';
import type { DclExports } from './exports';

/** The module that holds the Decentraland runtime, and nothing that it does not use. */
export const dclEngine = lazyEngine<DclExports>(unpack);

/** Await this before the first call if the page is to run in Chromium before 114. */
export const ready = readyOf(dclEngine);
