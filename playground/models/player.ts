// Plays the clips of the model on show.
import { THREE } from '../aframe';
import type { ModelChoice } from '../scene/project';
import type { Model } from './model';

export class ModelPlayer {
  readonly object = new THREE.Group();
  private readonly mixer;
  private action?: import('three').AnimationAction;
  fading = false;
  constructor(readonly model: Model) {
    this.object.add(model.root).position.fromArray(model.offset);
    this.object.scale.setScalar(model.scale);
    this.mixer = new THREE.AnimationMixer(model.root);
  }
  get clipLength(): number { return (this.action?.getClip().duration ?? 0) * 1000; }
  play({ clip }: ModelChoice): void {
    this.action?.stop();
    const found = this.model.clips.find(({ name }) => name === clip);
    this.action = found && this.mixer.clipAction(found).play();
  }
  pose(time: number, _elapsed: number): void { this.mixer.setTime(time / 1000); }
  dispose(): void {}
}
