// The public face of a stage, for any host whose objects a Finder knows.
import type { SharedClip, Source } from '../engine/definitions';
import { InbetweenError, optionsOf } from '../engine/errors';
import { Command, MAX_SPEED, MAX_TIME, State, StatusBit } from '../engine/exports';
import { checkOptions, warnOfUnknown } from '../engine/unknown';
import { statusOf, type MotionOptions } from '../engine/world';
import { bindProperty, checkRoot, instantly, planValues, quaternionPath, rootsOf, type Finder, type SetOptions, type ToOptions, type Values } from './calls';
import { runOnFrames } from './frames';
import { Handle } from './handle';
import type { Motion } from './motion';
import { Originals } from './originals';
import { grouped } from './playable';
import { isInPlay } from './residency';
import { sharing, type ClockOption } from './sharing';
import { Stage } from './stage';
import { isObject, type Loose, type PropertyBinding } from './target';
import { holderOf, namesIn } from './targets/paths';
import { isNumberArray } from './targets/plain';
import type { TimelineMotion, TimelineOptions } from './timeline-calls';
import type { Writer } from './writer';

export interface AnimatorOptions {
  /** The ms on its clock at first. By default, the first `advance` sets this, and moves nothing. */
  time?: number;
  /** Finite motions jump to their end, and endless ones hold. `auto` follows the user's setting. */
  reducedMotion?: boolean | 'auto';
}

export interface Animator {
  /** ms on its clock. */
  readonly time: number;
  /** How many of its motions and timelines are running, paused or not. */
  readonly count: number;
  /** Whether a frame is needed. */
  readonly active: boolean;
  /** The rate of its clock, from 0 up. It applies to everything that the animator moves. */
  speed: number;
  /** Set it to hold the clock. Commands still show at once. */
  paused: boolean;
  /** Starts keyframes, a tween or a sequence on `target`, from its present value. */
  play(target: object, source: Source | SharedClip, options?: MotionOptions & ClockOption): Motion;
  /** Moves each path of each target to its value, in place of whatever was moving it. */
  to<T extends object>(targets: T | readonly T[], values: Values<T>, options?: ToOptions & ClockOption): Motion;
  /** Plays from these values, which show at once, to the present ones. */
  from<T extends object>(targets: T | readonly T[], values: Values<T>, options?: ToOptions & ClockOption): Motion;
  /** Jumps to these values. */
  set<T extends object>(targets: T | readonly T[], values: Values<T>, options?: SetOptions): Motion;
  /**
   * Stops what moves these paths of the targets, and leaves the values. With no path, it stops each motion that was
   * started on them as its own `stop` would, and all that moves their own vectors and colours.
   */
  stop(targets: object | readonly object[], ...paths: string[]): void;
  timeline(options?: TimelineOptions & ClockOption): TimelineMotion;
  /** Moves the clock on by `delta` ms, or to `time` ms; writes the targets; then calls the listeners. */
  step(delta: number): void;
  advance(time: number): void;
  /**
   * Steps it on `requestAnimationFrame`, sleeping while nothing moves, and calls `draw` after each step. Gives the
   * function that ends this.
   */
  start(draw?: () => void): () => void;
  /** Calls `listener` after each command, for a loop of your own that sleeps. Gives the function that ends this. */
  onCommand(listener: () => void): () => void;
  /** Stops all its motions, and restores every value that it has moved to that value's original. */
  revert(): void;
  /** Frees it and its motions. The targets keep their values. */
  dispose(): void;
}

/** What an entry composes its animator from. A bundle holds only the features that the entry gives here. */
export interface Features {
  readonly finder: Finder;
  readonly Writer?: typeof Writer;
  play(stage: Stage, finder: Finder, target: object, source: Source | SharedClip, options?: MotionOptions): Motion;
  timeline(stage: Stage, finder: Finder, options?: TimelineOptions): TimelineMotion;
  /** Takes a whole call to `to`, `from` or `set` if any of its values is an array that moves in bulk. */
  moveArrays?(stage: Stage, finder: Finder, targets: unknown, values: unknown, options: ToOptions | undefined, backwards: boolean): Motion | undefined;
  /** Stops the arrays at these paths, or with no path all that the roots hold. Returns the paths that are not arrays. */
  stopArrays?(stage: Stage, roots: readonly Loose[], paths: readonly string[]): readonly string[];
}

/** A frame's time may lie this many ms before the last one's, as when a WebXR session hands the frames back to the window. */
const FRAME_JITTER = 100;

export class ObjectAnimator extends Stage implements Animator {
  private readonly commandListeners = new Set<() => void>();
  private preference: MediaQueryList | undefined = undefined;
  private ownSpeed = 1;
  private isPaused = false;
  /** The time on the caller's clock, which `speed` does not scale. NaN until the first step, if no time was given. */
  private callerTime = NaN;
  private callerTimeAtRateChange = 0;
  private worldTimeAtRateChange = 0;

  constructor(readonly features: Features, options: AnimatorOptions) {
    checkOptions(options, ['time', 'reducedMotion']);
    super(optionsOf(options).time, features.Writer);
    const { reducedMotion, time } = options;
    this.callerTime = +(time ?? NaN);
    this.originals = new Originals(this);
    if (reducedMotion === 'auto') this.preference = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
    this.preference?.addEventListener('change', this);
    this.engine.wasm.world_reduce_motion(this.address, +(this.preference?.matches ?? reducedMotion === true));
  }

  override get active(): boolean {
    return this.rate ? super.active : this.hasActiveExtension;
  }

  get speed(): number {
    return this.ownSpeed;
  }

  set speed(speed: number) {
    if (!(typeof speed === 'number' && speed >= 0 && speed <= MAX_SPEED)) {
      throw new InbetweenError('value', `speed: an animator's speed is from 0 to ${MAX_SPEED}, not ${String(speed)}`, { property: 'speed' });
    }
    this.setRate(speed, this.isPaused);
  }

  get paused(): boolean {
    return this.isPaused;
  }

  set paused(paused: boolean) {
    this.setRate(this.ownSpeed, !!paused);
  }

  override step(delta: number): void {
    const isValid = delta >= 0 && delta <= MAX_TIME;
    if (isValid && !this.stepping) this.callerTime = (this.callerTime || 0) + +delta;
    // The product would be a new heap number at each step.
    super.step(isValid && this.rate !== 1 ? delta * this.rate : delta);
  }

  override advance(given: number): void {
    const isFirst = Number.isNaN(this.callerTime);
    const last = isFirst ? given : this.callerTime;
    // The engine refuses NaN, with the same error as for any other wrong time.
    if (!(Math.abs(given) <= MAX_TIME && given >= last - FRAME_JITTER) || this.stepping) return super.advance(NaN);
    if (isFirst) this.origin = this.callerTimeAtRateChange = +given;
    const time = (this.callerTime = Math.max(given, last));
    super.advance(Math.max(this.worldTime, this.worldTimeAtRateChange + (time - this.callerTimeAtRateChange) * this.rate));
  }

  revert(): void {
    this.enter();
    this.originals!.restore(() => {
      const handles = this.playables.flatMap((playable) => (playable?.handle && !playable.parent ? playable.handle : []));
      for (const handle of handles) if (isInPlay(handle.status)) handle.stop();
      for (const extension of this.extensions) extension.beforeRevert?.();
      this.revertCount++;
    });
    for (const extension of this.extensions) extension.afterRevert?.();
    this.leave();
  }

  play(target: object, source: Source | SharedClip, options?: MotionOptions & ClockOption): Motion {
    if (sharing.namesClock(options, source)) return sharing.startOnClock((rest, plain) => this.play(target, plain, rest), options, source);
    this.enter();
    return this.features.play(this, this.features.finder, target, source, options);
  }

  timeline(options?: TimelineOptions & ClockOption): TimelineMotion {
    if (options?.clock) return sharing.startOnClock((rest) => this.timeline(rest), options);
    this.enter();
    return this.features.timeline(this, this.features.finder, options);
  }

  to(targets: unknown, values: unknown, options?: ToOptions): Motion {
    return this.move(targets, values, options, false);
  }

  from(targets: unknown, values: unknown, options?: ToOptions): Motion {
    return this.move(targets, values, options, true);
  }

  set(targets: unknown, values: unknown, options?: SetOptions): Motion {
    return this.move(targets, values, instantly(options), false);
  }

  stop(targets: object | readonly object[], ...given: string[]): void {
    this.enter();
    const roots = rootsOf(targets).map((root) => checkRoot(root));
    const allPaths = given.flat().map(String);
    const paths = this.features.stopArrays?.(this, roots, allPaths) ?? allPaths;
    const bindings = roots.flatMap((root) => (allPaths.length ? paths.flatMap((path) => this.bindPath(root, path)) : this.bindVectors(root)));
    const owners = bindings.map(({ target }) => target.owner);
    for (const owner of owners) this.residency.wakeOn(owner);
    const handles = allPaths.length ? [] : this.stopStartedOn([...roots, ...owners]);
    for (const { target, components } of bindings) {
      const link = this.writer.find(target);
      if (link) this.writer.stop(link, components);
    }
    try {
      this.leave();
    } finally {
      for (const handle of handles) handle.review();
    }
  }

  start(draw?: () => void): () => void {
    if (typeof requestAnimationFrame !== 'function') {
      throw new InbetweenError('unsupported', 'start needs requestAnimationFrame; where there is none, call step or advance');
    }
    this.enter();
    const [wake, end] = runOnFrames(this, draw);
    const forget = this.onCommand(wake);
    return () => {
      forget();
      end();
    };
  }

  onCommand(listener: () => void): () => void {
    const { commandListeners } = this;
    commandListeners.add(listener);
    this.commanded ??= () => commandListeners.forEach((each) => each());
    return () => {
      commandListeners.delete(listener);
    };
  }

  /** The user's setting for reduced motion has changed. */
  handleEvent(): void {
    this.engine.wasm.world_reduce_motion(this.enter(), +this.preference!.matches);
    this.leave();
  }

  override dispose(): void {
    this.preference?.removeEventListener('change', this);
    super.dispose();
  }

  private get rate(): number {
    return this.isPaused ? 0 : this.ownSpeed;
  }

  private setRate(speed: number, paused: boolean): void {
    this.worldTimeAtRateChange = this.worldTime;
    this.callerTimeAtRateChange = this.callerTime || 0;
    this.ownSpeed = speed;
    this.isPaused = paused;
    this.commanded?.();
  }

  private move(targets: unknown, values: unknown, options: (ToOptions & ClockOption) | undefined, backwards: boolean): Motion {
    if (options?.clock) return sharing.startOnClock((rest) => this.move(targets, values, rest, backwards), options);
    const { finder, moveArrays } = this.features;
    this.enter();
    if (isObject(options) && 'at' in options) warnOfUnknown('at', ['delay=at'], 'option outside a timeline');
    const bulk = moveArrays?.(this, finder, targets, values, options, backwards);
    if (bulk) return bulk;
    const parts = planValues(this, finder, targets, values, options, backwards);
    const { speed, paused } = parts[0]?.spec ?? {};
    // A paused `from` shows its start at once. A paused `to` touches nothing, and stops nothing, until it is played.
    const deferred = paused && !backwards;
    return new Handle(grouped(this, parts), { speed, paused, idle: deferred, deferred });
  }

  private bindPath(root: Loose, path: string): PropertyBinding[] {
    const names = namesIn(path);
    const holder = holderOf(root, names);
    const binding = holder && bindProperty(this, this.features.finder, holder, names[names.length - 1], true);
    const quaternion = quaternionPath(root, path);
    // `play` moves such a number alone, and `to` moves the whole quaternion.
    if (binding) return quaternion ? [binding, ...this.bindPath(root, quaternion)] : [binding];
    const held = holder?.[names[names.length - 1]];
    const paths = isNumberArray(held) ? Array.from(held, (_, i) => `${path}.${i}`) : this.features.finder.expand?.(root, path);
    if (paths?.length) return paths.flatMap((each) => this.bindPath(root, each));
    throw new InbetweenError('value', `stop: the target has no number, vector, colour or boolean at "${path}"`, { property: path });
  }

  /** Binds the object, if it is a vector or a colour, and each vector or colour that it holds. */
  private bindVectors(root: Loose): PropertyBinding[] {
    const { finder } = this.features;
    const holder: Loose = ArrayBuffer.isView(root) || root instanceof Handle ? {} : root;
    const isVector = (name: string): boolean => isObject(holder[name]) && !(name === 'array' && ArrayBuffer.isView(holder.array));
    const held = Object.keys(holder).flatMap((name) => (isVector(name) && finder.property(holder, name, true)) || []);
    return held.concat(finder.property({ root }, 'root', true) ?? []);
  }

  /** Stops each running motion that was started on these objects. Returns the handles to review. */
  private stopStartedOn(roots: object[]): Handle[] {
    for (const root of roots) this.residency.noteStop(root);
    const playables = roots.flatMap((root) => this.playablesOn(root));
    // The lowest layer stops first. Otherwise it would show when the layers above it had stopped.
    playables.sort((a, b) => this.engine.wasm.layers_compare(this.address, a.index, b.index));
    return playables.flatMap((playable) => {
      if ((statusOf(this, playable.outermost) & StatusBit.State) !== State.Running) return [];
      this.engine.wasm.motion_command(this.address, playable.index, playable.generation, Command.Stop, 0);
      return playable.handle ?? [];
    });
  }
}
