// Where js/shared connects to handles and animators. A bundle that lacks js/shared has only these stand-ins.
import { InbetweenError } from '../engine/errors';
import type { Snapshot } from '../shared/format';
import type { Motion } from './motion';

export interface ClockOption {
  /** With `shared`, the motion counts from the shared clock's origin, and so has the same phase on every machine. */
  clock?: 'shared' | 'local';
}

export interface Sharing {
  snapshot(motion: Motion): Snapshot;
  restore(motion: Motion, snapshot: unknown): boolean;
  namesClock(options: ClockOption | undefined, source?: unknown): unknown;
  /** Calls `start` without `clock` in the options and the definition, and puts the motion on that clock. */
  startOnClock<T extends Motion, Options extends ClockOption | undefined, Source>(
    start: (options: Options, source: Source) => T, options: Options, source?: Source): T;
}

function missing(): never {
  throw new InbetweenError('unsupported', 'call enableSharing() from inbetween/three first');
}

export const sharing: Sharing = { snapshot: missing, restore: missing, namesClock: (options) => options?.clock, startOnClock: missing };
