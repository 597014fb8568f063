// Keeps a component's text as it was typed, through mixins and updates. The parser divides it, and reads the values.
import { toText } from '../engine/definitions';
import type { Kind } from '../engine/exports';
import { hostEngine } from '../engine/host';
import { listProperties, type TextProperty } from '../engine/properties';

/** The targets on which an object's numbers stand for a colour. */
const COLORS = /^((.*\.)?(material|light|text)\.)?(color|emissive|groundColor)$/i;

const plain = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();

/** What two properties share if the later overrides the earlier. */
const meaningOf = ({ canonical, name }: TextProperty): string => canonical || plain(name);

/** The properties that count, by their meaning. */
function settle(text: string, kind: Kind): Map<string, TextProperty> {
  return new Map(text ? listProperties(hostEngine(), text, kind).map((property) => [meaningOf(property), property]) : []);
}

function keep(text: string, kind: Kind, test: (property: TextProperty) => unknown): string {
  return listProperties(hostEngine(), text, kind).filter(test).map(({ start, end }) => text.slice(start, end)).join('; ');
}

/** Leaves the last text as it is. */
export function join(texts: readonly string[]): string {
  return texts.filter((text) => text.trim()).reduce((all, text) => (all ? `${all.replace(/[\s;]*$/, '')}; ${text}` : text), '');
}

/** The properties that a text spells out, with numbers and booleans as such. */
export function propertiesOf(text: string, kind: Kind): Record<string, unknown> {
  return Object.fromEntries([...settle(text, kind).values()].filter(({ name }) => name).map(({ name, value }) =>
    [name, value === 'true' || (value !== 'false' && (value && isFinite(+value) ? +value : value))]));
}

/** What a text says of all but the `live` properties, whatever its order and spacing. */
export function essenceOf(text: string, kind: Kind, live: readonly string[]): string[] {
  // `loop` counts otherwise than `repeat`.
  return [...settle(text, kind)].filter(([meaning]) => !live.includes(meaning)).map(([meaning, { name, value }]) =>
    `${plain(name) === 'loop' ? 'loop' : meaning}:${value.split(/\s*,\s*/).join().replace(/\s+/g, ' ')}`).sort();
}

/** What a text gives for some properties, by their canonical names; empty where it has none. */
export function valuesOf(text: string, kind: Kind, ...names: string[]): string[] {
  const said = settle(text, kind);
  return names.map((name) => said.get(name)?.value ?? '');
}

/** The words of a text that may name an event to begin on. */
export function cuesOf(text: string, kind: Kind): string[] {
  return valuesOf(text, kind, 'begin', 'delay', 'startEvents').join().match(/[^\s,]+/g) ?? [];
}

/** `text` after a `setAttribute`. An empty value takes a property away, as does null in an object. */
export function merge(text: string, kind: Kind, update: string | object): string {
  if (!text && typeof update === 'string') return update;
  const { attribute, property } = update as Record<string, unknown>;
  const color = COLORS.test(`${attribute ?? property ?? valuesOf(text, kind, 'attribute')}`);
  // 0.5 spreads the letters of the text that it has into an update.
  const added = typeof update === 'string' ? update : toText(Object.fromEntries(Object.entries(update)
    .filter(([name, value]) => isNaN(+name) && value !== undefined).map(([name, value]) => [name, value ?? ''])), color);
  const given = settle(added, kind);
  // Each mode has other properties, so a whole text with a new one starts afresh.
  const afresh = given.size > 1 && given.has('mode') && given.get('mode')!.value !== settle(text, kind).get('mode')?.value;
  return join([afresh ? '' : keep(text, kind, (old) => !given.has(meaningOf(old))), keep(added, kind, ({ value }) => value)]);
}

/** Cuts out a fault that no update could override: a misspelt name, or words with no name. */
export function withoutFault(text: string, kind: Kind, at: number): string {
  return keep(text, kind, ({ canonical, start, end }) => canonical || at < start || at > end);
}
