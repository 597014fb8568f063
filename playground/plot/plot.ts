// The curve plot: a chart, its handles, a playhead and the present values.
import { byId, follow, html } from '../dom';
import type { Motion } from '../motion/motion';
import { clamp, seconds } from '../numbers';
import { numberName, type Overlap } from '../scene/overlaps';
import { ownTime, type Cue } from '../scene/score';
import { drawChart, drawVeil } from './chart';
import { Handles, type HandleHost } from './handles';
import { lanesOf, type Lane } from './lanes';
import { layOut, type Band } from './layout';

/** More handles than this would lie on top of one another. */
const MOST_KEYS = 64;

function hintFor({ parsed, keys, springs }: Motion, editable: boolean): string {
  if (!editable) return 'Showing the last good motion. Fix the text to drag again.';
  if (parsed.kind === 'tween') return 'A tween has no keys: shape it in the text.';
  if (springs) return 'Drag a dot to change a value. The spring sets the time.';
  if (keys.length > MOST_KEYS) return `With more than ${MOST_KEYS} keys, shape it in the text.`;
  if (parsed.properties.pace) return 'Drag a dot to change a value. The pace sets the times.';
  if (parsed.properties.interpolation === 'bezier') return 'The dots are control points: drag one to pull the curve.';
  return 'Drag a diamond or a dot, or use the arrow keys.';
}

export class Plot {
  private motion?: Motion;
  private editable = false;
  private overlaps: readonly Overlap[] = [];
  private held = false;
  private lap = 0;
  private bands: Band[] = [];
  private readouts: HTMLElement[] = [];
  private readonly area = byId('plot-area');
  private readonly handles: Handles;

  constructor(edit: HandleHost['edit'], private readonly seek: (time: number) => void, private readonly onDraw: () => void) {
    const hold = (held: boolean): void => {
      this.held = held;
      this.redraw();
    };
    this.handles = new Handles(byId('handles'), { edit, hold });
    byId('chart').addEventListener('pointerdown', (event) => !event.button && this.scrub(event));
    new ResizeObserver(() => this.redraw()).observe(this.area);
  }

  /** `overlaps` are those in which another motion hides this one. */
  show(cue: Cue | undefined, overlaps: readonly Overlap[]): void {
    const motion = (this.motion = cue?.still ? undefined : cue?.motion);
    // While the text has an error, a drag would lose what was typed since the last good text.
    this.editable = !cue?.error;
    this.overlaps = overlaps;
    this.lap = 0;
    this.area.parentElement!.hidden = byId('subject').hidden = !motion;
    byId('hint').textContent = motion ? hintFor(motion, this.editable) : 'Fix the error in the text to see its motion.';
    if (!motion) return;
    if (overlaps.length && this.editable) byId('hint').textContent = `A later motion takes over at ${seconds(overlaps[0].from)} s. To combine them, give it composite: add.`;
    byId('subject').textContent = motion.subject;
    this.area.classList.toggle('stale', !this.editable);
    this.redraw();
  }

  /** `time` is the motion's own. */
  draw(time: number): void {
    if (!this.motion) return;
    const { fraction, lap, returning, onCurve, pose } = this.motion.momentAt(time);
    if (lap !== this.lap) {
      this.lap = lap;
      this.redraw();
    }
    this.area.classList.toggle('returning', returning);
    byId('playhead').hidden = !onCurve;
    byId('playhead').style.left = `${fraction * 100}%`;
    this.bands.forEach(({ lane }, index) => {
      const overlap = this.overlapOf(lane);
      const hidden = overlap && (time - ownTime(overlap.hidden, overlap.from)) * overlap.hidden.rate >= 0;
      this.readouts[index].textContent = hidden ? 'hidden' : lane.spell(pose[lane.channel]![lane.part]);
    });
  }

  /** The earliest overlap that hides a lane's number. */
  private overlapOf({ channel, part }: Lane): Overlap | undefined {
    return this.overlaps.find(({ numbers }) => numbers.includes(numberName(this.motion!, channel, part)));
  }

  /** Covers the part of a lane's curve that does not show on the object. */
  private veilOf(band: Band, width: number): SVGElement[] {
    const overlap = this.overlapOf(band.lane);
    if (!overlap) return [];
    const { hidden, by, from } = overlap;
    const { motion } = hidden;
    const x = width * clamp((ownTime(hidden, from) - motion.timeAt(this.lap)) / motion.cycle, 0, 1);
    const [left, right] = hidden.rate < 0 ? [0, x] : [x, width];
    return left < right ? [drawVeil(band, left, right, `hidden by ${by.motion.subject}`)] : [];
  }

  private redraw(): void {
    const { motion } = this;
    const { clientWidth: width, clientHeight: height } = this.area;
    if (!motion || !width) return;
    const lanes = lanesOf(motion, this.lap).map((lane, index) =>
      ({ ...((this.held && this.bands[index]?.lane) || lane), samples: lane.samples, back: lane.back }));
    const bands = (this.bands = layOut(lanes, height));
    const keys = motion.keys.length > MOST_KEYS ? [] : motion.keys;
    byId('chart').replaceChildren(...drawChart(motion, keys, bands, width, height), ...bands.flatMap((band) => this.veilOf(band, width)));
    this.handles.show(motion, keys, bands, this.editable);
    this.readouts = bands.map(() => html('span'));
    byId('legend').replaceChildren(...bands.map(({ lane, top, height: tall }, index) => {
      const label = html('div', { class: `ink-${lane.ink}` }, html('b', {}, lane.name), ' ', this.readouts[index]);
      Object.assign(label.style, { top: `${top}px`, height: `${tall}px` });
      return label;
    }));
    this.onDraw();
  }

  private scrub(down: PointerEvent): void {
    const { left, width } = this.area.getBoundingClientRect();
    const move = (dx: number): void => this.seek(this.motion!.timeAt(clamp((down.clientX + dx - left) / width, 0, 1)));
    if (!this.motion) return;
    // A finger may be about to scroll the page.
    if (down.pointerType !== 'touch') move(0);
    follow(down, { move, end: (clicked) => clicked && move(0) });
  }
}
