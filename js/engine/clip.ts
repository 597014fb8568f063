// A clip in wasm memory, with what JavaScript needs to know of it.
import { isClip, type SharedClip, type Source } from './definitions';
import type { Engine } from './engine';
import { disposedOf, type Problem } from './errors';
import { CHANNELS, Kind, Type, TYPES, type ChannelName, type ValueType } from './exports';
import { recipeOf } from './recipe';
import type { BuiltClip, Recipe, Spec } from './spec';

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
  /** The address of the first clip built, or 0 after `dispose`. This object is that BuiltClip, which saves a cache miss in `play`. */
  private own = 0;
  /** A clip for each other engine or type of target that this one has been played on. */
  private readonly others: { engine: Engine; type: Type; clip: BuiltClip }[] = [];

  /** `target` is what the keyframes' target holds; Type.None goes by its name, then by the values. */
  constructor(readonly engine: Engine, source: Source | SharedClip, kind = Kind.Auto, target = Type.None) {
    this.source = recipeOf(source, kind);
    const clip = this.source.build(engine, target);
    this.own = clip.address;
    this.spec = clip.spec;
    this.valueType = clip.valueType;
    this.channelBits = clip.channelBits;
    this.needsInitial = clip.needsInitial;
    this.kind = clip.spec.kind;
    this.attribute = clip.spec.attribute;
    this.warnings = [...this.spec.warnings];
    engine.wasm.clip_describe(clip.address);
    [, , this.duration, this.delay, this.cycle, this.period] = engine.results(6);
    this.type = TYPES[this.valueType];
    this.channels = CHANNELS.filter((_, channel) => (this.channelBits >> channel) & 1);
  }

  get address(): number {
    this.checkAlive();
    return this.own;
  }

  /** Throws if the clip has been disposed of. */
  get recipe(): Recipe {
    this.checkAlive();
    return this;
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

  private checkAlive(): void {
    if (!this.own) throw disposedOf(this.attribute ? `the clip of ${this.attribute}` : `the ${this.kind}'s clip`);
  }

  private other(engine: Engine, type: Type): BuiltClip {
    let clip = this.others.find((built) => built.type === type && built.engine === engine)?.clip;
    if (!clip) {
      // Copy the fields: a source that is another CompiledClip returns itself, and may be disposed of first.
      const { address, spec, valueType, channelBits, needsInitial, warnings } = this.source.build(engine, type);
      clip = { address, spec, valueType, channelBits, needsInitial, warnings };
      this.others.push({ engine, type, clip });
    }
    return clip;
  }
}

/** Lends `use` a clip of this engine and type: the source itself if it is such a clip, and otherwise a temporary clip. */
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
