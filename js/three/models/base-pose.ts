// The pose beneath a model's clips. It is the rest pose, until a clip starts on a property that the user has changed.
// As with AnimationMixer, that clip then fades in from the user's value, and the value comes back when the clips leave.
import { TrackProperty } from '../../engine/exports';
import type { Loose } from '../../host';
import type { ModelPose } from './model-pose';
import type { BoundValue } from './track-bindings';

/** Whether a 32-bit float is a number of the user's, but for rounding, and for the nanosecond by which a rig samples late. */
function isClose(number: number, float: number): boolean {
  return Math.abs(number - float) <= 1e-6 * Math.abs(number) + 1e-8;
}

/** The position, quaternion or scale that is in a slot of the pose. */
export function partOf(nodes: readonly Loose[], slot: number): Loose {
  const node = nodes[Math.floor(slot / 3)];
  if (slot % 3 === TrackProperty.Rotation) return node.quaternion;
  return slot % 3 === TrackProperty.Translation ? node.position : node.scale;
}

/** Whether a position, quaternion or scale is the floats from `at` on. */
export function partMatches({ x, y, z, w }: Loose, floats: Float32Array, at: number): boolean {
  return isClose(x, floats[at]) && isClose(y, floats[at + 1]) && isClose(z, floats[at + 2]) && (w === undefined || isClose(w, floats[at + 3]));
}

function readValue({ holder, property, key }: BoundValue): number {
  return Number(key === undefined ? holder[property] : holder[property][key]);
}

export class BasePose {
  /** Four floats for each slot, and their address in the engine. Most models never need either. */
  private floats: Float32Array | undefined = undefined;
  private address = 0;

  constructor(private readonly writer: ModelPose) {}

  /** A slot's numbers come first in the result. */
  at(slot: number): ArrayLike<number> {
    return this.floats ? this.floats.subarray(4 * slot) : this.restAt(slot);
  }

  /** Takes the present values of slots that a clip is about to drive. */
  capture(slots: readonly number[]): void {
    const { engine, skeleton, rig, bindings: { nodes, values } } = this.writer;
    let hasChanged = false;
    for (const slot of slots) {
      const isTransform = slot < 3 * nodes.length;
      if (isTransform && partMatches(partOf(nodes, slot), this.floats ?? skeleton.restPose, 4 * slot)) continue;
      const present: number[] = isTransform ? partOf(nodes, slot).toArray() : [readValue(values[slot - 3 * nodes.length])];
      if (!isTransform && isClose(present[0], this.at(slot)[0])) continue;
      if (!this.floats) {
        this.address = engine.allocate(skeleton.poseBytes);
        this.floats = new Float32Array(skeleton.poseBytes / 4);
        this.floats.set(skeleton.restPose);
        values.forEach(({ rest }, i) => (this.floats![4 * (3 * nodes.length + i)] = +rest));
      }
      const length = isTransform && slot % 3 === TrackProperty.Rotation ? Math.hypot(...present) || 1 : 1;
      this.floats.set(present.map((part) => part / length), 4 * slot);
      hasChanged = true;
    }
    if (!hasChanged) return;
    engine.sync().f32.set(this.floats!, this.address >>> 2);
    engine.wasm.rig_set_base(rig, this.address);
  }

  dispose(): void {
    this.writer.engine.wasm.release(this.address);
  }

  private restAt(slot: number): ArrayLike<number> {
    const { skeleton, bindings: { nodes, values } } = this.writer;
    return slot < 3 * nodes.length ? skeleton.restPose.subarray(4 * slot) : [+values[slot - 3 * nodes.length].rest];
  }
}
