// The functions of js/wasm/rigs.c. Rigs are ids, and pointers are byte addresses.
import type { Engine } from '../../engine/engine';
import type { PlayerExports } from '../../engine/exports';

export interface RigExports extends PlayerExports {
  skeleton_create(nodes: number, values: number, joints: number, ...arrays: number[]): number;
  skeleton_scratch(skeleton: number): number;
  skeleton_destroy(skeleton: number): void;
  skeleton_palette(skeleton: number, matrices: number, palette: number): void;
  palette_bounds(palette: number, spheres: number, count: number, padding: number): void;
  pose_place(skeleton: number, slots: number, count: number, parents: number, pose: number, used: number, matrices: number): void;
  pose_take_rotations(pose: number, written: number): number;
  tracks_create(skeleton: number, list: number, count: number, duration: number, differences: boolean): number;
  tracks_destroy(tracks: number): void;
  rig_create(world: number, skeleton: number): number;
  rig_destroy(rig: number): void;
  rig_set_root(rig: number, node: number, x: number, y: number, z: number): number;
  rig_set_carrier(world: number, rig: number, position: number, rotation: number, scale: number): number;
  rig_play(rig: number, def: number): number;
  /** In dialects.c. */
  rig_play_eased(world: number, rig: number, def: number, spec: number): number;
  rig_stop(rig: number, index: number, generation: number, fade: number): number;
  rig_set_point(world: number, rig: number, index: number, generation: number, driver: number): number;
  rig_set_speed(world: number, rig: number, speed: number, driver: number): number;
  rig_chain(rig: number, index: number, generation: number, next: number, nextGeneration: number): number;
  rig_role(rig: number, index: number, generation: number): number;
  rig_shows(rig: number, index: number, generation: number): number;
  rig_underlie(world: number, rig: number, target: number, slot: number): number;
  rig_detach_target(world: number, rig: number, target: number): void;
  rig_release_target(world: number, rig: number, target: number, components: number, fade: number): void;
  rig_target_cover(world: number, rig: number, target: number): number;
  rig_set_base(rig: number, base: number): void;
  rig_grow(rig: number, skeleton: number): number;
  rig_replace_tracks(rig: number, former: number, tracks: number): void;
  rig_is_fading(rig: number): number;
  rig_next_event(rig: number): number;
  rig_blend_values(rig: number, scratch: number, pose: number): void;
  rig_refresh(rig: number, scratch: number, pose: number): number;
}

export type RigEngine = Engine<RigExports>;


/** Copies arrays into wasm memory, each on a boundary of 8 bytes, and lends `use` their addresses. */
export function withArrays<T>(engine: Engine, arrays: readonly ArrayBufferView[], use: (addresses: number[]) => T): T {
  const roomFor = ({ byteLength }: ArrayBufferView): number => 8 * Math.ceil(byteLength / 8);
  return engine.withBlock(arrays.reduce((sum, array) => sum + roomFor(array), 0), (block) => {
    const addresses: number[] = [];
    let address = block;
    for (const array of arrays) {
      engine.u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
      addresses.push(address);
      address += roomFor(array);
    }
    return use(addresses);
  });
}
