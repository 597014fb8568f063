// Has a model's three.js Skeletons copy their palettes from the engine.
import type { Loose } from '../../host';
import { areSame, BindWatch } from './bind-watch';
import type { KeptTrees } from './kept-trees';
import type { ModelPose } from './model-pose';
import type { Joint } from './shared-skeleton';
import type { TrackBindings } from './track-bindings';

/** A three.js Skeleton, as it was when the engine's skeleton was made. */
interface Skin {
  readonly bones: readonly Loose[];
  readonly firstJoint: number;
  readonly watch: BindWatch;
  round: number;
}

export class Skins {
  /** The joints of all the skins, for the engine's skeleton. */
  readonly joints: Joint[] = [];
  private readonly skins = new Map<Loose, Skin>();
  /** The skeletons whose `update` has been replaced. */
  private readonly takenOver: Loose[] = [];
  private trees: KeptTrees | undefined = undefined;
  /** The joints whose world matrix is the object's own, where three.js or the user may have written it. */
  private exposedJoints: number[] | undefined = undefined;

  constructor(private readonly writer: ModelPose, { objects, indices }: TrackBindings) {
    for (const { skeleton } of objects) {
      if (!skeleton?.bones?.every((bone: Loose) => indices.has(bone)) || this.skins.has(skeleton)) continue;
      // A clone has a three.js Skeleton for each mesh, where the original had one for all.
      const isTwin = ({ bones, watch }: Skin) => watch.matrices === skeleton.boneInverses && areSame(bones, skeleton.bones);
      const twin = [...this.skins.values()].find(isTwin);
      const { bones, firstJoint, watch } = twin ?? { bones: [...skeleton.bones], firstJoint: this.joints.length, watch: BindWatch.of(skeleton.boneInverses) };
      this.skins.set(skeleton, { bones, firstJoint, watch, round: watch.round });
      if (!twin) skeleton.bones.forEach((bone: Loose, i: number) => this.joints.push([indices.get(bone)!, skeleton.boneInverses[i].elements]));
    }
  }

  /** Replaces the `update` of each skeleton with a kept bone, unless the user or another model has replaced it. */
  takeOver(trees: KeptTrees): void {
    this.trees = trees;
    for (const [skeleton, skin] of this.skins) {
      const { update } = Object.getPrototypeOf(skeleton);
      if (skeleton.update !== update || !skin.bones.some((bone) => trees.isKept(bone))) continue;
      this.takenOver.push(skeleton);
      skeleton.update = () => {
        skin.round = skin.watch.check(skin.round);
        if (!this.computePalette(skeleton, skin)) return update.call(skeleton);
        // three.js replaces `boneMatrices` when it makes the texture.
        skeleton.boneMatrices.set(this.writer.skeleton.paletteOf(skin.firstJoint, skin.bones.length));
        if (skeleton.boneTexture) skeleton.boneTexture.needsUpdate = true;
      };
    }
  }

  /** The address of a skeleton's present palette, or 0 if the engine does not compute it. */
  addressOfPalette(skeleton: Loose): number {
    const skin = this.skins.get(skeleton);
    return skin && this.trees && this.computePalette(skeleton, skin) ? this.writer.skeleton.palette + 64 * skin.firstJoint : 0;
  }

  forgetJoints(): void {
    this.exposedJoints = undefined;
  }

  forgetPalette(): void {
    const { skeleton } = this.writer;
    if (skeleton.paletteOwner === this) skeleton.paletteOwner = undefined;
  }

  release(): void {
    for (const skeleton of this.takenOver) delete skeleton.update;
  }

  /** Returns false if the user has changed the skeleton's bones or bind matrices. */
  private computePalette({ bones, boneInverses }: Loose, skin: Skin): boolean {
    if (skin.watch.isEdited || boneInverses !== skin.watch.matrices || !areSame(bones, skin.bones)) return false;

    const { engine, skeleton, bindings: { nodes } } = this.writer;
    const trees = this.trees!;
    const exposedJoints = (this.exposedJoints ??= this.joints.map(([node]) => node).filter((node) => !trees.hidesWorldMatrix(nodes[node])));
    let isCurrent = skeleton.paletteOwner === this;
    for (let joint = 0; joint < exposedJoints.length; joint++) {
      const { elements } = nodes[exposedJoints[joint]].matrixWorld;
      const { f32 } = engine.sync();
      for (let i = 0, at = (trees.matrices >>> 2) + 16 * exposedJoints[joint]; i < 16; i++) {
        if (f32[at + i] === Math.fround(elements[i])) continue;
        f32[at + i] = elements[i];
        isCurrent = false;
      }
    }
    if (!isCurrent) engine.sync().wasm.skeleton_palette(skeleton.address, trees.matrices, skeleton.palette);
    skeleton.paletteOwner = this;
    return true;
  }
}
