// A chunk's bytes are sorted into streams by what they mean, because gzip packs like bytes better when they are together.
// scripts/build/embed.mjs sorts the bytes with this code, and chunks.ts reads them back with it.

export const enum Stream { Opcodes, Locals, Integers, Indices, Floats, Data }

/** The pieces that are not code: the sections before the exports, one export, the element section, one data segment. */
export const enum Key { Head, Export, Elements, Data }

const SIMD_PREFIX = 0xfd;
/** Added to the opcode that follows the prefix. */
const SIMD = 256;

/** The stream of each operand of an instruction, and of each byte of a float. Rare operands stay with the opcodes. */
function operandsOf(opcode: number): Stream[] {
  const within = (first: number, last: number): boolean => opcode >= first && opcode <= last;
  const floatBytes = (count: number): Stream[] => Array<Stream>(count).fill(Stream.Floats);
  // Loads and stores: an alignment and an offset.
  if (within(0x28, 0x3e) || within(SIMD, SIMD + 11) || within(SIMD + 84, SIMD + 93)) return [Stream.Opcodes, Stream.Integers];
  if (within(0x0c, 0x0d)) return [Stream.Opcodes]; // br, br_if
  if (opcode === 0x10) return [Stream.Indices]; // call
  if (within(0x20, 0x22)) return [Stream.Locals]; // local.get, local.set, local.tee
  if (within(0x41, 0x42)) return [Stream.Integers]; // i32.const, i64.const
  if (within(0x43, 0x44)) return floatBytes(4 * (opcode - 0x42)); // f32.const, f64.const
  return floatBytes(within(SIMD + 12, SIMD + 13) ? 16 : 0); // v128.const, i8x16.shuffle
}

const operandsByOpcode: Stream[][] = [];

/**
 * Goes through the bytes of a function's body. `transfer` moves one byte to or from a stream, and gives that byte.
 * Each choice depends only on the bytes before, so a byte that is mistaken for an opcode costs space and nothing else.
 */
export function walkBody(length: number, transfer: (stream: Stream, at: number) => number): void {
  for (let at = 0; at < length;) {
    let opcode = transfer(Stream.Opcodes, at++);
    if (opcode === SIMD_PREFIX && at < length) opcode = SIMD + transfer(Stream.Opcodes, at++);
    const operands = (operandsByOpcode[opcode] ??= operandsOf(opcode));
    for (let operand = 0; operand < operands.length && at < length;) {
      const stream = operands[operand];
      // A byte from 128 up means that a LEB128 number goes on.
      if (transfer(stream, at++) < 128 || stream === Stream.Floats) operand++;
    }
  }
}
