// A skeleton and its track sets in the engine. Models with the same nodes, rest pose and bindings share one.
import { InbetweenError } from '../../engine/errors';
import { TrackCurve, TrackDefLayout, TrackProperty, TransformLayout } from '../../engine/exports';
import type { Loose } from '../../host';
import { checksum, clipChecksum } from './checksum';
import { withArrays, type RigEngine } from './exports';
import { readKeys } from './keys';
import type { ClipLike, TrackBindings } from './track-bindings';

/** three.js's AdditiveAnimationBlendMode. */
const ADDITIVE_BLEND_MODE = 2501;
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

/** A clip as the engine has it. */
interface TrackSet {
  readonly address: number;
  readonly slots: ClipSlots;
  /** Of the clip when this was built. */
  readonly names: readonly string[];
  readonly checksum: number;
  users: number;
}

/** By a key that holds all that two models must have in common. */
export const skeletons = /* @__PURE__ */ new Map<string, SharedSkeleton>();

function slotsOf(model: TrackBindings, trackNames: readonly string[]): ClipSlots {
  const { nodes, values } = model;
  const bits: number[] = new Array(Math.ceil((3 * nodes.length + values.length) / 32)).fill(0);
  const valueTracks: [number, number][] = [];
  for (const name of trackNames) {
    const [property, target, width] = model.bindingOf(name) ?? [0, 0, 0];
    const first = property === TrackProperty.Values ? 3 * nodes.length + target : 3 * target + property;
    for (let slot = first; slot < first + width; slot++) bits[slot >> 5] |= 1 << slot;
    if (property === TrackProperty.Values) valueTracks.push([first, width]);
  }
  return { bits, valueTracks };
}

/** The arguments of `skeleton_create`, after its counts. */
function arraysOf({ nodes, values, indices }: TrackBindings, parents: number[], joints: readonly Joint[], knownRest?: Float32Array): ArrayBufferView[] {
  const restPose = new Float32Array(nodes.flatMap(({ position, quaternion, scale }) => [...position.toArray(), 0, ...quaternion.toArray(), ...scale.toArray(), 0]));
  if (knownRest) restPose.set(knownRest);
  return [
    new Int32Array(parents),
    new Int32Array(joints.map(([node]) => node)),
    new Int32Array(values.map(({ node }) => indices.get(node)!)),
    restPose,
    new Float32Array(joints.flatMap(([, inverseBind]) => Array.from(inverseBind))),
    new Float32Array(values.map(({ rest }) => +rest)),
    new Uint8Array(values.map(({ rest }) => +(typeof rest === 'boolean'))),
  ];
}

/** Stands for all that `arraysOf` would give, and for the names that tracks are bound by. It is much quicker to make than those arrays. */
function keyOf({ nodes, values, indices, byTrackName }: TrackBindings, parents: number[], joints: readonly Joint[], knownRest: ArrayLike<number> = []): string {
  let sum = checksum(parents, 0);
  for (let i = 0; i < nodes.length; i++) {
    const { position, quaternion, scale } = nodes[i];
    const transform = 12 * i < knownRest.length
      ? Array.prototype.slice.call(knownRest, 12 * i, 12 * i + 12)
      : [position.x, position.y, position.z, 0, quaternion.x, quaternion.y, quaternion.z, quaternion.w, scale.x, scale.y, scale.z, 0];
    sum += checksum(transform, i + 1);
  }
  joints.forEach(([node, inverseBind], i) => (sum += checksum(inverseBind, ~(i * nodes.length + node))));
  return [sum, values.map(({ node, rest }) => `${indices.get(node)} ${rest}`), nodes.map(({ name }) => name), ...byTrackName].join();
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
  private readonly paletteViews: Float32Array[] = [];
  /** The latest track set of each clip. */
  private readonly trackSets = new Map<ClipLike, TrackSet>();
  /** The track sets that each model uses. A track set is freed with its last model. */
  readonly clipsByModel = new Map<TrackBindings, Map<ClipLike, TrackSet>>();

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

  /** `parents` holds the index of each node's parent, or -1, and `knownRest` the rest pose of the first nodes. Call `release` afterwards. */
  static acquire(engine: RigEngine, model: TrackBindings, parents: number[], joints: readonly Joint[], knownRest?: Float32Array): SharedSkeleton {
    const key = keyOf(model, parents, joints, knownRest);
    const counts: [number, number, number] = [model.nodes.length, model.values.length, joints.length];
    const skeleton = skeletons.get(key) ?? new SharedSkeleton(engine, key, arraysOf(model, parents, joints, knownRest), counts);
    skeletons.set(key, skeleton);
    skeleton.clipsByModel.set(model, new Map());
    return skeleton;
  }

  /** A model keeps the track set that it first gets for a clip. That is shared, unless the clip has been edited since it was built. */
  trackSetOf(model: TrackBindings, clip: ClipLike): TrackSet {
    const used = this.clipsByModel.get(model)!;
    if (used.has(clip)) return used.get(clip)!;
    const sum = clipChecksum(clip);
    let trackSet = this.trackSets.get(clip);
    if (trackSet?.checksum !== sum || clip.tracks.some(({ name }, i) => name !== trackSet!.names[i])) {
      const names = clip.tracks.map(({ name }) => name);
      trackSet = { address: this.buildTracks(model, clip), slots: slotsOf(model, names), names, checksum: sum, users: 0 };
      this.trackSets.set(clip, trackSet);
    }
    trackSet.users++;
    used.set(clip, trackSet);
    return trackSet;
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
    for (const [clip, trackSet] of clipsByModel.get(model)!) {
      if (--trackSet.users) continue;
      wasm.tracks_destroy(trackSet.address);
      if (trackSets.get(clip) === trackSet) trackSets.delete(clip);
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
    const byName = new Map<string, Loose[]>();
    for (const track of clip.tracks) if (model.bindingOf(track.name)) byName.set(track.name, [...(byName.get(track.name) ?? []), track]);
    const names = [...byName.keys()];
    const unbound = clip.tracks.filter(({ name }) => !model.bindingOf(name)).map(({ name }) => name);
    if (unbound.length) console.warn(`inbetween: clip "${clip.name}" has tracks that move nothing in the model: ${unbound.join(', ')}`);
    const trackError = (index: number, cause: string) => new InbetweenError('value', `clip "${clip.name}", track "${names[index]}": ${cause}`);

    const defs = new Uint8Array(TrackDefLayout.SIZE * names.length);
    const contents = [...byName.values()].map(readKeys);
    const arrays = contents.flatMap(([, times, keys]) => [times, keys]);
    return withArrays(engine, [defs, ...arrays], ([defsAddress, ...addresses]) => {
      contents.forEach(([curve, times, keys], i) => {
        const [property, target, room] = model.bindingOf(names[i])!;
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
      const address = engine.wasm.tracks_create(this.address, defsAddress, names.length, 1000 * clip.duration, additive);
      if (address) return address;
      const { message } = engine.problem('');
      throw trackError(engine.result(1), message);
    });
  }
}
