// A step waits mostly on memory, so the commonest targets are reached with no object between: a Vector3 by
// `vectors` alone, a Color by `objects`, and a rotation by its Euler, its quaternion and its order.
import { TargetCommand } from '../../engine/exports';
import type { Loose } from '../../host';
import type { Link } from '../../host/target';
import { VectorTarget } from '../../host/targets/plain';
import { Route, Writer } from '../../host/writer';
import { checksumOf, RotationTarget, writeAngles, writeTurn } from './rotations';
import { ColorTarget, writeColor } from './values';

const enum Kind { Other, Color, LinearColor, Rotation, Spin }

export class ObjectWriter extends Writer {
  /** All by id. */
  private readonly vectors: (Loose | undefined)[] = [];
  private readonly kinds: Kind[] = [];
  private readonly objects: (Loose | undefined)[] = [];
  private readonly quaternions: (Loose | undefined)[] = [];
  private readonly orders: (string | undefined)[] = [];
  /** Of a spin's quaternion as it was last written or read; NaN if that is not known. */
  private readonly checksums: number[] = [];

  protected override writeChanges(): void {
    const { u32, f32 } = this.world.engine.sync();
    const { vectors, kinds, objects, quaternions, orders, checksums, routes, values, converted } = this;
    // A setter may set the rest aside, which moves `end`, or grow the memory, which empties the views.
    for (let at; (at = this.next) < this.end && at < u32.length; ) {
      const slot = u32[at] | 0;
      const route = u32[(routes + slot) | 0] | 0;
      const id = route >>> Route.TargetShift;
      const components = route & Route.Components;
      if (components === 7 && vectors[id] !== undefined) {
        this.writeVectors(u32, f32);
        continue;
      }
      // Each kind of target has code of its own, which sees one class and so is inlined.
      const kind = kinds[id];
      if (kind === Kind.Other || (components & 7) !== 7) return super.writeChanges();
      if (kind === Kind.Spin && components === 15) {
        this.writeSpins(u32, f32);
        continue;
      }
      const object = objects[id]!;
      const value = (values + (slot << 2)) | 0;
      const second = (converted + (slot << 2)) | 0;
      this.next = (at + 1) | 0;
      if (kind < Kind.Rotation) {
        writeColor(object, f32, kind === Kind.Color ? value : second);
      } else if (components === 7) {
        writeAngles(object, quaternions[id]!, f32, value, second);
        if (object._order !== orders[id]) object._order = orders[id];
        if (kind === Kind.Spin) checksums[id] = NaN;
      } else {
        if (object._order !== orders[id]) return this.followTurn(id);
        writeTurn(object, quaternions[id]!, f32, value, second);
      }
    }
  }

  /** A short loop of their own lets the processor wait for many vectors at once. */
  private writeVectors(u32: Uint32Array, f32: Float32Array): void {
    const { vectors, routes, values } = this;
    let at = this.next;
    try {
      while (at < this.end) {
        const slot = u32[at] | 0;
        const route = u32[(routes + slot) | 0] | 0;
        const vector = vectors[route >>> Route.TargetShift];
        if (vector === undefined || (route & Route.Components) !== 7) break;
        const value = (values + (slot << 2)) | 0;
        const x = f32[value];
        const y = f32[(value + 1) | 0];
        const z = f32[(value + 2) | 0];
        at = (at + 1) | 0;
        vector.x = x;
        vector.y = y;
        vector.z = z;
      }
    } finally {
      if (this.end) this.next = at;
    }
  }

  /** The same for spins, up to one that the host has turned. */
  private writeSpins(u32: Uint32Array, f32: Float32Array): void {
    const { kinds, objects, quaternions, orders, checksums, routes, values, converted } = this;
    let at = this.next;
    let turned = -1;
    try {
      while (at < this.end) {
        const slot = u32[at] | 0;
        const route = u32[(routes + slot) | 0] | 0;
        const id = route >>> Route.TargetShift;
        if (kinds[id] !== Kind.Spin || (route & Route.Components) !== 15) break;
        const euler = objects[id]!;
        const quaternion = quaternions[id]!;
        at = (at + 1) | 0;
        if (Math.abs(checksumOf(quaternion) - checksums[id]) > 0 || euler._order !== orders[id]) {
          turned = id;
          break;
        }
        writeTurn(euler, quaternion, f32, (values + (slot << 2)) | 0, (converted + (slot << 2)) | 0);
        checksums[id] = checksumOf(quaternion);
      }
    } finally {
      if (this.end) this.next = at;
    }
    if (turned >= 0) this.followTurn(turned);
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
    // The other arrays are blank for Kind.Other, and each is a cache miss.
    if (known && (vector || !link) && this.kinds[id] === Kind.Other) return;
    const quaternion = target instanceof RotationTarget ? target.quaternion : undefined;
    this.kinds[id] = quaternion ? (link!.followed ? Kind.Spin : Kind.Rotation)
      : !(target instanceof ColorTarget) ? Kind.Other : target.convert ? Kind.LinearColor : Kind.Color;
    this.objects[id] = this.kinds[id] === Kind.Other ? undefined : owner;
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

  /** The host has turned or reordered it since the last step. The engine publishes it again. */
  private followTurn(id: number): void {
    this.read(this.links[id]!, TargetCommand.SetLate);
  }
}
