// Thousands of copies of one model, each with its own place, colour and clip. Neither a step nor a render runs any
// JavaScript for each member: see src/crowd/crowd.h.
import { InbetweenError } from '../../engine/errors';
import { MAX_LEVELS, MAX_MEMBERS } from '../../engine/exports';
import { Handle, type Extension, type Loose, type Motion, type Stage } from '../../host';
import type { Animator } from '../../host/animator';
import { loadCrowds } from '../../wasm/engine.wasm';
import type { Instances } from '../bulk/instances';
import { checkNumber } from '../models/options';
import { SharedSkeleton } from '../models/shared-skeleton';
import { TrackBindings, type ClipLike } from '../models/track-bindings';
import { classesOf } from './classes';
import { CrowdClip } from './crowd-clip';
import { CrowdSkeleton } from './crowd-skeleton';
import type { CrowdEngine } from './exports';
import { Members } from './members';
import { CrowdMeshes } from './meshes';
import { readCall, type CrowdOptions } from './options';
import { castRay } from './raycast';
import { Views } from './views';

export type { CrowdOptions };

interface MatrixLike {
  elements: ArrayLike<number>;
}

interface ColorLike {
  r: number;
  g: number;
  b: number;
}

export interface Crowd<Object3D = Loose> {
  /** Add this object to the scene. It has one child for each mesh of each level. */
  readonly object: Object3D;
  readonly count: number;
  /** Moves and tints members in bulk, each in the space of its base, as `animateInstances` does for an InstancedMesh. */
  readonly instances: Instances;
  /** The pixels by which a member may be off its exact pose. The default is 1, or 0 in a crowd of up to 64. */
  tolerance: number;
  /** Plays a clip on some members, in place of what they were playing. The handle gives an `end` event for each member. */
  play(clip: string | ClipLike, options?: CrowdOptions): Motion;
  /** Places a member in the space of `object`. The matrix is the parent of the model's root. */
  setBaseAt(index: number, matrix: MatrixLike): void;
  /** The same for the members from `first` on, with 16 numbers for each. */
  setBases(matrices: ArrayLike<number>, first?: number): void;
  /** Where a member is now, in the space of `object`. */
  getMatrixAt<Matrix extends MatrixLike>(index: number, matrix: Matrix): Matrix;
  /** Where a bone, or any other node of the model, is now on a member, in the space of `object`. */
  getJointMatrixAt<Matrix extends MatrixLike>(index: number, joint: string | object, matrix: Matrix): Matrix;
  /** Multiplies the colours of a member's materials. */
  setColorAt(index: number, color: ColorLike): void;
  getColorAt<Color extends ColorLike>(index: number, color: Color): Color;
  /** A hidden member plays on, but is not drawn or hit by a ray. */
  setVisibleAt(index: number, visible: boolean): void;
  getVisibleAt(index: number): boolean;
  /** Draws members at least `distance` from the camera as `root`: a simpler model with the same skeleton. */
  addLevel(root: object, distance: number): void;
  /** Frees the crowd, and takes `object` out of the scene. */
  dispose(): void;
}

export function checkCount(count: number): void {
  if (count >>> 0 !== count || count < 1 || count > MAX_MEMBERS) {
    throw new InbetweenError('value', `count: ${String(count)} is not a whole number from 1 to ${MAX_MEMBERS}`, { property: 'count' });
  }
}

function checkMatrix(what: string, matrix: unknown): Loose {
  if (!(matrix as Loose)?.isMatrix4) throw new InbetweenError('argument', `${what}: expected a Matrix4 to write to`);
  return matrix as Loose;
}

class CrowdPlayer implements Extension {
  readonly members: Members;
  readonly meshes: CrowdMeshes;
  readonly views: Views;
  private readonly engine: CrowdEngine;
  private readonly bindings: TrackBindings;
  private readonly layout: CrowdSkeleton;
  private readonly skeleton: SharedSkeleton;

  constructor(private readonly stage: Stage, root: Loose, clips: readonly ClipLike[], count: number) {
    checkCount(count);
    const engine = (this.engine = stage.engine as CrowdEngine);
    const bindings = (this.bindings = new TrackBindings(root, clips, () => true));
    const classes = classesOf(root);
    const layout = (this.layout = new CrowdSkeleton(bindings, classes));
    const { joints, boxes } = layout;
    stage.enter();
    this.skeleton = SharedSkeleton.acquire(engine, bindings, layout.parents, joints);
    try {
      this.members = new Members(engine, stage, classes, count, this.skeleton.address, boxes);
    } catch (error) {
      this.skeleton.release(bindings);
      throw error;
    }
    this.views = new Views(this.members, joints.length);
    const meshes = (this.meshes = new CrowdMeshes(this.members, this.views));
    meshes.insertLevel(0, layout.parts);
    meshes.object.raycast = (raycaster: Loose, hits: Loose[]) => castRay(this.members, meshes.levels[0], meshes.object.matrixWorld, raycaster, hits);
    stage.extensions.add(this);
  }

  get active(): boolean {
    return this.members.changed;
  }

  play(clip: string | ClipLike, options: CrowdOptions = {}): Motion {
    const call = readCall(this.members, options);
    const { then, paused } = options;
    return new Handle(new CrowdClip(this.members, call, this.tracksOf(clip), then === undefined ? 0 : this.tracksOf(then)), { paused });
  }

  jointMatrix(index: number, joint: string | object, matrix: Loose): Loose {
    const { members, engine } = this;
    members.check(index);
    const { node, remainder } = this.layout.placementOf(joint);
    members.readMatrix(index, matrix);
    engine.wasm.crowd_pose(members.id, index);
    const nodes = engine.result(6) >>> 2;
    return matrix.multiply(matrix.clone().fromArray(engine.f32, nodes + 16 * node)).multiply(remainder);
  }

  addLevel(root: Loose, distance: number): void {
    const { distances } = this.views;
    this.members.check(0);
    checkNumber('distance', distance, 0, Number.MAX_VALUE);
    if (distances.length + 1 === MAX_LEVELS) throw new InbetweenError('limit', `addLevel: a crowd has at most ${MAX_LEVELS} levels`);
    const parts = this.layout.partsOfLevel(root);
    const index = distances.filter((other) => other <= distance).length;
    this.meshes.insertLevel(index + 1, parts);
    distances.splice(index, 0, distance);
    this.members.noteChange();
  }

  beforeStep(): void {
    if (this.engine.wasm.world_is_active(this.stage.pointer)) this.members.version++;
  }

  /** Any command may have set a weight that a clip has. */
  commanded(): void {
    this.members.version++;
  }

  afterRevert(): void {
    this.engine.wasm.crowd_take_off(this.members.id, 0, 0);
    this.members.noteChange();
  }

  update(): void {
    const { engine, stage, members } = this;
    members.changed = false;
    while (engine.wasm.crowd_next_end(members.id)) {
      const [index, generation, member, count, time] = engine.results(5);
      const clip = stage.playables[index];
      if (!clip?.handle || clip.generation !== (generation | 0)) continue;
      stage.queueEvent(clip.handle, 'end', member, time, count);
      members.version++;
    }
  }

  dispose(): void {
    const { stage, members } = this;
    if (!members.id) return;
    stage.enter();
    stage.extensions.delete(this);
    try {
      for (const clip of stage.playables) if (clip instanceof CrowdClip && clip.members === members) clip.handle!.remove();
    } finally {
      members.dispose();
      this.skeleton.release(this.bindings);
      this.views.dispose();
      this.meshes.dispose();
    }
  }

  private tracksOf(clip: string | ClipLike): number {
    return this.skeleton.trackSetOf(this.bindings, this.bindings.findClip(clip)).address;
  }
}

/** `root` is left as it is. The crowd holds wasm memory until it or the animator is disposed of. */
export function animateCrowd<Object3D extends object>(animator: Animator, root: Object3D, clips: readonly ClipLike[], count: number): Crowd<Object3D> {
  loadCrowds();
  const player = new CrowdPlayer(animator as unknown as Stage, root, clips, count);
  const { members, views } = player;
  return {
    object: player.meshes.object as Object3D,
    count,
    get instances() {
      return members.instances;
    },
    get tolerance() {
      return views.tolerance;
    },
    set tolerance(pixels) {
      members.check(0);
      views.tolerance = checkNumber('tolerance', pixels, 0, 1000);
      members.noteChange();
    },
    play: (clip, options) => player.play(clip, options),
    setBaseAt: (index, matrix) => members.setBaseAt(index, matrix),
    setBases: (matrices, first = 0) => members.setBases(matrices, first),
    getMatrixAt(index, matrix) {
      members.check(index);
      return members.readMatrix(index, checkMatrix('getMatrixAt', matrix)) as typeof matrix;
    },
    getJointMatrixAt: (index, joint, matrix) => player.jointMatrix(index, joint, checkMatrix('getJointMatrixAt', matrix)) as typeof matrix,
    setColorAt: (index, color) => members.setColorAt(index, color),
    getColorAt(index, color) {
      members.check(index);
      if (typeof color?.r !== 'number') throw new InbetweenError('argument', 'getColorAt: expected a Color to write to');
      [color.r, color.g, color.b] = members.colors.subarray(3 * index, 3 * index + 3);
      return color;
    },
    setVisibleAt: (index, visible) => members.setVisibleAt(index, visible),
    getVisibleAt: (index) => members.isVisible(index),
    addLevel: (level, distance) => player.addLevel(level, distance),
    dispose: () => player.dispose(),
  };
}
