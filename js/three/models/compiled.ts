// A skeleton and its clips in the engine. Models that are alike share one.
import { InbetweenError } from '../../engine/errors';
import type { Loose } from '../../host';
import { PROPERTIES, Property, withArrays, type RigEngine } from './exports';
import type { ClipLike, Survey } from './survey';

const ADDITIVE_BLEND_MODE = 2501;
/** inb_track_curve, by three.js's interpolation. */
const CURVES: Record<number, number> = { 2300: 1, 2301: 0, 2302: 3 };
const CUBIC = 2;
/** Keys a second, for a track with an interpolant that the engine does not have. */
const RESAMPLING = 240;

/** A node, and the matrix that takes a vertex into its space. */
export type Joint = readonly [node: number, inverseBind: ArrayLike<number>];

const shared = new WeakMap<RigEngine, Map<string, Compiled>>();

/** Its curve, times and keys. */
function readTrack(track: Loose): [number, Float32Array, Float32Array] {
  const curve = track.createInterpolant.isInterpolantFactoryMethodGLTFCubicSpline ? CUBIC : CURVES[track.getInterpolation()];
  const { times, values } = track;
  if (curve !== undefined) return [curve, new Float32Array(times), new Float32Array(values)];
  const interpolant = track.createInterpolant();
  const span = times[times.length - 1] - times[0];
  const last = Math.ceil(span * RESAMPLING) || 1;
  const dense = Array.from({ length: last + 1 }, (_, i) => times[0] + (span * i) / last);
  return [0, new Float32Array(dense), new Float32Array(dense.flatMap((time) => [...interpolant.evaluate(time)]))];
}

export class Compiled {
  readonly skeleton: number;
  /** Room to work in, which its models use in turn. */
  readonly scratch: number;
  readonly matrices: number;
  readonly palette: number;
  /** Whose matrices and palette those are. */
  user: unknown;
  /** And where that model was. */
  readonly placedAt = new Float64Array(16);
  private views: Float32Array[] = [];
  private readonly tracks = new Map<ClipLike, number>();
  private references = 0;

  private constructor(readonly engine: RigEngine, private readonly key: string, arrays: ArrayBufferView[], counts: [number, number, number]) {
    const { wasm } = engine;
    const [nodes, , joints] = counts;
    this.skeleton = withArrays(engine, arrays, (addresses) => wasm.skeleton_create(...counts, ...addresses)) || engine.fail();
    this.matrices = engine.allocate(64 * (nodes + joints + 1) + wasm.skeleton_scratch(this.skeleton));
    this.palette = this.matrices + 64 * nodes;
    this.scratch = this.palette + 64 * (joints + 1);
  }

  /** `parents` has each node's, or -1. Call `release` when done with it. */
  static for(engine: RigEngine, { nodes, values, indices, aims }: Survey, parents: number[], joints: readonly Joint[]): Compiled {
    const [rest, inverses] = [new Float32Array(12 * nodes.length), new Float32Array(16 * joints.length)];
    nodes.forEach((node, i) => PROPERTIES.forEach((name, slot) => node[name].toArray(rest, 12 * i + 4 * slot)));
    joints.forEach(([, inverse], i) => inverses.set(inverse, 16 * i));
    const arrays = [
      new Int32Array(parents),
      new Int32Array(joints.map(([node]) => node)),
      new Int32Array(values.map(({ node }) => indices.get(node)!)),
      rest,
      inverses,
      new Float32Array(values.map(({ rest }) => +rest)),
      new Uint8Array(values.map(({ rest }) => +(typeof rest === 'boolean'))),
    ];
    // Latin-1 has a character for every byte.
    const bytes = new TextDecoder('latin1');
    const key = [arrays.map((array) => bytes.decode(array)), nodes.map(({ name }) => name), ...aims].join();
    const known = shared.get(engine) ?? new Map<string, Compiled>();
    const compiled = known.get(key) ?? new Compiled(engine, key, arrays, [nodes.length, values.length, joints.length]);
    shared.set(engine, known.set(key, compiled));
    compiled.references++;
    return compiled;
  }

  /** The address of a clip's track set, which is built at its first use. */
  tracksOf(survey: Survey, clip: ClipLike): number {
    if (!this.tracks.has(clip)) this.tracks.set(clip, this.build(survey, clip));
    return this.tracks.get(clip)!;
  }

  /** The part of the palette that a skin has. Growing the memory empties a view. */
  paletteOf(first: number, count: number): Float32Array {
    const view = this.views[first];
    const at = (this.palette >>> 2) + 16 * first;
    return view?.length === 16 * count ? view : (this.views[first] = this.engine.f32.subarray(at, at + 16 * count));
  }

  release(): void {
    if (--this.references) return;
    const { wasm } = this.engine;
    this.tracks.forEach((tracks) => wasm.tracks_destroy(tracks));
    wasm.skeleton_destroy(this.skeleton);
    wasm.release(this.matrices);
    shared.get(this.engine)!.delete(this.key);
  }

  private build(survey: Survey, clip: ClipLike): number {
    const { engine } = this;
    const tracks = clip.tracks.filter(({ name }) => survey.aimOf(name));
    const lost = clip.tracks.filter(({ name }) => !survey.aimOf(name)).map(({ name }) => name);
    if (lost.length) console.warn(`inbetween: clip "${clip.name}" has tracks that move nothing in the model: ${lost.join(', ')}`);
    const refuse = (index: number, cause: string) => new InbetweenError('value', `clip "${clip.name}", track "${tracks[index]?.name}": ${cause}`);

    const keys: Float32Array[] = [];
    // An inb_track_def for each, whose last two words are the addresses of its times and keys.
    const list = new Uint32Array(10 * tracks.length);
    tracks.forEach((track, i) => {
      const [property, target, room] = survey.aimOf(track.name)!;
      const [curve, times, values] = readTrack(track);
      const width = values.length / times.length / (curve === CUBIC ? 3 : 1);
      const fits = property === Property.Values ? width <= room && width % 1 === 0 : width === (property === Property.Quaternion ? 4 : 3);
      if (!fits) throw refuse(i, `${values.length} numbers do not fit ${times.length} keys`);
      list.set([property, curve, target, width, times.length], 10 * i);
      keys.push(times, values);
    });
    return withArrays(engine, [list, ...keys], ([address, ...addresses]) => {
      addresses.forEach((each, i) => (engine.u32[(address >>> 2) + 10 * (i >> 1) + 8 + (i & 1)] = each));
      const additive = (clip as Loose).blendMode === ADDITIVE_BLEND_MODE;
      const built = engine.wasm.tracks_create(this.skeleton, address, tracks.length, 1000 * clip.duration, additive);
      if (built) return built;
      const { message } = engine.problem('');
      throw refuse(engine.result(1), message);
    });
  }
}
