// The geometries that a crowd draws, and the boxes around what each joint moves.
import { InbetweenError } from '../../engine/errors';
import type { Loose } from '../../host';
import type { Classes } from './classes';

const GETTERS = ['getX', 'getY', 'getZ', 'getW'];

/** As an attribute's `getComponent`, which came with r155. */
export function componentOf(attribute: Loose, index: number, component: number): number {
  return attribute[GETTERS[component]](index);
}

/** Calls `visit` for each joint that has any weight at each vertex. */
export function forEachInfluence({ attributes: { skinIndex, skinWeight } }: Loose, visit: (vertex: number, joint: number, slot: number) => void): void {
  for (let vertex = 0; vertex < skinWeight?.count; vertex++) {
    if (skinWeight.getX(vertex)) visit(vertex, skinIndex.getX(vertex), 0);
    if (skinWeight.getY(vertex)) visit(vertex, skinIndex.getY(vertex), 1);
    if (skinWeight.getZ(vertex)) visit(vertex, skinIndex.getZ(vertex), 2);
    if (skinWeight.getW(vertex)) visit(vertex, skinIndex.getW(vertex), 3);
  }
}

/** three.js reverses the winding of a mirrored mesh. It cannot do so for a joint or an instance, so their triangles are reversed. */
export function reverseWinding(geometry: Loose): Loose {
  if (!geometry.index) geometry.setIndex(Array.from({ length: geometry.attributes.position.count }, (_, i) => i));
  const { array } = geometry.index;
  for (let i = 0; i + 2 < array.length; i += 3) [array[i + 1], array[i + 2]] = [array[i + 2], array[i + 1]];
  return geometry;
}

/** Skinning stretches a normal as it does a position. This gives the normals that come out right under a matrix. */
function correctNormals({ BufferAttribute, Vector3 }: Classes, geometry: Loose, matrix: Loose): void {
  const { normal } = geometry.attributes;
  const linear = matrix.clone().setPosition(0, 0, 0);
  const correction = linear.clone().transpose().multiply(linear).invert();
  const { elements } = correction;
  const isUniform = [elements[1], elements[2], elements[6], elements[5] - elements[0], elements[10] - elements[0]].every((part) => Math.abs(part) <= 1e-3 * elements[0]);
  if (!normal || isUniform) return;
  const corrected = new Float32Array(3 * normal.count);
  const vector = new Vector3();
  for (let i = 0; i < normal.count; i++) vector.fromBufferAttribute(normal, i).transformDirection(correction).toArray(corrected, 3 * i);
  geometry.setAttribute('normal', new BufferAttribute(corrected, 3));
}

/** A copy of a mesh's geometry, skinned to the crowd's `joints`. `atRest` is the mesh's matrix in a member. */
export function partGeometry(classes: Classes, mesh: Loose, joints: readonly number[], atRest: Loose): Loose {
  const geometry = mesh.geometry.clone();
  const { count } = geometry.attributes.position;
  const indices = new Uint16Array(4 * count);
  if (mesh.skeleton) {
    forEachInfluence(geometry, (vertex, bone, slot) => {
      if (joints[bone] === undefined) throw new InbetweenError('value', `"${mesh.name}" has a vertex on bone ${bone}, which its skeleton lacks`);
      indices[4 * vertex + slot] = joints[bone];
    });
  } else {
    indices.fill(joints[0]);
    geometry.setAttribute('skinWeight', new classes.BufferAttribute(new Float32Array(4 * count).map((_, i) => +!(i % 4)), 4));
    correctNormals(classes, geometry, atRest);
  }
  geometry.setAttribute('skinIndex', new classes.BufferAttribute(indices, 4));
  return atRest.determinant() < 0 ? reverseWinding(geometry) : geometry;
}

/** For each joint, the low and the high corner of a box. Morph targets count at their present weights. */
export function measureJoints(parts: readonly { source: Loose; geometry: Loose }[], jointCount: number): Float32Array {
  const boxes = new Float32Array(6 * jointCount).map((_, i) => (i % 6 < 3 ? Infinity : -Infinity));
  for (const { source, geometry } of parts) {
    const { position } = geometry.attributes;
    const morphs = (geometry.morphAttributes.position ?? []).map((target: Loose, i: number) => [target, source.morphTargetInfluences?.[i]]).filter(([, weight]: Loose[]) => weight);
    forEachInfluence(geometry, (vertex, joint) => {
      for (let axis = 0; axis < 3; axis++) {
        const unmorphed = componentOf(position, vertex, axis);
        let at = unmorphed;
        for (const [target, weight] of morphs) at += weight * (componentOf(target, vertex, axis) - (geometry.morphTargetsRelative ? 0 : unmorphed));
        if (at < boxes[6 * joint + axis]) boxes[6 * joint + axis] = at;
        if (at > boxes[6 * joint + 3 + axis]) boxes[6 * joint + 3 + axis] = at;
      }
    });
  }
  return boxes;
}
