// Links the host's targets to the engine's, and copies values each way between them.
import { Change, ORDERS, TargetCommand, Type } from '../engine/exports';
import type { WorldHandle } from '../engine/world';
import { batch, copyChanges } from './changes';
import type { Link, Target, Underlay } from './target';

/** The numbers in a queued write: its value, its converted value, and its component mask. */
const QUEUED = 9;

export class Writer {
  /** The writer that is writing. All writers share one batch, and a target's setter may command another animator. */
  private static busy: Writer | undefined;

  /** By id. */
  protected readonly links: (Link | undefined)[] = [];
  /** The part of the batch that is still to be written, in words. */
  protected next = 0;
  protected end = 0;
  /** What the targets have thrown. */
  errors: unknown[] = [];

  /** By the owners of their values. */
  underlays: { get(owner: object): Underlay | undefined } | undefined = undefined;

  /** Takes out of a target what a model's constraints have written there. */
  declare beforeRead?: (target: Target) => void;

  /** The id that each owner last had under a key. Stale entries are left in place, because deleting them costs a cache miss. */
  private readonly byKey = new Map<string, { ids: WeakMap<object, number>; links: number }>();
  /** By owner and key: where a `from` was going, for the targets that left the engine before it arrived. */
  private destinations: WeakMap<object, Map<string, Uint32Array>> | undefined = undefined;
  /** A target's code may command motions, so it gets buffers that no command changes. */
  private readonly written = new Float32Array(8);
  private spareRead: Float32Array | undefined = new Float32Array(4);
  private readonly queue: (Link | number)[] = [];
  private readonly moved: Link[] = [];
  /** Whether it is in the middle of writing targets. */
  writing = false;

  /** `beforeUse` is called with a target's owner before the target is linked. */
  constructor(protected readonly world: WorldHandle, private readonly beforeUse: (owner: object) => void) {}

  /** Call it before using the batch for anything else. */
  static releaseBatch(): void {
    Writer.busy?.setAside();
  }

  /** The most targets that have been linked at once. */
  get mostLinks(): number {
    return this.links.length;
  }

  /** The target's link, if any motion moves it. */
  find({ key, owner }: Pick<Target, 'key' | 'owner'>): Link | undefined {
    const id = this.byKey.get(key)?.ids.get(owner);
    const link = id === undefined ? id : this.links[id];
    return link && link.key === key && link.target.owner === owner ? link : undefined;
  }

  /** `rest` is the value of any component that the target cannot read. */
  acquire(target: Target, rest: number, continuous: boolean): Link {
    this.beforeUse(target.owner);
    const link = this.find(target) ?? this.add(target, rest);
    link.target = target;
    link.followed ||= continuous;
    link.users++;
    this.linked(link.id, link);
    try {
      target.linked?.(link);
      this.underlays?.get(target.owner)?.attach(link);
    } catch (error) {
      this.release(link);
      throw error;
    }
    return link;
  }

  release(link: Link): void {
    if (--link.users > 0 || !this.world.pointer) return;
    const { key } = link;
    if (key && !--this.byKey.get(key)!.links) this.byKey.delete(key);
    this.saveDestination(link);
    this.command(link, TargetCommand.Remove);
    this.links[link.id] = undefined;
    this.linked(link.id, undefined);
    link.target.unlinked?.(link);
  }

  /** Stops the motions on these components of a target; 0 is all. */
  stop(link: Link, components: number): void {
    if (this.world.pointer) this.command(link, TargetCommand.Stop, components);
  }

  /** Lets go of every target, once the world has been disposed of. */
  clear(): void {
    this.links.forEach((link, id) => link && this.linked(id, undefined));
    this.links.length = this.queue.length = this.next = this.end = 0;
  }

  command({ id }: Link, command: TargetCommand, number = 0): void {
    const { engine, address } = this.world;
    engine.check(engine.wasm.target_command(address, id, command, number), 'target');
  }

  /** Tells the engine the target's present value, or the value that `source` gives. */
  read(link: Link, command = TargetCommand.Set, source: Pick<Target, 'read' | 'order'> = link.target): void {
    if (link.queued) return;
    const { target } = link;
    this.beforeRead?.(target);
    const floats = this.spareRead ?? new Float32Array(4);
    this.spareRead = undefined;
    floats[0] = floats[1] = floats[2] = floats[3] = NaN;
    const quaternion = source.read(floats, link.turns || command === TargetCommand.SetLate);
    this.spareRead = floats;
    // A getter may have removed the last motion on it.
    if (!link.users) return;
    const { order = link.order } = source;
    if (order !== link.order) this.command(link, TargetCommand.SetOrder, ORDERS.indexOf((link.order = order)));
    const { f32, poseAt } = this.world.engine.sync();
    for (let i = 0; i < 4; i++) f32[poseAt + i] = floats[i];
    this.command(link, command, target.type < Type.Euler ? target.type : quaternion ? Type.Quaternion : Type.Euler);
    this.wasRead(link);
  }

  /** Reads the targets in which the host's own writes matter to the coming step. */
  readWatched(time: number, fromNow: boolean): void {
    const { engine, address } = this.world;
    const first = engine.wasm.world_watches(address, time, +fromNow) >>> 2;
    const end = first + 2 * engine.wasm.list_length();
    const { moved } = this;
    for (let at = first; (at = this.findMoved(at, end)) < end; at += 2) moved.push(this.links[engine.u32[at]]!);
    for (let link; (link = moved.pop()); ) {
      try {
        if (link.users) this.read(link);
      } catch (error) {
        this.errors.push(error);
      }
    }
  }

  /** Writes all that the engine has for the host. Whatever a target throws, the rest are still written. */
  flush(): void {
    if (this.writing) return this.setAside();
    const outer = Writer.busy;
    outer?.setAside();
    Writer.busy = this;
    this.writing = true;
    const { queue } = this;
    for (let taken = 0; this.next < this.end || this.fetch() || taken < queue.length; ) {
      try {
        // Once a write is queued, later writes must queue behind it.
        if (taken < queue.length) this.setAside();
        if (this.next < this.end) this.writeChanges();
        else this.writeQueued((taken += 1 + QUEUED) - 1 - QUEUED);
      } catch (error) {
        this.errors.push(error);
      }
    }
    if (queue.length) queue.length = 0;
    this.writing = false;
    Writer.busy = outer;
  }

  /** Call it before any command. If a target's setter gave the command, this queues the batch's remaining changes. */
  setAside(): void {
    if (!this.writing) return;
    if (Writer.busy !== this) Writer.busy!.setAside();
    const { words, floats } = batch();
    for (; this.next < this.end || this.fetch(); this.next += Change.SIZE) {
      const at = this.next;
      const link = this.links[words[at + Change.target]]!;
      link.queued++;
      this.queue.push(link, ...floats.subarray(at + Change.value, at + Change.SIZE), words[at + Change.components]);
      this.wasWritten(link);
    }
  }

  /** Writes some of the changes from `next` on. `next` moves past each change before its target's code runs. */
  protected writeChanges(): void {
    const { words, floats } = batch();
    const { next: at, written } = this;
    this.next += Change.SIZE;
    const link = this.links[words[at + Change.target]]!;
    for (let i = 0; i < written.length; i++) written[i] = floats[at + Change.value + i];
    this.wasWritten(link);
    link.target.write(written, words[at + Change.components], link.order);
  }

  /** Skips the inb_watches whose targets are known to still hold the value that was last written. */
  protected findMoved(at: number, _end: number): number {
    this.world.engine.sync();
    return at;
  }

  /** For a binding that keeps its own arrays by id. */
  protected linked(_id: number, _link: Link | undefined): void {}
  protected wasRead(_link: Link): void {}
  protected wasWritten(_link: Link): void {}

  private add(target: Target, rest: number): Link {
    const { engine, address } = this.world;
    const { key } = target;
    const id = engine.wasm.target_add(address, target.type, +!!target.convert, rest);
    engine.check(id < 0 ? -id : 0, 'target');
    let table = this.byKey.get(key);
    if (!table) this.byKey.set(key, (table = { ids: new WeakMap(), links: 0 }));
    table.ids.set(target.owner, id);
    // Vectors, which have no key, keep their table.
    if (key) table.links++;
    this.restoreDestination(target, id);
    return (this.links[id] = { id, key, target, order: 'YXZ', turns: false, followed: false, users: 0, queued: 0 });
  }

  private saveDestination({ id, key, target: { owner } }: Link): void {
    const { engine, pointer } = this.world;
    const length = engine.wasm.state_transfer_destination(pointer, id, 0);
    if (!length) return;
    const at = engine.wasm.saved_state_address() >>> 2;
    const destinations = (this.destinations ??= new WeakMap());
    destinations.set(owner, (destinations.get(owner) ?? new Map()).set(key, engine.sync().u32.slice(at, at + length)));
  }

  private restoreDestination({ owner, key }: Target, id: number): void {
    const { engine, pointer } = this.world;
    const byKey = this.destinations?.get(owner);
    const saved = byKey?.get(key);
    if (!saved) return;
    byKey!.delete(key);
    engine.sync().u32.set(saved, engine.wasm.saved_state_address() >>> 2);
    engine.wasm.state_transfer_destination(pointer, id, 1);
  }

  private fetch(): boolean {
    const { engine, pointer } = this.world;
    this.next = 0;
    this.end = copyChanges(engine, engine.wasm.world_publish(pointer));
    return this.end > 0;
  }

  private writeQueued(at: number): void {
    const { queue, written } = this;
    const link = queue[at] as Link;
    for (let i = 0; i < 8; i++) written[i] = queue[at + 1 + i] as number;
    link.queued--;
    link.target.write(written, queue[at + QUEUED] as number, link.order);
  }
}
