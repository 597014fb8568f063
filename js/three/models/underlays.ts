// The animator's motions on the properties that clips drive. The engine mixes those motions over the rig's pose
// (src/rig/underlays.c). This file tells it which target is which slot of the pose, and keeps those targets linked.
import { Cover, TargetCommand, WIDTHS } from '../../engine/exports';
import type { Loose, Stage, Target } from '../../host';
import type { Link, Underlay } from '../../host/target';
import type { RigEngine } from './exports';
import type { PoseWriter } from './pose-writer';
import type { BoundValue, TrackBindings } from './track-bindings';

/** The properties of an Object3D that own the targets of its three slots. */
const PART_OWNERS = ['position', 'rotation', 'scale'];

/** The owner and key of a target that moves this value alone. */
function addressOf({ holder, property, key }: BoundValue): Pick<Target, 'owner' | 'key'> {
  return key === undefined ? { owner: holder, key: property } : { owner: holder[property], key: `${key}` };
}

interface Attached {
  readonly node: Loose;
  /** Its slots in the pose. */
  slot: number;
  readonly width: number;
  /** Whether the pose was being written to the target when the model was last shown. */
  wasDriven: boolean;
}

/** The model that each property belongs to. Most models never get a motion, so their properties are listed only when a motion looks. */
class Owners {
  readonly unlisted = new Set<Underlays>();
  readonly listed = new WeakMap<object, Underlays>();

  get(owner: object): Underlays | undefined {
    if (this.unlisted.size) {
      for (const underlays of this.unlisted) underlays.list();
      this.unlisted.clear();
    }
    return this.listed.get(owner);
  }
}

export class Underlays implements Underlay {
  /** Each is a user of its link, for as long as a motion is on it or has left a value over the clips. */
  readonly attached = new Map<Link, Attached>();
  private isListed = false;

  /** `markBusy` asks for a `show` after each step. */
  constructor(
    private readonly stage: Stage, private readonly bindings: TrackBindings, private readonly rig: number, private readonly markBusy: () => void,
  ) {}

  private get wasm(): RigEngine['wasm'] {
    return (this.stage.engine as RigEngine).wasm;
  }

  private get owners(): Owners {
    return (this.stage.writer.underlays ??= new Owners()) as Owners;
  }

  /** Claims the skeleton's properties, with any motions that are on them. Call it again when the skeleton has grown. */
  claim(): void {
    const { writer } = this.stage;
    // New nodes come ahead of all the values in a pose.
    for (const [link, attached] of this.attached) [attached.slot] = this.locate(link.target)!;
    this.owners.unlisted.add(this);
    if (!writer.mostLinks) return;
    this.eachProperty((owner, key) => {
      // A component of a vector is moved through the target of the whole vector.
      const link = writer.find({ owner, key }) ?? (key && writer.find({ owner, key: '' }));
      if (link && this.owners.get(owner) === this) this.attach(link);
    });
  }

  list(): void {
    const { listed } = this.owners;
    this.isListed = true;
    this.eachProperty((owner) => {
      // Of two nested models, the inner model plays the clips of its own nodes.
      const other = listed.get(owner);
      if (!other || !this.isAround(other)) listed.set(owner, this);
    });
  }

  /** Whether a motion is on a slot, or has left a value over it. */
  covers(slot: number): boolean {
    for (const each of this.attached.values()) if (slot >= each.slot && slot < each.slot + each.width) return true;
    return false;
  }

  attach(link: Link): void {
    const { stage, attached } = this;
    const [slot, node] = (!attached.has(link) && this.locate(link.target)) || [0];
    // The engine refuses a target that another model has, or whose type does not fit the slot.
    if (!node || this.wasm.rig_underlie(stage.pointer, this.rig, link.id, slot)) return;
    link.users++;
    const width = slot < 3 * this.bindings.nodes.length ? 1 : WIDTHS[link.target.type];
    attached.set(link, { node, slot, width, wasDriven: true });
    this.markBusy();
  }

  takeBack(target: Target, components: number): void {
    const { stage } = this;
    const link = stage.writer.find(target);
    if (!link) return;
    this.wasm.rig_release_target(stage.enter(), this.rig, link.id, components || 15, 0);
    stage.leave();
  }

  /** Fades out what ended motions have left over the clips: on one node, or on all. */
  release(only: Loose | undefined, fade: number): void {
    for (const [{ id }, { node }] of this.attached) {
      if (!only || node === only) this.wasm.rig_release_target(this.stage.pointer, this.rig, id, 15, fade);
    }
  }

  /** Call it after the pose has been written, to write the motions over it again. Returns whether any value is fading. */
  show(poseWriter: PoseWriter): boolean {
    const { writer, pointer } = this.stage;
    let isFading = false;
    for (const [link, attached] of this.attached) {
      const isDriven = poseWriter.drives(attached.slot, attached.width);
      if (isDriven || attached.wasDriven) writer.command(link, TargetCommand.Republish);
      attached.wasDriven = isDriven;
    }
    writer.flush();
    for (const link of this.attached.keys()) {
      const cover = this.wasm.rig_target_cover(pointer, this.rig, link.id);
      isFading ||= cover === Cover.Fading;
      if (cover === Cover.None && link.users === 1) this.detach(link);
    }
    return isFading;
  }

  dispose(): void {
    const { listed, unlisted } = this.owners;
    unlisted.delete(this);
    if (this.isListed) this.eachProperty((owner) => listed.get(owner) === this && listed.delete(owner));
    for (const link of this.attached.keys()) this.detach(link);
  }

  private eachProperty(visit: (owner: object, key: string) => void): void {
    const { nodes, values } = this.bindings;
    for (const { position, rotation, scale } of nodes) {
      visit(position, '');
      visit(rotation, '');
      visit(scale, '');
    }
    for (const { owner, key } of values.map(addressOf)) visit(owner, key);
  }

  private isAround(other: Underlays): boolean {
    let ancestor = other.bindings.root.parent;
    while (ancestor && ancestor !== this.bindings.root) ancestor = ancestor.parent;
    return !!ancestor;
  }

  private detach(link: Link): void {
    this.attached.delete(link);
    this.wasm.rig_detach_target(this.stage.pointer, this.rig, link.id);
    this.stage.writer.release(link);
  }

  /** A target's first slot in the pose, and the node that it belongs to. */
  private locate({ owner, key }: Target): [slot: number, node: Loose] | undefined {
    const { nodes, values } = this.bindings;
    for (let slot = 0; !key && slot < 3 * nodes.length; slot++) {
      const node = nodes[Math.floor(slot / 3)];
      if (node[PART_OWNERS[slot % 3]] === owner) return [slot, node];
    }
    const index = values.map(addressOf).findIndex((address) => address.owner === owner && (!key || address.key === key));
    return index < 0 ? undefined : [3 * nodes.length + index, values[index].node];
  }
}
