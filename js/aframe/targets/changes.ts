// A-Frame emits `componentchanged` when a component's data changes. For a direct write, the event would cost many times
// more than the write, so it is emitted only where something listens. The DOM cannot say where, so this file keeps track.
import type { Loose } from '../../host';
import { aframe, type Entity, type HostComponent } from '../aframe';

const TYPE = 'componentchanged';

/** The nodes that have had a listener. The event does not bubble, so an ancestor hears it only by capturing. */
const listening = new WeakSet<object>();
const capturing = new WeakSet<object>();

/** Rises with each new listener, so that a result of `hearsChanges` can be kept until then. */
export let listenerCount = 0;

export function watchChangeListeners(): void {
  for (const holder of [aframe.ANode.prototype, document, window] as Loose[]) {
    const replaced = Object.getOwnPropertyDescriptor(holder, 'addEventListener')?.value;
    holder.addEventListener = function (this: object | undefined, type: string, listener: unknown, options?: boolean | Loose): void {
      if (type === TYPE) {
        const captures = typeof options === 'object' ? options?.capture : options;
        (captures ? capturing : listening).add(this ?? window);
        listenerCount++;
      }
      // An inherited method is looked up now, as another library may have wrapped it since.
      (replaced ?? Object.getPrototypeOf(holder).addEventListener).call(this, type, listener, options);
    };
  }
}

export function hearsChanges(el: Entity): boolean {
  for (let node: Node | null = el; node; node = node.parentNode) if (capturing.has(node)) return true;
  return listening.has(el) || capturing.has(window);
}

/** Emits the event as this version of A-Frame does. From 0.6 on, that is at most once in 200 ms. */
export function emitChange(component: HostComponent): void {
  const { el, id, name, oldData } = component;
  if (component.throttledEmitComponentChanged) component.throttledEmitComponentChanged(oldData);
  else el.emit(TYPE, { id, name, newData: component.data, oldData }, false);
}
