// Where things are in a text, as the parser sees them.
import { loadAuthoring } from '../../js/wasm/engine.wasm';

/** `text.slice(start, end)`. */
export interface Place {
  readonly start: number;
  readonly end: number;
}

/** No motion has more, unless it repeats itself. */
const MOST_NAMES = 64;

/** The value of `property`, or one item of its list. */
export function placeOf(text: string, property: string, item = -1): Place | undefined {
  const engine = loadAuthoring();
  const found = engine.withText(text, (at, length) =>
    engine.withText(`${property}\0`, (name) => engine.wasm.text_find(at, length, name, item)));
  if (!found) return undefined;
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const [start, end] = engine.results(2).map((offset) => decoder.decode(bytes.subarray(0, offset)).length);
  return { start, end };
}

/** The names of the text's properties, in order. */
export function namesIn(text: string): Place[] {
  const names: Place[] = [];
  for (let name; names.length < MOST_NAMES && (name = placeOf(text, '', names.length));) names.push(name);
  return names;
}
