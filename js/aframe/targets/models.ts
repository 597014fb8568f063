// The nodes and materials of an entity's model.
import { InbetweenError } from '../../engine/errors';
import { nearestOf } from '../../engine/unknown';
import type { Loose } from '../../host';
import type { Entity } from '../aframe';

/** A target that is not there, and may yet come. */
export class Missing extends InbetweenError {
  /** With `coming`, a model is loading, so it is no fault so far. */
  constructor(message: string, readonly coming: boolean) {
    super('value', message);
  }
}

/** The source that last failed to load on each entity. */
const failures = new WeakMap<EventTarget, unknown>();

export function noteFailure({ target, detail }: Event & { detail?: Loose }): void {
  failures.set(target!, detail?.src);
}

/** Whether a component such as gltf-model or obj-model has yet to give it a mesh. */
export function awaitsModel(el: Entity): boolean {
  return !el.object3DMap.mesh && Object.values(el.components).some((component) => {
    const source = component!.name.endsWith('-model') && (component!.data?.obj ?? component!.data);
    return source && source !== failures.get(el);
  });
}

/** The name as it is in the file, or as three.js has tidied it. */
export function nodeOf(el: Entity, name: string, property = 'node'): Loose {
  const nodes: Loose[] = [];
  el.object3DMap.mesh?.traverse((node: Loose) => node.name && nodes.push(node));
  const tidied = name.replace(/\s/g, '_').replace(/[[\].:/]/g, '');
  const found = nodes.find((node) => node.name === name || node.userData.name === name) ?? nodes.find((node) => node.name === tidied);
  if (found) return found;
  const nearest = nearestOf(tidied, nodes.map((node) => node.name.replace(/[ =]/g, '_')));
  throw new Missing(`${property}: the entity's model has no "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`, awaitsModel(el));
}

/** The mesh that each of our copies was made for. */
const copies = new WeakMap<object, object>();

/** `clone` leaves a patched shader behind, and throws on `userData` that is not JSON, as that of 0.7's loader is. */
function copyOf(material: Loose): Loose {
  const { userData, onBeforeCompile } = material;
  material.userData = {};
  const copy = material.clone();
  material.userData = userData;
  return Object.assign(copy, { userData: { ...userData }, onBeforeCompile });
}

/** The materials of `root` and all under it, each copied for its mesh. The entity's `material` component keeps its own. */
export function materialsOf(el: Entity, root: Loose): Loose[] {
  const kept = el.components.material?.material;
  const materials: Loose[] = [];
  root.traverse((mesh: Loose) => {
    // A-Frame also hands its material to a group, which draws nothing.
    if (!mesh.material || !mesh.geometry) return;
    const own = (material: Loose): Loose => {
      if (material === kept) return material;
      if (copies.get(material) !== mesh) copies.set((material = copyOf(material)), mesh);
      materials.push(material);
      return material;
    };
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(own) : own(mesh.material);
  });
  return materials;
}
