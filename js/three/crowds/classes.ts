// This package does not import three.js, so a crowd takes the classes that it needs from the model.
import { InbetweenError } from '../../engine/errors';
import type { Loose } from '../../host';

type Class = new (...given: unknown[]) => Loose;

export type Classes = Record<'Object3D' | 'Mesh' | 'Skeleton' | 'DataTexture' | 'BufferAttribute' | 'Matrix4' | 'Vector3' | 'Box3' | 'Sphere', Class>;

/** The first class in an object's ancestry that has this method. */
function definerOf(object: Loose, method: string): Class {
  let prototype = object;
  while (Object.getPrototypeOf(prototype)[method]) prototype = Object.getPrototypeOf(prototype);
  return prototype.constructor as Class;
}

export function classesOf(root: Loose): Classes {
  let skinned: Loose | undefined;
  root.traverseVisible((object: Loose) => (skinned ??= object.isMesh && object.skeleton ? object : undefined));
  if (!skinned) throw new InbetweenError('argument', 'a crowd needs a model with a skinned mesh');
  if (!skinned.skeleton.computeBoneTexture) throw new InbetweenError('unsupported', 'a crowd needs three.js r129 or later');
  const Mesh = definerOf(skinned, 'updateMorphTargets');
  const Skeleton = definerOf(skinned.skeleton, 'computeBoneTexture');
  const { geometry, matrix, position } = new Mesh();
  geometry.setIndex([0]).computeBoundingBox();
  geometry.computeBoundingSphere();
  return {
    Object3D: definerOf(skinned, 'traverse'),
    Mesh,
    Skeleton,
    DataTexture: new Skeleton([]).computeBoneTexture().boneTexture.constructor,
    BufferAttribute: definerOf(geometry.index, 'setXYZ'),
    Matrix4: matrix.constructor,
    Vector3: position.constructor,
    Box3: geometry.boundingBox.constructor,
    Sphere: geometry.boundingSphere.constructor,
  };
}
