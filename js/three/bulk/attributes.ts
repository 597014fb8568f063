// Copies packed floats between wasm memory and a typed array, whose elements may be interleaved or normalised.
import type { Engine } from '../../engine/engine';
import type { Loose } from '../../host';

/** Where the elements of an attribute are in its typed array. All sizes count numbers. */
export interface Layout {
  readonly array: Float32Array;
  /** Where the first element starts. */
  readonly offset: number;
  readonly stride: number;
  /** The numbers of each element that are animated. */
  readonly width: number;
  /** The stored number that stands for 1: 1 for floats, and the largest value for normalised integers. */
  readonly unit: number;
}

/** The name of a typed array's class. Unlike `instanceof`, this is right for an array from another window. */
export function typeOf(array: unknown): string {
  return String((array as Float32Array | undefined)?.[Symbol.toStringTag]);
}

export function elementCount({ array, stride }: Layout): number {
  return Math.floor(array.length / stride);
}

/** Gives elements as packed floats. The result may be a view of the array itself. */
export function readElements({ array, offset, stride, width, unit }: Layout, first: number, count: number): Float32Array {
  if (stride === width && unit === 1) return array.subarray(first * width, (first + count) * width);
  const floats = new Float32Array(count * width);
  for (let i = 0, at = offset + first * stride; i < floats.length; i += width, at += stride) {
    for (let component = 0; component < width; component++) floats[i + component] = array[at + component] / unit;
  }
  return floats;
}

/** Writes the elements of one typed array. */
export class ElementWriter {
  /** The last two views of wasm memory. A step mostly copies from the same places as the last, and so makes no garbage. */
  private recent = new Float32Array();
  private earlier = this.recent;

  constructor(private readonly engine: Engine, readonly layout: Layout) {}

  /** Copies the packed floats at `address` to the elements from `first` up to `end`, as far as the array has room. */
  write(address: number, first: number, end: number): void {
    const { array, offset, stride, width, unit } = this.layout;
    const length = width * (Math.min(end, elementCount(this.layout)) - first);
    if (length <= 0) return;
    const floats = this.view(address, length);
    if (stride === width && unit === 1) {
      array.set(floats, first * width);
      return;
    }
    for (let i = 0, at = offset + first * stride; i < length; i += width, at += stride) {
      for (let component = 0; component < width; component++) {
        const value = floats[i + component];
        array[at + component] = unit === 1 ? value : Math.round(unit * Math.min(Math.max(value, 0), 1));
      }
    }
  }

  /** A view has a length of 0 once the memory has grown. */
  private view(address: number, length: number): Float32Array {
    const { recent, earlier } = this;
    if (recent.length === length && recent.byteOffset === address) return recent;
    const fits = earlier.length === length && earlier.byteOffset === address;
    this.earlier = recent;
    this.recent = fits ? earlier : new Float32Array(this.engine.wasm.memory.buffer, address, length);
    return this.recent;
  }
}

/** Whether each buffer has been written since the user last gave it an update range. */
const written = /* @__PURE__ */ new WeakMap<object, boolean>();

/** Stands in for a buffer's own method. The first range after a write comes with a range that covers everything. */
function addUpdateRange(this: Loose, start: number, count: number): void {
  if (written.get(this)) this.updateRanges.push({ start: 0, count: this.array.length });
  written.set(this, false);
  Object.getPrototypeOf(this).addUpdateRange.call(this, start, count);
}

/**
 * Has all of a buffer uploaded. three.js uploads only a buffer's update ranges if it has any, and the user may add those
 * before or after a step. A buffer gets no range otherwise, because the WebGPURenderer of r170 cannot upload ranges.
 */
export function requestUpload(buffer: Loose): void {
  buffer.needsUpdate = true;
  if (!buffer.array) return;
  if (!buffer.addUpdateRange) {
    // Releases before r159 have a single range.
    if (buffer.updateRange) buffer.updateRange.count = -1;
    return;
  }
  if (!written.has(buffer)) Object.defineProperty(buffer, 'addUpdateRange', { value: addUpdateRange, writable: true, configurable: true });
  written.set(buffer, true);
  if (buffer.updateRanges.length) buffer.clearUpdateRanges();
}
