// The playback state of one `animation` component. It begins, pauses and completes as A-Frame 1.8's does.
import type { Handle } from '../../host';
import type { HostComponent } from '../aframe';
import { clockOf, type Clock } from '../system';
import { motionOf, readStart } from './motion';
import { requestTick, type Ticker } from './ticks';

export class Run implements Ticker {
  order = 0;
  playing = false;
  readonly clock: Clock;
  private motion: Handle | undefined = undefined;
  /** The target's value, read because `from` is empty. */
  private start: string | undefined = undefined;
  /** The phase becomes `moving` at the first tick, which shows the start value and takes no time. */
  private phase: 'fresh' | 'moving' | 'ended' | 'complete' = 'fresh';
  /** The motion's time when it was paused, in ms. */
  private time = 0;
  private lastError = '';
  /** Counts down the delay in `order`, so that delays which end in the same frame begin in order of time. */
  private readonly timer = {
    order: 0,
    poll: (elapsed: number): void => {
      if (this.component.el.isPlaying && (this.timer.order -= elapsed) < 1e-9) this.component.beginAnimation();
    },
  };

  constructor(private readonly component: HostComponent) {
    this.clock = clockOf(component.el);
  }

  /** Discards the motion, and reads the target's value as the start of the next one. */
  reset(): void {
    this.drop();
    this.start = undefined;
    this.readStart();
  }

  /** Reads the target only once the entity plays, because until then other components may still set it. */
  readStart(): void {
    const { el, data } = this.component;
    try {
      if (data.from === '' && data.enabled && data.property && el.isPlaying) this.start ??= readStart(el, data);
    } catch {
      // The first tick tries again, and reports the error.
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

  /** Stops the motion and saves its time. A paused motion would show again when the layers above it end. */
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
    else requestTick(this.clock, this);
  }

  tick(delta: number): void {
    const { el, attrName, id } = this.component;
    if (!this.playing) return;
    if (this.phase === 'fresh') {
      if (delta > 0 && el.isPlaying) this.move();
      else requestTick(this.clock, this);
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
      // The parser's line and column refer to a generated text, so they would not help the author.
      const message = (error as Error).message.replace(/, line \d+, column \d+\)$/, ')').replace(/^attribute/, 'property');
      if (message !== this.lastError) console.error(`inbetween: ${attrName}: ${(this.lastError = message)}`, el);
      return;
    }
    const { motion } = this;
    this.phase = motion.duration ? 'moving' : 'ended';
    motion.on('end', () => {
      if (this.phase !== 'moving') return;
      this.phase = 'ended';
      requestTick(clock, this);
    }).restart();
  }
}
