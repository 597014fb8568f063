// A spring's sliders, and where a click on the preview sends it.
import { byId, html, keepChildren } from '../dom';
import type { Motion } from '../motion/motion';
import { aimFromStart, aimFromTime, dialsOf, type Dial } from '../motion/springs';
import type { Click } from '../preview/preview';

export class Springs {
  private motion?: Motion;
  private dials: Dial[] = [];
  /** Each click rewrites the spring's two values, so a run of them keeps those that it began with. */
  private run?: { text: string; ends: (readonly number[])[] };

  constructor(private readonly onTurn: (text: string, cause: string) => void) {}

  /** Whether a click would re-aim the motion on show. */
  get aims(): boolean {
    return !!this.motion;
  }

  /** `motion` is undefined while there is none to edit. */
  show(motion: Motion | undefined): void {
    const panel = byId('dials');
    this.dials = motion ? dialsOf(motion) : [];
    this.motion = motion?.springs && motion.target ? motion : undefined;
    byId('aim').hidden = !this.aims;
    keepChildren(panel, this.dials.length, (index) => this.create(index));
    this.dials.forEach(({ name, value, unit, range: [least, most, step] }, index) => {
      const [label, input, output] = panel.children[index].children;
      label.textContent = name[0].toUpperCase() + name.slice(1);
      Object.assign(input, { min: Math.min(least, value), max: Math.max(most, value), step, value });
      output.textContent = `${value}${unit}`;
    });
  }

  /**
   * A position goes to the click. Any other value goes between the spring's two, by how far across the click is.
   * With a `time`, the spring sets out anew from where it is then. Otherwise it keeps its start.
   */
  aimed({ point, across }: Click, time?: number): string {
    const motion = this.motion!;
    const { component, axis } = motion.target!;
    const ends = this.run?.text === motion.text ? this.run.ends : motion.values;
    const goal = component === 'position' && motion.parsed.properties.composite !== 'add'
      ? point.filter((_, index) => index === (axis ?? index))
      : ends[0].map((part, index) => part + across * (ends[1][index] - part));
    this.run = { text: time === undefined ? aimFromStart(motion, goal) : aimFromTime(motion, time, goal), ends };
    return this.run.text;
  }

  private create(index: number): HTMLElement {
    const input = html('input', { type: 'range' }) as HTMLInputElement;
    input.addEventListener('input', () => {
      const text = this.dials[index].turn(input.valueAsNumber);
      if (this.run && this.run.text === this.motion?.text) this.run.text = text;
      this.onTurn(text, `dial ${index}`);
    });
    return html('label', { class: 'dial' }, html('span'), input, html('output', { 'aria-hidden': 'true' }));
  }
}
