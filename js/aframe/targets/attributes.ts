// Writing straight to three.js leaves a component's data stale: `getAttribute` would return the old value, and a
// `setAttribute` back to that value would look like no change. Updating the data in every frame would cost time and
// garbage, so it is updated only when something is about to use it.
import { Type, WIDTHS } from '../../engine/exports';
import { toHex, type Loose } from '../../host';
import { intercept, type Entity, type HostComponent } from '../aframe';

/** An attribute, or one of its properties, whose data is updated on demand. */
export interface LazyAttribute {
  /** Brings the component's data up to date. */
  sync(): void;
  /** The value as the text of a primitive's mapped attribute. Undefined until a motion has written it. */
  asMapping?(): string | undefined;
}

/** Converts floats to the form in which A-Frame stores a value. */
export function toHost(type: Type, floats: Float32Array): unknown {
  if (type === Type.Color) return toHex(floats, 0);
  if (type === Type.Boolean) return floats[0] !== 0;
  if (type === Type.Number) return floats[0];
  return Object.fromEntries([...'xyzw'.slice(0, WIDTHS[type])].map((axis, i) => [axis, floats[i]]));
}

/** Sets the component's data as `setAttribute` would, without calling its `update`. */
export function store(component: HostComponent, property: string | undefined, type: Type, floats: Float32Array): void {
  for (const field of ['data', 'oldData', 'attrValue']) {
    const holder: Loose = property ? (component[field] ??= {}) : component;
    holder[property ?? field] = toHost(type, floats);
  }
}

/** Makes a property of a component's data an accessor that syncs before each read. The result makes it plain again. */
export function syncOnRead(data: Loose, property: string, attribute: LazyAttribute): () => void {
  let value = data[property];
  const get = (): unknown => {
    attribute.sync();
    return value;
  };
  Object.defineProperty(data, property, { get, set: (given) => (value = given), enumerable: true, configurable: true });
  // A-Frame pools data objects, so another entity's motion may have put its own accessor there by then.
  return () => {
    if (Object.getOwnPropertyDescriptor(data, property)?.get === get) Object.defineProperty(data, property, { value, writable: true });
  };
}

const entities = new WeakMap<Entity, Map<string, LazyAttribute>>();

/** Every method that reads or writes an entity's data. Changes to the DOM go through `updateComponent`. */
const METHODS = ['getAttribute', 'setAttribute', 'getDOMAttribute', 'updateComponent', 'removeAttribute', 'mixinUpdate', 'flushToDOM'];

function watch(el: Entity, attributes: Map<string, LazyAttribute>): void {
  const mapped = (name: string): string | undefined => attributes.get(el.mappings?.[name] ?? '')?.asMapping?.();
  for (const method of METHODS) {
    intercept(el, method, (original, name) => {
      attributes.forEach((attribute) => attribute.sync());
      return (method === 'getAttribute' ? mapped(name) : undefined) ?? original();
    });
  }
  intercept(el, 'setAttribute', (original, name, value) => {
    original();
    // The DOM still has the value from before the motion, so setting that value again would be ignored.
    if (mapped(name) !== undefined) el.setAttribute(...([...el.mappings![name].split('.'), value] as [string, unknown]));
  });
}

/** The entity's single LazyAttribute for a path such as `material.color`, created on first use. */
export function lazyAttributeOf<T extends LazyAttribute>(el: Entity, path: string, create: () => T): T {
  let attributes = entities.get(el);
  if (!attributes) {
    entities.set(el, (attributes = new Map()));
    watch(el, attributes);
  }
  if (!attributes.has(path)) attributes.set(path, create());
  return attributes.get(path) as T;
}
