// The ground for `ik-feet`, found by rays.
import type { Loose } from '../../host';
import type { Ground } from '../../three/models/ik/feet';
import { updateWorldMatrix } from '../../three/models/ik/objects';
import { aframe, type Entity } from '../aframe';

/** The highest surface of the entities that `select` gives, from `step` metres above the entity's own origin downwards. */
export function groundOf(el: Entity, select: () => Entity[], step: number): Ground {
  const { Raycaster, Vector3, Matrix3 } = aframe.THREE;
  const raycaster = new Raycaster(new Vector3(), new Vector3(0, -1, 0));
  const normalMatrix = new Matrix3();
  const isOwn = (object: Loose | null): boolean => !!object && (object === el.object3D || isOwn(object.parent));

  return (x, z) => {
    const { origin } = raycaster.ray;
    el.object3D.getWorldPosition(origin);
    origin.set(x, origin.y + step, z);
    // Lines and sprites are hit from afar, and need a camera.
    const meshes: Loose[] = [];
    for (const { object3D } of select()) object3D.traverse((object: Loose) => object.isMesh && !isOwn(object) && meshes.push(object));
    meshes.forEach(updateWorldMatrix);
    const [hit] = raycaster.intersectObjects(meshes, false);
    if (!hit) return undefined;
    const normal = hit.face.normal.clone().applyMatrix3(normalMatrix.getNormalMatrix(hit.object.matrixWorld));
    return { height: hit.point.y, normal: normal.y < 0 ? normal.negate() : normal };
  };
}
