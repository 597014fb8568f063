// A stage's models. A step waits mostly on memory, so it visits only those that have something to do in it.
import type { Extra, Stage } from '../../host';

const casts = new WeakMap<Stage, Cast>();

export class Cast implements Extra {
  readonly all = new Set<Extra>();
  readonly working = new Set<Extra>();
  /** Counts the steps, so that a model can tell that its pose may be old. */
  steps = 0;

  static of(stage: Stage): Cast {
    if (!casts.has(stage)) stage.extras.add(casts.set(stage, new Cast()).get(stage)!);
    return casts.get(stage)!;
  }

  get active(): boolean {
    for (const model of this.working) if (model.active) return true;
    return false;
  }

  update(): void {
    this.steps++;
    if (this.working.size) for (const model of this.working) model.update();
  }

  dispose(): void {
    for (const model of this.all) model.dispose();
  }
}
