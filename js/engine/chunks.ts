// Reads the chunks that scripts/build/embed.mjs writes, and joins them into a wasm module.
//
// A chunk is a list of pieces, each a key, a length and that many bytes. The key and the length are LEB128, and a key is
// stored as its distance from the key before. Key 0 holds the sections before the code. The keys from 1 to the number
// of functions hold those functions' bodies. Any higher key is the address of some data.
import { Stream, walkBody } from './streams';

/** The text of each stream. */
export type Chunk = readonly string[];
export type Pieces = Map<number, Uint8Array>;

/** The body of a function that no loaded chunk holds: no locals, a call to the module's import, `unreachable`, `end`. */
const MISSING_BODY = [0, 0x10, 0, 0, 0x0b];
const CODE_SECTION = 10;

/**
 * Digits run from "#" to "~", without "<" and "\". Each of the first 87 digits stands for one of the `commonest` bytes.
 * Any other byte is two digits: one of the last three for its multiple of 87, and then the remainder.
 */
export function decode(text: string, commonest?: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(text.length);
  let count = 0;
  for (let i = 0, multiple = -1; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const digit = code - (code > 92 ? 37 : code > 60 ? 36 : 35);
    if (digit < 87) bytes[count++] = multiple < 0 ? commonest![digit] : 87 * multiple + digit;
    multiple = digit - 87;
  }
  return bytes.subarray(0, count);
}

/** `alphabets` has the commonest bytes of each stream. */
export function readPieces(chunks: readonly Chunk[], alphabets: readonly string[], functions: number): Pieces {
  const pieces: Pieces = new Map();
  const streams = alphabets.map((alphabet, stream) => decode(chunks.map((chunk) => chunk[stream]).join(''), decode(alphabet)));
  const places = streams.map(() => 0);
  let piece: Uint8Array;
  const copyByte = (stream: Stream, at: number): number => (piece[at] = streams[stream][places[stream]++]);
  const readNumber = (): number => {
    const byte = streams[Stream.Indices][places[Stream.Indices]++];
    return byte < 128 ? byte : byte - 128 + 128 * readNumber();
  };
  for (let chunk = 0; chunk < chunks.length; chunk++) {
    // Each chunk begins with its number of pieces.
    for (let left = readNumber(), key = 0; left > 0; left--) {
      key += readNumber();
      piece = new Uint8Array(readNumber());
      pieces.set(key, piece);
      if (key > 0 && key <= functions) walkBody(piece.length, copyByte);
      else for (let at = 0; at < piece.length; at++) copyByte(Stream.Data, at);
    }
  }
  return pieces;
}

/** A number below 2^21 as LEB128, always in three bytes. */
function spellNumber(value: number): number[] {
  return [value | 128, (value >> 7) | 128, value >> 14];
}

/** A module with these pieces' code, and no data. */
export function joinModule(pieces: Pieces, functions: number): Uint8Array<ArrayBuffer> {
  const code: ArrayLike<number>[] = [spellNumber(functions)];
  for (let key = 1; key <= functions; key++) {
    const body = pieces.get(key) ?? MISSING_BODY;
    code.push(spellNumber(body.length), body);
  }
  const sizeOf = (lists: ArrayLike<number>[]): number => lists.reduce((size, { length }) => size + length, 0);
  const lists = [pieces.get(0)!, [CODE_SECTION], spellNumber(sizeOf(code)), ...code];
  const bytes = new Uint8Array(sizeOf(lists));
  let at = 0;
  for (const list of lists) {
    bytes.set(list, at);
    at += list.length;
  }
  return bytes;
}
