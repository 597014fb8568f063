// Some pages use the anime.js objects inside A-Frame's `animation`, or animate values that the engine has no type for,
// such as a number within text. Such an instance is handed back to A-Frame's own component, in the state that it is in.
import { toHex, type Loose } from '../../host';
import { fromCSS } from '../../host/targets/plain';
import type { HostComponent } from '../aframe';

/** The prototype of A-Frame's own component. Versions before 0.9 have none. */
let original: Loose | undefined;

export function keepOriginal(registered: Loose | undefined): void {
  const prototype = registered?.Component.prototype;
  if (prototype?.createAndStartAnimation) original = prototype;
}

/** Brings an anime.js instance to `time`, with no event. It takes a tick to end each cycle. */
function fastForward(animation: Loose, origin: number, time: number, writes: boolean): void {
  const { duration, remaining } = animation;
  let cycles = Math.floor((time - origin) / duration) || 0;
  // An endless loop repeats itself after two cycles.
  const skipped = remaining === true && duration ? cycles - (cycles % 2) : 0;
  cycles = Math.min(cycles - skipped, remaining === true ? 1 : remaining - 1);
  animation.passThrough = true;
  let at = origin + skipped * duration;
  animation.tick(at);
  // The small excess keeps rounding from leaving a cycle unfinished.
  for (; cycles > 0; cycles--) animation.tick((at += duration + 1e-6));
  animation.passThrough = !writes;
  animation.tick(time);
  animation.passThrough = false;
}

/** Returns false, and does nothing, if this version of A-Frame has no such component. */
export function handBack(component: HostComponent): boolean {
  const { el, data, run, wasPlaying } = component;
  if (!original || !run) return false;
  const { time, origin, playing, delayLeft, start } = run;
  component.remove();
  component.run = undefined;
  Object.setPrototypeOf(component, original);
  component.init();

  // Once the target has moved, it no longer holds the start value. A-Frame cannot read `color(srgb …)`.
  const moved = origin && start !== undefined;
  const from = !moved ? data.from : start.startsWith('color') ? toHex(Float32Array.from(fromCSS(start))) : start;
  component.data = { ...data, from, autoplay: false };
  try {
    component.update({});
  } finally {
    component.data = data;
  }
  Object.assign(component, { time, animationIsPlaying: playing, paused: wasPlaying !== undefined, pausedWasPlaying: wasPlaying });
  if (origin) fastForward(component.animation, origin, time, playing);
  if (component.paused) component.removeEventListeners();
  if (component.isPlaying) el.sceneEl.addBehavior(component);
  if (delayLeft !== undefined) setTimeout(component.beginAnimation, delayLeft);
  return true;
}
