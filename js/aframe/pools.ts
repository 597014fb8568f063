// A-Frame's `pool` only pauses an entity that is returned to it, and tells the entity nothing. Its motions would go on
// from where they were at its next use, or stay finished.
import type { Loose } from '../host';
import { aframe, type Entity } from './aframe';

/** Has every pool reset the motions of a returned entity and of its descendants. */
export function watchPools(): void {
  const { prototype } = aframe.components.pool.Component;
  const { returnEntity } = prototype;
  prototype.returnEntity = function (this: Loose, el: Entity): unknown {
    const wasInUse = this.usedEls.includes(el);
    const result = returnEntity.call(this, el);
    for (const entity of wasInUse ? [el, ...el.querySelectorAll('*')] : []) {
      for (const component of Object.values((entity as Entity).components ?? {})) component!.recycle?.();
    }
    return result;
  };
}
