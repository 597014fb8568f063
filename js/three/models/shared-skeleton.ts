// A skeleton and its track sets in the engine. Models with the same nodes, rest pose and bindings share one.
import { InbetweenError } from '../../engine/errors';
import { TrackCurve, TrackDefLayout, TrackProperty, TransformLayout } from '../../engine/exports';
import type { Loose } from '../../host';
import { withArrays, type RigEngine } from './exports';
import type { ClipLike, TrackBindings } from './track-bindings';

/** three.js's AdditiveAnimationBlendMode. */
const ADDITIVE_BLEND_MODE = 2501;
/** By three.js's InterpolateDiscrete, InterpolateLinear and InterpolateSmooth. */
const CURVES: Record<number, TrackCurve> = { 2300: TrackCurve.Step, 2301: TrackCurve.Linear, 2302: TrackCurve.Smooth };
/** A track with any other interpolant is sampled at this rate. */
const KEYS_PER_SECOND = 240;
export const MATRIX_BYTES = 64;

/** A node's index, and the matrix that takes a vertex into that node's space. */
export type Joint = readonly [node: number, inverseBind: ArrayLike<number>];

/** What a clip drives. */
export interface ClipSlots {
  /** A bit for each slot of the pose. */
  readonly bits: readonly number[];
  /** The first slot and the width of each track of values. */
  readonly valueTracks: readonly (readonly [number, number])[];
}

/** By a key that holds all that two models must have in common. */
const skeletons = /* @__PURE__ */ new Map<string, SharedSkeleton>();

function readTrack(track: Loose): [curve: TrackCurve, times: Float32Array, keys: Float32Array] {
  const curve = track.createInterpolant.isInterpolantFactoryMethodGLTFCubicSpline ? TrackCurve.Cubic : CURVES[track.getInterpolation()];
  const { times, values } = track;
  if (curve !== undefined) return [curve, new Float32Array(times), new Float32Array(values)];
  const interpolant = track.createInterpolant();
  const span = times[times.length - 1] - times[0];
  const last = Math.ceil(span * KEYS_PER_SECOND) || 1;
  const sampleTimes = Array.from({ length: last + 1 }, (_, i) => times[0] + (span * i) / last);
  const samples = sampleTimes.flatMap((time) => [...interpolant.evaluate(time)]);
  return [TrackCurve.Linear, new Float32Array(sampleTimes), new Float32Array(samples)];
}

/** A 64-bit hash of some arrays of 32-bit numbers. */
function hashOf(arrays: readonly ArrayBufferView[]): string {
  let [low, high] = [0, 0];
  for (const { buffer } of arrays) {
    const words = new Int32Array(buffer);
    for (let i = 0; i < words.length; i++) {
      low = Math.imul(low ^ (low >>> 15) ^ words[i], 0x2c1b3c6d) + 1 | 0;
      high = Math.imul(high ^ (high >>> 13) ^ words[i], 0x297a2d39) + low | 0;
    }
  }
  return `${low} ${high}`;
}

export class SharedSkeleton {
  /** The address of the inb_skeleton. */
  readonly address: number;
  /** The addresses of buffers that the models use in turn. */
  readonly scratch: number;
  readonly matrices: number;
  readonly palette: number;
  /** Twelve floats for each node. */
  readonly restPose: Float32Array;
  /** The bytes in one pose, with room for the three nodes that a vector kernel may read past the end. */
  readonly poseBytes: number;
  /** What `palette` was last computed for. */
  paletteOwner: unknown;
  /** The slots of a pose that each clip drives. */
  readonly slotsByClip = new WeakMap<ClipLike, ClipSlots>();
  private readonly paletteViews: Float32Array[] = [];
  private readonly trackSets = new Map<ClipLike, { address: number; users: number }>();
  /** The clips whose track sets each model uses. A track set is freed with its last model. */
  private readonly clipsByModel = new Map<TrackBindings, Set<ClipLike>>();

  private constructor(readonly engine: RigEngine, private readonly key: string, arrays: ArrayBufferView[], counts: [number, number, number]) {
    const { wasm } = engine;
    const [nodes, values, joints] = counts;
    this.restPose = arrays[3] as Float32Array;
    this.address = withArrays(engine, arrays, (addresses) => wasm.skeleton_create(...counts, ...addresses)) || engine.fail();
    this.matrices = engine.allocate(MATRIX_BYTES * (nodes + joints + 1) + wasm.skeleton_scratch(this.address));
    this.palette = this.matrices + MATRIX_BYTES * nodes;
    this.scratch = this.palette + MATRIX_BYTES * (joints + 1);
    this.poseBytes = TransformLayout.SIZE * (nodes + 4) + 16 * values;
  }

  /** `parents` holds the index of each node's parent, or -1. Call `release` when the model is disposed of. */
  static acquire(engine: RigEngine, model: TrackBindings, parents: number[], joints: readonly Joint[]): SharedSkeleton {
    const { nodes, values, indices, byTrackName } = model;
    const restPose = new Float32Array(12 * nodes.length);
    const inverseBinds = new Float32Array(16 * joints.length);
    nodes.forEach(({ position, quaternion, scale }, i) => {
      position.toArray(restPose, 12 * i);
      quaternion.toArray(restPose, 12 * i + 4);
      scale.toArray(restPose, 12 * i + 8);
    });
    joints.forEach(([, inverseBind], i) => inverseBinds.set(inverseBind, 16 * i));
    const arrays = [
      new Int32Array(parents),
      new Int32Array(joints.map(([node]) => node)),
      new Int32Array(values.map(({ node }) => indices.get(node)!)),
      restPose,
      inverseBinds,
      new Float32Array(values.map(({ rest }) => +rest)),
      new Uint8Array(values.map(({ rest }) => +(typeof rest === 'boolean'))),
    ];
    const key = [hashOf(arrays.slice(0, -1)), arrays[6], nodes.map(({ name }) => name), ...byTrackName].join();
    const skeleton = skeletons.get(key) ?? new SharedSkeleton(engine, key, arrays, [nodes.length, values.length, joints.length]);
    skeletons.set(key, skeleton);
    skeleton.clipsByModel.set(model, new Set());
    return skeleton;
  }

  /** The address of a clip's track set, which is built at its first use. */
  tracksOf(model: TrackBindings, clip: ClipLike): number {
    const trackSet = this.trackSets.get(clip) ?? { address: this.buildTracks(model, clip), users: 0 };
    const clips = this.clipsByModel.get(model)!;
    if (!clips.has(clip)) {
      clips.add(clip);
      trackSet.users++;
      this.trackSets.set(clip, trackSet);
    }
    return trackSet.address;
  }

  /** A view of one skin's part of the palette. Growing the wasm memory empties a view, so it is checked each time. */
  paletteOf(firstJoint: number, count: number): Float32Array {
    const { paletteViews } = this;
    const at = (this.palette >>> 2) + 16 * firstJoint;
    if (paletteViews[firstJoint]?.length !== 16 * count) paletteViews[firstJoint] = this.engine.f32.subarray(at, at + 16 * count);
    return paletteViews[firstJoint];
  }

  release(model: TrackBindings): void {
    const { trackSets, clipsByModel } = this;
    const { wasm } = this.engine;
    for (const clip of clipsByModel.get(model)!) {
      const trackSet = trackSets.get(clip)!;
      if (--trackSet.users) continue;
      wasm.tracks_destroy(trackSet.address);
      trackSets.delete(clip);
    }
    clipsByModel.delete(model);
    this.paletteOwner = undefined;
    if (clipsByModel.size) return;
    wasm.skeleton_destroy(this.address);
    wasm.release(this.matrices);
    skeletons.delete(this.key);
  }

  private buildTracks(model: TrackBindings, clip: ClipLike): number {
    const { engine } = this;
    const tracks = clip.tracks.filter(({ name }) => model.bindingOf(name));
    const unbound = clip.tracks.filter(({ name }) => !model.bindingOf(name)).map(({ name }) => name);
    if (unbound.length) console.warn(`inbetween: clip "${clip.name}" has tracks that move nothing in the model: ${unbound.join(', ')}`);
    const trackError = (index: number, cause: string) => new InbetweenError('value', `clip "${clip.name}", track "${tracks[index]?.name}": ${cause}`);

    const defs = new Uint8Array(TrackDefLayout.SIZE * tracks.length);
    const contents = tracks.map(readTrack);
    const arrays = contents.flatMap(([, times, keys]) => [times, keys]);
    return withArrays(engine, [defs, ...arrays], ([defsAddress, ...addresses]) => {
      contents.forEach(([curve, times, keys], i) => {
        const [property, target, room] = model.bindingOf(tracks[i].name)!;
        const width = keys.length / times.length / (curve === TrackCurve.Cubic ? 3 : 1);
        const fits = property === TrackProperty.Values ? width <= room && width % 1 === 0 : width === (property === TrackProperty.Rotation ? 4 : 3);
        if (!fits) throw trackError(i, `${keys.length} numbers do not fit ${times.length} keys`);
        const def = engine.u32.subarray((defsAddress + TrackDefLayout.SIZE * i) >>> 2);
        def[TrackDefLayout.property / 4] = property;
        def[TrackDefLayout.curve / 4] = curve;
        def[TrackDefLayout.target / 4] = target;
        def[TrackDefLayout.width / 4] = width;
        def[TrackDefLayout.keyCount / 4] = times.length;
        def[TrackDefLayout.times / 4] = addresses[2 * i];
        def[TrackDefLayout.keys / 4] = addresses[2 * i + 1];
      });
      const additive = (clip as Loose).blendMode === ADDITIVE_BLEND_MODE;
      const address = engine.wasm.tracks_create(this.address, defsAddress, tracks.length, 1000 * clip.duration, additive);
      if (address) return address;
      const { message } = engine.problem('');
      throw trackError(engine.result(1), message);
    });
  }
}
