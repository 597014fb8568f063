// Keyframes with `clip`, which play the clips of the entity's model.
import { Kind } from '../../engine/exports';
import { recipeOf, type Recipe } from '../../engine/recipe';
import type { MarkerEvent } from '../../three/models/motion';
import { unknownName, type ClipLike } from '../../three/models/track-bindings';
import type { TextComponent } from '../aframe';
import type { Plan } from '../plan';
import type { Markup } from '../markup';
import { awaitsModel, Missing, nodeOf } from '../targets/models';
import { valuesOf } from '../text';
import { patternOf } from './pattern';
import { Playback } from './playback';
import { clipsOf, Rig, RigUser } from './rig';

/** Leaves a text only its timing, as an empty value takes a property away. */
const AS_CLOCK = ';clip:;fade:;layer:;mask:;markers:;rootMotion:;composite:;weight:;attribute:clip;from:0;to:1';

export function clipPlan({ el, text, attrName: name, id }: TextComponent, markup: Markup): Pick<Plan, 'markup' | 'parts' | 'perform' | 'cue'> {
  const model = markup.model!;
  const { weight } = model;
  const [dur] = valuesOf(text, Kind.Keyframes, 'dur');
  const clockFor = ({ duration }: ClipLike): Recipe => recipeOf(`${text}${AS_CLOCK};dur:${dur || 1000 * duration}`, Kind.Keyframes);

  /** The longest comes first, and speaks for all. */
  function find(): ClipLike[] {
    const { mesh } = el.object3DMap;
    const all = clipsOf(mesh);
    const found = all.filter((clip) => patternOf(model.clip).test(clip.name));
    if (found.length) return found.sort((a, b) => b.duration - a.duration);
    throw new Missing(`clip: ${mesh ? unknownName('clip', model.clip, all.map((clip) => clip.name)).message : 'the entity has no model'}`, awaitsModel(el));
  }

  function make<T extends RigUser>(Class: new (...values: ConstructorParameters<typeof RigUser>) => T, at?: number): T[] {
    const clips = find();
    const mask = model.mask.length ? Object.fromEntries(model.mask.map(([node, share]) => [nodeOf(el, node, 'mask').name, share])) : undefined;
    const rootMotion = model.root ? nodeOf(el, model.root, 'rootMotion').name : model.rootMotion;
    const markers: Record<string, number[]> = Object.create(null);
    for (const [marker, time] of model.markers) (markers[marker] ??= []).push(time);
    const rig = Rig.of(el, el.object3DMap.mesh!);
    // A playback sees to its own fill. All are checked before any is made.
    const options = { ...model, mask, rootMotion, speed: markup.speed, fill: at === undefined ? 'forwards' as const : model.fill };
    const made = clips.map((clip, i) => rig.prepare([[clip, 0]], { ...options, markers: i ? {} : markers }, i > 0, at, true))
      .map((play, i) => new Class(rig.stage, rig, play, clockFor(clips[i]), { idle: true, weight, speed: markup.speed }));
    made[0].on('marker', (event) => el.emit('marker', { name, id, marker: (event as unknown as MarkerEvent).name }));
    return made;
  }

  return {
    markup,
    parts: () => (find(), []),

    perform(previous, resumes, replaced) {
      if (resumes && (previous as Playback).player.bindings.root === el.object3DMap.mesh) return previous!;
      const all = make(Playback);
      for (const each of all) Object.assign(each, { markup, resumedAt: resumes && previous!.state !== 'idle' ? each.world.time : NaN });
      return Object.assign(all[0], { others: all.slice(1), previous: resumes ? undefined : (previous as Playback | undefined)?.silence(), replaced });
    },

    cue(timeline, at) {
      for (const each of make(RigUser, at).reverse()) timeline.adopt(each, at);
    },
  };
}
