// Packs chunks as text, with the module and the code that unpack them: js/wasm/unpacker.c and js/engine/unpacker.ts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from './files.mjs';
import { MAGIC, section, WasmFile } from './wasm-format.mjs';

const contents = "export { Key } from './js/engine/chunks'; export * from './js/engine/unpacker';";
const [{ text: code }] = buildSync({ stdin: { contents, resolveDir: root }, bundle: true, format: 'esm', write: false }).outputFiles;
const { Key, bytesOf, visitChunks } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
export { Key };

/** From ">" to "~", without "\". They are safe in a string and in a script tag, and gzip stores each of 64 digits in 6 bits. */
const DIGITS = Array.from({ length: 65 }, (_, i) => String.fromCharCode(62 + i)).filter((digit) => digit !== '\\');

/** The unpacker's module, without its custom sections, as two characters from "@" to "O" for each byte. */
export function unpackerText() {
  const { sections } = new WasmFile(readFileSync(join(root, 'js/wasm/unpacker.wasm')));
  const standard = [...sections].flatMap(([id, bytes]) => (typeof id === 'number' ? [section(id, bytes)] : []));
  return Array.from(Buffer.concat([MAGIC, ...standard]), (byte) => String.fromCharCode(64 + (byte >> 4), 64 + (byte & 15))).join('');
}

/**
 * The digits of a number whose places hold sums, which may be larger than a digit.
 * @param {Uint32Array} sums
 */
function spell(sums) {
  let carry = 0;
  const fromLast = [...sums].reverse().map((sum) => {
    const total = sum + carry;
    carry = Math.floor(total / DIGITS.length);
    return DIGITS[total % DIGITS.length];
  });
  return fromLast.reverse().join('');
}

/**
 * The text of each chunk.
 * @param {{ bytes: Uint8Array, parent?: number }[]} chunks Each comes after its parent, which is given by index.
 */
export function pack(chunks) {
  const unpacker = /** @type {any} */ (new WebAssembly.Instance(new WebAssembly.Module(bytesOf(unpackerText()))).exports);
  const { buffer } = unpacker.memory;
  /** @type {any[][]} */
  const nodes = [];
  for (const { parent } of chunks) nodes.push(['', nodes[parent ?? -1]]);
  visitChunks(unpacker, nodes, (/** @type {any[]} */ node) => {
    const { bytes } = chunks[nodes.indexOf(node)];
    // Bytes that cannot be predicted take more digits than there are bytes.
    if (2 * bytes.length > unpacker.text() - unpacker.bytes()) throw new Error('a chunk is too large: raise MOST_BYTES in js/wasm/unpacker.c');
    new Uint8Array(buffer).set(bytes, unpacker.bytes());
    const sums = new Uint32Array(buffer, unpacker.digit_sums(), unpacker.run(1));
    node[0] = spell(sums);
    sums.fill(0);
  });
  return nodes.map(([text]) => text);
}
