// The models that have been opened, by their files' names, so that undo can bring one back.
import type { ModelChoice } from '../scene/project';
import { character, CHARACTER, type Model } from './model';
import { ModelPlayer } from './player';

export class Library {
  /** Undefined if the project has no model, or names a file that has not been opened. */
  player?: ModelPlayer;
  private readonly players = new Map<string, ModelPlayer>();

  /** Throws if it cannot be played, and then keeps any earlier file of that name. */
  add(file: string, model: Model): void {
    const player = new ModelPlayer(model);
    this.players.get(file)?.dispose();
    this.players.set(file, player);
  }

  play(choice?: ModelChoice): void {
    if (choice?.file === CHARACTER && !this.players.has(CHARACTER)) this.add(CHARACTER, character());
    this.player = choice && this.players.get(choice.file);
    this.player?.play(choice!);
  }
}
