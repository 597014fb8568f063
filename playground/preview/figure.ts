// An object in the A-Frame scene, which takes after its puppet.
import type { Object3D } from 'three';
import { THREE, type Entity } from '../aframe';
import { html } from '../dom';
import { MODEL_SIZE } from '../models/model';
import type { Target } from '../motion/subject';
import { hexOf } from '../numbers';
import { OWN_LIGHT, SHAPES, type ShapeName } from '../scene/cast';
import { hasLight, hasTexture, type Role } from '../scene/score';
import { createShadow } from './drawing';
import { NOSE, turns } from './path';

function attributeValue({ type }: Target, value: readonly number[]): unknown {
  if (type === 'color') return hexOf(value);
  return type === 'boolean' ? !!value[0] : type === 'number' ? value[0] : value.join(' ');
}

/** Marks the place of a model whose file has not been opened. */
function createStandIn(): Object3D {
  const edges = new THREE.EdgesGeometry(new THREE.BoxGeometry(1, MODEL_SIZE, 1).translate(0, MODEL_SIZE / 2, 0));
  return new THREE.LineSegments(edges, new THREE.LineBasicMaterial({ color: SHAPES.model.color }));
}

export class Figure {
  readonly entity: Entity;
  private readonly shadow = createShadow();
  /** It shows which way a box faces. */
  private readonly nose = new THREE.Mesh(new THREE.ConeGeometry(0.24, 0.45), new THREE.MeshStandardMaterial({ color: '#ffe3b3' }));
  private standIn?: Object3D;
  /** The role that the entity has been dressed for. */
  private role?: Role;

  constructor(private readonly shape: ShapeName, scene: Entity) {
    this.entity = scene.appendChild(html('a-entity', { id: shape }) as Entity);
    this.entity.object3D.add(this.nose);
    scene.object3D.add(this.shadow);
  }

  /** Undefined takes it off the stage. `model` is what a model's entity holds, if its file has been opened. */
  draw(role: Role | undefined, model?: Object3D): void {
    const { entity, shadow } = this;
    const { object3D } = entity;
    object3D.visible = shadow.visible = !!role;
    if (!role) return;
    const { object, texture, moved } = role.puppet;
    object3D.position.copy(object.position);
    object3D.quaternion.copy(object.quaternion);
    object3D.scale.copy(object.scale);
    object3D.visible = object.visible;
    shadow.position.copy(object.position).setY(0);
    this.nose.visible = this.shape === 'box' && role.cues.some(({ motion }) => turns(motion));
    if (role.model) object3D.clear().add(model ?? (this.standIn ??= createStandIn()));
    if (role.model || !entity.hasLoaded) return;

    if (role !== this.role) this.dress(role);
    const { material } = entity.getObject3D('mesh');
    for (const target of moved) {
      const { component, property } = target;
      const value = role.puppet.read(target);
      entity.setAttribute(component, property, attributeValue(target, value));
      // A-Frame takes no colour brighter than white.
      if (component === 'material' && (property === 'color' || property === 'emissive')) material[property].setRGB(value[0], value[1], value[2], THREE.SRGBColorSpace);
    }
    const { map } = material;
    if (!map) return;
    map.offset.copy(texture.offset);
    map.repeat.copy(texture.repeat);
    // A-Frame clamps a texture that it does not tile, and a scrolling one must come round again.
    if (map.wrapS !== THREE.RepeatWrapping) Object.assign(map, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, needsUpdate: true });
  }

  /** Undoes what the last role did to the entity. */
  private dress(role: Role): void {
    const { entity, nose, shape } = this;
    const { geometry, color } = SHAPES[shape];
    for (const target of this.role?.puppet.moved ?? []) entity.setAttribute(target.component, target.property, attributeValue(target, target.rest));
    if (!this.role) entity.setAttribute('geometry', { primitive: shape, ...geometry });
    entity.setAttribute('material', { color, src: hasTexture(role) ? '#chevrons' : '' });
    if (hasLight(role)) entity.setAttribute('light', 'type', OWN_LIGHT);
    else entity.removeAttribute('light');

    const forward = role.cues.some(({ motion }) => motion.parsed.properties.orient === '-z') ? -1 : 1;
    nose.position.z = (forward * (NOSE + 0.5)) / 2;
    nose.rotation.x = (forward * Math.PI) / 2;
    this.role = role;
  }
}
