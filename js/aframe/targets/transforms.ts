// Position, rotation, scale and visibility, which are written straight to the entity's Object3D.
import { turnToYXZ } from '../../engine/definitions';
import { findTarget, WIDTHS, type Loose, type Target } from '../../three/host';
import { aframe, type Entity } from '../aframe';
import { mirrorOf, store } from './attributes';

export const TRANSFORMS = ['position', 'rotation', 'scale', 'visible', 'quaternion'];

/** What A-Frame puts in place of a scale of 0, up to 1.5. */
const TINY = 1e-5;

function nonZero(target: Target, scale: Loose): Target {
  const { type, owner, key, mask } = target;
  return {
    type, owner, key, mask,
    read(floats, at) {
      target.read(floats, at);
      for (let i = at; i < at + WIDTHS[type]; i++) if (floats[i] === Math.fround(TINY)) floats[i] = 0;
    },
    write(floats, at) {
      target.write(floats, at, 0);
      scale.x ||= TINY;
      scale.y ||= TINY;
      scale.z ||= TINY;
    },
  };
}

function avoidsZero(): boolean {
  const scale = new aframe.THREE.Vector3();
  aframe.components.scale.Component.prototype.update.call({ data: scale.clone(), el: { object3D: { scale } } });
  return scale.x !== 0;
}

function objectTarget({ object3D }: Entity, path: string): Target {
  const target = findTarget(object3D, path);
  return path.startsWith('scale') && avoidsZero() ? nonZero(target, object3D.scale) : target;
}

function mirror(el: Entity, name: string): void {
  mirrorOf(el, name, () => {
    const target = objectTarget(el, name);
    const floats = new Float32Array(4);
    return {
      catchUp() {
        const component = el.components[name];
        if (component?.data === undefined) return;
        const { data } = component;
        target.read(floats, 0);
        const held = name === 'visible' ? [+data] : [data.x, data.y, data.z];
        if (held.some((part, i) => Math.fround(part) !== floats[i])) store(component, undefined, target.type, floats);
      },
    };
  });
}

/** `path` starts with one of TRANSFORMS. */
export function transformTarget(el: Entity, path: string): Target {
  const name = path.split('.')[0].replace('quaternion', 'rotation');
  const { rotation } = el.object3D;
  // Some releases set the order only once the entity has a `rotation` attribute.
  if (name === 'rotation' && rotation.order === 'XYZ') turnToYXZ(rotation);
  // From 0.9 on, the other three are read from the Object3D, and always set.
  if (name === 'visible' || !aframe.components.position.Component.prototype.isPositionRotationScale) mirror(el, name);
  return objectTarget(el, path);
}
