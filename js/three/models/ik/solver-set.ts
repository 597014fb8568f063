// The solvers of one stage: which of them a step or a command has to solve.
import type { Extension, Stage } from '../../../host';

interface Member {
  outdate(): void;
  solveIfDue(): void;
}

const sets = /* @__PURE__ */ new WeakMap<Stage, SolverSet>();

function solveIfDue(solver: Member): void {
  solver.solveIfDue();
}

export class SolverSet implements Extension {
  /** The solvers that have a running constraint, and those that must be solved when the present step or command ends. */
  readonly running = new Set<Member>();
  readonly due = new Set<Member>();
  /** The solvers that may have tweens on their nodes. Any command can write those nodes. */
  readonly tweened = new Set<Member>();
  /** By the position, the rotation and the scale of each node that a solver reads. */
  readonly byOwner = new WeakMap<object, Member>();

  private constructor(private readonly stage: Stage) {
    stage.writer.beforeRead = ({ owner }) => {
      const solver = this.byOwner.get(owner);
      if (!solver) return;
      this.tweened.add(solver);
      solver.outdate();
    };
    sets.set(stage, this);
    stage.extensions.add(this);
  }

  static of(stage: Stage): SolverSet {
    return sets.get(stage) ?? new SolverSet(stage);
  }

  /** A target may move at any time. */
  get active(): boolean {
    return this.running.size > 0;
  }

  beforeStep(): void {
    for (const solver of this.running) solver.outdate();
  }

  update(): void {}

  commanded(): void {
    if (this.tweened.size) for (const solver of this.tweened) solver.outdate();
  }

  constrain(): void {
    if (this.due.size) for (const solver of this.due) this.stage.guard(solveIfDue, solver);
  }

  dispose(): void {}
}
