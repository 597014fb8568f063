// The playable of one `crowd.play`: a plain clock, which all the members of the call read.
import { InbetweenError } from '../../engine/errors';
import { Command, MAX_SPEED } from '../../engine/exports';
import { checkOptions } from '../../engine/unknown';
import type { MotionOptions } from '../../engine/world';
import { flagsOf, Playable } from '../../host';
import type { PerInstance } from '../bulk/instances';
import { dropDisposed } from '../models/clip-instance';
import { withArrays } from '../models/exports';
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

export class CrowdClip extends Playable {
  override readonly queuesEnds = true;

  /** `tracks` is the address of a track set. So is `follower`, unless it is 0. */
  constructor(readonly members: Members, private readonly call: CrowdCall, private readonly tracks: number, private readonly follower: number) {
    super(members.stage);
  }

  override get pinned(): boolean {
    const { engine, id } = this.members;
    return !!engine.wasm.crowd_shows(id, this.index, this.generation);
  }

  override prepare(): void {
    if (!this.members.id) dropDisposed(this, 'the crowd');
  }

  open(options: MotionOptions): void {
    const { engine } = this.members;
    const { lists } = this.call;
    const addressOf = (address: number, i: number): number => (lists![i].length ? address : 0);
    const status = lists ? withArrays(engine, lists, (addresses) => this.play(options, ...addresses.map(addressOf))) : this.play(options);
    engine.check(status, 'play');
    this.opened();
  }

  /** `crowd.play` has already replaced the timeline's earlier clips on these members. They come back, and this clip covers them. */
  override joining(timeline: Playable): void {
    const { engine, id } = this.members;
    for (const other of timeline.children) {
      if (!(other instanceof CrowdClip) || other.members !== this.members || other === this) continue;
      if (!engine.wasm.crowd_has_lost_members(id, other.index, other.generation)) continue;
      other.close();
      other.open({ idle: true });
      timeline.place!(other);
    }
  }

  override timelineRefusal(): string | undefined {
    return this.follower ? 'a clip with `then` cannot be added to a timeline; add each clip in turn' : undefined;
  }

  override commanded(command: Command): void {
    const { members } = this;
    if (command === Command.Revert) members.engine.wasm.crowd_take_off(members.id, this.index, this.generation);
    members.changed = true;
  }

  private play(options: MotionOptions, times = 0, speeds = 0, fades = 0): number {
    const { engine, id } = this.members;
    const { first, count, timing: { fade, time, speed, weight, delay, repeat, repeatDelay, yoyo, fill } } = this.call;
    return engine.wasm.crowd_play(
      id, first, count, this.tracks, this.follower, times, speeds, fades, fade, time, speed, weight, delay, repeat, repeatDelay, yoyo, fill, flagsOf(options),
    );
  }
}
