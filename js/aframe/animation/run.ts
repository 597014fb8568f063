// One `animation` component's run, which begins, pauses and completes as A-Frame 1.8's does.
import type { ClipMotion } from '../../host';
import type { HostComponent } from '../aframe';
import { clockOf, type Clock } from '../system';
import { motionOf, readStart } from './motion';
import { askForTurn, type Taker } from './turns';

export class Run implements Taker {
  order = 0;
  playing = false;
  readonly clock: Clock;
  private motion: ClipMotion | undefined = undefined;
  /** What was read for a missing `from`. */
  private start: string | undefined = undefined;
  /** `moving` from its first tick, which shows its start and takes no time. */
  private phase: 'fresh' | 'moving' | 'ended' | 'complete' = 'fresh';
  /** Where a pause left it, in ms. */
  private time = 0;
  private said = '';
  /** Its `order` is what is left of a delay, so that those which run out in one frame begin as they were due. */
  private readonly timer = {
    order: 0,
    poll: (elapsed: number): void => {
      if (this.component.el.isPlaying && (this.timer.order -= elapsed) < 1e-9) this.component.beginAnimation();
    },
  };

  constructor(private readonly component: HostComponent) {
    this.clock = clockOf(component.el);
  }

  /** Drops the run, and readies a new one from where the target is. */
  arm(): void {
    this.drop();
    this.start = undefined;
    this.readStart();
  }

  /** An entity that is not playing yet may still be given other components. */
  readStart(): void {
    const { el, data } = this.component;
    try {
      if (data.from === '' && data.enabled && data.property && el.isPlaying) this.start ??= readStart(el, data);
    } catch {
      // It is tried again, and reported, at the first tick.
    }
  }

  beginAfterDelay(): void {
    if ((this.timer.order = this.component.data.delay) > 0) this.clock.waiters.add(this.timer);
    else this.component.beginAnimation();
  }

  begin(): void {
    const { el, attrName, data } = this.component;
    this.drop();
    this.resume();
    for (const other of Object.values(el.components)) {
      if (other!.run instanceof Run && other!.run !== this && other!.data.property === data.property) other!.run.pause();
    }
    el.emit('animationbegin', { name: attrName }, false);
  }

  /** A paused motion would show again when those over it end, so this stops it and notes its time. */
  pause(): void {
    const { motion } = this;
    if (this.playing && this.phase === 'moving') {
      this.time = motion!.time;
      motion!.stop();
    }
    this.playing = false;
  }

  resume(): void {
    const { enabled, property } = this.component.data;
    if (this.playing || this.phase === 'complete' || !enabled || !property) return;
    this.playing = true;
    if (this.phase === 'moving') this.motion!.seek(this.time);
    else askForTurn(this.clock, this);
  }

  takeTurn(delta: number): void {
    const { el, attrName, id } = this.component;
    if (!this.playing) return;
    if (this.phase === 'fresh') {
      if (delta > 0 && el.isPlaying) this.move();
      else askForTurn(this.clock, this);
    }
    if (this.phase !== 'ended') return;
    this.phase = 'complete';
    this.playing = false;
    el.emit('animationcomplete', { name: attrName }, false);
    if (id) el.emit(`animationcomplete__${id}`, { name: attrName }, false);
  }

  drop(): void {
    const { motion, clock } = this;
    clock.waiters.delete(this.timer);
    this.playing = false;
    this.phase = 'fresh';
    this.motion = undefined;
    if (!motion) return;
    motion.remove();
    clock.use(-1);
  }

  private move(): void {
    const { clock, component: { el, data, attrName } } = this;
    clock.use(1);
    try {
      this.motion = motionOf(clock.open(), el, data, (this.start ??= data.from === '' ? readStart(el, data) : undefined));
    } catch (error) {
      clock.use(-1);
      this.playing = false;
      // The parser's lines and columns are of a text that was made from the data.
      const message = (error as Error).message.replace(/, line \d+, column \d+\)$/, ')').replace(/^attribute/, 'property');
      if (message !== this.said) console.error(`inbetween: ${attrName}: ${(this.said = message)}`, el);
      return;
    }
    const { motion } = this;
    this.phase = motion.duration ? 'moving' : 'ended';
    motion.on('end', () => {
      if (this.phase !== 'moving') return;
      this.phase = 'ended';
      askForTurn(clock, this);
    }).restart();
  }
}
