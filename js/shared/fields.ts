// The fields of a snapshot that are the engine's state, in the order of the structs in src/sharing/state.h. In JSON, a
// field that has its default is left out, and so are the zeros at the end of a list.
import { InbetweenError } from '../engine/errors';
import { MAX_SPEED, MAX_TIME, MAX_VALUE, STATES } from '../engine/exports';
import type { Loose } from '../host/target';

export function refuse(property: string, reason: string): never {
  throw new InbetweenError('value', `snapshot: ${property}: ${reason}`, { property });
}

export function readNumber(property: string, value: unknown, lowest: number, highest: number): number {
  if (typeof value === 'number' && value >= lowest && value <= highest) return value;
  refuse(property, `expected a number from ${lowest} to ${highest}`);
}

/** The shortest decimal that gives the same float back. */
function shorten(float: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = +float.toPrecision(digits);
    if (Math.fround(short) === float) return short;
  }
  return +float.toPrecision(9);
}

interface Kind {
  /** How many doubles the engine has for it. */
  readonly width: number;
  /** Its first number by default. Any others are 0. */
  readonly usual: number;
  /** Reads from the index `at`. Gives undefined for the default. */
  fromNumbers(numbers: Float64Array, at: number): unknown;
  /** Gives a copy. Throws if the value is malformed. */
  read(value: unknown, name: string): unknown;
}

function number(lowest: number, highest: number, usual = 0): Kind {
  return {
    width: 1,
    usual,
    fromNumbers: (numbers, at) => (numbers[at] === usual ? undefined : numbers[at]),
    read: (value, name) => readNumber(name, value, lowest, highest),
  };
}

function list(width: number): Kind {
  // The float that is nearest to the limit lies just beyond the limit.
  const limit = Math.fround(MAX_VALUE);
  return {
    width,
    usual: 0,
    fromNumbers(numbers, at) {
      let end = at + width;
      while (end > at && numbers[end - 1] === 0) end--;
      return end > at ? [...numbers.subarray(at, end)].map((each) => Math.max(-limit, Math.min(shorten(each), limit)) || 0) : undefined;
    },
    read(value, name) {
      if (!Array.isArray(value) || value.length > width) refuse(name, `expected at most ${width} numbers`);
      return [...value].map((each) => readNumber(name, each, -limit, limit));
    },
  };
}

const flag: Kind = {
  width: 1,
  usual: 0,
  fromNumbers: (numbers, at) => !!numbers[at] || undefined,
  read: (value, name) => (typeof value === 'boolean' ? value : refuse(name, 'expected true or false')),
};

/** The only field that has no default. */
const state: Kind = {
  width: 1,
  usual: NaN,
  fromNumbers: (numbers, at) => STATES[numbers[at]],
  read: (value, name) => (STATES.indexOf(value as never) > 0 ? value : refuse(name, 'expected idle, running or finished')),
};

export type Fields = Readonly<Record<string, Kind>>;

function makeFields(): Record<'clock' | 'layer' | 'target', Fields> {
  const [vector, stored, mask, length] = [list(4), list(5), number(0, 15), number(-1, MAX_TIME)];
  return {
    clock: {
      state, time: number(-MAX_TIME, MAX_TIME), speed: number(-MAX_SPEED, MAX_SPEED, 1), paused: flag, weight: number(-MAX_VALUE, MAX_VALUE, 1),
      begun: flag, reversed: flag, replaced: flag, reverted: flag, dropped: flag, resting: flag, ended: flag, dormant: flag,
      duration: length, extent: length,
      started: flag, stopping: flag, fadeLevel: number(0, 2, 1), fadeLeft: number(0, MAX_TIME), fadesOut: flag,
      ranOut: flag, handedOver: flag, hasFollowed: flag, phase: number(-MAX_TIME, MAX_TIME),
    },
    layer: {
      start: vector, velocity: vector, resume: vector, last: vector, before: stored, origin: stored, lost: mask, lent: mask,
      waits: flag, folded: flag, shown: flag, revertible: flag, touched: flag, flipped: flag, resumes: flag, rebased: flag,
    },
    target: { base: stored, carry: stored, destination: stored, carried: mask, underWay: mask },
  };
}

export const FIELDS = /* @__PURE__ */ makeFields();

export function fromNumbers(fields: Fields, numbers: Float64Array): Loose {
  const values: Loose = {};
  let at = 0;
  for (const name in fields) {
    const value = fields[name].fromNumbers(numbers, at);
    at += fields[name].width;
    if (value !== undefined) values[name] = value;
  }
  return values;
}

/** The values have been checked. */
export function toNumbers(fields: Fields, values: Loose, numbers: Float64Array): void {
  let at = 0;
  for (const name in fields) {
    const { width, usual } = fields[name];
    const value = values[name];
    if (width > 1) for (let i = 0; i < width; i++) numbers[at + i] = value?.[i] ?? 0;
    else numbers[at] = typeof value === 'string' ? STATES.indexOf(value as never) : +(value ?? usual);
    at += width;
  }
}

/** Checks values from another machine, and returns a copy that has only the known fields. */
export function readFields(fields: Fields, values: Loose): Loose {
  const copy: Loose = {};
  for (const name in fields) {
    if (values[name] !== undefined || fields[name] === state) copy[name] = fields[name].read(values[name], name);
  }
  return copy;
}
