// The functions of js/wasm/dcl.c and dcl_models.c.
import type { BaseExports } from '../engine/exports';

export interface DclExports extends BaseExports {
  dcl_create(time: number, history: number, replyTicks: number, sdkSequences: boolean, ignoreContinuousEasing: boolean): number;
  dcl_destroy(runtime: number): void;
  dcl_copy(to: number, from: number): number;
  dcl_time(runtime: number): number;
  dcl_advance(runtime: number, time: number): number;
  dcl_step(runtime: number, delta: number): number;
  dcl_receive(runtime: number, bytes: number, length: number): number;
  dcl_problem(runtime: number, index: number): void;
  dcl_flush(runtime: number): number;
  dcl_place(runtime: number, entity: number, hasPose: boolean): number;
  dcl_join_messages(runtime: number, buffer: number, capacity: number): number;
  dcl_describe(runtime: number, entity: number): void;
  dcl_locate(runtime: number, entity: number, space: number, time: number): number;
  dcl_locate_node(runtime: number, entity: number, node: number, space: number, time: number): number;
  dcl_entities(runtime: number, ids: number, capacity: number): number;
  dcl_take_changes(runtime: number): void;
  dcl_model_source(runtime: number, entity: number, time: number): number;
  dcl_animations(runtime: number, entity: number, time: number): number;
  dcl_animation(index: number): void;

  gltf_split(bytes: number, length: number): number;
  gltf_build(values: number, count: number, words: number, binary: number, length: number): number;
  gltf_destroy(gltf: number): void;
  gltf_node_name(gltf: number, index: number): number;
  gltf_warning(gltf: number, index: number): number;
  dcl_clips_size(count: number): number;
  dcl_clips_set(clips: number, index: number, name: number, duration: number): void;
  dcl_add_model(runtime: number, source: number, clips: number, count: number, gltf: number): number;
  dcl_remove_model(runtime: number, source: number): void;
}
