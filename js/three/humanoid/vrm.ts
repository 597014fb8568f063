// What a VRM, or a VRM animation, says about its own bones, whether or not @pixiv/three-vrm has loaded it.
import type { Loose } from '../../host';

/** VRM 0 names the bones of a thumb as it does those of a finger. */
const VRM0_THUMB: Record<string, string> = { ThumbProximal: 'ThumbMetacarpal', ThumbIntermediate: 'ThumbProximal' };

const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'];

/** three-vrm adds a second skeleton under this name, and copies its pose to the real bones at each update. */
export const NORMALIZED_RIG = 'VRMHumanoidRig';
export const NORMALIZED_PREFIX = 'Normalized_';

type StatedBones = [role: string, node: Loose][];

/** A node, and those below it for as long as each has one child. */
function chainFrom(node: Loose | undefined): Loose[] {
  if (!node) return [];
  return node.children.length === 1 ? [node, ...chainFrom(node.children[0])] : [node];
}

/**
 * three-vrm's second skeleton has only the bones in the VRM's map, and siblings are in the order of VRM's list of roles. That
 * gives the role of each bone, except in a hand with fewer than five fingers, which is left to the search.
 */
function rolesInRig(rig: Loose): StatedBones {
  const bones: StatedBones = [];
  const assign = (roles: string[], chain: Loose[], prefix = ''): void => {
    chain.slice(0, roles.length).forEach((node, i) => bones.push([prefix + roles[i], node]));
  };
  const [hips] = rig.children;
  const spine = chainFrom(hips?.children[0]);
  const top = spine.at(-1);
  if (hips?.children.length !== 3 || top?.children.length !== 3) return [];
  assign(['hips', 'spine', 'chest', 'upperChest'], [hips, ...spine]);
  const neck = chainFrom(top.children[0]);
  assign(neck.length > 1 ? ['neck', 'head', 'jaw'] : ['head'], neck);
  const face = neck.at(-1)!.children;
  assign(['leftEye', 'rightEye', 'jaw'], face);

  ['left', 'right'].forEach((side, i) => {
    assign(['UpperLeg', 'LowerLeg', 'Foot', 'Toes'], chainFrom(hips.children[1 + i]), side);
    const arm = chainFrom(top.children[1 + i]);
    assign(['Shoulder', 'UpperArm', 'LowerArm', 'Hand'].slice(arm.length > 3 ? 0 : 1), arm, side);
    const fingers: Loose[] = arm.at(-1)!.children;
    if (fingers.length !== FINGERS.length) return;
    FINGERS.forEach((finger, k) => {
      assign(k ? ['Proximal', 'Intermediate', 'Distal'] : ['Metacarpal', 'Proximal', 'Distal'], chainFrom(fingers[k]), side + finger);
    });
  });
  return bones;
}

/** The roles that a scene from three-vrm shows, each with the real bone that its normalized bone is named after. */
function bonesOfRig(rig: Loose, nodes: readonly Loose[]): StatedBones {
  const byName = new Map<string, Loose>(nodes.filter(({ name }) => name).map((node) => [NORMALIZED_PREFIX + node.name, node]));
  return rolesInRig(rig).flatMap(([role, { name }]) => (byName.has(name) ? [[role, byName.get(name)!]] : []));
}

/** The roles that a loaded glTF, a three-vrm VRM or its scene states, each with its node. */
export function statedBones(model: Loose, nodes: readonly Loose[], normalizedRig: Loose | undefined): StatedBones {
  const rawBones = (model.userData?.vrm ?? model).humanoid?.rawHumanBones;
  if (rawBones) return Object.entries<Loose>(rawBones).map(([role, { node }]) => [role, node]);

  const { json, associations } = model.parser ?? {};
  const { VRMC_vrm: vrm1, VRMC_vrm_animation: animation, VRM: vrm0 } = json?.extensions ?? {};
  const bones = (vrm1 ?? animation ?? vrm0)?.humanoid?.humanBones;
  if (!bones) return normalizedRig ? bonesOfRig(normalizedRig, nodes) : [];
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
