// The playable of one clip that a `keyframes` component plays.
import { Kind, Type, type Command } from '../../engine/exports';
import { parseText, withSpec } from '../../engine/spec';
import { Group } from '../../host';
import { ClipInstance } from '../../three/models/clip-instance';
import { withPlayDef, type PlayDef } from '../../three/models/play-def';
import type { ClipSettings } from '../../three/models/playing-clip';
import type { Rig, RigUser } from './rig';

export class MarkupClip extends ClipInstance implements RigUser {
  declare readonly player: Rig;
  /** Whether its component has moved on to another run, so that nothing will open this clip again. */
  abandoned = false;

  /** `easedText` is the component's text, if that has an easing or a direction, which a plain clock cannot give. */
  constructor(rig: Rig, settings: ClipSettings, private readonly easedText?: string) {
    super(rig, settings);
    rig.users.add(this);
  }

  get needsRig(): boolean {
    return !this.removed && (this.index >= 0 || !this.abandoned);
  }

  abandon(): void {
    this.abandoned = true;
    this.player.disposeIfUnused();
  }

  protected override addMotion(def: PlayDef): void {
    if (!this.easedText) return super.addMotion(def);
    const { engine, rig, stage } = this.player;
    const status = withSpec(engine, parseText(engine, this.easedText, Kind.Keyframes, Type.None), (spec) =>
      withPlayDef(engine, def, (address) => engine.wasm.rig_play_eased(stage.address, rig, address, spec.address)));
    engine.check(status, 'clip');
    this.opened();
  }

  protected override release(): void {
    super.release();
    this.player.disposeIfUnused();
  }
}

/** The clips that a `*` names. The first is the longest, and gives the markers. */
export class ClipGroup extends Group {
  override readonly eventTypes = this.children[0].eventTypes;

  override commanded(command: Command): void {
    for (const clip of this.children as MarkupClip[]) clip.commanded(command);
  }
}
