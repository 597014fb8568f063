// Keeps a chain of clips in step with the shared clock. The engine begins each clip by itself, so no one anchor describes a
// chain. Instead, all its clips are slewed alike, and this counts the shared time that the chain has played up to.
import { RigRole } from '../engine/exports';
import type { Handle } from '../host';
import type { ClipInstance } from '../three/models/clip-instance';
import { headOf, successorsOf } from './parts';
import { Slew } from './slew';
import { engineOrderOf } from './state';

/** In ms. A longer step may pass many fades, which are not slewed. */
const LONGEST_SLEWED_STEP = 250;

export class ChainTime {
  /** The shared time that the chain's state stands for. */
  reached = 0;
  /** The engine's order and the length in ms of the run that was playing after the last step. */
  private order = 0;
  private runLength = 0;

  constructor(private readonly handle: Handle) {}

  /** The clip that the chain has come to, unless the chain is over. */
  get current(): ClipInstance | undefined {
    return this.clips.filter((clip) => clip.index >= 0 && clip.role === RigRole.Plays).pop();
  }

  /** The chain's present state stands for this shared time. */
  reset(now: number): void {
    this.reached = now;
    this.order = 0;
  }

  /** Runs after a step of `step` ms, which ended at the shared time `now`. Returns false if the lag is too large to slew. */
  steer(current: ClipInstance, now: number, step: number): boolean {
    const handle = this.handleOf(current);
    const { factor } = Slew.of(handle);
    const order = engineOrderOf(current);
    // A clip begins one fade before the end of the last. A fade is not slewed, so a faster chain begins that clip early.
    const fade = current.settings.fade / current.player.speed.value;
    if (this.order && order !== this.order && fade < this.runLength) this.reached += fade * (factor - 1);
    this.reached += step * factor;
    this.order = order;
    this.runLength = handle.duration / Math.abs(handle.speed * current.player.speed.value);

    const lag = step > LONGEST_SLEWED_STEP && factor !== 1 && this.isCycle ? Infinity : now - this.reached;
    const open = this.clips.filter(({ index }) => index >= 0);
    return open.map((clip) => Slew.of(this.handleOf(clip)).makeUp(lag, step)).every(Boolean);
  }

  get isCycle(): boolean {
    const { next } = this.clips.pop()!;
    return !!next && !next.removed;
  }

  private get clips(): ClipInstance[] {
    const { playable } = this.handle;
    return [headOf(playable)!, ...successorsOf(playable)];
  }

  /** The first clip may be a member of a group. */
  private handleOf(clip: ClipInstance): Handle {
    return clip.handle ?? this.handle;
  }
}
