// The names of tracks that move a figure's nodes, both ways.
import type { Loose } from '../../host';
import { TRANSFORM_PARTS, type ClipLike, type TrackBinding } from '../models/track-bindings';
import type { Figure } from './figure';

/** node.property, or anything.bones[node].property. */
const TRANSFORM_TRACK = /^(?:.*\.bones\[(.+)\]|(.*))\.(position|quaternion|scale)$/;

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

  /** A node goes by its uuid if three.js could not find it by its name. */
  nameOf(index: number, property: number): string {
    const { name, uuid }: Loose = this.figure.nodes[index];
    const isUsable = name && this.indices.get(name) === index && !/[[\]/:]|\.(materials?|bones|map)$/.test(name);
    return `${isUsable ? name : uuid}.${TRANSFORM_PARTS[property]}`;
  }
}
