// The writer for three.js. A step waits mostly on memory, so the commonest targets are reached with no object in between:
// a Vector3 through `vectors` alone, a Color through `objects`, and a rotation through its Euler, quaternion and order.
import { Change, TargetCommand } from '../../engine/exports';
import type { Loose } from '../../host';
import { batch } from '../../host/changes';
import type { Link } from '../../host/target';
import { VectorTarget } from '../../host/targets/plain';
import { Writer } from '../../host/writer';
import { checksumOf, RotationTarget, writeAngles, writeQuaternion } from './rotations';
import { ColorTarget, writeColor, writeVector } from './values';

/** `Spin` is a rotation under a continuous tween, which continues from wherever the host rotates the object to. */
const enum Kind { Other, Color, LinearColor, Rotation, Spin }

/** False if either number is NaN. */
function isKnownToDiffer(a: number, b: number): boolean {
  return a < b || a > b;
}

export class ObjectWriter extends Writer {
  /** These arrays are indexed by target id. */
  private readonly vectors: (Loose | undefined)[] = [];
  private readonly kinds: Kind[] = [];
  private readonly objects: (Loose | undefined)[] = [];
  private readonly quaternions: (Loose | undefined)[] = [];
  private readonly orders: (string | undefined)[] = [];
  /** The checksum of a continuously rotating quaternion, as it was last written or read; NaN if that is not known. */
  private readonly checksums: number[] = [];

  /** Each kind of target has its own write function, which sees only one class, so V8 inlines that function. */
  protected override writeChanges(): void {
    const { words, floats } = batch();
    const { vectors, kinds, objects } = this;
    // A setter may queue the remaining writes, which moves `end`.
    for (let at; (at = this.next) < this.end; ) {
      const id = words[at + Change.target];
      const components = words[at + Change.components];
      if (vectors[id] !== undefined && components === 7) {
        this.writeVectors();
        continue;
      }
      const kind = kinds[id];
      if (kind === Kind.Other || (components & 7) !== 7) return super.writeChanges();
      if (kind >= Kind.Rotation && components !== 7) {
        this.writeQuaternions();
        continue;
      }
      const object = objects[id]!;
      this.next = at + Change.SIZE;
      if (kind < Kind.Rotation) {
        writeColor(object, floats, at + (kind === Kind.Color ? Change.value : Change.converted));
      } else {
        writeAngles(object, this.quaternions[id]!, floats, at + Change.value, at + Change.converted);
        if (object._order !== this.orders[id]) object._order = this.orders[id];
        if (kind === Kind.Spin) this.checksums[id] = NaN;
      }
    }
  }

  /** Writes whole vectors until another kind of change comes. So short a loop lets the processor wait for many at once. */
  private writeVectors(): void {
    const { words, floats } = batch();
    const { vectors } = this;
    for (let at = this.next; at < this.end; at = (at + Change.SIZE) | 0) {
      const vector = vectors[words[at + Change.target]];
      if (vector === undefined || words[(at + Change.components) | 0] !== 7) return;
      this.next = (at + Change.SIZE) | 0;
      writeVector(vector, floats, (at + Change.value) | 0);
    }
  }

  /** Writes rotations that come as quaternions, until another kind of change comes. */
  private writeQuaternions(): void {
    const { words, floats } = batch();
    const { kinds, objects, quaternions, orders, checksums } = this;
    for (let at = this.next; at < this.end; at = (at + Change.SIZE) | 0) {
      const id = words[at + Change.target];
      const quaternion = quaternions[id];
      if (quaternion === undefined || words[(at + Change.components) | 0] !== 15) return;
      this.next = (at + Change.SIZE) | 0;
      const euler = objects[id]!;
      const spins = kinds[id] === Kind.Spin;
      if (euler._order !== orders[id] || (spins && isKnownToDiffer(checksumOf(quaternion), checksums[id]))) return this.followHost(id);
      writeQuaternion(euler, quaternion, floats, (at + Change.value) | 0, (at + Change.converted) | 0);
      if (spins) checksums[id] = checksumOf(quaternion);
    }
  }

  protected override findMoved(at: number, end: number): number {
    const { engine, pointer } = this.world;
    const { u32, f32, wasm } = engine.sync();
    const values = wasm.world_values(pointer) >>> 2;
    for (; at < end && (u32[at + 1] | 0) >= 0; at += 2) {
      const id = u32[at];
      const value = values + 4 * u32[at + 1];
      const vector = this.vectors[id];
      if (vector !== undefined) {
        if (vector.x !== f32[value] || vector.y !== f32[value + 1] || vector.z !== f32[value + 2]) break;
      } else if (this.kinds[id] !== Kind.Spin || checksumOf(this.quaternions[id]!) !== this.checksums[id]) break;
    }
    return at;
  }

  protected override linked(id: number, link: Link | undefined): void {
    const target = link?.target;
    const owner: Loose | undefined = target?.owner;
    const vector = target instanceof VectorTarget && owner!.isVector3 ? owner : undefined;
    const known = id < this.vectors.length;
    this.vectors[id] = vector;
    // For Kind.Other, the other arrays are already empty. Skip them, because each write would miss the cache.
    if (known && (vector || !link) && this.kinds[id] === Kind.Other) return;
    const quaternion = target instanceof RotationTarget ? target.quaternion : undefined;
    let kind = Kind.Other;
    if (quaternion) kind = link!.followed ? Kind.Spin : Kind.Rotation;
    else if (target instanceof ColorTarget) kind = target.convert ? Kind.LinearColor : Kind.Color;
    this.kinds[id] = kind;
    this.objects[id] = kind === Kind.Other ? undefined : owner;
    this.quaternions[id] = quaternion;
    this.orders[id] = link?.order;
    this.checksums[id] = NaN;
  }

  protected override wasRead({ id, order }: Link): void {
    if (this.kinds[id] < Kind.Rotation) return;
    this.orders[id] = order;
    this.checksums[id] = checksumOf(this.quaternions[id]!);
  }

  protected override wasWritten({ id }: Link): void {
    this.checksums[id] = NaN;
  }

  /** The host has rotated the object, or changed its order of angles, since the last step. The engine publishes it again. */
  private followHost(id: number): void {
    this.read(this.links[id]!, TargetCommand.SetLate);
  }
}
