// What each workload asks for, as plain data that depends only on a track's number.

/**
 * @typedef {object} Track
 * @property {'linear' | 'eased' | 'catmullrom' | 'slerp' | 'color' | 'sequence' | 'spin' | 'animation' | 'idle'} kind
 * @property {number} phase ms into the motion at which it starts
 * @property {number} [duration] ms of a cycle
 * @property {number[]} [keys] 0 to 1
 * @property {number[][]} [values] positions, quaternions or sRGB bytes; the last is the first again
 * @property {string} [easing]
 * @property {string} [property] what an `animation` moves, from the first of `values` to the second
 * @property {boolean} [alternates]
 * @property {'srgb' | 'linear'} [colorSpace]
 * @property {number[]} [axis] of length 1
 * @property {number} [speed] degrees a second
 * @property {Track} [spin] a rotation that goes with a position
 */

export const FRAME_MS = 1000 / 60;
const KEY_COUNT = 8;

/** A track's nth random whole number below `limit`. @type {(track: number, n: number, limit: number) => number} */
export function pick(track, n, limit) {
  let x = Math.imul(track, 0x9e3779b1) + Math.imul(n + 1, 0x7feb352d);
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return ((x ^ (x >>> 16)) >>> 0) % limit;
}

/** @type {<T>(length: number, item: (index: number) => T) => T[]} */
export function list(length, item) {
  const items = [];
  for (let i = 0; i < length; i++) items.push(item(i));
  return items;
}

/** @type {(vector: number[]) => number[]} */
export function unit(vector) {
  const length = Math.hypot(...vector);
  return vector.map((part) => part / length);
}

/** A closed loop of values, with each component made from a random number below `limit`. */
function loop(i, width, limit, component) {
  return list(KEY_COUNT, (k) => list(width, (c) => component(pick(i, 10 + width * (k % (KEY_COUNT - 1)) + c, limit))));
}

/** @type {(i: number) => Track} */
function keyed(i) {
  const duration = 1000 + pick(i, 0, 4001);
  let total = 0;
  const keys = list(KEY_COUNT, (k) => (total += k && 25 + pick(i, 1 + k, 151)));
  return {
    kind: 'linear',
    duration,
    phase: pick(i, 1, duration),
    keys: keys.map((key) => Math.round((1e4 * key) / total) / 1e4),
    values: loop(i, 3, 2001, (n) => (n - 1000) / 100),
  };
}

/** @type {(i: number) => Track} */
function spin(i) {
  return { kind: 'spin', phase: 0, axis: unit(list(3, (c) => pick(i, 40 + c, 200) - 99.5)), speed: 20 + pick(i, 43, 341) };
}

export const EASINGS = {
  'ease-in-out-cubic': (t) => (t < 0.5 ? 4 * t ** 3 : 1 - 4 * (1 - t) ** 3),
  'ease-in-quad': (t) => t * t,
  'ease-in-out-sine': (t) => (1 - Math.cos(Math.PI * t)) / 2,
  'ease-out-back': (t) => 1 + 2.70158 * (t - 1) ** 3 + 1.70158 * (t - 1) ** 2,
};

const MIX = [
  (i) => ({ kind: 'eased', easing: Object.keys(EASINGS)[pick(i, 44, 4)] }),
  () => ({ kind: 'catmullrom', keys: list(KEY_COUNT, (k) => k / (KEY_COUNT - 1)) }),
  (i) => ({ kind: 'slerp', values: loop(i, 4, 200, (n) => n - 99.5).map(unit) }),
  (i) => ({ kind: 'color', colorSpace: 'srgb', values: loop(i, 3, 256, (n) => n) }),
  () => ({ kind: 'sequence' }),
];

/** @type {(i: number) => Track} */
function mixed(i) {
  return { ...keyed(i), ...(i % 25 < 20 ? MIX[i % 5](i) : { kind: 'idle' }) };
}

/** AnimationMixer has no easings, and blends colours in linear light. @type {(i: number) => Track} */
function mixedForMixer(i) {
  return { ...keyed(i), ...(i % 5 ? MIX[i % 5](i) : { kind: 'idle' }), colorSpace: 'linear' };
}

/** anime.js 3.0 stands these cubic Béziers in for the curves that it names. The first is A-Frame's default. */
export const ANIME_EASINGS = {
  easeInQuad: [0.55, 0.085, 0.68, 0.53],
  easeInOutSine: [0.445, 0.05, 0.55, 0.95],
  easeOutCubic: [0.215, 0.61, 0.355, 1],
  easeInOutQuad: [0.455, 0.03, 0.515, 0.955],
  easeOutBack: [0.175, 0.885, 0.32, 1.275],
  linear: [0, 0, 1, 1],
};

/** Each takes the track's number, and gives `from` and `to`. */
const PAGE_VALUES = {
  position: (i) => loop(i, 3, 2001, (n) => (n - 1000) / 100),
  rotation: (i) => [[0, 0, 0], list(3, (c) => 360 * (c === i % 3))],
  scale: (i) => loop(i, 3, 100, (n) => 1 + n / 100),
  'material.color': (i) => loop(i, 3, 192, (n) => 32 + n),
};
const PAGE_PROPERTIES = ['position', 'position', 'rotation', 'scale', 'rotation', 'position', 'material.color', 'rotation', 'position', 'material.color'];

/** `animation` markup as pages have it: half leave the easing out, and half alternate. @type {(i: number) => Track} */
function pageAnimation(i) {
  const property = PAGE_PROPERTIES[i % PAGE_PROPERTIES.length];
  const easing = pick(i, 45, 2) ? Object.keys(ANIME_EASINGS)[1 + pick(i, 44, 5)] : undefined;
  const values = PAGE_VALUES[property](i).slice(0, 2);
  return { kind: 'animation', property, values, easing, alternates: !!pick(i, 46, 2), duration: keyed(i).duration, phase: 0 };
}

/**
 * `replaces` is the share of tracks that are removed and started again in each frame.
 * @type {Record<string, {track: (i: number) => Track, replaces?: number}>}
 */
export const WORKLOADS = {
  K: { track: keyed },
  R: { track: spin },
  'M steady': { track: mixed },
  'M for the mixer': { track: mixedForMixer, replaces: 0.01 },
  'K and R': { track: (i) => ({ ...keyed(i), spin: spin(i) }) },
  shared: { track: (i) => ({ ...keyed(0), phase: keyed(i).phase }) },
  idle: { track: keyed },
  churn: { track: keyed },
  // Here a "track" is one key of the long clip, whose value is read at that key's time.
  long: { track: (k) => ({ kind: 'linear', duration: 1, phase: 0, keys: [0, 1], values: list(2, () => list(3, (c) => pick(k, c, 100))) }) },
  // The nearest to K and R that A-Frame's `animation` can say: two keys, and a turn about x, y or z.
  line: { track: (i) => ({ ...keyed(i), phase: 0, keys: [0, 1], values: keyed(i).values.slice(0, 2) }) },
  page: { track: pageAnimation },
  turn: { track: (i) => ({ ...spin(i), axis: list(3, (c) => +(c === i % 3)) }) },
};
