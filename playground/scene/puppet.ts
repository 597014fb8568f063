// A stand-in for an object, which the engine moves. It needs no WebGL, and can be sought to any time without a render.
import type { Color } from 'three';
import type { InitialPose } from '../../js/index';
import { THREE } from '../aframe';
import type { Reading } from '../motion/reading';
import type { Target } from '../motion/subject';
import { roundTo } from '../numbers';
import { numbersOf, SHAPES, type ShapeName } from './cast';

type Value = number | boolean | Color | { toArray(): unknown[] };

function valueOf({ type, rest }: Target): Value {
  const [x, y, z, w] = rest;
  if (type === 'color') return new THREE.Color().setRGB(x, y, z, THREE.SRGBColorSpace);
  if (rest.length === 1) return type === 'boolean' ? !!x : x;
  return rest.length === 2 ? new THREE.Vector2(x, y) : rest.length === 3 ? new THREE.Vector3(x, y, z) : new THREE.Vector4(x, y, z, w);
}

export class Puppet {
  readonly object = new THREE.Object3D();
  /** Holds `material.offset` and `material.repeat`, which tweens move too. */
  readonly texture = new THREE.Texture();
  /** The other properties of components that are moved, by path. */
  private readonly properties = new Map<string, { target: Target; value: Value }>();

  constructor(shape: ShapeName) {
    this.object.position.fromArray(numbersOf(SHAPES[shape].position));
    this.object.rotation.order = 'YXZ';
  }

  get moved(): Target[] {
    return [...this.properties.values()].map(({ target }) => target);
  }

  /** The object that a motion is played on, and the attribute for keyframes. */
  holderFor({ target, textured }: Reading): [holder: object, attribute?: string] {
    if (!target) return [textured ? this.texture : this.object];
    const [holder, name] = this.find(target);
    return [holder, target.axis === undefined ? name : `${name}.${'xyzw'[target.axis]}`];
  }

  /** The whole property, as keyframes write it: angles in degrees, and colours in sRGB. */
  read(target: Target): number[] {
    const [holder, name] = this.find(target);
    const value = (holder as Record<string, Value>)[name];
    if (typeof value !== 'object') return [Number(value)];
    if (value instanceof THREE.Color) return Object.values(value.getRGB({ r: 0, g: 0, b: 0 }, THREE.SRGBColorSpace));
    const parts = value.toArray().slice(0, target.rest.length) as number[];
    return target.type === 'euler' ? parts.map(THREE.MathUtils.radToDeg) : parts;
  }

  /** Where a motion that began now would start from. */
  initialFor({ target }: Reading): InitialPose {
    const { object, texture } = this;
    const whole = target && this.read(target).map((part) => roundTo(part, 1e-5));
    return {
      position: object.position.toArray(), rotation: object.quaternion.toArray(), scale: object.scale.toArray(),
      offset: texture.offset.toArray(), tiling: texture.repeat.toArray(),
      value: target?.axis === undefined ? whole : [whole![target.axis]],
    };
  }

  private find(target: Target): [holder: object, name: string] {
    const { component, property } = target;
    if (!property) return [this.object, component];
    if (property === 'offset' || property === 'repeat') return [this.texture, property];
    const path = `${component}.${property}`;
    if (!this.properties.has(path)) this.properties.set(path, { target, value: valueOf(target) });
    return [this.properties.get(path)!, 'value'];
  }
}
