// A clip in wasm memory, with what JavaScript needs to know of it.
import { isClip, type SharedClip, type Source } from './definitions';
import type { Engine } from './engine';
import { disposedOf, type Problem } from './errors';
import { CHANNELS, Kind, Type, TYPES, type ChannelName, type ValueType } from './exports';
import { recipeOf, type BuiltClip, type Recipe } from './recipe';
import type { Spec } from './spec';

export { isClip, type SharedClip };

export class CompiledClip implements SharedClip {
  readonly kind: Spec['kind'];
  readonly attribute: string;
  readonly type: ValueType;
  readonly channels: readonly ChannelName[];
  readonly duration: number;
  readonly delay: number;
  readonly cycle: number;
  readonly period: number;
  readonly needsInitial: boolean;
  readonly warnings: readonly Problem[];

  readonly spec: Spec;
  readonly valueType: Type;
  /** Bit `1 << channel` for each channel that it drives. */
  readonly channelBits: number;
  /** Its own clip, and then one for each other engine or type of target that it has been played on. */
  private readonly builds: { engine: Engine; type: Type; clip: BuiltClip }[];
  private readonly sharing: Recipe;

  /** `target` is what the keyframes' target holds; Type.None goes by its name, then by the values. */
  constructor(readonly engine: Engine, source: Source | SharedClip, kind = Kind.Auto, target = Type.None) {
    const recipe = recipeOf(source, kind);
    const clip = recipe.build(engine, target);
    ({ spec: this.spec, valueType: this.valueType, channelBits: this.channelBits, needsInitial: this.needsInitial } = clip);
    ({ kind: this.kind, attribute: this.attribute, warnings: this.warnings } = this.spec);
    engine.wasm.clip_describe(clip.address);
    [, , this.duration, this.delay, this.cycle, this.period] = engine.results(6);
    this.type = TYPES[this.valueType];
    this.channels = CHANNELS.filter((_, channel) => (this.channelBits >> channel) & 1);
    this.builds = [{ engine, type: this.valueType, clip }];
    this.sharing = { attribute: this.attribute, build: (host, type) => this.share(recipe, host, this.valueType && (type || this.valueType)) };
  }

  get address(): number {
    if (!this.builds.length) throw disposedOf(this.attribute ? `the clip of ${this.attribute}` : `the ${this.kind}'s clip`);
    return this.builds[0].clip.address;
  }

  /** While the clip lives, this builds once for each engine and type. */
  get recipe(): Recipe {
    return (this.address, this.sharing);
  }

  dispose(): void {
    for (const { engine, clip } of this.builds.splice(0)) engine.wasm.clip_release(clip.address);
  }

  private share(recipe: Recipe, engine: Engine, type: Type): BuiltClip {
    const { builds } = this;
    let clip = builds.find((it) => it.type === type && it.engine === engine)?.clip;
    if (!clip) {
      clip = recipe.build(engine, type);
      if (!builds.length) return clip;
      builds.push({ engine, type, clip });
    }
    engine.wasm.clip_retain(clip.address);
    return clip;
  }
}

/** Lends `use` a clip of this engine and type: the given one if it will do, or one made for the call. */
export function withClip<T>(
  engine: Engine, source: Source | SharedClip, type: Type, use: (clip: CompiledClip) => T,
): T {
  if (source instanceof CompiledClip && source.address && source.engine === engine && (!type || type === source.valueType)) {
    return use(source);
  }
  const clip = new CompiledClip(engine, source, Kind.Auto, type);
  try {
    return use(clip);
  } finally {
    clip.dispose();
  }
}
