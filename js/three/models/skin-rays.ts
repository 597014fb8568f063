// Casts a ray at a skinned mesh. three.js would multiply each vertex by two matrices for each of its bones, and reading
// those matrices would take them from the engine. Here the vertices are skinned by the palette, as the GPU skins them.
import type { Loose } from '../../host';
import { skinnedMeshPrototypeOf } from './plain-object';

export function componentOf(attribute: Loose, vertex: number, component: number): number {
  if (component < 2) return component ? attribute.getY(vertex) : attribute.getX(vertex);
  return component === 2 ? attribute.getZ(vertex) : attribute.getW(vertex);
}

/** Skins a mesh's vertices in one pose. */
class Skinner {
  /** The palette, from the mesh's space and back to it. */
  private readonly matrices: number[] = [];
  private readonly joints: Loose;
  private readonly weights: Loose;
  /** The positions so far, if triangles share them. */
  private readonly known: Float64Array | undefined;

  constructor({ bindMatrix, bindMatrixInverse, geometry: { attributes, index } }: Loose, palette: Float32Array) {
    const matrix = bindMatrix.clone();
    for (let at = 0; at < palette.length; at += 16) matrix.fromArray(palette, at).multiply(bindMatrix).premultiply(bindMatrixInverse).toArray(this.matrices, at);
    this.joints = attributes.skinIndex;
    this.weights = attributes.skinWeight;
    this.known = index ? new Float64Array(3 * attributes.position.count).fill(NaN) : undefined;
  }

  /** `target` is a position, or a Vector4 that is a direction. */
  apply(vertex: number, target: Loose): Loose {
    const { matrices, joints, weights } = this;
    const known = target.isVector3 && this.known;
    if (known && !Number.isNaN(known[3 * vertex])) return target.set(known[3 * vertex], known[3 * vertex + 1], known[3 * vertex + 2]);
    const { x, y, z } = target;
    const w = target.isVector3 ? 1 : target.w;
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (let i = 0; i < 4; i++) {
      const weight = componentOf(weights, vertex, i);
      if (!weight) continue;
      const at = 16 * componentOf(joints, vertex, i);
      sumX += weight * (matrices[at] * x + matrices[at + 4] * y + matrices[at + 8] * z + matrices[at + 12] * w);
      sumY += weight * (matrices[at + 1] * x + matrices[at + 5] * y + matrices[at + 9] * z + matrices[at + 13] * w);
      sumZ += weight * (matrices[at + 2] * x + matrices[at + 6] * y + matrices[at + 10] * z + matrices[at + 14] * w);
    }
    if (known) {
      known[3 * vertex] = sumX;
      known[3 * vertex + 1] = sumY;
      known[3 * vertex + 2] = sumZ;
    }
    target.x = sumX;
    target.y = sumY;
    target.z = sumZ;
    return target;
  }
}

/** `raycast` is the mesh's own method. It is not shown the mesh's box, which three.js caches for one pose. */
export function castRay(mesh: Loose, raycast: (...given: unknown[]) => unknown, given: unknown[], findPalette: () => Float32Array): unknown {
  const { boundingBox, applyBoneTransform } = mesh;
  let skinner: Skinner | undefined;
  mesh.boundingBox = null;
  if (applyBoneTransform === skinnedMeshPrototypeOf(mesh).applyBoneTransform) mesh.applyBoneTransform = (vertex: number, target: Loose) => (skinner ??= new Skinner(mesh, findPalette())).apply(vertex, target);
  try {
    return raycast.apply(mesh, given);
  } finally {
    Object.assign(mesh, { boundingBox, applyBoneTransform });
  }
}
