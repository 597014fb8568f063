// Decides which of an entity's events begin and stop a motion.
import type { Entity } from './aframe';
import type { Markup } from './markup';

/**
 * If `name` is a motion's end event, in our spelling or A-Frame's, returns the event that we emit for it. The id is in
 * lower case, like all HTML attribute names.
 */
function endEventOf(name: string): string | undefined {
  const id = /^animation(?:end|complete)__(.+)/.exec(name)?.[1];
  return id && `animationend__${id.toLowerCase()}`;
}

/** Every event type that the motion has to listen for. */
export function typesOf({ begin, end, pause, resume }: Markup): string[] {
  return [...begin, ...begin.flatMap((name) => endEventOf(name) ?? []), ...end, ...pause, ...resume, ...(begin.length ? ['stateadded', 'stateremoved'] : [])];
}

/** 0.6 wraps the state's name in an object. A child's states are not this entity's. */
function isOwnState(el: Entity, { begin }: Markup, { target, detail }: CustomEvent): boolean {
  return target === el && begin.includes(detail?.state ?? detail);
}

export function begins(el: Entity, markup: Markup, event: CustomEvent): boolean {
  const { type } = event;
  if (type === 'stateadded' && isOwnState(el, markup, event)) return true;
  return markup.begin.some((name) => name === type ||
    (endEventOf(name) === type && !(name.startsWith('animationc') && el.components[type.replace('end', '')])));
}

export function stops(el: Entity, markup: Markup, event: CustomEvent): boolean {
  return markup.end.includes(event.type) || (event.type === 'stateremoved' && isOwnState(el, markup, event));
}
