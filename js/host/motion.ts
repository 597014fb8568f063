// The public types of a handle.
import type { MotionControls } from '../engine/world';
import type { Snapshot } from '../shared/format';

export interface MotionEvent {
  /**
   * `repeat` is for a finite loop, `key` needs `frameEvents`, and `step` is for a sequence. `update` comes after
   * each step in which the motion wrote something.
   */
  type: 'end' | 'repeat' | 'key' | 'step' | 'update';
  motion: Motion;
  /** The cycles that ended, the key that was passed, or the step that began. */
  index: number;
  /** The exact ms on the animator's clock at which the event happened. */
  time: number;
  /** How many occurrences the event stands for. It is above 1 where a long step has folded repeats into one event. */
  count: number;
}

export type Listener = (event: MotionEvent) => void;

export interface Motion extends MotionControls {
  /** True at the end of the present run, or false if the run is stopped, replaced or removed first. It never rejects. */
  readonly finished: Promise<boolean>;
  /** How far the motion is blended with what lies beneath. It can be animated like any number. */
  weight: number;
  /** Starts a run from where the target is, unless a run is in progress. An alternating clip goes the other way. */
  begin(): this;
  /** Starts a new run, even while a run is in progress. */
  restart(): this;
  /** Stops the motion, even if it is over, and restores the values from before it. `restart` plays it again. */
  revert(): this;
  /** The motion's whole state as JSON, for another machine. In a bundle, this and `restore` need `enableSharing()`. */
  snapshot(): Snapshot;
  /** Puts the motion where a snapshot says that it is now. False if the snapshot is no news. Throws if it is malformed. */
  restore(snapshot: unknown): boolean;
  /** Listeners are called at the end of a step, in order of time, when every target has its value. */
  on(type: MotionEvent['type'], listener: Listener): this;
  off(type: MotionEvent['type'], listener: Listener): this;
}
