// Motions and scenes to start from. They sit in front of A-Frame's default camera, so a copy is in view.
import { CHARACTER } from './models/model';
import type { Motion } from './motion/motion';
import { modelOf, projectOf, withModel, type Project, type Track } from './scene/project';

export interface Starter {
  readonly name: string;
  /** What it shows off. */
  readonly feature: string;
  readonly project: Project;
}

const track = (at: number, ...properties: string[]): Track => ({ text: properties.join(';\n'), at });

function preset(name: string, feature: string, ...properties: string[]): Starter & Track {
  const only = track(0, ...properties);
  return { name, feature, ...only, project: projectOf(only.text) };
}

/** ms of a crossfade between a model's clips, at first. */
export const FADE = 400;
const LOOP = 'repeat: indefinite';

export const PRESETS = [
  preset('Swoop', 'spline', 'attribute: position', 'from: -3 1 -5', 'to: -1 3 -7, 3 1.5 -6, 1 0.8 -3.5, -3 1 -5',
    'keys: 0, 0.3, 0.55, 0.75, 1', 'interpolation: spline', 'dur: 4s', LOOP),
  preset('Bounce', 'easing list', 'attribute: position.y', 'from: 0.5', 'to: 3, 0.5, 1.5, 0.5',
    'durations: 550, 550, 350, 350', 'easing: ease-out-quad, ease-in-quad, ease-out-quad, ease-in-quad', LOOP),
  preset('Tour', 'pace, orient', 'attribute: position', 'from: -4 1.5 -6',
    'to: -2 3 -8, 2 1 -4, 4 2 -6, 2 3 -8, -2 0.6 -4, -4 1.5 -6',
    'interpolation: spline', 'pace: constant', 'orient: +z', 'dur: 7s', LOOP),
  preset('Tumble', 'squad', 'attribute: rotation', 'from: 0 -50 0', 'to: -55 10 40, 0 80 0, 35 20 -40, 0 -50 0',
    'interpolation: squad', 'dur: 4s', LOOP),
  preset('Jelly', 'elastic', 'attribute: scale', 'from: 1 1 1', 'to: 1.6 0.5 1.6, 1 1 1', 'keys: 0, 0.25, 1',
    'easing: ease-in-out-sine, ease-out-elastic', 'dur: 2s', LOOP),
  preset('Clock', 'steps', 'attribute: rotation.z', 'from: 0', 'to: -360', 'easing: steps(12)', 'dur: 6s', LOOP),
  preset('Sunset', 'oklab', 'attribute: material.color', 'from: #ffc857', 'to: #ff4f79, #4a3aff',
    'colorSpace: oklab', 'dur: 3s', 'yoyo: true', LOOP),
  preset('Rainbow', 'hsv', 'attribute: material.color', 'from: #ff5c5c', 'to: #5cff5c, #5c5cff, #ff5c5c',
    'colorSpace: hsv', 'dur: 6s', LOOP),
  preset('Fade', 'cubic-bezier', 'attribute: material.opacity', 'from: 1', 'to: 0.1',
    'easing: cubic-bezier(0.7, 0, 0.3, 1)', 'direction: alternate', 'dur: 1500', LOOP),
  preset('Spin', 'continuous', 'mode: rotate-continuous', 'direction: 0 1 0', 'speed: 90'),
  preset('Drift', 'continuous', 'mode: move-continuous', 'direction: 1 0.3 -0.5', 'speed: 4', 'duration: 3s',
    'easing: ease-in-quad'),
  preset('Waterfall', 'continuous', 'mode: texture-move-continuous', 'direction: 0 1', 'speed: 0.5'),
];

const RELAY: Project = {
  objects: [
    { shape: 'box', motions: [track(0, 'attribute: position.x', 'to: -0.8, 0.9', 'keys: 0, 0.7, 1', 'easing: ease-in-out-sine, ease-in-cubic', 'dur: 900')] },
    { shape: 'sphere', motions: [
      track(900, 'attribute: position', 'to: 3.2 2.2 -5, 0.8 3.8 -5, -2 2.1 -5', 'interpolation: catmullrom', 'dur: 1200'),
      track(2100, 'attribute: material.color', 'to: #2fcfa0', 'colorSpace: oklab', 'dur: 600'),
    ] },
    { shape: 'cone', motions: [track(2100, 'attribute: scale', 'to: 1.5 0.6 1.5, 1 1 1', 'keys: 0, 0.1, 1', 'easing: ease-out, ease-out-elastic', 'dur: 1100')] },
  ],
  selected: [1, 0],
};

const SHAKE: Project = {
  objects: [{ shape: 'box', motions: [
    track(0, 'attribute: position', 'from: -3 1.5 -5', 'to: 3 1.5 -5', 'easing: ease-in-out-sine', 'dur: 3s'),
    track(900, 'attribute: position.y', 'to: 0.8, -0.6, 0.4, -0.2, 0', 'interpolation: spline', 'composite: add', 'dur: 1200'),
  ] }],
  selected: [0, 1],
};

/** What there is beyond one plain motion. */
export const SHOWCASE: readonly Starter[] = [
  preset('Spring', 're-aim it', 'attribute: position', 'from: -3 1 -5', 'to: 3 2.5 -6', 'spring: 800ms 0.45'),
  { name: 'Shake', feature: 'layers', project: SHAKE },
  { name: 'Relay', feature: 'timeline', project: RELAY },
  { name: 'Walker', feature: '.glb clips', project: withModel(undefined, { file: CHARACTER, clip: 'Walk', fade: FADE }) },
];

/** Whether a project is still that preset, whatever is selected and whichever clip plays. */
export function matches(starter: Starter, project: Project): boolean {
  const work = (of: Project): string =>
    JSON.stringify([modelOf(of)?.file, of.objects.map(({ shape, motions }) => [shape, motions.map(({ text, at }) => [text, at])])]);
  return work(starter.project) === work(project);
}

export const isStarter = (project: Project): boolean => [...SHOWCASE, ...PRESETS].some((starter) => matches(starter, project));

const ADDITIONS = Object.entries({
  position: ['attribute: position.y', 'to: +=1.5, initial', 'easing: ease-out-quad, ease-in-quad'],
  rotation: ['attribute: rotation.z', 'to: -=360', 'easing: ease-in-out-back'],
  scale: ['attribute: scale', 'to: 1.5 1.5 1.5, 1 1 1', 'easing: ease-out, ease-out-bounce'],
});

/** A motion for an object that has these, of something that they leave alone if there is any. */
export function nextMotion(motions: readonly Motion[]): string {
  const moves = (name: string): boolean =>
    motions.some(({ target, clip }) => target?.component === name || clip.channels.some((channel) => channel === name));
  const [, properties] = ADDITIONS.find(([name]) => !moves(name)) ?? ADDITIONS[motions.length % ADDITIONS.length];
  return track(0, ...properties, 'dur: 1000').text;
}
