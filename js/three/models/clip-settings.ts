// Checks the clips and the options of a `play` or a `blend`, and turns them into the settings of a clip instance.
import { InbetweenError } from '../../engine/errors';
import { MAX_BLEND_POINTS } from '../../engine/exports';
import { checkOptions } from '../../engine/unknown';
import { isObject } from '../../host';
import { checkBlendValue } from './engine-numbers';
import { checkLayer, markerList, maskWeights, rangeOf, timingOf, type BlendClips, type ClipOptions, type RootMotionOptions } from './options';
import type { ModelPlayer } from './player';
import type { ClipSettings } from './playing-clip';
import { findRootJoint } from './root-motion';
import type { ClipLike } from './track-bindings';

/** One clip, or a blend's clips with their values. */
type Entries = readonly (readonly [clip: string | ClipLike, value: number])[];

/** Checks a call's clips and options. If any is wrong, it throws before the model's pose has changed. */
export function settingsFor(player: ModelPlayer, entries: Entries, options: ClipOptions): ClipSettings {
  const { bindings } = player;
  const clips = entries.map(([clip]) => bindings.findClip(clip));
  const { layer = 0, composite, mask, rootMotion } = options;
  const root: RootMotionOptions = isObject(rootMotion) ? rootMotion : { joint: rootMotion === true ? undefined : rootMotion || undefined };
  checkOptions(root, ['joint', 'turn', 'vertical']);
  if (composite && composite !== 'add') throw new InbetweenError('value', `composite: a clip takes only "add", not "${composite}"`);
  const duration = 1000 * clips.reduce((longest, clip) => Math.max(longest, clip.duration), 0);
  const range = options.range === undefined ? undefined : rangeOf(options.range, duration);
  const markers = markerList(options.markers, duration).filter(([time]) => !range || (time >= range[0] && time <= range[1]));
  const checked = Object.assign(timingOf(options), { layer: checkLayer(layer) });

  player.makeRoomFor(clips);
  const tracks = clips.map((clip, i) => [player.tracksOf(clip), entries[i][1]] as const);
  // V8 takes microseconds to spread an object into a literal with other properties.
  return Object.assign(checked, {
    clips, tracks, range,
    markerTimes: markers.map(([time]) => time),
    markerNames: markers.map(([, name]) => name),
    mask: mask ? maskWeights(bindings, mask) : undefined,
    additive: !!composite,
    rootMotion: !!rootMotion,
    rootTurns: !!root.turn,
    rootRises: !!root.vertical,
    rootJoint: rootMotion ? findRootJoint(bindings, clips, root) : undefined,
  });
}

/** The same for a blend. `clipNamed` gives clips that are not the model's own. */
export function blendSettingsFor(player: ModelPlayer, clips: BlendClips, options: ClipOptions, clipNamed?: (name: string) => ClipLike): ClipSettings {
  const places = Object.entries<number | readonly number[]>(isObject(clips) ? clips : {});
  if (!places.length) throw new InbetweenError('value', 'a blend needs clips, each with a number or a point, such as { Walk: 1, Run: 4 }');
  const isPlanar = isObject(places[0][1]);
  if (places.some(([, place]) => isObject(place) !== isPlanar)) throw new InbetweenError('value', 'a blend takes a number for every clip, or a point for every clip');
  for (const [, place] of places) checkBlendValue(place, isPlanar);
  if (!isPlanar) {
    places.sort((a, b) => (a[1] as number) - (b[1] as number));
  } else if (places.length > MAX_BLEND_POINTS || new Set(places.map(([, point]) => `${point}`)).size < places.length) {
    throw new InbetweenError('value', `a blend in two dimensions takes up to ${MAX_BLEND_POINTS} clips, each at a different point`);
  }
  const { value = isPlanar ? [0, 0] : places[0][1] } = options;
  checkBlendValue(value, isPlanar);
  const entries = places.map(([name, place]) => [clipNamed?.(name) ?? name, isPlanar ? 0 : (place as number)] as const);
  return Object.assign(settingsFor(player, entries, { ...options, repeat: Infinity, repeatDelay: 0, yoyo: false, range: undefined }), {
    value: Float64Array.of(...(isPlanar ? (value as number[]) : [value as number, 0])),
    points: isPlanar ? places.flatMap(([, point]) => [...(point as number[])]) : undefined,
  });
}
