// Warnings about unknown options and events, with a suggestion.
import { optionsOf } from './errors';
import { hostEngine } from './host';

const warned = new Set<string>();

/** The entry of `known` that `name` most likely misspells, if any is near. */
export function nearestOf(name: string, known: readonly string[]): string | undefined {
  const engine = hostEngine();
  return known[engine.withText(`${known.join(' ')}\0${String(name)}`, engine.wasm.nearest_word)];
}

/**
 * Warns once that `name` is not a known `what`, such as an option or an event, and suggests the nearest known name.
 * An entry of `known` may list likely mistakes after `=`, as in `easing=ease`.
 */
export function warnOfUnknown(name: string, known: readonly string[], what: string): void {
  const complaint = `inbetween: unknown ${what} "${String(name)}"`;
  if (warned.has(complaint)) return;
  if (warned.size > 1000) warned.clear();
  warned.add(complaint);
  const nearest = nearestOf(name, known);
  console.warn(nearest ? `${complaint}; did you mean "${nearest.split('=')[0]}"?` : complaint);
}

/** Throws unless the options are an object or left out, and warns of each option that is not among `known`. */
export function checkOptions(options: object | undefined, known: readonly string[]): void {
  for (const name in optionsOf(options)) {
    if (!known.includes(name) && !known.some((entry) => entry[name.length] === '=' && entry.startsWith(name))) warnOfUnknown(name, known, 'option');
  }
}
