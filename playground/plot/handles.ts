// The keys and values on the plot: sliders that a pointer or the keyboard moves.
import { ARROWS, follow, html, keepChildren, setAttributes, SLACK } from '../dom';
import { moveKey, moveValue, rangeOfKey } from '../motion/edits';
import type { Key } from '../motion/keys';
import type { Motion } from '../motion/motion';
import { opposed } from '../motion/turns';
import { clamp, roundTo, seconds } from '../numbers';
import { RULER, type Band } from './layout';

/** Of the cycle. */
const KEY_STEP = 0.01;
/** Pixels that a drag must go across its first direction before that counts, so that a wobble changes nothing. */
const CROSS_SLACK = 14;

export interface HandleHost {
  /** `cause` is the same for edits that one undo should take back together. */
  edit(text: string, cause: object | string): void;
  /** The scales must hold still under a drag. */
  hold(held: boolean): void;
}

/** A key's time, or with a band, one number of its value. */
interface Spot {
  readonly motion: Motion;
  readonly index: number;
  readonly band?: Band;
}

/**
 * The text with the spot moved by so much of the cycle, and so much of its lane's value. A pointer `snaps` to round
 * numbers. A key press does not, so that the opposite one undoes it.
 */
function moved({ motion, index, band }: Spot, later: number, higher: number, snaps: boolean): string {
  const key = motion.keys[index];
  const { at, value } = key;
  let { text } = motion;
  if (band && higher) {
    const { part, step, bounded, least, most } = band.lane;
    const sign = motion.arcs && opposed(motion.arcs, part, value, motion.plotted(key)) ? -1 : 1;
    const wanted = roundTo(value[part] + sign * higher, snaps || bounded ? step : 1e-9);
    text = moveValue(motion, index, part, bounded ? clamp(wanted, least, most) : wanted);
  }
  return later ? moveKey(text, motion, index, roundTo(at + later, snaps ? KEY_STEP : 1e-4)) : text;
}

function describe({ motion, index, band }: Spot): Record<string, string | number> {
  const { at, value } = motion.keys[index];
  const time = `${roundTo(at * 100, 0.1)}%, ${seconds(at * motion.cycle)} s`;
  if (!band) {
    const [least, most] = rangeOfKey(motion, index) ?? [at, at];
    return {
      class: 'handle key', 'aria-label': `Key ${index + 1}, time`, 'aria-orientation': 'horizontal', 'data-tip': time,
      'aria-valuenow': at, 'aria-valuemin': least, 'aria-valuemax': most, 'aria-valuetext': time,
    };
  }
  const { name, ink, part, least, most, spell } = band.lane;
  return {
    class: `handle value ink-${ink}`, 'aria-label': `Key ${index + 1}, ${name}`, 'aria-orientation': 'vertical',
    'data-tip': spell(value[part]), 'aria-valuenow': value[part], 'aria-valuemin': Math.min(least, value[part]),
    'aria-valuemax': Math.max(most, value[part]), 'aria-valuetext': `${spell(value[part])} at ${time}`,
  };
}

export class Handles {
  private spots: Spot[] = [];
  /** A lane's step follows its range, which key presses change. So a run of them keeps the steps that it began with. */
  private run?: { text: string; steps: number[] };

  constructor(private readonly layer: HTMLElement, private readonly host: HandleHost) {}

  show(motion: Motion, keys: readonly Key[], bands: readonly Band[], enabled: boolean): void {
    const { layer } = this;
    this.spots = keys.flatMap((_, index) => [undefined, ...bands].map((band) => ({ motion, index, band })));
    keepChildren(layer, this.spots.length, (order) => this.create(order));
    this.spots.forEach((spot, order) => {
      const { at } = keys[spot.index];
      const value = motion.plotted(keys[spot.index]);
      const free = enabled && (!!spot.band || !!rangeOfKey(motion, spot.index));
      const element = layer.children[order] as HTMLElement;
      setAttributes(element, { ...describe(spot), 'aria-disabled': `${!free}`, tabindex: free ? 0 : -1, 'data-side': at > 0.5 ? 'left' : 'right' });
      element.style.left = `${at * 100}%`;
      element.style.top = `${spot.band?.yOf(value[spot.band.lane.part]) ?? RULER / 2}px`;
    });
  }

  private create(order: number): HTMLElement {
    const element = html('div', { role: 'slider' }, html('span'));
    const free = (): boolean => element.getAttribute('aria-disabled') === 'false';
    element.addEventListener('pointerdown', (event) => !event.button && free() && this.drag(this.spots[order], event));
    element.addEventListener('keydown', (event) => free() && this.press(this.spots[order], event));
    return element;
  }

  /** Each move edits the text that the drag began with, so going back restores it as typed. */
  private drag(spot: Spot, down: PointerEvent): void {
    const width = this.layer.clientWidth;
    let across = false;
    let upright = false;
    this.host.hold(true);
    follow(down, {
      move: (dx, dy) => {
        across ||= Math.abs(dx) > (spot.band ? CROSS_SLACK : SLACK);
        upright ||= Math.abs(dy) > (across ? CROSS_SLACK : SLACK) && Math.abs(dy) > Math.abs(dx) / 4;
        this.host.edit(moved(spot, across ? dx / width : 0, upright && spot.band ? -dy * spot.band.perPixel : 0, true), down);
      },
      end: () => this.host.hold(false),
      // The style sheet says where a finger cannot scroll. A browser gives a touch to what is near, so look at what is under it.
      upright: getComputedStyle(document.elementFromPoint(down.clientX, down.clientY) ?? this.layer).touchAction === 'none',
    });
  }

  private press(spot: Spot, event: KeyboardEvent): void {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    const far: Record<string, [number, number]> = { PageUp: [0, 10], PageDown: [0, -10], Home: [-100, 0], End: [100, 0] };
    const steps = ARROWS[key] ?? far[key];
    if (!steps || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    const [right, up] = steps.map((count) => count * (shiftKey ? 10 : 1));
    const run = this.run?.text === spot.motion.text ? this.run : { text: '', steps: [] as number[] };
    const higher = spot.band ? up * (run.steps[spot.band.lane.part] ??= spot.band.lane.step) : 0;
    run.text = moved(spot, (spot.band ? right : right + up) * KEY_STEP, higher, false);
    this.run = run;
    this.host.edit(run.text, `key ${spot.index}`);
  }
}
