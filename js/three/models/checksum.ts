// Tells whether two models, or a clip then and now, have the same numbers.
import type { Loose } from '../../host';

/** Sums numbers as 32-bit floats. Each place has a scrambled weight, so that changes do not cancel out. `list` tells lists apart. */
export function checksum(numbers: ArrayLike<number>, list: number): number {
  let sum = 0;
  for (let i = 0, place = Math.imul(list, 0x2c1b3c6d); i < numbers.length; i++) {
    place = (place + 0x61c88647) | 0;
    sum += Math.imul(place ^ (place >>> 15), 0x297a2d39) * (Math.fround(numbers[i]) + 1);
  }
  return sum;
}

/** A number that changes when a clip is edited. */
export function clipChecksum({ duration, blendMode = 0, tracks }: Loose): number {
  let sum = checksum([duration, blendMode], 0);
  for (let i = 0; i < tracks.length; i++) {
    const track = tracks[i];
    if (typeof track.values[0] !== 'string') sum += checksum(track.times, ~i) + checksum(track.values, (track.getInterpolation() ?? 0) + 4 * i);
  }
  return sum;
}
