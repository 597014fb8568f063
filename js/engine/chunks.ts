// Reads the chunks that scripts/build/embed.mjs writes, and joins them into a wasm module.
//
// A chunk is a count and then that many pieces, each a key, a length and that many bytes. Numbers are LEB128, and a key
// is stored as its distance from the key before. A key below the number of functions holds that function's body. The
// keys that follow are those of `Key`, counted from the number of functions.
import { Key, Stream, walkBody } from './streams';

/** The text of each stream. */
export type Chunk = readonly (string | [string])[];

/** What is known of a whole module: the commonest bytes of each stream, and the number of functions. */
export interface Outline {
  readonly alphabets: readonly string[];
  readonly functions: number;
  /** The start of the hash in the wasm file's custom section `sources`. */
  readonly sources: string;
}

type Bytes = ArrayLike<number>;

const enum Section { Export = 7, Code = 10, Data = 11 }

/** No locals, `unreachable`, `end`. Only functions that are missing too could call a missing function. */
const MISSING_BODY = [0, 0, 0x0b];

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

/** The pieces of some chunks. Several pieces may have one key. */
export function readPieces(chunks: readonly Chunk[], { alphabets, functions }: Outline): Bytes[][] {
  const pieces: Bytes[][] = [];
  const streams = alphabets.map((alphabet, stream) => decode(chunks.flatMap((chunk) => chunk[stream]).join(''), decode(alphabet)));
  const places = streams.map(() => 0);
  let piece: Uint8Array;
  const copyByte = (stream: Stream, at: number): number => (piece[at] = streams[stream][places[stream]++]);
  const readNumber = (): number => {
    const byte = streams[Stream.Indices][places[Stream.Indices]++];
    return byte < 128 ? byte : byte - 128 + 128 * readNumber();
  };
  for (let chunk = 0; chunk < chunks.length; chunk++) {
    for (let left = readNumber(), key = 0; left > 0; left--) {
      key += readNumber();
      piece = new Uint8Array(readNumber());
      (pieces[key] ??= []).push(piece);
      if (key < functions) walkBody(piece.length, copyByte);
      else for (let at = 0; at < piece.length; at++) copyByte(Stream.Data, at);
    }
  }
  return pieces;
}

/** A number below 2^21 as LEB128, always in three bytes. */
function spellNumber(value: number): Bytes {
  return [value | 128, (value >> 7) | 128, value >> 14];
}

function sizeOf(runs: Bytes[]): number {
  return runs.reduce((size, { length }) => size + length, 0);
}

/** A section that lists `count` items, which `runs` hold between them. */
function section(id: Section, runs: Bytes[], count = runs.length): Bytes[] {
  return [[id], spellNumber(3 + sizeOf(runs)), spellNumber(count), ...runs];
}

export function joinModule(pieces: Bytes[][], { functions }: Outline): Uint8Array<ArrayBuffer> {
  const code: Bytes[] = [];
  for (let key = 0; key < functions; key++) {
    const body = pieces[key]?.[0] ?? MISSING_BODY;
    code.push(spellNumber(body.length), body);
  }
  const runs = [
    ...pieces[functions + Key.Head],
    ...section(Section.Export, pieces[functions + Key.Export]),
    ...pieces[functions + Key.Elements],
    ...section(Section.Code, code, functions),
    ...section(Section.Data, pieces[functions + Key.Data]),
  ];
  const bytes = new Uint8Array(sizeOf(runs));
  let at = 0;
  for (const run of runs) {
    bytes.set(run, at);
    at += run.length;
  }
  return bytes;
}
