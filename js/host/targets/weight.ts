import { Command, Type } from '../../engine/exports';
import type { Handle } from '../handle';
import type { Target } from '../target';

/** A motion's weight. The engine reads it from here in the same step, and the last value stays with the motion. */
export class WeightTarget implements Target {
  readonly type = Type.Number;
  readonly key = 'weight';

  constructor(readonly owner: Handle) {}

  linked(id: number): void {
    const { world, index, generation, weight } = this.owner;
    this.owner.keepWeight(weight);
    world.engine.wasm.motion_command(world.pointer, index, generation, Command.SetFader, id);
  }

  read(floats: Float32Array): void {
    floats[0] = this.owner.weight;
  }

  write(floats: Float32Array): void {
    this.owner.keepWeight(floats[0]);
  }
}
