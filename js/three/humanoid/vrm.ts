// What a VRM, or a VRM animation, says about its own bones, whether or not @pixiv/three-vrm has loaded it.
import type { Loose } from '../../host';

/** VRM 0 names the bones of a thumb as it does those of a finger. */
const VRM0_THUMB: Record<string, string> = { ThumbProximal: 'ThumbMetacarpal', ThumbIntermediate: 'ThumbProximal' };

/** three-vrm adds a second skeleton under this name, and copies its pose to the real bones at each update. */
export const NORMALIZED_RIG = 'VRMHumanoidRig';
export const NORMALIZED_PREFIX = 'Normalized_';

/** The roles that a loaded glTF or a three-vrm VRM states, each with its node. */
export function statedBones(model: Loose, nodes: readonly Loose[]): [role: string, node: Loose][] {
  const rawBones = (model.userData?.vrm ?? model).humanoid?.rawHumanBones;
  if (rawBones) return Object.entries<Loose>(rawBones).map(([role, { node }]) => [role, node]);

  const { json, associations } = model.parser ?? {};
  const { VRMC_vrm: vrm1, VRMC_vrm_animation: animation, VRM: vrm0 } = json?.extensions ?? {};
  const bones = (vrm1 ?? animation ?? vrm0)?.humanoid?.humanBones;
  if (!bones) return [];
  const entries: [string, Loose][] = Array.isArray(bones)
    ? bones.map((entry) => [String(entry?.bone).replace(/Thumb\w+/, (name) => VRM0_THUMB[name] ?? name), entry])
    : Object.entries(bones);
  const byIndex = new Map<number, Loose>();
  for (const node of nodes) {
    const place = associations?.get(node);
    byIndex.set(place?.type === 'nodes' ? place.index : place?.nodes, node);
  }
  return entries.flatMap(([role, entry]) => (entry?.node >= 0 && byIndex.has(entry.node) ? [[role, byIndex.get(entry.node)!]] : []));
}
