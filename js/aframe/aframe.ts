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

/** What plays a component's text. */
export interface Performer {
  /** Acts on whatever has changed in the texts that it depends on. */
  refresh(): void;
  /** Freezes it while the entity is paused. */
  hold(held: boolean): void;
  /** Has it look for its targets, or lay its children out, before it next moves. */
  invalidate(): void;
  /** Its motion, brought up to date; none if it cannot play. */
  current(): Handle | undefined;
  /** Sets the clock of that motion: now, or when its target comes. */
  move(seek: (motion: Handle) => void): void;
  restart(): void;
  remove(): void;
}

/** One of our components whose value is a text. */
export interface TextComponent extends HostComponent {
  kind: Kind;
  /** What the entity itself says, and that after what its mixins say. */
  own: string;
  text: string;
  /** Whether a mixin has ever given it any. */
  mixed?: boolean;
  /** What `getAttribute` gives. */
  properties: object;
  /** What the next update adds to, where `own` has a fault that it could not override. */
  mended?: string;
  /** From the first `play` until it is removed. */
  player?: Performer;
  /** Until then: the events that it may have to begin on, and those of them that have come. */
  cues?: string[];
  missed?: string[];
  /** A sequence's tweens that the entity does not have, in lower case. */
  lacks?: Set<string>;
  /** While it is being removed. */
  leaving?: boolean;
}

export interface Entity extends Omit<HTMLElement, 'getAttribute' | 'setAttribute'> {
  components: Record<string, HostComponent | undefined>;
  /** A primitive's attributes, such as `color`, and the properties that they stand for. */
  mappings?: Record<string, string>;
  mixinEls: Entity[];
  object3D: Loose;
  object3DMap: Record<string, Loose | undefined>;
  sceneEl: Entity & { systems: Loose };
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
  components: Loose;
  systems: Loose;
  registerComponent(name: string, definition: object): Loose;
  registerSystem(name: string, definition: object): void;
}

export const aframe = (globalThis as Loose).AFRAME as AFrame;

/** Puts `method` in place of one of this entity's, which it gets as `original`. */
export function intercept(
  el: Entity, name: string, method: (original: () => unknown, first: string, second: unknown) => unknown,
): void {
  const original = (el as Loose)[name];
  const value = (...values: [string, unknown]): unknown => method(() => original.apply(el, values), ...values);
  // Plain assignment fails where A-Frame has made the method read-only.
  Object.defineProperty(el, name, { value, writable: true, configurable: true });
}
