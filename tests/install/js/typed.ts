import { createClip, type Clip } from 'inbetween';
import 'inbetween/aframe';
import { createTweenRuntime, type TweenRuntime } from 'inbetween/dcl';
import { useAnimator, useModel } from 'inbetween/react';
import { createAnimator, type Motion } from 'inbetween/three';

export const clip: Clip = createClip('attribute: x; to: 1');
export const motion: Motion = createAnimator().play({ x: 0 }, 'attribute: x; to: 1');
export const runtime: TweenRuntime = createTweenRuntime();

// Were a type lost on the way, it would be `any`, and these would be no error.
// @ts-expect-error: a time is a number
createClip('to: 1').sample('soon');
// @ts-expect-error: a delta is a number
createAnimator().step('soon');
// @ts-expect-error: a delta is a number
createTweenRuntime().step('soon');
// @ts-expect-error: a model is null at first
useModel(useAnimator(), {}, []).play('Walk');

export const timing: import('inbetween').TimingOptions[] = [
  { duration: 400, easing: (t) => t * t, composite: 'add' },
  { spring: { duration: 400, bounce: 0.3 }, velocity: [0, 1, 0] },
  // @ts-expect-error The option is `easing`.
  { ease: 'linear' },
  // @ts-expect-error No spring has this name.
  { spring: 'wobbly' },
  // @ts-expect-error A spring has a feel or physics, not both.
  { spring: { bounce: 0.3, mass: 2 } },
];
