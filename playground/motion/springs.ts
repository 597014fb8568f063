// What the sliders and a click do to a spring's text.
import type { ParsedKeyframes, Properties } from '../../js/index';
import { roundTo } from '../numbers';
import { setProperty, spell } from './edits';
import type { Motion } from './motion';

export interface Dial {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  readonly range: readonly [least: number, most: number, step: number];
  /** The text with this at another value. */
  turn(value: number): string;
}

const NAMED: Record<string, string | undefined> = { smooth: '500 0', snappy: '500 0.15', bouncy: '500 0.3' };
/** Each with its default, and its slider's range. */
const PHYSICS = [['stiffness', 170, [5, 800, 5]], ['damping', 26, [1, 80, 1]], ['mass', 1, [0.1, 10, 0.1]]] as const;
/** ms over which a velocity is measured. */
export const INSTANT = 0.5;

/** A spring has the sliders of the way that it is written. */
export function dialsOf({ text, parsed: { properties }, springs }: Motion): Dial[] {
  if (!springs) return [];
  if (!properties.spring) {
    return PHYSICS.map(([name, usual, range]) =>
      ({ name, value: Number(properties[name] ?? usual), unit: '', range, turn: (value) => setProperty(text, name, `${value}`) }));
  }
  const [duration, bounce = 0] = (NAMED[properties.spring] ?? properties.spring).split(' ').map(parseFloat);
  const feel = (ms: number, part: number): string => setProperty(text, 'spring', `${ms}ms ${part}`);
  return [
    { name: 'duration', value: duration, unit: ' ms', range: [100, 2000, 10], turn: (value) => feel(value, bounce) },
    { name: 'bounce', value: bounce, unit: '', range: [-0.5, 0.9, 0.01], turn: (value) => feel(duration, value) },
  ];
}

/** In units a second, from two values that are an INSTANT apart. */
function velocityBetween(before: readonly number[], after: readonly number[]): number[] {
  return after.map((part, index) => roundTo(((part - before[index]) * 1000) / INSTANT, 0.01));
}

/**
 * In units a second, from three values that are each an INSTANT apart. A jump, such as a spring's last snap to its end,
 * is no velocity. It can lie in only one of the two intervals, so the slower interval gives the answer.
 */
export function velocityOver([first, second, third]: readonly (readonly number[])[]): number[] {
  const [earlier, later] = [velocityBetween(first, second), velocityBetween(second, third)];
  return Math.hypot(...earlier) < Math.hypot(...later) ? earlier : later;
}

function written({ parsed }: Motion, value: readonly number[]): string {
  const { type } = parsed as ParsedKeyframes;
  return spell(type, value.map((part) => roundTo(part, type === 'color' ? 1e-4 : 0.01)));
}

/** The text of the spring with `goal` as its end, and the same start. */
export function aimFromStart(motion: Motion, goal: readonly number[]): string {
  const reversed = motion.parsed.properties.direction?.endsWith('reverse');
  return setProperty(motion.text, reversed ? 'from' : 'to', written(motion, goal), 'attribute');
}

/** The text of a spring that sets out for `goal` from where this one is at `time`, and as fast. */
export function aimFromTime(motion: Motion, time: number, goal: readonly number[]): string {
  const { type, properties } = motion.parsed as ParsedKeyframes;
  const middle = Math.max(time, INSTANT);
  const values = [middle - INSTANT, middle, middle + INSTANT].map((moment) => motion.poseAt(moment).value!);
  const velocity = type === 'quaternion' || !time ? values[0].map(() => 0) : velocityOver(values);
  const changes: Properties = {
    from: written(motion, motion.poseAt(time).value!),
    to: written(motion, goal),
    ...((velocity.some(Boolean) || properties.velocity) && { velocity: (type === 'quaternion' ? [0, 0, 0] : velocity).join(' ') }),
    ...(properties.direction && { direction: properties.direction.startsWith('alternate') ? 'alternate' : 'normal' }),
  };
  return Object.entries(changes).reduce((text, [name, value]) => setProperty(text, name, value, name === 'from' ? 'attribute' : 'to'), motion.text);
}
