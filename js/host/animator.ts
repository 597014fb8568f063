// The public face of a stage, for any host whose objects a Finder knows.
import { isClip, type SharedClip, type Source } from '../engine/definitions';
import { InbetweenError, optionsOf } from '../engine/errors';
import { Command, TargetCommand, Type } from '../engine/exports';
import { timingOf, valueRecipe } from '../engine/recipe';
import { checkOptions, warnOfUnknown } from '../engine/unknown';
import type { MotionOptions } from '../engine/world';
import { checkRoot, partOf, partsOf, type Finder, type ToOptions, type Values } from './calls';
import { ClipMotion } from './clip-motion';
import { runOnFrames } from './frames';
import { Handle, type Motion } from './handle';
import { PausedCall } from './paused-call';
import { Stage } from './stage';
import { isObject, type Aim, type Loose } from './target';
import { holderOf, namesIn } from './targets/paths';
import { Timeline, type MarkListener, type Position, type TimelineOptions } from './timeline';
import type { Writer } from './writer';

export interface AnimatorOptions {
  /** The ms on its clock at first. */
  time?: number;
  /** Finite motions jump to their end, and endless ones hold. `auto` follows the user's setting. */
  reducedMotion?: boolean | 'auto';
}

type SetOptions = Pick<ToOptions, 'delay' | 'stagger' | 'composite' | 'weight'>;

export interface Placing {
  /** Where it starts. By default, at the timeline's present end. */
  at?: Position;
}

/** What has clips of its own that a timeline can hold, such as a model. */
export interface Cueable<Clip = never, Options = never> {
  /** Makes an idle motion, which is to start `at` ms into a timeline. */
  cue(clip: Clip, options: Options | undefined, at: number): Motion;
}

export interface TimelineMotion extends Motion {
  to<T extends object>(targets: T | readonly T[], values: Values<T>, options?: ToOptions & Placing): this;
  from<T extends object>(targets: T | readonly T[], values: Values<T>, options?: ToOptions & Placing): this;
  set<T extends object>(targets: T | readonly T[], values: Values<T>, options?: SetOptions & Placing): this;
  /** Another timeline, or a motion, which goes by this one's clock from now on. */
  add(child: Motion, options?: Placing): this;
  add<Clip, Options>(model: Cueable<Clip, Options>, clip: Clip, options?: Options & Placing): this;
  /** Any definition or clip. */
  add(target: object, source: Source | SharedClip, options?: Placing): this;
  /** Names a position. */
  label(name: string, options?: Placing): this;
  /** `listener` is called each time that play crosses its position, either way, and never on a seek. */
  call(listener: MarkListener, options?: Placing): this;
  /** To a time in ms, or to a label. */
  seek(position: Position): this;
}

export interface Animator {
  /** ms on its clock. */
  readonly time: number;
  /** The motions that it holds. */
  readonly count: number;
  /** Whether a frame is needed. */
  readonly active: boolean;
  /** Starts keyframes, a tween or a sequence on `target`, from its present value. */
  play(target: object, source: Source | SharedClip, options?: MotionOptions): Motion;
  /** Moves each path of each target to its value, in place of whatever was moving it. */
  to<T extends object>(targets: T | readonly T[], values: Values<T>, options?: ToOptions): Motion;
  /** Plays from these values, which show at once, to the present ones. */
  from<T extends object>(targets: T | readonly T[], values: Values<T>, options?: ToOptions): Motion;
  /** Jumps to these values. */
  set<T extends object>(targets: T | readonly T[], values: Values<T>, options?: SetOptions): Motion;
  /**
   * Stops what moves these paths of the targets, and leaves the values. With no path, it stops each motion that was
   * started on them as its own `stop` would, and all that moves their own vectors and colours.
   */
  stop(targets: object | readonly object[], ...paths: string[]): void;
  timeline(options?: TimelineOptions): TimelineMotion;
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
  /** Frees it and its motions. The targets keep their values. */
  dispose(): void;
}

const PLAY_OPTIONS = ['time', 'speed', 'paused', 'idle'];
const TIMELINE_OPTIONS = ['repeat=loop', 'yoyo', 'delay', 'repeatDelay', 'speed=timeScale', 'paused'];
const PLACING = ['at'];
const LATE = { lateStart: true };

function instantly(options: SetOptions | undefined): ToOptions {
  return { ...optionsOf(options), dur: 0 };
}

/** Refuses a position that is given as GSAP takes it: in place of the options, or after them. */
function placing<Options>(options: Options, position?: unknown): Options {
  const hint = '; give a position among the options, as in { at: 300 }';
  if (position === undefined) return optionsOf(options, hint);
  throw new InbetweenError('argument', `${String(position)} is an argument too many${hint}`);
}

/** The ms of a `delay` or a `repeatDelay`, read and checked as a `to` would. */
function waitOf({ engine }: Stage, name: 'delay' | 'repeatDelay', wait: number | string | undefined): number {
  if (!wait && !Number.isNaN(wait)) return 0;
  const { address } = valueRecipe(timingOf({ [name]: wait, dur: 1, repeat: 1 }), 'value', 1, false).build(engine, Type.Number);
  engine.wasm.clip_describe(address);
  engine.wasm.clip_release(address);
  return name === 'delay' ? engine.result(3) : engine.result(2) - 2;
}

class ObjectTimeline extends Timeline implements TimelineMotion {
  declare readonly world: ObjectAnimator;

  to(targets: unknown, values: unknown, options?: ToOptions & Placing, position?: unknown): this {
    return this.placeValues(targets, values, placing(options, position), false);
  }

  from(targets: unknown, values: unknown, options?: ToOptions & Placing, position?: unknown): this {
    return this.placeValues(targets, values, placing(options, position), true);
  }

  set(targets: unknown, values: unknown, options?: SetOptions & Placing, position?: unknown): this {
    return this.placeValues(targets, values, instantly(placing(options, position)), false);
  }

  add(target: object, source?: unknown, options?: Placing, position?: unknown): this {
    // A handle is a child, unless it comes with a definition that is to move it.
    if (target instanceof Handle && !(isObject(source) ? 'to' in source || isClip(source) : String(source).includes(':'))) {
      checkOptions(placing(source as Placing, options), PLACING);
      return this.adopt(target, (source as Placing | undefined)?.at);
    }
    const at = this.find(placing(options, position)?.at);
    const { cue } = (target ?? {}) as Partial<Cueable<unknown, unknown>>;
    if (typeof cue === 'function') return this.adopt(cue.call(target, source, options, at) as Handle, at);
    checkOptions(options, PLACING);
    return this.place([partOf(this.world, this.world.finder, target, source as Source)], at);
  }

  label(name: string, options?: Placing, position?: unknown): this {
    if (typeof name !== 'string' || !/^(?![-+.]?\d|[<>]$)\S(.*\S)?$/.test(name) || /[-+]=/.test(name)) {
      throw new InbetweenError('value', `a label is a name, and "${String(name)}" would be read as a position`);
    }
    checkOptions(placing(options, position), PLACING);
    return this.mark(options?.at, undefined, name);
  }

  call(listener: MarkListener, options?: Placing, position?: unknown): this {
    if (typeof listener !== 'function') throw new InbetweenError('argument', `call: ${String(listener)} is not a function`);
    checkOptions(placing(options, position), PLACING);
    return this.mark(options?.at, listener);
  }

  private placeValues(targets: unknown, values: unknown, options: (ToOptions & Placing) | undefined, backwards: boolean): this {
    // A delay moves the child itself, so that `<` is where it starts to move.
    const given = options?.delay;
    const ms = typeof given === 'number' ? given : waitOf(this.world, 'delay', given);
    const delay = ms > 0 ? ms : 0;
    const at = this.find(options?.at) + delay;
    return this.place(partsOf(this.world, this.world.finder, targets, values, delay ? { ...options, delay: 0 } : options, backwards), at);
  }
}

export class ObjectAnimator extends Stage implements Animator {
  private readonly commandListeners = new Set<() => void>();
  private preference: MediaQueryList | undefined = undefined;

  constructor(readonly finder: Finder, options: AnimatorOptions, WriterClass?: typeof Writer) {
    super(optionsOf(options).time, WriterClass);
    checkOptions(options, ['time', 'reducedMotion']);
    const { reducedMotion } = options;
    if (reducedMotion === 'auto') this.preference = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
    this.preference?.addEventListener('change', this);
    this.reduced = this.preference?.matches ?? reducedMotion === true;
  }

  play(target: object, source: Source | SharedClip, options?: MotionOptions): Motion {
    this.enter();
    checkOptions(options, PLAY_OPTIONS);
    return new ClipMotion(partOf(this, this.finder, target, source), options);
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

  stop(targets: object | readonly object[], ...paths: string[]): void {
    const address = this.enter();
    const roots: Loose[] = Array.isArray(targets) && typeof targets[0] !== 'number' ? targets : [targets];
    for (const root of roots) checkRoot(root);
    const aims = roots.flatMap((root) => !paths.length ? this.vectorsOf(root) : paths.flat().map((path) => {
      const names = namesIn(String(path));
      const holder = holderOf(root, names);
      const aim = holder && this.finder.property(holder, names[names.length - 1], true);
      if (aim) return aim;
      throw new InbetweenError('value', `stop: the target has no number, vector, colour or boolean at "${path}"`, { property: path });
    }));
    const stopped = paths.length ? [] : [...roots, ...aims.map(({ target }) => target.owner)].flatMap((root) => this.partsOn(root));
    const handles = stopped.map(({ index, generation }) => {
      this.engine.wasm.motion_command(address, index, generation, Command.Stop, 0);
      return this.receivers[index];
    });
    for (const { target, components } of aims) {
      const link = this.writer.find(target);
      if (link) this.writer.command(link, TargetCommand.Stop, components);
    }
    this.leave();
    for (const handle of handles) handle?.close?.();
  }

  timeline(options: TimelineOptions = {}): TimelineMotion {
    checkOptions(options, TIMELINE_OPTIONS);
    const { repeat = 0, delay, repeatDelay } = options;
    const endless = repeat === 'indefinite' || repeat === Infinity;
    if (!endless && ((repeat | 0) !== repeat || repeat < 0)) {
      throw new InbetweenError('value', `repeat: expected a whole number from 0, or Infinity, not ${repeat}`, { property: 'repeat' });
    }
    return new ObjectTimeline(this, {
      ...options, repeat: endless ? -1 : repeat, delay: waitOf(this, 'delay', delay), repeatDelay: waitOf(this, 'repeatDelay', repeatDelay),
    });
  }

  start(draw?: () => void): () => void {
    if (typeof requestAnimationFrame !== 'function') {
      throw new InbetweenError('unsupported', 'start needs requestAnimationFrame; where there is none, call step or advance');
    }
    const [wake, end] = runOnFrames((this.enter(), this), draw);
    const forget = this.onCommand(wake);
    return () => void (forget(), end());
  }

  onCommand(listener: () => void): () => void {
    const { commandListeners } = this;
    commandListeners.add(listener);
    this.commanded ??= () => commandListeners.forEach((each) => each());
    return () => void commandListeners.delete(listener);
  }

  /** The user's setting has changed. */
  handleEvent(): void {
    this.reduced = this.preference!.matches;
    for (const receiver of this.receivers) if (receiver instanceof Handle) receiver.calm();
    this.leave();
  }

  override dispose(): void {
    this.preference?.removeEventListener('change', this);
    super.dispose();
  }

  protected move(targets: unknown, values: unknown, options: ToOptions | undefined, backwards: boolean): Motion {
    this.enter();
    const parts = partsOf(this, this.finder, targets, values, options, backwards);
    if (options && 'at' in options) warnOfUnknown('at', ['delay=at'], 'option outside a timeline');
    return parts[0]?.spec.paused && !backwards ? new PausedCall(parts, this) : new ClipMotion(parts, LATE, this);
  }

  /** Aims at an object, if it is a vector or a colour, and at each of those that it holds. */
  private vectorsOf(root: Loose): Aim[] {
    const holder: Loose = ArrayBuffer.isView(root) ? {} : root;
    const held = Object.keys(holder).flatMap((name) => (isObject(holder[name]) && this.finder.property(holder, name, true)) || []);
    return held.concat(this.finder.property({ root }, 'root', true) ?? []);
  }
}
