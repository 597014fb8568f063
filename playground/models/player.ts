// Plays a model's clips. The scrubber sets the clip's time, and a crossfade goes by the wall clock, so it shows while paused.
import { animateModel, createAnimator, type Motion } from '../../js/three/index';
import { THREE } from '../aframe';
import type { ModelChoice } from '../scene/project';
import type { Model } from './model';

export class ModelPlayer {
  /** The model, at the size and in the place that fit the scene. */
  readonly object = new THREE.Group();
  private readonly animator = createAnimator();
  private readonly clips: ReturnType<typeof animateModel>;
  private playing?: { name: string; duration: number; motion: Motion };
  private fadeEnd = 0;

  /** Throws if the engine cannot play it. */
  constructor(readonly model: Model) {
    this.object.add(model.root).position.fromArray(model.offset);
    this.object.scale.setScalar(model.scale);
    try {
      this.clips = animateModel(this.animator, model.root, model.clips);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** ms; 0 at rest. */
  get clipLength(): number {
    return this.playing?.duration ?? 0;
  }

  get fading(): boolean {
    return this.animator.time < this.fadeEnd;
  }

  /** With no clip of that name, it rests. */
  play({ clip, fade }: ModelChoice): void {
    const found = this.clips.clips.find(({ name }) => name === clip);
    if (found?.name === this.playing?.name) return;
    const options = { fade: this.playing ? fade : 0 };
    this.fadeEnd = this.animator.time + options.fade;
    if (!found) this.clips.stop(options);
    this.playing = found && { ...found, motion: this.clips.play(clip, options) };
  }

  pose(time: number, elapsed: number): void {
    this.animator.step(elapsed);
    this.playing?.motion.seek(time);
  }

  dispose(): void {
    this.animator.dispose();
  }
}
