// Finds what a property name, or a tween's channel, moves on a three.js object.
import { Channel, Type } from '../../engine/exports';
import { turnToYXZ } from '../../engine/values';
import { PropertyBinding, plainBinding, type Loose, type Target } from '../../host';
import type { Finder } from '../../host/calls';
import { VectorTarget } from '../../host/targets/plain';
import { expandPath } from './paths';
import { RotationTarget } from './rotations';
import { TextureTarget } from './textures';
import { transformBinding } from './transforms';
import { ColorTarget, holdsRadians, LensTarget, OpacityTarget, RadiansTarget } from './values';

/** Keyframes give Euler angles in order YXZ. Only `to` uses the object's own order. */
function useYXZ({ owner, order }: Target): void {
  if (order !== 'YXZ') turnToYXZ(owner as Parameters<typeof turnToYXZ>[0]);
}

function rotationOf(euler: Loose, holder?: Loose): Target {
  const own = holder?.isObject3D && holder.rotation === euler;
  return new RotationTarget(euler, own ? holder.quaternion : undefined);
}

export function property(holder: Loose, name: string, ownOrder: boolean): PropertyBinding | undefined {
  const value = holder[name];
  if (typeof value === 'number') {
    const axis = name.length === 1 ? 'xyz'.indexOf(name) : -1;
    if (axis >= 0 && holder.isEuler) return PropertyBinding.component(rotationOf(holder), axis);
    if (holder.isCamera && holder.updateProjectionMatrix) return new PropertyBinding(new LensTarget(holder, name, Type.Number));
    if (holdsRadians(holder, name)) return new PropertyBinding(new RadiansTarget(holder, name, Type.Number));
    if (holder.isMaterial && name === 'opacity') return new PropertyBinding(new OpacityTarget(holder, name, Type.Number));
  } else if (value?.isVector3) {
    return new PropertyBinding(new VectorTarget(value, Type.Vec3));
  } else if (value?.isColor) {
    return new PropertyBinding(new ColorTarget(value));
  } else if (value?.isEuler) {
    return new PropertyBinding(rotationOf(value, holder), Type.Euler, 0, ownOrder ? undefined : useYXZ);
  } else if (holder.isObject3D && value && value === holder.quaternion) {
    return new PropertyBinding(rotationOf(holder.rotation, holder), Type.Quaternion);
  }
  return plainBinding(holder, name);
}

export const finder: Finder = {
  property,
  expand: expandPath,

  channel(root, channel, { continuous }) {
    const textured = channel >= Channel.Offset && (root.isTexture || root.isMaterial || root.material);
    if (!textured) return transformBinding(property, root, channel);
    return new PropertyBinding(new TextureTarget(root, channel === Channel.Offset ? 'offset' : 'repeat', continuous));
  },
};
