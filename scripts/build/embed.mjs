// An esbuild plugin: `import unpack from './x.wasm'` gives a function for its bytes, which are held in the bundle as ASCII.
//
// Base64 spells the same bytes three ways, by their position, and that hides repeats from gzip.
// Here a byte has one spelling: one character for the 88 commonest, and two for the others.
import { readFile } from 'node:fs/promises';

// Digits are the 90 characters from "#" to "~", but for "<" (safe inside <script>) and "\".
const DIGITS = Array.from({ length: 92 }, (_, i) => String.fromCharCode(35 + i))
  .filter((digit) => !'<\\'.includes(digit))
  .join('');

/**
 * The first 256 numbers are the byte values, commonest first. The rest are places in that list.
 * @param {Uint8Array} bytes
 */
export function encode(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const numbers = [...byRank, ...bytes.map((byte) => byRank.indexOf(byte))];
  return numbers.map((n) => (n < 88 ? '' : DIGITS[87 + Math.floor(n / 88)]) + DIGITS[n % 88]).join('');
}

/**
 * Its own source is copied into the bundle, so it refers to nothing outside itself.
 * @param {string} text
 */
export function decode(text) {
  const numbers = new Uint8Array(text.length);
  let count = 0;
  for (let i = 0, carry = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const digit = code - (code > 92 ? 37 : code > 60 ? 36 : 35);
    if (digit < 88) numbers[count] = count < 256 ? carry + digit : numbers[carry + digit];
    if (digit < 88) count++;
    carry = digit < 88 ? 0 : (digit - 87) * 88;
  }
  return numbers.slice(256, count);
}

/** @type {import('esbuild').Plugin} */
export const embedWasm = {
  name: 'embed-wasm',
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({
      contents: `export default () => (${decode})("${encode(await readFile(path))}");`,
    }));
  },
};
