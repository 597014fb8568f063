// Draws a crowd: each mesh once, instanced, with three.js's own skinning reading every palette from one texture.
import { InbetweenError } from '../../engine/errors';
import type { Loose } from '../../host';
import type { Joint } from './compiled';
import type { Survey } from './survey';

const RGBA_DEPTH_PACKING = 3201;

/** A mesh, and where its joints begin among those of one member. One with no skin has a single joint. */
export type Part = readonly [mesh: Loose, first: number];

export function findParts({ root, indices }: Survey): { parts: Part[]; joints: Joint[] } {
  const parts: Part[] = [];
  const joints: Joint[] = [];
  const firsts = new Map<string, number>();
  root.traverseVisible((mesh: Loose) => {
    if (!mesh.isMesh) return;
    const { skeleton, bindMatrix } = mesh;
    const own: Joint[] = skeleton
      ? skeleton.bones.map((bone: Loose, i: number) => [indices.get(bone), skeleton.boneInverses[i].clone().multiply(bindMatrix).elements])
      : [[indices.get(mesh), mesh.matrix.clone().identity().elements]];
    if (!firsts.has(own.join())) firsts.set(own.join(), joints.push(...own) - own.length);
    parts.push([mesh, firsts.get(own.join())!]);
  });
  if (!parts.some(([mesh]) => mesh.skeleton)) throw new InbetweenError('argument', 'a crowd needs a model with a skinned mesh');
  if (joints.some(([node]) => node === undefined)) throw new InbetweenError('argument', "a crowd's bones must be under its root");
  return { parts, joints };
}

/** Has a material's shader look `joints` further on for each instance. */
function patch(material: Loose, original: Loose, [mesh, first]: Part, joints: number): Loose {
  const offset = `float(gl_InstanceID * ${joints} + ${first})`;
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

/** The shadow materials are not to be had from any object of the model, so they are made from the class that all share. */
function shadowMaterial(like: Loose, type: string): Loose {
  let base = like;
  while (Object.getPrototypeOf(base).setValues) base = Object.getPrototypeOf(base);
  return Object.assign(new (base.constructor as new () => Loose)(), { type, [`is${type}`]: true, depthPacking: RGBA_DEPTH_PACKING });
}

export class CrowdMeshes {
  readonly object: Loose;
  readonly texture: Loose;

  /** `pixels` gives a square of `side` by `side`, each four floats. */
  constructor(parts: readonly Part[], joints: number, count: number, side: number, pixels: () => Float32Array) {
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
