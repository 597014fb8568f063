// Finds the shared runs that can affect each other: those that move the same components of a value, or that play clips on
// the same model.
import type { Handle } from '../host';
import { isRunning } from './follower';
import { clipsOf, targetsOf } from './parts';

/** How many runs that are over a value remembers. */
const MOST_ENDED_RUNS = 64;

interface Run {
  readonly handle: Handle;
  readonly isShared: boolean;
}

/** The runs on one value or model, from the least to the most recently used, each with the components that it moves. */
type Users = Map<Run, number>;

const usersByOwner = /* @__PURE__ */ new WeakMap<object, Map<string, Users>>();
/** The values of each run, and how many children its motion had when they were found. */
const listings = /* @__PURE__ */ new WeakMap<Run, { values: Map<Users, number>; childCount: number }>();

function usersOf(owner: object, key: string): Users {
  const byKey = usersByOwner.get(owner) ?? new Map<string, Users>();
  if (!byKey.has(key)) usersByOwner.set(owner, byKey.set(key, new Map()));
  return byKey.get(key)!;
}

export function unlist(run: Run): void {
  for (const users of listings.get(run)?.values.keys() ?? []) users.delete(run);
}

/** Enters a run under each of its values, as the most recently used. */
export function list(run: Run): void {
  const { playable } = run.handle;
  let listing = listings.get(run);
  // A timeline may have got new children since the last time.
  if (!listing?.values.size || (playable.isTimeline && playable.children.length !== listing.childCount)) {
    unlist(run);
    listings.set(run, (listing = { values: new Map(), childCount: playable.children.length }));
    for (const { binding: { target }, components } of targetsOf(playable)) listing.values.set(usersOf(target.owner, target.key), components);
    for (const { player } of clipsOf(playable)) listing.values.set(usersOf(player, 'clips'), 1);
  }
  for (const [users, components] of listing.values) {
    users.delete(run);
    users.set(run, components);
    if (users.size <= MOST_ENDED_RUNS) continue;
    const ended = [...users.keys()].filter(({ handle }) => !isRunning(handle));
    for (const each of ended.slice(0, -MOST_ENDED_RUNS)) users.delete(each);
  }
}

function canAffect(run: Run, { isShared, handle }: Run): boolean {
  return isShared && handle.stage === run.handle.stage && !!handle.status;
}

export function neighboursOf<T extends Run>(run: T): T[] {
  const found = new Set<Run>();
  for (const [users, own] of listings.get(run)?.values ?? []) {
    for (const [other, components] of users) if (other !== run && own & components && canAffect(run, other)) found.add(other);
  }
  return [...found] as T[];
}

/** The most neighbours that are running on any one of a run's values. */
export function mostRunningBeside(run: Run): number {
  let most = 0;
  for (const users of listings.get(run)?.values.keys() ?? []) {
    most = Math.max(most, [...users.keys()].filter((other) => canAffect(run, other) && isRunning(other.handle)).length);
  }
  return most;
}

/** A run, and the runs that can be reached from it through neighbours which pass the test. */
export function gather<T extends Run>(first: T, test: (run: T, from: T) => boolean): T[] {
  const found = new Set([first]);
  // A run that has been found is not looked at again, so many runs on one value take one pass.
  const remaining = new Map<Users, Users>();
  for (const from of found) {
    for (const [users, own] of listings.get(from)?.values ?? []) {
      if (!remaining.has(users)) remaining.set(users, new Map(users));
      const candidates = remaining.get(users) as Map<T, number>;
      for (const [run, components] of candidates) {
        if (!found.has(run) && own & components && canAffect(first, run) && test(run, from)) found.add(run);
        if (found.has(run)) candidates.delete(run);
      }
    }
  }
  return [...found];
}
