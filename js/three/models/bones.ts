// Bones that the engine keeps. three.js does no work for them, yet they read as if it had.
import type { Loose } from '../../host';
import { Property } from './exports';

/** What a kept bone needs of its model. */
export interface Keeper {
  /** Brings the pose up to date, and gives a number that changes with it. */
  refresh(): number;
  /** Copies a slot of the pose into a vector or a quaternion, unless it was edited and no clip drives it. */
  readSlot(slot: number, into: Loose, edited: boolean): boolean;
  readMatrix(node: number, elements: number[]): void;
  edit(bone: KeptBone): void;
}

/** Each part of a bone that has a stand-in, and the property that a write to it edits. */
const PARTS = Object.entries({
  position: Property.Position, quaternion: Property.Quaternion, rotation: Property.Quaternion, scale: Property.Scale, matrix: -1, matrixWorld: -2,
});

interface StandIn {
  real: Loose;
  bone: KeptBone;
  part: number;
}

const prototypes = new Map<object, object>();

/**
 * Of the same class as `real`, whose fields it passes on once they are up to date. Putting accessors on the bone
 * itself would turn it into a dictionary, and slow every loop of three.js that meets one.
 */
function standIn(real: Loose, bone: KeptBone, part: number): StandIn {
  const kind = Object.getPrototypeOf(real);
  if (!prototypes.has(kind)) {
    prototypes.set(kind, Object.create(kind, Object.fromEntries(Object.getOwnPropertyNames(real).map((key) => [key, {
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
    }]))));
  }
  return Object.assign(Object.create(prototypes.get(kind)!), { real, bone, part });
}

export class KeptBone {
  /** Its own position, quaternion and scale. */
  readonly parts: Loose[];
  /** A bit for each of them that the user has written since the clips did. */
  edits = 0;
  private readonly reals: Loose = {};
  private version = -1;

  constructor(private keeper: Keeper | undefined, readonly node: Loose, readonly index: number) {
    this.parts = [node.position, node.quaternion, node.scale];
    for (const [name, part] of PARTS) Object.defineProperty(node, name, { value: standIn((this.reals[name] = node[name]), this, part) });
  }

  sync(part: number): void {
    const { keeper, parts, reals } = this;
    if (!keeper) return;
    if (part === -2) return keeper.readMatrix(this.index, reals.matrixWorld.elements);
    const version = keeper.refresh();
    if (version !== this.version) {
      this.version = version;
      parts.forEach((into, i) => {
        if (keeper.readSlot(3 * this.index + i, into, !!(this.edits & (1 << i)))) this.edits &= ~(1 << i);
      });
    }
    if (part < 0) reals.matrix.compose(...parts);
  }

  edit(part: number): void {
    this.edits |= 1 << part;
    this.keeper?.edit(this);
  }

  /** Gives the bone its own parts back, in the present pose. */
  release(): void {
    for (const [name, part] of PARTS) {
      this.sync(part);
      Object.defineProperty(this.node, name, { value: this.reals[name] });
    }
    // A stand-in that someone still holds is now a plain view.
    this.keeper = undefined;
  }
}

function doNothing(): void {}

/**
 * Stops `updateMatrixWorld` at the top of a tree of bones, but for what hangs from them.
 * Returns the function that undoes it.
 */
export function cutOff(bones: ReadonlySet<Loose>): () => void {
  const [first] = bones;
  let hanging: Loose[] | undefined;
  function updateHanging(): void {
    hanging ??= [...bones].flatMap(({ children }) => children).filter((child) => !bones.has(child));
    // This one is shared by all models, and so is in the cache.
    if (!hanging.length) first.updateMatrixWorld = doNothing;
    for (let i = 0, list = hanging; i < list.length; i++) list[i].updateMatrixWorld(true);
  }
  const noticing = (method: string) => function (this: Loose, ...objects: Loose[]) {
    hanging = undefined;
    first.updateMatrixWorld = updateHanging;
    return Object.getPrototypeOf(this)[method].apply(this, objects);
  };
  const methods = { add: noticing('add'), attach: noticing('attach'), remove: noticing('remove'), updateMatrixWorld: doNothing };
  for (const bone of bones) {
    const updateMatrixWorld = bone === first ? updateHanging : bones.has(bone.parent) ? bone.updateMatrixWorld : doNothing;
    Object.assign(bone, methods, { updateMatrixWorld });
  }
  // Last first, which keeps an object's shape fast.
  return () => bones.forEach((bone) => Object.keys(methods).reverse().forEach((name) => delete bone[name]));
}
