// Draws a crowd. Each mesh is drawn once, instanced, and three.js's own skinning reads every member's palette from one texture.
import { InbetweenError } from '../../engine/errors';
import type { Loose } from '../../host';
import type { Joint } from './shared-skeleton';
import type { TrackBindings } from './track-bindings';

const RGBA_DEPTH_PACKING = 3201;

/** A mesh, and the index of its first joint in a member's palette. A mesh with no skin has a single joint. */
export type CrowdPart = readonly [mesh: Loose, firstJoint: number];

export function findParts({ root, indices }: TrackBindings): { parts: CrowdPart[]; joints: Joint[] } {
  const parts: CrowdPart[] = [];
  const joints: Joint[] = [];
  // Meshes with the same joints share a part of the palette.
  const firstJoints = new Map<string, number>();
  root.traverseVisible((mesh: Loose) => {
    if (!mesh.isMesh) return;
    const { skeleton, bindMatrix } = mesh;
    const meshJoints: Joint[] = skeleton
      ? skeleton.bones.map((bone: Loose, i: number) => [indices.get(bone), skeleton.boneInverses[i].clone().multiply(bindMatrix).elements])
      : [[indices.get(mesh), mesh.matrix.clone().identity().elements]];
    const key = meshJoints.join();
    if (!firstJoints.has(key)) {
      firstJoints.set(key, joints.length);
      joints.push(...meshJoints);
    }
    parts.push([mesh, firstJoints.get(key)!]);
  });
  if (!parts.some(([mesh]) => mesh.skeleton)) throw new InbetweenError('argument', 'a crowd needs a model with a skinned mesh');
  if (joints.some(([node]) => node === undefined)) throw new InbetweenError('argument', "a crowd's bones must be under its root");
  return { parts, joints };
}

/** Makes a material's shader add the offset of its instance's palette, which has `joints` matrices, to each joint index. */
function patch(material: Loose, original: Loose, [mesh, firstJoint]: CrowdPart, joints: number): Loose {
  const offset = `float(gl_InstanceID * ${joints} + ${firstJoint})`;
  const macros = mesh.skeleton
    ? `#define skinIndex (skinIndex + ${offset})\n`
    : `#define skinIndex vec4(${offset})\n#define skinWeight vec4(1, 0, 0, 0)\n`;
  material.onBeforeCompile = (shader: Loose, renderer: unknown) => {
    original.onBeforeCompile?.(shader, renderer);
    shader.vertexShader = macros + shader.vertexShader;
  };
  material.customProgramCacheKey = () => macros + original.customProgramCacheKey?.();
  return material;
}

/** This package does not import three.js, so it makes a shadow material from the base class of a model's own material. */
function shadowMaterial(like: Loose, type: string): Loose {
  let base = like;
  while (Object.getPrototypeOf(base).setValues) base = Object.getPrototypeOf(base);
  return Object.assign(new (base.constructor as new () => Loose)(), { type, [`is${type}`]: true, depthPacking: RGBA_DEPTH_PACKING });
}

export class CrowdMeshes {
  readonly object: Loose;
  readonly texture: Loose;

  /** `pixels` returns the palettes: a square texture of `side` by `side` pixels, each four floats. */
  constructor(parts: readonly CrowdPart[], joints: number, count: number, side: number, pixels: () => Float32Array) {
    const [skinned] = parts.find(([mesh]) => mesh.skeleton)!;
    const skeleton = new skinned.skeleton.constructor([]);
    skeleton.computeBoneTexture();
    Object.assign(skeleton, { boneTextureSize: side, update() {} });
    this.texture = skeleton.boneTexture;
    this.texture.image = { width: side, height: side, get data() { return pixels(); } };

    const Object3D = Object.getPrototypeOf(skinned.skeleton.bones[0].constructor);
    this.object = new Object3D();
    for (const part of parts) {
      const [source] = part;
      const geometry = Object.assign(source.geometry.clone(), { isInstancedBufferGeometry: true, instanceCount: count });
      const materials = [source.material].flat().map((material) => patch(material.clone(), material, part, joints));
      const mesh = new (skinned.constructor as new (...given: unknown[]) => Loose)(geometry, Array.isArray(source.material) ? materials : materials[0]);
      const { name, castShadow, receiveShadow, renderOrder, morphTargetInfluences } = source;
      const [customDepthMaterial, customDistanceMaterial] = ['MeshDepthMaterial', 'MeshDistanceMaterial']
        .map((type) => patch(shadowMaterial(materials[0], type), {}, part, joints));
      geometry.computeBoundingSphere();
      geometry.computeBoundingBox();
      this.object.add(Object.assign(mesh, {
        name, castShadow, receiveShadow, renderOrder, skeleton, customDepthMaterial, customDistanceMaterial,
        morphTargetInfluences: morphTargetInfluences?.slice(),
        // The palettes are in the crowd's own space, and only the GPU knows where a vertex ends up.
        bindMode: 'detached', frustumCulled: false, boundingSphere: geometry.boundingSphere, boundingBox: geometry.boundingBox, raycast() {},
      }));
    }
  }

  dispose(): void {
    this.object.removeFromParent();
    this.texture.dispose();
    for (const { geometry, material, customDepthMaterial, customDistanceMaterial } of this.object.children) {
      for (const each of [geometry, material, customDepthMaterial, customDistanceMaterial].flat()) each.dispose();
    }
  }
}
