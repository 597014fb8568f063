// Textures whose texels are in wasm memory.
import { PALETTE_PAGE } from '../../engine/exports';
import type { Loose } from '../../host';
import type { Classes } from './classes';
import type { CrowdEngine } from './exports';

/** A texel is four numbers of 32 bits, and a row of texels is one page of matrices. */
export const TEXTURE_WIDTH = 4 * PALETTE_PAGE;
const ROW_NUMBERS = 4 * TEXTURE_WIDTH;

/** three.js's constants for each kind of texel. */
export const FLOAT_TEXELS = { format: 1023, type: 1015 };
export const INTEGER_TEXELS = { format: 1033, type: 1014, internalFormat: 'RGBA32UI' };

/** A texture of `numbers` numbers, rounded up to whole rows. */
export function wasmTexture({ DataTexture }: Classes, engine: CrowdEngine, texels: object, numbers: number, address: number): Loose {
  const height = Math.ceil(numbers / ROW_NUMBERS);
  const image = {
    width: TEXTURE_WIDTH,
    height,
    // Growing the memory empties a view, so each upload gets a new one.
    get data() {
      return engine.sync()[texels === FLOAT_TEXELS ? 'f32' : 'u32'].subarray(address >>> 2, (address >>> 2) + height * ROW_NUMBERS);
    },
  };
  return Object.assign(new DataTexture(), texels, { image, needsUpdate: true });
}

/** A block of wasm memory that is written again for each view, with its texture. Its size follows what it holds. */
export class StreamTexture {
  address = 0;
  texture: Loose | undefined = undefined;
  private rows = 0;

  constructor(private readonly classes: Classes, private readonly engine: CrowdEngine, private readonly texels: object) {}

  /** Makes room for this many numbers, and has them uploaded when the texture is next used. */
  renew(numbers: number): void {
    const needed = Math.max(1, Math.ceil(numbers / ROW_NUMBERS));
    if (needed > this.rows || 2 * needed + 8 < this.rows) this.resize(Math.min(needed + (needed >> 2), Math.max(needed, 4096)));
    if (!numbers) return;
    const texture = this.texture!;
    texture.needsUpdate = true;
    // A range cannot span rows. A renderer that has no ranges uploads the whole texture.
    texture.clearUpdateRanges?.();
    for (let start = 0; start < numbers; start += ROW_NUMBERS) texture.addUpdateRange?.(start, Math.min(ROW_NUMBERS, numbers - start));
  }

  dispose(): void {
    this.texture?.dispose();
    this.engine.wasm.release(this.address);
    this.address = this.rows = 0;
  }

  private resize(rows: number): void {
    this.dispose();
    this.address = this.engine.allocate(4 * ROW_NUMBERS * rows);
    this.texture = wasmTexture(this.classes, this.engine, this.texels, ROW_NUMBERS * rows, this.address);
    this.rows = rows;
  }
}
