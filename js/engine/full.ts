import unpack from '../wasm/full.wasm';
import type { FullExports } from './exports';
import { lazyEngine, readyOf } from './loader';

/** The one engine behind inbetween and inbetween/three. */
export const fullEngine = lazyEngine<FullExports>(unpack);

/** Await this before the first call if the page is to run in Chromium before 114. */
export const ready = readyOf(fullEngine);
