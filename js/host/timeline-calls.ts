// `animator.timeline`: a handle on a timeline, with the methods that add children to it.
import { isClip, type SharedClip, type Source } from '../engine/definitions';
import { InbetweenError, optionsOf } from '../engine/errors';
import { flagOf, millisecondsOf, repeatOf } from '../engine/time';
import { checkOptions } from '../engine/unknown';
import { loadTimelines } from '../wasm/engine.wasm';
import { instantly, planValues, type Finder, type SetOptions, type ToOptions, type Values } from './calls';
import { Handle } from './handle';
import type { Listener, Motion, MotionEvent } from './motion';
import { planDefinition } from './play-calls';
import { grouped } from './playable';
import type { Stage } from './stage';
import { isObject, type Loose } from './target';
import { Timeline, type MarkEvent, type MarkListener, type Position } from './timeline';

export interface TimelineOptions {
  /** Cycles after the first. */
  repeat?: number | 'indefinite';
  yoyo?: boolean;
  /** ms, or text such as `2s`. */
  delay?: number | string;
  repeatDelay?: number | string;
  speed?: number;
  /** The timeline then touches nothing until it is played or sought, but for the values of `from`. */
  paused?: boolean;
}

export interface Placing {
  /** Where the child starts. By default, at the timeline's present end. */
  at?: Position;
}

export interface MarkOptions extends Placing {
  /** Also fire when a seek crosses the position, as scrubbing does. */
  onSeek?: boolean;
}

export interface LabelEvent extends MarkEvent {
  type: 'label';
  name: string;
}

type MarkerListener = (event: Omit<MotionEvent, 'type'> & { type: 'marker'; name: string }) => void;

/** What has clips of its own that a timeline can hold, such as a model. */
export interface Cueable<Clip = never, Options = never> {
  /** Makes an idle motion, which is to start `at` ms into a timeline. */
  cue(clip: Clip, options: Options | undefined, at: number): Motion;
}

export interface TimelineMotion extends Motion {
  to<T extends object>(targets: T | readonly T[], values: Values<T>, options?: ToOptions & Placing): this;
  from<T extends object>(targets: T | readonly T[], values: Values<T>, options?: ToOptions & Placing): this;
  set<T extends object>(targets: T | readonly T[], values: Values<T>, options?: SetOptions & Placing): this;
  /** Adds another timeline, or a motion, which follows this timeline's clock from now on. */
  add(child: Motion, options?: Placing): this;
  add<Clip, Options>(model: Cueable<Clip, Options>, clip: Clip, options?: Options & Placing): this;
  /** Adds any definition or clip. */
  add(target: object, source: Source | SharedClip, options?: Placing): this;
  /** Names a position. Crossing it gives a `label` event. */
  label(name: string, options?: MarkOptions): this;
  /** `listener` is called each time that play crosses its position, in either direction. */
  call(listener: MarkListener, options?: MarkOptions): this;
  on(type: MotionEvent['type'], listener: Listener): this;
  on(type: 'label', listener: (event: LabelEvent) => void): this;
  /** A marker of a model's clip, on this timeline or on a timeline within it. */
  on(type: 'marker', listener: MarkerListener): this;
  off(type: MotionEvent['type'], listener: Listener): this;
  off(type: 'label', listener: (event: LabelEvent) => void): this;
  off(type: 'marker', listener: MarkerListener): this;
  /** Jumps to a time in ms, or to a label. */
  seek(position: Position): this;
}

const TIMELINE_OPTIONS = ['repeat=loop', 'yoyo', 'delay', 'repeatDelay', 'speed=timeScale', 'paused'];
const PLACING = ['at'];
const MARK_OPTIONS = ['at', 'onSeek=scrub=seek'];

/** Refuses a position that is given as GSAP takes it: in place of the options, or after them. */
function placing<Options>(options: Options, position?: unknown): Options {
  const hint = '; give a position among the options, as in { at: 300 }';
  if (position === undefined) return optionsOf(options, hint);
  throw new InbetweenError('argument', `${String(position)} is an argument too many${hint}`);
}

export function createTimeline(stage: Stage, finder: Finder, options: TimelineOptions = {}): TimelineMotion {
  loadTimelines();
  checkOptions(options, TIMELINE_OPTIONS);
  const { repeat = 0, delay = 0, repeatDelay = 0, yoyo, speed, paused } = options;
  const timing = { repeat: repeatOf(repeat), yoyo: flagOf('yoyo', yoyo), delay: millisecondsOf('delay', delay), repeatDelay: millisecondsOf('repeatDelay', repeatDelay, 0) };
  const timeline = new Timeline(stage, timing);
  const handle = new Handle(timeline, { speed, paused });

  function addValues(targets: unknown, values: unknown, given: (ToOptions & Placing) | undefined, backwards: boolean): Handle {
    // A delay moves the child itself, so that `<` is where the child starts to move.
    const wait = given?.delay == null ? 0 : Math.max(0, millisecondsOf('delay', given.delay));
    const at = timeline.find(given?.at) + wait;
    const parts = planValues(stage, finder, targets, values, wait ? { ...given, delay: 0 } : given, backwards);
    // The parts of one call keep their own weights, since the call has no handle.
    timeline.add(grouped(stage, parts, false), at, backwards || given?.fill != null);
    return handle;
  }

  return Object.assign(handle, {
    to: (targets: unknown, values: unknown, given?: ToOptions & Placing, position?: unknown) =>
      addValues(targets, values, placing(given, position), false),
    from: (targets: unknown, values: unknown, given?: ToOptions & Placing, position?: unknown) =>
      addValues(targets, values, placing(given, position), true),
    set: (targets: unknown, values: unknown, given?: SetOptions & Placing, position?: unknown) =>
      addValues(targets, values, instantly(placing(given, position)), false),

    add(target: object, source?: unknown, given?: Placing, position?: unknown): Handle {
      // A handle becomes a child, unless it comes with a definition that is to move one of its numbers.
      const isDefinition = isObject(source) ? 'to' in source || isClip(source) : String(source).includes(':');
      if (target instanceof Handle && !isDefinition) {
        checkOptions(placing(source as Placing, given), PLACING);
        timeline.adopt(target, (source as Placing | undefined)?.at);
        return handle;
      }
      const at = timeline.find(placing(given, position)?.at);
      const { cue } = (target ?? {}) as Partial<Cueable<unknown, unknown>>;
      if (typeof cue === 'function') {
        timeline.adopt(cue.call(target, source, given, at) as Handle, at);
        return handle;
      }
      if (typeof source === 'string' && !isDefinition && typeof (target as Loose)?.play === 'function') {
        throw new InbetweenError('argument', `add: give the motion that the target plays, as in add(target.play('${source}'), { at: 0 })`);
      }
      checkOptions(given, PLACING);
      timeline.add(grouped(stage, planDefinition(stage, finder, target, source as Source), false), at);
      return handle;
    },

    label(name: string, given?: MarkOptions, position?: unknown): Handle {
      if (typeof name !== 'string' || !/^(?![-+.]?\d|[<>]$)\S(.*\S)?$/.test(name) || /[-+]=/.test(name)) {
        throw new InbetweenError('value', `a label is a name, and "${String(name)}" would be read as a position`);
      }
      checkOptions(placing(given, position), MARK_OPTIONS);
      timeline.mark(given?.at, undefined, name, given?.onSeek);
      return handle;
    },

    call(listener: MarkListener, given?: MarkOptions, position?: unknown): Handle {
      if (typeof listener !== 'function') throw new InbetweenError('argument', `call: ${String(listener)} is not a function`);
      checkOptions(placing(given, position), MARK_OPTIONS);
      timeline.mark(given?.at, listener, undefined, given?.onSeek);
      return handle;
    },
  }) as Motion as TimelineMotion;
}
