// Picking. The engine finds the members whose boxes a ray meets, and three.js's own Mesh.raycast tests their triangles.
import type { Loose } from '../../host';
import { componentOf } from './geometry';
import type { Members } from './members';

/** Moves a vertex's position, or with a `w` of 0 its normal, by the palette at `first` in `floats`. */
function skin(point: Loose, w: number, { attributes: { skinIndex, skinWeight } }: Loose, vertex: number, floats: Float32Array, first: number): Loose {
  const { x, y, z } = point;
  point.set(0, 0, 0);
  for (let slot = 0; slot < 4; slot++) {
    const weight = componentOf(skinWeight, vertex, slot);
    if (!weight) continue;
    const at = first + 16 * skinIndex.array[4 * vertex + slot];
    point.x += weight * (floats[at] * x + floats[at + 4] * y + floats[at + 8] * z + floats[at + 12] * w);
    point.y += weight * (floats[at + 1] * x + floats[at + 5] * y + floats[at + 9] * z + floats[at + 13] * w);
    point.z += weight * (floats[at + 2] * x + floats[at + 6] * y + floats[at + 10] * z + floats[at + 14] * w);
  }
  return point;
}

/** Adds the hits on one member's part. `probe` is a plain mesh at the member's place, and `bounds` are those of its pose. */
function castAtPart(probe: Loose, part: Loose, bounds: object, floats: Float32Array, palette: number, raycaster: Loose, hits: Loose[]): void {
  const { geometry, material, morphTargetInfluences } = part;
  const { getVertexPosition, getVertexAttribute } = Object.getPrototypeOf(probe);
  // three.js asks for a vertex once for each of its triangles.
  const skinned = new Float64Array(3 * geometry.attributes.position.count).fill(NaN);
  const positionOf = (vertex: number, point: Loose): Loose => {
    if (!Number.isNaN(skinned[3 * vertex])) return point.fromArray(skinned, 3 * vertex);
    if (getVertexAttribute) getVertexAttribute.call(probe, 'position', vertex, point);
    else getVertexPosition.call(probe, vertex, point);
    skin(point, 1, geometry, vertex, floats, palette).toArray(skinned, 3 * vertex);
    return point;
  };
  Object.assign(probe, { material, morphTargetInfluences, geometry: Object.create(geometry, Object.getOwnPropertyDescriptors(bounds)) });
  probe.getVertexPosition = positionOf;
  // The earliest releases have no such method, and ask only a skinned mesh to move its vertices.
  if (!getVertexPosition) {
    probe.isSkinnedMesh = true;
    probe.boneTransform = (vertex: number, point: Loose) => skin(point, 1, geometry, vertex, floats, palette);
  }
  // Later releases ask by this method, and for normals too.
  probe.getVertexAttribute = (name: string, vertex: number, target: Loose) => {
    if (name === 'position') return positionOf(vertex, target);
    getVertexAttribute.call(probe, name, vertex, target);
    return name === 'normal' ? skin(target, 0, geometry, vertex, floats, palette) : target;
  };
  probe.raycast(raycaster, hits);
}

/** `parts` are the meshes of the first level, and `space` is the crowd's world matrix. */
export function castRay(members: Members, parts: readonly Loose[], space: Loose, raycaster: Loose, hits: Loose[]): void {
  const { engine, id, classes: { Mesh, Box3, Sphere } } = members;
  const tested = parts.filter(({ layers }) => layers.test(raycaster.layers));
  if (!id || !tested.length) return;
  members.refresh();
  const { origin, direction } = raycaster.ray.clone().applyMatrix4(space.clone().invert());
  const probe = new Mesh();
  const bounds = { boundingBox: new Box3(), boundingSphere: new Sphere() };
  for (let member = -1; (member = engine.wasm.crowd_next_on_ray(id, member + 1, ...origin.toArray(), ...direction.toArray())) >= 0; ) {
    members.readMatrix(member, probe.matrixWorld).premultiply(space);
    engine.wasm.crowd_pose(id, member);
    const results = engine.results(8);
    bounds.boundingBox.setFromArray(results.slice(0, 6)).getBoundingSphere(bounds.boundingSphere);
    for (const part of tested) {
      const own: Loose[] = [];
      castAtPart(probe, part, bounds, engine.f32, results[7] >>> 2, raycaster, own);
      for (const hit of own) hits.push(Object.assign(hit, { object: part, instanceId: member }));
    }
  }
}
