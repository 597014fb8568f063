// A clip in wasm memory, with what JavaScript needs to know of it.
import { isClip, type SharedClip, type Source } from './definitions';
import type { Engine } from './engine';
import { disposedOf, type Problem } from './errors';
import { CHANNELS, Kind, Type, TYPES, type ChannelName, type ValueType } from './exports';
import { recipeOf, type BuiltClip, type Recipe } from './recipe';
import type { Spec } from './spec';

export { isClip, type SharedClip };

export class CompiledClip implements SharedClip, Recipe, BuiltClip {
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
  private readonly source: Recipe;
  /** Its address until it is disposed of. It stands for that clip itself, since each object more is a cache miss in `play`. */
  private own = 0;
  /** One for each other engine or type of target that it has been played on. */
  private readonly others: { engine: Engine; type: Type; clip: BuiltClip }[] = [];

  /** `target` is what the keyframes' target holds; Type.None goes by its name, then by the values. */
  constructor(readonly engine: Engine, source: Source | SharedClip, kind = Kind.Auto, target = Type.None) {
    this.source = recipeOf(source, kind);
    const clip = this.source.build(engine, target);
    ({ address: this.own, spec: this.spec, valueType: this.valueType, channelBits: this.channelBits, needsInitial: this.needsInitial } = clip);
    ({ kind: this.kind, attribute: this.attribute } = this.spec);
    this.warnings = [...this.spec.warnings];
    engine.wasm.clip_describe(clip.address);
    [, , this.duration, this.delay, this.cycle, this.period] = engine.results(6);
    this.type = TYPES[this.valueType];
    this.channels = CHANNELS.filter((_, channel) => (this.channelBits >> channel) & 1);
  }

  get address(): number {
    if (!this.own) throw disposedOf(this.attribute ? `the clip of ${this.attribute}` : `the ${this.kind}'s clip`);
    return this.own;
  }

  /** Throws if it has been disposed of. */
  get recipe(): Recipe {
    return (this.address, this);
  }

  /** While the clip lives, this builds once for each engine and type. */
  build(engine: Engine, target: Type): BuiltClip {
    const type = this.valueType && (target || this.valueType);
    if (!this.own) return this.source.build(engine, type);
    const clip = engine === this.engine && type === this.valueType ? this : this.other(engine, type);
    engine.wasm.clip_retain(clip.address);
    return clip;
  }

  dispose(): void {
    this.engine.wasm.clip_release(this.own);
    this.own = 0;
    for (const { engine, clip } of this.others.splice(0)) engine.wasm.clip_release(clip.address);
  }

  private other(engine: Engine, type: Type): BuiltClip {
    let clip = this.others.find((it) => it.type === type && it.engine === engine)?.clip;
    if (!clip) {
      // The source may be another clip, which gives itself, and may be disposed of first.
      const { address, spec, valueType, channelBits, needsInitial, warnings } = this.source.build(engine, type);
      this.others.push({ engine, type, clip: (clip = { address, spec, valueType, channelBits, needsInitial, warnings }) });
    }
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
