// A plan is what a component's texts say, with the means to make its motion on the targets as they are at the time.
import type { Handle, Stage, Timeline, ValueMotion } from '../host';
import type { Markup } from './markup';

/** The handle of one run of a model's clip. The run outlives its place in the component, so that it can fade out. */
export interface ClipRun extends Handle {
  /** The mesh whose clip it plays. */
  readonly model: object;
  /** The clip that `then` names. It shares the run's speed, weight and pauses. */
  readonly follower?: Handle;
  /** The component has no more use for this run. The run plays on in silence until another run replaces it. */
  abandon(): void;
  /** Abandons this run, and fades it out together with the component's earlier runs. */
  fadeOut(): void;
}

export interface Plan {
  readonly markup: Markup;
  /** The target and the end value. If a changed text has the same goal, its motion starts from where the last run did. */
  readonly goal?: string;
  /** Whether the motion stops, and is stopped by, the other motions on its target that an event begins. */
  readonly rival?: boolean;
  /** Whether a begin event restarts the motion while it runs. */
  readonly replaces?: boolean;
  /** Whether each begin goes the other way. */
  readonly alternates?: boolean;
  /** The weight of a model's clip, which can change while the clip plays. */
  readonly weight?: number;
  /** Likewise, the value of a blend. */
  readonly value?: number | readonly number[];
  /** Finds the targets as they are now, and gives a playable for each; or throws. A timeline or a model's clip has none. */
  parts(stage: Stage): ValueMotion[];
  /** For a timeline: lays it out, and gives its idle handle; or throws. */
  build?(stage: Stage): Handle;
  /**
   * For a model's clip: gives an idle run. `former` is this plan's last run, which is given back unless the entity has
   * another model now. `onDisplaced` hears that another clip has taken the run's layer.
   */
  perform?(former: ClipRun | undefined, onDisplaced: (run: ClipRun) => void): ClipRun;
  /** For a model's clip: places it on a timeline. */
  cue?(timeline: Timeline, at: number): void;
}
