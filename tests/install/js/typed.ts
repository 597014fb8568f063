import { createAnimator as createPlainAnimator, createClip, type AnimatorMotion, type Clip } from 'inbetween';
import 'inbetween/aframe';
import { createTweenRuntime, type TweenRuntime } from 'inbetween/dcl';
import { createAnimator as createMiniAnimator } from 'inbetween/mini';
import { useAnimator, useModel } from 'inbetween/react';
import { animateModel, createAnimator, findHumanoid, retarget, type Motion } from 'inbetween/three';

export const clip: Clip = createClip('attribute: x; to: 1');
export const motion: Motion = createAnimator().play({ x: 0 }, 'attribute: x; to: 1');
export const timeline: AnimatorMotion = createPlainAnimator().timeline({ delay: '1s' }).to({ x: 0 }, { x: 1 });
export const smallMotion: Motion = createMiniAnimator().to({ x: 0 }, { x: 1 }, { spring: 'bouncy' });
export const runtime: TweenRuntime = createTweenRuntime();

// Were a type lost on the way, it would be `any`, and these would be no error.
// @ts-expect-error: a time is a number
createClip('to: 1').sample('soon');
// @ts-expect-error: a delta is a number
createAnimator().step('soon');
// @ts-expect-error: a delta is a number
createTweenRuntime().step('soon');
// @ts-expect-error: inbetween/mini has no timelines
createMiniAnimator().timeline();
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

const animator = createAnimator();
const box = { position: { x: 0, y: 0, z: 0 }, visible: true };
const up = { 'position.y': '+=1' };

animator.to([box, box], { position: { x: (index, { position }) => position.y + index }, visible: false }, { stagger: { total: 300 } });
animator.from(box, up, { dur: '2s', delay: 100, easing: ['ease-out', 'easeInOutSine', 'steps(4)', (t) => t] });
animator.timeline({ repeat: Infinity }).label('open').to(box, up, { spring: box.visible ? 'bouncy' : undefined, at: '<' }).seek('open');

// @ts-expect-error The option is `easing`.
animator.to(box, up, { ease: 'linear' });
// @ts-expect-error No easing has this name.
animator.to(box, up, { easing: 'power2.out' });
// @ts-expect-error This is no time.
animator.from(box, up, { dur: 'long' });
// @ts-expect-error A spring sets its own time.
animator.to(box, up, { spring: 'bouncy', dur: 300 });
// @ts-expect-error A stagger needs `each` or `total`.
animator.to([box], up, { stagger: { from: 'center' } });
// @ts-expect-error It is `center`.
animator.to([box], up, { stagger: { each: 10, from: 'middle' } });
// @ts-expect-error Only a timeline has places.
animator.to(box, up, { at: 100 });
// @ts-expect-error A jump takes no time.
animator.set(box, up, { dur: 100 });
// @ts-expect-error This is no value.
animator.from(box, { position: null });
// @ts-expect-error A function has to give a value.
animator.to(box, { position: () => {} });
// @ts-expect-error A function is given the target's own type.
animator.to([box], { 'position.x': (_, { scale }) => scale });
// @ts-expect-error The event is `end`.
animator.to(box, up).on('complete', () => {});
// @ts-expect-error The option is `repeat`.
animator.timeline({ loop: true });
// @ts-expect-error A place is the option `at`.
animator.timeline().to(box, up, {}, '<');
// @ts-expect-error So is a label's.
animator.timeline().label('open', 100);
// @ts-expect-error A child's options are checked as any others.
animator.timeline().from(box, up, { spring: 'bouncy', easing: 'linear', at: 0 });

const hero = animateModel(animator, box, []).states({
  move: { blend: { Idle: [0, 0], Run: [0, 1] }, rootMotion: { turn: true } },
  gait: { blend: { Walk: 0, Run: 1 } },
  jump: { clip: 'Jump', range: [0, '0.4s'], then: 'move' },
}, { fade: 150 }).on('marker', ({ name }) => name.length);
if (hero.current !== 'jump') hero.go('move').value = [0, hero.go('gait').value];
// @ts-expect-error There is no such state.
hero.go('fly');
// @ts-expect-error This blend has two dimensions.
hero.go('move').value = 1;

const figure = { children: [{ name: 'Hips' }] };
export const handName: string = findHumanoid(figure).leftHand.name;
// @ts-expect-error A humanoid may have no neck.
export const neckName: string = findHumanoid(figure).neck.name;
export const ids: number[] = retarget([{ name: 'Walk', duration: 1, tracks: [], id: 1 }], { from: figure, to: box }).map(({ id }) => id);
