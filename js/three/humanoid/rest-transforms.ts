// The transforms that nodes have when no clip of ours moves them. A bone that the engine keeps is not read, which would hand it back.
import type { Loose } from '../../host';
import { leftovers } from '../models/rest-pose';
import { skeletons } from '../models/shared-skeleton';
import { TRANSFORM_PARTS } from '../models/track-bindings';

export const TRANSFORM_FLOATS = 12;

function readTransform(node: Loose, floats: Float32Array, at: number): void {
  TRANSFORM_PARTS.forEach((name, i) => {
    node[name].toArray(floats, at + 4 * i);
    for (const [owner, fields, left, rest] of leftovers.get(node) ?? []) {
      if (owner === node[name] && fields.every((field, k) => owner[field] === left[k])) floats.set(rest as number[], at + 4 * i);
    }
  });
}

/** An inb_transform for each of the nodes, the first of which is above the others. */
export function restTransforms(nodes: readonly Loose[]): Float32Array {
  const related = new Set(nodes);
  for (let above = nodes[0].parent; above; above = above.parent) related.add(above);
  const models: [indices: Map<Loose, number>, restPose: Float32Array][] = [];
  for (const { clipsByModel, restPose } of skeletons.values()) {
    for (const { root, indices } of clipsByModel.keys()) if (related.has(root)) models.push([indices, restPose]);
  }

  const floats = new Float32Array(TRANSFORM_FLOATS * nodes.length);
  nodes.forEach((node, i) => {
    const [indices, restPose] = models.find(([held]) => held.has(node)) ?? [];
    const first = TRANSFORM_FLOATS * (indices?.get(node) ?? 0);
    if (restPose) floats.set(restPose.subarray(first, first + TRANSFORM_FLOATS), TRANSFORM_FLOATS * i);
    else readTransform(node, floats, TRANSFORM_FLOATS * i);
  });
  return floats;
}
