// What stands in for aframe-extras' `animation-mixer`. Its clocks, fades and events are those of three.js's actions,
// quirks and all, so it keeps such actions, on clips with no tracks. The engine does the rest, from keys to skin.
import { Command } from '../../engine/exports';
import { recipeOf } from '../../engine/recipe';
import type { Loose } from '../../host';
import type { ClipLike } from '../../three/models/track-bindings';
import { aframe, type HostComponent } from '../aframe';
import { loading } from '../loading';
import { guard } from '../system';
import { awaitsModel } from '../targets/models';
import { patternOf } from './pattern';
import { clipsOf, Rig, RigUser } from './rig';

const NAME = 'animation-mixer';
const DEFAULTS = {
  clip: '*', useRegExp: false, duration: 0, clampWhenFinished: false, crossFadeDuration: 0, loop: 'repeat', repetitions: Infinity, timeScale: 1, startAt: 0,
};
/** three.js's constants. */
const LOOPS: Record<string, number> = { once: 2200, repeat: 2201, pingpong: 2202 };
/** Beneath any that keyframes can name. */
const LAYER = -1e9;

/** An AnimationMixer that only keeps time, and has the engine pose the model. */
function conductorOf({ el }: HostComponent, root: Loose): Loose {
  const mixer = new aframe.THREE.AnimationMixer(root);
  const { clipAction, update } = mixer;
  /** What the last update ran, in its order, which is that of blending; and a held clock for each that shows. */
  const ran: [action: Loose, seconds: number, weight: number][] = [];
  const clocks: RigUser[] = [];
  let rig: Rig | undefined;

  function pose(): void {
    let count = 0;
    for (const [action, seconds, weight] of ran) {
      if (!(weight > 0) || action.faulty) continue;
      const clip: ClipLike = action.getClip();
      if (clocks[count]?.clips.clips[0] !== clip) {
        dropFrom(count);
        // It is reported once.
        action.faulty = true;
        (rig ??= Rig.of(el, root)).keep(mixer, true);
        const play = rig.prepare([[clip, 0]], { layer: LAYER }, true);
        clocks.push(new RigUser(rig.stage, rig, play, recipeOf({ attribute: 'clip', from: 0, to: 1, dur: play.cycle, repeat: Infinity, yoyo: true }), { paused: true }));
        action.faulty = false;
      }
      const clock = clocks[count++];
      clock.world.engine.wasm.motion_command(clock.world.pointer, clock.index, clock.generation, Command.Seek, 1000 * Math.min(seconds, clip.duration) || 0);
      clock.keepWeight(weight);
    }
    dropFrom(count);
    rig?.show();
  }

  function dropFrom(index: number): void {
    while (clocks.length > index) clocks.pop()!.remove();
  }

  for (const type of ['loop', 'finished']) {
    mixer.addEventListener(type, ({ action, loopDelta, direction }: Loose) =>
      el.emit(`animation-${type}`, type === 'loop' ? { action, loopDelta } : { action, direction }));
  }

  return Object.assign(mixer, {
    clipAction(given: string | ClipLike): Loose | null {
      const clip = typeof given === 'string' ? clipsOf(root).find(({ name }) => name === given) : given;
      if (!clip) return null;
      const action = clipAction.call(mixer, Object.create(clip, { tracks: { value: [] } }));
      const { _updateTime: advance } = Object.getPrototypeOf(action);
      action.getClip = () => clip;
      // Its `time` does not say when a ping-pong is on its way back.
      action._updateTime = (delta: number) => {
        const seconds = advance.call(action, delta);
        ran.push([action, seconds, action._updateWeight(mixer.time)]);
        return seconds;
      };
      return action;
    },

    update(seconds: number): Loose {
      ran.length = 0;
      update.call(mixer, seconds);
      mixer.rest();
      if (!loading) guard(pose);
      return mixer;
    },

    /** With the last action stopped, the model is at rest at once. A listener may do that in the middle of an update. */
    rest(): void {
      if (!mixer._nActiveActions) dropFrom((ran.length = 0));
    },

    close(): void {
      mixer.stopAllAction();
      mixer.rest();
      rig?.keep(mixer, false);
    },
  });
}

const methods = {
  init(this: HostComponent): void {
    const { mesh } = this.el.object3DMap;
    this.model = null;
    this.activeActions = [];
    this.el.addEventListener('model-loaded', this as never);
    if (mesh) this.load(mesh);
  },

  /** An entity with no model of its own takes a child's. */
  handleEvent(this: HostComponent, { target, detail }: CustomEvent): void {
    const { el } = this;
    if (target === el || !(awaitsModel(el) || clipsOf(el.object3DMap.mesh).length)) this.load(detail.model);
  },

  load(this: HostComponent, model: Loose): void {
    this.conductor?.close();
    this.conductor = conductorOf(this, (this.model = model));
    this.update({});
  },

  update(this: HostComponent, before: Loose): void {
    const { data } = this;
    const changed = (name: string): boolean => data[name] !== before[name];
    if (!before) return;
    if (changed('clip')) return this.stopAction(), this.playAction();
    for (const action of this.activeActions) {
      if (changed('duration') && data.duration) action.setDuration(data.duration);
      if (changed('timeScale')) action.timeScale = data.timeScale;
      if (changed('clampWhenFinished')) action.clampWhenFinished = data.clampWhenFinished;
      if (changed('loop') || changed('repetitions')) action.setLoop(LOOPS[data.loop], data.repetitions);
    }
  },

  stopAction(this: HostComponent): void {
    const fade = this.data.crossFadeDuration;
    for (const action of this.activeActions.splice(0)) action[fade ? 'fadeOut' : 'stop'](fade);
    this.conductor?.rest();
  },

  playAction(this: HostComponent): void {
    const { conductor, data: { clip: name, useRegExp, duration, timeScale, clampWhenFinished, startAt, loop, repetitions, crossFadeDuration } } = this;
    for (const clip of name ? clipsOf(this.model) : []) {
      if (!clip.name.match(useRegExp ? name : patternOf(name))) continue;
      const action = Object.assign(conductor.clipAction(clip), { enabled: true, clampWhenFinished });
      if (duration) action.setDuration(duration);
      if (timeScale !== 1) action.timeScale = timeScale;
      this.activeActions.push(action.setLoop(LOOPS[loop], repetitions).startAt(conductor.time - startAt / 1000).fadeIn(crossFadeDuration).play());
    }
  },

  tick(this: HostComponent, _time: number, delta: number): void {
    if (!isNaN(delta)) this.conductor?.update(delta / 1000);
  },

  remove(this: HostComponent): void {
    this.el.removeEventListener('model-loaded', this as never);
    this.conductor?.close();
    this.conductor = this.model = null;
  },
};

export function registerMixer(): void {
  const { registerComponent } = aframe;
  const schema = Object.fromEntries(Object.entries(DEFAULTS).map(([name, value]) => [name, { default: value }]));
  const Component = registerComponent(NAME, { ...methods, schema });
  let warned = false;
  Object.defineProperty(Component.prototype, 'mixer', {
    get(this: HostComponent): Loose | null {
      if (!warned) console.warn(`inbetween: ${NAME} has been taken over, and its mixer only keeps time; use setAttribute, or keyframes="clip: name" to seek and layer`);
      warned = true;
      return this.conductor ?? null;
    },
  });
  // A-Frame throws at a second registration, which would abort the rest of aframe-extras.
  aframe.registerComponent = (name, definition) => (name === NAME ? Component : registerComponent(name, definition));
}
