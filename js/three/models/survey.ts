// Finds what a model's clips move, and numbers it as the engine's skeleton will.
import { InbetweenError } from '../../engine/errors';
import type { Loose } from '../../host';
import { PROPERTIES, Property } from './exports';

/** What is needed of a three.js AnimationClip. */
export interface ClipLike {
  readonly name: string;
  /** In seconds. */
  readonly duration: number;
  readonly tracks: readonly { readonly name: string }[];
}

/** One number that tracks move: `holder[property]`, or with a key, `holder[property][key]`. */
export interface Value {
  readonly node: Loose;
  readonly holder: Loose;
  readonly property: string;
  readonly key: string | number | undefined;
  readonly rest: number | boolean;
}

/** Where a track goes: to a node, or to `width` values from `target` on. */
export type Aim = readonly [property: Property, target: number, width: number];

/** folders/node.part[index].property[key], as three.js names a track. */
const TRACK_NAME = /^(?:[^[\]/:.]+[/:])*([^[\]]*?)(?:\.(materials?|bones|map)(?:\[(.+?)\])?)?\.([^.[\]]+)(?:\[(.+)\])?$/;

export function unknownName(what: string, name: unknown, known: Iterable<string>): InbetweenError {
  return new InbetweenError('value', `there is no ${what} "${name}"; the model has ${[...known].filter(Boolean).join(', ') || 'none'}`);
}

function keysOf(value: Loose): (string | number | undefined)[] {
  if (typeof value !== 'object') return [undefined];
  if (value.length >= 0) return Array.from(value as ArrayLike<number>, (_, i) => i);
  return [...'xyzwrgb'].filter((key) => key in value);
}

export class Survey {
  /** The root and all below it, parents first. */
  readonly all: Loose[] = [];
  readonly named = new Map<string, Loose>();
  /** The engine's nodes, and the index of each. */
  readonly nodes: Loose[] = [];
  readonly indices = new Map<Loose, number>();
  readonly values: Value[] = [];
  /** By track name; undefined where the model lacks the target. */
  readonly aims = new Map<string, Aim | undefined>();

  /** `wanted` picks the nodes that are needed even with no track. */
  constructor(readonly root: Loose, readonly clips: readonly ClipLike[], wanted: (node: Loose) => boolean) {
    if (!root?.isObject3D || !Array.isArray(clips) || !clips.every((clip) => clip?.tracks)) {
      throw new InbetweenError('argument', "a model is an Object3D and a list of AnimationClips, such as a glTF's scene and animations");
    }
    root.traverse((node: Loose) => this.all.push(node));
    // As in three.js, the root comes first, then bones, then the rest.
    for (const node of [root, ...this.all.filter(({ isBone }) => isBone), ...this.all].reverse()) this.named.set(node.name, node);
    this.all.filter(wanted).forEach((node) => this.indexOf(node));
    for (const { tracks } of clips) for (const { name } of tracks) if (!this.aims.has(name)) this.aims.set(name, this.aim(name));
  }

  /** A clip by its name, or the clip itself. */
  clip(given: string | ClipLike): ClipLike {
    const clip = (given as ClipLike)?.tracks ? (given as ClipLike) : this.clips.find(({ name }) => name === given);
    if (!clip) throw unknownName('clip', given, this.clips.map(({ name }) => name));
    return clip;
  }

  /** For a clip that came later too. It may only move what the others do, and bones. */
  aimOf(name: string): Aim | undefined {
    if (!this.aims.has(name)) this.aims.set(name, this.aim(name, true));
    return this.aims.get(name);
  }

  private indexOf(node: Loose): number {
    if (!this.indices.has(node)) this.indices.set(node, this.nodes.push(node) - 1);
    return this.indices.get(node)!;
  }

  private aim(name: string, late?: boolean): Aim | undefined {
    const [, nodeName, part, index, property, key] = TRACK_NAME.exec(name) ?? [];
    const node = nodeName ? (this.named.get(nodeName) ?? this.all.find(({ uuid }) => uuid === nodeName)) : this.root;
    let holder = node;
    if (part === 'bones') {
      const bones = node?.skeleton?.bones as Loose[] | undefined;
      holder = bones?.find((bone) => bone.name === index) ?? bones?.[+index];
    } else if (part) {
      holder = part === 'map' ? (node?.map ?? node?.material?.map) : (node?.material?.materials ?? node?.material);
      if (index) holder = holder?.[index];
    }
    const value = holder?.[property];
    if (!node || !holder || value == null || typeof value === 'string') return;

    const owner = holder.isObject3D ? holder : node;
    const kind = PROPERTIES.indexOf(property);
    if (late && !this.indices.has(owner)) return;
    const target = this.indexOf(owner);
    if (holder === owner && kind >= 0 && !key) return [kind, target, 1];

    const keys = keysOf(value);
    const wanted = property === 'morphTargetInfluences' ? (holder.morphTargetDictionary?.[key] ?? key) : key;
    const column = key ? keys.findIndex((each) => `${each}` === `${wanted}`) : 0;
    let first = this.values.findIndex((each) => each.holder === holder && each.property === property);
    if (column < 0 || !keys.length || (late && first < 0)) return;
    if (first < 0) {
      first = this.values.length;
      for (const each of keys) this.values.push({ node: owner, holder, property, key: each, rest: each === undefined ? value : value[each] });
    }
    return [Property.Values, first + column, key ? 1 : keys.length];
  }
}
