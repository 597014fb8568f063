// One model in the engine: its rig, the clips that are on that rig, and what a step or a command writes for it.
import { disposedOf } from '../../engine/errors';
import { RigEvent } from '../../engine/exports';
import type { Loose, Stage } from '../../host';
import { ModelSpeed } from './engine-numbers';
import type { RigEngine } from './exports';
import { ModelSet } from './model-set';
import { isRunning, type PlayingClip } from './playing-clip';
import { PoseWriter } from './pose-writer';
import { restoreRestPose } from './rest-pose';
import { RootMotion } from './root-motion';
import { TrackBindings, type ClipLike } from './track-bindings';
import { Underlays } from './underlays';

export class ModelPlayer {
  readonly engine: RigEngine;
  readonly bindings: TrackBindings;
  readonly speed: ModelSpeed = new ModelSpeed(this);
  /** The rig's id, or 0 once the model has been disposed of. */
  rig: number;
  /** The instances that are open, each with the index that its motion has. */
  readonly instances = new Map<PlayingClip, number>();
  private readonly instancesByIndex = new Map<number, PlayingClip>();
  private markedInstances = 0;
  /** The instances that wait in a chain or have just been begun by one, and whether a chain may have begun them or been interrupted. */
  private readonly followers = new Set<PlayingClip>();
  private chainsChanged = false;
  private readonly models: ModelSet;
  poseWriter: PoseWriter;
  /** The instances whose clips drive the model's properties, and how many of those instances have each clip. */
  private readonly driving = new Set<PlayingClip>();
  private readonly clipUsers = new Map<ClipLike, number>();
  /** The clips that have lost their names. Their track sets are freed whenever no instance has them. */
  private retired: WeakSet<ClipLike> | undefined = undefined;
  private clipAdded = false;
  private clipDropped = false;
  private rootMotion: RootMotion | undefined = undefined;
  private readonly underlays: Underlays;
  private readonly markBusy = (): void => {
    if (this.rig) this.models.busy.add(this);
  };

  /** With `keepsBones`, the engine keeps the skeleton. `carrier` is the object that root motion moves. */
  constructor(readonly stage: Stage, root: Loose, clips: readonly ClipLike[], private readonly keepsBones: boolean, readonly carrier = root) {
    this.engine = stage.engine as RigEngine;
    restoreRestPose(root);
    this.bindings = new TrackBindings(root, clips, ({ isBone }) => isBone);
    this.models = ModelSet.of(stage);
    this.poseWriter = this.createWriter();
    this.rig = this.poseWriter.rig;
    this.models.all.add(this);
    this.underlays = new Underlays(stage, this.bindings, this.rig, this.markBusy);
    this.underlays.claim();
  }

  get isIdle(): boolean {
    return !(this.poseWriter.hasOutputs || this.markedInstances || this.followers.size || this.underlays.attached.size || this.engine.wasm.rig_is_fading(this.rig));
  }

  /** Begins a command that uses these clips. The skeleton grows if they move anything new. */
  makeRoomFor(clips: readonly ClipLike[]): void {
    this.stage.enter();
    if (!this.rig) throw disposedOf('the model');
    if (this.bindings.lacksRoomFor(clips)) this.growFor(clips);
  }

  /** Drops the clips that have these names, and then adds clips. */
  changeClips(names: readonly string[], added: readonly ClipLike[]): void {
    const { bindings, stage } = this;
    this.makeRoomFor(added);
    const retired = (this.retired ??= new WeakSet());
    const former = bindings.clips;
    for (const clip of former) if (names.includes(clip.name)) retired.add(clip);
    bindings.clips = [...former.filter((clip) => !retired.has(clip)), ...added];
    for (const clip of added) retired.delete(clip);
    this.freeRetired(former);
    stage.leave();
  }

  /** The address of a clip's track set, which changes when the skeleton grows. */
  tracksOf(clip: ClipLike): number {
    return this.poseWriter.skeleton.trackSetOf(this.bindings, clip).address;
  }

  /** Makes this the root joint of the instance that is about to be opened. */
  useRootJoint(joint: Loose): void {
    if (!this.rootMotion) this.models.carriers.add((this.rootMotion = new RootMotion(this.stage, this.rig, this.carrier)));
    this.rootMotion.useJoint(joint, this.bindings.indices.get(joint)!);
  }

  /** An instance has been opened. */
  add(instance: PlayingClip): void {
    this.instances.set(instance, instance.index);
    this.instancesByIndex.set(instance.index, instance);
    if (instance.settings.markerNames.length) this.markedInstances++;
    this.update(instance);
  }

  /** An instance has been closed. */
  delete(instance: PlayingClip): void {
    const index = this.instances.get(instance);
    if (index === undefined) return;
    // The instance may have passed markers in the step that has just ended it.
    this.takeEvents();
    this.instances.delete(instance);
    this.followers.delete(instance);
    this.instancesByIndex.delete(index);
    if (instance.settings.markerNames.length) this.markedInstances--;
    this.update(instance);
    this.freeRetired(instance.settings.clips);
  }

  /** An instance may have come in or left. A clip drives its properties ahead of time if a timeline, a chain or an animated speed can bring it in within a step. */
  update(instance: PlayingClip): void {
    const { driving, clipUsers } = this;
    const isOpen = this.instances.has(instance);
    const { outermost } = instance;
    const drives = isOpen && (instance.settings.cue !== undefined || isRunning(outermost) || instance.shows || instance.mayFollow || !!outermost.handle?.movedNumbers?.size);
    if (isOpen && instance.follows) this.followers.add(instance);
    if (!instance.isHeld) this.chainsChanged = this.followers.size > 0;
    this.markChanged();
    if (drives === driving.has(instance)) return;
    driving[drives ? 'add' : 'delete'](instance);
    for (const clip of instance.settings.clips) {
      const users = (clipUsers.get(clip) ?? 0) + (drives ? 1 : -1);
      this.clipAdded ||= !clipUsers.has(clip);
      this.clipDropped ||= !users;
      clipUsers.set(clip, users);
    }
  }

  /** Fades out the values that the animator's motions have left over the clips: on one node, or on all. */
  release(node: string | object | undefined, fade: number): void {
    const only = node ? this.bindings.findObject(node) : undefined;
    this.stage.enter();
    this.underlays.release(only, fade);
    this.markChanged();
    this.stage.leave();
  }

  /** After a step or a command: takes the rig's events, and writes the objects. */
  show(expectsStep = false): void {
    const { poseWriter, underlays, clipUsers } = this;
    if (!this.rig) return;
    this.takeEvents();
    if (this.chainsChanged) this.reviewFollowers();
    this.models.changed.delete(this);
    poseWriter.constraints?.beforeWrite();
    if (this.clipAdded) poseWriter.setClips(clipUsers.keys(), (slot) => underlays.covers(slot));
    // The properties of a clip that has left are written once more, which puts them back at rest.
    if (!poseWriter.isDisposed) poseWriter.write(expectsStep);
    if (poseWriter.isDisposed) return;
    if (this.clipDropped) {
      const driven = [...clipUsers.keys()];
      for (const clip of driven) if (!clipUsers.get(clip)) clipUsers.delete(clip);
      this.freeRetired(driven);
      poseWriter.setClips(clipUsers.keys(), (slot) => underlays.covers(slot));
      if (poseWriter.isDisposed) return;
    }
    this.clipAdded = this.clipDropped = false;
    if (underlays.attached.size && underlays.show(poseWriter)) this.models.active = true;
  }

  /** Shows a change that brings no clip in. Unlike `markChanged`, it adds to no set, and so makes no garbage. */
  showAtOnce(): void {
    this.models.version++;
    this.show(true);
  }

  /** Moves the carrier, as the user might between steps. */
  carryTo(position: Loose, rotation?: Loose): void {
    this.stage.writer.flush();
    this.carrier.position.copy(position);
    if (rotation) this.carrier.rotation.copy(rotation);
    this.rootMotion?.placed();
  }

  /** Takes off the clips that still show, which leaves the rest pose. */
  takeOffClips(): void {
    this.underlays.release(undefined, 0);
    for (const instance of [...this.instances.keys()]) if (instance.shows) instance.fadeOut(0);
  }

  dispose(): void {
    const { stage, models, poseWriter, rootMotion } = this;
    if (!this.rig) return;
    stage.enter();
    if (this.speed.link) stage.writer.stop(this.speed.link, 0);
    this.rig = 0;
    for (const set of [models.all, models.busy, models.changed]) set.delete(this);
    this.underlays.dispose();
    poseWriter.releaseObjects();
    poseWriter.constraints?.dispose();
    if (rootMotion) {
      models.carriers.delete(rootMotion);
      rootMotion.dispose();
    }
    try {
      for (const instance of this.instances.keys()) (instance.handle ?? instance.parent?.handle ?? instance).remove();
    } finally {
      this.engine.wasm.rig_destroy(poseWriter.rig);
      poseWriter.dispose();
    }
  }

  /** Has the present command, and then the next step, show the model. */
  markChanged(): void {
    if (!this.rig) return;
    this.models.version++;
    this.models.busy.add(this);
    this.models.changed.add(this);
  }

  private freeRetired(clips: readonly ClipLike[]): void {
    for (const clip of clips) {
      if (!this.rig || !this.retired?.has(clip) || this.clipUsers.has(clip)) continue;
      if (![...this.instances.keys()].some(({ settings }) => settings.clips.includes(clip))) this.poseWriter.skeleton.releaseClip(this.bindings, clip);
    }
  }

  private createWriter(former?: PoseWriter): PoseWriter {
    return new PoseWriter(this.engine, this.stage.enter(), this.models, this.bindings, this.keepsBones, this.markBusy, former);
  }

  /** Moves the rig to a larger skeleton, which has the nodes and values that these clips need. */
  private growFor(clips: readonly ClipLike[]): void {
    const { bindings, poseWriter: former } = this;
    former.constraints?.outdate();
    former.releaseObjects();
    restoreRestPose(bindings.root);
    bindings.addClips(clips);
    this.poseWriter = this.createWriter(former);
    for (const instance of this.instances.keys()) {
      for (const clip of instance.settings.clips) {
        const [before, after] = [former, this.poseWriter].map(({ skeleton }) => skeleton.trackSetOf(bindings, clip).address);
        this.engine.wasm.rig_replace_tracks(this.rig, before, after);
      }
    }
    former.dispose();
    this.underlays.claim();
    this.clipAdded = true;
    this.markChanged();
  }

  /** The engine begins these by itself. Those that no chain leads to any more can leave the engine. */
  private reviewFollowers(): void {
    for (const follower of this.followers) {
      this.update(follower);
      (follower.handle ?? follower.parent?.handle)?.review();
      if (!follower.mayFollow) this.followers.delete(follower);
    }
    this.chainsChanged = false;
  }

  private takeEvents(): void {
    const { engine } = this;
    while (engine.wasm.rig_next_event(this.rig)) {
      const [index, generation, kind, marker, time, count] = engine.results(6);
      const instance = this.instancesByIndex.get(index);
      if (instance?.generation !== (generation | 0)) continue;
      const handle = instance.handle ?? instance.parent?.handle;
      if (kind !== RigEvent.Marker) this.update(instance);
      else if (handle) this.stage.queueEvent(handle, 'marker', marker, time, count, { name: instance.settings.markerNames[marker] });
    }
  }
}
