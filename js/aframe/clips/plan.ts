// The plan for `keyframes` with `clip`, which plays the clips of the entity's model. The engine decides when a clip comes
// in, which clips it replaces, and when it leaves.
import { Kind } from '../../engine/exports';
import { millisecondsOf } from '../../engine/time';
import { Handle } from '../../host';
import type { MarkerEvent } from '../../three/models/model';
import { blendSettingsFor, settingsFor } from '../../three/models/clip-settings';
import { followerOptions } from '../../three/models/options';
import { unknownName, type ClipLike } from '../../three/models/track-bindings';
import type { TextComponent } from '../aframe';
import type { Markup } from '../markup';
import type { ClipRun, Plan } from '../plan';
import { awaitsModel, Missing, nodeOf } from '../targets/models';
import { valuesOf } from '../text';
import { clipFor, libraryAt } from './library';
import { parseClipMarkup } from './markup';
import { ClipGroup, MarkupClip } from './markup-clip';
import { patternOf } from './pattern';
import { clipsOf, Rig } from './rig';

/** Each component's number for `owner` in inb_play_def, by which its next run replaces its earlier runs on any layer. */
const owners = /* @__PURE__ */ new WeakMap<TextComponent, number>();
let ownerCount = 0;

const paddedClips = /* @__PURE__ */ new WeakMap<ClipLike, Map<number, ClipLike>>();

/** The same clip, holding its last pose until `duration`. Models share a clip's track set, so each copy is made once. */
function padded(clip: ClipLike, duration: number): ClipLike {
  if (clip.duration === duration) return clip;
  const copies = paddedClips.get(clip) ?? new Map();
  if (!copies.has(duration)) paddedClips.set(clip, copies.set(duration, Object.create(clip, { duration: { value: duration } })));
  return copies.get(duration);
}

/** Fades out all that a component has on a model. If the model has left the scene, the clips go at once. */
function fadeOutRuns(rig: Rig, owner: number, fade: number): void {
  const { el, stage, bindings, instances } = rig;
  const isInScene = el.isConnected && bindings.root === el.object3DMap.mesh;
  if (!rig.rig) return;
  stage.enter();
  const clips = [...instances.keys()].filter((clip) => clip instanceof MarkupClip) as MarkupClip[];
  for (const clip of clips) if (clip.settings.owner === owner) clip.fadeOut(isInScene ? fade : 0);
  stage.leave();
  for (const clip of clips) {
    if (clip.abandoned && !(isInScene && clip.outermost.pinned)) clip.outermost.handle!.remove();
  }
}

export function clipPlan(component: TextComponent, markup: Markup): Plan {
  const { el, text, attrName: name, id } = component;
  const { clip: pattern, then, blend, src, mask, markers, rootJoint, options } = parseClipMarkup(text);
  const { fade, weight, value } = options;
  const [dur, easing, direction] = valuesOf(text, Kind.Keyframes, 'dur', 'easing', 'direction');
  if (!owners.has(component)) owners.set(component, ++ownerCount);
  let isWaiting = false;

  /** A timeline does not look for its children's clips at each step, so the player is told when the file has come. */
  function waitFor(listen: (loaded: () => void) => void): void {
    if (isWaiting) return;
    isWaiting = true;
    listen(() => {
      isWaiting = false;
      component.player?.invalidate();
    });
  }

  /** The clips that `isWanted` picks, ready for the model. It throws if there are none. */
  function pickClips(property: string, wanted: string, isWanted = (clip: ClipLike) => clip.name === wanted): ClipLike[] {
    const library = src ? libraryAt(el, src, waitFor) : undefined;
    const { mesh } = el.object3DMap;
    if (!mesh) throw new Missing(`${property}: the entity has no model`, awaitsModel(el));
    const all = library?.animations ?? clipsOf(mesh);
    const found = all.filter(isWanted);
    if (found.length) return library ? found.map((clip) => clipFor(mesh, clip, library)) : found;
    const { message } = unknownName('clip', wanted, all.map((clip) => clip.name));
    throw new Missing(`${property}: ${library ? message.replace('the model has', `"${src}" has`) : message}`, false);
  }

  /** The clips that `clip` names, the longest first. It throws if any clip that the text names is missing. */
  function findClips(): ClipLike[] {
    const found = blend ? [] : pickClips('clip', pattern, (clip) => patternOf(pattern).test(clip.name));
    for (const wanted of Object.keys(blend ?? {})) pickClips('blend', wanted);
    if (then && !blend) pickClips('then', then);
    return found.sort((a, b) => b.duration - a.duration);
  }

  /** All the clips are checked before any is made. The weight is left to their handle. The first leads to the clip of `then`. */
  function makeClips(changes: { fade?: number; speed?: number }, place: (index: number) => object): MarkupClip[] {
    const found = findClips();
    // Clips that play once start together when they go forwards, and so must end together when they go backwards.
    const clips = direction && !dur && !options.repeat ? found.map((clip) => padded(clip, found[0].duration)) : found;
    const markerTimes: Record<string, number[]> = Object.create(null);
    for (const [marker, time] of markers) (markerTimes[marker] ??= []).push(time);
    const onModel = {
      ...options, ...changes, weight: 1,
      mask: mask.length ? Object.fromEntries(mask.map(([node, share]) => [nodeOf(el, node, 'mask').name, share])) : undefined,
      rootMotion: rootJoint ? { ...options.rootMotion, joint: nodeOf(el, rootJoint, 'rootMotion').name } : options.rootMotion,
    };
    const rig = Rig.of(el, el.object3DMap.mesh!);
    if (blend) return [new MarkupClip(rig, { ...blendSettingsFor(rig, blend, { ...onModel, markers: markerTimes }, (wanted) => pickClips('blend', wanted)[0]), ...place(0) })];
    const settings = clips.map((clip, i) => settingsFor(rig, [[clip, 0]], { ...onModel, markers: i ? {} : markerTimes }));
    const nextSettings = then && settingsFor(rig, [[pickClips('then', then)[0], 0]], followerOptions(onModel));
    const made = settings.map((each, i) => {
      const [start, end] = each.range ?? [0, 1000 * clips[i].duration];
      const length = dur ? millisecondsOf('dur', dur) : end - start;
      // A length of 0 would mean the clip's own.
      return new MarkupClip(rig, { ...each, ...place(i), length: length || Number.MIN_VALUE }, easing || direction ? text : undefined);
    });
    if (nextSettings) made[0].leadTo(new MarkupClip(rig, { ...nextSettings, ...place(0) }));
    return made;
  }

  function emitMarkers(handle: Handle): void {
    handle.on('marker', (event) => el.emit('marker', { name, id, marker: (event as unknown as MarkerEvent).name, count: event.count }));
  }

  return {
    markup,
    weight,
    value,

    parts() {
      findClips();
      return [];
    },

    perform(former, onDisplaced) {
      const { mesh } = el.object3DMap;
      if (former?.model === mesh) return former!;
      const owner = owners.get(component)!;
      // A run that goes on in a new model needs no fade.
      const clips = makeClips(former && former.state !== 'idle' ? { fade: 0 } : {}, () => ({ owner }));
      const handle = new Handle(clips.length > 1 ? new ClipGroup(clips[0].stage, clips) : clips[0], { idle: true });
      const next = clips[0].next as MarkupClip | undefined;
      const run: ClipRun = Object.assign(handle, {
        model: mesh!,
        follower: next && new Handle(next, { idle: true }),
        abandon(): void {
          handle.off();
          for (const clip of clips) clip.abandon();
          next?.abandon();
        },
        fadeOut(): void {
          run.abandon();
          fadeOutRuns(clips[0].player, owner, fade);
        },
      });
      clips[0].onDisplaced = () => onDisplaced(run);
      emitMarkers(handle);
      return run;
    },

    cue(timeline, at) {
      // Only the lowest of the clips covers the timeline's earlier clips, so that they do not cover each other.
      const clips = makeClips({ speed: markup.speed }, (i) => ({ cue: at, timed: true, beside: i > 0 }));
      for (const clip of clips) {
        const handle = new Handle(clip, { idle: true });
        handle.weight = weight;
        emitMarkers(handle);
        timeline.adopt(handle, at);
      }
    },
  };
}
