// The engine's instances for one InstancedMesh, and the copying of their matrices and colours into its buffers.
import type { Engine } from '../../engine/engine';
import { disposedOf, InbetweenError, spellLimit } from '../../engine/errors';
import { InstanceProperty, MAX_INSTANCE_VALUE, SpanLayout, Status, type FullExports } from '../../engine/exports';
import type { Extension, Loose, Stage } from '../../host';
import { elementCount, ElementWriter, readElements, requestUpload } from './attributes';
import { addColors, colorLayout, DYNAMIC_DRAW_USAGE, materialsOf, matrixLayout } from './buffers';
import { putFloats } from './transition';

const animated = /* @__PURE__ */ new WeakMap<object, AnimatedMesh>();

export class AnimatedMesh implements Extension {
  /** The id of the engine's instances. */
  readonly id: number;
  readonly count: number;
  disposed = false;
  /** Whether a command has changed something that the next step has to write. */
  active = false;
  /** The colours from before any motion on them: as `instanceColor` held them, or white for all. */
  originalColors: Float32Array | undefined = undefined;
  afterRevert: (() => void) | undefined = undefined;
  /** A copy of the bases, which outlasts the engine's instances. */
  private readonly bases: Float32Array;
  private matrices: ElementWriter;
  private colors: ElementWriter | undefined = undefined;
  /** Whether a renderer may have built its shaders for the mesh with no colours. */
  private addedColors = false;

  constructor(readonly engine: Engine<FullExports>, readonly stage: Stage, readonly mesh: Loose) {
    if (animated.has(mesh)) throw new InbetweenError('argument', "the mesh's instances are animated already");
    const layout = matrixLayout(mesh);
    const count = (this.count = Math.floor(layout.array.length / 16));
    this.matrices = new ElementWriter(engine, layout);
    this.bases = new Float32Array(16 * count);
    this.id = engine.wasm.instances_create(stage.enter(), count);
    engine.check(this.id ? Status.Ok : Status.Memory, 'instances');
    try {
      // In older releases a new mesh has matrices of zeros, which would hide every instance.
      if (layout.array.some(Boolean)) this.setBases(0, readElements(layout, 0, count));
      else this.outdate(0, count);
    } catch (error) {
      engine.wasm.instances_destroy(this.id);
      throw error;
    }
    animated.set(mesh, this);
    stage.extensions.add(this);
    mesh.instanceMatrix.usage = DYNAMIC_DRAW_USAGE;
    // three.js measures the bounds once, and would cull the instances that leave them.
    mesh.computeBoundingSphere?.();
    if (mesh.boundingSphere) mesh.boundingSphere.radius = Infinity;
  }

  checkAlive(): void {
    if (this.disposed) throw disposedOf(this.stage.pointer ? "the instances' animation" : 'the animator');
  }

  setBases(first: number, matrices: Float32Array): void {
    const { engine } = this;
    engine.withBlock(matrices.byteLength, (block) => {
      engine.f32.set(matrices, block >>> 2);
      const status = engine.wasm.instances_set_bases(this.id, first, matrices.length / 16, block);
      engine.check(status, 'base matrix', `its numbers are finite, and within ${spellLimit(MAX_INSTANCE_VALUE)}`);
    });
    this.bases.set(matrices, 16 * first);
  }

  /** Has the next step write these instances' matrices. */
  outdate(first: number, end: number): void {
    this.engine.wasm.instances_flag_matrices(this.id, first, end);
    this.active = true;
  }

  /** The id of the engine's array for a property. */
  arrayOf(property: InstanceProperty): number {
    const array = this.engine.wasm.instances_array(this.id, property);
    this.engine.check(array ? Status.Ok : Status.Memory, 'instances');
    return array;
  }

  /** Tells the engine the mesh's colours, which the user may have set. Throws if these instances cannot have colours. */
  readColors(first: number, count: number): void {
    const { engine, mesh } = this;
    if (!mesh.instanceColor) {
      this.originalColors ??= new Float32Array(3).fill(1);
      return;
    }
    const layout = colorLayout(mesh, first + count);
    const colors = readElements(layout, first, count);
    this.originalColors ??= readElements(layout, 0, Math.min(this.count, elementCount(layout))).slice();
    this.arrayOf(InstanceProperty.Color);
    const block = putFloats(engine, colors, 'color', 'target');
    engine.wasm.instances_read_colors(this.id, first, count, block);
    engine.wasm.release(block);
  }

  /** Call it once a colour is sure to be animated. */
  needColors(): void {
    if (this.mesh.instanceColor) return;
    addColors(this.mesh, this.count);
    this.addedColors = true;
  }

  /** Copies the matrices and colours that have changed. */
  write(): void {
    const { engine, mesh } = this;
    if (this.disposed) return;
    if (mesh.instanceMatrix?.array !== this.matrices.layout.array) {
      this.matrices = new ElementWriter(engine, matrixLayout(mesh));
      this.outdate(0, this.count);
    }
    if (this.copySpans(false)) requestUpload(mesh.instanceMatrix);
    if (mesh.instanceColor && this.copySpans(true)) requestUpload(mesh.instanceColor);
    this.active = false;
  }

  update(): void {
    this.write();
    if (!this.addedColors) return;
    // Older WebGPURenderers build new shaders only for a disposed material. A step is outside any drawing.
    this.addedColors = false;
    for (const material of materialsOf(this.mesh)) material.dispose();
  }

  /** The engine reports the motions that were running as replaced. */
  dispose(): void {
    const { mesh } = this;
    this.disposed = true;
    this.engine.wasm.instances_destroy(this.id);
    this.stage.extensions.delete(this);
    animated.delete(mesh);
    if (mesh.boundingSphere) mesh.boundingSphere = null;
  }

  /** Once it has been disposed of, lets the animator's revert put back what it has left in the mesh. */
  leaveOriginals(): void {
    const { mesh, bases, stage: { originals } } = this;
    const hasMoved = this.originalColors || bases.some((number, i) => number !== this.matrices.layout.array[i]);
    if (hasMoved && !originals!.find(mesh, 'instances')) originals!.add(mesh, 'instances', { restore: () => this.restore() });
  }

  private restore(): void {
    const { engine, mesh, bases, count, originalColors } = this;
    if (mesh.instanceMatrix?.array.length !== bases.length) return;
    const successor = animated.get(mesh);
    if (successor?.count === count) {
      successor.setBases(0, bases);
      successor.outdate(0, count);
      successor.originalColors = originalColors ?? successor.originalColors;
    } else if (mesh.boundingSphere) {
      mesh.boundingSphere = null;
    }
    mesh.instanceMatrix.array.set(bases);
    requestUpload(mesh.instanceMatrix);
    if (!originalColors || !mesh.instanceColor) return;
    engine.withBlock(12 * count, (block) => {
      engine.f32.fill(1, block >>> 2, (block >>> 2) + 3 * count).set(originalColors, block >>> 2);
      this.colorWriter().write(block, 0, count);
    });
    requestUpload(mesh.instanceColor);
  }

  /** Returns whether anything had changed. */
  private copySpans(colors: boolean): boolean {
    const { engine, id } = this;
    let span = engine.wasm.instances_next_span(id, +colors, 0);
    if (!span) return false;
    const writer = colors ? this.colorWriter() : this.matrices;
    engine.sync();
    while (span) {
      const end = engine.word(span + SpanLayout.end);
      writer.write(engine.word(span + SpanLayout.floats), engine.word(span + SpanLayout.first), end);
      span = engine.wasm.instances_next_span(id, +colors, end);
    }
    return true;
  }

  private colorWriter(): ElementWriter {
    const { mesh } = this;
    if (this.colors?.layout.array !== mesh.instanceColor.array) this.colors = new ElementWriter(this.engine, colorLayout(mesh));
    return this.colors!;
  }
}
