// Reads what a `keyframes` text with `clip` says about that clip.
import { Composite, KeyframesLayout, Kind, NamesLayout, SpecLayout, SpecModelLayout, Type } from '../../engine/exports';
import { hostEngine } from '../../engine/host';
import { parseText, withSpec } from '../../engine/spec';
import { FILLS, type BlendClips, type ClipOptions, type RootMotionOptions } from '../../three/models/options';

export interface ClipMarkup {
  /** A name, in which `*` stands for any letters. */
  readonly clip: string;
  /** The name of the clip that follows, or an empty string. */
  readonly then: string;
  /** The file that has the clips, or an empty string for the model's own clips. */
  readonly src: string;
  /** In place of `clip`. */
  readonly blend: BlendClips | undefined;
  readonly mask: readonly [node: string, weight: number][];
  readonly markers: readonly [name: string, time: number][];
  /** The joint that carries the root motion. It is empty for the default joint. */
  readonly rootJoint: string;
  /** The options that do not depend on the model. */
  readonly options: Omit<ClipOptions, 'rootMotion'> & { fade: number; weight: number; rootMotion?: RootMotionOptions };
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
    const blendNames = model + SpecModelLayout.blend;
    const isPlanar = engine.word(model + SpecModelLayout.blendDimensions) === 2;
    const place = (at: number): number | number[] => (isPlanar ? [number(at), number(at + 8)] : number(at));
    const blend = pairs(blendNames, model + SpecModelLayout.blendPoints).map(([name], i) => [name, place(engine.word(model + SpecModelLayout.blendPoints) + 16 * i)]);
    const range = [number(model + SpecModelLayout.rangeStart), number(model + SpecModelLayout.rangeEnd)];
    const travel = { turn: !!u8[model + SpecModelLayout.rootTurns], vertical: !!u8[model + SpecModelLayout.rootRises] };
    return {
      then: engine.string(engine.word(model + SpecModelLayout.then)),
      src: engine.string(engine.word(model + SpecModelLayout.src)),
      blend: blend.length ? Object.fromEntries(blend) : undefined,
      clip: engine.string(engine.word(model + SpecModelLayout.clip)),
      mask: pairs(model + SpecModelLayout.mask, model + SpecModelLayout.maskWeights),
      markers: pairs(model + SpecModelLayout.markers, model + SpecModelLayout.markerTimes),
      rootJoint: engine.string(engine.word(model + SpecModelLayout.root)),
      options: {
        fade: number(model + SpecModelLayout.fade),
        layer: engine.word(model + SpecModelLayout.layer) | 0,
        rootMotion: u8[model + SpecModelLayout.rootMotion] ? travel : undefined,
        range: range[1] < 0 ? undefined : range,
        value: blend.length ? place(model + SpecModelLayout.value) : undefined,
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
