// Tracks which of an entity's tweens are steps of a sequence, and so do not play on their own. The answer is cached for
// each entity, because an entity may have many tweens.
import { Kind } from '../engine/exports';
import type { Entity, TextComponent } from './aframe';
import { parseMarkup } from './markup';

export const SEQUENCE = 'tween-sequence';

/** Maps a tween's attribute name (in lower case, as in HTML) to the attributes of the sequences that use it. */
type Claims = Map<string, string[]>;

const cache = new WeakMap<Entity, { mixins: string; claims: Claims }>();

/** The attribute names of a sequence's tweens. A sequence with no `steps` plays the unnamed `tween`. */
export function stepsOf(el: Entity, text: string): string[] {
  try {
    const { steps } = parseMarkup(text, Kind.Sequence);
    return steps.length ? steps.map((step) => `tween__${el.components[`tween__${step}`] ? step : step.toLowerCase()}`) : ['tween'];
  } catch {
    return [];
  }
}

/** Includes the sequences that A-Frame has not initialised yet. */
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
  let entry = cache.get(el);
  if (entry?.mixins !== mixins) cache.set(el, (entry = { mixins, claims: findClaims(el) }));
  return entry.claims.get(attrName.toLowerCase()) ?? [];
}

/** Call this when a sequence changes. Refreshes the entity's other tweens and sequences. */
export function reviewSequences(el: Entity, changing?: TextComponent): void {
  cache.delete(el);
  const components = Object.values(el.components) as TextComponent[];
  // Before a change, go in reverse order, so that each tween restores the pose that it started from.
  for (const component of changing ? components.reverse() : components) {
    if (component !== changing && /^tween(-sequence)?$/.test(component.name)) component.player?.refresh();
  }
}

/** Call this when a tween changes. Refreshes its sequences, except those that still lack another step. */
export function reviewStep(tween: TextComponent): void {
  for (const name of sequencesOf(tween)) {
    const sequence = tween.el.components[name] as TextComponent | undefined;
    const missingSteps = sequence?.missingSteps;
    if (!missingSteps?.delete(tween.attrName.toLowerCase()) || !missingSteps.size) sequence?.player?.refresh();
  }
}
