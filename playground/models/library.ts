// The models that have been opened, by their files' names, so that undo can bring one back.
import type { ModelChoice } from '../scene/project';
import { character, CHARACTER, type Model } from './model';
import { ModelPlayer } from './player';

export class Library {
  /** Undefined if the project has no model, or names a file that has not been opened. */
  player?: ModelPlayer;
  private readonly models = new Map<string, Model>();

  add(file: string, model: Model): void {
    this.models.set(file, model);
  }

  play(choice?: ModelChoice): void {
    if (choice?.file === CHARACTER && !this.models.has(CHARACTER)) this.add(CHARACTER, character());
    const model = choice && this.models.get(choice.file);
    if (model !== this.player?.model) {
      this.player?.dispose();
      this.player = model && new ModelPlayer(model);
    }
    this.player?.play(choice!);
  }
}
