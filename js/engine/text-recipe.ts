// A definition that is given as one text.
import type { Engine } from './engine';
import { Kind, type Type } from './exports';
import { hostEngine } from './host';
import { hasProperty } from './properties';
import { attributeOf, builtClip, parseText, withSpec, type BuiltClip, type ParsedSpec, type Recipe } from './spec';

/** What has been worked out for a text. */
interface CacheEntry {
  attribute?: string;
  /** The cache owns one reference to each clip. */
  readonly clips: { engine: Engine; kind: Kind; type: Type; clip: BuiltClip }[];
}

/** The latest texts. Parsing costs several times as much as playing, and a page plays the same few texts on many targets. */
const cache = /* @__PURE__ */ new Map<string, CacheEntry>();
const MOST_TEXTS = 256;
const LONGEST_TEXT = 16384;

/** Undefined for a text that is too long to keep. */
function entryOf(text: string): CacheEntry | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  let entry = cache.get(text);
  if (entry) return entry;
  if (cache.size === MOST_TEXTS) {
    const [[oldest, { clips }]] = cache;
    for (const { engine, clip } of clips) engine.wasm.clip_release(clip.address);
    cache.delete(oldest);
  }
  entry = { clips: [] };
  cache.set(text, entry);
  return entry;
}

export class TextRecipe implements Recipe {
  constructor(readonly text: string, private readonly kind: Kind) {}

  get attribute(): string {
    const entry = entryOf(this.text);
    if (!entry) return this.findAttribute();
    entry.attribute ??= this.findAttribute();
    return entry.attribute;
  }

  read(engine: Engine, type: Type): ParsedSpec {
    return parseText(engine, this.text, this.kind, type);
  }

  build(engine: Engine, type: Type): BuiltClip {
    const { kind, text } = this;
    const clips = entryOf(text)?.clips;
    let clip = clips?.find((built) => built.type === type && built.kind === kind && built.engine === engine)?.clip;
    if (!clip) {
      clip = withSpec(engine, this.read(engine, type), ({ address, spec }) => builtClip(engine, engine.wasm.clip_from_spec(address), spec, text));
      if (!clips) return clip;
      clips.push({ engine, kind, type, clip });
    }
    engine.wasm.clip_retain(clip.address);
    return clip;
  }

  private findAttribute(): string {
    const engine = hostEngine();
    // The pattern is only a quick way to rule out a tween.
    const isTween = /m[-_]*o[-_]*d/i.test(this.text) && hasProperty(engine, this.text, 'mode');
    return isTween ? '' : attributeOf(engine, this.text);
  }
}
