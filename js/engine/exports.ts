// The functions of js/wasm/*.c, and the public names of the C enums' members. Pointers are byte addresses.
import type { Channel, Command, TargetCommand, Type } from '../wasm/layout';

export * from '../wasm/layout';

/** What every module has. */
export interface BaseExports {
  memory: WebAssembly.Memory;
  _initialize?(): void;
  allocate(size: number): number;
  release(block: number): void;
  results(): number;
  pose(): number;
  pose_reset(): void;
  status_message(status: number): number;
  error_describe(warning: number): void;
}

/** Places a child on a group or a timeline. A `time` or `duration` of NaN is the default. */
type Place = (
  world: number, parent: number, parentGeneration: number, child: number, childGeneration: number, at: number, time: number, duration: number,
) => number;

export interface PlayerExports extends BaseExports {
  text_attribute(text: number, length: number, buffer: number, capacity: number): number;
  text_properties(text: number, length: number, kind: number, list: number, capacity: number): number;
  nearest_word(text: number, length: number): number;
  parse_time(text: number, length: number): number;
  parse_value(text: number, length: number, type: number): number;
  field_find(text: number, length: number): void;
  call_read(object: number, target: Type): number;
  call_build(spec: number, backwards: number): number;
  object_read(object: number, target: Type, kind: number): number;
  attribute_spell(text: number): number;
  text_parse(text: number, length: number, kind: number, target: Type): number;
  dialect_parse(text: number, length: number, kind: number, target: Type): number;
  spec_destroy(spec: number): void;
  text_names(kind: number, buffer: number, capacity: number): number;
  spec_describe_markup(spec: number): void;
  clip_from_spec(spec: number): number;
  clip_from_steps(specs: number, count: number, loop: number): number;
  clip_retain(clip: number): void;
  clip_release(clip: number): void;
  clip_describe(clip: number): void;

  world_create(time: number): number;
  world_destroy(world: number): void;
  world_time(world: number): number;
  world_count(world: number): number;
  world_advance(world: number, time: number): number;
  world_step(world: number, delta: number): number;
  world_values(world: number): number;
  world_events(world: number): number;
  list_length(): number;
  motion_add(world: number, clip: number, time: number, speed: number, flags: number): number;
  motion_command(world: number, index: number, generation: number, command: Command, number: number): number;
  motion_slot(world: number, index: number, generation: number, channel: number): number;
  motion_describe(world: number, index: number, generation: number): void;
  motion_status(world: number, index: number, generation: number): number;
  layers_compare(world: number, index: number, other: number): number;
  motion_time(world: number, index: number, generation: number): number;

  target_add(world: number, type: Type, convert: number, rest: number): number;
  target_command(world: number, target: number, command: TargetCommand, number: number): number;
  batch_address(): number;
  world_publish(world: number): number;
  world_watches(world: number, time: number, fromNow: number): number;
  world_next_replaced(world: number): number;
  world_is_active(world: number): number;
  world_event_times(world: number): number;
  world_event_counts(world: number): number;
  world_reduce_motion(world: number, reduced: number): void;
  layer_target(world: number, channel: Channel, target: number): void;
  layer_add(world: number, clip: number, time: number, speed: number, flags: number, components: number): number;
  motion_gave_values(world: number, index: number, generation: number, from: number, to: number): number;
  motion_revert(world: number, index: number, generation: number, restores: number): number;
  group_add(world: number): number;
  group_place: Place;
  saved_state_address(): number;
  state_save(world: number, index: number, generation: number): number;
  state_restore(world: number, index: number, generation: number): number;
  state_restore_targets(world: number, index: number, generation: number): void;
  state_restore_start(world: number, index: number, generation: number): void;
  state_transfer_destination(world: number, target: number, restores: number): number;

  anchor_locate(world: number, index: number, generation: number, time: number, elapsed: number, speed: number): number;
  motion_slew(world: number, index: number, generation: number, speed: number, lag: number, step: number): number;
  motion_speed_scale(world: number, index: number, generation: number): number;
  motion_order(world: number, index: number, generation: number): number;
  motion_next_contender(world: number, index: number, after: number): number;
  motion_contends(world: number, index: number, other: number, withdraws: number): number;
  speed_driver_release(world: number, target: number): void;
  shared_state_address(): number;
  clock_state_get(world: number, index: number): void;
  clock_state_set(world: number, index: number): number;
  clip_state_set(world: number, index: number): void;
  layer_state_get(world: number, index: number, generation: number, channel: Channel): void;
  layer_state_set(world: number, index: number, generation: number, channel: Channel, inPlay: number): number;
  layer_start_set(world: number, index: number, generation: number, channel: Channel): void;
  target_state_get(world: number, target: number): void;
  target_state_set(world: number, target: number, components: number): void;
  replay_begin(world: number, ago: number): void;
  replay_add(index: number): void;
  replay_start(index: number, runs: number): void;
  replay_advance(ago: number): void;
  replay_catch_up(index: number): void;
  replay_end(): void;

  timeline_crossing(world: number, index: number, generation: number, from: number, to: number): number;
  timeline_add(world: number, flags: number, speed: number, repeat: number, delay: number, repeatDelay: number): number;
  timeline_place: Place;
  timeline_mark(world: number, index: number, generation: number, at: number, name: number): number;
  timeline_find(world: number, index: number, generation: number, text: number, length: number): number;
  stagger(
    delays: number, count: number, amount: number, isTotal: number, from: number,
    index: number, columns: number, seed: number, easing: number,
  ): number;
}

export interface FullExports extends PlayerExports {
  world_changes(world: number): number;
  clip_sample(clip: number, time: number): number;
  clip_bind(clip: number): number;
  clip_progress(clip: number, time: number): void;
  clip_timing(clip: number, keys: number): void;
  spec_ease(spec: number, progress: number): number;
  spec_values(spec: number): void;
  spec_print(spec: number, buffer: number, capacity: number): number;
  text_find(text: number, length: number, property: number, item: number): number;
  print_float(number: number, buffer: number, capacity: number): number;

  array_create(world: number, count: number, width: number): number;
  array_destroy(array: number): void;
  array_changes(array: number): number;
  floats_allowed(floats: number, count: number): number;
  transition_define(
    curve: number, first: number, count: number, from: number, to: number, delays: number, oneForAll: number, quaternions: number,
  ): number;
  transition_prepare(array: number, def: number, hasVelocities: number): number;
  transition_cancel(array: number, transition: number): void;
  transition_commit(array: number, transition: number, def: number, present: number, velocities: number): void;
  transition_add_clock(world: number, array: number, transition: number, curve: number, duration: number): number;
  transition_has_elements(array: number, transition: number, clock: number, generation: number): number;
  transition_ends(array: number, transition: number): void;

  instances_create(world: number, count: number): number;
  instances_destroy(instances: number): void;
  instances_set_bases(instances: number, first: number, count: number, matrices: number): number;
  instances_array(instances: number, property: number): number;
  instances_commit_transition(instances: number, property: number, transition: number, def: number): void;
  instances_read_colors(instances: number, first: number, count: number, colors: number): void;
  instances_add_clips(instances: number, first: number, count: number, property: number, clip: number, linear: number, timing: number): number;
  instances_commit_clips(instances: number, first: number, property: number, index: number, generation: number): void;
  clips_count_live(world: number, index: number, generation: number, limit: number): number;
  instances_remove_clips(instances: number, first: number, index: number, generation: number): void;
  instances_flag_matrices(instances: number, first: number, end: number): void;
  instances_next_span(instances: number, colors: number, end: number): number;
  group_retime_all(world: number, index: number, generation: number, numbers: number, speeds: number): number;
}

/** The floats in a value of each `Type`. */
export const WIDTHS = [0, 1, 2, 3, 4, 3, 1, 3, 4];

// The public name of each member of the C enums.
export const TYPES = ['none', 'number', 'vec2', 'vec3', 'vec4', 'color', 'boolean', 'euler', 'quaternion'] as const;
export const CHANNELS = ['value', 'position', 'rotation', 'scale', 'offset', 'tiling'] as const;
export const KINDS = ['auto', 'keyframes', 'tween', 'sequence'] as const;
export const STATES = ['removed', 'idle', 'running', 'finished'] as const;
export const EVENTS = ['end', 'repeat', 'key', 'step'] as const;
export const LOOPS = ['none', 'restart', 'yoyo'] as const;
export const PHASES = ['delay', 'active', 'gap', 'done'] as const;
export const ORDERS = ['YXZ', 'XYZ', 'ZXY', 'ZYX', 'YZX', 'XZY'];

export type ValueType = (typeof TYPES)[number];
export type ChannelName = (typeof CHANNELS)[number];
export type MotionState = (typeof STATES)[number];
export type Loop = (typeof LOOPS)[number];
