// The text, typed in a see-through textarea over a coloured copy, and the list of its errors and warnings.
import { byId, html } from '../dom';
import type { Note } from '../motion/reading';
import { namesIn, type Place } from '../motion/places';

export class Editor {
  private readonly field = byId<HTMLTextAreaElement>('text');
  private listed = '';

  constructor(onInput: (text: string) => void) {
    this.field.addEventListener('input', () => onInput(this.field.value));
  }

  show(text: string, notes: readonly Note[]): void {
    if (this.field.value !== text) this.rewrite(text);
    const wrong = notes.some(({ level }) => level === 'error');
    this.field.setAttribute('aria-invalid', `${wrong}`);
    this.paint(text, notes);
    // A screen reader reads the list out whenever it is rebuilt.
    const listed = JSON.stringify(notes);
    if (listed !== this.listed) byId('notes').replaceChildren(...notes.map((note) => this.entryFor(note)));
    this.listed = listed;
  }

  /** Replaces only what differs, and leaves the caret after it, as a textarea's own undo would. */
  private rewrite(text: string): void {
    const old = this.field.value;
    const shorter = Math.min(old.length, text.length);
    // Where the change could be in several places, as in a run of one letter, it is the one at the caret.
    const afterCaret = old.length - this.field.selectionEnd;
    let [head, tail] = [0, 0];
    const growTail = (most: number): void => {
      while (tail < most && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
    };
    growTail(Math.min(shorter, afterCaret));
    while (head < shorter - tail && old[head] === text[head]) head++;
    growTail(shorter - head);
    this.field.setRangeText(text.slice(head, text.length - tail), head, old.length - tail, 'end');
  }

  private paint(text: string, notes: readonly Note[]): void {
    // The last space gives a final empty line its height, and a fault at the very end somewhere to be.
    const padded = `${text} `;
    const marks: (Place & { level: string })[] = [
      ...namesIn(text).map((place) => ({ ...place, level: 'name' })),
      ...notes.map((note) => ({ ...note, end: Math.max(note.end, note.start + 1) })),
    ];
    const cuts = [...new Set([0, padded.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
    byId('mirror').replaceChildren(...cuts.slice(1).map((end, index) => {
      const start = cuts[index];
      const levels = marks.filter((mark) => mark.start <= start && end <= mark.end).map(({ level }) => level);
      return html('span', { class: levels.join(' ') }, padded.slice(start, end));
    }));
  }

  private entryFor({ level, message, start, end }: Note): HTMLElement {
    const label = html('b', {}, level === 'error' ? 'Error' : 'Warning');
    const button = html('button', { type: 'button', class: `note ${level}`, title: 'Select it in the text' }, label, ' ', message);
    button.addEventListener('click', () => {
      this.field.focus();
      this.field.setSelectionRange(start, end);
    });
    return button;
  }
}
