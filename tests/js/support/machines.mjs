// Animators that stand for several machines, on one wall clock that moves only when a test says.
import { afterEach, beforeEach } from 'node:test';
import * as THREE from 'three';
import { animateModel, createAnimator, syncClock } from 'inbetween/three';

export const wall = { time: 1.8e12 };
const realNow = Date.now;
const animators = [];

export function disposeOfMachines() {
  for (const animator of animators.splice(0)) animator.dispose();
}

beforeEach(() => {
  Date.now = () => wall.time;
});

afterEach(async () => {
  await syncClock(() => wall.time, { trips: 1 });
  Date.now = realNow;
  disposeOfMachines();
});

const slide = (name, to, seconds = 1) => new THREE.AnimationClip(name, seconds, [new THREE.VectorKeyframeTrack('Hips.position', [0, seconds], [0, 0, 0, ...to])]);
const CLIPS = [slide('Go', [0, 0, 1]), slide('Side', [2, 0, 0]), slide('Up', [0, 3, 0], 0.5)];

export const linear = (dur, more) => ({ dur, easing: 'linear', ...more });
export const overNetwork = (value) => JSON.parse(JSON.stringify(value));

/** An animator whose clock reads 0 now, with an object and a model. `frame` steps it to the wall time. */
export function machine(options) {
  const animator = createAnimator({ time: 0, ...options });
  const opened = wall.time;
  const hips = Object.assign(new THREE.Bone(), { name: 'Hips' });
  const body = new THREE.Group().add(hips);
  animators.push(animator);
  const model = animateModel(animator, body, CLIPS);
  return { animator, model, hips, body, object: new THREE.Object3D(), lamp: { level: 0 }, frame: () => animator.advance(wall.time - opened) };
}

export function pass(ms, ...machines) {
  wall.time += ms;
  for (const { frame } of machines) frame();
}

/** All that the motions of KINDS move. A rotation is given as its matrix, which has one form. */
export function valuesOf({ object, lamp, hips }) {
  const rotation = new THREE.Matrix4().makeRotationFromQuaternion(object.quaternion).elements.slice(0, 11);
  return [...object.position, ...object.scale, lamp.level, ...hips.position, ...rotation];
}

const to = (values, options) => ({ animator, object }) => animator.to(object, values, { ...options, paused: true });
const play = (source) => ({ animator, object }) => animator.play(object, source, { idle: true });
const timeline = (options, build) => (each) => build(each.animator.timeline({ ...options, paused: true }), each);

/** A clip begins as it is made, so it is then taken off its model. */
const clip = (method, name, options) => ({ model }) => {
  const motion = model[method](name, { ...options, paused: true });
  model.stop();
  return motion;
};

/** Motions that wait to be begun, in families whose members contend for the same values. */
export const KINDS = {
  position: {
    to: to({ 'position.x': 10 }, linear(1000)),
    delayed: to({ 'position.x': -5 }, linear(600, { delay: 200 })),
    relative: to({ 'position.x': '+=2' }, { dur: 300 }),
    whole: to({ position: [4, 1, -2] }, { dur: 900 }),
    loop: to({ 'position.x': 6 }, linear(300, { repeat: Infinity, yoyo: true })),
    spring: to({ 'position.x': 3 }, { spring: 'bouncy' }),
    springs: to({ position: [0, 5, 0], scale: 2 }, { spring: { duration: 700, bounce: 0.4 }, delay: 150 }),
    group: to({ 'position.x': 1, 'position.y': 2, 'scale.x': 3 }, { dur: 500 }),
    staggered: ({ animator, object }) => animator.to([object.position, object.scale], { x: 8 }, { dur: 400, stagger: 250, paused: true }),
    from: ({ animator, object }) => animator.from(object, { 'position.y': 9 }, { dur: 700, paused: true }),
    keyframes: play('attribute: position.x; to: 4, 1; dur: 800'),
    alternating: play('attribute: position; to: 0 2 2; dur: 800; direction: alternate'),
    unfilled: play('attribute: position.x; to: 7; dur: 400; delay: 100; fill: none'),
    additive: play('attribute: position; to: 1 1 0; dur: 450; composite: add'),
    half: play('attribute: position.x; from: 2; to: 12; dur: 900; weight: 0.5'),
    continuous: play('mode: move-continuous; direction: 1 0 0; speed: 2'),
    sequence: play({ loop: 'yoyo', steps: ['mode: move; end: 3 0 1; duration: 300', 'mode: scale; end: 2 2 2; duration: 200'] }),
    timeline: timeline({}, (line, { object }) => line.to(object, { 'position.x': 7 }, { dur: 400 }).label('half').to(object, { 'position.x': 2 }, { dur: 400 })),
    repeating: timeline({ repeat: 2, yoyo: true, delay: 120 }, (line, { object, lamp }) =>
      line.to(lamp, { level: 3 }, { dur: 300 }).to(object, { 'position.y': 1, 'scale.x': 4 }, { spring: 'snappy' })),
  },
  rotation: {
    angle: to({ 'rotation.y': 80 }, { dur: 700 }),
    turn: play('attribute: rotation; to: 0 70 20; dur: 800; direction: alternate; composite: replace'),
    tween: play('mode: rotate; end: 40 0 0; duration: 600'),
    spin: play('mode: rotate-continuous; direction: 0 1 0; speed: 37'),
    shake: play('attribute: rotation; to: 10 0 0; dur: 300; composite: add'),
  },
  clips: {
    walk: clip('play', 'Go'),
    once: clip('play', 'Side', { repeat: 0 }),
    fading: clip('play', 'Up', { fade: 400 }),
    late: clip('play', 'Side', { delay: 250, fade: 150 }),
    oneShot: clip('play', 'Up', { repeat: 0, fill: 'none', fade: 200 }),
    upper: clip('play', 'Side', { layer: 1, weight: 0.5, fade: 100 }),
    beside: clip('add', 'Go', { speed: 0.7 }),
    blend: clip('blend', { Go: 0, Up: 1 }, { value: 0.4 }),
    planar: clip('blend', { Go: [0, 1], Side: [1, 0], Up: [0, 0] }, { value: [0.3, 0.3], fade: 100 }),
    range: clip('play', 'Side', { range: [200, 700], yoyo: true }),
    chain: clip('play', 'Up', { then: 'Go', fade: 150 }),
    cycle({ model }) {
      const motion = model.states({ a: { clip: 'Up', then: 'b', paused: true }, b: { clip: 'Side', then: 'a' } }, { fade: 100 }).go('a');
      model.stop();
      return motion;
    },
    cued: timeline({}, (line, { model }) => line.add(model, 'Go', { dur: 600 }).add(model, 'Up', { fade: 200 })),
  },
};
