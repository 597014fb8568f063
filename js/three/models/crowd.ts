// Thousands of copies of one model, each with its own clip. A step runs no JavaScript for any of them.
import type { Engine } from '../../engine/engine';
import { disposedOf, InbetweenError, optionsOf } from '../../engine/errors';
import { WorldHandle } from '../../engine/world';
import type { Extra, Loose, Stage } from '../../host';
import type { Animator } from '../../host/animator';
import { loadCrowds } from '../../wasm/engine.wasm';
import type { PerInstance } from '../bulk/instances';
import { SharedSkeleton } from './shared-skeleton';
import { CrowdMeshes, findParts } from './crowd-meshes';
import type { CrowdExports } from './exports';
import { checkNumber } from './options';
import { TrackBindings, type ClipLike } from './track-bindings';

/** Words in a `member` of js/wasm/crowds.c: its rig, its base, a gap, and when its fade ends. */
const MEMBER = 20;
/** Joints in all. Their texture is then 4,096 pixels square, which any WebGL 2 device takes in practice. */
const MAX_JOINTS = 2 ** 22;

export interface CrowdOptions {
  /** The members that play it; by default, all. */
  first?: number;
  count?: number;
  /** ms into the clip at which each starts: its phase. */
  time?: PerInstance;
  speed?: PerInstance;
  /** ms in which each goes over from what it was playing. */
  fade?: PerInstance;
  /** Cycles after the first; by default, for ever. */
  repeat?: number;
  yoyo?: boolean;
}

export interface Crowd<Object3D = Loose> {
  /** Add it to the scene. It has one mesh for each of the model's. */
  readonly object: Object3D;
  readonly count: number;
  play(clip: string | ClipLike, options?: CrowdOptions): void;
  /** Places a member in `object`'s space, as the parent of the model's root. */
  setBaseAt(index: number, matrix: { elements: ArrayLike<number> }): void;
  /** Frees it, and takes `object` out of the scene. */
  dispose(): void;
}

class CrowdRigs extends WorldHandle implements Omit<Crowd, 'count'>, Extra {
  declare readonly engine: Engine<CrowdExports>;
  readonly object: Loose;
  private readonly bindings: TrackBindings;
  private readonly shared: SharedSkeleton;
  private readonly meshes: CrowdMeshes;
  /** The palettes, then the members, then room for one pose. */
  private readonly block: number;
  private readonly members: number;
  private changed = true;
  private fadesEnd = -Infinity;

  constructor(private readonly stage: Stage, root: Loose, clips: readonly ClipLike[], private readonly size: number) {
    const bindings = new TrackBindings(root, clips, () => true);
    const { parts, joints } = findParts(bindings);
    checkNumber('count', size % 1 ? NaN : size, 1, Math.floor(MAX_JOINTS / joints.length));
    super(stage.engine, stage.time, 'the crowd');
    const { engine } = this;
    const { nodes, values, indices } = (this.bindings = bindings);
    const side = 4 * Math.ceil(Math.sqrt(size * joints.length) / 2);
    this.shared = SharedSkeleton.acquire(engine, bindings, nodes.map(({ parent }) => indices.get(parent) ?? -1), joints);
    this.block = engine.allocate(16 * side * side + 4 * MEMBER * size + 48 * (nodes.length + 1) + 16 * values.length);
    this.members = this.block + 16 * side * side;
    const identity = root.matrix.clone().identity();
    for (let i = 0; i < size; i++) {
      const rig = engine.wasm.rig_create(this.pointer, this.shared.address);
      engine.sync().u32.fill(0, this.memberAt(i), this.memberAt(i) + MEMBER)[this.memberAt(i)] = rig;
      this.setBaseAt(i, identity);
    }
    let view = new Float32Array();
    // Growing the memory empties the view.
    const pixels = () => (view.length ? view : (view = engine.sync().f32.subarray(this.block >>> 2, this.members >>> 2)));
    this.meshes = new CrowdMeshes(parts, joints.length, size, side, pixels);
    this.object = this.meshes.object;
    stage.extras.add(this);
    this.update();
  }

  get active(): boolean {
    return this.changed || this.time < this.fadesEnd || !!this.engine.wasm.world_is_active(this.pointer);
  }

  play(clip: string | ClipLike, options: CrowdOptions = {}): void {
    const { engine, bindings, size } = this;
    const { first = 0, count = size - first, repeat = Infinity } = optionsOf(options);
    this.memberAt(first + Math.max(count, 1) - 1);
    checkNumber('first', first, 0, size);
    checkNumber('repeat', repeat, 0, Infinity);
    const tracks = this.shared.tracksOf(bindings, bindings.findClip(clip));
    const each = (name: 'time' | 'speed' | 'fade', fallback: number, least: number, most: number) => Array.from({ length: count }, (_, i) => {
      const given = options[name] ?? fallback;
      const value = typeof given === 'number' ? given : typeof given === 'function' ? given(first + i) : given[first + i];
      checkNumber(name, value, least, most);
      return value;
    });
    const [times, speeds, fades] = [each('time', 0, -4e12, 4e12), each('speed', 1, -1e6, 1e6), each('fade', 0, 0, 4e12)];
    for (let i = 0; i < count; i++) {
      const member = 4 * this.memberAt(first + i);
      engine.check(engine.wasm.crowd_play(this.pointer, member, tracks, times[i], speeds[i], fades[i], repeat < 2 ** 31 ? repeat : -1, options.yoyo), 'play');
      this.fadesEnd = Math.max(this.fadesEnd, this.time + fades[i]);
    }
    this.change();
  }

  setBaseAt(index: number, { elements }: { elements: ArrayLike<number> }): void {
    this.engine.sync().f32.set(elements, this.memberAt(index) + 1);
    this.change();
  }

  update(): void {
    const { engine, shared, members, size } = this;
    const { time } = this.stage;
    const { active } = this;
    engine.wasm.world_advance(this.pointer, time);
    if (!active) return;
    this.changed = false;
    engine.wasm.crowd_write(time, shared.address, members, size, shared.scratch, members + 4 * MEMBER * size, shared.matrices, this.block);
    shared.placedModel = undefined;
    this.meshes.texture.needsUpdate = true;
  }

  override dispose(): void {
    if (!this.pointer) return;
    const { engine } = this;
    this.stage.extras.delete(this);
    this.meshes.dispose();
    for (let i = 0; i < this.size; i++) engine.wasm.rig_destroy(engine.sync().u32[this.memberAt(i)]);
    engine.wasm.release(this.block);
    this.shared.release(this.bindings);
    super.dispose();
  }

  /** The next step shows it. */
  private change(): void {
    if (this.changed) return;
    this.changed = true;
    this.stage.commanded?.();
  }

  private memberAt(index: number): number {
    if (!this.pointer) throw disposedOf('the crowd');
    if (index >>> 0 !== index || index >= this.size) throw new InbetweenError('value', `there is no member ${index} in a crowd of ${this.size}`);
    return (this.members >>> 2) + MEMBER * index;
  }
}

/** `root` is left as it is. The crowd holds wasm memory until it or the animator is disposed. */
export function animateCrowd<Object3D extends object>(animator: Animator, root: Object3D, clips: readonly ClipLike[], count: number): Crowd<Object3D> {
  loadCrowds();
  const rigs = new CrowdRigs(animator as unknown as Stage, root, clips, count);
  return {
    object: rigs.object as Object3D,
    count,
    play: (clip, options) => rigs.play(clip, options),
    setBaseAt: (index, matrix) => rigs.setBaseAt(index, matrix),
    dispose: () => rigs.dispose(),
  };
}
