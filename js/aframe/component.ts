// What A-Frame sees of each component. To it the whole text is one string, which it therefore neither takes
// apart nor warns of. Merging mixins and updates, which it does for other components, is done here.
import { toText } from '../engine/definitions';
import type { Loose } from '../host';
import { aframe, intercept, type Entity, type TextComponent as Component } from './aframe';
import type { Kind } from './kinds';
import { loading } from './loading';
import { Player } from './player';
import { report } from './report';
import { reviewSequences, reviewStep, SEQUENCE } from './sequences';
import { cuesOf, join, merge, propertiesOf } from './text';

type Update = string | object | null | undefined;

const watched = new WeakSet<Entity>();

/** `remove` cannot tell whether a component goes alone or with its entity, so this looks afterwards. */
function watchRemovals(el: Entity): void {
  if (watched.has(el)) return;
  watched.add(el);
  intercept(el, 'removeAttribute', (original, name) => {
    original();
    if (name.startsWith('tween')) reviewSequences(el);
  });
  // 0.5 and 0.6 keep a mixed-in component when its entity leaves the page.
  if (!('defaultComponents' in el)) return;
  intercept(el, 'removeComponent', (original, name) => {
    original();
    const component = el.components[name];
    if (el.isConnected || !(component?.player instanceof Player)) return;
    component.pause();
    component.remove();
  });
}

function awaitCues(component: Component, cues: string[]): void {
  const listener = component as Component & EventListenerObject;
  for (const type of component.cues ?? []) component.el.removeEventListener(type, listener);
  for (const type of (component.cues = cues)) component.el.addEventListener(type, listener);
}

/** A primitive passes its mixins' text off as its own, in 0.9 as an object. This gives the rest, and ends that. */
function withoutMixins({ el, attrName }: Component, value: Update): Update {
  const mixed: Loose[] = el.mixinEls.map((mixin) => mixin.getAttribute(attrName) as Loose).filter(Boolean);
  if (!el.mappings) return value;
  intercept(el, 'getExtraComponents', (original) => ({ ...(original() as object), [attrName]: undefined }));
  if (value && typeof value === 'object') {
    return Object.fromEntries(Object.entries(value).filter(([name, part]) => !mixed.some((one) => one[name] === part)));
  }
  return mixed.includes(value as never) && el.attributes.getNamedItem(attrName)?.value !== value ? '' : value;
}

function takeText(component: Component, value: Update, replace?: boolean): void {
  const { el, attrName, own = '', mended = own } = component;
  const inherited = el.mixinEls.map((mixin) => toText(mixin.getAttribute(attrName) || ''));
  if (!component.mixed && inherited.some(Boolean)) {
    component.mixed = true;
    value = withoutMixins(component, value);
  }
  component.own = value === null ? '' : own;
  // A-Frame also passes back the text that it has.
  if (value != null && (replace || (value && value !== own))) {
    try {
      component.own = merge(replace ? '' : mended, component.kind, value);
    } catch (error) {
      report(component, 'error', error as Error);
    }
  }
  if (component.own !== own) component.mended = undefined;
  component.text = join([...inherited, component.own]);
}

/** Leaves A-Frame's own record of the text, and has it initialise the component. */
function tellHost(component: Component): void {
  Object.getPrototypeOf(Object.getPrototypeOf(component)).updateProperties.call(component, component.own ?? '', true);
}

/** Puts an update off until the engine has loaded. All the components take their texts before any plays. */
function postpone(component: Component, value: Update, replace?: boolean): void {
  const kept = value && typeof value === 'object' ? { ...value } : value;
  const present = (): boolean => component.el.components[component.attrName] === component;
  void loading!.then(() => present() && component.updateProperties(kept, replace))
    .then(() => present() && component.isPlaying && component.wake());
  tellHost(component);
}

export function registerTextComponent(name: string, kind: Kind): void {
  /** None before the entity has loaded, or after the component has been removed. */
  function playerOf(component: Component): Component['player'] {
    const { el, attrName } = component;
    if (!component.player && component.text !== undefined && (el.hasLoaded || el.isLoading) && el.components[attrName] === component && !component.leaving) {
      awaitCues(component, []);
      // A sequence's tweens stand down before it reads the pose.
      if (component.name === SEQUENCE) reviewSequences(el, component);
      component.player ??= new Player(component, kind);
    }
    return component.player;
  }

  function wake(this: Component): void {
    playerOf(this)?.hold(false);
  }

  aframe.registerComponent(name, {
    schema: { default: '' },
    multiple: !kind.single,
    kind: kind.syntax,

    /** A-Frame calls this for markup and each `setAttribute`, from the constructor on. */
    updateProperties(this: Component, value?: Update, replace?: boolean): void {
      const { el, attrName, text } = this;
      // 0.5 lists a component only once its constructor is done.
      if (!this.initialized) el.components[attrName] = this;
      if (loading) return postpone(this, value, replace);
      takeText(this, value, replace);
      // The inspector and `flushToDOM` make a string of the data.
      this.properties = Object.defineProperty({ ...kind.defaults, ...propertiesOf(this.text, this.kind) }, 'toString', { value: () => this.text });
      tellHost(this);
      this.update();
      if (!el.hasLoaded && !el.isLoading) return;
      if (name === SEQUENCE) reviewSequences(el, this);
      else if (name === 'tween' && this.text !== text) reviewStep(this);
      // A-Frame does not play the components of an entity that has moved to another parent.
      this.play();
      if (this.player) this.player.refresh();
      else if (!this.leaving) awaitCues(this, cuesOf(this.text, this.kind));
    },

    handleEvent(this: Component, { type }: Event): void {
      if (!(this.missed ??= []).includes(type)) this.missed.push(type);
    },

    handleMixinUpdate(this: Component): void {
      this.updateProperties();
    },

    resetProperty(this: Component, property: string): void {
      this.updateProperties({ [property]: null });
    },

    init(this: Component): void {
      if (this.name === SEQUENCE || 'defaultComponents' in this.el) watchRemovals(this.el);
    },

    update(this: Component): void {
      this.data = this.properties;
    },

    // The other components have all been initialised by the first `play`, and not by `init`.
    play: wake,
    wake,

    pause(this: Component): void {
      this.player?.hold(true);
    },

    remove(this: Component): void {
      const { el, attrName, own, player } = this;
      // A listener has removed it as it was being added. A-Frame goes on to set the attribute, which would bring it back.
      if (!el.hasAttribute(attrName)) queueMicrotask(() => el.components[attrName] ?? el.removeAttribute(attrName));
      awaitCues(this, []);
      this.player = this.missed = undefined;
      this.leaving = true;
      player?.remove();
      this.leaving = false;
      // What a listener has just set goes with this component, so it is set again on a new one.
      if (this.own !== own) queueMicrotask(() => el.setAttribute(attrName, this.own));
      if (this.name === SEQUENCE) queueMicrotask(() => el.isConnected && reviewSequences(el));
      else if (name === 'tween') queueMicrotask(() => el.isConnected && reviewStep(this));
    },

    /** To a time in ms, or on a timeline to a label. */
    seek(this: Component, time: number | string): void {
      playerOf(this)?.move((motion) => motion.seek(time as number));
    },

    restart(this: Component): void {
      playerOf(this)?.restart();
    },
  });

  for (const field of ['time', 'fraction', 'duration'] as const) {
    Object.defineProperty(aframe.components[name].Component.prototype, field, {
      get(this: Component): number {
        return playerOf(this)?.current()?.[field] ?? 0;
      },
      set(this: Component, value: number): void {
        if (field !== 'duration') playerOf(this)?.move((motion) => (field === 'time' ? motion.seek(value) : (motion.fraction = value)));
      },
    });
  }
}
