// The motions that have joined a keyframes-timeline, and how they are placed on it.
import { InbetweenError } from '../engine/errors';
import { grouped, Handle, Timeline, type Stage, type ValueMotion } from '../host';
import type { Entity, TextComponent } from './aframe';
import type { Plan } from './plan';
import { report } from './report';
import type { Markup } from './markup';
import { clockOf, emitCue } from './system';
import { awaitsModel, Missing } from './targets/models';

export const TIMELINE = 'keyframes-timeline';

/** The members in each scene. They are kept by scene because a timeline may load after its members. */
const scenes = new WeakMap<Entity, Set<Member>>();

function membersOf({ sceneEl }: Entity): Set<Member> {
  return scenes.get(sceneEl) ?? scenes.set(sceneEl, new Set()).get(sceneEl)!;
}

/** An element of the same scene, which may be the scene itself. */
function select({ sceneEl }: Entity, selector: string): Entity | null {
  try {
    return sceneEl.matches(selector) ? sceneEl : sceneEl.querySelector<Entity & Element>(selector);
  } catch {
    return null;
  }
}

export class Member {
  readonly order = 0;
  /** The playables that were last placed on the timeline for this member. */
  parts: ValueMotion[] = [];
  private host: TextComponent | undefined = undefined;
  private lastError = '';

  constructor(readonly component: TextComponent, readonly plan: Plan) {
    membersOf(component.el).add(this);
    this.invalidate();
    if (!this.host) clockOf(component.el).waiters.add(this);
  }

  invalidate(): void {
    this.findHost()?.player?.invalidate();
  }

  /** Runs before the next step, by which time the member should have a timeline. */
  poll(): void {
    const { el } = this.component;
    const { timeline } = this.plan.markup;
    clockOf(el).waiters.delete(this);
    // An entity that is still loading has the attribute, and not yet the component.
    if (this.findHost() || select(el, timeline)?.hasAttribute(TIMELINE)) return;
    this.complain(new InbetweenError('value', `timeline: no entity at "${timeline}" has a ${TIMELINE}`));
  }

  /** With `stays`, the member's targets keep their values. Otherwise the timeline puts them back. */
  leave(stays: boolean): void {
    const { el } = this.component;
    membersOf(el).delete(this);
    clockOf(el).waiters.delete(this);
    if (stays) for (const part of this.parts) part.detach();
    this.host?.player?.invalidate();
  }

  findHost(found = select(this.component.el, this.plan.markup.timeline)): TextComponent | undefined {
    return (this.host = found?.components?.[TIMELINE] as TextComponent | undefined);
  }

  complain(error: Error): void {
    if (this.lastError !== error.message) report(this.component, 'error', error);
    this.lastError = error.message;
  }
}

/** A timeline's members in document order, and on one entity in the order of its components. */
function childrenOf(el: Entity): Member[] {
  const found = new Map<string, Entity | null>();
  const place = ({ component }: Member): number => Object.keys(component.el.components).indexOf(component.attrName);
  return [...membersOf(el)].filter((member) => {
    const { timeline } = member.plan.markup;
    if (!found.has(timeline)) found.set(timeline, select(el, timeline));
    return member.findHost(found.get(timeline))?.el === el;
  }).sort((a, b) => {
    const position = a.component.el.compareDocumentPosition(b.component.el as Node);
    return position ? (position & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1) : place(a) - place(b);
  });
}

/** Throws while a member needs a model, or a file of clips, that is still loading. */
export function checkModels(stage: Stage, el: Entity): void {
  for (const { component, plan } of childrenOf(el)) {
    try {
      if (plan.cue || awaitsModel(component.el)) plan.parts(stage);
    } catch (error) {
      if (error instanceof Missing && error.modelLoading) throw error;
    }
  }
}

/** Makes an idle timeline. A member that cannot be placed is reported, and left out. */
export function layOut(stage: Stage, el: Entity, { timing, labels }: Markup): Handle {
  const timeline = new Timeline(stage, timing);
  const handle = new Handle(timeline, { idle: true });
  for (const [label, at] of labels) timeline.mark(at, ({ time }) => emitCue(el, 'timelinelabel', { name: TIMELINE, label }, time, true), label);
  for (const member of childrenOf(el)) {
    try {
      const at = timeline.find(member.plan.markup.at);
      if (member.plan.cue) member.plan.cue(timeline, at);
      else timeline.add(grouped(stage, (member.parts = member.plan.parts(stage)), false), at);
    } catch (error) {
      member.complain(error as Error);
    }
  }
  // A label does not lengthen a timeline, so a label past the end would give no event. A mark with no name does lengthen it.
  for (const [, at] of labels) timeline.mark(at);
  return handle;
}
