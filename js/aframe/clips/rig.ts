// A model in the engine, for as long as anything plays its clips.
import type { Loose } from '../../host';
import { RigMotion } from '../../three/models/motion';
import { ModelPlayer } from '../../three/models/player';
import type { ClipLike } from '../../three/models/track-bindings';
import type { Entity } from '../aframe';
import { clockOf, type Clock } from '../system';

const rigs = new WeakMap<object, Rig>();

/** Where A-Frame's loaders leave them. */
export const clipsOf = (root?: Loose): ClipLike[] => root?.animations ?? root?.geometry?.animations ?? [];

export class Rig extends ModelPlayer {
  private readonly users = new Set<object>();

  private constructor(readonly el: Entity, root: Loose, private readonly clock: Clock) {
    super(clock.open(), root, clipsOf(root), true, el.object3D);
    clock.use(1);
    rigs.set(root, this);
    this.keep(this, false);
    // Motions that are on its nodes already must find them again, to lie over the clips.
    for (const component of Object.values(el.components)) component!.player?.retarget?.();
  }

  static of(el: Entity, root: Loose): Rig {
    return rigs.get(root) ?? new Rig(el, root, clockOf(el));
  }

  /** The last user may go in the middle of a step, or just ahead of the next one's coming. */
  keep(user: object, uses: boolean): void {
    if (this.users[uses ? 'add' : 'delete'](user), this.users.size) return;
    queueMicrotask(() => {
      if (this.users.size || !this.poseWriter.rig) return;
      this.show();
      this.dispose();
      rigs.delete(this.bindings.root);
      this.clock.use(-1);
    });
  }
}

/** A clock that keeps its rig until it is removed, also by a timeline. */
export class RigUser extends RigMotion {
  declare readonly player: Rig;

  override review(): void {
    super.review();
    this.player.keep(this, !!this.describe());
  }
}
