// Where each track should be, worked out with none of the contenders' code.
import { ANIME_EASINGS, EASINGS, unit, WORKLOADS } from './tracks.mjs';

/**
 * `euler` is an object's Euler angles turned into a quaternion, `turns` is those angles over 360°, and `color` is linear RGB.
 * @typedef {{position?: number[], scale?: number[], turns?: number[], quaternion?: number[], euler?: number[], color?: number[]}} Pose
 */

const TOLERANCE = 0.002;
/** A-Frame's own `animation` rounds a colour to 8 bits, which is up to this much in linear RGB. */
const BYTE_TOLERANCE = 0.004;

const dot = (a, b) => a.reduce((sum, part, c) => sum + part * b[c], 0);
const blend = (a, b, t) => a.map((part, c) => part + (b[c] - part) * t);

/** @type {(srgb: number) => number} */
export const toLinear = (srgb) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

function slerp(a, b, t) {
  const cosine = dot(a, b);
  const angle = Math.acos(Math.min(1, Math.abs(cosine)));
  return unit(a.map((part, c) => part * Math.sin((1 - t) * angle) + Math.sign(cosine) * b[c] * Math.sin(t * angle)));
}

function catmullRom(values, k, t) {
  const count = values.length - 1;
  const [p, q, r, s] = [-1, 0, 1, 2].map((step) => values[(k + step + count) % count]);
  return q.map((_, c) => q[c] + 0.5 * t * (r[c] - p[c]
    + t * (2 * p[c] - 5 * q[c] + 4 * r[c] - s[c] + t * (3 * (q[c] - r[c]) + s[c] - p[c]))));
}

function cubicBezier([x1, y1, x2, y2], x) {
  const at = (first, second, t) => 3 * t * (1 - t) * (first * (1 - t) + second * t) + t ** 3;
  let t = 0;
  for (let width = 0.5; width > 1e-12; width /= 2) if (at(x1, x2, t + width) <= x) t += width;
  return at(y1, y2, t);
}

/** Only the first cycle, as A-Frame's own component loses time after that. */
function animationPose({ property, values, easing = 'easeInQuad', duration }, time) {
  const value = blend(values[0], values[1], cubicBezier(ANIME_EASINGS[easing], time / duration));
  if (property === 'material.color') return { color: value.map((byte) => toLinear(byte / 255)) };
  return property === 'rotation' ? { turns: value.map((degrees) => degrees / 360) } : { [property]: value };
}

/** @type {(track: import('./tracks.mjs').Track, time: number) => Pose} */
export function poseAt(track, time) {
  const { kind, keys, values } = track;
  if (kind === 'idle') return { position: [0, 0, 0] };
  if (kind === 'animation') return animationPose(track, time);
  if (kind === 'spin') {
    const half = ((track.speed * time) / 1000) * (Math.PI / 360);
    return { quaternion: [...track.axis.map((part) => part * Math.sin(half)), Math.cos(half)] };
  }
  const progress = ((time + track.phase) % track.duration) / track.duration;
  const k = keys.findLastIndex((key) => key <= progress);
  const t = (progress - keys[k]) / (keys[k + 1] - keys[k]);
  const [from, to] = [values[k], values[k + 1]];
  if (kind === 'slerp') return { quaternion: slerp(from, to, t) };
  if (kind === 'catmullrom') return { position: catmullRom(values, k, t) };
  if (kind === 'color') {
    const linear = (bytes) => bytes.map((byte) => toLinear(byte / 255));
    return { color: track.colorSpace === 'linear' ? blend(linear(from), linear(to), t) : linear(blend(from, to, t)) };
  }
  return { position: blend(from, to, EASINGS[track.easing]?.(t) ?? t), ...(track.spin && poseAt(track.spin, time)) };
}

/**
 * Throws unless the poses, of every `stride`th track, are right for the time.
 * @type {(entry: import('../harness/duel.mjs').Entry, stride: number, found: {time: number, poses: Pose[]}) => void}
 */
export function checkPoses({ label, workload, count }, stride, { time, poses }) {
  for (let i = 0; i < count; i += stride) {
    const pose = poses[i / stride] ?? {};
    const expected = poseAt(WORKLOADS[workload].track(i), time);
    if (expected.quaternion && pose.euler) expected.euler = expected.quaternion;
    for (const [name, wanted] of Object.entries(expected)) {
      const got = pose[name] ?? [];
      const sign = wanted.length === 4 && dot(wanted, got) < 0 ? -1 : 1;
      const tolerance = name === 'color' && workload === 'page' ? BYTE_TOLERANCE : TOLERANCE;
      if (wanted.every((part, c) => typeof got[c] === 'number' && Math.abs(part - sign * got[c]) <= tolerance)) continue;
      throw new Error(`${label} is wrong on ${workload}: at ${time} ms, track ${i} has ${name} [${got}], not [${wanted}]`);
    }
  }
}
