import unpack from '../wasm/player.wasm';
import type { PlayerExports } from './exports';
import { lazyEngine } from './loader';

/** The small module behind inbetween/aframe and the script tag. */
export const playerEngine = lazyEngine<PlayerExports>(unpack);
