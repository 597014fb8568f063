// `animateModel`, and the public types of a model.
import { checkOptions, warnOfUnknown } from '../../engine/unknown';
import { Handle, isObject, type Motion, type MotionEvent, type Stage } from '../../host';
import type { Animator } from '../../host/animator';
import { loadModels } from '../../wasm/engine.wasm';
import { ClipInstance } from './clip-instance';
import { checkLayer, CLOCK_OPTIONS, LOOP_OPTIONS, timeOf, type ClipOptions } from './options';
import { ModelPlayer, type Entries } from './player';
import { restOnRevert } from './rest-pose';
import type { ClipLike } from './track-bindings';

export interface MarkerEvent extends Omit<MotionEvent, 'type'> {
  type: 'marker';
  name: string;
}

export interface ModelMotion extends Motion {
  on(type: 'marker', listener: (event: MarkerEvent) => void): this;
  on(type: MotionEvent['type'], listener: (event: MotionEvent) => void): this;
  off(type: 'marker', listener: (event: MarkerEvent) => void): this;
  off(type: MotionEvent['type'], listener: (event: MotionEvent) => void): this;
}

export interface BlendMotion extends ModelMotion {
  /** Picks the two nearest clips and their weights. It can be animated like any number. */
  value: number;
}

export interface ModelOptions {
  /** `objects` writes every bone at each step, as AnimationMixer does. By default the engine keeps the skeleton. */
  bones?: 'engine' | 'objects';
}

export interface CueOptions extends Omit<ClipOptions, 'paused' | 'value'> {
  /** For how long the clip plays, looping if need be; by default, for one cycle, or as many as `repeat` says. */
  dur?: number | string;
}

export interface StopOptions {
  fade?: number | string;
  /** Stop only the clips on this layer. */
  layer?: number;
}

export interface ReleaseOptions {
  fade?: number | string;
}

export interface Model {
  /** `duration` is in ms. */
  readonly clips: readonly { readonly name: string; readonly duration: number }[];
  /** Plays a clip in place of the other clips on its layer. */
  play(clip: string | ClipLike, options?: ClipOptions): ModelMotion;
  /** Plays a clip beside the other clips on its layer. */
  add(clip: string | ClipLike, options?: ClipOptions): ModelMotion;
  /** Plays the two clips whose numbers are nearest to the handle's `value`, in step with each other. */
  blend(clips: Record<string, number>, options?: ClipOptions): BlendMotion;
  /** Stops a clip, a handle, or every clip, and goes back to what lies beneath. */
  stop(clip?: string | ClipLike | ModelMotion, options?: StopOptions): void;
  stop(options: StopOptions): void;
  /** Gives a node, or every node, back to the clips, after the animator's own motions have left it somewhere. */
  release(node?: string | object, options?: ReleaseOptions): void;
  /** `timeline.add(model, clip, options)` calls this. */
  cue(clip: string | ClipLike, options: CueOptions | undefined, at: number): ModelMotion;
  /** Hands the objects back as ordinary objects, in their present pose. */
  dispose(): void;
}

const MIX_OPTIONS = ['layer', 'mask', 'composite=blendMode', 'markers', 'rootMotion'];
const PLAY_OPTIONS = /* @__PURE__ */ LOOP_OPTIONS.concat(CLOCK_OPTIONS, MIX_OPTIONS, 'paused');

class StageModel implements Model {
  readonly clips: Model['clips'];
  private readonly player: ModelPlayer;

  constructor(private readonly stage: Stage, root: object, clips: readonly ClipLike[], options: ModelOptions = {}) {
    checkOptions(options, ['bones']);
    if (!['engine', 'objects', undefined].includes(options.bones)) warnOfUnknown(String(options.bones), ['engine', 'objects'], 'value of bones');
    this.player = new ModelPlayer(stage, root, clips, options.bones !== 'objects');
    this.clips = clips.map(({ name, duration }) => ({ name, duration: 1000 * duration }));
  }

  play(clip: string | ClipLike, options: ClipOptions = {}): ModelMotion {
    checkOptions(options, PLAY_OPTIONS);
    return this.start([[clip, 0]], options, false);
  }

  add(clip: string | ClipLike, options: ClipOptions = {}): ModelMotion {
    checkOptions(options, PLAY_OPTIONS);
    return this.start([[clip, 0]], options, true);
  }

  blend(clips: Record<string, number>, options: ClipOptions = {}): BlendMotion {
    checkOptions(options, [...CLOCK_OPTIONS, ...MIX_OPTIONS, 'paused', 'value']);
    return this.start(Object.entries(clips), { ...options, repeat: Infinity, repeatDelay: 0, yoyo: false }, false);
  }

  cue(clip: string | ClipLike, options: CueOptions = {}, at: number): ModelMotion {
    checkOptions(options, [...LOOP_OPTIONS, ...CLOCK_OPTIONS, ...MIX_OPTIONS, 'at', 'dur=duration']);
    const settings = this.player.settingsFor([[clip, 0]], options);
    const { clips: [{ duration }], repeatDelay, time, speed } = settings;
    const repeats = Math.max(settings.repeat, 0);
    const { dur = (1000 * duration * (repeats + 1) + repeatDelay * repeats - time) / Math.abs(speed) } = options;
    const instance = new ClipInstance(this.player, { ...settings, cue: at, length: timeOf('dur', dur, 0) });
    return new Handle(instance, { idle: true }) as Motion as ModelMotion;
  }

  stop(which?: string | ClipLike | ModelMotion | StopOptions, options: StopOptions = {}): void {
    const { player, stage } = this;
    const handle = which instanceof Handle ? which : undefined;
    const isClip = typeof which === 'string' || (isObject(which) && 'tracks' in which);
    const clip = isClip ? player.bindings.findClip(which) : undefined;
    if (which && !isClip && !handle) options = which as StopOptions;
    checkOptions(options, ['fade=fadeOut', 'layer']);
    const fade = timeOf('fade', options.fade ?? 0, 0);
    const layer = options.layer === undefined ? undefined : checkLayer(options.layer);

    stage.enter();
    for (const instance of [...player.instances.keys()]) {
      const { settings } = instance;
      const isChosen = clip ? settings.clips.includes(clip) : !handle || handle === instance.handle;
      if (isChosen && (layer ?? settings.layer) === settings.layer && instance.isInPlay) instance.fadeOut(fade);
    }
    stage.leave();
  }

  release(node?: string | object, options: ReleaseOptions = {}): void {
    const isOptions = isObject(node) && !node.isObject3D;
    if (isOptions) options = node;
    checkOptions(options, ['fade']);
    this.player.release(isOptions ? undefined : node, timeOf('fade', options.fade ?? 0, 0));
  }

  dispose(): void {
    const { player } = this;
    if (!player.rig) return;
    player.dispose();
    restOnRevert(this.stage, player.bindings.root);
  }

  private start(entries: Entries, options: ClipOptions, beside: boolean): BlendMotion {
    const instance = new ClipInstance(this.player, Object.assign(this.player.settingsFor(entries, options), { beside }));
    return new Handle(instance, { paused: options.paused }) as Motion as BlendMotion;
  }
}

/** `clips` are three.js AnimationClips, from any loader. The model holds wasm memory until it or the animator is disposed of. */
export function animateModel(animator: Animator, root: object, clips: readonly ClipLike[], options?: ModelOptions): Model {
  loadModels();
  return new StageModel(animator as unknown as Stage, root, clips, options);
}
