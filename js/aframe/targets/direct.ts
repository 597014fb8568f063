// The properties of materials and lights that can be written to three.js as A-Frame itself would, at a
// fraction of the cost of `setAttribute`.
import type { Loose } from '../../host';
import { TextureTarget } from '../../three/objects/textures';
import { writeColor } from '../../three/objects/values';
import { aframe, type HostComponent } from '../aframe';

/** How a property is written. A step waits mostly on memory, so `write` goes straight to the object that `find` gave. */
export interface Direct {
  /** Its result lasts until the component's next update. Undefined if there is nothing to write to. */
  find(component: HostComponent): Loose | undefined;
  /** `floats` and `components` are the same as in `Target.write`. */
  write(object: Loose, floats: Float32Array, components: number): void;
}

const holderOf = (component: HostComponent): Loose | undefined => (component.name === 'light' ? component.light : component.material);

/** Each property has its own function, because V8 allocates when a number is stored under a computed name. */
const NUMBERS: Record<string, Direct['write'] | undefined> = {
  'material.metalness': (material, floats) => { material.metalness = floats[0]; },
  'material.roughness': (material, floats) => { material.roughness = floats[0]; },
  'material.emissiveIntensity': (material, floats) => { material.emissiveIntensity = floats[0]; },
  'light.intensity': (light, floats) => { light.intensity = floats[0]; },
  'light.distance': (light, floats) => { light.distance = floats[0]; },
  'light.decay': (light, floats) => { light.decay = floats[0]; },
  'light.penumbra': (light, floats) => { light.penumbra = floats[0]; },
  'light.angle': (light, floats) => { light.angle = (floats[0] * Math.PI) / 180; },
};

const OPACITY: Direct = {
  find: (component) => component,
  write(component, floats) {
    const { material } = component;
    const transparent = floats[0] < 1 || component.data.transparent;
    if (material.transparent !== transparent) material.needsUpdate = true;
    material.transparent = transparent;
    material.opacity = floats[0];
  },
};

/** Whether the scene keeps colours as linear RGB, which depends on the release and on its `renderer`. */
function keepsLinear({ el }: HostComponent): boolean {
  const grey = new aframe.THREE.Color(0x808080);
  el.sceneEl.systems.renderer?.applyColorCorrection?.(grey);
  return grey.r < 0.4;
}

const colorWrites: Record<string, Direct | undefined> = {};

/** `at` is 4 for the linear form of the colour, and otherwise 0. All entities share the result, so it stays in the cache. */
function colorWrite(property: string, at: number): Direct {
  return (colorWrites[property + at] ??= {
    find: (component) => holderOf(component)?.[property],
    write: (color, floats) => writeColor(color, floats, at),
  });
}

function textureWrite(property: 'offset' | 'repeat'): Direct {
  let owner: HostComponent | undefined;
  let target: TextureTarget;
  return {
    find(component) {
      if (component === owner) return target;
      const { material } = (owner = component);
      // A-Frame gives each other map an offset and a tiling of its own.
      const main = { get map(): unknown { return component.material.map; }, set map(map) { component.material.map = map; } };
      // Older A-Frame versions dispose only of the textures that they created, and this map is our copy.
      material.addEventListener('dispose', () => material.map?.dispose());
      return (target = new TextureTarget(main, property, true));
    },
    write: (texture, floats, components) => texture.write(floats, components),
  };
}

export function directWrite(component: HostComponent, property = ''): Direct | undefined {
  const { name, data } = component;
  // A custom shader may use its data in any way, so it has to go through `setAttribute`.
  if (name === 'material' ? !/^(standard|flat|phong)$/.test(data.shader) : name !== 'light') return undefined;
  if (property === 'offset' || property === 'repeat') return textureWrite(property);
  if (/^(color|emissive|groundColor)$/.test(property)) return colorWrite(property, keepsLinear(component) ? 4 : 0);
  if (name === 'material' && property === 'opacity') return OPACITY;
  const write = NUMBERS[`${name}.${property}`];
  return write && { find: holderOf, write };
}
