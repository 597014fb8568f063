// When keyframes reach each of their values. Every answer is the engine's.
import { toText } from '../../js/engine/definitions';
import { createWorld, ease, parse, type InitialPose, type ParsedKeyframes, type Properties } from '../../js/index';

export interface Key {
  /** When it is reached: of the cycle, from 0 to 1. */
  readonly at: number;
  /** What `keys` says of it. That is not its time if easing spans the cycle. */
  readonly written: number;
  readonly value: readonly number[];
  /** Which value of the text it shows: 0 is `from`, and the rest are `to`. */
  readonly slot: number;
}

const STEPS = 1000;

/** A constant pace has no keys to read, so play it and hear when they pass. */
function listenForKeys(cycle: Properties, count: number, initial: InitialPose): number[] {
  const times: number[] = Array.from({ length: count }, (_, index) => (index ? 1 : 0));
  const world = createWorld();
  try {
    world.add(toText({ ...cycle, dur: STEPS, frameEvents: true }), { initial, speed: 1, paused: false });
    for (let step = 1; step <= STEPS; step++) {
      world.advance(step);
      for (const { type, index } of world.events) if (type === 'key' && index) times[index] = Math.min(times[index], step / STEPS);
    }
  } finally {
    world.dispose();
  }
  return times;
}

/** The one easing that spans the cycle, if there is one. */
function easingOfCycle({ easing, easeOver, keys, durations }: Properties): string | undefined {
  const several = easing?.replace(/\(.*?\)/g, '').includes(',');
  return several || easeOver === 'segment' || (easeOver !== 'cycle' && (keys || durations)) ? undefined : easing;
}

/** When an easing first gets as far as each of `keys`, which rise. The ends stay where they are. */
function timesOf(easing: string, keys: readonly number[]): number[] {
  let step = 0;
  return keys.map((key) => {
    if (key <= 0 || key >= 1) return key;
    while (step < STEPS && ease(easing, (step + 1) / STEPS) < key) step++;
    let time = (step + 1) / STEPS;
    for (let width = 0.5 / STEPS; width > 1e-7; width /= 2) if (ease(easing, time - width) >= key) time -= width;
    return time;
  });
}

/** `cycle` is the motion cut down to its first cycle. */
export function keysOf(parsed: ParsedKeyframes, cycle: Properties, initial: InitialPose, values: (readonly number[])[]): Key[] {
  const swapped = values.length === 2 && !!cycle.direction?.endsWith('reverse');
  const written = cycle.pace ? listenForKeys(cycle, values.length, initial) : (parse(cycle, { type: parsed.type }) as ParsedKeyframes).keys;
  const easing = !cycle.pace && easingOfCycle(cycle);
  return (easing ? timesOf(easing, written) : written).map((at, index) => {
    const slot = swapped ? 1 - index : index;
    return { at, written: written[index], slot, value: values[slot] };
  });
}
