// The pose that a model's constraints work on: see src/pose/ik/host.h. A kept node's transform comes from the model's
// pose, and an ordinary node's from its object. `undo` takes the results out again, so that none feeds the next frame.
import { SolverLayout, SolverLinkLayout, TrackProperty, TransformLayout } from '../../../engine/exports';
import type { Loose } from '../../../host';
import { partMatches } from '../base-pose';
import { withArrays } from '../exports';
import type { ModelPlayer } from '../player';
import type { PoseWriter } from '../pose-writer';
import { rememberRest } from '../rest-pose';
import { TRANSFORM_PARTS } from '../track-bindings';
import type { IkEngine } from './exports';
import { copyNumbers, restoreNumbers, transformOf } from './objects';
import type { SolverTree } from './solver-tree';

const ALL_PARTS = 7;
const POSITION_FIELDS = ['x', 'y', 'z'];
const QUATERNION_FIELDS = ['x', 'y', 'z', 'w'];

/** A node that a constraint reads or moves. */
interface Link {
  readonly object: Loose;
  readonly node: number;
  /** The index in wasm words of the `shared` of its inb_solver_link. */
  flagsAt: number;
  /** Its index in the model's pose, or -1. */
  source: number;
  /** Whether the solver has written the object since the last `undo`. */
  isWritten: boolean;
  /** The object's numbers before and after that write: see `copyNumbers`. */
  readonly before: number[];
  readonly after: number[];
}

export class SolverPose {
  readonly engine: IkEngine;
  private skeleton = 0;
  /** The address of the inb_solver. */
  address = 0;
  /** The indexes in wasm floats of the pose before and after the jobs. */
  private input = 0;
  private output = 0;
  private links: Link[] = [];
  /** The writer that the links' sources belong to. A model gets another when its skeleton grows. */
  private writer: PoseWriter | undefined = undefined;
  /** The links to nodes that the engine does not keep, as of the writer's `keptVersion`; and that list at the last `read`. */
  private ordinary: readonly Link[] = [];
  private keptVersion = -1;
  private flaggedLinks: readonly Link[] | undefined = undefined;
  /** Whether any link `isWritten`. */
  private hasWritten = false;
  /** Whether the model has the results of the jobs. */
  isShown = false;

  constructor(private readonly player: ModelPlayer, private readonly tree: SolverTree) {
    this.engine = player.engine as IkEngine;
    this.build();
  }

  /** Whether nothing can see the results but through the model's pose. */
  get isKept(): boolean {
    return !this.hasWritten && this.ordinaryLinks().every(({ source }) => source < 0);
  }

  /** The objects that constraints read or move. */
  get objects(): Loose[] {
    return this.links.map(({ object }) => object);
  }

  /** Makes the engine's skeleton from the tree as it now is. */
  build(): void {
    const { engine, tree } = this;
    const count = tree.objects.length;
    this.undo();
    const skeleton = withArrays(engine, [new Int32Array(tree.parents), tree.rest], ([parents, transforms]) =>
      engine.wasm.skeleton_create(count, 0, 0, parents, 0, 0, transforms, 0, 0, 0)) || engine.fail();
    const poseBytes = TransformLayout.SIZE * count;
    const address = engine.allocate(SolverLayout.SIZE + SolverLinkLayout.SIZE * count + 4 * poseBytes);
    if (this.address) this.free();
    this.skeleton = skeleton;
    this.address = address;

    const poses = address + SolverLayout.SIZE + SolverLinkLayout.SIZE * count;
    this.input = poses >>> 2;
    this.output = (poses + poseBytes) >>> 2;
    this.setField(SolverLayout.skeleton, skeleton);
    this.setField(SolverLayout.links, address + SolverLayout.SIZE);
    this.setField(SolverLayout.linkCount, 0);
    [SolverLayout.input, SolverLayout.output, SolverLayout.unmixed, SolverLayout.mixed].forEach((field, i) => this.setField(field, poses + i * poseBytes));
    this.links = this.links.filter(({ object, node }) => tree.objects[node] === object);
    this.writer = undefined;
  }

  /** From now on the pose has this node and its ancestors. */
  include(node: number): void {
    const { objects, parents } = this.tree;
    this.undo();
    for (; node >= 0; node = parents[node]) {
      if (this.links.some((link) => link.node === node)) continue;
      this.links.push({ object: objects[node], node, flagsAt: 0, source: -1, isWritten: false, before: [], after: [] });
      this.writer = undefined;
    }
  }

  /** Starts the pose from the clips, the tweens and the user's writes. */
  read(): void {
    const { engine, player: { poseWriter } } = this;
    if (this.writer !== poseWriter) this.link(poseWriter);
    poseWriter.refresh();
    const ordinary = this.ordinaryLinks();
    const { u32 } = engine.sync();
    if (this.flaggedLinks !== ordinary) for (const { flagsAt } of this.links) u32[flagsAt] = ALL_PARTS;
    this.flaggedLinks = ordinary;
    for (let i = 0; i < ordinary.length; i++) u32[ordinary[i].flagsAt] = this.readObject(ordinary[i]);
    engine.wasm.ik_gather(this.address);
  }

  /** Gives the model the results of the jobs so far. */
  show(): void {
    const ordinary = this.ordinaryLinks();
    this.engine.wasm.ik_scatter(this.address);
    this.isShown = true;
    this.player.poseWriter.edited();
    // A rotation's change callback may dispose of the model.
    for (let i = 0; i < ordinary.length && this.player.rig; i++) this.writeObject(ordinary[i]);
  }

  undo(): void {
    if (!this.isShown) return;
    const ordinary = this.ordinaryLinks();
    this.isShown = false;
    this.engine.wasm.ik_undo(this.address);
    this.player.poseWriter.edited();
    for (let i = 0; i < ordinary.length && this.player.rig; i++) {
      const link = ordinary[i];
      if (link.isWritten) restoreNumbers(link.object, link.before, link.after);
      else if (ordinary !== this.flaggedLinks) this.restoreHandedBack(link);
    }
    if (this.hasWritten) for (const link of this.links) link.isWritten = false;
    this.hasWritten = false;
  }

  /** The objects keep their present pose. A later model starts from the pose beneath, as it does after clips. */
  dispose(): void {
    const { poseWriter } = this.player;
    const { f32 } = this.engine.sync();
    for (const { object, node, source } of this.isShown ? this.links : []) {
      [POSITION_FIELDS, QUATERNION_FIELDS].forEach((fields, part) => {
        const at = this.input + 12 * node + 4 * part;
        if (!this.isChanged(node, part) || (source >= 0 && poseWriter.drives(3 * source + part))) return;
        rememberRest(object, object[TRANSFORM_PARTS[part]], fields, f32.slice(at, at + 4));
      });
    }
    this.isShown = false;
    this.free();
  }

  private free(): void {
    this.engine.wasm.skeleton_destroy(this.skeleton);
    this.engine.wasm.release(this.address);
  }

  private setField(offset: number, value: number): void {
    this.engine.sync().u32[(this.address + offset) >>> 2] = value;
  }

  private ordinaryLinks(): readonly Link[] {
    const { kept, keptVersion } = this.player.poseWriter;
    if (this.keptVersion !== keptVersion) this.ordinary = this.links.filter(({ source }) => source < 0 || !kept[source]);
    this.keptVersion = keptVersion;
    return this.ordinary;
  }

  private link(writer: PoseWriter): void {
    this.writer = writer;
    this.keptVersion = -1;
    this.setField(SolverLayout.shared, writer.pose);
    this.setField(SolverLayout.linkCount, this.links.length);
    this.links.forEach((link, i) => {
      const offset = SolverLayout.SIZE + SolverLinkLayout.SIZE * i;
      link.flagsAt = (this.address + offset + SolverLinkLayout.shared) >>> 2;
      link.source = writer.bindings.indices.get(link.object) ?? -1;
      this.setField(offset + SolverLinkLayout.node, link.node);
      this.setField(offset + SolverLinkLayout.source, link.source);
    });
  }

  /** Copies each part of an ordinary node that differs from the model's pose. Returns a bit for each of the other parts. */
  private readObject({ object, node, source }: Link): number {
    const { f32 } = this.engine;
    const transform = transformOf(object);
    const shared = (this.writer!.pose >>> 2) + 12 * source;
    let sharedParts = 0;
    for (let part = 0; part < 3; part++) {
      const value = transform[TRANSFORM_PARTS[part]];
      if (source >= 0 && partMatches(value, f32, shared + 4 * part)) {
        sharedParts |= 1 << part;
      } else {
        const { x, y, z, w = 0 } = value;
        const at = this.input + 12 * node + 4 * part;
        f32[at] = x;
        f32[at + 1] = y;
        f32[at + 2] = z;
        f32[at + 3] = w;
      }
    }
    return sharedParts;
  }

  private isChanged(node: number, part: TrackProperty): boolean {
    const { f32 } = this.engine;
    for (let i = 12 * node + 4 * part, end = i + 4; i < end; i++) if (f32[this.input + i] !== f32[this.output + i]) return true;
    return false;
  }

  private writeObject(link: Link): void {
    const { object, node } = link;
    const { f32 } = this.engine.sync();
    const moves = this.isChanged(node, TrackProperty.Translation);
    const turns = this.isChanged(node, TrackProperty.Rotation);
    if (!moves && !turns) return;
    if (!link.isWritten) copyNumbers(object, link.before);
    link.isWritten = this.hasWritten = true;
    if (moves) object.position.fromArray(f32, this.output + 12 * node);
    if (turns) object.quaternion.fromArray(f32, this.output + 12 * node + 4);
    copyNumbers(object, link.after);
    object.matrixWorldNeedsUpdate = true;
  }

  /** A node that has been handed back since `show` has the result in it. */
  private restoreHandedBack({ object, node }: Link): void {
    for (const part of [TrackProperty.Translation, TrackProperty.Rotation]) {
      const { f32 } = this.engine.sync();
      const value = object[TRANSFORM_PARTS[part]];
      if (!this.isChanged(node, part) || !partMatches(value, f32, this.output + 12 * node + 4 * part)) continue;
      value.fromArray(f32, this.input + 12 * node + 4 * part);
      object.matrixWorldNeedsUpdate = true;
    }
  }
}
