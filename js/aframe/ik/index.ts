// `ik-look`, `ik-reach`, `ik-feet` and `ik-follow`.
import { plantFeet } from '../../three/models/ik/feet';
import { lookAt } from '../../three/models/ik/look';
import { reach } from '../../three/models/ik/reach';
import { aframe } from '../aframe';
import { constraintComponent } from './component';
import { follow } from './follow';
import { groundOf } from './ground';
import { SYSTEM, system } from './system';

const TEXT = { default: '' };

export function installIk(): void {
  aframe.registerSystem(SYSTEM, system);

  aframe.registerComponent('ik-look', constraintComponent({
    schema: { target: TEXT, rotation: { default: false }, limit: { default: 70 }, spine: { default: 0.3 }, neck: { default: 0.3 }, head: TEXT },
    inputs: ({ data }, scene) => [scene.find(data.target)],
    start: (rig, { data: { rotation, limit, spine, neck, head } }, [target], options) =>
      lookAt(rig, target, { ...options, rotation, limit, spine, neck, head: head || undefined }),
  }));

  aframe.registerComponent('ik-reach', constraintComponent({
    multiple: true,
    schema: { bone: TEXT, target: TEXT, pole: TEXT, rotation: { default: 'false' }, soften: { default: 0.02 } },
    inputs: ({ data }, scene) => [scene.find(data.target), data.pole ? scene.find(data.pole) : undefined],
    start(rig, { data: { bone, rotation, soften } }, [target, pole], options) {
      const hold = rotation === 'true' || rotation === 'false' ? rotation === 'true' : rotation;
      return reach(rig, bone, target, { ...options, pole, soften, rotation: hold });
    },
  }));

  aframe.registerComponent('ik-feet', constraintComponent({
    schema: { ground: TEXT, step: { default: 1 }, drop: { default: 1 } },
    inputs: ({ data }, scene) => [scene.select(data.ground).length ? scene : undefined],
    start: (rig, { el, data: { ground, step, drop } }, [scene], options) =>
      plantFeet(rig, groundOf(el, () => scene.select(ground), step), { ...options, drop }),
  }));

  aframe.registerComponent('ik-follow', follow);
}
