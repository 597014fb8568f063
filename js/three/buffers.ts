// The buffers of an InstancedMesh, moved to wasm memory, where the engine can write them.
import type { Engine } from '../engine/engine';
import { InbetweenError } from '../engine/errors';
import { keepsLinear } from '../engine/values';
import type { Loose } from '../host';

const DYNAMIC_DRAW_USAGE = 35048;

/** Several meshes may have one attribute. */
const shared = new WeakMap<object, SharedBuffer>();

export class SharedBuffer {
  readonly address: number;
  /** Whether the attribute has its own array, which each change is copied to. */
  copies = false;
  private own: Float32Array;
  private cached = new Float32Array();
  private users = 0;

  private constructor(private readonly engine: Engine, readonly attribute: Loose) {
    this.own = attribute.array as Float32Array;
    this.address = engine.allocate(this.own.byteLength);
    this.view.set(this.own);
    Object.defineProperty(attribute, 'array', {
      get: () => (this.copies ? this.own : this.view),
      set: (array: Float32Array) => this.replace(array),
    });
    attribute.usage = DYNAMIC_DRAW_USAGE;
    shared.set(attribute, this);
  }

  static of(engine: Engine, attribute: Loose): SharedBuffer {
    const buffer = shared.get(attribute) ?? new SharedBuffer(engine, attribute);
    buffer.users++;
    return buffer;
  }

  /** Its address, with whatever the host has written. */
  read(): number {
    if (this.copies) this.view.set(this.own);
    return this.address;
  }

  publish(): void {
    if (this.copies) this.own.set(this.view);
    this.attribute.needsUpdate = true;
  }

  startCopying(): void {
    if (this.copies) return;
    this.copies = true;
    this.publish();
  }

  /** The last user gives the attribute its own array back, with the present numbers. */
  release(): void {
    if (--this.users) return;
    if (!this.copies) this.own.set(this.view);
    Object.defineProperty(this.attribute, 'array', { value: this.own, writable: true });
    shared.delete(this.attribute);
    this.engine.wasm.release(this.address);
  }

  /** Growing the memory empties it, at a time that three.js cannot know of, so each use looks. */
  private get view(): Float32Array {
    const at = this.address >>> 2;
    return this.cached.length ? this.cached : (this.cached = this.engine.sync().f32.subarray(at, at + this.own.length) as typeof this.cached);
  }

  private replace(array: Float32Array): void {
    if (array === this.attribute.array) return;
    if (array?.length !== this.own.length) throw new InbetweenError('argument', `the array of an animated mesh has to keep its length of ${this.own.length}`);
    this.own = array;
    this.copies = true;
    this.read();
  }
}

/** A material of the mesh's own three.js that is sure to have a colour: the one that a plain Mesh starts with. */
function defaultMaterial(mesh: Loose): Loose {
  let meshes = mesh;
  while (Object.getPrototypeOf(meshes).updateMorphTargets) meshes = Object.getPrototypeOf(meshes);
  return new (meshes.constructor as new () => Loose)().material;
}

export class MeshBuffers {
  readonly matrices: SharedBuffer;
  colors: SharedBuffer | undefined = undefined;
  private drawnByWebGPU = false;
  /** Whether a renderer may have built its shaders for the mesh with no colours. */
  private lateColors = false;
  private probe: object | undefined = undefined;
  private unwatch: () => void;

  constructor(private readonly engine: Engine, private readonly mesh: Loose) {
    this.matrices = SharedBuffer.of(engine, mesh.instanceMatrix);
    // WebGPURenderer keeps the first array that it sees, so it must not see one that can be emptied.
    let own: Loose, watched: unknown, watching = true;
    const watch = (callback: Loose): void => {
      own = callback;
      watched = (renderer: Loose, ...rest: unknown[]) => (watching && renderer?.backend && this.keepArrays(), callback.call(mesh, renderer, ...rest));
    };
    watch(mesh.onBeforeRender);
    Object.defineProperty(mesh, 'onBeforeRender', { configurable: true, get: () => watched, set: watch });
    this.unwatch = () => {
      Object.defineProperty(mesh, 'onBeforeRender', { value: own, writable: true });
      watching = false;
    };
  }

  /** Whether `setColorAt` stores linear light, which depends on the release and its settings. */
  get linear(): boolean {
    return keepsLinear((this.probe ??= defaultMaterial(this.mesh).color));
  }

  shareColors(): SharedBuffer {
    const { mesh } = this;
    if (this.colors) return this.colors;
    if (!mesh.setColorAt) throw new InbetweenError('unsupported', 'this three.js has no instance colours');
    const { constructor: Attribute, count } = mesh.instanceMatrix;
    const colors = (this.colors = SharedBuffer.of(this.engine, mesh.instanceColor ?? new Attribute(new Float32Array(3 * count).fill(1), 3)));
    this.lateColors = !mesh.instanceColor;
    mesh.instanceColor = colors.attribute;
    if (this.drawnByWebGPU) colors.startCopying();
    for (const material of [mesh.material].flat()) material.needsUpdate = true;
    return colors;
  }

  /** After a step, and so outside any drawing. Older WebGPURenderers build again only for a material that they forget. */
  settle(): void {
    if (!this.lateColors || !this.drawnByWebGPU) return;
    this.lateColors = false;
    for (const material of [this.mesh.material].flat()) material.dispose();
  }

  dispose(): void {
    this.matrices.release();
    this.colors?.release();
    this.unwatch();
  }

  private keepArrays(): void {
    this.drawnByWebGPU = true;
    this.matrices.startCopying();
    this.colors?.startCopying();
  }
}
