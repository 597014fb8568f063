// The animator's own motions on a node that clips drive. They lie over the clips, and what they leave stays over them.
import { TargetCommand } from '../../engine/exports';
import type { Target } from '../../host';
import type { Writer } from '../../host/writer';

/** The arguments of a target's `write`. */
type Write = [floats: Float32Array, components: number, order: string];

/** Stands in for the target of one position, rotation or scale, to hear what the motions make of it. */
export class Overlay {
  private inner!: Target;
  /** What last lay beneath the motions, and what did when the latest began: each as a quaternion if it can be, and not. */
  private readonly seen = [0, 1, 2, 3].map(() => new Float32Array(4));
  /** What those on it now last wrote, and what earlier ones left, each by its components. */
  private readonly latest = new Map<number, Write>();
  private readonly held = new Map<number, Write>();

  constructor(readonly slot: number) {}

  wrap(inner: Target): Target {
    this.inner = inner;
    this.look(4);
    const { type, owner, key, convert } = inner;
    return {
      type, owner, key, convert,
      get order() { return inner.order; },
      read: (floats, quaternion) => inner.read(floats, quaternion),
      write: (floats, components, order) => {
        this.latest.set(components, [floats.slice(), components, order]);
        inner.write(floats, components, order);
      },
    };
  }

  /** Call it once the clips have written, or would have if one were `driving` it. Returns false when it is done with. */
  apply(writer: Writer, driving: boolean): boolean {
    const { inner, latest, held } = this;
    const link = writer.find(inner);
    if (!driving) return !!link;
    if (!link) {
      for (const [components, write] of latest) {
        // A shake that has died down, a motion that has faded out, and one that ends where it began leave nothing.
        const differs = (floats: Float32Array) => floats.some((part, i) => (components >> i) & 1 && Math.abs(part - write[0][i]) > 1e-3);
        const form = +(components < 15);
        if (!differs(this.seen[form]) || !differs(this.seen[2 + form])) continue;
        held.delete(components);
        held.set(components, write);
      }
      latest.clear();
    }
    for (const write of held.values()) inner.write(...write);
    if (link) {
      this.look(2);
      writer.read(link);
      writer.command(link, TargetCommand.Republish);
    }
    return !!link || held.size > 0;
  }

  release(): void {
    this.held.clear();
  }

  private look(count: number): void {
    for (let i = 0; i < count; i++) this.inner.read(this.seen[i], i % 2 === 0);
  }
}
