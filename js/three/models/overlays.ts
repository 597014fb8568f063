// The animator's own motions on a node that clips drive. They lie over the clips, and so do the values that they leave.
import { TargetCommand } from '../../engine/exports';
import type { Stage, Target } from '../../host';
import type { RigEngine } from './exports';

/** The arguments of a target's `write`. */
type Write = [floats: Float32Array, components: number, order: string];

/** A target's value, read first as a quaternion if it can be, and then as plain components. */
type Reading = readonly [Float32Array, Float32Array];

const newReading = (): Reading => [new Float32Array(4), new Float32Array(4)];

/** Wraps the target of one position, rotation or scale, to record what motions write to it. */
export class Overlay {
  private inner!: Target;
  /** The value beneath the motions after the last step, and when the latest motion began. */
  private readonly beneath = newReading();
  private readonly atStart = newReading();
  /** By their components: the last writes of the running motions, and the values that ended motions have left. */
  private readonly latestWrites = new Map<number, Write>();
  private readonly heldWrites = new Map<number, Write>();

  /** `show` has the model written again. */
  constructor(readonly slot: number, private readonly show: () => void) {}

  wrap(inner: Target): Target {
    this.inner = inner;
    this.read(this.beneath);
    this.read(this.atStart);
    const { type, owner, key, convert } = inner;
    return {
      type, owner, key, convert,
      live: true,
      get order() { return inner.order; },
      read: (floats, quaternion) => inner.read(floats, quaternion),
      write: (floats, components, order) => {
        this.latestWrites.set(components, [floats.slice(), components, order]);
        inner.write(floats, components, order);
      },
      reverted: () => {
        this.latestWrites.clear();
        this.release();
        this.show();
        // A kept bone drops a write when it is next read, and only while a clip drives it.
        this.read(this.beneath);
      },
    };
  }

  /** Call this after the pose has been written. `driven` is whether a clip drives the slot. Returns whether the overlay is still needed. */
  apply({ writer, engine, pointer }: Stage, driven: boolean): boolean {
    const { inner, heldWrites } = this;
    const link = writer.find(inner);
    if (!driven) return !!link;
    const isMoved = link && (engine as RigEngine).wasm.target_has_layers(pointer, link.id);
    if (!isMoved) this.holdLatestWrites();
    for (const write of heldWrites.values()) inner.write(...write);
    if (isMoved) {
      this.read(this.beneath);
      writer.read(link);
      writer.command(link, TargetCommand.Republish);
    }
    return !!link || heldWrites.size > 0;
  }

  release(): void {
    this.heldWrites.clear();
  }

  /** A shake that has died down, a motion that has faded out, and a motion that ends where it began leave no value. */
  private holdLatestWrites(): void {
    for (const [components, write] of this.latestWrites) {
      const form = components < 15 ? 1 : 0;
      const differs = (reading: Reading) => reading[form].some((part, i) => (components >> i) & 1 && Math.abs(part - write[0][i]) > 1e-3);
      if (!differs(this.beneath) || !differs(this.atStart)) continue;
      // A map keeps the order of insertion, and the newest write must come last.
      this.heldWrites.delete(components);
      this.heldWrites.set(components, write);
    }
    this.latestWrites.clear();
  }

  private read([asQuaternion, asComponents]: Reading): void {
    this.inner.read(asQuaternion, true);
    this.inner.read(asComponents, false);
  }
}
