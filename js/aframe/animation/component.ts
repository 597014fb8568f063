// Our replacement for A-Frame's `animation` component. It has the same schema, so A-Frame parses its markup, mixins and
// updates as usual, and the engine plays the resulting data.
import type { Loose } from '../../host';
import { aframe, type HostComponent } from '../aframe';
import { handBack, keepOriginal } from './hand-back';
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

/** The members of A-Frame's component that hold or set up anime.js objects. Using one hands the instance back. */
const INTERNALS = [
  'animation', 'config', 'targets', 'targetsArray', 'fromColor', 'toColor', 'createAndStartAnimation', 'setColorConfig',
  'updateConfig', 'updateConfigForDefault', 'updateConfigForRawColor', 'updateConfigForVector',
];

/** Pages pass these methods to addEventListener, because A-Frame binds them. */
const BOUND = ['beginAnimation', 'pauseAnimation', 'resumeAnimation', 'onStartEvent'];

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
    this.run = new Run(this);
    this.listeners = [];
    this.eventDetail = { name: this.attrName };
    // The method is looked up at each call, so that it still works once the instance has been handed back.
    for (const name of BOUND) this[name] = () => Object.getPrototypeOf(this)[name].call(this);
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

  /** Only a page calls this, to move the animation by hand. */
  tick(this: Animation, _time: number, delta: number): void {
    this.run.advance(delta);
  },

  beginAnimation(this: Animation): void {
    this.run.begin();
  },

  pauseAnimation(this: Animation): void {
    this.run.pause();
  },

  resumeAnimation(this: Animation): void {
    this.run.resume();
  },

  onStartEvent(this: Animation): void {
    if (!this.data.enabled) return;
    this.run.reset();
    this.run.beginAfterDelay();
  },

  stopRelatedAnimations(this: Animation): void {
    for (const other of Object.values(this.el.components)) {
      if (other !== this && other!.name === 'animation' && other!.animationIsPlaying && other!.data.property === this.data.property) {
        other!.animationIsPlaying = false;
      }
    }
  },

  addEventListeners(this: Animation): void {
    listen(this, true);
  },

  removeEventListeners(this: Animation): void {
    listen(this, false);
  },
};

const accessors: PropertyDescriptorMap = {
  animationIsPlaying: {
    get(this: Animation): boolean {
      return !!this.run?.playing;
    },
    set(this: Animation, playing: boolean): void {
      this.run?.[playing ? 'resume' : 'pause']();
    },
  },
  time: {
    get(this: Animation): number | undefined {
      return this.run?.time;
    },
    set(this: Animation, time: number): void {
      if (this.run) this.run.time = time;
    },
  },
};

/** `original` is A-Frame's registration of its own component, if it has one. */
export function registerAnimation(original?: Loose): void {
  keepOriginal(original);
  aframe.registerComponent('animation', { ...methods, schema: schema() });
  const { prototype } = aframe.components.animation.Component;
  Object.defineProperties(prototype, accessors);

  // A-Frame's `play` adds any component that has a `tick` to the scene's list, and calling each would cost more than the step.
  const { play } = prototype;
  prototype.play = function (this: Animation): void {
    play.call(this);
    if (this.isPlaying) this.el.sceneEl.removeBehavior(this);
  };

  for (const name of INTERNALS) {
    Object.defineProperty(prototype, name, {
      get(this: Animation): unknown {
        return handBack(this) ? this[name] : undefined;
      },
      set(this: Animation, value: unknown): void {
        if (handBack(this)) this[name] = value;
      },
    });
  }
}
