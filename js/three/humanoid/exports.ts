// The functions of js/wasm/humanoids.c and retargeting.c. Pointers are byte addresses.
import type { Engine } from '../../engine/engine';
import type { RigExports } from '../models/exports';

export interface HumanoidExports extends RigExports {
  humanoid_find(def: number, humanoid: number): number;
  role_name(role: number): number;
  retargeter_create(from: number, to: number, pairs: number, pairCount: number, sample: number): number;
  retargeter_destroy(retargeter: number): void;
  retarget(retargeter: number, tracks: number): number;
  retarget_free(retargeter: number, result: number): void;
}

export type HumanoidEngine = Engine<HumanoidExports>;

let names: string[] | undefined;

/** VRM's name for each inb_role. */
export function roleNames(engine: HumanoidEngine): readonly string[] {
  if (!names) {
    names = [];
    for (let address; (address = engine.wasm.role_name(names.length));) names.push(engine.string(address));
  }
  return names;
}
