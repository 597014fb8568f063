// The functions of js/wasm/ik.c. Solvers and jobs are byte addresses.
import type { Engine } from '../../../engine/engine';
import type { JobKind, LimbKind } from '../../../engine/exports';
import type { RigExports } from '../exports';

export interface IkExports extends RigExports {
  ik_clock_add(world: number, fade: number, weight: number): number;
  ik_clock_fade_out(world: number, index: number, generation: number, fade: number): number;
  ik_clock_weight(world: number, index: number, generation: number): number;
  ik_job_init(job: number, kind: JobKind, node: number): void;
  ik_job_measure_head(solver: number, job: number): number;
  ik_job_measure_limb(solver: number, job: number, index: number, kind: LimbKind, upper: number, lower: number, end: number): number;
  ik_job_run(solver: number, job: number, weight: number): void;
  ik_locate(solver: number, node: number): void;
  ik_undo(solver: number): void;
  ik_gather(solver: number): void;
  ik_scatter(solver: number): void;
  ik_mix(solver: number, weight: number, before: number, last: boolean): void;
}

export type IkEngine = Engine<IkExports>;
