// The names of tracks that move a figure's nodes, both ways.
import type { Loose } from '../../host';
import { TRANSFORM_PARTS, type ClipLike, type TrackBinding } from '../models/track-bindings';
import type { Figure } from './figure';

/** node.property, or anything.bones[node].property. */
const TRANSFORM_TRACK = /^(?:.*\.bones\[(.+)\]|(.*))\.(position|quaternion|scale)$/;

/** How many bones every humanoid has. */
const REQUIRED_BONES = 15;

export class TrackNames {
  /** The first node with each name, and the node with each uuid. */
  private readonly indices = new Map<string, number>();
  private readonly bindings = new Map<string, TrackBinding | undefined>();

  constructor(private readonly figure: Figure) {
    figure.nodes.forEach(({ name, uuid }, i) => {
      if (!this.indices.has(name)) this.indices.set(name, i);
      this.indices.set(uuid, i);
    });
  }

  bindingOf(trackName: string): TrackBinding | undefined {
    const known = this.bindings.get(trackName);
    if (known || this.bindings.has(trackName)) return known;
    const [, boneName, nodeName = boneName, part] = TRANSFORM_TRACK.exec(trackName) ?? [];
    // three.js ignores what comes before a slash or a colon.
    const index = part && (nodeName ? (this.indices.get(nodeName) ?? this.indices.get(nodeName.replace(/.*[/:]/, ''))) : 0);
    // A track on the model as a whole places it in its scene.
    const isBound = typeof index === 'number' && (index > 0 || this.figure.nodes[0].isBone);
    const binding: TrackBinding | undefined = isBound ? [TRANSFORM_PARTS.indexOf(part), index, 1] : undefined;
    this.bindings.set(trackName, binding);
    return binding;
  }

  movesAnyNode({ tracks }: ClipLike): boolean {
    return tracks.some(({ name }) => this.bindingOf(name));
  }

  /** Whether the clips are for this figure. Unrelated skeletons may share a few names, such as "root". */
  fits(clips: readonly ClipLike[]): boolean {
    const found = new Set<number>();
    const missing = new Set<string>();
    for (const { tracks } of clips) {
      for (const { name } of tracks) {
        const binding = this.bindingOf(name);
        if (binding) found.add(binding[1]);
        else if (name.endsWith('.quaternion')) missing.add(name);
      }
      if (found.size >= REQUIRED_BONES) return true;
    }
    return found.size > 0 && found.size >= missing.size;
  }

  /** A node goes by its uuid if three.js could not find it by its name. */
  nameOf(index: number, property: number): string {
    const { name, uuid }: Loose = this.figure.nodes[index];
    const isUsable = name && this.indices.get(name) === index && !/[[\]/:]|\.(materials?|bones|map)$/.test(name);
    return `${isUsable ? name : uuid}.${TRANSFORM_PARTS[property]}`;
  }
}
