// A plan is what a component's texts say, with the means to make its motion on the targets as they are at the time.
import type { Handle, Stage, Timeline, ValueMotion } from '../host';
import type { Markup } from './markup';

export interface Plan {
  readonly markup: Markup;
  /** The properties that a run is known by: with the same, a changed motion starts from where it last did. */
  readonly goal?: string;
  /** Whether it stops, and is stopped by, the others that an event begins. */
  readonly rival?: boolean;
  /** Whether a begin event starts it over while it runs. */
  readonly replaces?: boolean;
  /** Whether each begin goes the other way. */
  readonly alternates?: boolean;
  /** Finds its targets as they are now, or throws. */
  parts(stage: Stage): ValueMotion[];
  /** For what is more than its parts. It gives an idle motion, or throws. */
  build?(stage: Stage): Handle;
  /**
   * For a model's clip, which has no parts: an idle motion to follow `previous`. With `resumes`, that is of this plan,
   * and is given back unless the model has changed. `replaced` hears that another clip has taken its layer.
   */
  perform?(previous: Handle | undefined, resumes: boolean, replaced: () => void): Handle;
  /** Places such a clip on a timeline. */
  cue?(timeline: Timeline, at: number): void;
}
