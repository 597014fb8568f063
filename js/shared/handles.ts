// What a handle's `snapshot` and `restore` do, and the option `clock`.
import { InbetweenError } from '../engine/errors';
import { isObject, type Motion } from '../host';
import type { Sharing } from '../host/sharing';
import { changesFor, definitionText, describe } from './definitions';
import { checkHandle, Follower } from './follower';
import { compareAge, readSnapshot, type Snapshot } from './format';
import { SharedRun } from './shared-run';

/** For each snapshot of a run, the same with its definition. */
const described = /* @__PURE__ */ new WeakMap<Snapshot, Snapshot>();

function snapshot(motion: Motion): Snapshot {
  const handle = checkHandle(motion, 'snapshot');
  const ofRun = SharedRun.of(handle).snapshot();
  if (!described.has(ofRun)) {
    const definition = JSON.parse(definitionText(describe(handle.playable)));
    described.set(ofRun, { ...ofRun, definition });
  }
  return described.get(ofRun)!;
}

function restore(motion: Motion, given: unknown): boolean {
  const handle = checkHandle(motion, 'restore');
  const run = SharedRun.of(handle);
  const incoming = readSnapshot(given);
  const { definition } = given as Snapshot;
  const copy = definition === undefined ? definition : JSON.parse(definitionText(definition) ?? 'null');
  if (run.isShared && compareAge(incoming, run.latest()) <= 0) return false;
  const changes = copy === undefined ? [] : changesFor(handle.playable, copy);
  run.check(incoming);
  run.apply(incoming, changes);
  return true;
}

export function follow<T extends Motion>(motion: T): T {
  Follower.of(checkHandle(motion, 'followSharedClock')).countFromOrigin();
  return motion;
}

const CLOCK_IN_TEXT = /(?:^|;)\s*clock\s*:([^;]*)/i;

function clockIn(source: unknown): unknown {
  return typeof source === 'string' ? CLOCK_IN_TEXT.exec(source)?.[1].trim().toLowerCase() : isObject(source) ? source.clock : undefined;
}

function withoutClock<T>(source: T): T {
  if (clockIn(source) === undefined) return source;
  if (typeof source === 'string') return source.replace(new RegExp(CLOCK_IN_TEXT, 'gi'), '').replace(/^;/, '') as T;
  return Object.fromEntries(Object.entries(source as object).filter(([name]) => name !== 'clock')) as T;
}

export const handleSharing: Sharing = {
  snapshot,
  restore,
  namesClock: (options, source) => !!(options?.clock ?? clockIn(source)),

  startOnClock(start, options, source) {
    const clock = options?.clock ?? clockIn(source);
    if (clock !== 'shared' && clock !== 'local') {
      throw new InbetweenError('value', `clock: expected "shared" or "local", not ${String(clock)}`, { property: 'clock' });
    }
    const motion = start(withoutClock(options), withoutClock(source as NonNullable<typeof source>));
    try {
      return clock === 'shared' ? follow(motion) : motion;
    } catch (error) {
      motion.revert().remove();
      throw error;
    }
  },
};
