// The engine's crowd, and each member's place, colour and visibility.
import { disposedOf, InbetweenError, spellLimit } from '../../engine/errors';
import { MAX_INSTANCE_VALUE } from '../../engine/exports';
import type { Loose, Stage } from '../../host';
import { MeshInstances, type Instances } from '../bulk/instances';
import { AnimatedMesh } from '../bulk/mesh';
import { withArrays } from '../models/exports';
import type { Classes } from './classes';
import type { CrowdEngine } from './exports';

const BASE_RULE = `finite numbers within ${spellLimit(MAX_INSTANCE_VALUE)}`;

function findBadNumber(numbers: ArrayLike<number>): number {
  for (let i = 0; i < numbers.length; i++) if (typeof numbers[i] !== 'number' || !(Math.abs(numbers[i]) <= MAX_INSTANCE_VALUE)) return i;
  return -1;
}

export class Members {
  /** The crowd's id in the engine, or 0 once it has been disposed of. */
  id: number;
  /** Goes up whenever what would be drawn may have changed. */
  version = 0;
  /** Whether a call has changed a member since the last step. */
  changed = true;
  /** Three floats for each member. */
  readonly colors: Float32Array;
  private readonly hidden: Uint8Array;
  private basesView = new Float32Array();
  /** Once they are asked for: instances that write the bases and the colours, and the versions of both when last read. */
  private animated: { mesh: AnimatedMesh; instances: Instances; matrixVersion: number; colorVersion: number } | undefined = undefined;

  constructor(readonly engine: CrowdEngine, readonly stage: Stage, readonly classes: Classes, readonly count: number, skeleton: number, boxes: Float32Array) {
    engine.check(withArrays(engine, [boxes], ([address]) => engine.wasm.crowd_create(stage.enter(), skeleton, count, address)), 'animateCrowd');
    this.id = engine.result(0);
    this.colors = new Float32Array(3 * count).fill(1);
    this.hidden = new Uint8Array(count);
  }

  /** The engine's own bases: 16 floats for each member. Growing the memory empties a view, so do not keep it. */
  get bases(): Float32Array {
    if (!this.basesView.length && this.id) {
      const at = this.engine.wasm.crowd_bases(this.id) >>> 2;
      this.basesView = this.engine.sync().f32.subarray(at, at + 16 * this.count);
    }
    return this.basesView;
  }

  get instances(): Instances {
    this.check(0);
    this.refresh();
    if (this.animated) return this.animated.instances;
    const { Mesh, BufferAttribute } = this.classes;
    const instanceMatrix = new BufferAttribute(this.bases.slice(), 16);
    const standIn = Object.assign(new Mesh(), { instanceMatrix, instanceColor: new BufferAttribute(this.colors, 3), setColorAt: true });
    const mesh = new AnimatedMesh(this.engine, this.stage, standIn);
    Object.defineProperty(instanceMatrix, 'array', { get: () => this.bases });
    this.animated = { mesh, instances: new MeshInstances(mesh), matrixVersion: 0, colorVersion: 0 };
    return this.animated.instances;
  }

  /** Throws unless the crowd is alive and has this member. */
  check(index: number): void {
    if (!this.id) throw disposedOf('the crowd');
    if (index >>> 0 !== index || index >= this.count) throw new InbetweenError('value', `there is no member ${String(index)} in a crowd of ${this.count}`);
  }

  setBaseAt(index: number, matrix: { elements: ArrayLike<number> }): void {
    const elements = matrix?.elements;
    if (elements?.length !== 16 || findBadNumber(elements) >= 0) throw new InbetweenError('value', `setBaseAt: expected a Matrix4 of ${BASE_RULE}`);
    this.check(index);
    this.place(index, elements);
  }

  setBases(matrices: ArrayLike<number>, first: number): void {
    if (typeof matrices !== 'object' || matrices?.length % 16 !== 0) {
      throw new InbetweenError('value', `setBases: expected 16 numbers for each member, not ${matrices?.length ?? String(matrices)}`);
    }
    this.check(first);
    if (matrices.length) this.check(first + matrices.length / 16 - 1);
    const bad = findBadNumber(matrices);
    if (bad >= 0) throw new InbetweenError('value', `setBases: the matrix of member ${first + (bad >> 4)} has ${matrices[bad]}, but must have ${BASE_RULE}`);
    this.place(first, matrices);
  }

  /** Where a member is now: its base, and then whatever the instances do. */
  readMatrix(index: number, matrix: Loose): Loose {
    this.refresh();
    const { elements } = matrix.fromArray(this.bases, 16 * index);
    elements[3] = elements[7] = elements[11] = 0;
    elements[15] = 1;
    return matrix;
  }

  setColorAt(index: number, color: Loose): void {
    const rgb = [color?.r, color?.g, color?.b];
    if (findBadNumber(rgb) >= 0 || rgb.some((part) => part < 0)) throw new InbetweenError('value', 'setColorAt: expected a Color, with no negative part');
    this.check(index);
    const engine = this.engine.sync();
    this.colors.set(rgb, 3 * index);
    engine.f32.set(rgb, engine.poseAt);
    engine.wasm.crowd_set_colors(this.id, index, 1, 4 * engine.poseAt);
    this.noteChange();
  }

  isVisible(index: number): boolean {
    this.check(index);
    return !this.hidden[index];
  }

  setVisibleAt(index: number, visible: boolean): void {
    this.check(index);
    this.hidden[index] = +!visible;
    this.engine.wasm.crowd_set_visible(this.id, index, !!visible);
    this.noteChange();
  }

  /** Tells the engine what the instances have written. Call it before anything reads the members. */
  refresh(): void {
    const { animated, engine, id, count } = this;
    if (!animated || !id) return;
    if (animated.mesh.active) animated.mesh.write();
    const { instanceMatrix, instanceColor } = animated.mesh.mesh;
    if (animated.matrixVersion !== instanceMatrix.version) {
      engine.wasm.crowd_take_bases(id, 0, count);
      this.version++;
    }
    if (animated.colorVersion !== instanceColor.version) {
      withArrays(engine, [this.colors], ([colors]) => engine.wasm.crowd_set_colors(id, 0, count, colors));
      this.version++;
    }
    animated.matrixVersion = instanceMatrix.version;
    animated.colorVersion = instanceColor.version;
    if (animated.mesh.disposed) this.animated = undefined;
  }

  noteChange(): void {
    this.version++;
    if (this.changed) return;
    this.changed = true;
    this.stage.commanded?.();
  }

  dispose(): void {
    if (this.animated?.mesh.disposed === false) this.animated.mesh.dispose();
    this.engine.wasm.crowd_destroy(this.id);
    this.id = 0;
    this.basesView = new Float32Array();
  }

  private place(first: number, matrices: ArrayLike<number>): void {
    const count = matrices.length / 16;
    if (this.animated?.mesh.disposed === false) {
      this.animated.mesh.setBases(first, new Float32Array(matrices));
      this.animated.mesh.outdate(first, first + count);
    } else {
      this.bases.set(matrices, 16 * first);
      this.engine.wasm.crowd_take_bases(this.id, first, count);
    }
    this.noteChange();
  }
}
