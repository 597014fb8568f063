// An entity's model in the engine, for as long as anything plays its clips.
import type { Loose } from '../../host';
import { ModelPlayer } from '../../three/models/player';
import type { ClipLike } from '../../three/models/track-bindings';
import type { Entity } from '../aframe';
import { clockOf, type Clock } from '../system';

/** What plays a rig's clips, or may play them again. */
export interface RigUser {
  readonly needsRig: boolean;
}

const rigs = /* @__PURE__ */ new WeakMap<object, Rig>();

/** A model's clips, where A-Frame's loaders leave them. */
export const clipsOf = (root?: Loose): ClipLike[] => root?.animations ?? root?.geometry?.animations ?? [];

export class Rig extends ModelPlayer {
  readonly users = new Set<RigUser>();
  private checksSoon = false;

  private constructor(readonly el: Entity, root: Loose, private readonly clock: Clock) {
    super(clock.open(), root, clipsOf(root), true, el.object3D);
    clock.use(1);
    rigs.set(root, this);
    this.disposeIfUnused();
  }

  static of(el: Entity, root: Loose): Rig {
    return rigs.get(root) ?? new Rig(el, root, clockOf(el));
  }

  /** The check waits for a microtask, because the last user may go in the middle of a step, or just before the next user comes. */
  disposeIfUnused(): void {
    if (this.checksSoon) return;
    this.checksSoon = true;
    queueMicrotask(() => {
      this.checksSoon = false;
      for (const user of this.users) if (!user.needsRig) this.users.delete(user);
      if (this.users.size || !this.rig) return;
      this.show();
      this.dispose();
      rigs.delete(this.bindings.root);
      this.clock.use(-1);
    });
  }
}
