// Copies the engine's matrices and colours into the buffers of an InstancedMesh, which keeps its own arrays.
import type { Engine } from '../engine/engine';
import { InbetweenError } from '../engine/errors';
import { keepsLinear } from '../engine/values';
import type { Loose } from '../host';

const DYNAMIC_DRAW_USAGE = 35048;

/** Where the components of an attribute's elements are, and the stored number that stands for 1. */
interface ColorLayout {
  array: Float32Array;
  offset: number;
  stride: number;
  count: number;
  unit: number;
}

/** The mesh's present matrix array. Throws if matrices cannot be copied into it. */
export function matricesOf({ instanceMatrix }: Loose): Float32Array {
  const array = instanceMatrix?.array;
  if (array?.[Symbol.toStringTag] === 'Float32Array' && instanceMatrix.itemSize === 16 && !instanceMatrix.data) return array;
  throw new InbetweenError('argument', 'instanceMatrix must be a Float32Array with an itemSize of 16, and not interleaved');
}

/** Throws if the attribute cannot hold colours. */
function colorLayoutOf({ array, itemSize, normalized, data, offset, isFloat16BufferAttribute }: Loose): ColorLayout {
  const type = String(array?.[Symbol.toStringTag]);
  const floats = type.startsWith('Float');
  if (!(itemSize >= 3 && (floats || (normalized && !isFloat16BufferAttribute && /^(Ui|I)nt/.test(type))))) {
    throw new InbetweenError('argument', `instanceColor must be floats or normalised integers with an itemSize of 3 or more, not a ${type} with ${itemSize}`);
  }
  const stride = data ? data.stride : itemSize;
  const unit = floats ? 1 : 2 ** (8 * array.BYTES_PER_ELEMENT - (type[0] === 'I' ? 1 : 0)) - 1;
  return { array, offset: data ? offset : 0, stride, count: Math.floor(array.length / stride), unit };
}

/** A material of the mesh's own three.js that is sure to have a colour: the one that a plain Mesh starts with. */
function defaultMaterial(mesh: Loose): Loose {
  let meshes = mesh;
  while (Object.getPrototypeOf(meshes).updateMorphTargets) meshes = Object.getPrototypeOf(meshes);
  return new (meshes.constructor as new () => Loose)().material;
}

export class MeshBuffers {
  /** The addresses of the engine's copies. `colors` is 0 until a colour is animated. */
  readonly matrices: number;
  colors = 0;
  /** Whether a renderer may have built its shaders for the mesh with no colours. */
  private lateColors = false;
  private probe: object | undefined = undefined;

  constructor(private readonly engine: Engine, private readonly mesh: Loose, private readonly count: number) {
    this.matrices = engine.allocate(64 * count);
    engine.f32.set(matricesOf(mesh), this.matrices >>> 2);
    mesh.instanceMatrix.usage = DYNAMIC_DRAW_USAGE;
  }

  /** Whether `setColorAt` stores linear light, which depends on the release and its settings. */
  get linear(): boolean {
    return keepsLinear((this.probe ??= defaultMaterial(this.mesh).color));
  }

  /** Throws unless the instances before `end` can be given colours. */
  checkColors(end: number): void {
    const { setColorAt, instanceColor } = this.mesh;
    if (!setColorAt) throw new InbetweenError('unsupported', 'this three.js has no instance colours');
    if (instanceColor && colorLayoutOf(instanceColor).count < end) {
      throw new InbetweenError('argument', `instanceColor has no room for instance ${end - 1}`);
    }
  }

  /** Gives the mesh white colours if it has none. */
  openColors(end: number): void {
    const { mesh, count } = this;
    this.checkColors(end);
    this.colors ||= this.engine.allocate(12 * count);
    if (mesh.instanceColor) return;
    mesh.instanceColor = new mesh.instanceMatrix.constructor(new Float32Array(3 * count).fill(1), 3);
    mesh.instanceColor.usage = DYNAMIC_DRAW_USAGE;
    this.lateColors = true;
    for (const material of [mesh.material].flat()) material.needsUpdate = true;
  }

  /** Copies the mesh's colours to the engine, and returns their address. */
  readColors(): number {
    if (!this.mesh.instanceColor) return this.colors;
    const { array, offset, stride, count, unit } = colorLayoutOf(this.mesh.instanceColor);
    const { f32 } = this.engine.sync();
    const floats = 3 * Math.min(count, this.count);
    const at = this.colors >>> 2;
    if (stride === 3 && unit === 1) f32.set(array.subarray(0, floats), at);
    else for (let i = 0; i < floats; i++) f32[at + i] = array[offset + Math.floor(i / 3) * stride + (i % 3)] / unit;
    return this.colors;
  }

  writeColors(): void {
    if (!this.mesh.instanceColor) return;
    const { array, offset, stride, count, unit } = colorLayoutOf(this.mesh.instanceColor);
    const colors = this.view(this.colors, 3 * Math.min(count, this.count));
    if (stride === 3 && unit === 1) {
      array.set(colors);
    } else {
      colors.forEach((value, i) => {
        array[offset + Math.floor(i / 3) * stride + (i % 3)] = unit === 1 ? value : Math.round(unit * Math.min(Math.max(value, 0), 1));
      });
    }
    this.mesh.instanceColor.needsUpdate = true;
  }

  writeMatrices(): void {
    const array = matricesOf(this.mesh);
    array.set(this.view(this.matrices, Math.min(array.length, 16 * this.count)));
    this.mesh.instanceMatrix.needsUpdate = true;
  }

  /** After a step, and so outside any drawing. Older WebGPURenderers build new shaders only for a disposed material. */
  settle(): void {
    if (!this.lateColors) return;
    this.lateColors = false;
    for (const material of [this.mesh.material].flat()) material.dispose();
  }

  dispose(): void {
    this.engine.wasm.release(this.matrices);
    this.engine.wasm.release(this.colors);
  }

  private view(address: number, length: number): Float32Array {
    return new Float32Array(this.engine.wasm.memory.buffer, address, length);
  }
}
