// One run of keyframes that play a clip. It comes onto the model when its delay is over, and always leaves by a fade.
import { Command, EventKind } from '../../engine/exports';
import type { Markup } from '../markup';
import { RigUser } from './rig';

export class Playback extends RigUser {
  /** These are set once it has been made. `others` are the shorter clips that the same `*` names. */
  markup!: Markup;
  others: Playback[] = [];
  /** What plays on until this comes in. */
  previous: Playback | undefined;
  /** Hears that another has taken its layer. Only the longest of several clips has it. */
  replaced: (() => void) | undefined;
  /** The time at which it took a run over from an earlier model, when it needs no fade. */
  resumedAt = NaN;

  private waits = false;
  private seeks = false;
  private dropped = false;

  override command(command: Command, what: string, number = 0): void {
    const { running } = this;
    this.seeks = command === Command.Seek || command === Command.SeekFraction;
    super.command(command, what, number);
    if (this.dropped) return;
    if (command === Command.Stop && (running || this.world.time === this.resumedAt)) this.unfill(0);
    for (const other of this.others) other.command(this.seeks ? Command.Seek : command, what, this.seeks ? this.time : number);
    this.seeks = false;
  }

  override receive(kind: EventKind, index: number): void {
    // One frame may hold the end of its delay and more.
    if (this.waits) this.afterStep();
    if (kind === EventKind.End && !this.running && !this.dropped) this.unfill(this.world.time - this.world.eventTime);
    super.receive(kind, index);
  }

  override afterStep(): void {
    if (!this.waits) return void this.world.steppers.delete(this);
    this.finish();
    this.player.afterStep();
  }

  /** Its component has no more to hear of it. */
  silence(): this {
    this.listeners = this.replaced = undefined;
    return this;
  }

  /** It is freed when it has faded out. */
  override remove(fade = this.fade): void {
    const { el, playing, bindings } = this.player;
    for (const other of this.others) other.remove(fade);
    this.release(fade);
    this.silence();
    this.dropped = true;
    this.waits = false;
    const shows = el.isConnected && bindings.root === el.object3DMap.mesh;
    if (shows && playing.has(this)) return this.fadeOut(fade);
    super.remove();
    if (!shows) for (const other of playing.keys()) if ((other as Playback).dropped) super.remove.call(other);
  }

  override leave(): void {
    if (!this.waits) super.leave();
    if (!this.dropped) return;
    this.free();
    this.review();
  }

  protected override finish(): void {
    const { markup, player } = this;
    if (!markup) return super.finish();
    const { layer, composite, fill } = markup.model!;
    const { time, speed, state, fade } = this;
    const begins = this.enters || this.waits;
    const since = time - Math.max(markup.delay, 0);
    this.waits = begins && state === 'running' && since < 0 && !/^b/.test(fill);
    this.enters = begins && !this.waits && state !== 'idle';
    if (this.waits) this.world.steppers.add(this);
    if (!this.enters) return super.finish();

    const rivals = !this.replaced ? [] : ([...player.playing.keys()] as Playback[]).filter((other) =>
      other !== this && other.replaced && other.markup.model!.layer === layer && other.markup.model!.composite === composite);
    const listeners = rivals.map(({ replaced }) => replaced!);
    this.clips.fade = fade;
    player.backdate(this.seeks || !(since * speed > 0) ? 0 : since / speed, () => {
      super.finish();
      this.release(fade);
      for (const rival of rivals) rival.remove(fade);
    });
    for (const listener of listeners) listener();
  }

  private get fade(): number {
    return this.world.time === this.resumedAt ? 0 : this.markup.model!.fade;
  }

  private release(fade: number): void {
    this.previous?.remove(fade);
    this.previous = undefined;
  }

  /** Its run has been over for `ago` ms. */
  private unfill(ago: number): void {
    if (/^(none|backwards)/.test(this.markup.model!.fill)) this.player.backdate(ago, () => this.fadeOut(this.fade));
  }

  private fadeOut(fade: number): void {
    this.player.stop(this, fade);
    this.moved();
  }
}
