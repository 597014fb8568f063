// Reads and writes the few sections of the wasm binary format that dividing a module needs.

export const Section = { custom: 0, type: 1, function: 3, table: 4, memory: 5, global: 6, export: 7, element: 9, code: 10, data: 11 };

export class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  /** An unsigned LEB128 number. */
  number() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their length. */
  block() {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  name() {
    return Buffer.from(this.block()).toString();
  }

  /** The constant expression that places an active segment, after the segment's flags. */
  segmentOffset() {
    const [flags, , offset] = [this.number(), this.number(), this.number(), this.number()];
    if (flags !== 0) throw new Error('a wasm segment is passive, so the module cannot be divided');
    return offset;
  }

  /**
   * Items that follow their count.
   * @template Item
   * @param {() => Item} readItem
   */
  list(readItem) {
    return Array.from({ length: this.done ? 0 : this.number() }, readItem);
  }
}

/** @param {number} value */
export function number(value) {
  const bytes = [];
  for (; value >= 128; value >>>= 7) bytes.push((value & 127) | 128);
  return Buffer.from([...bytes, value]);
}

/** @param {Uint8Array | string} contents */
export function block(contents) {
  const bytes = Buffer.from(contents);
  return Buffer.concat([number(bytes.length), bytes]);
}

/** @param {Uint8Array[]} items */
export function list(items) {
  return Buffer.concat([number(items.length), ...items]);
}

/**
 * @param {number} id
 * @param {Uint8Array} contents
 */
export function section(id, contents) {
  return Buffer.concat([number(id), block(contents)]);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function customSection(name, text) {
  return section(Section.custom, Buffer.concat([block(name), Buffer.from(text)]));
}

/** @typedef {{ name: string, kind: number, index: number }} Export */

/** @param {Export} entry */
export function exportEntry({ name, kind, index }) {
  return Buffer.concat([block(name), number(kind), number(index)]);
}

/**
 * An active segment. Its address is a signed LEB128 number, here always in four bytes.
 * @param {number} address
 * @param {Uint8Array} bytes
 */
export function dataSegment(address, bytes) {
  const [i32Const, end] = [0x41, 0x0b];
  const digits = [address | 128, (address >> 7) | 128, (address >> 14) | 128, address >> 21];
  return Buffer.concat([Buffer.from([0, i32Const, ...digits, end]), block(bytes)]);
}

export const MAGIC = Buffer.from([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

export class WasmFile {
  /** @type {Map<number | string, Uint8Array>} The contents of each section, by its id or, if it is custom, by its name. */
  sections = new Map();

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const reader = new Reader(bytes.subarray(MAGIC.length));
    while (!reader.done) {
      const id = reader.number();
      const contents = new Reader(reader.block());
      this.sections.set(id === Section.custom ? contents.name() : id, contents.bytes.subarray(contents.at));
    }
  }

  /** @param {number | string} key */
  reader(key) {
    return new Reader(this.sections.get(key) ?? new Uint8Array());
  }

  /** @param {string} name */
  customText(name) {
    return Buffer.from(this.reader(name).bytes).toString();
  }

  /** @returns {Export[]} */
  exports() {
    const reader = this.reader(Section.export);
    return reader.list(() => ({ name: reader.name(), kind: reader.number(), index: reader.number() }));
  }

  /** The index of the function in each slot of the table, from slot 1. */
  tableFunctions() {
    const reader = this.reader(Section.element);
    const segments = reader.list(() => ({ offset: reader.segmentOffset(), functions: reader.list(() => reader.number()) }));
    return segments.flatMap(({ functions }) => functions);
  }

  bodies() {
    const reader = this.reader(Section.code);
    return reader.list(() => reader.block());
  }

  /** The memory's first contents, from address 0 to the last byte of data. */
  memoryImage() {
    const reader = this.reader(Section.data);
    const segments = reader.list(() => ({ address: reader.segmentOffset(), bytes: reader.block() }));
    const image = new Uint8Array(Math.max(0, ...segments.map(({ address, bytes }) => address + bytes.length)));
    for (const { address, bytes } of segments) image.set(bytes, address);
    return image;
  }

  /** The name of each function, by its index. */
  functionNames() {
    const subsections = this.reader('name');
    while (subsections.number() !== 1) subsections.block();
    const reader = new Reader(subsections.block());
    return new Map(reader.list(() => /** @type {const} */ ([reader.number(), reader.name()])));
  }
}
