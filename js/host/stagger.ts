// The `stagger` option, as a delay for each target.
import { withEasing } from '../engine/calls';
import type { KnownEasing, KnownTime } from '../engine/definitions';
import type { Engine } from '../engine/engine';
import { InbetweenError, spellLimit, TIME_RULE } from '../engine/errors';
import { MAX_TIME, Status } from '../engine/exports';
import { millisecondsOf } from '../engine/time';
import { warnOfUnknown } from '../engine/unknown';

export interface StaggerOptions {
  /** `each` is the ms between neighbours. `amount` is the ms from the first target to the last. */
  each?: KnownTime;
  total?: KnownTime;
  from?: 'start' | 'center' | 'end' | 'edges' | 'random' | number;
  /** The rows and columns that the targets lie in, row by row. */
  grid?: readonly [number, number];
  easing?: KnownEasing;
  /** For `random`. The same seed gives the same order. */
  seed?: number;
}

/** The ms between targets, a function from a target's index to its delay, or options for how the delays spread. */
export type Stagger = KnownTime | ((index: number) => number) | (StaggerOptions & ({ each: KnownTime; total?: undefined } | { total: KnownTime; each?: undefined }));

/** The names of inb_stagger_from's values, which follow the value for an index. */
const FROM = ['start', 'center', 'end', 'edges', 'random'];
const OPTIONS = ['each', 'total=amount', 'from', 'grid', 'easing=ease', 'seed'];

function refuse(reason: string): never {
  throw new InbetweenError('value', `stagger: ${reason}`, { property: 'stagger' });
}

/** Fills `count` doubles at `block` in wasm memory. */
export function writeDelays(engine: Engine, stagger: Stagger, count: number, block: number): void {
  if (typeof stagger === 'function') {
    const delays = Float64Array.from({ length: count }, (_, index) => {
      const delay = stagger(index);
      return delay >= 0 && delay <= MAX_TIME ? delay : refuse(`the function gives ${delay} for target ${index}, not a delay from 0 to ${spellLimit(MAX_TIME)} ms`);
    });
    return engine.sync().f64.set(delays, block >>> 3);
  }
  const options = typeof stagger === 'number' || /^[-+.\d]/.test(String(stagger)) ? { each: stagger } : stagger;
  if (typeof options !== 'object' || !options) refuse(`expected ms, a function or an object, not ${String(stagger)}`);
  const { each, total, from = 'start', grid, easing, seed = 0, ...unknown } = options as StaggerOptions;
  for (const name in unknown) warnOfUnknown(name, OPTIONS, 'option of stagger');
  if ((each === undefined) === (total === undefined)) refuse('give one of `each` and `total`');
  const index = typeof from === 'number' ? from : 0;
  const way = FROM.indexOf(from as string) + 1;
  if (typeof from === 'number' ? count > 0 && !(index >= 0 && index < count) : !way) {
    refuse(`from: expected ${FROM.join(', ')} or an index below ${count}, not ${from}`);
  }
  const columns = grid ? grid[1] : 0;
  if (grid && !(Number.isInteger(columns) && columns > 0)) refuse(`grid: expected [rows, columns], not ${String(grid)}`);
  const given = each ?? total!;
  const amount = typeof given === 'string' ? millisecondsOf('stagger', given) : given;
  const spread = (spec: number): Status => engine.wasm.stagger(block, count, amount, +(each === undefined), way, index, columns, seed, spec);
  const status = easing ? withEasing(engine, easing, spread) : spread(0);
  engine.check(status, 'stagger', TIME_RULE);
}

export function delaysOf(engine: Engine, stagger: Stagger, count: number): Float64Array {
  return engine.withBlock(8 * count, (block) => {
    writeDelays(engine, stagger, count, block);
    return engine.f64.slice(block >>> 3, (block >>> 3) + count);
  });
}
