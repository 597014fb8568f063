// Thousands of copies of one model, each with its own clip. A step runs no JavaScript for any member.
import type { Engine } from '../../engine/engine';
import { disposedOf, InbetweenError, VALUE_RULE } from '../../engine/errors';
import { Command, MAX_SPEED, MAX_VALUE, Status } from '../../engine/exports';
import { checkOptions } from '../../engine/unknown';
import { commandMotion, type MotionOptions } from '../../engine/world';
import { Handle, Playable, type Extension, type Loose, type Motion, type Stage } from '../../host';
import type { Animator } from '../../host/animator';
import { loadCrowds } from '../../wasm/engine.wasm';
import type { PerInstance } from '../bulk/instances';
import { dropDisposed } from './clip-instance';
import { CrowdMeshes, findParts } from './crowd-meshes';
import { withArrays, type CrowdExports } from './exports';
import { checkNumber, CLOCK_OPTIONS, LOOP_OPTIONS, timeOf, timingOf, type ClipTimingOptions } from './options';
import { withPlayDef, type PlayDef } from './play-def';
import { isRunning } from './playing-clip';
import { SharedSkeleton } from './shared-skeleton';
import { TrackBindings, type ClipLike } from './track-bindings';

/** The joints of all members together. Their texture is then 4,096 pixels square, which any WebGL 2 device takes in practice. */
const MAX_JOINTS = 2 ** 22;

export interface CrowdOptions extends Omit<ClipTimingOptions, 'time' | 'speed' | 'fade'> {
  /** The members that play the clip; by default, all. */
  first?: number;
  count?: number;
  /** The time in the clip at which each member starts: its phase. */
  time?: PerInstance | string;
  speed?: PerInstance;
  /** The time in which each member changes over from what it was playing. */
  fade?: PerInstance | string;
}

export interface Crowd<Object3D = Loose> {
  /** Add this object to the scene. It has one mesh for each mesh of the model. */
  readonly object: Object3D;
  readonly count: number;
  /** Plays a clip on some members, in place of what they were playing. One handle controls them all. */
  play(clip: string | ClipLike, options?: CrowdOptions): Motion;
  /** Places a member in the space of `object`. The matrix is the parent of the model's root. */
  setBaseAt(index: number, matrix: { elements: ArrayLike<number> }): void;
  /** Frees the crowd, and takes `object` out of the scene. */
  dispose(): void;
}

/** One clip on a range of members: an engine group, with a clock for each member. */
class CrowdClip extends Playable {
  /** The index and the generation of each member's clock. */
  private readonly clocks: Uint32Array;
  /** The member that was last found to show the clip. */
  private lastShown = 0;

  /** `numbers` holds the members' times, then their speeds, then their fades. */
  constructor(private readonly crowd: CrowdRigs, private readonly def: PlayDef, private readonly first: number, private readonly numbers: Float64Array) {
    super(crowd.stage);
    this.clocks = new Uint32Array((2 * numbers.length) / 3);
  }

  override get pinned(): boolean {
    const { crowd, clocks } = this;
    const count = clocks.length / 2;
    if (!this.parent && isRunning(this)) return true;
    for (let tried = 0; tried < count; tried++) {
      const i = this.lastShown;
      if (crowd.engine.wasm.crowd_shows(crowd.id, this.first + i, clocks[2 * i], clocks[2 * i + 1])) return true;
      this.lastShown = (i + 1) % count;
    }
    return false;
  }

  override prepare(): void {
    if (!this.crowd.id) dropDisposed(this, 'the crowd');
  }

  open(options: MotionOptions): void {
    const { stage, crowd, def, clocks } = this;
    const { engine } = crowd;
    engine.check(engine.wasm.group_add(stage.address), 'play');
    this.opened();
    crowd.clips.add(this);
    withPlayDef(engine, { ...def, weight: 1, idle: true }, (address) => withArrays(engine, [this.numbers, clocks], ([numbers, clocksAddress]) => {
      engine.check(engine.wasm.crowd_play(crowd.id, this.first, clocks.length / 2, this.index, this.generation, address, numbers, clocksAddress), 'play');
      clocks.set(engine.u32.subarray(clocksAddress >>> 2, (clocksAddress >>> 2) + clocks.length));
    }));
    commandMotion(stage, this, Command.SetWeight, 'weight', def.weight);
    this.start(options);
  }

  override commanded(command: Command): void {
    this.crowd.changed = true;
    if (command === Command.Revert) this.takeOff();
  }

  /** Takes the clip off every member that still shows it. */
  takeOff(): void {
    const { crowd, clocks } = this;
    crowd.changed = true;
    for (let i = 0; i < clocks.length / 2; i++) crowd.engine.wasm.crowd_stop(crowd.id, this.first + i, clocks[2 * i], clocks[2 * i + 1]);
  }

  protected override release(): void {
    this.crowd.clips.delete(this);
  }
}

class CrowdRigs implements Extension {
  readonly engine: Engine<CrowdExports>;
  /** The crowd's id in the engine, or 0 once it has been disposed of. */
  id: number;
  readonly meshes: CrowdMeshes;
  /** The clips that are open. */
  readonly clips = new Set<CrowdClip>();
  /** Whether a call has changed the crowd since its palettes were written. */
  changed = true;
  /** Whether the world has had anything to move since then. */
  private worldWasActive = false;
  private readonly bindings: TrackBindings;
  private readonly skeleton: SharedSkeleton;
  /** The addresses of the texture's pixels, and of room for one pose after them. */
  private readonly palettes: number;
  private readonly pose: number;

  constructor(readonly stage: Stage, root: Loose, clips: readonly ClipLike[], private readonly size: number) {
    const engine = (this.engine = stage.engine as Engine<CrowdExports>);
    const bindings = (this.bindings = new TrackBindings(root, clips, () => true));
    const { parts, joints } = findParts(bindings);
    checkNumber('count', size % 1 ? NaN : size, 1, Math.floor(MAX_JOINTS / joints.length));
    const world = stage.enter();
    const side = 4 * Math.ceil(Math.sqrt(size * joints.length) / 2);
    const textureBytes = 16 * side * side;
    this.skeleton = SharedSkeleton.acquire(engine, bindings, bindings.nodes.map(({ parent }) => bindings.indices.get(parent) ?? -1), joints);
    this.palettes = engine.allocate(textureBytes + this.skeleton.poseBytes);
    this.pose = this.palettes + textureBytes;
    engine.u8.fill(0, this.palettes, this.pose);
    this.id = engine.wasm.crowd_create(world, this.skeleton.address, size);
    engine.check(this.id ? Status.Ok : Status.Memory, 'animateCrowd');
    let view = new Float32Array();
    this.meshes = new CrowdMeshes(parts, joints.length, size, side, () => {
      // Growing the memory empties the view.
      if (!view.length) view = engine.sync().f32.subarray(this.palettes >>> 2, this.pose >>> 2);
      return view;
    });
    stage.extensions.add(this);
    this.update();
  }

  get active(): boolean {
    return this.changed;
  }

  play(clip: string | ClipLike, options: CrowdOptions = {}): Motion {
    const { bindings, size } = this;
    checkOptions(options, [...LOOP_OPTIONS, ...CLOCK_OPTIONS, 'paused', 'first', 'count']);
    const { first = 0, count = size - first, time = 0, speed = 1, fade = 0, paused } = options;
    this.checkMember(first);
    this.checkMember(first + Math.max(checkNumber('count', count, 0, Infinity), 1) - 1);
    const timing = timingOf({ ...options, time: 0, speed: 1, fade: 0 });
    // One speed for all is the handle's own speed. A negative speed is the members', so that each starts from its own end.
    const sharesSpeed = typeof speed === 'number' && speed >= 0 && speed <= MAX_SPEED;
    const numbers = new Float64Array(3 * count);
    const readPerMember = (column: number, given: PerInstance | string, check: (value: unknown) => number): void => {
      const values = numbers.subarray(column * count, (column + 1) * count);
      if (typeof given !== 'object' && typeof given !== 'function') values.fill(check(given));
      else for (let i = 0; i < count; i++) values[i] = check(typeof given === 'function' ? given(first + i) : given?.[first + i]);
    };
    readPerMember(0, time, (value) => timeOf('time', value));
    readPerMember(1, sharesSpeed ? 1 : speed, (value) => checkNumber('speed', value, -MAX_SPEED, MAX_SPEED));
    readPerMember(2, fade, (value) => timeOf('fade', value, 0));
    // The user's functions may have disposed of the crowd.
    this.checkMember(first);
    const tracks = [[this.skeleton.trackSetOf(bindings, bindings.findClip(clip)).address, 0] as const];
    return new Handle(new CrowdClip(this, { ...timing, tracks }, first, numbers), { paused, speed: sharesSpeed ? speed : 1 });
  }

  setBaseAt(index: number, matrix: { elements: ArrayLike<number> }): void {
    const elements = matrix?.elements;
    let isAllowed = elements?.length === 16;
    for (let i = 0; isAllowed && i < 16; i++) isAllowed = Math.abs(elements[i]) <= MAX_VALUE;
    if (!isAllowed) throw new InbetweenError('value', `setBaseAt: expected a Matrix4 (${VALUE_RULE})`);
    this.checkMember(index);
    const engine = this.engine.sync();
    engine.f32.set(elements, engine.poseAt);
    engine.wasm.crowd_set_base(this.id, index);
    if (this.changed) return;
    this.changed = true;
    this.stage.commanded?.();
  }

  beforeStep(): void {
    this.worldWasActive ||= !!this.engine.wasm.world_is_active(this.stage.pointer);
  }

  afterRevert(): void {
    for (const clip of this.clips) clip.takeOff();
  }

  /** Any command may have set a weight that a clip has. */
  commanded(): void {
    this.worldWasActive = true;
  }

  update(): void {
    const { skeleton } = this;
    if (!this.changed && !this.worldWasActive) return;
    this.changed = false;
    this.worldWasActive = this.stage.behind;
    if (!this.engine.wasm.crowd_write(this.id, skeleton.scratch, this.pose, skeleton.matrices, this.palettes)) return;
    skeleton.paletteOwner = undefined;
    this.meshes.texture.needsUpdate = true;
  }

  dispose(): void {
    const { stage, engine, id } = this;
    if (!id) return;
    stage.enter();
    this.id = 0;
    stage.extensions.delete(this);
    try {
      for (const { handle } of this.clips) handle!.remove();
    } finally {
      engine.wasm.crowd_destroy(id);
      engine.wasm.release(this.palettes);
      this.skeleton.release(this.bindings);
      this.meshes.dispose();
    }
  }

  private checkMember(index: number): void {
    if (!this.id) throw disposedOf('the crowd');
    if (index >>> 0 !== index || index >= this.size) throw new InbetweenError('value', `there is no member ${index} in a crowd of ${this.size}`);
  }
}

/** `root` is left as it is. The crowd holds wasm memory until it or the animator is disposed of. */
export function animateCrowd<Object3D extends object>(animator: Animator, root: Object3D, clips: readonly ClipLike[], count: number): Crowd<Object3D> {
  loadCrowds();
  const rigs = new CrowdRigs(animator as unknown as Stage, root, clips, count);
  return {
    object: rigs.meshes.object as Object3D,
    count,
    play: (clip, options) => rigs.play(clip, options),
    setBaseAt: (index, matrix) => rigs.setBaseAt(index, matrix),
    dispose: () => rigs.dispose(),
  };
}
