// Bones whose pose the engine keeps. three.js does no work for these bones, yet they read as if it had.
import { TrackProperty } from '../../engine/exports';
import type { Loose } from '../../host';

/** What a kept bone needs of its model. */
export interface PoseSource {
  /** Brings the pose up to date, and returns a version number that changes with the pose. */
  refresh(): number;
  /** Copies a slot of the pose into a vector or a quaternion. Returns false, and copies nothing, if it was `edited` and no clip drives it. */
  readSlot(slot: number, into: Loose, edited: boolean): boolean;
  readMatrix(node: number, elements: number[]): void;
  /** The user has written to the bone. */
  noteEdit(bone: KeptBone): void;
}

/** The two properties that are computed from the transform, and are no slot of the pose. */
const enum Derived { Matrix = -1, WorldMatrix = -2 }

type BonePart = TrackProperty | Derived;

/** Each property of a bone that has a stand-in, and the part that it shows. */
const PARTS: readonly (readonly [string, BonePart])[] = [
  ['position', TrackProperty.Translation],
  ['quaternion', TrackProperty.Rotation],
  ['rotation', TrackProperty.Rotation],
  ['scale', TrackProperty.Scale],
  ['matrix', Derived.Matrix],
  ['matrixWorld', Derived.WorldMatrix],
];

interface StandIn {
  real: Loose;
  bone: KeptBone;
  part: BonePart;
}

/** The prototype of the stand-ins for each class, by that class's prototype. */
const prototypes = /* @__PURE__ */ new Map<object, object>();

function accessorFor(key: string): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: StandIn) {
      this.bone.sync(this.part);
      return this.real[key];
    },
    set(this: StandIn, value: unknown) {
      this.bone.sync(this.part);
      this.real[key] = value;
      if (this.part >= 0) this.bone.edit(this.part);
    },
  };
}

/**
 * Makes an object of the same class as `real`, which brings `real` up to date and then passes its fields on. Accessors
 * on the bone itself would turn the bone into a dictionary, and slow every loop of three.js that meets a bone.
 */
function standIn(real: Loose, bone: KeptBone, part: BonePart): StandIn {
  const kind = Object.getPrototypeOf(real);
  if (!prototypes.has(kind)) {
    const accessors = Object.getOwnPropertyNames(real).map((key) => [key, accessorFor(key)]);
    prototypes.set(kind, Object.create(kind, Object.fromEntries(accessors)));
  }
  return Object.assign(Object.create(prototypes.get(kind)!), { real, bone, part });
}

export class KeptBone {
  /** The bone's real position, quaternion and scale. */
  readonly transform: Loose[];
  /** A bit for each of those three that the user has written since the clips last did. */
  edits = 0;
  /** The objects that the stand-ins replace, by property name. */
  private readonly reals: Loose = {};
  private version = -1;

  constructor(private source: PoseSource | undefined, readonly node: Loose, readonly index: number) {
    this.transform = [node.position, node.quaternion, node.scale];
    for (const [name, part] of PARTS) {
      this.reals[name] = node[name];
      Object.defineProperty(node, name, { value: standIn(node[name], this, part) });
    }
  }

  /** Brings the real object of one part up to date. */
  sync(part: BonePart): void {
    const { source, transform, reals } = this;
    if (!source) return;
    if (part === Derived.WorldMatrix) return source.readMatrix(this.index, reals.matrixWorld.elements);
    const version = source.refresh();
    if (version !== this.version) {
      this.version = version;
      transform.forEach((into, i) => {
        if (source.readSlot(3 * this.index + i, into, !!(this.edits & (1 << i)))) this.edits &= ~(1 << i);
      });
    }
    if (part === Derived.Matrix) reals.matrix.compose(...transform);
  }

  edit(part: BonePart): void {
    this.edits |= 1 << part;
    this.source?.noteEdit(this);
  }

  /** Gives the bone its real objects back, in the present pose. */
  release(): void {
    for (const [name, part] of PARTS) {
      this.sync(part);
      Object.defineProperty(this.node, name, { value: this.reals[name] });
    }
    // A stand-in that the user still holds is now a plain view of the real object.
    this.source = undefined;
  }
}

function doNothing(): void {}

/**
 * Makes `updateMatrixWorld` skip a tree of bones, and go straight to the objects that are attached to them.
 * Returns the function that undoes this.
 */
export function skipMatrixUpdates(bones: ReadonlySet<Loose>): () => void {
  const [first] = bones;
  let attachments: Loose[] | undefined;
  function updateAttachments(): void {
    attachments ??= [...bones].flatMap(({ children }) => children).filter((child) => !bones.has(child));
    // All models share doNothing, so it is in the processor's cache, where this closure is not.
    if (!attachments.length) first.updateMatrixWorld = doNothing;
    for (let i = 0, list = attachments; i < list.length; i++) list[i].updateMatrixWorld(true);
  }
  const watched = (method: string) => function (this: Loose, ...objects: Loose[]) {
    attachments = undefined;
    first.updateMatrixWorld = updateAttachments;
    return Object.getPrototypeOf(this)[method].apply(this, objects);
  };
  const methods = { add: watched('add'), attach: watched('attach'), remove: watched('remove'), updateMatrixWorld: doNothing };
  for (const bone of bones) {
    const updateMatrixWorld = bone === first ? updateAttachments : bones.has(bone.parent) ? bone.updateMatrixWorld : doNothing;
    Object.assign(bone, methods, { updateMatrixWorld });
  }
  // Deleting the last property first keeps an object's shape fast.
  return () => bones.forEach((bone) => Object.keys(methods).reverse().forEach((name) => delete bone[name]));
}
