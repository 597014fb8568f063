// A transition of one property of instances. The engine keeps its ends for as long as it has any instance.
import { InstanceProperty, State, StatusBit, Type, WIDTHS } from '../../engine/exports';
import { statusOf } from '../../engine/world';
import type { AnimatedMesh } from './mesh';
import { Transition, type CallTiming, type Ends } from './transition';

export class InstanceTransition extends Transition {
  /** The index of its last clock, by which the engine knows the transition while it is closed. */
  private lastClock = 0;

  constructor(
    private readonly mesh: AnimatedMesh, timing: CallTiming, path: string, readonly property: InstanceProperty, private readonly type: Type,
    first: number, count: number, given: Float32Array,
  ) {
    super(mesh.stage, timing, path, first, count, WIDTHS[type], given);
  }

  get hasElements(): boolean {
    return !!this.engine.wasm.transition_has_elements(this.array, this.transition, this.lastClock, this.generation);
  }

  override get isDisposed(): boolean {
    return this.mesh.disposed;
  }

  override get canRetake(): boolean {
    return !this.mesh.disposed && !this.hasElements;
  }

  /** A paused run has to stay in the engine, to hear that it has been replaced. */
  override get pinned(): boolean {
    return (statusOf(this.stage, this.outermost) & StatusBit.State) === State.Running && this.hasElements;
  }

  override prepare(): void {
    // A timeline goes on without it.
    if (!this.parent?.parent) this.mesh.checkAlive();
  }

  override open(): void {
    super.open();
    this.lastClock = this.index;
  }

  write(begins: boolean): void {
    // A `to` that has only begun has changed nothing yet, and there may be a call for each instance.
    const isRunning = (statusOf(this.stage, this) & StatusBit.State) === State.Running;
    if (!begins || !isRunning || this.timing.backwards) this.mesh.write();
  }

  protected prepareArray(curve: number, ends: Ends): void {
    const { mesh, property } = this;
    if (!this.startsAfresh) return;
    this.array = mesh.arrayOf(property);
    if (property === InstanceProperty.Color) mesh.readColors(this.first, this.count);
    this.prepareEnds(curve, ends, this.type === Type.Quaternion);
  }

  protected takeElements(): void {
    const { mesh, property } = this;
    this.engine.wasm.instances_commit_transition(mesh.id, property, this.transition, this.def);
    if (property === InstanceProperty.Color) mesh.needColors();
  }
}
