// Reads the chunks that scripts/build/embed.mjs writes, and joins them into a wasm module.
//
// A chunk is a list of pieces, each a key and then bytes that follow their length. Numbers are LEB128, and a key is
// stored as its distance from the key before. Key 0 holds the sections before the code. The keys from 1 to the number
// of functions hold those functions' bodies. Any higher key is the address of some data.

export type Pieces = Map<number, Uint8Array>;

/** The body of a function that no loaded chunk holds: no locals, a call to the module's import, `unreachable`, `end`. */
const MISSING_BODY = [0, 0x10, 0, 0, 0x0b];
const CODE_SECTION = 10;

/** Digits run from "#" to "~", without "<" and "\". The last two digits add 88 and 176 to the digit that follows. */
export function decode(text: string, alphabet?: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(text.length);
  let count = 0;
  for (let i = 0, carry = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const digit = code - (code > 92 ? 37 : code > 60 ? 36 : 35);
    if (digit < 88) bytes[count++] = alphabet ? alphabet[carry + digit] : carry + digit;
    carry = digit < 88 ? 0 : (digit - 87) * 88;
  }
  return bytes.subarray(0, count);
}

export function readPieces(chunk: Uint8Array, pieces: Pieces): void {
  let at = 0;
  const readNumber = (): number => {
    const byte = chunk[at++];
    return byte < 128 ? byte : byte - 128 + 128 * readNumber();
  };
  for (let key = 0; at < chunk.length;) {
    key += readNumber();
    const length = readNumber();
    pieces.set(key, chunk.subarray(at, at + length));
    at += length;
  }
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
