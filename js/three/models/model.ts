// `animateModel`, and the public types of a model.
import { disposedOf, InbetweenError } from '../../engine/errors';
import { MAX_SPEED } from '../../engine/exports';
import { checkOptions, warnOfUnknown } from '../../engine/unknown';
import { Handle, isObject, type Motion, type MotionEvent, type Stage, type Target } from '../../host';
import type { Animator } from '../../host/animator';
import { sharing } from '../../host/sharing';
import { loadModels } from '../../wasm/engine.wasm';
import type { LookTarget } from '../look-at';
import { ClipInstance } from './clip-instance';
import { blendSettingsFor, settingsFor } from './clip-settings';
import type { ConstraintMotion } from './ik/constraint';
import { plantFeet, type FeetOptions, type Ground } from './ik/feet';
import { lookAt, type LookOptions } from './ik/look';
import { reach, type ReachOptions } from './ik/reach';
import {
  BLEND_OPTIONS, checkLayer, checkNumber, CLOCK_OPTIONS, followerOptions, LOOP_OPTIONS, MIX_OPTIONS, PLAY_OPTIONS, timeOf, type BlendClips, type ClipOptions,
} from './options';
import { ModelPlayer } from './player';
import { restOnRevert } from './rest-pose';
import { ModelStates, type StateOptions } from './states';
import { isClipList, type ClipLike } from './track-bindings';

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

export interface BlendMotion<Value = number> extends ModelMotion {
  /** Picks the nearest clips and their weights. It can be animated. */
  value: Value;
}

/** The handle of a state, by that state's options. */
type StateMotion<State> = State extends { blend: Record<string, infer Place> } ? BlendMotion<Place extends number ? number : readonly number[]> : ModelMotion;

export interface States<All = Record<string, StateOptions>> {
  /** The state that is playing, if any is. */
  readonly current: (keyof All & string) | undefined;
  /** Fades to a state, unless that is the current state. Returns the handle of the state's present run. */
  go<Name extends keyof All & string>(name: Name): StateMotion<All[Name]>;
  /** Listens to every run of every state, including the runs that a `then` begins. */
  on(type: 'marker', listener: (event: MarkerEvent) => void): this;
  on(type: MotionEvent['type'], listener: (event: MotionEvent) => void): this;
  off(type: 'marker', listener: (event: MarkerEvent) => void): this;
  off(type: MotionEvent['type'], listener: (event: MotionEvent) => void): this;
}

export interface ModelOptions {
  /** `objects` writes every bone at each step, as AnimationMixer does. By default the engine keeps the skeleton. */
  bones?: 'engine' | 'objects';
}

export interface CueOptions extends Omit<ClipOptions, 'paused' | 'value' | 'then' | 'clock'> {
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
  /** Multiplies the speed of the model's clips and of their fades; 0 freezes them. It can be animated. A timeline that holds one of the clips is scaled as a whole. */
  speed: number;
  /** Plays a clip in place of the other clips on its layer. */
  play(clip: string | ClipLike, options?: ClipOptions): ModelMotion;
  /** Plays a clip beside the other clips on its layer. */
  add(clip: string | ClipLike, options?: ClipOptions): ModelMotion;
  /** Plays the two clips whose numbers are nearest to the handle's `value`, in step with each other. */
  blend(clips: Record<string, number>, options?: ClipOptions): BlendMotion;
  /** The same in two dimensions, with a point for each clip. */
  blend(clips: Record<string, readonly number[]>, options?: ClipOptions): BlendMotion<readonly number[]>;
  /** Names some plays and blends. `defaults` has the options that they share. Nothing plays until the first `go`. */
  states<All extends Record<string, StateOptions>>(states: All, defaults?: ClipOptions): States<All>;
  /** Stops a clip, a handle, or every clip, and goes back to what lies beneath. */
  stop(clip?: string | ClipLike | Motion, options?: StopOptions): void;
  stop(options: StopOptions): void;
  /** Adds clips by their names. A clip replaces an earlier clip of its name, which plays on if it has begun. */
  addClips(clips: readonly ClipLike[]): void;
  /** Stops a clip, forgets its name, and frees its memory. */
  removeClip(name: string): void;
  /** Gives a node, or every node, back to the clips, after the animator's own motions have left it somewhere. */
  release(node?: string | object, options?: ReleaseOptions): void;
  /** Turns the spine, the neck and the head to a target, in place of any earlier look. */
  lookAt(target: LookTarget, options?: LookOptions): ConstraintMotion<LookTarget>;
  /** Turns two bones so that `end`, which is a role such as `leftHand`, a node's name or a node, is at the target. */
  reach(end: string | object, target: LookTarget, options?: ReachOptions): ConstraintMotion<LookTarget>;
  /** Puts the feet on the ground, and lowers the hips so that both reach. */
  plantFeet(ground: Ground, options?: FeetOptions): ConstraintMotion<Ground>;
  /** `timeline.add(model, clip, options)` calls this. */
  cue(clip: string | ClipLike, options: CueOptions | undefined, at: number): ModelMotion;
  /** Hands the objects back as ordinary objects, in their present pose. */
  dispose(): void;
}

declare global {
  /** A bundler cannot drop a method, but it drops the code behind these if it is told to define this as `false`. */
  var INBETWEEN_IK: boolean | undefined;
}

function lacksIk(): never {
  throw new InbetweenError('unsupported', 'lookAt, reach and plantFeet are left out, because globalThis.INBETWEEN_IK is false');
}

class StageModel implements Model {
  clips!: Model['clips'];
  private readonly player: ModelPlayer;

  constructor(private readonly stage: Stage, root: object, clips: readonly ClipLike[], options: ModelOptions = {}) {
    checkOptions(options, ['bones']);
    if (!['engine', 'objects', undefined].includes(options.bones)) warnOfUnknown(String(options.bones), ['engine', 'objects'], 'value of bones');
    this.player = new ModelPlayer(stage, root, clips, options.bones !== 'objects');
    this.listClips();
  }

  get speed(): number {
    return this.player.speed.value;
  }

  set speed(speed: number) {
    this.stage.enter();
    if (!this.player.rig) throw disposedOf('the model');
    this.player.speed.set(checkNumber('speed', speed, 0, MAX_SPEED));
    this.stage.leave();
  }

  /** See bindProperty. */
  engineTarget(stage: Stage, name: string): Target | undefined {
    return stage === this.stage && name === 'speed' ? this.player.speed : undefined;
  }

  play(clip: string | ClipLike, options: ClipOptions = {}): ModelMotion {
    return this.start(clip, options, false);
  }

  add(clip: string | ClipLike, options: ClipOptions = {}): ModelMotion {
    return this.start(clip, options, true);
  }

  blend(clips: BlendClips, options: ClipOptions = {}): BlendMotion<never> {
    if (options?.clock) return sharing.startOnClock((rest) => this.blend(clips, rest), options);
    checkOptions(options, BLEND_OPTIONS);
    const instance = new ClipInstance(this.player, blendSettingsFor(this.player, clips, options));
    return new Handle(instance, { paused: options.paused }) as Motion as BlendMotion<never>;
  }

  states<All extends Record<string, StateOptions>>(states: All, defaults?: ClipOptions): States<All> {
    return new ModelStates(this.player, states, defaults) as unknown as States<All>;
  }

  cue(clip: string | ClipLike, options: CueOptions = {}, at: number): ModelMotion {
    checkOptions(options, [...LOOP_OPTIONS, ...CLOCK_OPTIONS, ...MIX_OPTIONS, 'range', 'at', 'dur=duration']);
    const settings = settingsFor(this.player, [[clip, 0]], options);
    const { clips: [{ duration }], range: [start, end] = [0, 1000 * duration], repeatDelay, time, speed } = settings;
    const repeats = Math.max(settings.repeat, 0);
    const { dur = ((end - start) * (repeats + 1) + repeatDelay * repeats - time) / Math.abs(speed) } = options;
    const instance = new ClipInstance(this.player, { ...settings, cue: at, length: timeOf('dur', dur, 0) });
    return new Handle(instance, { idle: true }) as Motion as ModelMotion;
  }

  stop(which?: string | ClipLike | Motion | StopOptions, options: StopOptions = {}): void {
    const { player, stage } = this;
    const handle = which instanceof Handle ? which : undefined;
    const isClip = typeof which === 'string' || (isObject(which) && 'tracks' in which);
    const clip = isClip ? player.bindings.findClip(which) : undefined;
    if (which && !isClip && !handle) options = which as StopOptions;
    checkOptions(options, ['fade=fadeOut', 'layer']);
    const fade = timeOf('fade', options.fade ?? 0, 0);
    const layer = options.layer === undefined ? undefined : checkLayer(options.layer);

    if (handle && 'target' in handle) return void (handle as Motion as ConstraintMotion<unknown>).stop({ fade });
    stage.enter();
    for (const instance of [...player.instances.keys()]) {
      const { settings } = instance;
      const isChosen = clip ? settings.clips.includes(clip) : !handle || handle === instance.handle;
      if (isChosen && (layer ?? settings.layer) === settings.layer && instance.isInPlay) instance.fadeOut(fade);
    }
    stage.leave();
  }

  addClips(clips: readonly ClipLike[]): void {
    if (!isClipList(clips)) throw new InbetweenError('argument', 'addClips: expected a list of AnimationClips');
    this.player.changeClips(clips.map(({ name }) => name), clips);
    this.listClips();
  }

  removeClip(name: string): void {
    const clip = this.player.bindings.findClip(name);
    this.stop(clip);
    // A chain that was going to reach the clip now ends before it.
    for (const { mayFollow, settings, handle } of [...this.player.instances.keys()]) if (mayFollow && settings.clips.includes(clip)) handle!.remove();
    this.player.changeClips([clip.name], []);
    this.listClips();
  }

  release(node?: string | object, options: ReleaseOptions = {}): void {
    const isOptions = isObject(node) && !node.isObject3D;
    if (isOptions) options = node;
    checkOptions(options, ['fade']);
    this.player.release(isOptions ? undefined : node, timeOf('fade', options.fade ?? 0, 0));
  }

  lookAt(target: LookTarget, options?: LookOptions): ConstraintMotion<LookTarget> {
    return globalThis.INBETWEEN_IK === false ? lacksIk() : lookAt(this.player, target, options);
  }

  reach(end: string | object, target: LookTarget, options?: ReachOptions): ConstraintMotion<LookTarget> {
    return globalThis.INBETWEEN_IK === false ? lacksIk() : reach(this.player, end, target, options);
  }

  plantFeet(ground: Ground, options?: FeetOptions): ConstraintMotion<Ground> {
    return globalThis.INBETWEEN_IK === false ? lacksIk() : plantFeet(this.player, ground, options);
  }

  dispose(): void {
    const { player } = this;
    if (!player.rig) return;
    player.dispose();
    restOnRevert(this.stage, player.bindings.root);
  }

  private listClips(): void {
    this.clips = this.player.bindings.clips.map(({ name, duration }) => ({ name, duration: 1000 * duration }));
  }

  private start(clip: string | ClipLike, options: ClipOptions, beside: boolean): ModelMotion {
    if (options?.clock) return sharing.startOnClock((rest) => this.start(clip, rest, beside), options);
    checkOptions(options, PLAY_OPTIONS);
    const { then, paused } = options;
    const instanceOf = (played: string | ClipLike, given: ClipOptions): ClipInstance =>
      new ClipInstance(this.player, Object.assign(settingsFor(this.player, [[played, 0]], given), { beside }));
    const first = instanceOf(clip, options);
    if (then === undefined) return new Handle(first, { paused }) as Motion as ModelMotion;
    return ClipInstance.startChain([first, instanceOf(then, followerOptions(options))], [paused]) as Motion as ModelMotion;
  }
}

/** `clips` are three.js AnimationClips, from any loader. The model holds wasm memory until it or the animator is disposed of. */
export function animateModel(animator: Animator, root: object, clips: readonly ClipLike[], options?: ModelOptions): Model {
  loadModels();
  return new StageModel(animator as unknown as Stage, root, clips, options);
}
