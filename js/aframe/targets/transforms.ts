// Position, rotation, scale and visibility, which the entity's Object3D holds.
import { Type } from '../../engine/exports';
import { turnToYXZ } from '../../engine/values';
import { PropertyBinding, holderOf, namesIn, type Loose, type Target } from '../../host';
import { finder } from '../../three/objects/finder';
import { aframe, type Entity } from '../aframe';
import { lazyAttributeOf, store } from './attributes';
import { steerLookControls } from './cameras';

export const TRANSFORMS = ['position', 'rotation', 'scale', 'visible', 'quaternion'];

/** A-Frame up to 1.5 replaces a scale of 0 with this. */
const TINY = 1e-5;

function avoidsZero(): boolean {
  const scale = new aframe.THREE.Vector3();
  aframe.components.scale.Component.prototype.update.call({ data: scale.clone(), el: { object3D: { scale } } });
  return scale.x !== 0;
}

function nonZero(scale: Loose): Target {
  return {
    type: Type.Vec3,
    owner: scale,
    key: '',
    read: (floats) => floats.set([scale.x, scale.y, scale.z].map((part) => (part === TINY ? 0 : part))),
    write(floats, components) {
      if (components & 1) scale.x = floats[0] || TINY;
      if (components & 2) scale.y = floats[1] || TINY;
      if (components & 4) scale.z = floats[2] || TINY;
    },
  };
}

/** Visibility seldom changes, so a change goes through `setAttribute`, which keeps the data current and emits its event. */
function visibility(el: Entity): Target {
  const { object3D } = el;
  return {
    type: Type.Boolean,
    owner: object3D,
    key: 'visible',
    read: (floats) => floats.set([+object3D.visible]),
    write(floats) {
      const visible = floats[0] !== 0;
      if (visible !== object3D.visible) el.setAttribute('visible', visible);
      object3D.visible = visible;
    },
  };
}

function objectBinding({ object3D }: Entity, path: string): PropertyBinding | undefined {
  const names = namesIn(path);
  const holder = holderOf(object3D, names);
  const binding = holder && finder.property(holder, names[names.length - 1], false);
  return binding && names[0] === 'scale' && avoidsZero() ? new PropertyBinding(nonZero(object3D.scale), binding.type, binding.components) : binding;
}

function syncOnDemand(el: Entity, name: string): void {
  lazyAttributeOf(el, name, () => {
    const { target } = objectBinding(el, name)!;
    const floats = new Float32Array(4);
    return {
      sync() {
        const component = el.components[name];
        if (component?.data === undefined) return;
        const { data } = component;
        target.read(floats, false);
        const held = name === 'visible' ? [+data] : [data.x, data.y, data.z];
        if (held.some((part, i) => Math.fround(part) !== floats[i])) store(component, undefined, target.type, floats);
      },
    };
  });
}

/** `path` starts with one of TRANSFORMS. */
export function transformBinding(el: Entity, path: string): PropertyBinding | undefined {
  const name = path.split('.')[0].replace('quaternion', 'rotation');
  // From A-Frame 0.9 on, position, rotation and scale are read from the Object3D, so their data cannot go stale.
  if (name === 'visible' || !aframe.components.position.Component.prototype.isPositionRotationScale) syncOnDemand(el, name);
  if (path === 'visible') return new PropertyBinding(visibility(el));
  const binding = objectBinding(el, path);
  if (!binding || name !== 'rotation') return binding;
  return new PropertyBinding(binding.target, binding.type, binding.components, () => {
    const { rotation } = el.object3D;
    // Some releases set the order only once the entity has a `rotation` attribute.
    if (rotation.order === 'XYZ') turnToYXZ(rotation);
    binding.ready?.(binding.target);
    steerLookControls(el);
  });
}
