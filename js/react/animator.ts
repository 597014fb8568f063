// An animator that lives as long as a component, and steps on Fiber's frames.
import { useFrame, useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo } from 'react';
import { createAnimator, type Animator, type AnimatorOptions } from '../three';
import { useLifetime } from './lifetime';

/** Runs before the user's own `useFrame` callbacks. Only a priority above 0 would take over rendering. */
const PRIORITY = -1;

/** React can discard a render with no clean-up, as when it suspends. This frees that render's animator. */
const abandoned = new FinalizationRegistry<Animator>((animator) => animator.dispose());

class Loop {
  /** The `performance.now()` at which the animator became active. Undefined while nothing moves. */
  private wokeAt: number | undefined = undefined;

  constructor(readonly animator: Animator) {
    abandoned.register(this, animator);
  }

  /** Requests a frame now and after each command, because a command can change a value even if nothing is moving. */
  listen(invalidate: () => void): () => void {
    this.wokeAt = undefined;
    this.watch(invalidate);
    return this.animator.onCommand(() => this.watch(invalidate));
  }

  /**
   * Fiber's `delta` includes any time for which on-demand rendering slept, so it is limited to the time since the
   * animator became active. A `manual` frame loop never sleeps.
   */
  step(delta: number, manual: boolean, invalidate: () => void): void {
    const { animator, wokeAt } = this;
    const awake = wokeAt === undefined ? 0 : performance.now() - wokeAt;
    try {
      animator.step(Math.max(0, manual ? delta : Math.min(delta, awake)));
    } finally {
      if (animator.active) this.watch(invalidate);
      else this.wokeAt = undefined;
    }
  }

  private watch(invalidate: () => void): void {
    if (this.animator.active) this.wokeAt ??= performance.now();
    invalidate();
  }
}

/** The component's own animator, which is disposed of when it unmounts. Use it inside a `<Canvas>`. */
export function useAnimator(options: AnimatorOptions = {}): Animator {
  const invalidate = useThree((state) => state.invalidate);
  const frameloop = useThree((state) => state.frameloop);
  const loop = useMemo(() => new Loop(createAnimator(options)), [options.reducedMotion]);
  useLifetime(loop, () => loop.animator.dispose());
  useLayoutEffect(() => loop.listen(invalidate), [loop, invalidate, frameloop]);
  useFrame((_, seconds) => loop.step(1000 * seconds, frameloop === 'never', invalidate), PRIORITY);
  return loop.animator;
}
