// What a drag does to the text: it rewrites the items that it changes, and leaves the rest as typed.
import { ease, type ParsedKeyframes, type ValueType } from '../../js/index';
import { clamp, hexOf, roundTo } from '../numbers';
import type { Motion } from './motion';
import { placeOf, type Place } from './places';

function replace(text: string, { start, end }: Place, value: string): string {
  return text.slice(0, start) + value + text.slice(end);
}

/** Sets a whole property. A new one goes after `neighbour`, `to` or the last, on a line of its own if that has one. */
export function setProperty(text: string, name: string, value: string, neighbour = 'to'): string {
  const place = placeOf(text, name);
  if (place) return replace(text, place, value);
  const { end } = placeOf(text, neighbour) ?? placeOf(text, 'to') ?? { end: text.replace(/[\s,;]+$/, '').length };
  return replace(text, { start: end, end }, `;${text.trim().includes('\n') ? '\n' : ' '}${name}: ${value}`);
}

/** The range that a key can move in, or undefined where the text leaves it no freedom. */
export function rangeOfKey({ parsed, keys, springs }: Motion, index: number): [number, number] | undefined {
  const { pace, durations } = parsed.properties;
  if (springs || pace || (durations && (index === 0 || index === keys.length - 1))) return undefined;
  const [least, most] = [keys[index - 1]?.at ?? 0, keys[index + 1]?.at ?? 1];
  return least < most ? [least, most] : undefined;
}

/** The segment before the key gains what the one after it loses. */
function moveBetweenDurations(text: string, { parsed, keys }: Motion, index: number, written: number): string {
  const durations = parsed.properties.durations.split(',').map(Number);
  const total = durations.reduce((sum, duration) => sum + duration);
  if (!total) return text;
  const both = durations[index - 1] + durations[index];
  const gain = roundTo((written - keys[index].written) * total, 10 ** Math.floor(Math.log10(total / 100)));
  const before = clamp(roundTo(durations[index - 1] + gain, 1e-6), 0, both);
  return [before, roundTo(both - before, 1e-6)].reduce((edited, duration, side) =>
    replace(edited, placeOf(edited, 'durations', index - 1 + side)!, `${duration}`), text);
}

/** `text` is the motion's own, or that with a value changed. */
export function moveKey(text: string, motion: Motion, index: number, wanted: number): string {
  const { parsed, keys } = motion;
  const range = rangeOfKey(motion, index);
  if (!range) return text;
  const at = clamp(wanted, ...range);
  if (Math.abs(at - keys[index].at) < 1e-6) return text;
  const { easing, easeOver, durations } = parsed.properties;
  // Unless `easeOver` says otherwise, easing shapes each segment once there are keys, which are then plain times.
  const eased = easeOver === 'cycle' && !!easing;
  const written = eased ? roundTo(clamp(ease(easing, at), keys[index - 1]?.written ?? 0, keys[index + 1]?.written ?? 1), 1e-4) : at;
  if (durations) return moveBetweenDurations(text, motion, index, written);
  const mended = parsed.warnings.some(({ start }) => start === placeOf(motion.text, 'keys')?.start);
  const place = mended ? undefined : placeOf(text, 'keys', index);
  if (place) return replace(text, place, `${roundTo(written, 1e-6)}`);
  const all = keys.map((key, other) => roundTo(other === index ? written : eased ? key.written : key.at, 1e-4));
  return setProperty(text, 'keys', all.join(', '));
}

export function spell(type: ValueType, value: readonly number[]): string {
  if (type !== 'color') return type === 'boolean' ? `${!!value[0]}` : value.join(' ');
  return value.some((part) => part > 1) ? `color(srgb ${value.map((part) => roundTo(part, 1e-3)).join(' ')})` : hexOf(value);
}

/**
 * Adds to one number of a relative value, which stays relative. A mark on the first number alone stands for all.
 * Undefined unless `item` is such a value, in plain numbers.
 */
function shift(item: string, part: number, by: number): string | undefined {
  const words = item.split(/\s+/).map((word) => /^([-+]?=)?(.*)/.exec(word)!);
  if (!item.includes('=') || words.some(([, , number]) => isNaN(parseFloat(number) - Number(number)))) return undefined;
  const mark = words[part][1] ?? (words.slice(1).some((word) => word[1]) ? '' : words[0][1]);
  const shifted = roundTo(Number(words[part][2]) + (mark === '-=' ? -by : by), 1e-6);
  return words.map(([whole, own = ''], index) => (index === part ? own + shifted : whole)).join(' ');
}

/** Sets one number of a key's value. */
export function moveValue(motion: Motion, index: number, part: number, number: number): string {
  const { text } = motion;
  const { type, to, properties } = motion.parsed as ParsedKeyframes;
  const { slot, value: before } = motion.keys[index];
  if (Math.fround(number) === Math.fround(before[part])) return text;
  const value = before.map((old, other) => (other === part ? number : old));
  // A lone vector may have commas between its numbers.
  const place = slot ? placeOf(text, 'to', to.length === 1 ? -1 : slot - 1) : placeOf(text, 'from');
  if (!place) return setProperty(text, 'from', spell(type, value), 'attribute');
  const printed = slot ? properties.to.split(', ')[slot - 1] : properties.from ?? '';
  const by = number - before[part];
  return replace(text, place, shift(text.slice(place.start, place.end), part, by) ?? shift(printed, part, by) ?? spell(type, value));
}

/** Whether it has a `dur` or `duration` that a drag can change. */
export function stretches({ parsed, period, springs }: Motion): boolean {
  return parsed.kind === 'keyframes' ? !springs : !period;
}

/** Makes its span about `longer` ms longer, by changing each cycle by a whole number of `step` ms. */
export function stretch({ text, parsed, span, period }: Motion, longer: number, step: number): string {
  const [name, dur, cycles] = parsed.kind === 'tween'
    ? ['duration', span, 1]
    : ['dur', parsed.dur, period ? Math.round(period / (parsed.dur + parsed.repeatDelay)) : parsed.repeat + 1];
  const gain = roundTo(longer / cycles, step);
  return gain ? setProperty(text, name, `${Math.max(roundTo(dur + gain, 1e-3), Math.min(step, dur || step))}`) : text;
}
