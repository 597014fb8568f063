// The options of `crowd.play`, and how they are checked.
import { InbetweenError } from '../../engine/errors';
import { MAX_SPEED } from '../../engine/exports';
import { checkOptions } from '../../engine/unknown';
import type { PerInstance } from '../bulk/instances';
import { checkNumber, CLOCK_OPTIONS, LOOP_OPTIONS, timeOf, timingOf, type ClipTiming, type ClipTimingOptions } from '../models/options';
import type { ClipLike } from '../models/track-bindings';
import type { Members } from './members';

export interface CrowdOptions extends Omit<ClipTimingOptions, 'time' | 'speed' | 'fade'> {
  /** The members that play the clip; by default, all. */
  first?: number;
  count?: number;
  /** The time in the clip at which each member starts: its phase. */
  time?: PerInstance | string;
  speed?: PerInstance;
  /** The time in which each member changes over from what it was playing. */
  fade?: PerInstance | string;
  /** The clip that each member goes on to, and then loops. The first clip plays once, unless `repeat` says otherwise. */
  then?: string | ClipLike;
}

/** A call whose options have been checked. */
export interface CrowdCall {
  readonly first: number;
  readonly count: number;
  readonly timing: ClipTiming;
  /** If any member differs from the others: their times, speeds and fades. A list is empty where `timing` holds for all. */
  readonly lists: Float64Array[] | undefined;
}

const OPTIONS = /* @__PURE__ */ ['first', 'count', 'then', 'paused'].concat(LOOP_OPTIONS, CLOCK_OPTIONS);

function differs(given: unknown): given is Exclude<PerInstance, number> {
  return typeof given === 'object' || typeof given === 'function';
}

function readList(given: PerInstance | string | undefined, first: number, count: number, check: (value: unknown) => number): Float64Array {
  if (!differs(given)) return new Float64Array();
  const list = new Float64Array(count);
  for (let i = 0; i < count; i++) list[i] = check(typeof given === 'function' ? given(first + i) : given?.[first + i]);
  return list;
}

export function readCall(members: Members, options: CrowdOptions): CrowdCall {
  checkOptions(options, OPTIONS);
  const { first = 0, count = members.count - first, time, speed, fade } = options;
  members.check(first);
  if (count >>> 0 !== count) throw new InbetweenError('value', `count: ${String(count)} is not a whole number of members`, { property: 'count' });
  if (count) members.check(first + count - 1);
  if (!differs(time) && !differs(speed) && !differs(fade)) return { first, count, timing: timingOf(options as ClipTimingOptions), lists: undefined };

  const timing = timingOf({ ...options, time: differs(time) ? 0 : time, speed: differs(speed) ? 1 : speed, fade: differs(fade) ? 0 : fade });
  // With times of their own, members that play backwards have their own speeds too, so that each runs to its own start.
  const isBackwards = differs(time) && timing.speed < 0;
  const lists = [
    readList(time, first, count, (value) => timeOf('time', value)),
    isBackwards ? new Float64Array(count).fill(timing.speed) : readList(speed, first, count, (value) => checkNumber('speed', value, -MAX_SPEED, MAX_SPEED)),
    readList(fade, first, count, (value) => timeOf('fade', value, 0)),
  ];
  if (isBackwards) timing.speed = 1;
  // The user's functions may have disposed of the crowd.
  members.check(first);
  return { first, count, timing, lists };
}
