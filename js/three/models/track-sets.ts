// Builds the engine's track set from a three.js clip.
import { InbetweenError } from '../../engine/errors';
import { TrackCurve, TrackDefLayout, TrackProperty } from '../../engine/exports';
import type { Loose } from '../../host';
import type { RigEngine } from './exports';
import { readKeys } from './keys';
import type { ClipLike, TrackBindings } from './track-bindings';

/** three.js's AdditiveAnimationBlendMode. */
const ADDITIVE_BLEND_MODE = 2501;

/** Gives the track set's address. Tracks with no binding are left out. */
export function createTrackSet(engine: RigEngine, skeleton: number, model: Pick<TrackBindings, 'bindingOf'>, clip: ClipLike): number {
  const byName = new Map<string, Loose[]>();
  for (const track of clip.tracks) {
    const namesakes = byName.get(track.name);
    if (namesakes) namesakes.push(track);
    else if (model.bindingOf(track.name)) byName.set(track.name, [track]);
  }
  const names = [...byName.keys()];
  const trackError = (index: number, cause: string) => new InbetweenError('value', `clip "${clip.name}", track "${names[index]}": ${cause}`);

  const contents = [...byName.values()].map(readKeys);
  const defBytes = TrackDefLayout.SIZE * names.length;
  return engine.withBlock(contents.reduce((bytes, [, times, keys]) => bytes + 4 * (times.length + keys.length), defBytes), (defs) => {
    const { u32, f32 } = engine;
    let end = (defs + defBytes) >>> 2;
    u32.fill(0, defs >>> 2, end);
    /** Gives the numbers' address. A call of `set` costs as much as a loop over several numbers. */
    const copy = (numbers: ArrayLike<number>): number => {
      const { length } = numbers;
      if (length > 16) f32.set(numbers, end);
      else for (let i = 0; i < length; i++) f32[end + i] = numbers[i];
      end += length;
      return 4 * (end - length);
    };
    contents.forEach(([curve, times, keys], i) => {
      const [property, target, room] = model.bindingOf(names[i])!;
      const width = keys.length / times.length / (curve === TrackCurve.Cubic ? 3 : 1);
      const fits = property === TrackProperty.Values ? width <= room && width % 1 === 0 : width === (property === TrackProperty.Rotation ? 4 : 3);
      if (!fits) throw trackError(i, `${keys.length} numbers do not fit ${times.length} keys`);
      const def = (defs + TrackDefLayout.SIZE * i) >>> 2;
      u32[def + TrackDefLayout.property / 4] = property;
      u32[def + TrackDefLayout.curve / 4] = curve;
      u32[def + TrackDefLayout.target / 4] = target;
      u32[def + TrackDefLayout.width / 4] = width;
      u32[def + TrackDefLayout.keyCount / 4] = times.length;
      u32[def + TrackDefLayout.times / 4] = copy(times);
      u32[def + TrackDefLayout.keys / 4] = copy(keys);
    });
    const additive = (clip as Loose).blendMode === ADDITIVE_BLEND_MODE;
    const address = engine.wasm.tracks_create(skeleton, defs, names.length, 1000 * clip.duration, additive);
    if (address) return address;
    const { message } = engine.problem('');
    throw trackError(engine.result(1), message);
  });
}
