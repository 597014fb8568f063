import { MAX_SPEED, MAX_TIME, MAX_VALUE, type Status } from './exports';

/** A large limit as the docs write it, such as 4e12. */
export function spellLimit(limit: number): string {
  return limit.toExponential().replace('+', '');
}

// The engine's limits, for messages.
export const TIME_RULE = `a time is within ${spellLimit(MAX_TIME)} ms`;
export const SPEED_RULE = `a speed is from -${MAX_SPEED} to ${MAX_SPEED}`;
export const VALUE_RULE = `a value is finite, and within ${spellLimit(MAX_VALUE)}`;

/** An error or a warning about a definition, and its place in the text. */
export interface Problem {
  /** One line, complete in itself. */
  readonly message: string;
  /** The property at fault; may be empty. */
  readonly property: string;
  /** The text that was parsed; for an object, the text with the same properties. */
  readonly text: string;
  /** The part at fault is `text.slice(start, end)`. */
  readonly start: number;
  readonly end: number;
  /** From 1; both are 0 if the fault is not in a text. */
  readonly line: number;
  readonly column: number;
}

const CODES = [
  'ok', 'memory', 'argument', 'value', 'syntax', 'limit', 'time', 'handle', 'message', 'unsupported',
] as const;

export type ErrorCode = Exclude<(typeof CODES)[number], 'ok'>;

/** Everything that the package throws. `inbetween/dcl` has its own copy, so test `name` for errors from that entry. */
export class InbetweenError extends Error implements Problem {
  override name = 'InbetweenError';
  readonly property: string = '';
  readonly text: string = '';
  readonly start: number = 0;
  readonly end: number = 0;
  readonly line: number = 0;
  readonly column: number = 0;
  /** In a sequence, the index of the step at fault. */
  step?: number;

  constructor(readonly code: ErrorCode, message: string, place?: Partial<Problem>) {
    super(message);
    Object.assign(this, place);
  }
}

/** The error for any use of `thing`, such as "the animator", after its `dispose`. */
export function disposedOf(thing: string): InbetweenError {
  return new InbetweenError('handle', `${thing} has been disposed of`);
}

/** Gives back a call's options, if they are an object or left out. */
export function optionsOf<Options>(options: Options, hint = ''): Options {
  if (options === undefined || (typeof options === 'object' && options && !Array.isArray(options))) return options;
  throw new InbetweenError('argument', `the options are ${Array.isArray(options) ? 'an array' : String(options)}, not an object${hint}`);
}

export function codeOf(status: Status): ErrorCode {
  return CODES[status] as ErrorCode;
}
