// A model's clips, to choose from, and the length of the crossfade between them.
import { byId, html, keepChildren } from '../dom';
import type { Model } from '../models/model';
import { seconds } from '../numbers';
import { LONGEST_FADE, type ModelChoice } from '../scene/project';

function hintFor(file: string, model?: Model): string {
  if (!model) return `A link holds only the name of a model. Open ${file}, or drop it on the page, to list its clips.`;
  if (model.clips.size > 1) return 'Choose a clip, then another, to crossfade.';
  return `This model has ${model.clips.size ? 'one clip' : 'no clips'}. Add a motion to move it as a whole.`;
}

export class Clips {
  private names: string[] = [];
  private readonly fade = byId<HTMLInputElement>('fade');

  constructor(private readonly onChange: (change: Partial<ModelChoice>, cause?: string) => void) {
    this.fade.max = `${LONGEST_FADE}`;
    this.fade.addEventListener('input', () => onChange({ fade: this.fade.valueAsNumber }, 'fade'));
  }

  /** Shows a prompt in the preview while the file of the `missing` model has not been opened. */
  askForFile(missing?: ModelChoice): void {
    byId('missing').hidden = !missing;
    byId('missing-file').textContent = missing?.file ?? '';
  }

  /** `model` is undefined if its file has not been opened. */
  show({ file, clip, fade }: ModelChoice, model?: Model): void {
    const list = byId('clip-list');
    const clips = [...model?.clips ?? []];
    this.names = clips.map(([name]) => name);
    byId('file').textContent = file;
    byId('clips-hint').textContent = hintFor(file, model);
    keepChildren(list, clips.length, (index) => {
      const button = html('button', { type: 'button' }, html('b'), ' ', html('small'));
      button.addEventListener('click', () => this.onChange({ clip: this.names[index] }));
      return button;
    });
    clips.forEach(([name, { duration }], index) => {
      const button = list.children[index];
      button.setAttribute('aria-pressed', `${name === clip}`);
      // A long name wraps after an underscore before it wraps inside a word.
      button.firstElementChild!.replaceChildren(...name.split(/(?<=[_|])/).flatMap((word) => [word, html('wbr')]));
      button.lastElementChild!.textContent = `${seconds(duration * 1000)} s`;
    });
    this.fade.closest('label')!.hidden = clips.length < 2;
    this.fade.valueAsNumber = fade;
    this.fade.nextElementSibling!.textContent = `${fade} ms`;
  }
}
