// The public face of a model.
import type { Source } from '../../engine/definitions';
import { recipeOf } from '../../engine/recipe';
import { checkOptions, warnOfUnknown } from '../../engine/unknown';
import { isObject, type Stage } from '../../host';
import type { Animator } from '../../host/animator';
import { loadModels } from '../../wasm/engine.wasm';
import { RigMotion, type BlendMotion, type ModelMotion } from './motion';
import { checkNumber, type ClipOptions } from './options';
import { MAX_TIME, ModelPlayer, type Entries } from './player';
import type { ClipLike } from './track-bindings';

export interface ModelOptions {
  /** `objects` writes every bone at each step, as AnimationMixer does. By default the engine keeps the skeleton. */
  bones?: 'engine' | 'objects';
}

export interface CueOptions extends Omit<ClipOptions, 'paused' | 'fill' | 'value'> {
  /** ms for which it plays, looping if need be; by default, one cycle, or as many as `repeat` says. */
  dur?: number;
}

export interface Model {
  /** `duration` is in ms. */
  readonly clips: readonly { readonly name: string; readonly duration: number }[];
  /** Plays a clip in place of the others on its layer. */
  play(clip: string | ClipLike, options?: ClipOptions): ModelMotion;
  /** The same, beside the others on its layer. */
  add(clip: string | ClipLike, options?: ClipOptions): ModelMotion;
  /** Plays the two clips whose numbers are nearest to the handle's `value`, in step with each other. */
  blend(clips: Record<string, number>, options?: ClipOptions): BlendMotion;
  /** Goes back to what lies beneath a clip, a handle, or all. */
  stop(clip?: string | ClipLike | ModelMotion, options?: { fade?: number }): void;
  stop(options: { fade?: number }): void;
  /** Gives a node, or all, back to the clips, after the animator's own motions have left it somewhere. */
  release(node?: string | object): void;
  /** What `timeline.add(model, clip, options)` calls. */
  cue(clip: string | ClipLike, options: CueOptions | undefined, at: number): ModelMotion;
  /** Hands the objects back as ordinary ones, in their present pose. */
  dispose(): void;
}

const OPTIONS = 'repeat=loop yoyo fill=clampWhenFinished time speed=timeScale paused weight fade=fadeIn=crossFade layer mask composite=blendMode markers rootMotion'.split(' ');

export class StageModel implements Model {
  readonly player: ModelPlayer;
  readonly clips: Model['clips'];

  constructor(private readonly stage: Stage, root: object, clips: readonly ClipLike[], options: ModelOptions = {}) {
    checkOptions(options, ['bones']);
    if (!['engine', 'objects', undefined].includes(options.bones)) warnOfUnknown(String(options.bones), ['engine', 'objects'], 'value of bones');
    this.player = new ModelPlayer(stage, root, clips, options.bones !== 'objects');
    this.clips = clips.map(({ name, duration }) => ({ name, duration: 1000 * duration }));
  }

  play(clip: string | ClipLike, options: ClipOptions = {}): ModelMotion {
    checkOptions(options, OPTIONS);
    return this.start([[clip, 0]], options, false);
  }

  add(clip: string | ClipLike, options: ClipOptions = {}): ModelMotion {
    checkOptions(options, OPTIONS);
    return this.start([[clip, 0]], options, true);
  }

  blend(clips: Record<string, number>, options: ClipOptions = {}): BlendMotion {
    checkOptions(options, ['value', ...OPTIONS.slice(3)]);
    return this.start(Object.entries(clips), { ...options, repeat: Infinity, yoyo: false }, false);
  }

  cue(clip: string | ClipLike, options: CueOptions = {}, at: number): ModelMotion {
    checkOptions(options, ['at', 'dur=duration', ...OPTIONS]);
    const { repeat, time = 0, speed = 1, weight } = options;
    const play = this.player.prepare([[clip, 0]], { ...options, fill: 'forwards' }, true, at);
    const { dur = (play.cycle * (repeat! < Infinity ? repeat! + 1 : 1) - time) / Math.abs(speed) } = options;
    return new RigMotion(this.stage, this.player, play, recipeOf(clockOf({ dur })), { idle: true, weight }) as RigMotion & ModelMotion;
  }

  private start(entries: Entries, options: ClipOptions, beside: boolean): RigMotion & BlendMotion {
    const { repeat = Infinity, yoyo, fill } = options;
    const play = this.player.prepare(entries, options, beside);
    const source = clockOf({ dur: play.cycle, repeat, yoyo, fill });
    return new RigMotion(this.stage, this.player, play, recipeOf(source), options) as RigMotion & BlendMotion;
  }

  stop(which?: string | ClipLike | ModelMotion | { fade?: number }, options: { fade?: number } = {}): void {
    const { player, stage } = this;
    const handle = which instanceof RigMotion ? which : undefined;
    const named = typeof which === 'string' || (isObject(which) && 'tracks' in which);
    const clip = named ? player.bindings.findClip(which) : undefined;
    if (which && !named && !handle) options = which as typeof options;
    checkOptions(options, ['fade=fadeOut']);
    const { fade = 0 } = options;
    checkNumber('fade', fade, 0, MAX_TIME);
    stage.enter();
    for (const clock of player.playing.keys()) if (clip ? clock.clips.clips.includes(clip) : !handle || handle === clock) player.stop(clock, fade);
    player.show();
    stage.leave();
  }

  release(node?: string | object): void {
    this.player.release(node);
  }

  dispose(): void {
    this.player.dispose();
  }
}

function clockOf(timing: object): Source {
  return { attribute: 'clip', from: 0, to: 1, ...timing };
}

/** `clips` are three.js AnimationClips, from any loader. The model holds wasm memory until it or the animator is disposed. */
export function animateModel(animator: Animator, root: object, clips: readonly ClipLike[], options?: ModelOptions): Model {
  loadModels();
  return new StageModel(animator as unknown as Stage, root, clips, options);
}
