// The functions of js/wasm/rigs.c and crowds.c. Pointers are byte addresses.
import type { Engine } from '../../engine/engine';
import type { PlayerExports } from '../../engine/exports';

type Flag = boolean | undefined;

export interface RigExports extends PlayerExports {
  skeleton_create(nodes: number, values: number, joints: number, ...arrays: number[]): number;
  skeleton_scratch(skeleton: number): number;
  skeleton_destroy(skeleton: number): void;
  skeleton_place(skeleton: number, pose: number, matrices: number, palette: number): void;
  pose_angles(pose: number, nodes: number, angles: number): void;
  tracks_create(skeleton: number, list: number, count: number, duration: number, differences: Flag): number;
  tracks_destroy(tracks: number): void;
  rig_create(world: number, skeleton: number): number;
  rig_destroy(rig: number): void;
  rig_set_root(rig: number, node: number, x: number, y: number, z: number): number;
  rig_attach(
    rig: number, index: number, generation: number, clips: number, clipCount: number, markers: number, markerCount: number,
    mask: number, layer: number, value: number, fade: number, cue: number, time: number, speed: number, repeat: number, fill: number,
    yoyo: Flag, beside: Flag, additive: Flag, rootMotion: Flag, timed: Flag
  ): number;
  rig_stop(rig: number, index: number, generation: number, fade: number): number;
  rig_set_value(world: number, rig: number, index: number, generation: number, value: number, driver: number): number;
  rig_backdate(rig: number, ago: number): void;
  rig_is_fading(rig: number): number;
  rig_travel(rig: number): void;
  rig_next_event(rig: number): number;
  rig_pose(rig: number, scratch: number, pose: number): void;
  rig_refresh(rig: number, scratch: number, pose: number): number;
}

export interface CrowdExports extends RigExports {
  crowd_play(world: number, member: number, tracks: number, time: number, speed: number, fade: number, repeat: number, yoyo: Flag): number;
  crowd_write(time: number, skeleton: number, members: number, count: number, scratch: number, pose: number, matrices: number, palettes: number): void;
}

export type RigEngine = Engine<RigExports>;

export const enum RigEvent { Marker, Left }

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
