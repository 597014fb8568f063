// The playground's clock, with its play button and scrubber.
import { byId, setAttributes } from '../dom';
import { clamp, seconds } from '../numbers';
import type { Score } from '../scene/score';

/** ms that a scene with an end rests there before it plays again. */
const REST_AT_END = 700;
/** ms: a month. */
const LATEST = 2.6e9;

export class Transport {
  /** ms on the timeline. An endless scene runs on past its span, so that it has no seam. */
  time = 0;
  playing = false;
  private score?: Score;
  /** Whether it stops at the end, and does not start over. */
  private once = false;
  private rested = 0;
  private readonly button = byId('play');
  private readonly scrubber = byId<HTMLInputElement>('scrub');

  /** `onControl` hears of each play, pause and seek. */
  constructor(private readonly onControl: () => void) {
    this.button.addEventListener('click', () => this.setPlaying(!this.playing));
    this.scrubber.addEventListener('input', () => this.seek(this.scrubber.valueAsNumber));
    this.scrubber.addEventListener('keydown', (event) => {
      const sign = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!sign || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.seek(this.shown + (sign * this.span) / (event.shiftKey ? 10 : 100));
    });
  }

  private get span(): number {
    return this.score?.span ?? 0;
  }

  /** Where the scrubber is. */
  get shown(): number {
    return this.score?.fold(this.time) ?? 0;
  }

  show(score: Score): void {
    if (!score.endless) this.time = Math.min(this.shown, score.span);
    this.score = score;
    this.once = false;
    this.scrubber.max = `${score.span}`;
    byId('span').textContent = `${seconds(score.span)} s`;
  }

  setPlaying(playing: boolean): void {
    this.playing = playing;
    this.once = false;
    setAttributes(this.button, { 'aria-label': playing ? 'Pause' : 'Play', 'data-playing': `${playing}` });
    this.onControl();
  }

  /** Plays to the end, and stays there until the next change. */
  playOnce(from: number): void {
    this.time = from;
    this.setPlaying(true);
    this.once = true;
  }

  /** Pauses there. Only a link may name a time `beyond` the span. */
  seek(time: number, beyond = false): void {
    this.time = clamp(time, 0, beyond && this.score?.endless ? LATEST : this.span);
    this.setPlaying(false);
  }

  advance(elapsed: number): void {
    if (!this.score?.span) return;
    const { span, rate, period, endless } = this.score;
    const time = this.time + elapsed * rate;
    const past = time < 0 || time > span;
    this.rested = past ? this.rested + elapsed : 0;
    if (period && rate < 0) this.time = time < span - period ? span - ((span - time) % period) : time;
    else if (period) this.time = endless ? time : time % span;
    else if (this.rested > REST_AT_END && !this.once) this.time = time < 0 ? span : 0;
    else this.time = clamp(time, 0, span);
  }

  draw(): void {
    const { scrubber, shown: time, span } = this;
    byId('time').textContent = seconds(time);
    scrubber.valueAsNumber = time;
    scrubber.style.setProperty('--done', `${span && time / span}`);
    // A screen reader would never stop talking if this changed as it played.
    scrubber.setAttribute('aria-valuetext', this.playing ? 'playing' : `${seconds(time)} of ${seconds(span)} seconds`);
  }
}
