// The component that stands in for aframe-extras' `animation-mixer`. Its timing, fades and events must be exactly those of
// three.js's actions, so it runs real actions, on clips with no tracks. The engine does the rest, from keys to skin.
import { Command } from '../../engine/exports';
import { commandMotion } from '../../engine/world';
import type { Loose } from '../../host';
import { ClipInstance } from '../../three/models/clip-instance';
import { settingsFor } from '../../three/models/clip-settings';
import type { ClipLike } from '../../three/models/track-bindings';
import { aframe, type Entity, type HostComponent } from '../aframe';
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
const ADDED_BY_AFRAME = /^(constructor|name|system|play|pause|isPositionRotationScale|isSingleProperty|isObjectBased|schemaChangeKeys)$/;

/** What the actions on one root put on that root's rig. */
class RootActions {
  /** The actions that the last update ran, in the order in which they blend. */
  readonly ran: [action: Loose, seconds: number, weight: number][] = [];
  needsRig = true;
  rig: Rig | undefined = undefined;
  /** A paused instance for each of those actions that has any weight. */
  private readonly instances: ClipInstance[] = [];

  constructor(private readonly el: Entity, private readonly root: Loose) {}

  readonly pose = (): void => {
    const { instances } = this;
    let count = 0;
    for (const [action, seconds, weight] of this.ran) {
      if (!(weight > 0) || action.faulty) continue;
      const clip: ClipLike = action.getClip();
      if (instances[count]?.settings.clips[0] !== clip) {
        this.dropFrom(count);
        // If the clip is refused, the error is reported once.
        action.faulty = true;
        instances.push(this.openInstance(clip));
        action.faulty = false;
      }
      const instance = instances[count++];
      commandMotion(instance.stage, instance, Command.Seek, 'seek', 1000 * Math.min(seconds, clip.duration) || 0);
      commandMotion(instance.stage, instance, Command.SetWeight, 'weight', weight);
      instance.commanded();
    }
    this.dropFrom(count);
    this.rig?.show();
  };

  dropFrom(index: number): void {
    const { instances } = this;
    if (instances.length <= index) return;
    while (instances.length > index) instances.pop()!.remove();
    this.rig!.show();
  }

  private openInstance(clip: ClipLike): ClipInstance {
    const rig = (this.rig ??= Rig.of(this.el, this.root));
    rig.users.add(this);
    // A yoyo is at the clip's last frame at the end of its first cycle, where a plain loop would be at the first frame.
    const instance = new ClipInstance(rig, { ...settingsFor(rig, [[clip, 0]], { layer: LAYER, yoyo: true }), beside: true });
    instance.open({ paused: true });
    return instance;
  }
}

/** An AnimationMixer that only keeps time, and has the engine pose the model. */
function createTimekeeper({ el }: HostComponent, model: Loose): Loose {
  const mixer = new aframe.THREE.AnimationMixer(model);
  const { clipAction, update } = mixer;
  const byRoot = new Map<Loose, RootActions>();

  for (const type of ['loop', 'finished']) {
    mixer.addEventListener(type, ({ action, loopDelta, direction }: Loose) =>
      el.emit(`animation-${type}`, type === 'loop' ? { action, loopDelta } : { action, direction }));
  }

  return Object.assign(mixer, {
    clipAction(given: string | ClipLike, otherRoot?: Loose): Loose | null {
      const root = otherRoot ?? model;
      const clip = typeof given === 'string' ? clipsOf(root).find(({ name }) => name === given) : given;
      if (!clip) return null;
      const action = clipAction.call(mixer, Object.create(clip, { tracks: { value: [] } }), root);
      if (!byRoot.has(root)) byRoot.set(root, new RootActions(el, root));
      const { ran } = byRoot.get(root)!;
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
      for (const { ran } of byRoot.values()) ran.length = 0;
      update.call(mixer, seconds);
      mixer.rest();
      if (!loading) for (const { pose } of byRoot.values()) guard(pose);
      return mixer;
    },

    /** With the last action stopped, the model is at rest at once. A listener may do that in the middle of an update. */
    rest(): void {
      if (mixer._nActiveActions) return;
      for (const actions of byRoot.values()) {
        actions.ran.length = 0;
        actions.dropFrom(0);
      }
    },

    close(): void {
      mixer.stopAllAction();
      mixer.rest();
      for (const actions of byRoot.values()) {
        actions.needsRig = false;
        actions.rig?.disposeIfUnused();
      }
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

/** Whether a definition is the page's own, and not aframe-extras'. If so, this warns that it is left alone. */
function isForeign(definition: Loose): boolean {
  const adds = (theirs: object, ours: object) => Object.keys(theirs).some((name) => !(name in ours));
  const { schema = {}, playAction } = definition;
  if (playAction && !adds(schema, { ...DEFAULTS, startFrame: 0 }) && !adds(definition, { ...methods, schema })) return false;
  console.warn(`inbetween: this page's ${NAME} is not the one from aframe-extras, so it is left alone`);
  return true;
}

/** `original` is A-Frame's record of the component, if the page has registered it already. */
export function registerMixer(original?: Loose): void {
  const { registerComponent, components } = aframe;
  if (original) {
    // A-Frame keeps no definition, but gives the prototype each of its members, and then these.
    const names = Object.getOwnPropertyNames(original.Component.prototype).filter((name) => !ADDED_BY_AFRAME.test(name));
    if (isForeign(Object.fromEntries(names.map((name) => [name, original.Component.prototype[name]])))) {
      components[NAME] = original;
      return;
    }
  }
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
  aframe.registerComponent = (name, definition) => {
    if (name === NAME && components[NAME].Component === Component) {
      if (!isForeign(definition)) return Component;
      delete components[NAME];
    }
    return registerComponent(name, definition);
  };
}
