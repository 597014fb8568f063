// Finds the nodes and numbers that a model's tracks move, and gives each the index that it has in the engine's skeleton.
import { InbetweenError } from '../../engine/errors';
import { TrackProperty } from '../../engine/exports';
import type { Loose } from '../../host';

/** The parts of a three.js AnimationClip that the engine needs. */
export interface ClipLike {
  readonly name: string;
  /** In seconds. */
  readonly duration: number;
  readonly tracks: readonly { readonly name: string }[];
}

/** One number that tracks move: `holder[property]`, or with a key, `holder[property][key]`. */
export interface BoundValue {
  readonly node: Loose;
  readonly holder: Loose;
  readonly property: string;
  readonly key: string | number | undefined;
  readonly rest: number | boolean;
}

/** What a track moves: a part of the transform of node `target`, or `width` values from value `target` on. */
export type TrackBinding = readonly [property: TrackProperty, target: number, width: number];

/** The properties of an Object3D, in the order of TrackProperty. That is also the order of a node's three slots in a pose. */
export const TRANSFORM_PARTS = ['position', 'quaternion', 'scale'];

/** folders/node.part[index].property[key], as three.js names a track. */
const TRACK_NAME = /^(?:[^[\]/:.]+[/:])*([^[\]]*?)(?:\.(materials?|bones|map|[^.[\]]+(?=\[))(?:\[(.+?)\])?)?\.([^.[\]]+)(?:\[(.+)\])?$/;

/** What a track that needs a new node or value is bound to, where none may be added. */
const NO_ROOM: TrackBinding = [TrackProperty.Values, 0, 0];

export const isClipList = (clips: unknown): boolean => Array.isArray(clips) && clips.every((clip) => clip?.tracks);

export function unknownName(what: string, name: unknown, known: Iterable<string>): InbetweenError {
  return new InbetweenError('value', `there is no ${what} "${name}"; the model has ${[...known].filter(Boolean).join(', ') || 'none'}`);
}

/** The keys of the numbers in an array, a vector or a colour. A plain number has the one key `undefined`. */
function keysOf(value: Loose): (string | number | undefined)[] {
  if (typeof value !== 'object') return [undefined];
  if (value.length >= 0) return Array.from(value as ArrayLike<number>, (_, i) => i);
  return [...'xyzwrgb'].filter((key) => key in value);
}

/** The names of tracks that move a transform, by their object's name. All other tracks are under the empty name. */
type TrackNames = Map<string, Set<string>>;

/** By a list's first clip. Clones are given the same clips, which may have thousands of tracks between them. */
const knownNames = /* @__PURE__ */ new WeakMap<ClipLike, { names: TrackNames; sources: unknown[] }>();

function trackNamesOf(clips: readonly ClipLike[]): TrackNames {
  const sources: unknown[] = [];
  for (const { tracks } of clips) sources.push(tracks, tracks.length);
  const known = knownNames.get(clips[0]);
  if (known?.sources.length === sources.length && sources.every((source, i) => source === known.sources[i])) return known.names;
  const names: TrackNames = new Map();
  for (const name of new Set(clips.flatMap(({ tracks }) => tracks.map((track) => track.name)))) {
    const objectName = /^([^[\]/:.]+)\.(?:position|quaternion|scale)$/.exec(name)?.[1] ?? '';
    names.set(objectName, (names.get(objectName) ?? new Set<string>()).add(name));
  }
  if (clips.length) knownNames.set(clips[0], { names, sources });
  return names;
}

export class TrackBindings {
  /** The root and all its descendants, parents first. */
  readonly objects: Loose[] = [];
  /** The objects that are nodes of the engine's skeleton, and the index of each. */
  readonly nodes: Loose[] = [];
  readonly indices = new Map<Loose, number>();
  readonly values: BoundValue[] = [];
  /** The binding is undefined if the model lacks what the track names. */
  readonly byTrackName = new Map<string, TrackBinding | undefined>();
  /** The clips that were not in the list, and have been looked at. */
  private lateClips: WeakSet<ClipLike> | undefined = undefined;
  private objectsByName = new Map<string, Loose>();

  /** `isNeeded` picks the objects that become nodes even if no track moves them. */
  constructor(readonly root: Loose, public clips: readonly ClipLike[], isNeeded: (object: Loose) => boolean) {
    if (!root?.isObject3D || !isClipList(clips)) {
      throw new InbetweenError('argument', "a model is an Object3D and a list of AnimationClips, such as a glTF's scene and animations");
    }
    this.listObjects();
    for (const object of this.objects.filter(isNeeded)) this.addNode(object);
    for (const [objectName, names] of trackNamesOf(clips)) {
      // A track on the transform of what is a node already adds nothing to the skeleton, so it is bound when it is played.
      if (objectName && this.indices.has(this.objectsByName.get(objectName)!)) continue;
      for (const name of names) this.byTrackName.set(name, this.bind(name, true));
    }
    const strayed = this.objects.find(({ skeleton }) => {
      const bone = skeleton?.bones[0];
      return bone && this.objectsByName.get(bone.name)?.isBone && !this.objects.includes(bone);
    });
    if (strayed) console.warn(`inbetween: the skin of "${strayed.name}" is bound to the bones of another model, so it will not move; copy a model with SkeletonUtils.clone`);
  }

  /** Binds the clips' tracks, which may add nodes and values after the existing ones. */
  addClips(clips: readonly ClipLike[]): void {
    const { byTrackName } = this;
    for (const { tracks } of clips) {
      for (const { name } of tracks) if (!byTrackName.has(name)) byTrackName.set(name, this.bind(name, true));
    }
  }

  /** Whether `addClips` would add any node or value. */
  lacksRoomFor(clips: readonly ClipLike[]): boolean {
    const late = clips.filter((clip) => !this.clips.includes(clip) && !this.lateClips?.has(clip));
    if (!late.length) return false;
    for (const clip of late) (this.lateClips ??= new WeakSet()).add(clip);
    this.listObjects();
    return late.some(({ tracks }) => tracks.some(({ name }) => !this.byTrackName.has(name) && this.bind(name, false) === NO_ROOM));
  }

  /** Takes a clip's name or the clip itself. */
  findClip(given: string | ClipLike): ClipLike {
    const clip = (given as ClipLike)?.tracks ? (given as ClipLike) : this.clips.find(({ name }) => name === given);
    if (!clip) throw unknownName('clip', given, this.clips.map(({ name }) => name));
    return clip;
  }

  /** Takes an object's name or the object itself. */
  findObject(given: string | object): Loose {
    const object = typeof given === 'string' ? this.objectsByName.get(given) : given;
    if (object && this.objects.includes(object)) return object;
    throw unknownName('node', (given as Loose)?.name ?? given, this.objects.map(({ name }) => name));
  }

  /** A track that `addClips` has not had can move only existing nodes and values. */
  bindingOf(trackName: string): TrackBinding | undefined {
    if (!this.byTrackName.has(trackName)) {
      const binding = this.bind(trackName, false);
      this.byTrackName.set(trackName, binding === NO_ROOM ? undefined : binding);
    }
    return this.byTrackName.get(trackName);
  }

  private listObjects(): void {
    const { root, objects } = this;
    objects.length = 0;
    root.traverse((object: Loose) => objects.push(object));
    // Of objects with one name, three.js prefers the root, then a bone of the root's own skin, then the first in the tree.
    const byPreference = [root, ...(root.skeleton?.bones ?? []), ...objects];
    this.objectsByName = new Map(byPreference.reverse().map((object) => [object.name, object]));
  }

  private addNode(object: Loose): number {
    if (!this.indices.has(object)) this.indices.set(object, this.nodes.push(object) - 1);
    return this.indices.get(object)!;
  }

  private bind(trackName: string, canGrow: boolean): TrackBinding | undefined {
    const [, objectName, part, index, property, key] = TRACK_NAME.exec(trackName) ?? [];
    const object = objectName ? (this.objectsByName.get(objectName) ?? this.objects.find(({ uuid }) => uuid === objectName)) : this.root;
    let holder = object;
    if (part === 'bones') {
      const bones = object?.skeleton?.bones as Loose[] | undefined;
      holder = bones?.find((bone) => bone.name === index) ?? bones?.[+index];
    } else if (part) {
      if (part === 'map') holder = object?.map ?? object?.material?.map;
      else holder = part === 'materials' ? (object?.material?.materials ?? object?.material) : object?.[part];
      if (index) holder = holder?.[index];
    }
    const value = holder?.[property];
    if (!object || !holder || value == null || typeof value === 'string') return;

    const node = holder.isObject3D ? holder : object;
    if (!canGrow && !this.indices.has(node)) return NO_ROOM;
    const nodeIndex = this.addNode(node);
    const transformPart = TRANSFORM_PARTS.indexOf(property);
    if (holder === node && transformPart >= 0 && !key) return [transformPart, nodeIndex, 1];

    // A matrix keeps its numbers in an array.
    const [owner, field] = value.elements ? [value, 'elements'] : [holder, property];
    const keys = keysOf(owner[field]);
    const wantedKey = property === 'morphTargetInfluences' ? (holder.morphTargetDictionary?.[key] ?? key) : key;
    const column = key ? keys.findIndex((each) => `${each}` === `${wantedKey}`) : 0;
    let first = this.values.findIndex((each) => each.holder === owner && each.property === field);
    if (column < 0 || !keys.length) return;
    if (first < 0) {
      if (!canGrow) return NO_ROOM;
      first = this.values.length;
      for (const each of keys) this.values.push({ node, holder: owner, property: field, key: each, rest: each === undefined ? value : owner[field][each] });
    }
    return [TrackProperty.Values, first + column, key ? 1 : keys.length];
  }
}
