// Reads what a `keyframes` text with `clip` says about that clip.
import { Composite, KeyframesLayout, Kind, NamesLayout, SpecLayout, SpecModelLayout, Type } from '../../engine/exports';
import { hostEngine } from '../../engine/host';
import { parseText, withSpec } from '../../engine/spec';
import { FILLS, type ClipOptions } from '../../three/models/options';

export interface ClipMarkup {
  /** A name, in which `*` stands for any letters. */
  readonly clip: string;
  readonly mask: readonly [node: string, weight: number][];
  readonly markers: readonly [name: string, time: number][];
  /** The joint that carries the root motion. It is empty for the default joint. */
  readonly rootJoint: string;
  /** The options that do not depend on the model. */
  readonly options: ClipOptions & { fade: number; weight: number };
}

export function parseClipMarkup(text: string): ClipMarkup {
  const engine = hostEngine();
  return withSpec(engine, parseText(engine, text, Kind.Keyframes, Type.None), ({ address }) => {
    const { u8, f32, f64 } = engine.sync();
    const model = engine.word(address + SpecLayout.model);
    const keys = engine.word(address + SpecLayout.keyframes);
    const number = (at: number): number => f64[at >>> 3];
    const pairs = (names: number, numbers: number): [string, number][] =>
      Array.from({ length: engine.word(names + NamesLayout.count) }, (_, i) =>
        [engine.string(engine.word(engine.word(names + NamesLayout.names) + 4 * i)), number(engine.word(numbers) + 8 * i)]);
    const repeat = engine.word(keys + KeyframesLayout.repeat) | 0;
    const [delay, repeatDelay] = [number(keys + KeyframesLayout.delay), number(keys + KeyframesLayout.repeatDelay)];
    return {
      clip: engine.string(engine.word(model + SpecModelLayout.clip)),
      mask: pairs(model + SpecModelLayout.mask, model + SpecModelLayout.maskWeights),
      markers: pairs(model + SpecModelLayout.markers, model + SpecModelLayout.markerTimes),
      rootJoint: engine.string(engine.word(model + SpecModelLayout.root)),
      options: {
        fade: number(model + SpecModelLayout.fade),
        layer: engine.word(model + SpecModelLayout.layer) | 0,
        rootMotion: !!u8[model + SpecModelLayout.rootMotion],
        delay,
        repeat: repeat < 0 ? Infinity : repeat,
        // In keyframes, a delay also comes between the cycles, unless they have a `repeatDelay`.
        repeatDelay: repeatDelay < 0 ? Math.max(delay, 0) : repeatDelay,
        yoyo: !!u8[keys + KeyframesLayout.yoyo],
        fill: FILLS[engine.word(keys + KeyframesLayout.fill)],
        weight: f32[(keys + KeyframesLayout.weight) >>> 2],
        composite: engine.word(keys + KeyframesLayout.composite) === Composite.Add ? 'add' : undefined,
      },
    };
  });
}
