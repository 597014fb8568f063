// The playable of a timeline, and of its marks.
import { InbetweenError, TIME_RULE } from '../engine/errors';
import { Command, Flag, MAX_TIME, Status, StatusBit } from '../engine/exports';
import type { MotionOptions } from '../engine/world';
import type { Handle } from './handle';
import type { Motion } from './motion';
import { flagsOf, Playable } from './playable';
import type { Stage } from './stage';

/** ms; or `<`, `>`, a label or nothing, each perhaps with `+=n` or `-=n`. */
export type Position = number | string;

/** A call or a label has been crossed. */
export interface MarkEvent {
  /** The timeline that it was added to. */
  motion: Motion;
  time: number;
  /** How many crossings the event stands for. It is above 1 only after a step that covers very many cycles. */
  count: number;
  /** 1 if it was crossed towards the timeline's end, and -1 if towards its start. */
  direction: number;
}

export type MarkListener = (event: MarkEvent) => void;

/** As the engine takes it: in ms, and with a `repeat` of -1 for ever. */
export interface TimelineTiming {
  repeat?: number;
  yoyo?: boolean;
  delay?: number;
  repeatDelay?: number;
}

/** A position on a timeline that calls a listener, has a name, or both. */
class Mark extends Playable {
  constructor(private readonly timeline: Timeline, private readonly listener: MarkListener | undefined, private readonly name: string | undefined) {
    super(timeline.stage);
  }

  /** The engine adds a mark and places it in one call. */
  open(): void {
    const { timeline, name, at } = this;
    const { engine, address } = this.stage;
    const add = (text: number): number => engine.wasm.timeline_mark(address, timeline.index, timeline.generation, at, text);
    engine.check(name === undefined ? add(0) : engine.withText(`${name}\0`, add), 'at');
    this.opened();
    this.parent = timeline;
  }

  override openIn(): void {
    this.open();
  }

  override receive(time: number, count: number, direction: number): void {
    const { listener, name, timeline } = this;
    const event = { motion: timeline.handle, time, count, direction };
    if (listener && event.motion.status) this.stage.guard(listener, event);
    if (name !== undefined) event.motion.emit({ ...event, type: 'label', index: 0, name } as typeof event & { type: string; index: number });
  }
}

const EVENT_TYPES = ['label', 'marker'];

export class Timeline extends Playable {
  declare handle: Handle;
  override readonly isTimeline = true;
  override readonly eventTypes = EVENT_TYPES;
  private readonly labels = new Set<string>();
  /** In a timeline with no parent: the marks within it, at any depth, that also fire on a seek. */
  private seekMarks: Mark[] = [];

  constructor(stage: Stage, private readonly timing: TimelineTiming = {}) {
    super(stage);
    this.children = [];
  }

  /** A timeline's values depend on its time alone, so its targets are read only when it is opened. */
  override prepare(): void {
    if (this.index < 0) for (const child of this.children) child.prepare(false);
  }

  open(options: MotionOptions): void {
    const { engine, address } = this.stage;
    const { repeat = 0, delay = 0, repeatDelay = 0, yoyo } = this.timing;
    const { speed = 1 } = options;
    const status = engine.wasm.timeline_add(address, flagsOf(options) | (yoyo ? Flag.Yoyo : 0), speed, repeat, delay, repeatDelay);
    engine.check(status, `speed: ${String(speed)}`);
    this.opened();
    for (const child of this.children) {
      child.parent = undefined;
      child.openIn(this);
    }
  }

  override renew(): void {
    for (const child of this.children) {
      if (!child.canRetake || child.removed) continue;
      // A motion takes its elements while it has no parent.
      child.parent = undefined;
      child.prepare(true);
      child.commanded!(Command.Seek);
      this.place(child);
    }
  }

  override seek(position: Position): number {
    return typeof position === 'string' ? this.find(position) + (this.timing.delay ?? 0) : position;
  }

  override sought(from: number): void {
    if (!this.seekMarks.length) return;
    const { stage } = this;
    const { engine, pointer } = stage;
    const to = this.handle.time;
    const crossings: { mark: Mark; direction: number; rank: number }[] = [];
    this.seekMarks = this.seekMarks.filter(({ removed }) => !removed);
    for (const mark of to < from ? [...this.seekMarks].reverse() : this.seekMarks) {
      const direction = engine.wasm.timeline_crossing(pointer, mark.index, mark.generation, from, to);
      if (direction) crossings.push({ mark, direction, rank: direction * engine.result(0) });
    }
    if (!crossings.length) return;
    const { time } = stage;
    crossings.sort((a, b) => a.rank - b.rank);
    stage.deliverSoon(() => crossings.forEach(({ mark, direction }) => mark.receive(time, 1, direction)));
  }

  /** The ms that a position stands for now. */
  find(position: Position = ''): number {
    const { engine } = this.stage;
    const address = this.enter();
    if (typeof position === 'number') {
      engine.check(Math.abs(position) <= MAX_TIME ? Status.Ok : Status.Time, 'at', TIME_RULE);
      return Math.max(0, position);
    }
    const find = (text: number, length: number): number => engine.wasm.timeline_find(address, this.index, this.generation, text, length);
    const at = position === '' ? find(0, 0) : engine.withText(String(position), find);
    if (at >= 0) return at;
    const { message } = engine.problem('');
    const known = engine.result(0) === Status.Value ? `; it has ${[...this.labels].join(', ') || 'none'}` : '';
    throw new InbetweenError('value', `${message} (in "${position}")${known}`, { property: 'at' });
  }

  /** Adds a new playable, which starts `at` ms in. If that fails, the playable is closed and nothing has changed. */
  add(child: Playable, at: number, mayShowAtOnce = true): void {
    child.at = at;
    try {
      // A timeline that has touched nothing yet records the rest when it is first played or sought.
      if (mayShowAtOnce || !(this.handle.root.status & StatusBit.Dormant)) this.stage.originals?.note(child);
      child.prepare(true);
      this.enter();
      child.openIn(this);
      this.stage.started?.(child);
    } catch (error) {
      child.remove();
      throw error;
    }
    this.added(child);
  }

  /** Adds a motion or a timeline that has a handle already. It follows this timeline's clock from now on. */
  adopt(child: Handle, position?: Position): void {
    const { stage } = this;
    const { playable } = child;
    const at = this.find(position);
    const refusal = refusalOf(child, stage);
    if (refusal) throw new InbetweenError('value', `this motion cannot be added to the timeline: ${refusal}`);
    for (let above: Handle | undefined = this.handle; above; above = above.parent) if (above.weight !== 1) child.checkWeight();
    try {
      stage.residency.wake(child);
      child.renewOriginals();
      playable.prepare(true);
      this.enter();
      playable.at = at;
      playable.joining?.(this);
      this.place(playable);
      child.join(this.handle);
    } finally {
      child.review();
    }
    if (playable instanceof Timeline) (this.outermost as Timeline).seekMarks.push(...playable.seekMarks.splice(0));
    playable.commanded?.(Command.Seek);
    this.added(playable);
  }

  /** Calls `listener` whenever play crosses a position. With a name, the position is a label too. */
  mark(position: Position | undefined, listener?: MarkListener, name?: string, onSeek = false): void {
    const mark = new Mark(this, listener, name);
    this.add(mark, this.find(position));
    if (onSeek) (this.outermost as Timeline).seekMarks.push(mark);
    if (name !== undefined) this.labels.add(name);
  }

  override place(child: Playable): void {
    const { engine, address } = this.stage;
    const { index, generation, at, phase = NaN, cutoff = NaN } = child;
    const status = engine.wasm.timeline_place(address, this.index, this.generation, index, generation, at, phase, cutoff);
    engine.check(status, 'timeline', 'a child has a speed other than 0, does not hold its parent, and is at most 32 deep');
    child.parent = this;
  }

  /** Call it before a change. Returns the world's address. */
  private enter(): number {
    const { stage, handle } = this;
    stage.enter();
    if (!handle.status) throw new InbetweenError('handle', 'the timeline has been removed');
    stage.residency.wake(handle.root);
    handle.root.renewOriginals();
    return stage.address;
  }

  /** A new child may have set the outermost timeline running again. */
  private added(child: Playable): void {
    this.children.push(child);
    this.handle.afterCommand(Command.Begin, false);
  }
}

function refusalOf(child: Handle, stage: Stage): string | undefined {
  const { playable } = child;
  if (child.stage !== stage) return 'it belongs to another animator';
  if (!child.status) return 'it has been removed';
  if (child.parent) return 'it is on a timeline already';
  if (!child.speed) return 'its speed is 0';
  return playable.timelineRefusal?.();
}
