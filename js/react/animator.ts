// An animator that lives as long as a component, and steps on Fiber's frames.
import { useFrame, useThree, type RootState } from '@react-three/fiber';
import { useLayoutEffect, useMemo } from 'react';
import type { Stage } from '../host';
import { createAnimator, type Animator, type AnimatorOptions } from '../three';
import { useLifetime, useUnmount } from './lifetime';
import { reportToScopes } from './scope';

/** Runs before the user's own `useFrame` callbacks. Only a priority above 0 would take over rendering. */
const PRIORITY = -1;

/** React can discard a render with no clean-up, as when it suspends. This frees that render's animator. */
const abandoned = new FinalizationRegistry<Animator>((animator) => animator.dispose());

class Loop {
  /** The `performance.now()` at which the animator became active. Undefined while nothing moves. */
  private wokeAt: number | undefined = undefined;
  /** Whether the frame loop has become manual, and has yet to be given a time. */
  private needsOrigin = false;

  constructor(readonly animator: Animator, private frameloop: RootState['frameloop']) {
    abandoned.register(this, animator);
    reportToScopes(animator);
  }

  /** Requests a frame now and after each command, because a command can change a value even if nothing is moving. */
  listen(invalidate: () => void): () => void {
    this.wokeAt = undefined;
    this.watch(invalidate);
    return this.animator.onCommand(() => this.watch(invalidate));
  }

  /**
   * Fiber's `delta` includes any time for which on-demand rendering slept, so it is limited to the time since the
   * animator became active. A manual frame loop never sleeps.
   */
  step(delta: number, { frameloop, internal, invalidate }: RootState): void {
    const { animator, wokeAt } = this;
    const manual = frameloop === 'never';
    // Fiber still runs the frames that were requested before its loop became manual, and reads their ms as seconds.
    if (manual && this.frameloop !== 'never') this.needsOrigin = true;
    const holds = manual && this.needsOrigin;
    if (!internal.frames) this.needsOrigin = false;
    this.frameloop = frameloop;
    const awake = wokeAt === undefined ? 0 : performance.now() - wokeAt;
    try {
      animator.step(holds ? 0 : Math.max(0, manual ? delta : Math.min(delta, awake)));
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

/** The component's own animator, which is reverted and disposed of on unmount and on a hot reload. Use it inside a `<Canvas>`. */
export function useAnimator(options: AnimatorOptions = {}): Animator {
  const invalidate = useThree((state) => state.invalidate);
  const frameloop = useThree((state) => state.frameloop);
  const loop = useMemo(() => new Loop(createAnimator(options), frameloop), [options.reducedMotion]);
  useLifetime(loop, () => loop.animator.dispose());
  // This clean-up runs before any layout effect, so the next page's motions start from the reverted values.
  useUnmount(() => {
    if ((loop.animator as unknown as Stage).pointer) loop.animator.revert();
    invalidate();
  }, [loop, invalidate]);
  useLayoutEffect(() => loop.listen(invalidate), [loop, invalidate, frameloop]);
  useFrame((state, seconds) => loop.step(1000 * seconds, state), PRIORITY);
  return loop.animator;
}
