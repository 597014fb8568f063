// Which of an entity's tweens its sequences play. It is worked out once for all of them, as they may be many.
import { Kind } from '../engine/exports';
import type { Entity, TextComponent } from './aframe';
import { scriptOf } from './script';

export const SEQUENCE = 'tween-sequence';

/** By a tween's attribute in lower case, as HTML has it: the attributes of the sequences that name it. */
type Claims = Map<string, string[]>;

const known = new WeakMap<Entity, { mixins: string; claims: Claims }>();

/** The attributes of a sequence's tweens. With no steps, it has the unnamed one alone. */
export function stepsOf(el: Entity, text: string): string[] {
  try {
    const { steps } = scriptOf(text, Kind.Sequence);
    return steps.length ? steps.map((step) => `tween__${el.components[`tween__${step}`] ? step : step.toLowerCase()}`) : ['tween'];
  } catch {
    return [];
  }
}

/** Also counts the sequences that A-Frame has yet to get to. */
function findClaims(el: Entity): Claims {
  const texts = new Map<string, string>();
  for (const { attributes } of [...el.mixinEls, el]) for (const { name, value } of attributes) texts.set(name, value || (texts.get(name) ?? ''));
  for (const { attrName, text } of Object.values(el.components) as TextComponent[]) if (text) texts.set(attrName, text);
  const claims: Claims = new Map();
  texts.forEach((text, name) => {
    if (!name.startsWith(SEQUENCE)) return;
    for (const step of new Set(stepsOf(el, text))) claims.set(step.toLowerCase(), [...(claims.get(step.toLowerCase()) ?? []), name]);
  });
  return claims;
}

export function sequencesOf({ el, attrName }: TextComponent): string[] {
  const mixins = el.mixinEls.map(({ id }) => id).join();
  let entry = known.get(el);
  if (entry?.mixins !== mixins) known.set(el, (entry = { mixins, claims: findClaims(el) }));
  return entry.claims.get(attrName.toLowerCase()) ?? [];
}

/** After a change to a sequence, has the entity's tweens and sequences look again. */
export function reviewSequences(el: Entity, changing?: TextComponent): void {
  known.delete(el);
  const components = Object.values(el.components) as TextComponent[];
  // Ahead of a change the latest goes first, so that each tween gives back the pose that it found.
  for (const component of changing ? components.reverse() : components) {
    if (component !== changing && /^tween(-sequence)?$/.test(component.name)) component.player?.refresh();
  }
}

/** After a change to a tween. A sequence that lacks others too has nothing to do yet. */
export function reviewStep(tween: TextComponent): void {
  for (const name of sequencesOf(tween)) {
    const sequence = tween.el.components[name] as TextComponent | undefined;
    const lacks = sequence?.lacks;
    if (!lacks?.delete(tween.attrName.toLowerCase()) || !lacks.size) sequence?.player?.refresh();
  }
}
