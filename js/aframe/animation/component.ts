// Our replacement for A-Frame's `animation` component. It has the same schema, so A-Frame parses its markup, mixins and
// updates as usual, and the engine plays the resulting data.
import type { Loose } from '../../host';
import { aframe, type HostComponent } from '../aframe';
import { Run } from './run';

interface Animation extends HostComponent {
  run: Run;
  /** The event types that the component listens to, each with its listener. */
  listeners: [string, () => void][];
  /** Defined only while the entity is paused: whether the animation was playing before. */
  wasPlaying?: boolean;
}

const DEFAULTS = {
  autoplay: true, delay: 0, dir: '', dur: 1000, easing: 'easeInQuad', elasticity: 400, enabled: true, from: '',
  property: '', round: false, to: '', type: '', isRawProperty: false,
};

/** Internals of A-Frame's component that ours lacks, each with the advice that its warning gives. */
const INTERNALS = {
  config: 'use setAttribute',
  animation: 'use its methods and events, or keyframes-timeline to seek',
  updateConfig: 'emit one of its startEvents, or use setAttribute',
};

let playCount = 0;

function schema(): Loose {
  return {
    ...Object.fromEntries(Object.entries(DEFAULTS).map(([name, value]) => [name, { default: value }])),
    loop: { default: 0, parse: (value: unknown) => `${value}` === 'true' || (`${value}` !== 'false' && parseInt(value as string, 10)) },
    startEvents: { type: 'array' },
    pauseEvents: { type: 'array' },
    resumeEvents: { type: 'array' },
  };
}

function listen(component: Animation, on: boolean): void {
  const { el, data } = component;
  for (const [type, listener] of component.listeners) el.removeEventListener(type, listener);
  component.listeners = !on || !data.enabled || !data.property ? [] : [
    ['startEvents', 'onStartEvent'], ['pauseEvents', 'pauseAnimation'], ['resumeEvents', 'resumeAnimation'],
  ].flatMap(([list, method]) => data[list].map((type: string) => [type, component[method]]));
  for (const [type, listener] of component.listeners) el.addEventListener(type, listener);
}

const methods = {
  multiple: true,

  init(this: Animation): void {
    const run = (this.run = new Run(this));
    this.listeners = [];
    // Pages pass these methods to addEventListener, because A-Frame's versions are bound.
    this.beginAnimation = () => run.begin();
    this.pauseAnimation = () => run.pause();
    this.resumeAnimation = () => run.resume();
    this.onStartEvent = () => {
      run.reset();
      run.beginAfterDelay();
    };
  },

  update(this: Animation): void {
    const { run, data } = this;
    run.reset();
    this.wasPlaying &&= false;
    listen(this, this.wasPlaying === undefined);
    if (data.enabled && data.property && data.autoplay && !data.startEvents.length) run.beginAfterDelay();
  },

  play(this: Animation): void {
    const { run, wasPlaying } = this;
    run.order = ++playCount;
    run.readStart();
    this.wasPlaying = undefined;
    listen(this, true);
    if (wasPlaying) run.resume();
  },

  pause(this: Animation): void {
    this.wasPlaying = this.run.playing;
    this.run.pause();
    listen(this, false);
  },

  remove(this: Animation): void {
    this.run.drop();
    listen(this, false);
  },
};

export function registerAnimation(): void {
  aframe.registerComponent('animation', { ...methods, schema: schema() });
  const { prototype } = aframe.components.animation.Component;
  Object.defineProperty(prototype, 'animationIsPlaying', {
    get(this: Animation): boolean {
      return !!this.run?.playing;
    },
    set(this: Animation, playing: boolean): void {
      this.run[playing ? 'resume' : 'pause']();
    },
  });
  for (const [name, advice] of Object.entries(INTERNALS)) {
    let warned = false;
    const warn = (): void => {
      if (!warned) console.warn(`inbetween: animation has been taken over, and has no ${name}; ${advice}`);
      warned = true;
    };
    const get = (): unknown => {
      warn();
      return name === 'updateConfig' ? () => {} : undefined;
    };
    Object.defineProperty(prototype, name, { get, set: warn });
  }
}
