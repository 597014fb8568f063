// The playable of a look, a reach or planted feet. Its motion is an endless clock, which gives it a weight and fades.
import { disposedOf, InbetweenError } from '../../../engine/errors';
import { Command, JobLayout, State, StatusBit } from '../../../engine/exports';
import { checkOptions } from '../../../engine/unknown';
import { statusOf, type MotionOptions } from '../../../engine/world';
import { Handle, Playable, type Loose, type Motion } from '../../../host';
import type { HumanoidOptions } from '../../humanoid/find';
import { checkNumber, timeOf } from '../options';
import { isRunning } from '../playing-clip';
import type { Job } from './job';
import type { Solvable, Solver } from './solver';

export interface ConstraintOptions {
  /** The time in which it comes in, and in which the constraint that it replaces goes. */
  fade?: number | string;
  weight?: number;
  /** Bones by role, such as `findHumanoid` gives, for a model whose bones are not found by themselves. */
  humanoid?: HumanoidOptions['bones'];
}

export interface ConstraintMotion<Target> extends Motion {
  /** It is read whenever the pose is computed, so a vector or an object can simply be moved. */
  target: Target;
  stop(options?: { fade?: number | string }): this;
}

export const CONSTRAINT_OPTIONS = ['fade=fadeIn', 'weight', 'humanoid'];

class Constraint extends Playable implements Solvable {
  address = 0;
  level = -1;
  target: Loose;
  private readonly fade: number;
  private readonly firstWeight: number;
  /** The objects of its node and of that node's parent. The solver may reuse the node once its object has left. */
  private readonly objects: readonly Loose[];

  constructor(readonly solver: Solver, readonly job: Job, target: unknown, { fade = 0, weight = 1 }: ConstraintOptions) {
    super(solver.player.stage);
    this.target = job.checkTarget(target);
    this.fade = timeOf('fade', fade, 0);
    this.firstWeight = checkNumber('weight', weight, 0, 1);
    this.objects = this.presentObjects;
  }

  private get presentObjects(): Loose[] {
    const { objects, parents } = this.solver.tree;
    return [objects[this.job.node], objects[parents[this.job.node]]];
  }

  get isRunning(): boolean {
    return isRunning(this);
  }

  override get pinned(): boolean {
    return this.isRunning;
  }

  override prepare(): void {
    if (!this.solver.player.rig) throw disposedOf('the model');
    if (this.presentObjects.some((object, i) => object !== this.objects[i])) {
      throw new InbetweenError('handle', `"${this.objects[0].name}" has been moved or removed since this constraint was made`);
    }
  }

  open(options: MotionOptions): void {
    const { solver, job } = this;
    const { engine } = solver;
    this.address = engine.allocate(JobLayout.SIZE);
    engine.wasm.ik_job_init(this.address, job.kind, job.node);
    job.setUp(this.address);
    engine.check(engine.wasm.ik_clock_add(this.stage.address, this.fade, this.firstWeight), 'motion');
    this.opened();
    this.start(options);
    solver.include([job.node, ...job.nodes]);
    solver.arrange([...solver.constraints, this]);
  }

  /** A run that begins takes the place of the others on its node. */
  override commanded(command: Command): void {
    const { solver, job } = this;
    const isComing = (statusOf(this.stage, this) & (StatusBit.State | StatusBit.Stopping)) === State.Running;
    for (const other of isComing && command < Command.Pause ? (solver.constraints as Constraint[]) : []) {
      if (other !== this && other.job.kind === job.kind && other.job.node === job.node) other.fadeOut(this.fade);
    }
    solver.outdate();
  }

  override timelineRefusal(): string {
    return 'a look, a reach or planted feet have no end; animate the weight of the handle instead';
  }

  fadeOut(fade: number): void {
    if (this.isRunning) this.solver.engine.wasm.ik_clock_fade_out(this.stage.pointer, this.index, this.generation, fade);
  }

  removeWithModel(): void {
    this.handle!.remove();
  }

  protected override release(): void {
    const { solver } = this;
    solver.engine.wasm.release(this.address);
    this.address = 0;
    // A constraint that is not running has no part in the pose, so the others need not be solved again.
    solver.constraints = solver.constraints.filter((other) => other !== this);
  }
}

/** What a constraint's handle has besides. These are not in Handle itself, which every bundle holds. */
const MEMBERS: PropertyDescriptorMap = {
  target: {
    get(this: Handle) {
      return (this.playable as Constraint).target;
    },
    set(this: Handle, target: unknown) {
      const constraint = this.playable as Constraint;
      constraint.target = constraint.job.checkTarget(target);
      if (!constraint.address) return;
      this.stage.enter();
      constraint.solver.arrange();
      this.stage.leave();
    },
  },
  stop: {
    value(this: Handle, options: ConstraintOptions = {}) {
      checkOptions(options, ['fade=fadeOut']);
      const fade = timeOf('fade', options.fade ?? 0, 0);
      const constraint = this.playable as Constraint;
      return fade && constraint.isRunning ? this.change(Command.Stop, 'stop', () => constraint.fadeOut(fade)) : Handle.prototype.stop.call(this);
    },
  },
};

export function constrain<Target>(solver: Solver, job: Job, target: Target, options: ConstraintOptions): ConstraintMotion<Target> {
  return Object.defineProperties(new Handle(new Constraint(solver, job, target, options)), MEMBERS) as Motion as ConstraintMotion<Target>;
}
