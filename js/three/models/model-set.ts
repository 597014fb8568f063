// The models of one stage. A step waits mostly on memory, so it visits only the models that have work to do.
import type { Extra, Stage } from '../../host';

const sets = /* @__PURE__ */ new WeakMap<Stage, ModelSet>();

export class ModelSet implements Extra {
  readonly all = new Set<Extra>();
  /** The models that each step updates. */
  readonly awake = new Set<Extra>();
  /** A model compares this with its own copy, to tell whether its pose may be out of date. */
  stepCount = 0;

  static of(stage: Stage): ModelSet {
    let models = sets.get(stage);
    if (!models) {
      models = new ModelSet();
      sets.set(stage, models);
      stage.extras.add(models);
    }
    return models;
  }

  get active(): boolean {
    for (const model of this.awake) if (model.active) return true;
    return false;
  }

  update(): void {
    this.stepCount++;
    if (this.awake.size) for (const model of this.awake) model.update();
  }

  dispose(): void {
    for (const model of this.all) model.dispose();
  }
}
