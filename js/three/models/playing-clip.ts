// What a model's player needs of the playables that are on its rig.
import { State, StatusBit } from '../../engine/exports';
import { statusOf } from '../../engine/world';
import type { Playable } from '../../host';
import type { PlayDef } from './play-def';
import type { ClipLike } from './track-bindings';

/** A clip or a blend whose options have been checked. */
export interface ClipSettings extends PlayDef {
  readonly clips: readonly ClipLike[];
  readonly markerNames: readonly string[];
  readonly rootJoint?: object;
}

export interface PlayingClip extends Playable {
  readonly settings: ClipSettings;
  /** Whether a chain can begin it; and whether a chain may do so within a step, with no further command. */
  readonly follows: boolean;
  readonly mayFollow: boolean;
  /** Whether its chain is still being laid out. */
  readonly isHeld: boolean;
  readonly shows: boolean;
  readonly isInPlay: boolean;
  fadeOut(fade: number): void;
}

export function isRunning(playable: Playable): boolean {
  return (statusOf(playable.stage, playable) & StatusBit.State) === State.Running;
}
