// The nodes and materials of an entity's model.
import { InbetweenError } from '../../engine/errors';
import { nearestOf } from '../../engine/unknown';
import type { Loose } from '../../host';
import type { Entity } from '../aframe';

/** The error for a target that does not exist now, but may appear later. */
export class Missing extends InbetweenError {
  /** While `modelLoading` is true, the missing target is not yet reported as a mistake. */
  constructor(message: string, readonly modelLoading: boolean) {
    super('value', message);
  }
}

/** The source that last failed to load on each entity. */
const failures = new WeakMap<EventTarget, unknown>();

export function noteFailure({ target, detail }: Event & { detail?: Loose }): void {
  failures.set(target!, detail?.src);
}

/** Whether a component such as gltf-model or obj-model is still loading the entity's mesh. */
export function awaitsModel(el: Entity): boolean {
  return !el.object3DMap.mesh && Object.values(el.components).some((component) => {
    const source = component!.name.endsWith('-model') && (component!.data?.obj ?? component!.data);
    return source && source !== failures.get(el);
  });
}

/** Finds a node of the entity's model by its name in the file, or by the name as three.js sanitised it. */
export function nodeOf(el: Entity, name: string, property = 'node'): Loose {
  const nodes: Loose[] = [];
  el.object3DMap.mesh?.traverse((node: Loose) => node.name && nodes.push(node));
  const sanitized = name.replace(/\s/g, '_').replace(/[[\].:/]/g, '');
  const found = nodes.find((node) => node.name === name || node.userData.name === name) ?? nodes.find((node) => node.name === sanitized);
  if (found) return found;
  const nearest = nearestOf(sanitized, nodes.map((node) => node.name.replace(/[ =]/g, '_')));
  throw new Missing(`${property}: the entity's model has no "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`, awaitsModel(el));
}

/** Maps each material that we copied to the mesh that the copy is for. */
const copies = new WeakMap<object, object>();

/**
 * Copies a material. `clone` alone drops `onBeforeCompile`, and throws if `userData` is not JSON, as with the loader of
 * A-Frame 0.7.
 */
function copyOf(material: Loose): Loose {
  const { userData, onBeforeCompile } = material;
  material.userData = {};
  const copy = material.clone();
  material.userData = userData;
  return Object.assign(copy, { userData: { ...userData }, onBeforeCompile });
}

/**
 * Gives each mesh under `root` its own copies of its materials, and returns the copies. The material of the entity's
 * `material` component is neither copied nor returned.
 */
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
