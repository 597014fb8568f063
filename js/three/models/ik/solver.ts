// One model's constraints. They are solved after each step, and after a command that may have changed their input. If the
// game then moves the model or a target, they are solved again when three.js next updates the model's matrices.
import { disposedOf } from '../../../engine/errors';
import { JobKind, SolverLayout } from '../../../engine/exports';
import type { Loose } from '../../../host';
import { loadIk } from '../../../wasm/engine.wasm';
import type { ModelConstraints } from '../model-pose';
import { plainObjectFor } from '../plain-object';
import type { ModelPlayer } from '../player';
import type { IkEngine } from './exports';
import type { Job } from './job';
import { updateWorldMatrix } from './objects';
import { beforeMatrixUpdates, SceneInputs } from './scene-inputs';
import { SolverPose } from './solver-pose';
import { SolverSet } from './solver-set';
import { SolverTree } from './solver-tree';

/** What a solver needs of a constraint that is open. */
export interface Solvable {
  readonly index: number;
  readonly generation: number;
  readonly job: Job;
  /** The address of its inb_js_job. */
  readonly address: number;
  readonly target: Loose;
  readonly isRunning: boolean;
  /** Its clock's weight at the last solve; negative if that clock is not running. */
  level: number;
  removeWithModel(): void;
}

const solversByRoot = /* @__PURE__ */ new WeakMap<object, Solver>();

export class Solver implements ModelConstraints {
  readonly engine: IkEngine;
  readonly tree: SolverTree;
  readonly pose: SolverPose;
  /** In the order in which they run. Those that replace each other are together, the oldest first. */
  constraints: Solvable[] = [];
  /** The model's place in the world. The jobs get positions from there, so that floats never carry a large distance. */
  readonly origin = [0, 0, 0];
  /** The model's scale in the world, along its own Y. */
  scale = 1;
  /** Called when a solve finds that no constraint is running. */
  onIdle: (() => void) | undefined = undefined;
  private readonly set: SolverSet;
  /** The owners of the targets by which tweens can move its nodes. */
  private owners: object[] = [];
  private readonly inputs: SceneInputs;
  private readonly unhook: () => void;
  private solves = 0;
  /** Whether it is solving, or comparing its inputs. Both can lead back to it, through the root or another model. */
  private isSolving = false;

  private constructor(readonly player: ModelPlayer) {
    loadIk();
    this.engine = player.engine as IkEngine;
    this.tree = new SolverTree(player);
    this.pose = new SolverPose(player, this.tree);
    this.set = SolverSet.of(player.stage);
    this.inputs = new SceneInputs({
      isSolved: (object) => this.set.byOwner.has(object.position),
      solvesOf(root) {
        const solver = solversByRoot.get(root);
        solver?.solveIfMoved();
        return solver?.solves ?? 0;
      },
    });
    this.unhook = beforeMatrixUpdates(player.bindings.root, () => this.solveIfMoved());
    solversByRoot.set(player.bindings.root, this);
  }

  static of(player: ModelPlayer): Solver {
    player.stage.enter();
    if (!player.rig) throw disposedOf('the model');
    return (player.poseWriter.constraints ??= new Solver(player)) as Solver;
  }

  private get hasTweens(): boolean {
    const { writer } = this.player.stage;
    return this.owners.some((owner) => writer.find({ owner, key: '' }));
  }

  /** The node of an object that is in the model, even if the object has been attached or moved since the solver was made. */
  nodeOf(object: Loose): number {
    const { tree, constraints } = this;
    const known = tree.nodeOf(object);
    if (known >= 0) return known;
    const node = tree.place(object, (old) => constraints.some(({ job, isRunning }) => isRunning && (job.node === old || tree.isBelow(job.node, old))));
    this.outdate();
    this.pose.build();
    return node;
  }

  /** From now on the pose has these nodes and their ancestors. */
  include(nodes: readonly number[]): void {
    for (const node of nodes) this.pose.include(node);
    this.forgetOwners();
    this.owners = this.pose.objects.flatMap(({ position, rotation, scale }) => [position, rotation, scale]);
    for (const owner of this.owners) this.set.byOwner.set(owner, this);
    this.set.tweened.add(this);
  }

  /** Takes a new list of constraints, or the same list after a target has changed. */
  arrange(constraints = this.constraints): void {
    // A hand that reaches for something in the other hand has to wait for that hand.
    const waiting = constraints.filter(({ job, target }) => job.kind === JobKind.Reach && this.holds(target)).map(({ job }) => job.node);
    const rank = ({ job }: Solvable): number => job.kind + +(job.kind === JobKind.Reach && waiting.includes(job.node));
    this.constraints = [...constraints].sort((a, b) => rank(a) - rank(b) || a.job.node - b.job.node);
    this.outdate();
  }

  outdate(): void {
    if (this.isSolving || !this.player.rig) return;
    this.set.due.add(this);
    this.pose.undo();
  }

  beforeWrite(): void {
    // Kept nodes can wait until their pose is asked for, which saves solving twice in a frame.
    if (this.pose.isShown && !this.pose.isKept) this.outdate();
  }

  afterBlend(): void {
    const { pose, engine: { wasm } } = this;
    if (!pose.isShown || this.isSolving) return;
    wasm.ik_undo(pose.address);
    wasm.ik_gather(pose.address);
    this.runJobs(false);
    wasm.ik_scatter(pose.address);
  }

  solveIfDue(): void {
    const { set, pose, constraints, engine: { wasm }, player } = this;
    if (!set.due.delete(this)) return;
    let isRunning = false;
    for (let i = 0; i < constraints.length; i++) {
      const constraint = constraints[i];
      constraint.level = wasm.ik_clock_weight(player.stage.pointer, constraint.index, constraint.generation);
      isRunning ||= constraint.level >= 0;
    }
    set.running[isRunning ? 'add' : 'delete'](this);
    if (set.tweened.size && set.tweened.has(this) && !this.hasTweens) set.tweened.delete(this);
    if (!isRunning) return this.onIdle?.();

    this.isSolving = true;
    this.solves++;
    try {
      this.inputs.clear();
      this.readRoot();
      if (!player.rig) return;
      pose.read();
      this.runJobs(true);
      if (player.rig) pose.show();
      this.inputs.update();
    } finally {
      this.isSolving = false;
    }
  }

  /** Writes a point, or an object's position, at an index in wasm floats. With `rotationAt`, writes the object's rotation too. */
  readPoint(point: Loose, at: number, rotationAt = 0): void {
    const { origin } = this;
    this.inputs.add(point);
    const elements = point.isObject3D ? this.worldMatrixOf(point).elements : undefined;
    const { f32 } = this.engine.sync();
    f32[at] = (elements ? elements[12] : (point.x ?? point[0])) - origin[0];
    f32[at + 1] = (elements ? elements[13] : (point.y ?? point[1])) - origin[1];
    f32[at + 2] = (elements ? elements[14] : (point.z ?? point[2])) - origin[2];
    if (!rotationAt) return;
    const { position, quaternion, scale } = plainObjectFor(point);
    point.matrixWorld.decompose(position, quaternion, scale);
    quaternion.toArray(f32, rotationAt);
  }

  dispose(): void {
    const { set, player } = this;
    for (const solvers of [set.running, set.due, set.tweened]) solvers.delete(this);
    if (solversByRoot.get(player.bindings.root) === this) solversByRoot.delete(player.bindings.root);
    this.forgetOwners();
    this.unhook();
    this.pose.dispose();
    for (const constraint of this.constraints) constraint.removeWithModel();
  }

  private forgetOwners(): void {
    const { byOwner } = this.set;
    for (const owner of this.owners) if (byOwner.get(owner) === this) byOwner.delete(owner);
  }

  /** Solves again if the model or a target has moved since the last solve. Returns whether it did. */
  private solveIfMoved(): boolean {
    if (this.isSolving || !this.pose.isShown) return false;
    this.isSolving = true;
    try {
      if (!this.inputs.update()) return false;
    } finally {
      this.isSolving = false;
    }
    this.outdate();
    this.solveIfDue();
    return true;
  }

  private holds(target: Loose): boolean {
    let ancestor = target.parent;
    while (ancestor && ancestor !== this.player.bindings.root) ancestor = ancestor.parent;
    return !!ancestor;
  }

  /** An object that hangs from a model's bone is read after that model's constraints, as far as they have been solved. */
  private worldMatrixOf(object: Loose): Loose {
    for (let ancestor = object.parent; ancestor; ancestor = ancestor.parent) {
      const solver = solversByRoot.get(ancestor);
      if (solver !== this) solver?.solveIfDue();
      else this.pose.show();
    }
    updateWorldMatrix(object);
    return object.matrixWorld;
  }

  private readRoot(): void {
    const { origin, tree: { space }, pose: { address } } = this;
    if (space) this.inputs.add(space);
    const elements = space && this.worldMatrixOf(space).elements;
    const { f32 } = this.engine.sync();
    if (!this.player.rig) return;
    const at = (address + SolverLayout.root) >>> 2;
    for (let i = 0; i < 16; i++) f32[at + i] = elements && i < 12 ? elements[i] : +(i % 5 === 0);
    for (let i = 0; i < 3; i++) origin[i] = elements ? elements[12 + i] : 0;
    this.scale = Math.sqrt(f32[at + 4] ** 2 + f32[at + 5] ** 2 + f32[at + 6] ** 2);
  }

  /** Without `readsScene`, the jobs keep the targets that they last had. */
  private runJobs(readsScene: boolean): void {
    const { constraints, pose: { address }, engine: { wasm } } = this;
    for (let first = 0, end = 0; first < constraints.length; first = end) {
      const { kind, node } = constraints[first].job;
      let total = 0;
      let count = 0;
      for (; constraints[end]?.job.kind === kind && constraints[end].job.node === node; end++) {
        if (!(constraints[end].level > 0)) continue;
        total += constraints[end].level;
        count++;
      }
      if (count > 1) wasm.ik_mix(address, 0, 0, false);
      for (let i = first, before = 0, left = count; i < end; i++) {
        const constraint = constraints[i];
        const { level } = constraint;
        if (!(level > 0)) continue;
        if (readsScene && constraint.address) constraint.job.read(constraint.address, constraint.target);
        // The user's function may have stopped the constraint, or disposed of the model.
        if (!this.player.rig) return;
        if (constraint.address) wasm.ik_job_run(address, constraint.address, Math.min(total, 1));
        if (count > 1) wasm.ik_mix(address, level, before, !--left);
        before += level;
      }
    }
  }
}
