// Reads the keys of three.js's tracks, in the forms that the engine plays.
import { TrackCurve } from '../../engine/exports';
import type { Loose } from '../../host';

/** By three.js's InterpolateDiscrete, InterpolateLinear and InterpolateSmooth. */
const CURVES: Record<number, TrackCurve> = { 2300: TrackCurve.Step, 2301: TrackCurve.Linear, 2302: TrackCurve.Smooth };
/** A track with any other interpolant is sampled at this rate. */
const KEYS_PER_SECOND = 240;

type Keys = [curve: TrackCurve, times: ArrayLike<number>, keys: ArrayLike<number>];

/** Adds a sample to a sum. A quaternion and its negative are one rotation, so it adds whichever is nearer. */
function addSample(sum: number[], sample: number[], isRotation: boolean): number[] {
  const sign = isRotation && sum.reduce((dot, part, i) => dot + part * sample[i], 0) < 0 ? -1 : 1;
  return sum.map((part, i) => part + sign * sample[i]);
}

/** Takes a clip's tracks that have one name. If there are several, this gives their mean, as AnimationMixer does. */
export function readKeys(tracks: readonly Loose[]): Keys {
  const last = tracks[tracks.length - 1];
  const curve = last.createInterpolant.isInterpolantFactoryMethodGLTFCubicSpline ? TrackCurve.Cubic : CURVES[last.getInterpolation()];
  const isAlone = tracks.length === 1 || last.ValueTypeName === 'bool';
  return isAlone && curve !== undefined ? [curve, last.times, last.values] : resample(tracks);
}

function resample(tracks: readonly Loose[]): Keys {
  const interpolants = tracks.map((track) => track.createInterpolant());
  const start = Math.min(...tracks.map(({ times }) => times[0]));
  const span = Math.max(...tracks.map(({ times }) => times[times.length - 1])) - start;
  const intervals = Math.ceil(span * KEYS_PER_SECOND) || 1;
  const times = Array.from({ length: intervals + 1 }, (_, i) => start + (span * i) / intervals);
  const keys = times.flatMap((time) => interpolants
    .map((interpolant): number[] => [...interpolant.evaluate(time)])
    .reduce((sum, sample) => addSample(sum, sample, tracks[0].ValueTypeName === 'quaternion'))
    .map((part) => part / tracks.length));
  return [TrackCurve.Linear, times, keys];
}
