// Tells whether two models, or a clip then and now, have the same numbers.
import type { Loose } from '../../host';

/** Each pair of numbers has a scrambled weight, so that changes do not cancel out. `list` is a number that tells lists apart. */
export function checksum(numbers: ArrayLike<number>, list: number): number {
  let sum = 0;
  for (let i = 0, place = Math.imul(list, 0x2c1b3c6d); i < numbers.length; i += 2) {
    place = (place + 0x61c88647) | 0;
    const second = i + 1 < numbers.length ? numbers[i + 1] : 0;
    sum += Math.imul(place ^ (place >>> 15), 0x297a2d39) * (numbers[i] + Math.PI * second + Math.E);
  }
  return sum;
}

/** A number that changes when a clip is edited. */
export function clipChecksum({ duration, blendMode = 0, tracks }: Loose): number {
  let sum = 2 ** 30 * (duration + blendMode);
  for (let i = 0; i < tracks.length; i++) {
    const { times, values } = tracks[i];
    if (typeof values[0] === 'string') continue;
    sum += checksum(values, (tracks[i].getInterpolation() ?? 0) + 4 * i);
    // A loader's tracks often share their times.
    if (!i || times !== tracks[i - 1].times) sum += checksum(times, ~i);
  }
  return sum;
}
