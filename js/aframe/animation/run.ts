// The playback state of one `animation` component. It begins, pauses and completes as A-Frame 1.8's does.
import type { InbetweenError } from '../../engine/errors';
import { namesIn, type Handle } from '../../host';
import type { HostComponent } from '../aframe';
import { loading } from '../loading';
import { clockOf, type Clock } from '../system';
import { RAW_PATH } from '../targets/find';
import { Missing } from '../targets/models';
import { handBack } from './hand-back';
import { motionOf, readStart } from './motion';
import { requestTick, type Ticker } from './ticks';

export class Run implements Ticker {
  order = 0;
  playing = false;
  complete = false;
  /** The target's value, read because `from` is empty. */
  start: string | undefined = undefined;
  /** The `time` of the first tick, which shows the start value and so takes no time from the motion; 0 until then. */
  origin = 0;
  private readonly clock: Clock;
  private motion: Handle | undefined = undefined;
  /** While the engine plays the motion: the clock's time when `time` was `knownTime`. */
  private since: number | undefined = undefined;
  private knownTime = 0;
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

  /** The ms for which it has played since it began. A new value shows at the next tick. */
  get time(): number {
    return this.knownTime + (this.since === undefined ? 0 : this.clock.time - this.since);
  }

  set time(time: number) {
    if (!isFinite(time)) return;
    this.halt();
    this.knownTime = +time;
    this.complete = false;
    if (this.playing) requestTick(this.clock, this);
  }

  /** The ms until it begins, if it is waiting out its delay. */
  get delayLeft(): number | undefined {
    return this.clock.waiters.has(this.timer) ? this.timer.order : undefined;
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
      if (this.needsStart && data.enabled && data.property && el.isPlaying) this.start = readStart(el, data);
    } catch {
      // The first tick tries again, and reports the error.
    }
  }

  beginAfterDelay(): void {
    if ((this.timer.order = this.component.data.delay) > 0) this.clock.waiters.add(this.timer);
    else this.component.beginAnimation();
  }

  begin(): void {
    const { component } = this;
    this.drop();
    this.resume();
    component.stopRelatedAnimations();
    component.el.emit('animationbegin', component.eventDetail, false);
  }

  pause(): void {
    this.halt();
    this.playing = false;
  }

  resume(): void {
    const { enabled, property } = this.component.data;
    if (this.playing || this.complete || !enabled || !property) return;
    this.playing = true;
    requestTick(this.clock, this);
  }

  /** A tick that it has requested: to hand the motion to the engine, or because the motion has ended. */
  tick(delta: number): void {
    if (!this.playing) return;
    if (this.since !== undefined) {
      if (this.motion!.state === 'finished') this.finish();
    } else if (this.component.el.isPlaying) {
      this.advance(delta);
    } else {
      requestTick(this.clock, this);
    }
  }

  /** Adds `delta` to the time and shows the result at once. The engine plays on from there. */
  advance(delta: number): void {
    if (!this.playing) return;
    if (!this.motion && (loading || this.awaitsComponent)) return requestTick(this.clock, this);
    this.halt();
    this.knownTime += delta || 0;
    const motion = this.motion ?? this.open();
    if (!motion) return;
    this.origin ||= this.knownTime;
    const position = this.knownTime - this.origin;
    motion.seek(Math.max(0, position));
    // The target's `update` may have changed or removed the animation.
    if (motion !== this.motion) return;
    this.since = this.clock.time;
    if (this.playing && position >= motion.duration) return this.finish();
    if (this.playing && this.origin && position >= 0 && this.component.el.isPlaying) return;
    this.halt();
    requestTick(this.clock, this);
  }

  drop(): void {
    const { motion, clock } = this;
    clock.waiters.delete(this.timer);
    this.playing = this.complete = false;
    this.origin = this.knownTime = 0;
    this.motion = this.since = undefined;
    if (!motion) return;
    motion.remove();
    clock.use(-1);
  }

  private get needsStart(): boolean {
    const { from, to } = this.component.data;
    return from === '' && to !== '' && this.start === undefined;
  }

  /** With no `from`, a path into a component waits until the entity has that component. */
  private get awaitsComponent(): boolean {
    const { el, data } = this.component;
    const [root, name] = namesIn(data.property);
    return this.needsStart && root === 'components' && !el.components[name];
  }

  /** Takes the time back from the engine. It stops the motion, as a paused one would show again when those above it end. */
  private halt(): void {
    if (this.since === undefined) return;
    this.knownTime = this.time;
    this.since = undefined;
    this.motion!.stop();
  }

  private finish(): void {
    const { el, id, eventDetail } = this.component;
    this.pause();
    this.complete = true;
    el.emit('animationcomplete', eventDetail, false);
    if (id) el.emit(`animationcomplete__${id}`, eventDetail, false);
  }

  private open(): Handle | undefined {
    const { clock, component: { el, data } } = this;
    clock.use(1);
    try {
      if (this.needsStart) this.start = readStart(el, data);
      this.motion = motionOf(clock.open(), el, data, this.start);
    } catch (error) {
      clock.use(-1);
      this.refuse(error as InbetweenError);
      return undefined;
    }
    return this.motion.on('end', () => requestTick(clock, this));
  }

  /** A-Frame's own component gets what the engine cannot play, unless it would throw and so end the render loop. */
  private refuse(error: InbetweenError): void {
    const { component } = this;
    const { el, attrName, data } = component;
    const leadsNowhere = error instanceof Missing && (data.isRawProperty || RAW_PATH.test(data.property) || namesIn(data.property).length > 1);
    if (error.property !== 'easing' && !leadsNowhere && handBack(component)) return;
    this.playing = false;
    // The parser's line and column refer to a generated text, so they would not help the author.
    const message = error.message.replace(/, line \d+, column \d+\)$/, ')').replace(/^attribute/, 'property');
    if (message !== this.lastError) console.error(`inbetween: ${attrName}: ${(this.lastError = message)}`, el);
  }
}
