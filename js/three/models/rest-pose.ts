// A model that is disposed of leaves its objects in their present pose. A later model must not take that for the rest pose.
import type { Loose, Stage } from '../../host';
import type { Original } from '../../host/originals';

/** The fields of one vector, array or material: what the clips left in them, and what they held at rest. */
type Leftover = readonly [owner: Loose, fields: readonly (string | number)[], left: readonly unknown[], rest: ArrayLike<unknown>];

export const leftovers = /* @__PURE__ */ new WeakMap<object, Leftover[]>();

export function rememberRest(node: Loose, owner: Loose, fields: readonly (string | number)[], rest: ArrayLike<unknown>): void {
  // Unlike `push`, `concat` leaves no spare room in the list.
  leftovers.set(node, (leftovers.get(node) ?? []).concat([[owner, fields, fields.map((field) => owner[field]), fields.map((_, i) => rest[i])]]));
}

function putAtRest([owner, fields, , rest]: Leftover): void {
  // Each of a quaternion's setters would update the Euler angles.
  if (owner.isQuaternion) owner.fromArray(rest);
  else fields.forEach((field, i) => (owner[field] = rest[i]));
}

/** Puts back at rest what earlier models left under `root`, except for what the user has changed since. */
export function restoreRestPose(root: Loose): void {
  root?.traverse?.((node: Loose) => {
    const list = leftovers.get(node);
    if (!list) return;
    for (const leftover of list.splice(0)) {
      const [owner, fields, left] = leftover;
      if (fields.every((field, i) => owner[field] === left[i])) putAtRest(leftover);
    }
    leftovers.delete(node);
  });
}

/** It holds no node, since an original stays alive until the program next yields. */
class OriginalPose implements Original {
  lists: Leftover[][] = [];

  /** The pose is written last, since a motion on a bone may have begun from a clip's pose. */
  restore(): () => void {
    return () => {
      for (const list of this.lists) list.splice(0).forEach(putAtRest);
    };
  }
}

/** Has the animator's revert put back at rest what a model has just left under `root`. */
export function restOnRevert({ originals }: Stage, root: Loose): void {
  const lists: Leftover[][] = [];
  root.traverse((node: Loose) => leftovers.has(node) && lists.push(leftovers.get(node)!));
  const original = lists.length && (originals?.find<OriginalPose>(root, '') ?? originals?.add(root, '', new OriginalPose()));
  if (original) original.lists = lists.slice();
}
