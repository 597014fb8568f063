// The models of one stage. A step waits mostly on memory, so it visits only the models that have work to do.
import type { Extension, Stage } from '../../host';

interface Model {
  /** Takes the rig's events, and writes the objects. */
  show(): void;
  /** Whether the next step can leave the model alone. */
  readonly isIdle: boolean;
  takeOffClips(): void;
  dispose(): void;
}

const sets = /* @__PURE__ */ new WeakMap<Stage, ModelSet>();

export class ModelSet implements Extension {
  readonly all = new Set<Model>();
  /** The models that each step shows, and the models that the present command has changed. */
  readonly busy = new Set<Model>();
  readonly changed = new Set<Model>();
  /** The root motion of each model that has any. */
  readonly carriers = new Set<{ beforeStep(): void; afterStep(): void }>();
  /** Changes with each step and each command. A model compares it with its own copy, to tell whether its pose may be old. */
  version = 0;
  /** Whether a released value is fading. The world does not know of that fade, which needs frames all the same. */
  active = false;

  private constructor(readonly stage: Stage) {}

  static of(stage: Stage): ModelSet {
    let models = sets.get(stage);
    if (!models) {
      models = new ModelSet(stage);
      sets.set(stage, models);
      stage.extensions.add(models);
    }
    return models;
  }

  beforeStep(): void {
    if (this.carriers.size) for (const carrier of this.carriers) carrier.beforeStep();
  }

  update(): void {
    this.version++;
    this.active = false;
    if (this.carriers.size) for (const carrier of this.carriers) carrier.afterStep();
    if (!this.busy.size) return;
    for (const model of this.busy) {
      model.show();
      if (model.isIdle) this.busy.delete(model);
    }
  }

  commanded(): void {
    this.version++;
    if (this.changed.size) for (const model of this.changed) model.show();
  }

  afterRevert(): void {
    for (const model of this.all) model.takeOffClips();
  }

  dispose(): void {
    for (const model of this.all) model.dispose();
  }
}
