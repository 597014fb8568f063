// The functions of js/wasm/crowds.c. A crowd is an id, and pointers are byte addresses.
import type { Engine } from '../../engine/engine';
import type { FullExports } from '../../engine/exports';
import type { RigExports } from '../models/exports';

interface CrowdExports extends RigExports, FullExports {
  crowd_create(world: number, skeleton: number, count: number, boxes: number): number;
  crowd_destroy(crowd: number): void;
  crowd_bases(crowd: number): number;
  crowd_take_bases(crowd: number, first: number, count: number): void;
  crowd_set_visible(crowd: number, member: number, visible: boolean): void;
  crowd_set_colors(crowd: number, first: number, count: number, colors: number): void;
  crowd_play(
    crowd: number, first: number, count: number, tracks: number, then: number, times: number, speeds: number, fades: number,
    fade: number, time: number, speed: number, weight: number, delay: number, repeat: number, repeatDelay: number, yoyo: boolean,
    fill: number, flags: number,
  ): number;
  crowd_shows(crowd: number, index: number, generation: number): number;
  crowd_has_lost_members(crowd: number, index: number, generation: number): number;
  crowd_take_off(crowd: number, index: number, generation: number): void;
  crowd_next_end(crowd: number): number;
  crowd_describe(crowd: number): void;
  crowd_select(crowd: number, numbers: number, frusta: number, eyes: number, levels: number, tolerance: number, mostExact: number): number;
  crowd_write(crowd: number, records: number, palettes: number): void;
  crowd_pose(crowd: number, member: number): void;
  crowd_box(crowd: number): void;
  crowd_sphere(crowd: number): void;
  crowd_next_on_ray(crowd: number, first: number, ...ray: number[]): number;
}

export type CrowdEngine = Engine<CrowdExports>;
