// The component that stands in for aframe-extras' `animation-mixer`. Its timing, fades and events must be exactly those of
// three.js's actions, so it runs real actions, on clips with no tracks. The engine does the rest, from keys to skin.
import { Command } from '../../engine/exports';
import { commandMotion } from '../../engine/world';
import type { Loose } from '../../host';
import { ClipInstance } from '../../three/models/clip-instance';
import type { ClipLike } from '../../three/models/track-bindings';
import { aframe, type HostComponent } from '../aframe';
import { loading } from '../loading';
import { guard } from '../system';
import { awaitsModel } from '../targets/models';
import { patternOf } from './pattern';
import { clipsOf, Rig } from './rig';

const NAME = 'animation-mixer';
const DEFAULTS = {
  clip: '*', useRegExp: false, duration: 0, clampWhenFinished: false, crossFadeDuration: 0, loop: 'repeat', repetitions: Infinity, timeScale: 1, startAt: 0,
};
/** three.js's constants. */
const LOOPS: Record<string, number> = { once: 2200, repeat: 2201, pingpong: 2202 };
/** Beneath any layer that `keyframes` can name. */
const LAYER = -1e9;

/** An AnimationMixer that only keeps time, and has the engine pose the model. */
function createTimekeeper({ el }: HostComponent, root: Loose): Loose {
  const mixer = new aframe.THREE.AnimationMixer(root);
  const { clipAction, update } = mixer;
  /** The actions that the last update ran, in the order in which they blend. */
  const ran: [action: Loose, seconds: number, weight: number][] = [];
  /** A paused instance for each of those actions that has any weight. */
  const instances: ClipInstance[] = [];
  const user = { needsRig: true };
  let rig: Rig | undefined;

  function pose(): void {
    let count = 0;
    for (const [action, seconds, weight] of ran) {
      if (!(weight > 0) || action.faulty) continue;
      const clip: ClipLike = action.getClip();
      if (instances[count]?.settings.clips[0] !== clip) {
        dropFrom(count);
        // If the clip is refused, the error is reported once.
        action.faulty = true;
        instances.push(openInstance(clip));
        action.faulty = false;
      }
      const instance = instances[count++];
      commandMotion(instance.stage, instance, Command.Seek, 'seek', 1000 * Math.min(seconds, clip.duration) || 0);
      commandMotion(instance.stage, instance, Command.SetWeight, 'weight', weight);
      instance.commanded();
    }
    dropFrom(count);
    rig?.show();
  }

  function openInstance(clip: ClipLike): ClipInstance {
    rig ??= Rig.of(el, root);
    rig.users.add(user);
    // A yoyo is at the clip's last frame at the end of its first cycle, where a plain loop would be at the first frame.
    const instance = new ClipInstance(rig, { ...rig.settingsFor([[clip, 0]], { layer: LAYER, yoyo: true }), beside: true });
    instance.open({ paused: true });
    return instance;
  }

  function dropFrom(index: number): void {
    if (instances.length <= index) return;
    while (instances.length > index) instances.pop()!.remove();
    rig!.show();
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
      // The action's `time` does not say when a ping-pong is on its way back.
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
      if (mixer._nActiveActions) return;
      ran.length = 0;
      dropFrom(0);
    },

    close(): void {
      mixer.stopAllAction();
      mixer.rest();
      user.needsRig = false;
      rig?.disposeIfUnused();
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
    this.timekeeper?.close();
    this.model = model;
    this.timekeeper = createTimekeeper(this, model);
    this.update({});
  },

  update(this: HostComponent, before: Loose): void {
    const { data } = this;
    const changed = (name: string): boolean => data[name] !== before[name];
    if (!before) return;
    if (changed('clip')) {
      this.stopAction();
      this.playAction();
      return;
    }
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
    this.timekeeper?.rest();
  },

  playAction(this: HostComponent): void {
    const { timekeeper, data: { clip: name, useRegExp, duration, timeScale, clampWhenFinished, startAt, loop, repetitions, crossFadeDuration } } = this;
    for (const clip of name ? clipsOf(this.model) : []) {
      if (!clip.name.match(useRegExp ? name : patternOf(name))) continue;
      const action = Object.assign(timekeeper.clipAction(clip), { enabled: true, clampWhenFinished });
      if (duration) action.setDuration(duration);
      if (timeScale !== 1) action.timeScale = timeScale;
      this.activeActions.push(action.setLoop(LOOPS[loop], repetitions).startAt(timekeeper.time - startAt / 1000).fadeIn(crossFadeDuration).play());
    }
  },

  tick(this: HostComponent, _time: number, delta: number): void {
    if (!isNaN(delta)) this.timekeeper?.update(delta / 1000);
  },

  remove(this: HostComponent): void {
    this.el.removeEventListener('model-loaded', this as never);
    this.timekeeper?.close();
    this.timekeeper = this.model = null;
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
      return this.timekeeper ?? null;
    },
  });
  // A-Frame throws at a second registration, which would abort the rest of aframe-extras.
  aframe.registerComponent = (name, definition) => (name === NAME ? Component : registerComponent(name, definition));
}
