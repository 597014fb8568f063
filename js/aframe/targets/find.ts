// Finds what a `keyframes` attribute, or a tween's channel, moves on an entity.
import { InbetweenError } from '../../engine/errors';
import { Channel, Type, WIDTHS } from '../../engine/exports';
import type { Spec } from '../../engine/spec';
import { PropertyBinding, holderOf, namesIn, plainBinding, type Loose } from '../../host';
import { finder } from '../../three/objects/finder';
import { expandPath } from '../../three/objects/paths';
import { TextureTarget } from '../../three/objects/textures';
import { aframe, type Entity, type HostComponent } from '../aframe';
import { vectorAsColor } from './colors';
import { awaitsModel, materialsOf, Missing, nodeOf } from './models';
import { propertyBinding } from './properties';
import { TRANSFORMS, transformBinding } from './transforms';

/**
 * The value type for each A-Frame schema type. For other schema types, such as `string`, the motion's values decide.
 */
const TYPES: Record<string, Type | undefined> = {
  number: Type.Number, int: Type.Number, time: Type.Number, boolean: Type.Boolean, color: Type.Color,
  vec2: Type.Vec2, vec3: Type.Vec3, vec4: Type.Vec4,
};

export const RAW_PATH = /^(object3D|object3DMap|components)\./;
const OF_MATERIALS = /^(?:material\.)?(color|emissive|emissiveIntensity|opacity|metalness|roughness|offset|repeat)$/;

/**
 * Parses the motion's text for a target of this type, and returns the type of its values. Throws if they do not fit.
 */
export type Parse = (type: Type) => Type;

/** The key of `holder` that matches `name`, ignoring case. */
function findKey(holder: object | undefined, name = ''): string | undefined {
  return Object.keys(holder ?? {}).find((key) => key.toLowerCase() === name.toLowerCase());
}

/** The entity's component of that name. A missing one is added, as A-Frame adds a dependency. */
function componentOf(el: Entity, name: string): HostComponent | undefined {
  if (!Object.keys(aframe.components).includes(name.split('__')[0])) return undefined;
  el.initComponent(name, el.attributes.getNamedItem(name)?.value || undefined, true);
  return el.components[name];
}

function refuse(message: string): never {
  throw new InbetweenError('value', `attribute: ${message}`);
}

const nothingAt = (path: string): string => `the target has no number, vector, colour or boolean at "${path}"`;

/** Binds a path into three.js objects, starting at `root`. With `plain`, a number is only stored, as A-Frame stores it. */
function rawBinding(el: Entity, root: Loose, path: string, parse: Parse, plain = false): PropertyBinding {
  const names = namesIn(path);
  const holder = holderOf(root, names);
  const name = names[names.length - 1];
  const isPlain = plain && typeof holder?.[name] === 'number' && !holder.isEuler;
  const binding = holder && (isPlain ? plainBinding : finder.property)(holder, name, false);
  if (!binding) throw new Missing(`attribute: ${nothingAt(path)}`, awaitsModel(el));
  try {
    parse(binding.type);
    return binding;
  } catch (error) {
    if (binding.type !== Type.Vec3) throw error;
    try {
      parse(Type.Color);
    } catch {
      throw error;
    }
    return new PropertyBinding(vectorAsColor(binding.target.owner));
  }
}

/** Binds a component, one of its properties, or a plain attribute. */
function componentBinding(el: Entity, path: string, parse: Parse): PropertyBinding {
  const [first, ...rest] = path.split('.');
  const name = findKey(el.components, first) ?? findKey(aframe.components, first) ?? first;
  const component = componentOf(el, name);
  if (!component) {
    if (!rest.length && el.hasAttribute(name)) return propertyBinding(el, name, undefined, parse(Type.None));
    throw new Missing(`attribute: the entity has no "${first}"`, false);
  }
  let { schema }: Loose = component;
  let property: string | undefined;
  if (typeof schema.type !== 'string') {
    const given = rest.shift() ?? refuse(`name one of the properties of "${name}", as in "${name}.${Object.keys(schema)[0]}"`);
    schema = schema[(property = findKey(schema, given) ?? refuse(`"${name}" has no property "${given}"`))];
  }
  const heldType = TYPES[schema.type] ?? Type.None;
  if (!rest.length) return propertyBinding(el, name, property, parse(heldType));
  const axis = [...'xyzw'].indexOf(rest.join('.').toLowerCase());
  if (axis < 0 || !schema.type.startsWith('vec') || axis >= WIDTHS[heldType]) refuse(`"${path}" is no part of a vector`);
  return propertyBinding(el, name, property, heldType, axis);
}

const mapped = (el: Entity, attribute: string): string => el.mappings?.[findKey(el.mappings, attribute) ?? ''] ?? attribute;

/** Binds what A-Frame's own `animation` would move, which never includes a model's materials. `plain` is as for rawBinding. */
export function entityBinding(el: Entity, attribute: string, parse: Parse, raw = false, plain = true): PropertyBinding {
  const path = mapped(el, attribute);
  const transform = path.toLowerCase().replace(/^object3d\./, '');
  if (TRANSFORMS.includes(transform.split('.')[0])) return transformBinding(el, transform) ?? refuse(nothingAt(transform));
  return raw || RAW_PATH.test(path) ? rawBinding(el, el, path, parse, plain) : componentBinding(el, path, parse);
}

/** The materials of a node, or of the entity's whole model. Empty if the entity has no model. */
function modelMaterials(el: Entity, node: string, what: string): Loose[] {
  if (awaitsModel(el)) throw new Missing(`${what}: the entity's model has not loaded`, true);
  const { mesh } = el.object3DMap;
  return node ? materialsOf(el, nodeOf(el, node)) : mesh && !mesh.geometry ? materialsOf(el, mesh) : [];
}

/** Binds a morph target, by its name, in each mesh of a node or of the entity's whole model. */
function morphBindings(el: Entity, node: string, attribute: string, parse: Parse): PropertyBinding[] {
  const root = node ? nodeOf(el, node) : el.object3DMap.mesh ?? {};
  const paths = expandPath(root, attribute);
  return (paths.length ? paths : [attribute]).map((path) => rawBinding(el, root, path, parse));
}

/** Binds a `keyframes` attribute. A material property on a model gives one binding for each material. */
export function keyframesBindings(el: Entity, node: string, attribute: string, parse: Parse): PropertyBinding[] {
  if (attribute.startsWith('morphTargetInfluences.')) return morphBindings(el, node, attribute, parse);
  const name = OF_MATERIALS.exec(mapped(el, attribute))?.[1];
  const bindings = !name ? [] : modelMaterials(el, node, 'attribute').flatMap((material) =>
    (name === 'offset' || name === 'repeat' ? new PropertyBinding(new TextureTarget(material, name, true)) : finder.property(material, name, true) ?? []));
  if (node) return bindings.length ? bindings : [rawBinding(el, nodeOf(el, node), attribute, parse)];
  if (!bindings.length) return [entityBinding(el, attribute, parse, false, false)];
  return el.components.material?.schema[name!] ? [...bindings, componentBinding(el, `material.${name}`, parse)] : bindings;
}

/** Binds a tween's channel, or the rotation that keyframes drive with `orient`. */
export function channelBinding(el: Entity, node: string, channel: Channel, spec: Spec): PropertyBinding {
  if (channel < Channel.Offset) {
    return node ? finder.channel(nodeOf(el, node), channel, spec) : transformBinding(el, ['position', 'quaternion', 'scale'][channel - Channel.Position])!;
  }
  const material = modelMaterials(el, node, 'mode');
  if (material.length || node) return finder.channel({ material }, channel, spec);
  componentOf(el, 'material');
  return propertyBinding(el, 'material', channel === Channel.Offset ? 'offset' : 'repeat', Type.Vec2);
}
