// `retarget`: hands two models and their clips to the engine, and makes three.js clips of what comes back.
import { codeOf, InbetweenError } from '../../engine/errors';
import { Status, TrackDefLayout, TrackProperty, TracksDefLayout } from '../../engine/exports';
import { checkOptions } from '../../engine/unknown';
import { isObject, type Loose } from '../../host';
import { loadRetargeting } from '../../wasm/engine.wasm';
import { withArrays } from '../models/exports';
import { unknownName, type ClipLike } from '../models/track-bindings';
import { createTrackSet } from '../models/track-sets';
import { roleNames, type HumanoidEngine } from './exports';
import { Figure } from './figure';
import { TrackNames } from './track-names';

export interface RetargetOptions {
  /** The model that the clips were made for: an Object3D, a loaded glTF or BVH, a VRM or a Skeleton. */
  from: object;
  /** The model that is to play them. */
  to: object;
  /** Bones of `to`, by the names of the bones of `from` that they follow. A role, such as `leftHand`, may stand for either name. */
  map?: Record<string, string>;
}

/** Gives the pairs of nodes in a map. An entry that names a role makes that role known instead. */
function readMap(engine: HumanoidEngine, map: Record<string, string>, figures: readonly Figure[]): Loose[][] {
  const roles = roleNames(engine);
  return Object.entries(map).flatMap((names) => {
    const nodes = names.map((name, i) => figures[i].indexOf(name));
    const unknown = nodes.indexOf(-1);
    if (unknown < 0) return [nodes.map((node, i) => figures[i].nodes[node])];
    const role = roles.indexOf(names[unknown]);
    const missing = role < 0 ? unknown : nodes.lastIndexOf(-1);
    if (role < 0 || missing !== unknown) {
      throw unknownName(`bone of \`${missing ? 'to' : 'from'}\` named`, names[missing], figures[missing].nodes.map(({ name }) => name));
    }
    figures[1 - unknown].known[role] = nodes[1 - unknown];
    return [];
  });
}

function creationError(engine: HumanoidEngine): InbetweenError {
  const { message, property } = engine.problem('');
  const code = codeOf(engine.result(0));
  if (engine.result(0) !== Status.Value) return new InbetweenError(code, `retarget: ${message}`);
  const option = property === 'source' ? 'from' : 'to';
  const cause = message.slice(property.length + 2);
  const role = /no bone was \w+ for (\w+)/.exec(cause)?.[1];
  if (!role) return new InbetweenError(code, `retarget: \`${option}\` cannot be measured: ${cause}`);
  const entry = option === 'from' ? `itsBone: '${role}'` : `${role}: 'itsBone'`;
  const advice = `Name its bones with map: { ${entry} }, or pair the bones of any two skeletons with map: { sourceBone: 'targetBone' }`;
  return new InbetweenError(code, `retarget: \`${option}\` is not a whole humanoid: ${cause}. ${advice}`);
}

/** The classes of position and rotation tracks, from the three.js that made the clip. */
function trackClassesOf(clip: Loose): Loose[] {
  const tracks = [['vector', 3], ['quaternion', 4]].map(([type, width]) => ({ type, name: '.', times: [0], values: new Array(width).fill(0) }));
  return (clip.constructor as Loose).parse({ tracks, duration: 0 }).tracks.map((track: Loose) => track.constructor);
}

/** Copies the tracks of an inb_tracks_def. */
function readTracks(engine: HumanoidEngine, result: number, classes: Loose[], nameOf: (node: number, property: number) => string): Loose[] {
  const { u32, f32 } = engine.sync();
  const tracks: Loose[] = [];
  for (let i = 0; i < engine.word(result + TracksDefLayout.trackCount); i++) {
    const def = (engine.word(result + TracksDefLayout.tracks) + TrackDefLayout.SIZE * i) >>> 2;
    const property = u32[def + TrackDefLayout.property / 4];
    const count = u32[def + TrackDefLayout.keyCount / 4];
    const times = u32[def + TrackDefLayout.times / 4] >>> 2;
    const keys = u32[def + TrackDefLayout.keys / 4] >>> 2;
    const Track = classes[property] as new (name: string, times: Float32Array, values: Float32Array) => Loose;
    const floats = count * (property === TrackProperty.Rotation ? 4 : 3);
    // Each track has its own times, because three.js's `shift` and `scale` change them in place.
    tracks.push(new Track(nameOf(u32[def + TrackDefLayout.target / 4], property), f32.slice(times, times + count), f32.slice(keys, keys + floats)));
  }
  return tracks;
}

/** Gives the target's tracks for each clip. A clip that moves none of the source's nodes has none. */
function retargetTracks(engine: HumanoidEngine, clips: readonly ClipLike[], from: Figure, to: Figure, pairs: Int32Array): Loose[][] {
  const { wasm } = engine;
  const [sourceNames, targetNames] = [new TrackNames(from), new TrackNames(to)];
  const names: string[] = [];
  const nameOf = (node: number, property: number): string => (names[2 * node + property] ??= targetNames.nameOf(node, property));
  const classes = clips.length ? trackClassesOf(clips[0]) : [];
  const create = (source: number, target: number, sample: number): number => {
    const retargeter = withArrays(engine, [pairs], ([list]) => wasm.retargeter_create(source, target, list, pairs.length / 2, sample));
    if (!retargeter) throw creationError(engine);
    return retargeter;
  };

  return from.withDef((source, skeleton) => to.withDef((target) => {
    // With no clips, the models are still checked.
    let retargeter = clips.length ? 0 : create(source, target, 0);
    try {
      return clips.map((clip) => {
        if (!sourceNames.movesAnyNode(clip)) return [];
        const trackSet = createTrackSet(engine, skeleton, sourceNames, clip);
        let result = 0;
        try {
          retargeter ||= create(source, target, trackSet);
          result = wasm.retarget(retargeter, trackSet) >>> 0;
          if (result) return readTracks(engine, result, classes, nameOf);
          const { message } = engine.problem('');
          throw new InbetweenError(codeOf(engine.result(0)), `retarget: clip "${clip.name}": ${message}`);
        } finally {
          wasm.retarget_free(retargeter, result);
          wasm.tracks_destroy(trackSet);
        }
      });
    } finally {
      wasm.retargeter_destroy(retargeter);
    }
  }));
}

/** Makes clips that move `to` as `clips` move `from`. Neither model is changed. */
export function retarget<Clip extends ClipLike>(clips: readonly Clip[], options: RetargetOptions): Clip[] {
  const engine = loadRetargeting() as unknown as HumanoidEngine;
  checkOptions(options, ['from=source', 'to=target', 'map=names']);
  if (!Array.isArray(clips) || !clips.every((clip) => clip?.tracks && clip.constructor.parse)) {
    throw new InbetweenError('argument', "retarget: expected a list of AnimationClips, such as a glTF's animations");
  }
  const { from, to, map = {} } = options ?? {};
  if (!isObject(map) || Array.isArray(map)) throw new InbetweenError('argument', "retarget: a map is an object, such as { sourceBone: 'targetBone' }");
  const figures = [new Figure(engine, from, 'retarget: from'), new Figure(engine, to, 'retarget: to')];
  const pairs = readMap(engine, map, figures);

  // three-vrm copies its normalized bones over the real bones. So its own clips move those, and a clip for a VRM must move both.
  const [sources, targets] = figures.map((figure) => [figure, ...figure.normalized()]);
  const source = sources.find((figure) => {
    const names = new TrackNames(figure);
    return !clips.length || (pairs.length ? clips.some((clip) => names.movesAnyNode(clip)) : names.fits(clips));
  });
  if (!source) throw new InbetweenError('value', 'retarget: the clips are not for the bones of `from`, which must be the model that they were made for');
  const results = targets.map((target) => {
    const matched = pairs.map(([a, b]) => [source.matchOf(a), target.matchOf(b)]).filter((pair) => !pair.includes(-1));
    return retargetTracks(engine, clips, source, target, Int32Array.from(matched.flat()));
  });

  return clips.map((clip: Loose, i) => {
    const made = new (clip.constructor as new (...fields: unknown[]) => Clip & Loose)(clip.name, clip.duration, results.flatMap((tracks) => tracks[i]), clip.blendMode);
    if (clip.userData) Object.assign(made, { userData: { ...clip.userData } });
    return made;
  });
}
