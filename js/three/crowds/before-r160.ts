// What a crowd needs of three.js, and releases before r160 lack: a call before each draw into a shadow map, a bone texture
// that is not square, and bounds that belong to an object.
import type { Loose } from '../../host';

/** The functions that this file has put on scenes and renderers. */
const wrappers = /* @__PURE__ */ new WeakSet<object>();
const crowdMeshes = /* @__PURE__ */ new WeakSet<object>();

export function isBeforeR160(object: Loose): boolean {
  return !Object.getPrototypeOf(object).onBeforeShadow;
}

/** Has the renderer call `onBeforeShadow` and `onAfterShadow` of crowds' meshes. Only a shadow map is drawn with no scene. */
function addShadowCalls(renderer: Loose): void {
  const { renderBufferDirect, shadowMap } = renderer;
  if (wrappers.has(shadowMap)) return;
  wrappers.add(shadowMap);
  const { render } = shadowMap;
  let viewer: Loose;
  shadowMap.render = (lights: unknown, scene: Loose, camera: Loose) => render.call(shadowMap, lights, scene, (viewer = camera));
  renderer.renderBufferDirect = (camera: Loose, scene: Loose | null, geometry: Loose, material: Loose, object: Loose, group: unknown) => {
    const isCrowdShadow = !scene && crowdMeshes.has(object);
    if (isCrowdShadow) object.onBeforeShadow(renderer, object, viewer, camera, geometry, material);
    renderBufferDirect.call(renderer, camera, scene, geometry, material, object, group);
    if (isCrowdShadow) object.onAfterShadow(renderer);
  };
}

/** A scene's `onBeforeRender` is the only call that gives the renderer before the first shadow map is drawn. */
function watchScene(scene: Loose): void {
  const { onBeforeRender } = scene;
  if (wrappers.has(onBeforeRender)) return;
  scene.onBeforeRender = (renderer: Loose, ...given: unknown[]) => {
    addShadowCalls(renderer);
    onBeforeRender.call(scene, renderer, ...given);
  };
  wrappers.add(scene.onBeforeRender);
}

/** A renderer updates the scene's matrices just before it calls the scene's `onBeforeRender`. */
export function adaptObject(object: Loose): void {
  const { updateMatrixWorld } = object;
  object.updateMatrixWorld = (force?: boolean) => {
    object.traverseAncestors((ancestor: Loose) => ancestor.isScene && watchScene(ancestor));
    updateMatrixWorld.call(object, force);
  };
}

export function adaptMesh(mesh: Loose): void {
  crowdMeshes.add(mesh);
  // Before r151, Box3 and Frustum read a geometry's bounds.
  for (const name of ['boundingBox', 'boundingSphere']) Object.defineProperty(mesh.geometry, name, { get: () => mesh[name], set() {}, configurable: true });
}

/** Follows three.js's declarations for skinning, and takes the place of its `getBoneMatrix`. */
export function boneReader(textureWidth: number): string {
  return `mat4 getCrowdBoneMatrix(const in float joint) {
  int texel = 4 * int(joint);
  ivec2 at = ivec2(texel % ${textureWidth}, texel / ${textureWidth});
  mat4 matrix;
  for (int column = 0; column < 4; column++) matrix[column] = texelFetch(boneTexture, at + ivec2(column, 0), 0);
  return matrix;
}
#define getBoneMatrix getCrowdBoneMatrix`;
}
