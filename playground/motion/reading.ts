// What a text says, and what that moves on its object.
import { attributeOf } from '../../js/engine/spec';
import { parse, type InbetweenError, type ParsedKeyframes, type ParsedTween, type ValueType } from '../../js/index';
import { loadAuthoring } from '../../js/wasm/engine.wasm';
import type { ShapeName } from '../scene/cast';
import { placeOf, type Place } from './places';
import { findTarget, spellingOf, type Target } from './subject';

export interface Note extends Place {
  readonly level: 'error' | 'warning';
  readonly message: string;
}

export interface Reading {
  readonly text: string;
  readonly parsed: ParsedKeyframes | ParsedTween;
  /** What keyframes move, and the type of their values there. */
  readonly target?: Target;
  readonly type?: ValueType;
  readonly notes: readonly Note[];
  /** The rate of its clock. */
  readonly speed: number;
  /** Whether the object needs a texture for it to show. */
  readonly textured: boolean;
  /** Whether the object has what it moves. */
  readonly shows: boolean;
}

/** A text with a misspelt `mode` is taken for keyframes, which have no such name to suggest. */
function misspeltMode(text: string): InbetweenError | undefined {
  try {
    parse(text, { kind: 'tween' });
  } catch (error) {
    if ((error as Error).message.includes('did you mean "mode"')) return error as InbetweenError;
  }
  return undefined;
}

/** Properties that name something in an A-Frame page, and what the preview does without it. */
const OF_A_PAGE = { node: 'moves the whole object', timeline: 'starts a motion where its bar is', at: 'starts a motion where its bar is' };

/** Properties that start, stop or place a motion in an A-Frame page. The preview ignores them. */
const PAGE_PROPERTIES = ['pauseEvents', 'resumeEvents', 'enabled', 'autoplay', 'node', 'timeline', 'at'];
const PAGE_PROPERTIES_OF = {
  keyframes: ['begin', 'end', 'paused', ...PAGE_PROPERTIES],
  tween: ['startEvents', 'stopEvents', 'playing', ...PAGE_PROPERTIES],
};

export const hasPageProperties = ({ parsed }: Reading): boolean => PAGE_PROPERTIES_OF[parsed.kind].some((name) => name in parsed.properties);

/** The property that keeps a motion from playing at once in a page, if it has one. */
export function waitOf({ properties }: Reading['parsed']): [name: string, value: string] | undefined {
  return Object.entries(properties).find(([name, value]) =>
    ['begin', 'startEvents', 'paused'].includes(name) || (['playing', 'enabled', 'autoplay'].includes(name) && value === 'false'));
}

/** Throws the parser's error. */
export function read(text: string, shape: ShapeName): Reading {
  for (const name of ['clip', 'blend']) {
    const place = placeOf(text, name);
    if (place && place.end > place.start) throw Object.assign(new Error(`${name}: here, add a model and choose the clip from its list`), { text }, place);
  }
  const tween = placeOf(text, 'mode');
  const target = tween ? undefined : findTarget(attributeOf(loadAuthoring(), text), shape);
  const type = target?.axis === undefined ? target?.type : 'number';
  let parsed;
  try {
    parsed = parse(text, { type });
  } catch (error) {
    throw (!tween && !(error as Error).message.includes('did you mean') && misspeltMode(text)) || error;
  }
  const notes = parsed.warnings.map(({ message, start, end }): Note => ({ level: 'warning', message, start, end }));
  for (const [property, instead] of Object.entries(OF_A_PAGE)) {
    const place = placeOf(text, property);
    if (place) notes.push({ level: 'warning', message: `${property}: is for your own A-Frame page; the preview ${instead}`, ...place });
  }
  const [wait] = waitOf(parsed) ?? [];
  if (wait) {
    // `delay: click` is read as `begin: click`.
    const place = placeOf(text, wait) ?? placeOf(text, 'delay') ?? { start: 0, end: 0 };
    notes.push({ level: 'warning', message: `${wait}: is for your own A-Frame page, so only Copy as HTML keeps it; the preview does not wait`, ...place });
  }
  const textured = target?.type === 'vec2' || (parsed.kind === 'tween' && parsed.properties.mode.startsWith('texture'));
  const shows = parsed.kind === 'tween' ? !textured || shape !== 'model' : !!target;
  if (!shows) {
    const [property, named] = parsed.kind === 'tween' ? ['mode', 'a texture'] : ['attribute', `"${parsed.attribute}"`];
    const spelling = parsed.kind === 'keyframes' && spellingOf(parsed.attribute, shape);
    const advice = spelling ? `; did you mean "${spelling}"?` : ', so only the curve is shown';
    notes.push({ level: 'warning', message: `${property}: the preview cannot move ${named} on its ${shape}${advice}`, ...placeOf(text, property)! });
  }
  return { text, parsed, target, type, notes, speed: parsed.kind === 'keyframes' ? parsed.speed : 1, textured, shows };
}

/** Its properties for `inbetween/three`, aimed at `attribute`, and with nothing that would keep it from playing at once. */
export function definitionOf({ parsed }: Reading, attribute?: string): Record<string, string> {
  const definition = Object.fromEntries(Object.entries(parsed.properties).filter(([name]) => !PAGE_PROPERTIES_OF[parsed.kind].includes(name)));
  if (parsed.kind === 'tween') return definition;
  // What was mended or ignored would be warned of at each play.
  if (definition.keys) definition.keys = parsed.keys.join(', ');
  if (parsed.to.length > 1) delete definition.direction;
  return { ...definition, attribute: attribute ?? parsed.attribute };
}
