// A crowd's objects in the scene. Each mesh of each level becomes one mesh that is both skinned and instanced, and that
// draws the members with shared palettes. Its children draw the other batches: exact palettes, and mirrored members.
import { BATCH_EXACT, BATCH_LEVEL, BATCH_MIRRORED } from '../../engine/exports';
import type { Loose } from '../../host';
import { adaptMesh, adaptObject, isBeforeR160 } from './before-r160';
import { CrowdBounds } from './bounds';
import type { Part } from './crowd-skeleton';
import { reverseWinding } from './geometry';
import type { Members } from './members';
import type { Views } from './views';
import { prepareWebGLDraw } from './webgl';
import { prepareWebGPUDraw, recordAttribute } from './webgpu';

/** What a part's first mesh holds for all the part's meshes. */
const PART_PROPERTIES = [
  'name', 'material', 'customDepthMaterial', 'customDistanceMaterial', 'castShadow', 'receiveShadow', 'renderOrder', 'layers',
  'morphTargetInfluences', 'morphTargetDictionary',
];

/** A copy that goes on using the original's `onBeforeCompile`, which `clone` leaves out. */
function copyMaterial(original: Loose): Loose {
  const copy = Object.assign(original.clone(), { onBeforeRender: original.onBeforeRender });
  if (original.defines) copy.defines = { ...original.defines };
  if (original.isNodeMaterial) return copy;
  copy.onBeforeCompile = (shader: Loose, renderer: unknown) => original.onBeforeCompile(shader, renderer);
  copy.customProgramCacheKey = () => original.customProgramCacheKey();
  return copy;
}

function defineAccessor(object: Loose, name: string, get: () => unknown, set: (value: unknown) => void = () => {}): void {
  Object.defineProperty(object, name, { get, set, configurable: true, enumerable: true });
}

export class CrowdMeshes {
  readonly object: Loose;
  /** The first mesh of each part, by level. */
  readonly levels: Loose[][] = [];
  /** The geometries and materials that it has made. */
  private readonly owned: Loose[] = [];
  private hasMirrored = false;
  /** The last camera that the scene was drawn for, other than a shadow's. */
  private viewer: Loose | undefined = undefined;
  private readonly bounds: CrowdBounds;

  constructor(private readonly members: Members, private readonly views: Views) {
    const { Object3D } = members.classes;
    this.bounds = new CrowdBounds(members);
    // Both renderers call an LOD's `update` with the camera, before they look at its children, and never for a shadow.
    const object = (this.object = Object.assign(new Object3D(), { isLOD: true, autoUpdate: true, update: (camera: Loose) => this.beginPass(camera) }));
    object.layers.enableAll();
    if (isBeforeR160(object)) adaptObject(object);
    for (const flag of ['castShadow', 'receiveShadow']) {
      defineAccessor(object, flag, () => this.levels.flat().some((mesh) => mesh[flag]), (value) => this.levels.flat().forEach((mesh) => (mesh[flag] = value)));
    }
  }

  /** Puts a level among the others. A later level has shadows if the first level has any. */
  insertLevel(index: number, parts: readonly Part[]): void {
    const { castShadow, receiveShadow } = this.object;
    const level: Loose[] = [];
    for (const { source, geometry, bindMatrix } of parts) {
      const mesh = this.makeMesh(geometry, bindMatrix, level, 0);
      const materials = [source.material].flat().map(copyMaterial);
      for (const name of PART_PROPERTIES) if (name !== 'layers') mesh[name] = source[name];
      mesh.layers.mask = source.layers.mask;
      mesh.material = Array.isArray(source.material) ? materials : materials[0];
      mesh.morphTargetInfluences = source.morphTargetInfluences?.slice();
      mesh.castShadow ||= castShadow;
      mesh.receiveShadow ||= receiveShadow;
      this.addBatch(mesh, geometry, level, BATCH_EXACT);
      if (this.hasMirrored) this.addMirroredBatches(mesh, level);
      this.owned.push(geometry, ...materials);
      this.object.add(mesh);
      level.push(mesh);
    }
    this.levels.splice(index, 0, level);
  }

  dispose(): void {
    this.object.removeFromParent();
    this.object.traverse((mesh: Loose) => mesh.isMesh && mesh.dispatchEvent({ type: 'dispose' }));
    this.object.clear();
    for (const each of this.owned) each.dispose();
  }

  private makeMesh(geometry: Loose, bindMatrix: Loose, level: Loose[], kind: number): Loose {
    const { classes } = this.members;
    const skeleton = Object.assign(new classes.Skeleton([]), { update() {}, boneTexture: this.views.sharedPalettes });
    /** The draws that have begun. WebGPURenderer draws shadow maps in the middle of a mesh's own draw. */
    const draws: (() => void)[] = [];
    const endDraw = (): void => {
      draws.pop();
      draws.at(-1)?.();
    };
    const beginDraw = (renderer: Loose, camera: Loose, viewer: Loose | undefined, material: Loose): void => {
      const apply = this.prepareDraw(mesh, kind + BATCH_LEVEL * this.levels.indexOf(level), renderer, camera, viewer, material);
      draws.push(apply);
      apply();
    };
    const mesh: Loose = Object.assign(new classes.Mesh(geometry), {
      isSkinnedMesh: true, skeleton, bindMatrix, bindMatrixInverse: new classes.Matrix4(),
      isInstancedMesh: true, count: 0, morphTexture: null,
      instanceMatrix: recordAttribute(classes, 1), instanceColor: new classes.BufferAttribute(new Float32Array(3), 3),
      // Each member is culled, and rays are cast at the crowd's object.
      frustumCulled: false, raycast() {}, computeBoundingBox() {}, computeBoundingSphere() {},
      onBeforeRender: (renderer: Loose, scene: Loose, camera: Loose, _: unknown, material: Loose) => {
        const isShadow = scene.overrideMaterial?.isShadowPassMaterial;
        beginDraw(renderer, camera, isShadow ? (this.viewer ?? camera) : undefined, material);
      },
      onAfterRender: endDraw,
      // WebGPURenderer calls `onBeforeRender` for a shadow too.
      onBeforeShadow: (renderer: Loose, _: unknown, viewer: Loose, camera: Loose, __: unknown, material: Loose) => {
        if (!renderer.backend) beginDraw(renderer, camera, viewer, material);
      },
      onAfterShadow: (renderer: Loose) => renderer.backend || endDraw(),
    });
    defineAccessor(mesh, 'boundingBox', () => this.bounds.measureBox());
    defineAccessor(mesh, 'boundingSphere', () => this.bounds.measureSphere());
    if (isBeforeR160(mesh)) adaptMesh(mesh);
    return mesh;
  }

  private addBatch(first: Loose, geometry: Loose, level: Loose[], kind: number): void {
    const mesh = this.makeMesh(geometry, first.bindMatrix, level, kind);
    for (const name of PART_PROPERTIES) defineAccessor(mesh, name, () => first[name], (value) => (first[name] = value));
    first.add(mesh);
  }

  private addMirroredBatches(first: Loose, level: Loose[]): void {
    const geometry = reverseWinding(first.geometry.clone());
    this.owned.push(geometry);
    for (const kind of [BATCH_MIRRORED, BATCH_MIRRORED + BATCH_EXACT]) this.addBatch(first, geometry, level, kind);
  }

  private beginPass(camera: Loose): void {
    const { members } = this;
    if (!members.id) return;
    this.viewer = camera;
    members.refresh();
    members.engine.wasm.crowd_describe(members.id);
    if (this.hasMirrored || !members.engine.result(3)) return;
    this.hasMirrored = true;
    for (const level of this.levels) for (const mesh of level) this.addMirroredBatches(mesh, level);
    this.object.updateMatrixWorld(true);
  }

  /** Only a shadow has a `viewer`. Returns the function that points the mesh at its batch. */
  private prepareDraw(mesh: Loose, batch: number, renderer: Loose, given: Loose, viewer: Loose | undefined, material: Loose): () => void {
    const { views, members } = this;
    // The user's code may dispose of the crowd in the middle of a pass.
    if (!members.id) return () => (mesh.count = 0);
    // WebGLRenderer draws with each camera of an array in turn. They share one view, so that both eyes see one pose.
    const camera = this.viewer?.cameras?.includes(given) ? this.viewer : given;
    const height = Math.max(renderer.domElement.height, viewer ? 0 : (renderer.getRenderTarget()?.height ?? 0));
    const view = views.viewOf(camera, viewer ?? camera, height, this.object.matrixWorld);
    const palettes = batch >= BATCH_EXACT ? view.palettes.texture : views.sharedPalettes;
    let { instanceMatrix } = mesh;
    if (renderer.backend) instanceMatrix = prepareWebGPUDraw(renderer, mesh, members.classes, view, batch, views.jointCount);
    else prepareWebGLDraw(renderer, mesh, material, view, batch, views.jointCount);
    const count = view.countOf(batch);
    return () => {
      mesh.count = count;
      mesh.instanceMatrix = instanceMatrix;
      mesh.skeleton.boneTexture = palettes;
    };
  }
}
