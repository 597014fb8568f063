// A skeleton and its track sets in the engine. Models with the same nodes, rest pose and bindings share one.
import { TrackProperty, TransformLayout } from '../../engine/exports';
import type { Loose } from '../../host';
import { checksum, clipChecksum } from './checksum';
import { withArrays, type RigEngine } from './exports';
import type { ClipLike, TrackBindings } from './track-bindings';
import { createTrackSet } from './track-sets';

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

/** Most models find a skeleton that exists, so `readFloats` makes no array for them. */
let scratchFloats = /* @__PURE__ */ new Float32Array();

function putSlot(floats: Float32Array, at: number, x: number, y: number, z: number, w: number): void {
  floats[at] = x;
  floats[at + 1] = y;
  floats[at + 2] = z;
  floats[at + 3] = w;
}

/** The rest pose, and then the inverse bind matrices. The next call overwrites them. */
function readFloats(nodes: readonly Loose[], joints: readonly Joint[]): Float32Array {
  const length = 12 * nodes.length + 16 * joints.length;
  if (scratchFloats.length < length) scratchFloats = new Float32Array(length);
  const floats = scratchFloats.subarray(0, length);
  let at = 0;
  for (const { position, quaternion, scale } of nodes) {
    putSlot(floats, at, position.x, position.y, position.z, 0);
    putSlot(floats, at + 4, quaternion.x, quaternion.y, quaternion.z, quaternion.w);
    putSlot(floats, at + 8, scale.x, scale.y, scale.z, 0);
    at += 12;
  }
  for (const { 1: matrix } of joints) {
    for (let i = 0; i < 16; i += 4, at += 4) putSlot(floats, at, matrix[i], matrix[i + 1], matrix[i + 2], matrix[i + 3]);
  }
  return floats;
}

export class SharedSkeleton {
  /** The address of the inb_skeleton. */
  readonly address: number;
  /** The addresses of buffers that the models use in turn. */
  readonly scratch: number;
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
    this.palette = engine.allocate(MATRIX_BYTES * (joints + 1) + wasm.skeleton_scratch(this.address));
    this.scratch = this.palette + MATRIX_BYTES * (joints + 1);
    this.poseBytes = TransformLayout.SIZE * (nodes + 4) + 16 * values;
  }

  /** `parents` holds the index of each node's parent, or -1, and `knownRest` the rest pose of the first nodes. Call `release` afterwards. */
  static acquire(engine: RigEngine, model: TrackBindings, parents: number[], joints: readonly Joint[], knownRest?: Float32Array): SharedSkeleton {
    const { nodes, values, indices, byTrackName } = model;
    const floats = readFloats(nodes, joints);
    if (knownRest) floats.set(knownRest);
    const jointNodes = joints.map((joint) => joint[0]);
    const valueNodes = values.map(({ node }) => indices.get(node)!);
    const rests = values.map(({ rest }) => rest);
    const key = [checksum(floats, 0), parents, jointNodes, valueNodes, rests, nodes.map(({ name }) => name), ...byTrackName].join();
    const skeleton = skeletons.get(key) ?? new SharedSkeleton(engine, key, [
      new Int32Array(parents),
      new Int32Array(jointNodes),
      new Int32Array(valueNodes),
      floats.slice(0, 12 * nodes.length),
      floats.subarray(12 * nodes.length),
      new Float32Array(rests.map(Number)),
      new Uint8Array(rests.map((rest) => +(typeof rest === 'boolean'))),
    ], [nodes.length, values.length, joints.length]);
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

  releaseClip(model: TrackBindings, clip: ClipLike): void {
    const used = this.clipsByModel.get(model)!;
    const trackSet = used.get(clip);
    used.delete(clip);
    if (!trackSet || --trackSet.users) return;
    this.engine.wasm.tracks_destroy(trackSet.address);
    if (this.trackSets.get(clip) === trackSet) this.trackSets.delete(clip);
  }

  release(model: TrackBindings): void {
    const { clipsByModel } = this;
    const { wasm } = this.engine;
    for (const clip of clipsByModel.get(model)!.keys()) this.releaseClip(model, clip);
    clipsByModel.delete(model);
    this.paletteOwner = undefined;
    if (clipsByModel.size) return;
    wasm.skeleton_destroy(this.address);
    wasm.release(this.palette);
    skeletons.delete(this.key);
  }

  private buildTracks(model: TrackBindings, clip: ClipLike): number {
    const unbound = clip.tracks.filter(({ name }) => !model.bindingOf(name)).map(({ name }) => name);
    if (unbound.length) console.warn(`inbetween: clip "${clip.name}" has tracks that move nothing in the model: ${unbound.join(', ')}`);
    return createTrackSet(this.engine, this.address, model, clip);
  }
}
