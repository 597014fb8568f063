// The properties of materials and lights that can be written to three.js as A-Frame itself would, at a
// fraction of the cost of `setAttribute`.
import type { Loose } from '../../host';
import { TextureTarget } from '../../three/objects/textures';
import { aframe, type HostComponent } from '../aframe';

/** `floats` and `components` are the same as in `Target.write`. */
export type Write = (component: HostComponent, floats: Float32Array, components: number) => void;

/** Each property has its own function, because V8 allocates when a number is stored under a computed name. */
const NUMBERS: Record<string, Write> = {
  'material.opacity'({ material, data }, floats) {
    const transparent = data.transparent || floats[0] < 1;
    if (material.transparent !== transparent) material.needsUpdate = true;
    material.transparent = transparent;
    material.opacity = floats[0];
  },
  'material.metalness': ({ material }, floats) => { material.metalness = floats[0]; },
  'material.roughness': ({ material }, floats) => { material.roughness = floats[0]; },
  'material.emissiveIntensity': ({ material }, floats) => { material.emissiveIntensity = floats[0]; },
  'light.intensity': ({ light }, floats) => { light.intensity = floats[0]; },
  'light.distance': ({ light }, floats) => { light.distance = floats[0]; },
  'light.decay': ({ light }, floats) => { light.decay = floats[0]; },
  'light.penumbra': ({ light }, floats) => { light.penumbra = floats[0]; },
  'light.angle': ({ light }, floats) => { light.angle = (floats[0] * Math.PI) / 180; },
};

/** Whether the scene keeps colours as linear RGB, which depends on the release and on its `renderer`. */
function keepsLinear({ el }: HostComponent): boolean {
  const grey = new aframe.THREE.Color(0x808080);
  el.sceneEl.systems.renderer?.applyColorCorrection?.(grey);
  return grey.r < 0.4;
}

function colorWrite(name: string, property: string, at: number): Write {
  return (component, floats) => {
    const color: Loose | undefined = (name === 'light' ? component.light : component.material)[property];
    if (!color) return;
    color.r = floats[at];
    color.g = floats[at + 1];
    color.b = floats[at + 2];
  };
}

function textureWrite(property: 'offset' | 'repeat'): Write {
  let owner: HostComponent | undefined;
  let target: TextureTarget;
  return (component, floats, components) => {
    if (component !== owner) {
      const { material } = (owner = component);
      // A-Frame gives each other map an offset and a tiling of its own.
      const main = { get map(): unknown { return component.material.map; }, set map(map) { component.material.map = map; } };
      target = new TextureTarget(main, property, true);
      // Older A-Frame versions dispose only of the textures that they created, and this map is our copy.
      material.addEventListener('dispose', () => material.map?.dispose());
    }
    target.write(floats, components);
  };
}

export function directWrite(component: HostComponent, property = ''): Write | undefined {
  const { name, data } = component;
  // A custom shader may use its data in any way, so it has to go through `setAttribute`.
  if (name === 'material' ? !/^(standard|flat|phong)$/.test(data.shader) : name !== 'light') return undefined;
  if (property === 'offset' || property === 'repeat') return textureWrite(property);
  if (/^(color|emissive|groundColor)$/.test(property)) return colorWrite(name, property, keepsLinear(component) ? 4 : 0);
  return NUMBERS[`${name}.${property}`];
}
