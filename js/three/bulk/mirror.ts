// A Float32Array of the user's, and the engine's array that it follows.
import type { Engine } from '../../engine/engine';
import type { FullExports } from '../../engine/exports';
import { isObject, type Loose, type Stage } from '../../host';
import { Holder } from './motion';

/** Where a call found a Float32Array. */
export interface Site {
  /** What it is known by: a BufferAttribute, whose array may be replaced, or else the array itself. */
  key: Loose;
  width: number;
  /** What has to be told of each change, if anything has. */
  uploaded: Loose | undefined;
}

export function arrayAt({ key }: Site): Float32Array {
  return ArrayBuffer.isView(key) ? (key as unknown as Float32Array) : key.array;
}

/** A short array that is no attribute's is a vector, like any other. */
export function siteOf(root: Loose, holder: Loose, name: string): Site | undefined {
  const array = holder[name];
  if (array?.isBufferAttribute) return siteOf(root, array, 'array');
  if (!isObject(array) || !ArrayBuffer.isView(array as unknown)) return undefined;
  const width = name === 'array' && (holder.stride ?? holder.data?.stride ?? holder.itemSize);
  if (width) return { key: holder.isInterleavedBufferAttribute ? holder.data : holder, width, uploaded: holder };
  return array.length > 4 ? { key: array, width: 1, uploaded: root.isTexture ? root : undefined } : undefined;
}

export class Mirror extends Holder {
  readonly id: number;
  readonly length: number;
  /** The targets of the calls that found it. */
  readonly roots = new WeakSet<object>();
  private readonly engine: Engine<FullExports>;

  constructor(stage: Stage, readonly site: Site) {
    super(() => this.copy());
    const engine = (this.engine = stage.engine as Engine<FullExports>);
    this.length = arrayAt(site).length;
    engine.check(engine.wasm.array_create(stage.address, this.length / site.width, site.width), 'array', 'it has at most 268435456 numbers');
    this.id = engine.result(0);
  }

  dispose(): void {
    this.engine.wasm.array_destroy(this.id);
    this.sweep(true);
  }

  private copy(): void {
    const { engine, site, length } = this;
    const at = engine.wasm.array_changes(this.id) >>> 2;
    const array = arrayAt(site);
    // One that has been given away, or replaced by another of a new length, is left alone.
    if (!at || array?.length !== length) return;
    array.set(engine.sync().f32.subarray(at, at + length));
    if (site.uploaded) site.uploaded.needsUpdate = true;
  }
}
