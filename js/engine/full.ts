import { loadAuthoring } from '../wasm/engine.wasm';

/** The engine, with what the functions of `inbetween` need: reading, printing and sampling clips, and worlds. */
export const fullEngine = loadAuthoring;
