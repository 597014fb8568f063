// `animateInstances`: motions on the instances of an InstancedMesh. A step runs no JavaScript for each instance.
import { isClip, type KnownTime, type SharedClip, type Source, type Value, type Vector } from '../../engine/definitions';
import { InbetweenError, optionsOf } from '../../engine/errors';
import { Channel, InstanceProperty, Type } from '../../engine/exports';
import { recipeOf } from '../../engine/recipe';
import { millisecondsOf } from '../../engine/time';
import { checkOptions } from '../../engine/unknown';
import { LINEAR_COLOR } from '../../engine/values';
import { Handle, isObject, type Motion } from '../../host';
import type { Animator, ObjectAnimator } from '../../host/animator';
import { warn, type ToOptions } from '../../host/calls';
import { delaysOf, type Stagger } from '../../host/stagger';
import { loadInstances } from '../../wasm/engine.wasm';
import { hasLinearColors } from './buffers';
import { InstanceClips, readNumbers } from './instance-clips';
import { InstanceTransition } from './instance-transition';
import { AnimatedMesh } from './mesh';
import { CallTiming, startCall } from './transition';
import { INSTANCE_PROPERTIES, ONLY_INSTANCE_PROPERTIES, readInstanceEnds, refuse } from './values';

export interface InstancedMeshLike {
  instanceMatrix: { array: ArrayLike<number>; count: number };
}

/** One number for all, or one for each instance, by its index in the mesh. */
export type PerInstance = number | ArrayLike<number> | ((index: number) => number);

export interface InstanceOptions {
  /** The instances to move; by default, all. */
  first?: number;
  count?: number;
  /** ms into the clip at which each instance starts: its phase. */
  time?: PerInstance | KnownTime;
  /** The rate of each instance's clock. */
  speed?: PerInstance;
  /** How long all the instances wait before they start, and how much longer each waits, counted from `first`. */
  delay?: KnownTime;
  stagger?: Stagger;
  paused?: boolean;
}

/** Each property takes one value for all the instances, or the numbers of each instance in turn. */
export interface InstanceValues {
  position?: Vector;
  /** Degrees, in order YXZ. */
  rotation?: Vector;
  quaternion?: Vector;
  /** One number is a uniform scale. */
  scale?: number | Vector;
  /** A typed array, or a list for each instance, is as `instanceColor` holds it. */
  color?: Value;
}

/** A stagger is over the instances that are moved, counted from `first`. */
export type InstanceToOptions = ToOptions & { composite?: never; weight?: never; velocity?: never } & Pick<InstanceOptions, 'first' | 'count'>;

/** The handle of one `play`. */
export interface InstanceMotions extends Motion {
  /** Sets each instance's time in the clip. */
  seek(time: PerInstance): this;
  setSpeed(speed: PerInstance): this;
  /** Frees the motions. What they moved goes back to the base, but a colour stays as it is. */
  remove(): void;
}

export interface Instances {
  /**
   * Starts a tween, a sequence, or keyframes on `position`, `rotation`, `quaternion`, `scale` or `color`, in
   * the space of each instance's base. It replaces the motions that were moving the same properties.
   */
  play(source: Source | SharedClip, options?: InstanceOptions): InstanceMotions;
  /** Moves each instance to its own end, in the space of its base. It replaces whatever was moving those properties. */
  to(values: InstanceValues, options?: InstanceToOptions): Motion;
  /** Plays from these values to the present ones. */
  from(values: InstanceValues, options?: InstanceToOptions): Motion;
  /** Use this in place of the mesh's `setMatrixAt`, which a step would overwrite. */
  setBaseAt(index: number, matrix: { elements: ArrayLike<number> }): void;
  /** Frees the motions, and leaves the mesh's buffers as they are now. */
  dispose(): void;
}

const PLAY_OPTIONS = ['first', 'count', 'time', 'speed', 'delay', 'stagger', 'paused'];

export class MeshInstances implements Instances {
  /** The handle of the last `play`. */
  private lastPlayed: Handle | undefined = undefined;

  constructor(private readonly mesh: AnimatedMesh) {
    mesh.afterRevert = () => this.reset();
  }

  to(values: InstanceValues, options?: InstanceToOptions): Motion {
    return this.move(values, options, false);
  }

  from(values: InstanceValues, options?: InstanceToOptions): Motion {
    return this.move(values, options, true);
  }

  play(source: Source | SharedClip, options: InstanceOptions = {}): InstanceMotions {
    const { mesh } = this;
    const { engine } = mesh;
    checkOptions(options, PLAY_OPTIONS);
    const { first, count } = this.rangeOf(options);
    const { time = 0, stagger } = options;
    const delay = millisecondsOf('delay', options.delay ?? 0);
    const delays = stagger == null ? delay : delaysOf(engine, stagger, count).map((own) => own + delay);
    const times = readNumbers('time', time, first, count);
    const recipe = recipeOf(source);
    const [property, type] = INSTANCE_PROPERTIES.get(recipe.attribute) ?? [InstanceProperty.Position, Type.None];
    const linear = type === Type.Color && hasLinearColors(mesh.mesh);
    const { address, spec, channelBits } = recipe.build(engine, linear ? LINEAR_COLOR : type);
    try {
      if (spec.kind === 'keyframes' ? !type : channelBits >> Channel.Offset) {
        const message = `${ONLY_INSTANCE_PROPERTIES}; not ${spec.attribute || 'a texture'}`;
        throw new InbetweenError('value', message, { property: spec.attribute ? 'attribute' : 'mode' });
      }
      if (!isClip(source)) warn(spec);
      const { speed = spec.speed, paused = spec.paused } = options;
      const clips = new InstanceClips(mesh, { recipe, type, property, linear, first, count, delays, times }, address);
      const handle = new Handle(clips, { speed: clips.shareSpeed(readNumbers('speed', speed, first, count)), paused });
      // If the last call has ended and has now been replaced, it need not wait for a sweep to free its motions.
      this.lastPlayed?.review();
      this.lastPlayed = handle;
      return handle;
    } finally {
      engine.wasm.clip_release(address);
    }
  }

  setBaseAt(index: number, matrix: { elements: ArrayLike<number> }): void {
    const { mesh } = this;
    const elements = new Float32Array(matrix?.elements ?? []);
    this.rangeOf({ first: index, count: 1 });
    if (elements.length !== 16) refuse('base matrix', `expected a Matrix4 of 16 elements, not ${elements.length}`);
    mesh.setBases(index, elements);
    mesh.outdate(index, index + 1);
    mesh.stage.commanded?.();
  }

  dispose(): void {
    const { mesh } = this;
    if (mesh.disposed) return;
    mesh.stage.enter();
    mesh.dispose();
    mesh.leaveOriginals();
    mesh.stage.leave();
  }

  /** Puts every instance back on its base, with the colour that it had. */
  private reset(): void {
    const { mesh } = this;
    const color = mesh.originalColors;
    const jump = (values: InstanceValues, count = mesh.count): void => this.to(values, { dur: 0, count }).seek(0).remove();
    jump({ position: [0, 0, 0], rotation: [0, 0, 0], scale: 1 });
    if (color) jump({ color: color as unknown as Value }, color.length > 3 ? color.length / 3 : undefined);
    mesh.originalColors = undefined;
  }

  private move(values: InstanceValues, options: InstanceToOptions | undefined, backwards: boolean): Motion {
    const { mesh } = this;
    const { first, count } = this.rangeOf(optionsOf(options) ?? {});
    if (!isObject(values) || Array.isArray(values)) {
      throw new InbetweenError('argument', `the values are ${String(values)}, not an object such as { position: [0, 1, 0] }`);
    }
    const timing = new CallTiming(mesh.engine, options, backwards, ['first', 'count']);
    const transitions: InstanceTransition[] = [];
    for (const [path, value] of Object.entries(values)) {
      if (value === undefined) continue;
      const [property, type] = INSTANCE_PROPERTIES.get(path) ?? refuse(path, ONLY_INSTANCE_PROPERTIES);
      if (transitions.some((other) => other.property === property)) refuse(path, 'give one of rotation and quaternion');
      const ends = readInstanceEnds(mesh.engine, path, type, value, count, type === Type.Color && hasLinearColors(mesh.mesh));
      if (count) transitions.push(new InstanceTransition(mesh, timing, path, property, type, first, count, ends));
    }
    return startCall(mesh.stage, timing, transitions);
  }

  /** Also throws if the instances have been disposed of. */
  private rangeOf(options: Pick<InstanceOptions, 'first' | 'count'>): { first: number; count: number } {
    const total = this.mesh.count;
    const { first = 0, count = total - first } = options;
    this.mesh.checkAlive();
    if (Number.isInteger(first) && Number.isInteger(count) && first >= 0 && count >= 0 && first + count <= total) return { first, count };
    throw new InbetweenError('value', `${count} instances from ${first} are not among the mesh's ${total}`);
  }
}

/**
 * Lets `animator` move the instances of an InstancedMesh. The matrices that they have now become their bases. Each step
 * copies what has changed into the mesh's buffers.
 */
export function animateInstances(animator: Animator, mesh: InstancedMeshLike): Instances {
  if (!mesh?.instanceMatrix) throw new InbetweenError('argument', 'the mesh is not an InstancedMesh');
  const stage = animator as ObjectAnimator | undefined;
  if (!stage?.features?.moveArrays) throw new InbetweenError('argument', 'instances need an animator from inbetween/three');
  return new MeshInstances(new AnimatedMesh(loadInstances(), stage, mesh));
}
