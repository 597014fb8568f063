// Parses a component's text, and reads the results that the A-Frame binding needs out of wasm memory.
import type { Kind, Type } from '../engine/exports';
import { hostEngine } from '../engine/host';
import { parseText, type Spec } from '../engine/spec';
import type { TimelineTiming } from '../host';

export interface Markup extends Spec {
  /** The events that pause and resume the motion. */
  readonly pause: readonly string[];
  readonly resume: readonly string[];
  readonly enabled: boolean;
  readonly autoplay: boolean;
  /** The selector of the timeline that the motion joins (empty for none), and its position on that timeline. */
  readonly timeline: string;
  readonly at: string;
  /** Whether the motion ends, and then holds its last value. */
  readonly settles: boolean;
  /** Whether an `animation` moves a number that stands for a boolean. */
  readonly flips: boolean;
  readonly delay: number;
  /** `keyframes-timeline` only. */
  readonly labels: readonly [string, number][];
  readonly timing: TimelineTiming;
}

/** Many entities have the same text, so results are cached. */
const cache = new Map<string, Markup>();

/** `type` is the type of the target's value. Throws if the text is invalid. */
export function parseMarkup(text: string, kind: Kind, type: Type = 0): Markup {
  const key = `${kind}${type}${text}`;
  let markup = cache.get(key);
  if (markup) return markup;
  const engine = hostEngine();
  const { address, spec } = parseText(engine, text, kind, type);
  engine.wasm.spec_describe_markup(address);
  const fields = engine.results(17);
  const names = (at: number): string[] => Array.from({ length: fields[at + 1] }, (_, i) => engine.string(engine.u32[fields[at] / 4 + i]));
  const pairs = (at: number): [string, number][] => names(at).map((name, i) => [name, engine.f64[fields[at + 2] / 8 + i]]);
  const [timeline, at, enabled, autoplay, flips, settles, delay, repeatDelay, repeat, yoyo] = fields.slice(7);
  markup = {
    ...spec,
    pause: names(0),
    resume: names(2),
    enabled: !!enabled,
    autoplay: !!autoplay,
    timeline: engine.string(timeline),
    at: engine.string(at),
    settles: !!settles,
    flips: !!flips,
    delay,
    labels: pairs(4),
    timing: { delay, repeatDelay, repeat, yoyo: !!yoyo },
  };
  engine.wasm.spec_destroy(address);
  if (cache.size > 255) cache.clear();
  cache.set(key, markup);
  return markup;
}
