// The timing options of a call that JavaScript reads itself, such as `delay`, `repeat` and `yoyo`.
import { InbetweenError, spellLimit } from './errors';
import { MAX_TIME } from './exports';
import { hostEngine } from './host';

/**
 * Reads the option `name`: a number of milliseconds, or a text such as `0.3s`.
 * Throws unless the time is from `least` up to the engine's limit.
 */
export function millisecondsOf(name: string, value: unknown, least = -MAX_TIME): number {
  const time = typeof value === 'string' ? hostEngine().withText(value, hostEngine().wasm.parse_time) : value;
  if (typeof time === 'number' && time >= least && time <= MAX_TIME) return time;
  const range = `from ${least && spellLimit(least)} to ${spellLimit(MAX_TIME)}`;
  const message = `${name}: expected a number of ms ${range}, or a time such as 2s (at "${String(value)}")`;
  throw new InbetweenError('value', message, { property: name });
}

/** The `repeat` option as the engine takes it, where -1 is for ever. */
export function repeatOf(repeat: unknown): number {
  if (repeat === 'indefinite' || repeat === Infinity) return -1;
  if (typeof repeat === 'number' && (repeat | 0) === repeat && repeat >= 0) return repeat;
  throw new InbetweenError('value', `repeat: expected a whole number from 0, or Infinity, not ${String(repeat)}`, { property: 'repeat' });
}

/** An option such as `yoyo`. As in a definition, it may be a text. */
export function flagOf(name: string, value: unknown): boolean {
  if (!value || value === 'false') return false;
  if (value === true || value === 1 || value === 'true') return true;
  throw new InbetweenError('value', `${name}: expected true or false, not ${String(value)}`, { property: name });
}
