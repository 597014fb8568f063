// three.js computes a skinned mesh's bounds once, so a clip can carry the skin out of them. This gives the mesh a
// bounding sphere that follows the pose, and that is computed from the palette when the renderer or a ray asks for it.
import type { Loose } from '../../host';
import type { ModelPose } from './model-pose';
import { skinnedMeshPrototypeOf } from './plain-object';
import { MATRIX_BYTES } from './shared-skeleton';
import { castRay, componentOf } from './skin-rays';
import type { Skins } from './skins';

/** The floats in an inb_joint_sphere. */
const SPHERE_FLOATS = 5;

/** What a geometry's bounds are computed from, in the space of a mesh's bind matrix. */
interface Extents {
  /** These are out of date when this list of the geometry's attributes and their versions changes, or the bind matrix does. */
  readonly sources: readonly unknown[];
  readonly bindMatrix: Loose;
  readonly spheres: Float32Array;
  /** The farthest that each morph target moves a vertex. */
  readonly morphReaches: readonly number[];
}

const extentsByGeometry = /* @__PURE__ */ new WeakMap<object, Extents>();

// Each of these makes its vectors from `up`, because a use of the mesh's `position` would hand the mesh back.
function measureJoints({ geometry, bindMatrix, up }: Loose): Float32Array {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const pointsByJoint: Loose[][] = [];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const bound = up.clone().fromBufferAttribute(position, vertex).applyMatrix4(bindMatrix);
    for (let i = 0; i < 4; i++) if (componentOf(skinWeight, vertex, i)) (pointsByJoint[componentOf(skinIndex, vertex, i)] ??= []).push(bound);
  }
  const sphere = geometry.boundingSphere.clone();
  return new Float32Array(pointsByJoint.flatMap((points, joint) => [...sphere.setFromPoints(points).center, sphere.radius, joint]));
}

function measureMorph({ geometry, bindMatrix, up }: Loose, target: Loose): number {
  const [from, to] = [up.clone().set(0, 0, 0), up.clone()];
  let reach = 0;
  for (let vertex = 0; vertex < target.count; vertex++) {
    if (!geometry.morphTargetsRelative) from.fromBufferAttribute(geometry.attributes.position, vertex);
    reach = Math.max(reach, to.fromBufferAttribute(target, vertex).distanceTo(from));
  }
  return reach * bindMatrix.getMaxScaleOnAxis();
}

function extentsOf(mesh: Loose): Extents {
  const { geometry, bindMatrix } = mesh;
  const { position, skinWeight } = geometry.attributes;
  const sources = [position, position.version, skinWeight, skinWeight.version];
  const known = extentsByGeometry.get(geometry);
  if (known?.bindMatrix.equals(bindMatrix) && known.sources.every((source, i) => source === sources[i])) return known;
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const morphReaches = geometry.morphAttributes.position?.map((target: Loose) => measureMorph(mesh, target)) ?? [];
  const extents = { sources, bindMatrix: bindMatrix.clone(), spheres: measureJoints(mesh), morphReaches };
  extentsByGeometry.set(geometry, extents);
  return extents;
}

/** By the prototype of three.js's Sphere: a prototype that reads and writes `bounds.sphere`. */
const livePrototypes = /* @__PURE__ */ new WeakMap<object, object>();

function liveSphere(bounds: SkinBounds, like: Loose): Loose {
  const base = Object.getPrototypeOf(like);
  const accessorFor = (field: string) => ({
    get(this: Loose) { return this.bounds.sphere[field]; },
    set(this: Loose, value: unknown) { this.bounds.sphere[field] = value; },
  });
  if (!livePrototypes.has(base)) livePrototypes.set(base, Object.create(base, { isSphere: { value: true }, center: accessorFor('center'), radius: accessorFor('radius') }));
  return Object.create(livePrototypes.get(base)!, { bounds: { value: bounds } });
}

/** The skeleton's own `boneMatrices` must keep the last frame's palette, which motion vectors need. */
function computePalette(skeleton: Loose): Float32Array {
  const boneMatrices = new Float32Array(16 * skeleton.bones.length);
  Object.getPrototypeOf(skeleton).update.call({ bones: skeleton.bones, boneInverses: skeleton.boneInverses, boneMatrices, boneTexture: null });
  return boneMatrices;
}

export class SkinBounds {
  private isCurrent = false;
  private readonly computed: Loose;
  /** The mesh's own methods, and the methods that wrap them. */
  private readonly originals: Loose;
  private readonly wrappers: Loose;

  /** Before r151 a skinned mesh has no bounds of its own. Another model may have given it these already. */
  static suits({ isSkinnedMesh, boundingSphere, skeleton, geometry }: Loose): boolean {
    return isSkinnedMesh && boundingSphere !== undefined && !boundingSphere?.bounds && skeleton && geometry.attributes.skinWeight?.count > 0;
  }

  constructor(private readonly mesh: Loose, private readonly writer: ModelPose & { readonly skins: Skins | undefined }) {
    const { geometry, updateMatrixWorld, raycast } = mesh;
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    this.computed = geometry.boundingSphere.clone();
    this.originals = { updateMatrixWorld, raycast };
    this.wrappers = {
      updateMatrixWorld: (force?: boolean) => {
        this.isCurrent = false;
        updateMatrixWorld.call(mesh, force);
      },
      raycast: (...given: unknown[]) => castRay(mesh, raycast, given, () => this.copyPalette()),
    };
    if (updateMatrixWorld === skinnedMeshPrototypeOf(mesh).updateMatrixWorld) this.wrappers.updateMatrixWorld.plainSkin = this;
    Object.assign(mesh, this.wrappers, { boundingSphere: liveSphere(this, this.computed) });
  }

  get sphere(): Loose {
    if (!this.isCurrent) this.compute();
    return this.computed;
  }

  /** The engine has computed the world matrix of a mesh that it keeps. This does the rest of SkinnedMesh's update. */
  placed(): void {
    const { bindMatrixInverse, matrixWorld } = this.mesh;
    this.isCurrent = false;
    bindMatrixInverse.copy(matrixWorld).invert();
  }

  /** Leaves the mesh with an ordinary sphere. If no sphere has been asked for since the last update, three.js computes one. */
  release(): void {
    const { mesh, wrappers } = this;
    if (mesh.boundingSphere?.bounds === this) mesh.boundingSphere = this.isCurrent ? this.computed : null;
    this.isCurrent = true;
    for (const name in wrappers) if (mesh[name] === wrappers[name]) mesh[name] = this.originals[name];
  }

  private copyPalette(): Float32Array {
    const { mesh: { skeleton }, writer: { engine, skins } } = this;
    const at = (skins?.addressOfPalette(skeleton) ?? 0) >>> 2;
    return at ? engine.f32.slice(at, at + 16 * skeleton.bones.length) : computePalette(skeleton);
  }

  private compute(): void {
    const { mesh, computed, writer: { engine, skins } } = this;
    const { skeleton, morphTargetInfluences } = mesh;
    this.isCurrent = true;
    const { spheres, morphReaches } = extentsOf(mesh);
    if (!spheres.length) return;
    let padding = 0;
    for (let i = 0; i < morphReaches.length; i++) padding += morphReaches[i] * Math.abs(morphTargetInfluences?.[i] ?? 0);

    let palette = skins?.addressOfPalette(skeleton);
    const boneMatrices = palette ? undefined : computePalette(skeleton);
    const block = engine.allocate(spheres.byteLength + (palette ? 0 : MATRIX_BYTES * skeleton.bones.length));
    const { f32, poseAt } = engine;
    palette ||= block + spheres.byteLength;
    f32.set(spheres, block >>> 2);
    if (boneMatrices) f32.set(boneMatrices, palette >>> 2);
    engine.wasm.palette_bounds(palette, block, spheres.length / SPHERE_FLOATS, padding);
    engine.wasm.release(block);
    computed.center.fromArray(f32, poseAt);
    computed.radius = f32[poseAt + 3];
    computed.applyMatrix4(mesh.bindMatrixInverse);
  }
}
