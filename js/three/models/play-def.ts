// Writes an inb_play_def: see include/inbetween/rig.h for what each field means.
import type { Engine } from '../../engine/engine';
import { PlayClipLayout, PlayDefLayout } from '../../engine/exports';
import type { ClipTiming } from './options';

/** INB_AUTO */
const AUTO = -Number.MAX_VALUE;

export interface PlayDef extends ClipTiming {
  /** The address of each clip's track set, with the blend's value at which that clip has all the weight. */
  tracks: readonly (readonly [address: number, value: number])[];
  markerTimes?: readonly number[];
  mask?: Float32Array;
  layer?: number;
  /** A blend's value: x, and in two dimensions y. */
  value?: Float64Array;
  /** In two dimensions: an x and a y for each clip. */
  points?: readonly number[];
  range?: readonly [start: number, end: number];
  cue?: number;
  length?: number;
  owner?: number;
  paused?: boolean;
  idle?: boolean;
  beside?: boolean;
  additive?: boolean;
  rootMotion?: boolean;
  rootTurns?: boolean;
  rootRises?: boolean;
  timed?: boolean;
}

/** Lends `use` the address of the struct. The clip stays attached when it has faded out, so that its handle can restart it. */
export function withPlayDef<T>(engine: Engine, def: PlayDef, use: (address: number) => T): T {
  const { tracks, markerTimes = [], mask, points = [], range, value } = def;
  const markersOffset = PlayDefLayout.SIZE + PlayClipLayout.SIZE * tracks.length;
  const maskOffset = markersOffset + 8 * (markerTimes.length + points.length);
  return engine.withBlock(maskOffset + (mask?.byteLength ?? 0), (address) => {
    const { u8, u32, f32, f64 } = engine;
    const words = address >>> 2;
    const doubles = address >>> 3;
    const clipsAddress = address + PlayDefLayout.SIZE;
    const markersAddress = address + markersOffset;
    const maskAddress = address + maskOffset;
    u8.fill(0, address, markersAddress);
    if (markerTimes.length) f64.set(markerTimes, markersAddress >>> 3);
    if (points.length) f64.set(points, (markersAddress >>> 3) + markerTimes.length);
    if (mask) f32.set(mask, maskAddress >>> 2);
    tracks.forEach(([trackSet, value], i) => {
      const clip = clipsAddress + PlayClipLayout.SIZE * i;
      u32[(clip + PlayClipLayout.tracks) >>> 2] = trackSet;
      f64[(clip + PlayClipLayout.value) >>> 3] = value;
    });
    u32[words + PlayDefLayout.size / 4] = PlayDefLayout.SIZE;
    u32[words + PlayDefLayout.clipCount / 4] = tracks.length;
    u32[words + PlayDefLayout.clips / 4] = clipsAddress;
    u32[words + PlayDefLayout.mask / 4] = mask ? maskAddress : 0;
    u32[words + PlayDefLayout.markers / 4] = markersAddress;
    u32[words + PlayDefLayout.markerCount / 4] = markerTimes.length;
    u32[words + PlayDefLayout.points / 4] = points.length ? markersAddress + 8 * markerTimes.length : 0;
    u32[words + PlayDefLayout.layer / 4] = def.layer ?? 0;
    u32[words + PlayDefLayout.repeat / 4] = def.repeat;
    u32[words + PlayDefLayout.fill / 4] = def.fill;
    u32[words + PlayDefLayout.owner / 4] = def.owner ?? 0;
    f32[words + PlayDefLayout.weight / 4] = def.weight;
    f64[doubles + PlayDefLayout.value / 8] = value?.[0] ?? 0;
    f64[doubles + PlayDefLayout.valueY / 8] = value?.[1] ?? 0;
    f64[doubles + PlayDefLayout.rangeStart / 8] = range?.[0] ?? 0;
    f64[doubles + PlayDefLayout.rangeEnd / 8] = range?.[1] ?? AUTO;
    f64[doubles + PlayDefLayout.fade / 8] = def.fade;
    f64[doubles + PlayDefLayout.cue / 8] = def.cue ?? AUTO;
    f64[doubles + PlayDefLayout.length / 8] = def.length ?? 0;
    f64[doubles + PlayDefLayout.time / 8] = def.time;
    f64[doubles + PlayDefLayout.speed / 8] = def.speed;
    f64[doubles + PlayDefLayout.delay / 8] = def.delay;
    f64[doubles + PlayDefLayout.repeatDelay / 8] = def.repeatDelay;
    u8[address + PlayDefLayout.yoyo] = +def.yoyo;
    u8[address + PlayDefLayout.paused] = +!!def.paused;
    u8[address + PlayDefLayout.idle] = +!!def.idle;
    u8[address + PlayDefLayout.beside] = +!!def.beside;
    u8[address + PlayDefLayout.additive] = +!!def.additive;
    u8[address + PlayDefLayout.rootMotion] = +!!def.rootMotion;
    u8[address + PlayDefLayout.rootTurns] = +!!def.rootTurns;
    u8[address + PlayDefLayout.rootRises] = +!!def.rootRises;
    u8[address + PlayDefLayout.timed] = +!!def.timed;
    u8[address + PlayDefLayout.staysAttached] = 1;
    return use(address);
  });
}
