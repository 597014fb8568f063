// The hierarchy and the rest pose of a solver's skeleton. A node keeps its index while the game attaches, moves and removes
// objects, because jobs hold those indices.
import type { Loose } from '../../../host';
import type { ModelPlayer } from '../player';
import { TRANSFORM_PARTS } from '../track-bindings';
import { transformOf } from './objects';

export class SolverTree {
  /** The object whose space is the model's. A root that is a bone may have to move, so its parent takes its place. */
  readonly space: Loose | null;
  /** By node. Parents come first. */
  readonly objects: Loose[] = [];
  /** `rest` has twelve floats for each node. These two arrays are replaced and never changed, so others may keep them. */
  parents: number[] = [];
  rest: Float32Array;

  constructor(private readonly player: ModelPlayer) {
    const { root, objects } = player.bindings;
    this.space = root.isBone ? root.parent : root;
    const nodes = new Map<Loose, number>();
    for (const object of objects) {
      if (object === this.space) continue;
      this.parents.push(nodes.get(object.parent) ?? -1);
      nodes.set(object, this.objects.push(object) - 1);
    }
    this.rest = new Float32Array(12 * nodes.size);
    for (let node = 0; node < nodes.size; node++) this.readRest(node);
  }

  isBelow(node: number, ancestor: number): boolean {
    do node = this.parents[node];
    while (node > ancestor);
    return node === ancestor;
  }

  /** Whether a node's object still hangs from the model by the same parents. */
  isInPlace(node: number): boolean {
    const [object, parent] = [this.objects[node], this.parents[node]];
    if (parent < 0) return object === this.player.bindings.root || object.parent === this.space;
    return object.parent === this.objects[parent] && this.isInPlace(parent);
  }

  /** The node of an object where it now hangs, or -1. */
  nodeOf(object: Loose): number {
    return this.objects.findIndex((each, node) => each === object && this.isInPlace(node));
  }

  /** Gives a node to an object of the model that has none, and to its ancestors. It reuses nodes that have left the model, unless `isUsed`. */
  place(object: Loose, isUsed: (node: number) => boolean): number {
    const { objects } = this;
    if (object === this.space) return -1;
    const known = this.nodeOf(object);
    if (known >= 0) return known;
    const parent = this.place(object.parent, isUsed);
    const free = objects.findIndex((_, node) => node > parent && !this.isInPlace(node) && !isUsed(node));
    const node = free < 0 ? objects.length : free;
    objects[node] = object;
    this.parents = [...this.parents];
    this.parents[node] = parent;
    const former = this.rest;
    this.rest = new Float32Array(12 * objects.length);
    this.rest.set(former);
    this.readRest(node);
    return node;
  }

  private readRest(node: number): void {
    const { bindings, poseWriter } = this.player;
    const object = this.objects[node];
    const source = bindings.indices.get(object);
    if (source !== undefined) this.rest.set(poseWriter.skeleton.restPose.subarray(12 * source, 12 * source + 12), 12 * node);
    else TRANSFORM_PARTS.forEach((name, part) => transformOf(object)[name].toArray(this.rest, 12 * node + 4 * part));
  }
}
