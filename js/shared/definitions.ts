// The `definition` in a handle's snapshot. Restoring a different definition changes how the motion moves, and never what
// it moves: the motion keeps its targets, and a timeline keeps its number of children.
import { ValueRecipe } from '../engine/calls';
import { CompiledClip } from '../engine/clip';
import { InbetweenError } from '../engine/errors';
import { Kind, MAX_TIME } from '../engine/exports';
import { Field } from '../engine/field';
import { recipeOf } from '../engine/recipe';
import type { Recipe } from '../engine/spec';
import { isObject, ValueMotion, type Loose, type Playable } from '../host';
import { FILLS } from '../three/models/options';
import type { ClipInstance } from '../three/models/clip-instance';
import { blendSettingsFor, settingsFor } from '../three/models/clip-settings';
import type { ClipLike } from '../three/models/track-bindings';
import { readNumber, refuse } from './fields';
import { childrenOf, isClip, successorsOf } from './parts';
import type { Change } from './replay';

/** In characters of JSON. */
const LONGEST_DEFINITION = 262144;
/** The options of a clip that a snapshot has. A clip keeps its own layer, mask, markers and root motion. */
const CLIP_TIMING = ['delay', 'repeat', 'repeatDelay', 'yoyo', 'fill', 'time', 'speed', 'weight', 'fade', 'range'];

/** The JSON of a definition. Throws if that is too long. */
export function definitionText(definition: unknown): string {
  let room = LONGEST_DEFINITION;
  const tooLong = (): never => {
    throw new InbetweenError('limit', `snapshot: the definition has more than ${LONGEST_DEFINITION} characters`, { property: 'definition' });
  };
  try {
    return JSON.stringify(definition, (key, value) => ((room -= key.length + 1 + (typeof value === 'string' ? value.length : 0)) < 0 ? tooLong() : value));
  } catch (error) {
    if (error instanceof InbetweenError) throw error;
    refuse('definition', 'is not JSON');
  }
}

function describeRecipe(recipe: Recipe & Loose): Loose {
  if (recipe instanceof CompiledClip) return describeRecipe((recipe as Loose).source);
  if (recipe.steps) return { play: recipe.settings.text, steps: recipe.steps.map(({ text }: Loose) => text) };
  if (!(recipe instanceof ValueRecipe)) return { play: recipe.text };
  const { attribute, backwards, timing, to } = recipe;
  return { path: attribute, [backwards ? 'from' : 'to']: to.text, options: Object.fromEntries(timing.map(({ name, text }) => [name, text])) };
}

function describeClip({ settings }: ClipInstance): Loose {
  const options = Object.fromEntries(CLIP_TIMING.map((name) => [name, (settings as Loose)[name]]));
  Object.assign(options, { repeat: settings.repeat! < 0 ? 'indefinite' : settings.repeat, fill: FILLS[settings.fill!] });
  if (!settings.value) return { clip: settings.clips[0].name, options };
  const placeOf = (i: number): unknown => settings.points?.slice(2 * i, 2 * i + 2) ?? settings.tracks[i][1];
  return { blend: Object.fromEntries(settings.clips.map(({ name }, i) => [name, placeOf(i)])), options };
}

/** All of a definition but its children and its place. */
function describeOwn(playable: Playable): Loose {
  if (playable instanceof ValueMotion) return describeRecipe(playable.recipe);
  if (isClip(playable)) return describeClip(playable);
  if (!playable.isTimeline) return {};
  const { repeat = 0, delay = 0, repeatDelay = 0, yoyo } = (playable as Loose).timing;
  return { timeline: { repeat, delay, repeatDelay, yoyo: !!yoyo } };
}

export function describe(playable: Playable): Loose {
  const children = childrenOf(playable).map(describe);
  const successors = successorsOf(playable).map(describeOwn);
  return {
    ...describeOwn(playable),
    ...(playable.at > 0 && { at: playable.at }),
    ...(children.length > 0 && { children }),
    ...(successors.length > 0 && { successors }),
  };
}

function readText(value: unknown): string {
  return typeof value === 'string' ? value : refuse('definition', 'expected a text');
}

function readObject(value: unknown): Loose {
  return isObject(value) ? value : refuse('definition', 'expected an object');
}

function readList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : refuse('definition', 'expected a list');
}

function readRecipe({ play, steps, path, from, to, options }: Loose): Recipe {
  if (steps !== undefined) {
    const loop = /loop: *(\w+)/.exec(readText(play))?.[1];
    return recipeOf({ loop, steps: readList(steps).map(readText) } as never);
  }
  if (play !== undefined) return recipeOf(readText(play), Kind.Auto);
  const timing = Object.entries(readObject(options)).map(([name, text]) => new Field(name, readText(text)));
  return new ValueRecipe(timing, readText(path), new Field('to', readText(from ?? to)), from !== undefined);
}

function changesOfValues(motion: ValueMotion, given: Loose): Loose {
  const { engine } = motion.stage;
  const recipe = readRecipe(given);
  const [own, other] = [motion.recipe, recipe].map((each) => {
    const { address, spec, channelBits, valueType } = each.build(engine, (motion as Loose).type);
    engine.wasm.clip_release(address);
    return { spec, moves: `${each.attribute} ${channelBits} ${valueType}` };
  });
  if (own.moves !== other.moves) refuse('definition', `the snapshot is of a motion that moves ${recipe.attribute.slice(0, 100) || 'other values'}, and this motion does not`);
  return { recipe, spec: other.spec };
}

function changesOfClip({ player, settings }: ClipInstance, { clip, blend, options: given }: Loose): Loose {
  const options = Object.fromEntries(CLIP_TIMING.map((name) => [name, readObject(given)[name] ?? undefined]));
  // The motion's own clip need not be among the model's.
  const played = (): string | ClipLike => (settings.clips[0].name === clip ? settings.clips[0] : readText(clip));
  const checked: Loose = settings.value ? blendSettingsFor(player, readObject(blend), options) : settingsFor(player, [[played(), 0]], options);
  if (!checked.points !== !settings.points) refuse('definition', 'the snapshot is of a blend with another number of dimensions');
  return { settings: { ...settings, ...Object.fromEntries([...CLIP_TIMING, 'clips', 'tracks', 'points'].map((name) => [name, checked[name]])) } };
}

function changesOfTimeline(given: Loose): Loose {
  const { repeat, delay, repeatDelay, yoyo } = readObject(given.timeline);
  const timing = {
    repeat: Math.round(readNumber('repeat', repeat, -1, 2 ** 31 - 1)),
    delay: readNumber('delay', delay, -MAX_TIME, MAX_TIME),
    repeatDelay: readNumber('repeatDelay', repeatDelay, 0, MAX_TIME),
    yoyo: yoyo === true,
  };
  return { timing };
}

function changesOfEach(playables: readonly Playable[], given: unknown = []): Change[] {
  const { length } = readList(given);
  if (length !== playables.length) refuse('definition', `the snapshot is of a motion that has ${length} parts, and this motion has ${playables.length}`);
  return playables.flatMap((playable, i) => changesOfTree(playable, readList(given)[i]));
}

function changesOfTree(playable: Playable, definition: unknown): Change[] {
  const { at = 0, children, ...own } = readObject(definition);
  const all = changesOfEach(childrenOf(playable), children);
  const changes: Loose = playable.parent && at !== playable.at ? { at: readNumber('at', at, 0, MAX_TIME) } : {};
  if (definitionText(own) !== definitionText(describeOwn(playable))) {
    if (playable instanceof ValueMotion) Object.assign(changes, changesOfValues(playable, own));
    else if (isClip(playable)) Object.assign(changes, changesOfClip(playable, own));
    else if (playable.isTimeline) Object.assign(changes, changesOfTimeline(own));
  }
  return Object.keys(changes).length ? [...all, [playable, changes]] : all;
}

/** Throws if the definition is malformed, or is of a motion that moves something else. Changes nothing. */
export function changesFor(playable: Playable, definition: unknown): Change[] {
  const { successors, ...own } = readObject(definition);
  return [...changesOfTree(playable, own), ...changesOfEach(successorsOf(playable), successors)];
}
