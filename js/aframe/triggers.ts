// Which of an entity's events begin, stop, hold and resume a motion.
import type { Entity } from './aframe';
import type { Script } from './script';

/** The end of one of the entity's motions, under its name or A-Frame's. HTML lowers the case of an attribute's name. */
function endOf(name: string): string | undefined {
  const id = /^animation(?:end|complete)__(.+)/.exec(name)?.[1];
  return id && `animationend__${id.toLowerCase()}`;
}

export function typesOf({ begin, end, pause, resume }: Script): string[] {
  return [...begin, ...begin.flatMap((name) => endOf(name) ?? []), ...end, ...pause, ...resume, ...(begin.length ? ['stateadded', 'stateremoved'] : [])];
}

/** 0.6 wraps the state's name in an object. A child's states are not this entity's. */
function isOwnState(el: Entity, { begin }: Script, { target, detail }: CustomEvent): boolean {
  return target === el && begin.includes(detail?.state ?? detail);
}

export function begins(el: Entity, script: Script, event: CustomEvent): boolean {
  const { type } = event;
  if (type === 'stateadded' && isOwnState(el, script, event)) return true;
  return script.begin.some((name) => name === type ||
    (endOf(name) === type && !(name.startsWith('animationc') && el.components[type.replace('end', '')])));
}

export function stops(el: Entity, script: Script, event: CustomEvent): boolean {
  return script.end.includes(event.type) || (event.type === 'stateremoved' && isOwnState(el, script, event));
}
