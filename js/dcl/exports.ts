// The functions of js/wasm/dcl.c.
import type { BaseExports } from '../engine/exports';

export interface DclExports extends BaseExports {
  dcl_create(time: number, sdkSequences: boolean, ignoreContinuousEasing: boolean): number;
  dcl_destroy(runtime: number): void;
  dcl_time(runtime: number): number;
  dcl_advance(runtime: number, time: number): number;
  dcl_step(runtime: number, delta: number): number;
  dcl_receive(runtime: number, bytes: number, length: number): number;
  dcl_problem(runtime: number, index: number): void;
  dcl_flush(runtime: number): number;
  dcl_describe(runtime: number, entity: number): void;
}
