// Merges mixins and updates into a component's text, and keeps the author's spelling. The C parser splits the text into
// properties.
import { toText } from '../engine/definitions';
import type { Kind } from '../engine/exports';
import { hostEngine } from '../engine/host';
import { listProperties, type TextProperty } from '../engine/properties';

/** The attributes for which numbers in an object update mean a colour. */
const COLORS = /^((.*\.)?(material|light|text)\.)?(color|emissive|groundColor)$/i;

/** A `blend` takes the place of a `clip` and what only a clip can have, and the reverse. */
const CLIP_PROPERTIES = ['clip', 'then', 'range', 'dur', 'repeat', 'repeatDelay', 'yoyo', 'easing', 'direction'];

const normalizeName = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();

/** Properties with the same key override each other, however they are spelled. */
const keyOf = ({ canonical, name }: TextProperty): string => canonical || normalizeName(name);

/** The last property for each key. */
export function effectiveProperties(text: string, kind: Kind): Map<string, TextProperty> {
  return new Map(text ? listProperties(hostEngine(), text, kind).map((property) => [keyOf(property), property]) : []);
}

function filterProperties(text: string, kind: Kind, test: (property: TextProperty) => unknown): string {
  return listProperties(hostEngine(), text, kind).filter(test).map(({ start, end }) => text.slice(start, end)).join('; ');
}

/** Joins texts with semicolons. The last text is unchanged, so that error positions in it stay valid. */
export function join(texts: readonly string[]): string {
  return texts.filter((text) => text.trim()).reduce((all, text) => (all ? `${all.replace(/[\s;]*$/, '')}; ${text}` : text), '');
}

/** A text's properties, except the `live` ones, in a form that ignores order and spacing. */
export function normalizedProperties(text: string, kind: Kind, live: readonly string[]): string[] {
  // `loop` and `repeat` count cycles differently, so they stay distinct.
  return [...effectiveProperties(text, kind)].filter(([key]) => !live.includes(key)).map(([key, { name, value }]) =>
    `${normalizeName(name) === 'loop' ? 'loop' : key}:${value.split(/\s*,\s*/).join().replace(/\s+/g, ' ')}`).sort();
}

/** The values of the properties with these canonical names. A missing property gives an empty string. */
export function valuesOf(text: string, kind: Kind, ...names: string[]): string[] {
  const properties = effectiveProperties(text, kind);
  return names.map((name) => properties.get(name)?.value ?? '');
}

/** Every word in the text that could be the name of a begin event. */
export function beginEventsOf(text: string, kind: Kind): string[] {
  return valuesOf(text, kind, 'begin', 'delay', 'startEvents').join().match(/[^\s,]+/g) ?? [];
}

/** Applies a `setAttribute` update to `text`. An empty value, or null in an object, removes a property. */
export function merge(text: string, kind: Kind, update: string | object): string {
  if (!text && typeof update === 'string') return update;
  const { attribute, property } = update as Record<string, unknown>;
  const color = COLORS.test(`${attribute ?? property ?? valuesOf(text, kind, 'attribute')}`);
  // A-Frame 0.5 spreads the current text's characters into the update, under numeric keys.
  const added = typeof update === 'string' ? update : toText(Object.fromEntries(Object.entries(update)
    .filter(([name, value]) => isNaN(+name) && value !== undefined).map(([name, value]) => [name, value ?? ''])), color);
  const given = effectiveProperties(added, kind);
  // Each mode has its own properties, so a whole text with a new mode replaces the old text.
  const replacesAll = given.size > 1 && given.has('mode') && given.get('mode')!.value !== effectiveProperties(text, kind).get('mode')?.value;
  const dropped = given.get('clip')?.value ? ['blend', 'value'] : given.get('blend')?.value ? CLIP_PROPERTIES : [];
  return join([replacesAll ? '' : filterProperties(text, kind, (old) => !given.has(keyOf(old)) && !dropped.includes(keyOf(old))), filterProperties(added, kind, ({ value }) => value)]);
}

/** Removes the mistake at offset `at`, if no update could override it: a misspelt name, or a value with no name. */
export function withoutFault(text: string, kind: Kind, at: number): string {
  return filterProperties(text, kind, ({ canonical, start, end }) => canonical || at < start || at > end);
}
