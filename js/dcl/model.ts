// A model in wasm memory. C runtimes only borrow it, and copies of a runtime share it, so it counts its users.
import type { Engine } from '../engine/engine';
import { InbetweenError } from '../engine/errors';
import type { DclExports } from './exports';
import { readGltf } from './gltf';
import type { ModelBytes, ModelClips, ModelOptions } from './types';

const isBytes = (given: unknown): given is ModelBytes =>
  ArrayBuffer.isView(given) || Object.prototype.toString.call(given) === '[object ArrayBuffer]';

const viewOf = (bytes: ModelBytes): Uint8Array =>
  (ArrayBuffer.isView(bytes) ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Uint8Array(bytes));

const hasClips = (given: ModelClips): boolean => Array.isArray(given?.clips) && given.clips.every((clip) => typeof clip?.name === 'string');

export class Model {
  /** The name of each node. Empty unless the model came from a file. */
  nodes: readonly string[] = [];
  private readonly blocks: number[] = [];
  private readonly source: number;
  private gltf = 0;
  private users = 1;

  /** Copies the model into wasm memory, and adds it to `runtime`. */
  constructor(
    private readonly engine: Engine<DclExports>, runtime: number, src: string, given: ModelBytes | ModelClips, { files = {} }: ModelOptions,
  ) {
    if (typeof src !== 'string' || !(isBytes(given) || hasClips(given)) || !Object.values(files).every(isBytes)) {
      throw new InbetweenError('argument', 'setModel: expected a src, and the bytes of its files or { clips: [{ name, duration }] }');
    }
    const { wasm } = engine;
    try {
      this.source = this.text(src);
      const count = isBytes(given) ? this.read(src, given, files) : given.clips.length;
      const clips = this.allocate(wasm.dcl_clips_size(count));
      if (!isBytes(given)) given.clips.forEach(({ name, duration }, index) => wasm.dcl_clips_set(clips, index, this.text(name), duration));
      if (wasm.dcl_add_model(runtime, this.source, clips, count, this.gltf)) engine.fail();
    } catch (error) {
      this.release();
      throw error instanceof InbetweenError ? new InbetweenError(error.code, `${src}: ${error.message}`) : error;
    }
  }

  removeFrom(runtime: number): void {
    this.engine.wasm.dcl_remove_model(runtime, this.source);
  }

  retain(): void {
    this.users++;
  }

  release(): void {
    if (--this.users > 0) return;
    this.engine.wasm.gltf_destroy(this.gltf);
    for (const block of this.blocks) this.engine.wasm.release(block);
  }

  /** Reads a glTF file, and returns its number of clips. */
  private read(src: string, bytes: ModelBytes, files: Record<string, ModelBytes>): number {
    const { engine } = this;
    const views = Object.fromEntries(Object.entries(files).map(([path, data]) => [path, viewOf(data)]));
    const [gltf, clips, nodes, warnings] = readGltf(engine, viewOf(bytes), views);
    this.gltf = gltf;
    this.nodes = Array.from({ length: nodes }, (_, index) => engine.string(engine.wasm.gltf_node_name(gltf, index)));
    for (let i = 0; i < warnings; i++) console.warn(`inbetween: ${src}: ${engine.string(engine.wasm.gltf_warning(gltf, i))}`);
    return clips;
  }

  private allocate(size: number): number {
    const block = this.engine.allocate(size);
    this.blocks.push(block);
    return block;
  }

  private text(text: string): number {
    return this.engine.withText(`${text}\0`, (address, length) => {
      const block = this.allocate(length);
      this.engine.u8.copyWithin(block, address, address + length);
      return block;
    });
  }
}
