// A-Frame's shaders, including the text shader, store a colour uniform as a Vector3.
import { Type } from '../../engine/exports';
import { keepsLinear, toSRGB } from '../../engine/values';
import type { Loose, Target } from '../../host';
import { aframe } from '../aframe';

export function vectorAsColor(vector: Loose): Target {
  const convert = keepsLinear(new aframe.THREE.Color());
  const at = convert ? 4 : 0;
  return {
    type: Type.Color,
    owner: vector,
    key: 'color',
    convert,
    read: (floats) => floats.set([vector.x, vector.y, vector.z].map((part) => (convert ? toSRGB(part) : part))),
    write(floats) {
      vector.x = floats[at];
      vector.y = floats[at + 1];
      vector.z = floats[at + 2];
    },
  };
}
