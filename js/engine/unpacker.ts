// Drives js/wasm/unpacker.c. scripts/build/embed.mjs packs with the same module, and in the same order.
import { encodeInto } from './utf8';

/** A chunk's text, and the chunk whose unpacking teaches the model what this text was packed with. */
export type Chunk = readonly [text: string, parent?: Chunk];

export interface Unpacker {
  memory: WebAssembly.Memory;
  rows(): number;
  bytes(): number;
  text(): number;
  run(isPacking: number): number;
}

/** The unpacker's own module, which is not packed. The low four bits of each character are half of a byte. */
export function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length / 2);
  for (let at = 0; at < text.length; at++) bytes[at >> 1] = (bytes[at >> 1] << 4) | (text.charCodeAt(at) & 15);
  return bytes;
}

/** Calls `visit` for each of the chunks that descend from `parent`, with the model as that chunk's own parent left it. */
export function visitChunks(unpacker: Unpacker, chunks: readonly Chunk[], visit: (chunk: Chunk) => void, parent?: Chunk): void {
  const rows = new Uint8Array(unpacker.memory.buffer).subarray(unpacker.rows(), unpacker.bytes());
  // The system supplies fresh pages faster to a write than to a read and then a write.
  if (!parent) rows.fill(0);
  const children = chunks.filter((chunk) => chunk[1] === parent);
  const learned = children[1] && rows.slice();
  children.forEach((child, index) => {
    if (index) rows.set(learned);
    visit(child);
    visitChunks(unpacker, chunks, visit, child);
  });
}

/** The bytes of a chunk, and whatever follows them. They last until the next call. */
export function unpack(unpacker: Unpacker, [text]: Chunk): Uint8Array {
  const memory = new Uint8Array(unpacker.memory.buffer);
  encodeInto(text, memory, unpacker.text());
  unpacker.run(0);
  return memory.subarray(unpacker.bytes());
}
