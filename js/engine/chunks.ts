// Reads the chunks that scripts/build/embed.mjs writes, and joins them into a wasm module.
//
// A chunk unpacks to pieces, and then a zero. A piece is a header, a key and its bytes. The header is twice the number
// of bytes, and 1 more for code. A key is stored as its distance from the key before, and both numbers are LEB128. A key
// below the number of functions holds that function's body. The keys that follow are those of `Key`.
import { unpack, visitChunks, type Chunk, type Unpacker } from './unpacker';

/** The pieces that are not code: the sections before the exports, one export, the element section, one data segment. */
export const enum Key { Head, Export, Elements, Data }

type Bytes = ArrayLike<number>;

const enum Section { Export = 7, Code = 10, Data = 11 }

/** No locals, `unreachable`, `end`. Only functions that are missing too could call a missing function. */
const MISSING_BODY = [0, 0, 0x0b];

/** The pieces of some chunks. Several pieces may have one key. */
export function readPieces(unpacker: Unpacker, chunks: readonly Chunk[]): Bytes[][] {
  const pieces: Bytes[][] = [];
  visitChunks(unpacker, chunks, (chunk) => {
    const bytes = unpack(unpacker, chunk);
    let at = 0;
    const readNumber = (): number => {
      const byte = bytes[at++];
      return byte < 128 ? byte : byte - 128 + 128 * readNumber();
    };
    for (let key = 0, length; (length = readNumber() >> 1); at += length) {
      key += readNumber();
      (pieces[key] ??= []).push(bytes.slice(at, at + length));
    }
  });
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

export function joinModule(pieces: Bytes[][], functions: number): Uint8Array<ArrayBuffer> {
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
