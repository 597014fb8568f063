// Motions on the instances of an InstancedMesh. A step runs no JavaScript for each instance.
import { isClip, withClip, type CompiledClip, type SharedClip } from '../engine/clip';
import type { Source, Value, Vector } from '../engine/definitions';
import { InbetweenError, optionsOf } from '../engine/errors';
import { Channel, Command, Status, Type, type FullExports } from '../engine/exports';
import { recipeOf } from '../engine/recipe';
import { toSRGB } from '../engine/values';
import { WorldHandle } from '../engine/world';
import type { Loose, Motion } from '../host';
import type { Animator } from '../host/animator';
import { warn, type ToOptions } from '../host/calls';
import { loadInstances } from '../wasm/engine.wasm';
import { matricesOf, MeshBuffers } from './buffers';
import type { BulkAnimator } from './bulk/animator';
import { ATTRIBUTES, endsOf, Part } from './bulk/ends';
import { BulkMotion, checkValues, Holder, type Order } from './bulk/motion';

export interface InstancedMeshLike {
  instanceMatrix: { array: ArrayLike<number>; count: number };
}

/** One number for all, or one for each instance, by its index in the mesh. */
export type PerInstance = number | ArrayLike<number> | ((index: number) => number);

export interface InstanceOptions {
  /** The instances to move; by default, all. */
  first?: number;
  count?: number;
  /** ms into the clip at which each starts: its phase. */
  time?: PerInstance;
  /** The rate of each one's clock. */
  speed?: PerInstance;
  paused?: boolean;
}

/** Each is one value for all, or the numbers of each instance in turn. */
export interface InstanceValues {
  position?: Vector;
  /** Degrees, in order YXZ. */
  rotation?: Vector;
  quaternion?: Vector;
  /** One number will do for the three. */
  scale?: number | Vector;
  /** A typed array, or a list for each instance, is as `instanceColor` holds it. */
  color?: Value;
}

/** A stagger is over the instances that are moved, counted from `first`. */
export type InstanceToOptions = ToOptions & { composite?: never; weight?: never; velocity?: never } & Pick<InstanceOptions, 'first' | 'count'>;

/** The motions that one `play` started. */
export interface InstanceMotions {
  pause(): this;
  play(): this;
  seek(time: PerInstance): this;
  setSpeed(speed: PerInstance): this;
  /** Frees them. What they moved goes back to the base, and a colour stays as it is. */
  remove(): void;
}

export interface Instances {
  /**
   * Starts a tween, a sequence, or keyframes on `position`, `rotation`, `quaternion`, `scale` or `color`, in
   * the space of each instance's base. It takes over from the motions that moved the same thing.
   */
  play(source: Source | SharedClip, options?: InstanceOptions): InstanceMotions;
  /** Moves them to ends of their own, in the space of their bases, in place of whatever was moving those parts. */
  to(values: InstanceValues, options?: InstanceToOptions): Motion;
  /** Plays from these values to the present ones. */
  from(values: InstanceValues, options?: InstanceToOptions): Motion;
  /** Use this in place of the mesh's `setMatrixAt`, which the next step would overwrite. */
  setBaseAt(index: number, matrix: { elements: ArrayLike<number> }): void;
  /** Frees the motions, and leaves the mesh's buffers as they are now. */
  dispose(): void;
}

/** As INB_WROTE_MATRICES and INB_WROTE_COLORS. */
const enum Buffers { None, Matrices, Colors }

/** Every instance's number, or else an error, so that a wrong one changes none of them. */
function numbersFor(given: PerInstance, first: number, count: number, what: 'time' | 'speed'): Float64Array {
  const limit = what === 'time' ? 4e12 : 1e6;
  return new Float64Array(count).map((_, i) => {
    const number = typeof given === 'function' ? given(first + i) : typeof given === 'object' ? given?.[first + i] : given;
    if (Math.abs(number) <= limit) return number;
    const message = `${what}: instance ${first + i} is given ${number}, not a number within ${what === 'time' ? '4e12 ms' : limit}`;
    throw new InbetweenError(what === 'time' ? 'time' : 'value', message, { property: what });
  });
}

class MotionRange implements InstanceMotions {
  /** The index and generation of each. */
  readonly handles: Uint32Array;

  constructor(private readonly owner: MeshInstances, private readonly first: number, count: number, private readonly buffers: Buffers) {
    this.handles = new Uint32Array(2 * count);
  }

  pause(): this {
    return this.command(Command.Pause);
  }

  play(): this {
    return this.command(Command.Play);
  }

  seek(time: PerInstance): this {
    return this.command(Command.Seek, time);
  }

  setSpeed(speed: PerInstance): this {
    return this.command(Command.SetSpeed, speed);
  }

  remove(): void {
    const { owner, handles, first } = this;
    if (!owner.pointer) return;
    for (let i = 0; i < handles.length; i += 2) {
      owner.engine.wasm.instances_remove_motion(owner.instances, first + i / 2, handles[i], handles[i + 1]);
    }
    owner.outdate(this.buffers);
  }

  private command(command: Command, given: PerInstance = 0): this {
    const { owner, handles } = this;
    const speeds = command === Command.SetSpeed;
    const numbers = numbersFor(given, this.first, handles.length / 2, speeds ? 'speed' : 'time');
    const { engine, address } = owner;
    for (let i = 0; speeds && i < handles.length; i += 2) {
      if (!engine.wasm.instances_allow_speed(address, handles[i], handles[i + 1])) engine.check(Status.Memory, 'speed');
    }
    // A later motion may have taken the place of any, which then refuses.
    numbers.forEach((number, i) => engine.wasm.motion_command(address, handles[2 * i], handles[2 * i + 1], command, number));
    owner.outdate(command === Command.Seek ? this.buffers : Buffers.None);
    return this;
  }
}

const animated = new WeakSet<object>();

/** They have a world of their own, so that their changes are not among those that the animator walks. */
class MeshInstances extends WorldHandle<FullExports> implements Instances {
  readonly instances: number;
  private readonly total: number;
  /** Those that need writing even if no motion moves. */
  private stale = Buffers.None;
  private readonly buffers: MeshBuffers;
  private readonly holder = new Holder(() => this.write(Buffers.None));

  constructor(private readonly stage: BulkAnimator, private readonly mesh: Loose) {
    super(loadInstances(), stage.time, "the instances' animation");
    const { engine } = this;
    const { count } = mesh.instanceMatrix;
    this.total = count;
    this.instances = engine.wasm.instances_create(this.pointer, stage.address, count);
    try {
      engine.check(this.instances ? Status.Ok : Status.Memory, 'instances');
      // In older releases a new mesh has matrices of zeros, which would hide every instance.
      if (mesh.instanceMatrix.array.some(Boolean)) this.setBases(0, count, mesh.instanceMatrix.array);
      else this.stale = Buffers.Matrices;
      this.buffers = new MeshBuffers(engine, mesh, count);
    } catch (error) {
      this.free();
      throw error;
    }
    // three.js measures the bounds once, and would cull the instances that leave them.
    mesh.computeBoundingSphere?.();
    if (mesh.boundingSphere) mesh.boundingSphere.radius = Infinity;
    animated.add(mesh);
    stage.extras.add(this);
  }

  get active(): boolean {
    return !!(this.stale || this.engine.wasm.world_is_active(this.pointer));
  }

  to(values: InstanceValues, options?: InstanceToOptions): Motion {
    return this.aim(values, options, false);
  }

  from(values: InstanceValues, options?: InstanceToOptions): Motion {
    return this.aim(values, options, true);
  }

  play(source: Source | SharedClip, options: InstanceOptions = {}): InstanceMotions {
    const [part, type] = ATTRIBUTES.get(recipeOf(source).attribute) ?? [Part.Position, Type.None];
    return withClip(this.engine, source, type, (clip) => {
      if (!isClip(source)) warn(clip);
      if (clip.kind === 'keyframes' ? !type : clip.channelBits >> Channel.Offset) {
        const message = `an instance has only ${[...ATTRIBUTES.keys()].join(', ')}; not ${clip.attribute || 'a texture'}`;
        throw new InbetweenError('value', message, { property: clip.attribute ? 'attribute' : 'mode' });
      }
      return this.addMotions(clip, part, options);
    });
  }

  setBaseAt(index: number, matrix: { elements: ArrayLike<number> }): void {
    this.checkRange(index, 1);
    this.setBases(index, 1, matrix.elements);
    this.outdate(Buffers.Matrices);
  }

  /** After a command, which shows at the next step. */
  outdate(buffers: Buffers): void {
    this.stale |= buffers;
    this.stage.commanded?.();
  }

  update(): void {
    this.write(this.stale | this.engine.wasm.instances_advance(this.instances));
    this.stale = Buffers.None;
    this.holder.sweep();
    this.buffers.settle();
  }

  override dispose(): void {
    if (!this.pointer) return;
    this.buffers.dispose();
    this.free();
    if (this.mesh.boundingSphere) this.mesh.boundingSphere = null;
    animated.delete(this.mesh);
    this.stage.extras.delete(this);
    this.stage.awake.delete(this.holder);
    this.holder.sweep(true);
  }

  private free(): void {
    this.engine.wasm.instances_destroy(this.instances);
    super.dispose();
  }

  private write(stale: Buffers): void {
    const { buffers } = this;
    const wrote = this.engine.wasm.instances_write(this.instances, stale, buffers.matrices, buffers.colors && buffers.readColors());
    if (wrote & Buffers.Matrices) buffers.writeMatrices();
    if (wrote & Buffers.Colors) buffers.writeColors();
  }

  private aim(values: InstanceValues, options: InstanceToOptions | undefined, backwards: boolean): Motion {
    const { engine, buffers, holder, instances: owner } = this;
    const { first = 0, count = this.total - first } = optionsOf(options) ?? {};
    this.checkRange(first, count);
    const orders: Order[] = [];
    for (const [path, value] of Object.entries(checkValues(values))) {
      if (value === undefined) continue;
      const ends = endsOf(engine, path, value, count, buffers.linear);
      if (ends.part === Part.Color) buffers.checkColors(first + count);
      if (orders.some(({ part }) => part === ends.part)) throw new InbetweenError('value', 'give one of rotation and quaternion', { property: path });
      if (count) orders.push({ ...ends, holder, owner, path, first, count, colors: ends.part === Part.Color ? () => this.openColors(first, count) : undefined });
    }
    return new BulkMotion(this.stage, () => orders, [], options, backwards, ['first', 'count']);
  }

  private addMotions(clip: CompiledClip, part: Part, options: InstanceOptions): InstanceMotions {
    const { engine, instances, buffers } = this;
    const { wasm } = engine;
    const { first = 0, count = this.total - first } = optionsOf(options);
    const { time = 0, speed = clip.spec.speed, paused = clip.spec.paused } = options;
    this.checkRange(first, count);
    const times = numbersFor(time, first, count, 'time');
    const speeds = numbersFor(speed, first, count, 'speed');
    this.checkRange(first, count);
    const colors = part === Part.Color ? this.openColors(first, count) : 0;
    const at = colors >>> 2;
    const linear = !!colors && buffers.linear;
    const written = colors ? Buffers.Colors : Buffers.Matrices;
    const range = new MotionRange(this, first, count, written);
    const { handles } = range;
    wasm.pose_reset();
    for (let i = 0; i < count; i++) {
      for (let c = 0; colors && c < 3; c++) {
        const present = engine.sync().f32[at + 3 * (first + i) + c];
        engine.f32[engine.poseAt + c] = linear ? toSRGB(present) : present;
      }
      const status = wasm.instances_prepare_motion(instances, first + i, part, clip.address, times[i], speeds[i], +paused, +linear);
      while (status && i--) wasm.motion_command(this.pointer, handles[2 * i], handles[2 * i + 1], Command.Remove, 0);
      engine.check(status, 'play');
      handles[2 * i] = engine.result(0);
      handles[2 * i + 1] = engine.result(1);
    }
    for (let i = 0; i < count; i++) wasm.instances_commit_motion(instances, first + i, part, handles[2 * i], times[i]);
    this.holder.lose();
    this.outdate(written);
    return range;
  }

  /** Returns the address of the mesh's present colours. */
  private openColors(first: number, count: number): number {
    const { buffers } = this;
    buffers.openColors(first + count);
    if (this.engine.wasm.instances_copy_colors(this.instances, first, first + count, buffers.readColors())) buffers.writeColors();
    return buffers.colors;
  }

  private setBases(first: number, count: number, elements: ArrayLike<number>): void {
    const { engine } = this;
    engine.check(elements.length === 16 * count ? Status.Ok : Status.Value, 'base matrix');
    engine.withBlock(4 * elements.length, (block) => {
      engine.f32.set(elements, block >>> 2);
      engine.check(engine.wasm.instances_set_bases(this.instances, first, count, block), 'base matrix');
    });
  }

  /** Also throws once disposed of. */
  private checkRange(first: number, count: number): void {
    const all = this.address && this.total;
    if (Number.isInteger(first) && Number.isInteger(count) && first >= 0 && count >= 0 && first + count <= all) return;
    throw new InbetweenError('value', `${count} instances from ${first} are not among the mesh's ${all}`);
  }
}

/**
 * Lets `animator` move the instances of an InstancedMesh. The matrices that they have now become their bases.
 * The mesh's buffers are written at each step in which anything has moved.
 */
export function animateInstances(animator: Animator, mesh: InstancedMeshLike): Instances {
  if (!mesh?.instanceMatrix) throw new InbetweenError('argument', 'the mesh is not an InstancedMesh');
  matricesOf(mesh);
  if (!(animator as BulkAnimator)?.awake) throw new InbetweenError('argument', 'instances need an animator from inbetween/three');
  if (animated.has(mesh)) throw new InbetweenError('argument', "the mesh's instances are animated already");
  return new MeshInstances(animator as BulkAnimator, mesh);
}
