// A fresh animator and object for each test of a file.
import { beforeEach } from 'node:test';
import { createAnimator } from 'inbetween/three';
import { Object3D } from 'three';

export let animator;
export let object;

beforeEach(() => {
  animator?.dispose();
  animator = createAnimator();
  object = new Object3D();
});

/** A linear motion of `dur` ms. */
export const linear = (dur, more) => ({ dur, easing: 'linear', ...more });

/** What `read` gives after each of these steps. */
export function along(steps, read = () => object.position.x) {
  return steps.map((ms) => (animator.step(ms), read()));
}

/** The console's warnings during `action`. */
export function warningsOf(t, action) {
  const { mock } = t.mock.method(console, 'warn', () => {});
  action();
  mock.restore();
  return mock.calls.map((call) => call.arguments[0]);
}
