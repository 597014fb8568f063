// UTF-8, without TextEncoder and TextDecoder, which Jest's jsdom and some embedded engines lack.

const REPLACEMENT = 0xfffd;

/** Writes a text at `at`, and gives the index of its end. There must be room for 3 bytes a character. */
export function encodeInto(text: string, bytes: Uint8Array, at: number): number {
  for (let i = 0; i < text.length; i++) {
    let code = text.charCodeAt(i);
    if (code < 0x80) {
      bytes[at++] = code;
      continue;
    }
    code = text.codePointAt(i)!;
    if (code > 0xffff) i++;
    else if (code >> 11 === 0x1b) code = REPLACEMENT;
    let following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes[at++] = (0xff80 >> following) | (code >> (6 * following));
    while (following-- > 0) bytes[at++] = 0x80 | ((code >> (6 * following)) & 0x3f);
  }
  return at;
}

export function encode(text: string): Uint8Array {
  const bytes = new Uint8Array(3 * text.length);
  return bytes.subarray(0, encodeInto(text, bytes, 0));
}

/** A stray byte, or a character that is cut short, becomes U+FFFD. */
export function decode(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; ) {
    const codes = [];
    // A call takes only so many arguments.
    while (at < bytes.length && codes.length < 4096) {
      let code = bytes[at++];
      if (code >= 0x80) {
        let following = code < 0xc2 || code > 0xf4 ? -1 : code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
        code &= 0x3f >> following;
        for (; following > 0 && bytes[at] >> 6 === 2; following--) code = (code << 6) | (bytes[at++] & 0x3f);
        if (following || code > 0x10ffff) code = REPLACEMENT;
      }
      codes.push(code);
    }
    text += String.fromCodePoint(...codes);
  }
  return text;
}
