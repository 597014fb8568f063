// A model's humanoid roles, as nodes of its solver's skeleton. Copies of one model share one search.
import type { InbetweenError } from '../../../engine/errors';
import { searchHumanoid, type HumanoidOptions } from '../../humanoid/find';
import type { Solver } from './solver';

export interface RestHumanoid {
  readonly roles: Readonly<Record<string, number | undefined>>;
  readonly forward: readonly number[];
  readonly up: readonly number[];
  /** Why the model is not a humanoid. */
  readonly problem?: string;
}

/** By the skeleton that copies share, whose key has neither the hierarchy nor the objects that no clip moves. */
const lastSearches = /* @__PURE__ */ new WeakMap<object, { rest: Float32Array; parents: readonly number[]; humanoid: RestHumanoid }>();

function areEqual(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

function search({ player, tree }: Solver, given?: HumanoidOptions['bones']): RestHumanoid {
  const { bones, forward, up } = searchHumanoid(player.bindings.root, { bones: given });
  const roles = Object.entries(bones).map(([role, object]) => [role, tree.nodeOf(object)] as const);
  return { roles: Object.assign(Object.create(null), Object.fromEntries(roles.filter(([, node]) => node >= 0))), forward, up };
}

/** `given` has the bones that the user has named. */
export function humanoidOf(solver: Solver, given?: HumanoidOptions['bones']): RestHumanoid {
  if (given) return search(solver, given);
  const { tree: { rest, parents }, player: { poseWriter: { skeleton } } } = solver;
  const last = lastSearches.get(skeleton);
  if (last && areEqual(last.rest, rest) && areEqual(last.parents, parents)) return last.humanoid;
  let humanoid: RestHumanoid;
  try {
    humanoid = search(solver);
  } catch (error) {
    if ((error as InbetweenError).code !== 'value') throw error;
    // glTF has every model face +Z, with +Y up.
    humanoid = { roles: Object.create(null), forward: [0, 0, 1], up: [0, 1, 0], problem: (error as Error).message.replace(/\. Name a bone.*/, '') };
  }
  lastSearches.set(skeleton, { rest, parents, humanoid });
  return humanoid;
}
