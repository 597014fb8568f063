// Motions on the instances of an InstancedMesh. A step runs no JavaScript for each instance.
import { isClip, withClip, type CompiledClip, type SharedClip } from '../engine/clip';
import type { Source } from '../engine/definitions';
import { InbetweenError } from '../engine/errors';
import { Channel, Command, Status, Type, type FullExports } from '../engine/exports';
import { fullEngine } from '../engine/full';
import { recipeOf } from '../engine/recipe';
import { keepsLinear, toSRGB } from '../engine/values';
import { WorldHandle } from '../engine/world';
import type { Loose, Stage } from '../host';
import type { Animator } from '../host/animator';
import { warn } from '../host/calls';
import { SharedBuffer } from './buffers';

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
  /** Use this in place of the mesh's `setMatrixAt`, which the next step would overwrite. */
  setBaseAt(index: number, matrix: { elements: ArrayLike<number> }): void;
  /** Frees the motions, and gives the mesh its own buffers back, as they are now. */
  dispose(): void;
}

/** As inb_part. */
const enum Part { Position, Rotation, Scale, Color }

const ATTRIBUTES = new Map<string, [Part, Type]>([
  ['position', [Part.Position, Type.Vec3]],
  ['rotation', [Part.Rotation, Type.Euler]],
  ['quaternion', [Part.Rotation, Type.Quaternion]],
  ['scale', [Part.Scale, Type.Vec3]],
  ['color', [Part.Color, Type.Color]],
]);

function numberFor(numbers: PerInstance, index: number): number {
  return typeof numbers === 'function' ? numbers(index) : typeof numbers === 'object' ? numbers[index] : numbers;
}

/** NaN if any is. */
function largest(numbers: Float64Array): number {
  return numbers.reduce((most, number) => Math.max(most, Math.abs(number)), 0);
}

class MotionRange implements InstanceMotions {
  /** The index and generation of each. */
  readonly handles: Uint32Array;

  constructor(private readonly owner: MeshInstances, private readonly first: number, count: number) {
    this.handles = new Uint32Array(2 * count);
  }

  pause(): this {
    return this.command(Command.Pause, 'pause', 0);
  }

  play(): this {
    return this.command(Command.Play, 'play', 0);
  }

  seek(time: PerInstance): this {
    return this.command(Command.Seek, 'seek', time);
  }

  setSpeed(speed: PerInstance): this {
    return this.command(Command.SetSpeed, 'speed', speed);
  }

  remove(): void {
    const { owner, handles, first } = this;
    if (!owner.pointer) return;
    for (let i = 0; i < handles.length; i += 2) {
      owner.engine.wasm.instances_remove_motion(owner.instances, first + i / 2, handles[i], handles[i + 1]);
    }
    owner.stale = true;
  }

  private command(command: Command, what: string, numbers: PerInstance): this {
    const { owner, handles, first } = this;
    for (let i = 0; i < handles.length; i += 2) {
      const number = numberFor(numbers, first + i / 2);
      const status: Status = owner.engine.wasm.motion_command(owner.address, handles[i], handles[i + 1], command, number);
      // A later motion may have taken this one's place.
      if (status !== Status.Handle) owner.engine.check(status, what);
    }
    return this;
  }
}

const animated = new WeakSet<object>();

/** They have a world of their own, so that their changes are not among those that the animator walks. */
class MeshInstances extends WorldHandle<FullExports> implements Instances {
  readonly instances: number;
  /** Whether the buffers need writing even if no motion moves. */
  stale = false;
  private readonly matrices: SharedBuffer;
  private colors?: SharedBuffer;

  constructor(private readonly stage: Stage, private readonly mesh: Loose) {
    super(fullEngine(), stage.time, "the instances' animation");
    const { engine } = this;
    const { count } = mesh.instanceMatrix;
    this.instances = engine.wasm.instances_create(this.pointer, count);
    try {
      engine.check(this.instances ? Status.Ok : Status.Memory, 'instances');
      // In older releases a new mesh has matrices of zeros, which would hide every instance.
      if (mesh.instanceMatrix.array.some(Boolean)) this.setBases(0, count, mesh.instanceMatrix.array);
      this.matrices = new SharedBuffer(engine, mesh.instanceMatrix);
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
  }

  update(): void {
    const { wasm } = this.engine;
    if (wasm.instances_advance(this.pointer, this.stage.pointer) || this.stale) this.write();
  }

  override dispose(): void {
    if (!this.pointer) return;
    this.matrices.dispose();
    this.colors?.dispose();
    this.free();
    if (this.mesh.boundingSphere) this.mesh.boundingSphere = null;
    animated.delete(this.mesh);
    this.stage.extras.delete(this);
  }

  private free(): void {
    this.engine.wasm.instances_destroy(this.instances);
    super.dispose();
  }

  private write(): void {
    const { matrices, colors } = this;
    this.engine.wasm.instances_write(this.instances, matrices.address, colors ? colors.address : 0);
    matrices.attribute.needsUpdate = true;
    if (colors) colors.attribute.needsUpdate = true;
    this.stale = false;
  }

  private addMotions(clip: CompiledClip, part: Part, options: InstanceOptions): InstanceMotions {
    const { engine, mesh } = this;
    const { first = 0, count = mesh.instanceMatrix.count - first } = options;
    const { time = 0, speed = clip.spec.speed, paused = clip.spec.paused } = options;
    this.checkRange(first, count);
    const [times, speeds] = [time, speed].map((numbers) => new Float64Array(count).map((_, i) => numberFor(numbers, first + i)));
    // A trial with the largest numbers comes first, so that a bad one replaces no motion.
    engine.wasm.pose_reset();
    engine.check(engine.wasm.motion_add(this.address, clip.address, largest(times), largest(speeds), 0, 0), 'time or speed');
    engine.wasm.motion_command(this.pointer, engine.result(0), engine.result(1), Command.Remove, 0);
    const colors = part === Part.Color ? this.shareColors() : 0;
    const linear = !!colors && keepsLinear([mesh.material].flat()[0].color);
    const range = new MotionRange(this, first, count);
    try {
      for (let i = 0; i < count; i++) {
        for (let c = 0; colors && c < 3; c++) {
          const present = engine.f32[colors + 3 * (first + i) + c];
          engine.f32[engine.poseAt + c] = linear ? toSRGB(present) : present;
        }
        const status = engine.wasm.instances_add_motion(
          this.instances, first + i, part, clip.address, times[i], speeds[i], +paused, +linear);
        engine.check(status, 'play');
        range.handles[2 * i] = engine.result(0);
        range.handles[2 * i + 1] = engine.result(1);
      }
    } catch (error) {
      range.remove();
      throw error;
    }
    this.stale = true;
    return range;
  }

  /** Where the colours are in `engine.f32`. */
  private shareColors(): number {
    const { mesh } = this;
    if (!this.colors) {
      if (!mesh.setColorAt) throw new InbetweenError('unsupported', 'this three.js has no instance colours');
      const { constructor: Attribute, count } = mesh.instanceMatrix;
      mesh.instanceColor ??= new Attribute(new Float32Array(3 * count).fill(1), 3);
      this.colors = new SharedBuffer(this.engine, mesh.instanceColor);
    }
    return this.colors.address >>> 2;
  }

  private setBases(first: number, count: number, elements: ArrayLike<number>): void {
    const { engine } = this;
    engine.check(elements.length === 16 * count ? Status.Ok : Status.Value, 'base matrix');
    engine.withBlock(4 * elements.length, (block) => {
      engine.f32.set(elements, block >>> 2);
      engine.check(engine.wasm.instances_set_bases(this.instances, first, count, block), 'base matrix');
    });
    this.stale = true;
  }

  /** Also throws once disposed of. */
  private checkRange(first: number, count: number): void {
    const all = this.address && this.mesh.instanceMatrix.count;
    if (Number.isInteger(first) && Number.isInteger(count) && first >= 0 && count >= 0 && first + count <= all) return;
    throw new InbetweenError('value', `${count} instances from ${first} are not among the mesh's ${all}`);
  }
}

/**
 * Lets `animator` move the instances of an InstancedMesh. The matrices that they have now become their bases.
 * The mesh's buffers are written at each step in which anything has moved.
 */
export function animateInstances(animator: Animator, mesh: InstancedMeshLike): Instances {
  if (!(mesh?.instanceMatrix?.array instanceof Float32Array)) throw new InbetweenError('argument', 'the mesh is not an InstancedMesh');
  if (animated.has(mesh)) throw new InbetweenError('argument', "the mesh's instances are animated already");
  return new MeshInstances(animator as unknown as Stage, mesh);
}
