// The playable of one `crowd.play`: a plain clock, which all the members of the call read.
import { Command } from '../../engine/exports';
import type { MotionOptions } from '../../engine/world';
import { flagsOf, Playable } from '../../host';
import { dropDisposed } from '../models/clip-instance';
import { withArrays } from '../models/exports';
import type { Members } from './members';
import type { CrowdCall } from './options';

export class CrowdClip extends Playable {
  override readonly queuesEnds = true;

  /** `tracks` is the address of a track set. So is `follower`, unless it is 0. */
  constructor(readonly members: Members, private readonly call: CrowdCall, private readonly tracks: number, private readonly follower: number) {
    super(members.stage);
  }

  override get pinned(): boolean {
    const { engine, id } = this.members;
    return !!engine.wasm.crowd_shows(id, this.index, this.generation);
  }

  override prepare(): void {
    if (!this.members.id) dropDisposed(this, 'the crowd');
  }

  open(options: MotionOptions): void {
    const { engine } = this.members;
    const { lists } = this.call;
    const addressOf = (address: number, i: number): number => (lists![i].length ? address : 0);
    const status = lists ? withArrays(engine, lists, (addresses) => this.play(options, ...addresses.map(addressOf))) : this.play(options);
    engine.check(status, 'play');
    this.opened();
  }

  /** `crowd.play` has already replaced the timeline's earlier clips on these members. They come back, and this clip covers them. */
  override joining(timeline: Playable): void {
    const { engine, id } = this.members;
    for (const other of timeline.children) {
      if (!(other instanceof CrowdClip) || other.members !== this.members || other === this) continue;
      if (!engine.wasm.crowd_has_lost_members(id, other.index, other.generation)) continue;
      other.close();
      other.open({ idle: true });
      timeline.place!(other);
    }
  }

  override timelineRefusal(): string | undefined {
    return this.follower ? 'a clip with `then` cannot be added to a timeline; add each clip in turn' : undefined;
  }

  override commanded(command: Command): void {
    const { members } = this;
    if (command === Command.Revert) members.engine.wasm.crowd_take_off(members.id, this.index, this.generation);
    members.changed = true;
  }

  private play(options: MotionOptions, times = 0, speeds = 0, fades = 0): number {
    const { engine, id } = this.members;
    const { first, count, timing: { fade, time, speed, weight, delay, repeat, repeatDelay, yoyo, fill } } = this.call;
    return engine.wasm.crowd_play(
      id, first, count, this.tracks, this.follower, times, speeds, fades, fade, time, speed, weight, delay, repeat, repeatDelay, yoyo, fill, flagsOf(options),
    );
  }
}
