// A model in the engine's memory, which a runtime only borrows.
import type { Engine } from '../engine/engine';
import { codeOf, InbetweenError } from '../engine/errors';
import type { DclExports } from './exports';
import type { ModelClips } from './types';

export class Model {
  private readonly blocks: number[] = [];
  private readonly source: number;

  /** Also gives it to the runtime. */
  constructor(private readonly engine: Engine<DclExports>, runtime: number, src: string, model: ModelClips) {
    if (typeof src !== 'string' || !Array.isArray(model?.clips) || !model.clips.every((clip) => typeof clip?.name === 'string')) {
      throw new InbetweenError('argument', 'setModel: expected a src, and { clips: [{ name, duration }] }');
    }
    const { wasm } = engine;
    try {
      this.source = this.text(src);
      const clips = this.allocate(wasm.dcl_clips_size(model.clips.length));
      model.clips.forEach(({ name, duration }, index) => wasm.dcl_clips_set(clips, index, this.text(name), duration));
      const status = wasm.dcl_add_model(runtime, this.source, clips, model.clips.length);
      if (status) throw new InbetweenError(codeOf(status), `${src}: ${engine.problem('').message}`);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  removeFrom(runtime: number): void {
    this.engine.wasm.dcl_remove_model(runtime, this.source);
  }

  release(): void {
    for (const block of this.blocks.splice(0)) this.engine.wasm.release(block);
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
