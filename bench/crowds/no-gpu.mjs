// Leaves the GPU's own work out of a real WebGL context. A draw is only counted. An upload is counted and copied once, as
// a browser copies it to the GPU's process.

export function withoutGpu(gl) {
  const counts = { bytes: 0, vertices: 0 };
  const staging = new Uint8Array(2 ** 27);
  const store = new Map();
  function upload({ buffer, byteOffset }, first, length) {
    staging.set(new Uint8Array(buffer, byteOffset + first, length), counts.bytes % (staging.length / 2));
    counts.bytes += length;
  }
  Object.assign(gl, {
    clear() {},
    drawElements: (_, count) => void (counts.vertices += count),
    drawElementsInstanced: (_, count, __, ___, instances) => void (counts.vertices += count * instances),
    pixelStorei: (name, value) => void store.set(name, value),
    bufferSubData(_, __, data, first = 0, length = data.length) {
      upload(data, first * data.BYTES_PER_ELEMENT, length * data.BYTES_PER_ELEMENT);
    },
    texSubImage2D(_, __, ___, ____, width, height, format, type, data, first = 0) {
      const texel = data.BYTES_PER_ELEMENT * ({ [gl.RED]: 1, [gl.RG]: 2 }[format] ?? 4);
      const skipped = (store.get(gl.UNPACK_SKIP_ROWS) ?? 0) * (store.get(gl.UNPACK_ROW_LENGTH) ?? 0) + (store.get(gl.UNPACK_SKIP_PIXELS) ?? 0);
      upload(data, first * data.BYTES_PER_ELEMENT + skipped * texel, width * height * texel);
    },
  });
  return counts;
}
