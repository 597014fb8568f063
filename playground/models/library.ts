// The models that have been opened. Each is kept, so that undo can bring it back.
import type { ModelChoice, Project } from '../scene/project';
import { character, CHARACTER, type Model } from './model';
import { ModelPlayer } from './player';

export class Library {
  /** Undefined if the project has no model, or names a file that has not been opened. */
  player?: ModelPlayer;
  private builtIn?: ModelPlayer;
  private readonly players: ModelPlayer[] = [];
  /** For each file name, the index of the player that was opened last. */
  private readonly latest = new Map<string, number>();

  /** Returns the model's number. Throws if the model cannot be played. */
  add(file: string, model: Model): number {
    const opened = this.players.push(new ModelPlayer(model)) - 1;
    this.latest.set(file, opened);
    return opened;
  }

  /** A link has only the name of its model's file. This gives it the last file of that name that was opened, if any. */
  resolve(project: Project): Project {
    const objects = project.objects.map((actor) =>
      (actor.model && actor.model.opened === undefined ? { ...actor, model: { ...actor.model, opened: this.latest.get(actor.model.file) } } : actor));
    return { ...project, objects };
  }

  play(choice?: ModelChoice): void {
    if (choice?.file === CHARACTER) this.player = this.builtIn ??= new ModelPlayer(character());
    else this.player = choice?.opened === undefined ? undefined : this.players[choice.opened];
    this.player?.play(choice!);
  }
}
