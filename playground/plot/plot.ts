// The curve plot: a chart, its handles, a playhead and the present values.
import { byId, follow, html } from '../dom';
import type { Motion } from '../motion/motion';
import { clamp } from '../numbers';
import { drawChart } from './chart';
import { Handles, type HandleHost } from './handles';
import { lanesOf } from './lanes';
import { layOut, type Band } from './layout';

/** More handles than this would lie on top of one another. */
const MOST_KEYS = 64;

function hintFor({ parsed, keys, springs }: Motion, editable: boolean): string {
  if (!editable) return 'Showing the last good motion. Mend the text to drag again.';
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

  /** It is not `editable` while the text has gone wrong, as a drag would lose what was typed since. */
  show(motion: Motion | undefined, editable: boolean): void {
    this.motion = motion;
    this.editable = editable;
    this.lap = 0;
    if (!motion) return;
    const { parsed } = motion;
    byId('subject').textContent = parsed.kind === 'tween' ? parsed.properties.mode : parsed.attribute;
    byId('hint').textContent = hintFor(motion, editable);
    this.area.classList.toggle('stale', !editable);
    this.redraw();
  }

  /** `time` is the motion's own. */
  draw(time: number): void {
    const { fraction, lap, returning, onCurve, pose } = this.motion!.momentAt(time);
    if (lap !== this.lap) {
      this.lap = lap;
      this.redraw();
    }
    this.area.classList.toggle('returning', returning);
    byId('playhead').hidden = !onCurve;
    byId('playhead').style.left = `${fraction * 100}%`;
    this.bands.forEach(({ lane }, index) => (this.readouts[index].textContent = lane.spell(pose[lane.channel]![lane.part])));
  }

  private redraw(): void {
    const { motion } = this;
    const { clientWidth: width, clientHeight: height } = this.area;
    if (!motion || !width) return;
    const lanes = lanesOf(motion, this.lap).map((lane, index) =>
      ({ ...((this.held && this.bands[index]?.lane) || lane), samples: lane.samples, back: lane.back }));
    const bands = (this.bands = layOut(lanes, height));
    const keys = motion.keys.length > MOST_KEYS ? [] : motion.keys;
    byId('chart').replaceChildren(...drawChart(motion, keys, bands, width, height));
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
