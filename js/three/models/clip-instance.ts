// The playable of a clip or a blend on a model. Its motion is a plain clock, so a step writes no value for it.
import { disposedOf } from '../../engine/errors';
import { Command, MAX_VALUE, StatusBit, Type } from '../../engine/exports';
import { statusOf, type MotionOptions } from '../../engine/world';
import { Playable, type Loose } from '../../host';
import type { Originals } from '../../host/originals';
import { VectorTarget } from '../../host/targets/plain';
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
  /** The index of the engine's target that moves a blend's value, or -1. */
  private driver = -1;
  /** With root motion: where the carrier was before the clip. */
  private carrierBefore: Loose | undefined = undefined;
  /** The timelines' clips that its start may have replaced. They come back if it joins their timeline. */
  private rivals: ClipInstance[] | undefined = undefined;

  constructor(readonly player: ModelPlayer, readonly settings: ClipSettings) {
    super(player.stage);
    if (settings.cue === undefined) this.rivals = [...player.instances.keys()].filter((other) => other.parent && !isStopping(other)) as ClipInstance[];
  }

  // @ts-expect-error -- Playable only declares this property, so an accessor can take its place.
  override get value(): number {
    return this.settings.value!;
  }

  override set value(value: number) {
    this.settings.value = checkNumber('value', value, -MAX_VALUE, MAX_VALUE);
    const { engine, pointer } = this.stage;
    const isDriven = [...(this.handle?.movedNumbers ?? [])].some(({ key }) => key === 'value');
    (engine as ModelPlayer['engine']).wasm.rig_set_value(pointer, this.player.rig, this.index, this.generation, value, isDriven ? this.driver : -1);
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
    return this.isInPlay;
  }

  override prepare(): void {
    if (!this.player.rig) dropDisposed(this, 'the model');
  }

  open({ paused, idle }: MotionOptions): void {
    const { player, settings } = this;
    // The skeleton may have grown since the settings were made.
    const tracks = settings.tracks.map(([, value], i) => [player.tracksOf(settings.clips[i]), value] as const);
    const mask = settings.mask && Float32Array.from(player.bindings.nodes, (_, i) => settings.mask![i] ?? 0);
    if (settings.rootJoint) player.useRootJoint(settings.rootJoint);
    this.addMotion(Object.assign({}, settings, { tracks, mask, paused, idle }));
    player.add(this);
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
    const { position } = this.player.carrier;
    originals.noteTarget(new VectorTarget(position, Type.Vec3));
    this.carrierBefore = position.clone();
  }

  override commanded(command?: Command): void {
    const { player } = this;
    if (command === Command.Revert) {
      player.engine.wasm.rig_stop(player.rig, this.index, this.generation, 0);
      if (this.carrierBefore) player.carryTo(this.carrierBefore);
    }
    player.update(this);
  }

  override driveValue(target: number): void {
    this.driver = target;
    this.value = this.settings.value!;
  }

  /** Fades the clip out over `fade` ms, and then stops it. */
  fadeOut(fade: number): void {
    const { engine, rig } = this.player;
    engine.wasm.rig_stop(rig, this.index, this.generation, fade);
    this.commanded();
  }

  protected addMotion(def: PlayDef): void {
    const { engine, rig } = this.player;
    engine.check(withPlayDef(engine, def, (address) => engine.wasm.rig_play(rig, address)), 'play');
    this.opened();
  }

  protected override release(): void {
    this.player.delete(this);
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
