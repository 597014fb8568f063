// A-Frame ticks systems after components. So here the controllers, and whatever else moves a target, have had their turn.
import type { Loose } from '../../host';
import type { Entity } from '../aframe';
import { loading } from '../loading';

export const SYSTEM = 'inbetween-ik';

export interface Member {
  el: Entity;
  attrName: string;
  /** Set after an error, which is reported once. An update or a new model clears it. */
  hasFailed?: boolean;
  /** The model that it last saw on its entity. */
  mesh?: Loose;
  /** These run in each frame, in this order, for all the members. */
  place?(): void;
  review?(): void;
  solve?(): void;
}

export interface IkSystem {
  readonly sceneEl: Loose;
  members: Set<Member>;
  /** The matches of each selector in this frame. */
  matches: Map<string, Entity[]>;
  select(selector: string): Entity[];
  /** Takes three numbers or a selector. Gives the point, or the object of the first match that is not an idle controller. */
  find(target: string): Loose | undefined;
}

/** A controller's entity lies at its parent's origin until the controller is connected. */
function isIdleController({ components }: Entity): boolean {
  const tracker = components['tracked-controls-webxr'] ?? components['tracked-controls'];
  if (tracker) return !tracker.controller;
  return Object.values(components).some((component) => 'controllerPresent' in component!);
}

function attempt(member: Member, phase: 'place' | 'review' | 'solve'): void {
  try {
    if (!member.hasFailed) member[phase]?.();
  } catch (error) {
    member.hasFailed = true;
    console.error(`inbetween: ${member.attrName}: ${(error as Error).message}`, member.el);
  }
}

export const systemOf = (el: Entity): IkSystem => el.sceneEl.systems[SYSTEM];

export const system = {
  init(this: IkSystem): void {
    this.members = new Set();
    this.matches = new Map();
  },

  select(this: IkSystem, selector: string): Entity[] {
    if (!selector) throw new Error('it needs a selector, as in "target: #camera" or "ground: .terrain"');
    if (!this.matches.has(selector)) this.matches.set(selector, [...this.sceneEl.querySelectorAll(selector)].filter((el) => el.hasLoaded && el.object3D));
    return this.matches.get(selector)!;
  },

  find(this: IkSystem, target: string): Loose | undefined {
    if (/^[-+]?\.?\d/.test(target)) return target.split(/\s+/).map(Number);
    return this.select(target).find((el) => !isIdleController(el))?.object3D;
  },

  tick(this: IkSystem): void {
    const { members, sceneEl: { renderer, camera } } = this;
    if (!members.size || loading) return;
    this.matches.clear();
    // three.js gives the camera the headset's pose only as it draws, which would leave the head a frame behind.
    if (renderer?.xr?.isPresenting) renderer.xr.updateCamera?.(camera);
    for (const member of members) {
      const { mesh } = member.el.object3DMap;
      if (mesh !== member.mesh) member.hasFailed = false;
      member.mesh = mesh;
    }
    for (const phase of ['place', 'review', 'solve'] as const) for (const member of members) attempt(member, phase);
  },
};
