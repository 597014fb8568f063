// A direct write leaves a component's data behind: `getAttribute` would show the old value, and a
// `setAttribute` back to it would look like no change. Keeping the data in step would cost time and garbage in
// every frame, so it catches up only when something is about to use it.
import { Type, WIDTHS } from '../../engine/exports';
import { toHex, type Loose } from '../../host';
import { intercept, type Entity, type HostComponent } from '../aframe';

/** An attribute, or one of its properties, that motions write to. */
export interface Mirror {
  /** Brings the component's data up to date. */
  catchUp(): void;
  /** Its value as the text of a primitive's attribute, once a motion has changed it. */
  asMapping?(): string | undefined;
}

/** A value as A-Frame holds it. */
export function toHost(type: Type, floats: Float32Array): unknown {
  if (type === Type.Color) return toHex(floats, 0);
  if (type === Type.Boolean) return floats[0] !== 0;
  if (type === Type.Number) return floats[0];
  return Object.fromEntries([...'xyzw'.slice(0, WIDTHS[type])].map((axis, i) => [axis, floats[i]]));
}

/** Leaves the component as `setAttribute` would, without calling its `update`. */
export function store(component: HostComponent, property: string | undefined, type: Type, floats: Float32Array): void {
  for (const field of ['data', 'oldData', 'attrValue']) {
    const holder: Loose = property ? (component[field] ??= {}) : component;
    holder[property ?? field] = toHost(type, floats);
  }
}

const entities = new WeakMap<Entity, Map<string, Mirror>>();

/** Every way in to an entity's data. Changes to the DOM go through `updateComponent`. */
const METHODS = ['getAttribute', 'setAttribute', 'getDOMAttribute', 'updateComponent', 'removeAttribute', 'mixinUpdate', 'flushToDOM'];

function watch(el: Entity, mirrors: Map<string, Mirror>): void {
  const mapped = (name: string): string | undefined => mirrors.get(el.mappings?.[name] ?? '')?.asMapping?.();
  for (const method of METHODS) {
    intercept(el, method, (original, name) => {
      mirrors.forEach((mirror) => mirror.catchUp());
      return (method === 'getAttribute' ? mapped(name) : undefined) ?? original();
    });
  }
  intercept(el, 'setAttribute', (original, name, value) => {
    original();
    // The DOM still has the value from before the motion, and setting that again is no change to it.
    if (mapped(name) !== undefined) el.setAttribute(...([...el.mappings![name].split('.'), value] as [string, unknown]));
  });
}

/** The entity's one mirror for a path such as `material.color`. */
export function mirrorOf<T extends Mirror>(el: Entity, path: string, create: () => T): T {
  let mirrors = entities.get(el);
  if (!mirrors) {
    entities.set(el, (mirrors = new Map()));
    watch(el, mirrors);
  }
  if (!mirrors.has(path)) mirrors.set(path, create());
  return mirrors.get(path) as T;
}
