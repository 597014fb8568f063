// A model that is disposed of leaves its objects in their present pose. A later model must not take that for the rest pose.
import type { Loose } from '../../host';

/** The fields of one vector, array or material: what the clips left in them, and what they held at rest. */
type Leftover = readonly [owner: Loose, fields: readonly (string | number)[], left: readonly unknown[], rest: ArrayLike<unknown>];

const leftovers = /* @__PURE__ */ new WeakMap<object, Leftover[]>();

export function rememberRest(node: Loose, owner: Loose, fields: readonly (string | number)[], rest: ArrayLike<unknown>): void {
  if (!leftovers.has(node)) leftovers.set(node, []);
  leftovers.get(node)!.push([owner, fields, fields.map((field) => owner[field]), rest]);
}

/** Puts back at rest what earlier models left under `root`, except for what the user has changed since. */
export function restoreRestPose(root: Loose): void {
  root?.traverse?.((node: Loose) => {
    for (const [owner, fields, left, rest] of leftovers.get(node) ?? []) {
      if (fields.every((field, i) => owner[field] === left[i])) fields.forEach((field, i) => (owner[field] = rest[i]));
    }
    leftovers.delete(node);
  });
}
