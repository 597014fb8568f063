// Registers our components with A-Frame. Each has a schema of one string, so A-Frame neither splits the text nor warns
// about it. As a result, this file has to merge mixins and updates, which A-Frame does for other components.
import { toText } from '../engine/definitions';
import type { Loose } from '../host';
import { aframe, intercept, type Entity, type TextComponent as Component } from './aframe';
import { propertiesOf, SCHEMA } from './fields';
import type { Kind } from './kinds';
import { loading } from './loading';
import { Player } from './player';
import { report } from './report';
import { reviewSequences, reviewStep, SEQUENCE } from './sequences';
import { beginEventsOf, join, merge } from './text';

type Update = string | object | null | undefined;

const watchedEntities = new WeakSet<Entity>();

/** A component's `remove` cannot tell whether its entity is leaving too, so this checks after the removal. */
function watchRemovals(el: Entity): void {
  if (watchedEntities.has(el)) return;
  watchedEntities.add(el);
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

function listenForBeginEvents(component: Component, beginEvents: string[]): void {
  const listener = component as Component & EventListenerObject;
  for (const type of component.beginEvents ?? []) component.el.removeEventListener(type, listener);
  for (const type of (component.beginEvents = beginEvents)) component.el.addEventListener(type, listener);
}

/**
 * A primitive passes its mixins' text as if it were its own (as an object in 0.9). Returns `value` without the mixins'
 * part, and stops the primitive from passing it again.
 */
function withoutMixins({ el, attrName }: Component, value: Update): Update {
  const mixed: Loose[] = el.mixinEls.map((mixin) => mixin.getAttribute(attrName) as Loose).filter(Boolean);
  if (!el.mappings) return value;
  intercept(el, 'getExtraComponents', (original) => ({ ...(original() as object), [attrName]: undefined }));
  if (value && typeof value === 'object') {
    return Object.fromEntries(Object.entries(value).filter(([name, part]) => !mixed.some((one) => one[name] === part)));
  }
  return mixed.includes(value as never) && el.attributes.getNamedItem(attrName)?.value !== value ? '' : value;
}

function mergeText(component: Component, value: Update, replace?: boolean): void {
  const { el, attrName, ownText = '', repairedText = ownText } = component;
  const inherited = el.mixinEls.map((mixin) => toText(mixin.getAttribute(attrName) || ''));
  if (!component.mixed && inherited.some(Boolean)) {
    component.mixed = true;
    value = withoutMixins(component, value);
  }
  component.ownText = value === null ? '' : ownText;
  // A-Frame also calls with the value that it already has, which is not an update.
  if (value === component.attrValue && value) value = ownText;
  if (value != null && (replace || (value && value !== ownText))) {
    try {
      component.ownText = merge(replace ? '' : repairedText, component.kind, value);
    } catch (error) {
      report(component, 'error', error as Error);
    }
  }
  if (component.ownText !== ownText) component.repairedText = undefined;
  component.text = join([...inherited, component.ownText]);
}

/** Calls A-Frame's own `updateProperties`, which records the text and initialises the component. */
function updateAFrame(component: Component): void {
  const { insideAFrame, ownText = '' } = component;
  component.insideAFrame = true;
  try {
    Object.getPrototypeOf(Object.getPrototypeOf(component)).updateProperties.call(component, ownText, true);
  } finally {
    component.insideAFrame = insideAFrame;
  }
  // `getDOMAttribute` gives this. 0.5 keeps the string, as it would copy an object's properties into each update.
  if (component.ownText && !('updateComponentProperty' in component.el)) component.attrValue = propertiesOf(component.ownText, component.kind);
}

/** Defers an update until the engine has loaded. Every component gets its text before any component plays. */
function postpone(component: Component, value: Update, replace?: boolean): void {
  const kept = value && typeof value === 'object' ? { ...value } : value;
  const present = (): boolean => component.el.components[component.attrName] === component;
  void loading!.then(() => present() && component.updateProperties(kept, replace))
    .then(() => present() && component.isPlaying && component.wake());
  updateAFrame(component);
}

export function registerTextComponent(name: string, kind: Kind): void {
  /** Creates the player on first use. There is none before the entity loads, or after the component is removed. */
  function playerOf(component: Component): Component['player'] {
    const { el, attrName } = component;
    if (!component.player && component.text !== undefined && (el.hasLoaded || el.isLoading) && el.components[attrName] === component && !component.removing) {
      listenForBeginEvents(component, []);
      // A sequence's tweens must stop playing on their own before the sequence reads the pose.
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
    defaults: kind.defaults ?? {},
    stringify: String,

    /** A-Frame calls this for markup and each `setAttribute`, from the constructor on. */
    updateProperties(this: Component, value?: Update, replace?: boolean): void {
      const { el, attrName, text } = this;
      // 0.5 lists a component only once its constructor is done.
      if (!this.initialized) el.components[attrName] = this;
      if (loading) return postpone(this, value, replace);
      mergeText(this, value, replace);
      if (!this.properties) Object.defineProperty(this, 'schema', SCHEMA);
      this.properties = propertiesOf(this.text, this.kind, this.defaults);
      updateAFrame(this);
      this.update();
      if (!el.hasLoaded && !el.isLoading) return;
      if (name === SEQUENCE) reviewSequences(el, this);
      else if (name === 'tween' && this.text !== text) reviewStep(this);
      // A-Frame does not play the components of an entity that has moved to another parent.
      this.play();
      if (this.player) this.player.refresh();
      else if (!this.removing) listenForBeginEvents(this, beginEventsOf(this.text, this.kind));
    },

    handleEvent(this: Component, { type }: Event): void {
      if (!(this.missedEvents ??= []).includes(type)) this.missedEvents.push(type);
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
      const { el, attrName, ownText, player } = this;
      // A listener removed the component while it was being added. A-Frame is about to set the attribute, which would
      // bring the component back.
      if (!el.hasAttribute(attrName)) queueMicrotask(() => el.components[attrName] ?? el.removeAttribute(attrName));
      listenForBeginEvents(this, []);
      this.player = this.missedEvents = undefined;
      this.removing = true;
      player?.remove();
      this.removing = false;
      // A listener set the attribute during the removal. Set it again afterwards, on a new component.
      if (this.ownText !== ownText) queueMicrotask(() => el.setAttribute(attrName, this.ownText));
      if (this.name === SEQUENCE) queueMicrotask(() => el.isConnected && reviewSequences(el));
      else if (name === 'tween') queueMicrotask(() => el.isConnected && reviewStep(this));
    },

    /** Seeks to a time in ms, or to a timeline's label. */
    seek(this: Component, time: number | string): void {
      playerOf(this)?.move((motion) => motion.seek(time as number));
    },

    restart(this: Component): void {
      playerOf(this)?.restart();
    },

    /** The entity has been returned to a pool. */
    recycle(this: Component): void {
      this.player?.recycle();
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
