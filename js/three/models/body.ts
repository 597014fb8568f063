// Takes a rig's pose to a model's objects: at once for plain ones, and for kept bones when they are asked for.
import { Status } from '../../engine/exports';
import type { Loose } from '../../host';
import { cutOff, KeptBone, type Keeper } from './bones';
import type { Cast } from './cast';
import { Compiled, type Joint } from './compiled';
import { PROPERTIES, Property, type RigEngine } from './exports';
import type { ClipLike, Survey, Value } from './survey';

/** The bones under the first one's parent, with nothing but bones between. Old three.js cannot swap their parts. */
function bonesToKeep({ all, root }: Survey): Loose[] {
  const first = all.find((node) => node.isBone && node !== root);
  if (!first || !Object.getOwnPropertyDescriptor(first, 'position')!.configurable) return [];
  const kept = new Set<Loose>();
  for (const node of all) if (node.isBone && (node.parent === first.parent || kept.has(node.parent))) kept.add(node);
  return [...kept];
}

const enum Output { Vector, Turn, Item, Other }

export class Body implements Keeper {
  readonly compiled: Compiled;
  /** 0 once it has been disposed of. */
  rig: number;
  /** Whether a command may have left the pose behind the rig; and the step after which it was last looked at. */
  stale = true;
  private step = 0;
  /** The address of its own pose. */
  private readonly pose: number;
  private version = 0;
  /** The `matrixWorld` of the kept bones' parent. */
  private readonly base: Loose;
  private readonly bones = new Map<Loose, KeptBone>();
  private edited: Set<KeptBone> | undefined = undefined;
  private readonly undo: (() => void)[] = [];

  /** The slots that the clips now playing drive. */
  private driven = new Set<number>();
  /** Four entries for each that is written at once: an Output, and what that needs. */
  outputs: unknown[] | undefined = undefined;
  private turns = false;
  private written = 0;

  constructor(private readonly engine: RigEngine, world: number, private readonly cast: Cast, private readonly survey: Survey, keeps: boolean) {
    const { nodes, indices, values } = survey;
    const kept = new Set(keeps ? bonesToKeep(survey) : []);
    const joints: Joint[] = [];
    const skins = new Map<Loose, number>();
    for (const { skeleton: skin } of survey.all) {
      if (!skin?.bones.every((bone: Loose) => kept.has(bone)) || skins.has(skin)) continue;
      // A clone has a skeleton for each mesh, where the original had one.
      const twin = [...skins.keys()].find(({ bones, boneInverses }) => boneInverses === skin.boneInverses && bones[0] === skin.bones[0]);
      skins.set(skin, twin ? skins.get(twin)! : joints.length);
      if (!twin) skin.bones.forEach((bone: Loose, i: number) => joints.push([indices.get(bone)!, skin.boneInverses[i].elements]));
    }

    const parents = nodes.map((node) => (kept.has(node) && kept.has(node.parent) ? indices.get(node.parent)! : -1));
    this.compiled = Compiled.for(engine, survey, parents, joints);
    this.pose = engine.allocate(48 * (nodes.length + 4) + 16 * values.length);
    this.rig = engine.wasm.rig_create(world, this.compiled.skeleton);
    engine.check(this.rig ? Status.Ok : Status.Memory, 'animateModel');
    this.base = [...kept][0]?.parent.matrixWorld;
    for (const bone of kept) this.bones.set(bone, new KeptBone(this, bone, indices.get(bone)!));
    this.undo.push(cutOff(kept));
    for (const [skin, first] of skins) this.publish(skin, first);
  }

  /** Sets which clips are playing. What no clip drives is left to the user. */
  drive(clips: Iterable<ClipLike>): void {
    const { survey } = this;
    const { nodes, values } = survey;
    const outputs: unknown[] = [];
    this.driven = new Set();
    this.turns = false;
    for (const { tracks } of clips) {
      for (const { name } of tracks) {
        const [property, target, width] = survey.aimOf(name) ?? [0, 0, 0];
        for (let i = target; i < target + width; i++) {
          const slot = property === Property.Values ? 3 * nodes.length + i : 3 * i + property;
          if (this.driven.size === this.driven.add(slot).size) continue;
          const at = (this.pose >>> 2) + 4 * slot;
          if (property === Property.Values) {
            const { holder, property: field, key } = values[i];
            outputs.push(...(typeof key === 'number' ? [Output.Item, at, holder[field], key] : [Output.Other, at, values[i], 0]));
          } else if (!this.bones.has(nodes[i])) {
            const turns = property === Property.Quaternion;
            outputs.push(turns ? Output.Turn : Output.Vector, at, nodes[i][PROPERTIES[property]], nodes[i].rotation);
            this.turns ||= turns;
          }
        }
      }
    }
    this.outputs = outputs.length ? outputs : undefined;
  }

  drives(slot: number): boolean {
    return this.driven.has(slot);
  }

  /** Has the clips' values written again, over whatever has been written since. */
  touch(): void {
    this.engine.wasm.rig_pose(this.rig, this.compiled.scratch, this.pose);
    this.version++;
    this.compiled.user = undefined;
  }

  /** Writes what cannot wait to be asked for, if it has changed. */
  write(): void {
    const { engine, outputs, compiled } = this;
    if (!outputs || this.written === (this.written = this.refresh())) return;
    if (this.turns) {
      compiled.user = undefined;
      engine.wasm.pose_angles(this.pose, this.survey.nodes.length, compiled.matrices);
    }
    const { f32 } = engine;
    for (let i = 0; i < outputs.length; i += 4) {
      const kind = outputs[i];
      const at = outputs[i + 1] as number;
      const owner = outputs[i + 2] as Loose;
      if (kind === Output.Turn) {
        const euler = outputs[i + 3] as Loose;
        const angles = (compiled.matrices >>> 2) + (at - (this.pose >>> 2) - 4) / 3;
        owner._x = f32[at];
        owner._y = f32[at + 1];
        owner._z = f32[at + 2];
        owner._w = f32[at + 3];
        euler._x = f32[angles];
        euler._y = f32[angles + 1];
        euler._z = f32[angles + 2];
        if (euler._order !== 'XYZ') owner.copy(owner);
      } else if (kind === Output.Vector) {
        owner.x = f32[at];
        owner.y = f32[at + 1];
        owner.z = f32[at + 2];
      } else if (kind === Output.Item) {
        owner[outputs[i + 3] as number] = f32[at];
      } else {
        const { holder, property, key, rest } = owner as Value;
        if (key) holder[property][key] = f32[at];
        else holder[property] = typeof rest === 'boolean' ? f32[at] >= 0.5 : f32[at];
      }
    }
  }

  refresh(): number {
    const { engine, compiled } = this;
    engine.sync();
    if ((this.stale || this.step !== this.cast.steps) && engine.wasm.rig_refresh(this.rig, compiled.scratch, this.pose)) {
      this.version++;
      if (compiled.user === this) compiled.user = undefined;
    }
    this.stale = false;
    this.step = this.cast.steps;
    return this.version;
  }

  readSlot(slot: number, into: Loose, edited: boolean): boolean {
    if (edited && !this.driven.has(slot)) return false;
    into.fromArray(this.engine.f32, (this.pose >>> 2) + 4 * slot);
    return true;
  }

  readMatrix(node: number, elements: number[]): void {
    this.place();
    const { f32 } = this.engine;
    for (let i = 0, at = (this.compiled.matrices >>> 2) + 16 * node; i < 16; i++) elements[i] = f32[at + i];
  }

  edit(bone: KeptBone): void {
    (this.edited ??= new Set()).add(bone);
    this.compiled.user = undefined;
  }

  /** Hands the objects back, in their present pose. */
  dispose(): void {
    const { wasm } = this.engine;
    this.bones.forEach((bone) => bone.release());
    this.undo.forEach((undo) => undo());
    wasm.rig_destroy(this.rig);
    this.rig = 0;
    wasm.release(this.pose);
    this.compiled.release();
  }

  /** Brings the kept bones' matrices and the palette up to date, for where the model is now. */
  private place(): void {
    const { engine, compiled } = this;
    const { placedAt } = compiled;
    this.refresh();
    const { elements } = this.base;
    let same = compiled.user === this;
    for (let i = 0; same && i < 16; i++) same = placedAt[i] === elements[i];
    if (same) return;

    const { f32, poseAt } = engine;
    if (this.edited) this.applyEdits(this.edited);
    for (let i = 0; i < 16; i++) f32[poseAt + i] = placedAt[i] = elements[i];
    engine.wasm.skeleton_place(compiled.skeleton, this.pose, compiled.matrices, compiled.palette);
    compiled.user = this;
  }

  private applyEdits(edited: Set<KeptBone>): void {
    for (const bone of edited) {
      bone.sync(0);
      if (!bone.edits) edited.delete(bone);
      bone.parts.forEach((part, i) => part.toArray(this.engine.f32, (this.pose >>> 2) + 12 * bone.index + 4 * i));
    }
  }

  /** three.js replaces `boneMatrices` when it makes the texture, so it is looked up each time. */
  private publish(skin: Loose, first: number): void {
    const count = skin.bones.length;
    skin.update = () => {
      this.place();
      skin.boneMatrices.set(this.compiled.paletteOf(first, count));
      if (skin.boneTexture) skin.boneTexture.needsUpdate = true;
    };
    this.undo.push(() => delete skin.update);
  }
}
