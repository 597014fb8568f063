// The contenders in an A-Frame scene: each gives the attribute that plays a track on an entity.
import { sourceOf } from '../workloads/sources.mjs';

const animation = (property, from, to, duration) =>
  `animation="property: ${property}; from: ${from.join(' ')}; to: ${to.join(' ')}; dur: ${duration}; easing: linear; loop: true"`;

const hex = (bytes) => `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;

function pageAnimation({ property, values, duration, easing, alternates }) {
  const isColor = property === 'material.color';
  const [from, to] = values.map((value) => (isColor ? hex(value) : value.join(' ')));
  const options = `${easing ? `; easing: ${easing}` : ''}${alternates ? '; dir: alternate' : ''}`;
  return `${isColor ? 'geometry material ' : ''}animation="property: ${property}; from: ${from}; to: ${to}; dur: ${duration}; loop: true${options}"`;
}

/** @type {Record<string, (track: import('../workloads/tracks.mjs').Track) => string>} */
export const ATTRIBUTES = {
  keyframes: (track) => `keyframes="${sourceOf(track)}; delay: ${-track.phase}"`,
  tween: (track) => `tween="${sourceOf(track)}"`,
  'animation-position': ({ values, duration }) => animation('position', values[0], values[1], duration),
  'animation-page': pageAnimation,
  'animation-rotation': ({ axis, speed }) => animation('rotation', [0, 0, 0], axis.map((part) => 360 * part), Math.round(360_000 / speed)),
};
