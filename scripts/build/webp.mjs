// Puts still WebP pictures into one animated WebP. Their pixels stay as they were compressed.

/** Whole numbers of `size` bytes each, low byte first. @type {(size: number, ...values: number[]) => Buffer} */
function numbers(size, ...values) {
  const bytes = Buffer.alloc(size * values.length);
  values.forEach((value, index) => bytes.writeUIntLE(value, size * index, size));
  return bytes;
}

/** @type {(name: string, ...parts: Buffer[]) => Buffer} */
function chunk(name, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(name), numbers(4, body.length), body, Buffer.alloc(body.length % 2)]);
}

/** The chunk that has the pixels, which may follow a colour profile. @param {Buffer} still */
function pixelsOf(still) {
  for (let at = 12; at < still.length;) {
    const size = still.readUInt32LE(at + 4);
    if (still.toString('latin1', at, at + 4) === 'VP8 ') return chunk('VP8 ', still.subarray(at + 8, at + 8 + size));
    at += 8 + size + (size % 2);
  }
  throw new Error('a frame is not a lossy WebP');
}

const ANIMATED = 2;
const NO_BLENDING = 2;
const FOR_EVER = 0;

/** Each frame shows for `duration` ms. @type {(stills: Buffer[], shape: { width: number, height: number, duration: number }) => Buffer} */
export function joinFrames(stills, { width, height, duration }) {
  const size = numbers(3, width - 1, height - 1);
  const frames = stills.map((still) => chunk('ANMF', numbers(3, 0, 0), size, numbers(3, duration), numbers(1, NO_BLENDING), pixelsOf(still)));
  return chunk('RIFF', Buffer.from('WEBP'), chunk('VP8X', numbers(4, ANIMATED), size), chunk('ANIM', numbers(4, 0), numbers(2, FOR_EVER)), ...frames);
}
