// The properties of materials and lights that can be written to three.js as A-Frame itself would, at a
// fraction of the cost of `setAttribute`.
import type { Loose } from '../../host';
import { TextureTarget } from '../../three/objects/textures';
import { aframe, type HostComponent } from '../aframe';

/** `floats` and `components` are as a Target is given them. */
export type Write = (component: HostComponent, floats: Float32Array, components: number) => void;

/** Each has a store of its own, as a store by a name that varies makes garbage of its number. */
const NUMBERS: Record<string, Write> = {
  'material.opacity'({ material, data }, floats) {
    const transparent = data.transparent || floats[0] < 1;
    if (material.transparent !== transparent) material.needsUpdate = true;
    material.transparent = transparent;
    material.opacity = floats[0];
  },
  'material.metalness': ({ material }, floats) => void (material.metalness = floats[0]),
  'material.roughness': ({ material }, floats) => void (material.roughness = floats[0]),
  'material.emissiveIntensity': ({ material }, floats) => void (material.emissiveIntensity = floats[0]),
  'light.intensity': ({ light }, floats) => void (light.intensity = floats[0]),
  'light.distance': ({ light }, floats) => void (light.distance = floats[0]),
  'light.decay': ({ light }, floats) => void (light.decay = floats[0]),
  'light.penumbra': ({ light }, floats) => void (light.penumbra = floats[0]),
  'light.angle': ({ light }, floats) => void (light.angle = (floats[0] * Math.PI) / 180),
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
      // Older A-Frames free only the textures that they made, and this one is a copy.
      material.addEventListener('dispose', () => material.map?.dispose());
    }
    target.write(floats, components);
  };
}

export function directWrite(component: HostComponent, property = ''): Write | undefined {
  const { name, data } = component;
  // A shader of the user's may do anything with its data.
  if (name === 'material' ? !/^(standard|flat|phong)$/.test(data.shader) : name !== 'light') return undefined;
  if (property === 'offset' || property === 'repeat') return textureWrite(property);
  if (/^(color|emissive|groundColor)$/.test(property)) return colorWrite(name, property, keepsLinear(component) ? 4 : 0);
  return NUMBERS[`${name}.${property}`];
}
