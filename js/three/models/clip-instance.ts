// The playable of a clip or a blend on a model. Its motion is a plain clock, so a step writes no value for it.
import { disposedOf } from '../../engine/errors';
import { Command, MAX_BLEND_WEIGHT, RigRole, StatusBit, Type } from '../../engine/exports';
import { statusOf, type MotionOptions } from '../../engine/world';
import { Handle, Playable, type Loose } from '../../host';
import type { Originals } from '../../host/originals';
import { VectorTarget } from '../../host/targets/plain';
import { RotationTarget } from '../objects/rotations';
import { BlendValue } from './engine-numbers';
import { checkNumber } from './options';
import { withPlayDef, type PlayDef } from './play-def';
import type { ModelPlayer } from './player';
import { isRunning, type ClipSettings } from './playing-clip';

const EVENT_TYPES = ['marker'];

/** For a playable whose model or crowd has been disposed of: a saved timeline goes on without it, and any other use throws. */
export function dropDisposed(playable: Playable, owner: string): void {
  const { parent } = playable;
  if (!parent?.isTimeline) throw disposedOf(owner);
  parent.children = parent.children.filter((child) => child !== playable);
  playable.remove();
}

function isStopping(playable: Playable): boolean {
  return !!(statusOf(playable.stage, playable) & StatusBit.Stopping);
}

export class ClipInstance extends Playable {
  override readonly eventTypes = EVENT_TYPES;
  override readonly blendValue: BlendValue | undefined;
  /** The clip that follows it in a chain, and whether it follows any clip. */
  next: ClipInstance | undefined = undefined;
  follows = false;
  /** Keeps it in the engine while its chain is being laid out. */
  isHeld = false;
  /** The earlier clips of its chain whose speed has been animated, which may set them going again within a step. */
  private drivenLeaders: Set<Handle> | undefined = undefined;
  /** With root motion: the carrier's position before the clip, and its rotation if the clip turns it. */
  private carrierBefore: [position: Loose, rotation?: Loose] | undefined = undefined;
  /** The timelines' clips that its start may have replaced. They come back if it joins their timeline. */
  private rivals: ClipInstance[] | undefined = undefined;

  constructor(readonly player: ModelPlayer, readonly settings: ClipSettings, isInChain = false) {
    super(player.stage);
    if (settings.cue === undefined && !isInChain) this.rivals = [...player.instances.keys()].filter((other) => other.parent && !isStopping(other)) as ClipInstance[];
    this.blendValue = settings.value && new BlendValue(this, player, settings.points ? Type.Vec2 : Type.Number, settings.value);
  }

  /** Begins the first clip, and gives a handle to each that has none. The last clip leads back to the one at `loopStart`, if there is one. */
  static startChain(chain: readonly ClipInstance[], paused: readonly (boolean | undefined)[], loopStart = -1): Handle {
    chain.forEach((instance, i) => instance.leadTo(chain[i + 1] ?? chain[loopStart]));
    try {
      for (const [i, instance] of chain.entries()) {
        if (!i || instance.handle) continue;
        instance.isHeld = true;
        new Handle(instance, { idle: true, paused: paused[i] });
      }
      return new Handle(chain[0], { paused: paused[0] });
    } finally {
      for (const instance of chain) instance.isHeld = false;
    }
  }

  /** The engine learns of the link at this clip's next begin. */
  leadTo(next: ClipInstance | undefined): void {
    this.next = next;
    if (next) next.follows = true;
  }

  get role(): RigRole {
    const { engine, rig } = this.player;
    return engine.wasm.rig_role(rig, this.index, this.generation);
  }

  get waits(): boolean {
    return this.follows && (this.isHeld || this.role === RigRole.Waits);
  }

  get mayFollow(): boolean {
    const { drivenLeaders } = this;
    for (const leader of drivenLeaders ?? []) if (!leader.isSpeedDriven) drivenLeaders!.delete(leader);
    return this.waits || !!drivenLeaders?.size;
  }

  /** Whether the clip has come in, and has not gone. */
  get shows(): boolean {
    const { engine, rig } = this.player;
    return !!engine.wasm.rig_shows(rig, this.index, this.generation);
  }

  /** Whether the clip shows, or is going to. A paused timeline may never reach its other clips. */
  get isInPlay(): boolean {
    const { outermost } = this;
    const isHeld = outermost.isTimeline && statusOf(this.stage, outermost) & StatusBit.Paused;
    return this.shows || (isRunning(outermost) && !isHeld);
  }

  override get pinned(): boolean {
    return this.isInPlay || this.mayFollow || isStopping(this);
  }

  override prepare(): void {
    if (!this.player.rig) dropDisposed(this, 'the model');
  }

  open({ paused, idle }: MotionOptions): void {
    const { player, settings } = this;
    // The skeleton may have grown since the settings were made.
    settings.tracks = settings.tracks.map(([, value], i) => [player.tracksOf(settings.clips[i]), value] as const);
    const { mask } = settings;
    if (mask && mask.length < player.bindings.nodes.length) (settings.mask = new Float32Array(player.bindings.nodes.length)).set(mask);
    settings.paused = paused;
    settings.idle = idle;
    if (settings.rootJoint) player.useRootJoint(settings.rootJoint);
    this.addMotion(settings);
    player.add(this);
  }

  override checkWeight(weight: number): void {
    // A weight below 0 counts as 0.
    if (weight > 0) checkNumber('weight', weight, 0, MAX_BLEND_WEIGHT);
  }

  override timelineRefusal(): string | undefined {
    return this.next || this.waits ? 'a clip in a chain cannot be on a timeline; give the timeline each clip' : undefined;
  }

  /** From now on it covers the earlier clips, and replaces none. */
  override joining(timeline: Playable): void {
    if (this.settings.cue !== undefined) return;
    Object.assign(this.settings, { cue: this.at, timed: true, speed: this.handle!.speed });
    this.openAfresh();
    for (const rival of this.rivals?.splice(0) ?? []) {
      if (rival.outermost !== timeline.outermost || !isStopping(rival)) continue;
      rival.openAfresh();
      rival.parent!.place!(rival);
    }
  }

  override noteOriginals(originals: Originals): void {
    if (!this.settings.rootMotion) return;
    const { position, rotation, quaternion } = this.player.carrier;
    const { rootTurns } = this.settings;
    originals.noteTarget(new VectorTarget(position, Type.Vec3));
    if (rootTurns) originals.noteTarget(new RotationTarget(rotation, quaternion));
    this.carrierBefore = [position.clone(), rootTurns ? rotation.clone() : undefined];
  }

  override commanded(command?: Command): void {
    const { player } = this;
    if (command === Command.Revert) {
      player.engine.wasm.rig_stop(player.rig, this.index, this.generation, 0);
      if (this.carrierBefore) player.carryTo(...this.carrierBefore);
    }
    if (this.next && command! < Command.Stop && statusOf(this.stage, this) & StatusBit.Begun) this.linkChain();
    // A weight or a blend's value may be set in every frame, just before the step that solves the constraints anyway.
    if (command !== Command.SetWeight) player.poseWriter.constraints?.outdate();
    player.update(this);
  }

  /** Fades the clip out over `fade` ms, and then stops it. */
  fadeOut(fade: number): void {
    const { engine, rig } = this.player;
    engine.wasm.rig_stop(rig, this.index, this.generation, fade);
    this.commanded();
  }

  protected addMotion(def: PlayDef): void {
    const { engine, rig } = this.player;
    engine.check(withPlayDef(engine, def, (address) => engine.wasm.rig_play(rig, address)), def.markerTimes?.length ? 'markers' : 'play');
    this.opened();
  }

  protected override release(): void {
    this.player.delete(this);
  }

  /** Brings the clips that follow it back into the engine if they have left, and tells the engine of each link. */
  linkChain(): void {
    const { player, stage } = this;
    const chain = new Set<ClipInstance>([this]);
    const leader = this.outermost.handle!;
    for (const from of chain) {
      const { next } = from;
      if (!next?.handle?.status) break;
      stage.residency.wake(next.handle);
      next.handle.renewOriginals();
      player.engine.wasm.rig_chain(player.rig, from.index, from.generation, next.index, next.generation);
      if (leader.isSpeedDriven) (next.drivenLeaders ??= new Set()).add(leader);
      chain.add(next);
    }
    // A new link makes the engine walk the chain again when it is next asked about a clip.
    for (const instance of chain) if (instance !== this) player.update(instance);
  }

  /** Replaces its motion with an idle motion that has the same weight and drivers. */
  private openAfresh(): void {
    const { weight, movedNumbers } = this.handle!;
    Object.assign(this.settings, { weight });
    this.close();
    this.open({ idle: true });
    for (const link of [...(movedNumbers ?? [])]) {
      movedNumbers!.delete(link);
      link.target.linked!(link);
    }
  }
}
