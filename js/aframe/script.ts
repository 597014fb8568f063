// All that the parser makes of a component's text, for the page to act on.
import type { Kind, Type } from '../engine/exports';
import { hostEngine } from '../engine/host';
import { describeSpec, parseSpec, type Spec } from '../engine/spec';
import type { TimelineSettings } from '../host';
import { FILLS, type ClipOptions } from '../three/models/options';

/** What keyframes with `clip` say of it. */
interface ModelScript extends Required<Pick<ClipOptions, 'fade' | 'layer' | 'weight' | 'repeat' | 'yoyo' | 'fill'>> {
  readonly clip: string;
  readonly composite: 'add' | undefined;
  readonly mask: readonly [string, number][];
  readonly markers: readonly [string, number][];
  /** `root` is its joint, or empty. */
  readonly rootMotion: boolean;
  readonly root: string;
}

export interface Script extends Spec {
  /** The events that hold it, and let it go on. */
  readonly pause: readonly string[];
  readonly resume: readonly string[];
  readonly enabled: boolean;
  readonly autoplay: boolean;
  /** A selector of the timeline that it joins, or empty; and its place there. */
  readonly timeline: string;
  readonly at: string;
  /** Whether it is finite and keeps its end. */
  readonly settles: boolean;
  /** Whether an `animation` moves a number that stands for a boolean. */
  readonly flips: boolean;
  readonly delay: number;
  /** A timeline's own. */
  readonly labels: readonly [string, number][];
  readonly timing: TimelineSettings;
  readonly model: ModelScript | undefined;
}

/** Many entities say the same. */
const known = new Map<string, Script>();

/** `type` is what the target holds. Throws if the text is wrong. */
export function scriptOf(text: string, kind: Kind, type: Type = 0): Script {
  const key = `${kind}${type}${text}`;
  let script = known.get(key);
  if (script) return script;
  const engine = hostEngine();
  const address = parseSpec(engine, text, kind, type) || engine.fail(text);
  engine.wasm.spec_describe_markup(address);
  let fields = engine.results(17);
  const names = (at: number): string[] => Array.from({ length: fields[at + 1] }, (_, i) => engine.string(engine.u32[fields[at] / 4 + i]));
  const pairs = (at: number): [string, number][] => names(at).map((name, i) => [name, engine.f64[fields[at + 2] / 8 + i]]);
  const modelOf = (): ModelScript => {
    const [clip, root, rootMotion, fade, layer, weight, adds, repeat, yoyo, fill] = (fields = engine.results(16)).slice(6);
    return {
      clip: engine.string(clip), root: engine.string(root), rootMotion: !!rootMotion, mask: pairs(0), markers: pairs(3),
      fade, layer, weight, composite: adds ? 'add' : undefined, repeat, yoyo: !!yoyo, fill: FILLS[fill] as 'none',
    };
  };
  const [timeline, at, enabled, autoplay, flips, settles, delay, repeatDelay, repeat, yoyo] = fields.slice(7);
  script = {
    ...describeSpec(engine, address, text),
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
    model: engine.wasm.spec_describe_model(address) ? modelOf() : undefined,
  };
  engine.wasm.spec_destroy(address);
  if (known.size > 255) known.clear();
  known.set(key, script);
  return script;
}
