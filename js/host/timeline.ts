// A handle on a timeline, and on the children that have handles of their own.
import { InbetweenError } from '../engine/errors';
import { Command, Flag, Status } from '../engine/exports';
import { ClipMotion } from './clip-motion';
import { Handle, type Motion } from './handle';
import type { Part } from './part';
import type { Receiver, Stage } from './stage';

export interface TimelineOptions {
  /** Cycles after the first. */
  repeat?: number | 'indefinite';
  yoyo?: boolean;
  /** ms, or text such as `2s`. */
  delay?: number | string;
  repeatDelay?: number | string;
  speed?: number;
  /** It then touches nothing until it is played or sought, but for the values of `from`. */
  paused?: boolean;
}

/** ms; or `<`, `>`, a label or nothing, each perhaps with `+=n` or `-=n`. */
export type Position = number | string;

export type MarkListener = (event: { motion: Motion; time: number }) => void;

/** As the engine takes them: a `repeat` of -1 is endless. */
export type TimelineSettings = TimelineOptions & { repeat?: number; delay?: number; repeatDelay?: number; idle?: boolean };

/** INB_MAX_SPEED: any timeline is over in one frame, and its calls still come in order. */
const HURRIED = 1e6;

/** What has to be freed of a timeline, which does not lead back to its handle. */
interface Remains {
  stage: Stage;
  index: number;
  generation: number;
  parts: Part[];
}

function free({ stage, index, generation, parts }: Remains): void {
  stage.engine.wasm.motion_command(stage.pointer, index, generation, Command.Remove, 0);
  for (const part of parts) part.close();
}

const collector = new FinalizationRegistry(free);

export class Timeline extends Handle {
  /** With those of the timelines that it holds. */
  declare parts: Part[];
  private readonly children = new Set<Handle>();
  private readonly marks: (Receiver & { index: number })[] = [];
  private readonly labels = new Set<string>();
  private readonly delay: number;
  private collectable = false;
  /** Its own speed, while a step hurries it. */
  private usualSpeed = 0;

  constructor(stage: Stage, options: TimelineSettings = {}) {
    super(stage);
    const { engine } = stage;
    const { repeat = 0, delay = 0, repeatDelay = 0, speed = 1, yoyo, paused, idle } = options;
    this.parts = [];
    this.delay = delay;
    const flags = (paused ? Flag.Paused : 0) | (idle ? Flag.Idle : 0) | (yoyo ? Flag.Yoyo : 0);
    const status = engine.wasm.timeline_add(stage.enter(), flags, speed, repeat, delay, repeatDelay);
    engine.check(status, `speed: ${String(speed)}`);
    this.attach();
    stage.leave();
  }

  /** The ms that a position stands for now. */
  find(position: Position = ''): number {
    const { engine } = this.world;
    const address = this.enter();
    if (typeof position === 'number') {
      engine.check(Math.abs(position) <= 4e12 ? Status.Ok : Status.Time, 'at', 'a time is within 4e12 ms');
      return Math.max(0, position);
    }
    const find = (text: number, length: number): number => engine.wasm.timeline_find(address, this.index, text, length);
    const at = position === '' ? find(0, 0) : engine.withText(String(position), find);
    if (at >= 0) return at;
    const { message } = engine.problem('');
    const known = engine.result(0) === Status.Value ? `; it has ${[...this.labels].join(', ') || 'none'}` : '';
    throw new InbetweenError('value', `${message} (in "${position}")${known}`, { property: 'at' });
  }

  /** Places parts as one child, each after its own `at`. If any cannot be, none is. */
  place(parts: readonly Part[], at: number): this {
    const { world } = this;
    const { engine } = world;
    const address = this.enter();
    const together = parts.length !== 1 || parts[0].at !== 0;
    const child = { stage: world, index: -1, generation: 0, parts: [...parts] };
    try {
      for (const part of parts) part.link(true);
      if (together) {
        engine.check(engine.wasm.timeline_add(address, Flag.Idle, 1, 0, 0, 0), 'timeline');
        [child.index, child.generation] = engine.results(2);
      }
      for (const part of parts) {
        part.open(Flag.Idle, 0, part.spec.speed);
        if (together) this.placeIndex(child.index, part.index, part.at);
      }
      this.placeIndex(this.index, together ? child.index : parts[0].index, at);
    } catch (error) {
      free(child);
      throw error;
    }
    return this.took(parts);
  }

  /** Makes a motion or a timeline its child, which goes by this one's clock from now on. */
  adopt(child: Handle, position?: Position): this {
    const at = this.find(position);
    const refusal = child.world !== this.world ? 'it belongs to another animator'
      : !child.describe() ? 'it has been removed'
      : child.parent ? 'it is on a timeline already'
      : !child.speed ? 'its speed is 0'
      : child.parts[0]?.recipe.backwards && child instanceof ClipMotion ? "its start shows already, so use the timeline's own `from`" : '';
    if (refusal) throw new InbetweenError('value', `this motion cannot be added to the timeline: ${refusal}`);
    try {
      if (child instanceof ClipMotion && child.grouped) child.ungroup();
      child.prepare(true, true);
      child.keepWeight(child.weight);
      this.placeIndex(this.index, child.index, at);
      child.join(this);
    } finally {
      child.review();
    }
    this.children.add(child);
    this.took(child.parts);
    child.moved();
    return this;
  }

  /** Calls `listener` whenever play comes to a position. With a name, that is a label too. */
  mark(position: Position | undefined, listener?: MarkListener, name?: string): this {
    const { world } = this;
    const { engine } = world;
    const at = this.find(position);
    const mark = (text: number): number => engine.wasm.timeline_mark(world.pointer, this.index, at, text);
    engine.check(name === undefined ? mark(0) : engine.withText(`${name}\0`, mark), 'at');
    if (name !== undefined) this.labels.add(name);
    if (listener) {
      const index = engine.result(0) | 0;
      const receiver = { index, receive: () => this.describe() && world.guard(listener, { motion: this, time: world.eventTime }) };
      this.marks.push(receiver);
      if (this.running) world.setReceiver(index, receiver);
    }
    return this.took([]);
  }

  override seek(position: Position): this {
    return super.seek(typeof position === 'string' ? this.find(position) + this.delay : position);
  }

  override beforeStep(): void {
    super.beforeStep();
    if (!this.world.reduced || this.parent || !this.running || this.paused || this.duration === Infinity) return;
    this.usualSpeed = this.speed;
    this.speed = Math.sign(this.usualSpeed) * HURRIED;
  }

  override afterStep(): void {
    if (this.usualSpeed && this.describe()) this.speed = this.usualSpeed;
    this.usualSpeed = 0;
    super.afterStep();
  }

  /** Its children may still be to come, so it is looked at again before each step. */
  override calm(): void {
    this.world.steppers.add(this);
    super.calm();
  }

  override forget(): void {
    if (this.collectable) collector.unregister(this);
    this.collectable = false;
  }

  override moved(): void {
    for (const child of this.children) child.moved();
  }

  protected override finish(): void {
    try {
      super.finish();
    } finally {
      this.moved();
    }
  }

  protected override hurry(): void {}

  protected override setRunning(running: boolean): void {
    super.setRunning(running);
    if (running) this.forget();
    if (running && this.world.reduced) this.world.steppers.add(this);
    for (const mark of this.marks) this.world.setReceiver(mark.index, running ? mark : undefined);
    for (const child of this.children) child.review();
  }

  protected override rest(): void {
    if (this.collectable) return;
    this.collectable = true;
    collector.register(this, { stage: this.world, index: this.index, generation: this.generation, parts: this.parts }, this);
  }

  protected override free(): void {
    super.free();
    for (const child of this.children) child.review();
  }

  private enter(): number {
    const address = this.world.enter();
    if (!this.describe()) throw new InbetweenError('handle', 'the timeline has been removed');
    return address;
  }

  private placeIndex(timeline: number, child: number, at: number): void {
    const { engine, pointer } = this.world;
    const status = engine.wasm.timeline_place(pointer, timeline, child, at);
    engine.check(status, 'timeline', 'a child has a speed other than 0, does not hold its parent, and is at most 32 deep');
  }

  /** A new child may have set the outermost timeline going again. */
  private took(parts: readonly Part[]): this {
    for (const part of parts) this.parts.push(part);
    if (this.parent) return (this.parent as Timeline).took(parts), this;
    if (this.running) this.world.track(parts, true);
    super.finish();
    return this;
  }
}
