// The `stagger` option, as a delay for each target.
import { withEasing } from '../engine/calls';
import type { KnownEasing } from '../engine/definitions';
import type { Engine } from '../engine/engine';
import { InbetweenError } from '../engine/errors';
import { Status } from '../engine/exports';
import { warnOfUnknown } from '../engine/recipe';

export interface StaggerOptions {
  /** ms between neighbours; or from the first to the last. */
  each?: number;
  total?: number;
  from?: 'start' | 'center' | 'end' | 'edges' | 'random' | number;
  /** The rows and columns that the targets lie in, row by row. */
  grid?: readonly [number, number];
  easing?: KnownEasing;
  /** For `random`. The same seed gives the same order. */
  seed?: number;
}

/** ms between targets; each one's delay, by its index; or how the delays spread. */
export type Stagger = number | ((index: number) => number) | (StaggerOptions & ({ each: number; total?: undefined } | { total: number; each?: undefined }));

/** As inb_stagger_from, after the index. */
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
      return delay >= 0 && delay <= 4e12 ? delay : refuse(`the function gives ${delay} for target ${index}, not a delay from 0 to 4e12 ms`);
    });
    return engine.sync().f64.set(delays, block >>> 3);
  }
  const options = typeof stagger === 'number' ? { each: stagger } : stagger;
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
  const spread = (spec: number): Status => engine.wasm.stagger(block, count, each ?? total!, +(each === undefined), way, index, columns, seed, spec);
  const status = easing ? withEasing(engine, easing, spread) : spread(0);
  engine.check(status, 'stagger', 'a time is within 4e12 ms');
}

export function delaysOf(engine: Engine, stagger: Stagger, count: number): Float64Array {
  return engine.withBlock(8 * count, (block) => {
    writeDelays(engine, stagger, count, block);
    return engine.f64.slice(block >>> 3, (block >>> 3) + count);
  });
}
