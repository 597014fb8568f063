// The parts of A-Frame that the components rely on. They are the same from 0.5 to 1.8, except where optional.
import type { Kind } from '../engine/exports';
import type { Handle, Loose } from '../host';

export interface HostComponent extends Loose {
  el: Entity;
  /** Such as `keyframes`, `pos` and `keyframes__pos`. */
  name: string;
  id?: string;
  attrName: string;
  schema: Loose;
}

/** Plays the motion that a component's text describes. */
export interface ComponentPlayer {
  /** Applies any change to the texts that the motion depends on. */
  refresh(): void;
  /** Freezes the motion while the entity is paused. */
  hold(held: boolean): void;
  /** Makes the player find its targets again, or lay out its timeline again, before the next step. */
  invalidate(): void;
  /** The up-to-date motion, or undefined if the component cannot play. */
  current(): Handle | undefined;
  /** Calls `seek` on the motion: now, or as soon as its target exists. */
  move(seek: (motion: Handle) => void): void;
  restart(): void;
  /** Stops the motion. When the entity next plays, the motion begins as it would on a new entity. */
  recycle(): void;
  remove(): void;
}

/** One of our components whose value is a text. */
export interface TextComponent extends HostComponent {
  kind: Kind;
  /** `ownText` is the entity's own attribute. `text` is the texts of its mixins, followed by `ownText`. */
  ownText: string;
  text: string;
  /** Whether a mixin has ever contributed to `text`. */
  mixed?: boolean;
  /** What `getAttribute` gives, and what that shows for the properties that the text leaves out. */
  properties: object;
  defaults: Loose;
  /** True while A-Frame's own `updateProperties` runs. */
  insideAFrame?: boolean;
  /** `ownText` without a mistake that no update could override. The next update is merged into this. */
  repairedText?: string;
  /** Exists from the first `play` until the component is removed. */
  player?: ComponentPlayer;
  /** Until there is a player: the events that may begin the motion, and those that have already fired. */
  beginEvents?: string[];
  missedEvents?: string[];
  /** Sequences only: the lower-case names of the steps for which the entity has no tween. */
  missingSteps?: Set<string>;
  /** In the full script: hears of each new motion, which is still idle. */
  onMotion?(motion: Handle): void;
  /** True while `remove` runs. */
  removing?: boolean;
}

export interface Entity extends Omit<HTMLElement, 'getAttribute' | 'setAttribute'> {
  components: Record<string, HostComponent | undefined>;
  /** A primitive's attributes, such as `color`, and the properties that they stand for. */
  mappings?: Record<string, string>;
  mixinEls: Entity[];
  object3D: Loose;
  object3DMap: Record<string, Loose | undefined>;
  sceneEl: Entity & { systems: Loose; addBehavior(behavior: object): void; removeBehavior(behavior: object): void };
  hasLoaded: boolean;
  isPlaying: boolean;
  isLoading?: boolean;
  getAttribute(name: string): unknown;
  setAttribute(name: string, valueOrProperty: unknown, value?: unknown): void;
  initComponent(name: string, text: string | undefined, isDependency: boolean): void;
  emit(name: string, detail: object, bubbles?: boolean): void;
  is(state: string): boolean;
}

interface AFrame {
  THREE: Loose;
  ANode: Loose;
  INSPECTOR?: { opened: boolean };
  components: Loose;
  systems: Loose;
  registerComponent(name: string, definition: object): Loose;
  registerSystem(name: string, definition: object): void;
}

export const aframe = (globalThis as Loose).AFRAME as AFrame;

/** Replaces one method of this entity with `method`, which can call `original` with the same arguments. */
export function intercept(
  el: Entity, name: string, method: (original: () => unknown, first: string, second: unknown) => unknown,
): void {
  const original = (el as Loose)[name];
  const value = (...values: [string, unknown]): unknown => method(() => original.apply(el, values), ...values);
  // Plain assignment fails where A-Frame has made the method read-only.
  Object.defineProperty(el, name, { value, writable: true, configurable: true });
}
