// Which property of an object an `attribute` names.
import { parseValue, type ValueType } from '../../js/index';
import { loadAuthoring } from '../../js/wasm/engine.wasm';
import { AFRAME, type Primitive, type Schema } from '../aframe';
import { SHAPES, type Shape, type ShapeName } from '../scene/cast';

export interface Target {
  readonly component: string;
  /** Of a component that has several. */
  readonly property?: string;
  /** Where only one number of a vector moves. */
  readonly axis?: number;
  /** The whole property's type, and its value at rest. */
  readonly type: ValueType;
  readonly rest: readonly number[];
}

const TYPES = ['number', 'vec2', 'vec3', 'vec4', 'color', 'boolean'];

/** Other components may load files or take over the camera, so the preview leaves them alone. */
function schemasOf(shape: ShapeName): Record<string, Schema> {
  const { components, shaders, geometries } = AFRAME;
  if (shape === 'model') return {};
  return {
    material: { ...components.material.schema, ...shaders.standard.schema },
    geometry: geometries[shape].schema,
    light: components.light.schema,
  };
}

/** Everything that the preview can move on a shape, by each name that A-Frame has for it. */
function listTargets(name: ShapeName): Map<string, Target> {
  const shape: Shape = SHAPES[name];
  const targets = new Map<string, Target>();
  const add = (component: string, property: string | undefined, type: ValueType, value: unknown): void => {
    const text = typeof value === 'object' ? Object.values(value!).join(' ') : String(value);
    const target = { component, property, type, rest: parseValue(text, type).value };
    const path = property ? `${component}.${property}` : component;
    targets.set(path, target);
    if (type === 'euler' || type.startsWith('vec')) target.rest.forEach((_, axis) => targets.set(`${path}.${'xyzw'[axis]}`, { ...target, axis }));
  };
  add('position', undefined, 'vec3', shape.position);
  add('rotation', undefined, 'euler', '0 0 0');
  add('quaternion', undefined, 'quaternion', '0 0 0 1');
  add('scale', undefined, 'vec3', '1 1 1');
  add('visible', undefined, 'boolean', true);
  for (const [path, target] of [...targets]) targets.set(`object3D.${path}`, target);

  const own: Record<string, Record<string, unknown> | undefined> = { material: { color: shape.color }, geometry: shape.geometry };
  for (const [component, schema] of Object.entries(schemasOf(name))) {
    for (const [property, { type, default: usual }] of Object.entries(schema)) {
      if (TYPES.includes(type)) add(component, property, type as ValueType, own[component]?.[property] ?? usual);
    }
  }
  const mappings = name === 'model' ? {} : (document.createElement(`a-${name}`) as Primitive).mappings;
  for (const [short, path] of Object.entries(mappings)) if (targets.has(path)) targets.set(short, targets.get(path)!);
  return targets;
}

const listed: Partial<Record<ShapeName, Map<string, Target>>> = {};
const targetsOf = (shape: ShapeName): Map<string, Target> => (listed[shape] ??= listTargets(shape));

/** Undefined if the preview cannot show it. */
export function findTarget(attribute: string, shape: ShapeName): Target | undefined {
  const wanted = attribute.toLowerCase();
  return [...targetsOf(shape)].find(([name]) => name.toLowerCase() === wanted)?.[1];
}

/** The attribute that a mistyped one was meant to be, if any is near. */
export function spellingOf(attribute: string, shape: ShapeName): string | undefined {
  const engine = loadAuthoring();
  const names = [...targetsOf(shape).keys()];
  return names[engine.withText(`${names.join(' ')}\0${attribute}`, engine.wasm.nearest_word)];
}
