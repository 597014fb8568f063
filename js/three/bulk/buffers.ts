// The matrix and colour buffers of an InstancedMesh. The user may replace either, so each use looks at them afresh.
import { InbetweenError } from '../../engine/errors';
import { keepsLinear } from '../../engine/values';
import type { Loose } from '../../host';
import { elementCount, typeOf, type Layout } from './attributes';

export const DYNAMIC_DRAW_USAGE = 35048;

/** Throws if the mesh's `instanceMatrix` cannot hold matrices. */
export function matrixLayout({ instanceMatrix }: Loose): Layout {
  if (typeOf(instanceMatrix?.array) !== 'Float32Array' || instanceMatrix.itemSize !== 16 || instanceMatrix.data) {
    throw new InbetweenError('argument', 'instanceMatrix must be a Float32Array with an itemSize of 16, and not interleaved');
  }
  return { array: instanceMatrix.array, offset: 0, stride: 16, width: 16, unit: 1 };
}

/** Throws if the mesh's `instanceColor` cannot hold the colours of the instances before `end`. */
export function colorLayout({ instanceColor }: Loose, end = 0): Layout {
  const { array, itemSize, normalized, data, offset, isFloat16BufferAttribute } = instanceColor;
  const type = typeOf(array);
  const floats = type.startsWith('Float');
  // Older releases keep the bits of half floats in integers.
  const integers = normalized && /^(Ui|I)nt/.test(type) && !isFloat16BufferAttribute;
  if (!(itemSize >= 3 && (floats || integers))) {
    const rule = 'instanceColor must be floats or normalised integers with an itemSize of 3 or more';
    throw new InbetweenError('argument', `${rule}, not a ${type} with ${itemSize}`);
  }
  const valueBits = 8 * array.BYTES_PER_ELEMENT - (type.startsWith('Int') ? 1 : 0);
  const layout = { array, offset: data ? offset : 0, stride: data ? data.stride : itemSize, width: 3, unit: floats ? 1 : 2 ** valueBits - 1 };
  if (elementCount(layout) < end) throw new InbetweenError('argument', `instanceColor has no room for instance ${end - 1}`);
  return layout;
}

export function materialsOf(mesh: Loose): Loose[] {
  return [mesh.material].flat();
}

/** Gives a mesh that has no `instanceColor` a white one. */
export function addColors(mesh: Loose, count: number): void {
  const Attribute = mesh.instanceMatrix.constructor;
  mesh.instanceColor = new Attribute(new Float32Array(3 * count).fill(1), 3);
  mesh.instanceColor.usage = DYNAMIC_DRAW_USAGE;
  for (const material of materialsOf(mesh)) material.needsUpdate = true;
}

const probes = /* @__PURE__ */ new WeakMap<object, object>();

/** Whether the mesh's `setColorAt` stores linear light, which depends on its release of three.js and on the settings. */
export function hasLinearColors(mesh: Loose): boolean {
  if (!mesh.setColorAt) throw new InbetweenError('unsupported', 'this three.js has no instance colours');
  // The mesh's own material may have no colour to test, but the default material of a plain Mesh has one.
  let prototype = mesh;
  while (Object.getPrototypeOf(prototype).updateMorphTargets) prototype = Object.getPrototypeOf(prototype);
  const Mesh = prototype.constructor as new () => Loose;
  if (!probes.has(Mesh)) probes.set(Mesh, new Mesh().material.color);
  return keepsLinear(probes.get(Mesh)!);
}
