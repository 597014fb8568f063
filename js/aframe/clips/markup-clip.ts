// The playable of one clip that a `keyframes` component plays.
import { Flag, Type } from '../../engine/exports';
import type { Recipe } from '../../engine/recipe';
import { Group } from '../../host';
import { ClipInstance, type ClipSettings } from '../../three/models/clip-instance';
import { withPlayDef, type PlayDef } from '../../three/models/play-def';
import type { Rig, RigUser } from './rig';

export class MarkupClip extends ClipInstance implements RigUser {
  declare readonly player: Rig;
  /** Whether its component has moved on to another run, so that nothing will open this clip again. */
  abandoned = false;

  /** A clip with an easing or a direction has a `curve`: keyframes that go from 0 to 1, and are its clock. */
  constructor(rig: Rig, settings: ClipSettings, private readonly curve?: Recipe) {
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
    if (!this.curve) return super.addMotion(def);
    const { engine, rig } = this.player;
    const { wasm } = engine;
    const clip = this.curve.build(engine, Type.Number).address;
    wasm.pose_reset();
    const status = wasm.motion_add(this.stage.address, clip, 0, def.speed, Flag.Idle);
    wasm.clip_release(clip);
    engine.check(status, 'speed');
    this.opened();
    engine.check(withPlayDef(engine, def, (address) => wasm.rig_attach(rig, address, this.index, this.generation)), 'clip');
  }

  protected override release(): void {
    super.release();
    this.player.disposeIfUnused();
  }
}

/** The clips that a `*` names. The first is the longest, and gives the markers. */
export class ClipGroup extends Group {
  override readonly eventTypes = this.children[0].eventTypes;

  override commanded(): void {
    for (const clip of this.children as MarkupClip[]) clip.commanded();
  }
}
