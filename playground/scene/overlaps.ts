// Which motions hide which. On a timeline, the motion that starts later keeps a value from its start on, even after it ends.
import type { ChannelName } from '../../js/index';
import type { Motion } from '../motion/motion';
import type { Cue, Score } from './score';

export interface Overlap {
  readonly hidden: Cue;
  readonly by: Cue;
  /** ms on the timeline from which `by` shows. */
  readonly from: number;
  /** The numbers of the hidden motion that `by` takes, as `numberName` names them. */
  readonly numbers: readonly string[];
}

const TEXTURE_PROPERTIES: Partial<Record<ChannelName, string>> = { offset: 'material.offset', tiling: 'material.repeat' };
const PARTS = [0, 1, 2, 3];

/** Names one number that a motion moves, in the same way for keyframes and tweens. */
export function numberName({ target }: Motion, channel: ChannelName, part: number): string {
  if (!target) return `${TEXTURE_PROPERTIES[channel] ?? channel} ${part}`;
  const { component, property, axis } = target;
  const path = property ? `${component}.${property}` : component;
  return `${path === 'quaternion' ? 'rotation' : path} ${axis ?? part}`;
}

function numbersOf({ motion }: Cue): string[] {
  const channels = motion.target ? (['value'] as const) : motion.clip.channels;
  return channels.flatMap((channel) => PARTS.map((part) => numberName(motion, channel, part)));
}

/** ms on the timeline at which a motion first gives a value. */
function startOf({ track, rate, motion: { clip, parsed } }: Cue): number {
  const fillsDelay = rate < 0 || ['backwards', 'both'].includes(parsed.properties.fill);
  return track.at + (fillsDelay ? 0 : Math.max(clip.delay, 0) / rate);
}

/** ms on the timeline, or Infinity for a loop. */
export const endOf = ({ track, length, motion }: Cue): number => (motion.period ? Infinity : track.at + length);

/** An added motion neither hides another nor is hidden. */
const competes = ({ motion }: Cue): boolean => motion.reading.shows && motion.parsed.properties.composite !== 'add';
const isOpaque = ({ motion }: Cue): boolean => Number(motion.parsed.properties.weight ?? 1) === 1;

/** Every pair of motions in which the later takes a number from the earlier while that still runs, earliest first. */
export function overlapsOf({ roles }: Score): Overlap[] {
  return roles.flatMap(({ cues }) => {
    // The sort is stable, so of two motions that start together, the one that was added later wins.
    const ordered = cues.filter(competes).sort((a, b) => startOf(a) - startOf(b));
    return ordered.flatMap((by, index) => (isOpaque(by) ? ordered.slice(0, index) : []).flatMap((hidden) => {
      const taken = numbersOf(by);
      const numbers = numbersOf(hidden).filter((name) => taken.includes(name));
      // A bar that was placed at another's end may be rounded to just before it.
      return numbers.length && startOf(by) < endOf(hidden) - 1 ? [{ hidden, by, from: startOf(by), numbers }] : [];
    }));
  });
}
