// A three.js BufferAttribute whose numbers live in wasm memory, where the engine can write them.
import type { Engine } from '../engine/engine';
import type { Loose } from '../host';

const DYNAMIC_DRAW_USAGE = 35048;

export class SharedBuffer {
  readonly address: number;
  private readonly original: Float32Array;

  constructor(private readonly engine: Engine, readonly attribute: Loose) {
    const original = (this.original = attribute.array as Float32Array);
    const at = (this.address = engine.allocate(original.byteLength)) >>> 2;
    engine.f32.set(original, at);
    let view = new Float32Array();
    // Growing the memory empties the view, at a time that three.js cannot know of, so each use looks.
    Object.defineProperty(attribute, 'array', {
      get: () => (view.length ? view : (view = engine.sync().f32.subarray(at, at + original.length))),
    });
    attribute.usage = DYNAMIC_DRAW_USAGE;
  }

  /** Gives the attribute its own array back, with the present numbers. */
  dispose(): void {
    this.original.set(this.attribute.array);
    Object.defineProperty(this.attribute, 'array', { value: this.original, writable: true });
    this.engine.wasm.release(this.address);
  }
}
