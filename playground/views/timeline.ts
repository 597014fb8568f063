// A bar for each motion, which a pointer or the keyboard moves and stretches.
import { ARROWS, byId, follow, html, keepChildren, setAttributes } from '../dom';
import { stretch, stretches } from '../motion/edits';
import { clamp, niceStep, roundTo, seconds } from '../numbers';
import { SHAPES } from '../scene/cast';
import { endOf, type Overlap } from '../scene/overlaps';
import { CLIP, LATEST_START, type Selection, type Track } from '../scene/project';
import type { Cue, Role, Score } from '../scene/score';

/** ms for an arrow key. */
const KEY_STEP = 50;
/** Pixels within which a dragged bar snaps to the start or the end of another. */
const SNAP = 6;
/** The least pixels between the ruler's labels. */
const TICK_SPACING = 48;

export interface TimelineHost {
  select(place: Selection): void;
  /** Changes the selected motion. `cause` is the same for edits that one undo should take back together. */
  change(change: Partial<Track>, cause: object | string): void;
  remove(place: Selection): void;
  seek(time: number): void;
}

/** A motion, or with no `cue`, a model's clip. */
interface Row {
  readonly place: Selection;
  readonly role: Role;
  readonly cue?: Cue;
}

function subjectOf({ role, cue }: Row): string {
  if (!cue) return role.model!.clip || 'no clip';
  return cue.still ? 'error' : cue.motion.subject;
}

const canStretch = (cue?: Cue): boolean => !!cue && !cue.error && stretches(cue.motion);

export class Timeline {
  private rows: Row[] = [];
  private span = 0;
  private dragging = false;
  private shown?: [score: Score, selected: Selection, overlaps: readonly Overlap[]];
  private readonly list = byId('rows');
  private readonly ruler = byId('ruler');

  constructor(private readonly host: TimelineHost) {
    this.ruler.addEventListener('pointerdown', (down) => !down.button && this.scrub(down, this.ruler));
    new ResizeObserver(() => this.drawRuler()).observe(this.ruler);
  }

  get selectedRow(): HTMLElement {
    return this.list.querySelector('[aria-current=true]')!;
  }

  show(score: Score, selected: Selection, overlaps: readonly Overlap[]): void {
    this.shown = [score, selected, overlaps];
    // If the span shrank during a drag, the bar would grow under the pointer instead of following it.
    this.span = Math.max(score.span, this.dragging ? this.span : 0) || 1000;
    this.rows = score.roles.flatMap((role, actor): Row[] => [
      ...(role.model ? [{ place: [actor, CLIP] as const, role }] : []),
      ...role.cues.map((cue) => ({ place: cue.place, role, cue })),
    ]);
    const focused = this.list.contains(document.activeElement);
    keepChildren(this.list, this.rows.length, (index) => this.create(index));
    byId('timeline').hidden = score.solo;
    this.rows.forEach((row, index) => {
      const element = this.list.children[index] as HTMLElement;
      this.fill(element, row, score, `${row.place}` === `${selected}`);
      this.markOverlaps(element, row, overlaps);
    });
    this.drawRuler();
    if (!this.dragging) this.revealSelected();
    // The row that had the focus has been removed.
    if (focused && (score.solo || !this.list.contains(document.activeElement))) {
      (score.solo ? byId('add-motion') : this.selectedRow.querySelector<HTMLElement>('.bar')!).focus();
    }
  }

  /** `time` is the scrubber's. */
  draw(time: number): void {
    byId('timeline-head').style.left = this.percent(time);
  }

  private percent(time: number): string {
    return `${(time / this.span) * 100}%`;
  }

  private drawRuler(): void {
    const { ruler, span } = this;
    if (!ruler.clientWidth) return;
    const step = niceStep((span * TICK_SPACING) / ruler.clientWidth);
    ruler.replaceChildren(...Array.from({ length: Math.floor(span / step + 1e-9) + 1 }, (_, index) => {
      const tick = html('span', {}, `${roundTo((index * step) / 1000, 1e-9)}s`);
      tick.style.left = this.percent(index * step);
      return tick;
    }));
  }

  /** Scrolls the list, and not the page, until the selected row is in sight. */
  private revealSelected(): void {
    const { list, selectedRow: row } = this;
    list.scrollTop = clamp(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight, row.offsetTop);
  }

  /** Fades the part of a bar that a later motion hides. A line shows how long that motion goes on hiding it after its own end. */
  private markOverlaps(element: HTMLElement, { cue }: Row, overlaps: readonly Overlap[]): void {
    const place = (name: string, start: number, end: number): void => {
      const mark = element.querySelector<HTMLElement>(name)!;
      mark.hidden = !(start < end);
      if (!mark.hidden) Object.assign(mark.style, { left: this.percent(start), width: this.percent(Math.min(end, this.span) - start) });
    };
    const hiddenFrom = overlaps.find(({ hidden }) => hidden === cue)?.from ?? Infinity;
    const hidesUntil = Math.max(...overlaps.filter(({ by }) => by === cue).map(({ hidden }) => endOf(hidden)));
    const end = cue ? endOf(cue) : Infinity;
    place('.covered', hiddenFrom, end);
    place('.hold', end, hidesUntil);
    element.classList.toggle('overlapped', hiddenFrom < end);
  }

  private fill(element: HTMLElement, row: Row, { clipLength }: Score, selected: boolean): void {
    const { role, cue } = row;
    const [label, lane, remove] = element.children;
    const bar = lane.firstElementChild as HTMLElement;
    const [at, length] = cue ? [cue.track.at, cue.length] : [0, clipLength];
    const endless = cue ? cue.motion.period > 0 : length > 0;
    const name = `${role.shape}, ${subjectOf(row)}`;
    element.setAttribute('aria-current', `${selected}`);
    element.classList.toggle('error', !!cue?.error);
    element.style.setProperty('--ink', SHAPES[role.shape].color);
    label.replaceChildren(html('b', {}, role.shape), ' ', subjectOf(row));
    setAttributes(bar, {
      class: `bar${canStretch(cue) ? ' stretches' : ''}${cue ? '' : ' fixed'}`,
      'aria-label': `Start of ${name}${cue?.error ? ', which has an error' : ''}`,
      'aria-valuenow': at, 'aria-valuemin': 0, 'aria-valuemax': cue ? LATEST_START : 0,
      'aria-valuetext': `${seconds(at)} s, ${endless ? 'repeating every' : 'for'} ${seconds(length)} s`,
    });
    Object.assign(bar.style, { left: this.percent(at), width: this.percent(length) });
    bar.firstElementChild!.textContent = `${seconds(at)} – ${seconds(at + length)}`;
    const tail = Object.assign(lane.querySelector<HTMLElement>('.tail')!, { hidden: !endless });
    tail.style.left = this.percent(at + length);
    remove.setAttribute('aria-label', `Remove ${cue ? name : 'the model'}`);
  }

  private create(index: number): HTMLElement {
    const row = (): Row => this.rows[index];
    const label = html('button', { type: 'button', class: 'label', tabindex: -1 });
    const bar = html('div', { role: 'slider', tabindex: 0, 'aria-describedby': 'timeline-help' }, html('span'), html('span', { class: 'grip' }));
    const lane = html('div', { class: 'track' }, bar, ...['tail', 'covered', 'hold'].map((name) => html('div', { class: name })));
    const remove = html('button', { type: 'button', class: 'icon remove', title: 'Remove' }, '×');
    label.addEventListener('click', () => this.host.select(row().place));
    remove.addEventListener('click', () => this.host.remove(row().place));
    bar.addEventListener('keydown', (event) => this.press(row(), event));
    bar.addEventListener('pointerdown', (down) => !down.button && this.drag(row(), down, lane.clientWidth));
    lane.addEventListener('pointerdown', (down) => !down.button && !bar.contains(down.target as Node) && this.scrub(down, lane));
    return html('li', {}, label, lane, remove);
  }

  private scrub(down: PointerEvent, lane: HTMLElement): void {
    const { left, width } = lane.getBoundingClientRect();
    const move = (dx: number): void => this.host.seek(((down.clientX + dx - left) / width) * this.span);
    if (down.pointerType !== 'touch') move(0);
    follow(down, { move, end: (clicked) => clicked && move(0) });
  }

  /** A drag keeps the scale that it began with, though the span may grow. */
  private drag({ place, cue }: Row, down: PointerEvent, width: number): void {
    const perPixel = this.span / width;
    const step = niceStep(2 * perPixel);
    // A browser moves a touch to the nearest small target, so the pointer's place decides, and not the event's target.
    const grip = (down.currentTarget as Element).querySelector('.grip')!.getBoundingClientRect();
    const stretching = grip.width > 0 && down.clientX >= grip.left;
    const edges = this.rows.flatMap(({ cue: other }) => (other && other !== cue ? [other.track.at, other.track.at + other.length] : []));
    const select = (): void => this.host.select(place);
    if (down.pointerType !== 'touch') select();
    follow(down, {
      move: (dx) => {
        this.dragging = true;
        select();
        if (!cue) return;
        if (stretching) return this.host.change({ text: stretch(cue.motion, dx * perPixel * Math.abs(cue.rate), step) }, down);
        const wanted = cue.track.at + dx * perPixel;
        const near = [...edges, ...edges.map((edge) => edge - cue.length)].find((at) => Math.abs(at - wanted) < SNAP * perPixel);
        this.host.change({ at: clamp(near === undefined ? roundTo(wanted, step) : roundTo(near, 1e-3), 0, LATEST_START) }, down);
      },
      end: (clicked) => {
        this.dragging = false;
        if (clicked) select();
        else this.show(...this.shown!);
      },
    });
  }

  private press({ place, cue }: Row, event: KeyboardEvent): void {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    const removes = key === 'Delete' || key === 'Backspace';
    if (altKey || ctrlKey || metaKey || !(ARROWS[key] || removes || key === 'Enter' || key === 'Home')) return;
    event.preventDefault();
    if (removes) return this.host.remove(place);
    this.host.select(place);
    const [later, longer] = (ARROWS[key] ?? [0, 0]).map((count) => count * KEY_STEP * (shiftKey ? 10 : 1));
    if (!cue) return;
    if (later || key === 'Home') this.host.change({ at: later && clamp(roundTo(cue.track.at + later, 1e-3), 0, LATEST_START) }, 'bar');
    else if (longer && canStretch(cue)) this.host.change({ text: stretch(cue.motion, longer * Math.abs(cue.rate), 1) }, 'bar');
  }
}
