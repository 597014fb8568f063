// One instance of a wasm module: moving bytes, strings and errors across.
import { codeOf, InbetweenError, SPEED_RULE, TIME_RULE, VALUE_RULE, type Problem } from './errors';
import { Status, type BaseExports, type PlayerExports } from './exports';
import { decode, encode, encodeInto } from './utf8';

/** The engine's limits, each with a pattern for the names of the calls that it applies to. */
const LIMITS: [RegExp, string][] = [
  [/time|seek|step|advance|sample/, TIME_RULE],
  [/speed/, SPEED_RULE],
  [/value|weight|sample|begin|restart|rebase/, VALUE_RULE],
];

export class Engine<Exports extends BaseExports = PlayerExports> {
  readonly wasm: Exports;
  /** Growing the memory detaches these views, so call `sync` after anything that may allocate. */
  u8 = new Uint8Array();
  u32 = new Uint32Array();
  f32 = new Float32Array();
  f64 = new Float64Array();
  /** Where the scratch area's results start in `f64`, and its pose in `f32`. */
  readonly resultsAt: number;
  readonly poseAt: number;

  constructor(wasm: Exports) {
    this.wasm = wasm;
    wasm._initialize?.();
    this.resultsAt = wasm.results() >>> 3;
    this.poseAt = wasm.pose() >>> 2;
    this.sync();
  }

  sync(): this {
    if (this.u8.length === 0) {
      const { buffer } = this.wasm.memory;
      this.u8 = new Uint8Array(buffer);
      this.u32 = new Uint32Array(buffer);
      this.f32 = new Float32Array(buffer);
      this.f64 = new Float64Array(buffer);
    }
    return this;
  }

  /** One of the numbers that the last call left with RESULTS. */
  result(index: number): number {
    return this.sync().f64[this.resultsAt + index];
  }

  results(count: number): number[] {
    const numbers = [];
    for (let i = 0; i < count; i++) numbers.push(this.result(i));
    return numbers;
  }

  /**
   * Throws unless `status` is OK. The message begins with `what`, the call that was refused. If a number was at
   * fault, the message ends with `limit`. By default, that is the engine's limit on each speed, time or value that `what` mentions.
   */
  check(status: Status, what: string, limit?: string): void {
    this.sync();
    if (!status) return;
    limit ??= LIMITS.filter(([names]) => names.test(what)).map(([, rule]) => rule).join('; ');
    const rule = limit && status >= Status.Value && status <= Status.Time ? ` (${limit})` : '';
    throw new InbetweenError(codeOf(status), `${what}: ${this.string(this.wasm.status_message(status))}${rule}`);
  }

  /** The 32-bit field or pointer at an address. Call `sync` first if the memory may have grown. */
  word(address: number): number {
    return this.u32[address >>> 2];
  }

  /** A block of memory, for `wasm.release` to free. */
  allocate(size: number): number {
    const block = size < 2 ** 32 ? this.wasm.allocate(size || 1) >>> 0 : 0;
    this.check(block ? Status.Ok : Status.Memory, 'inbetween');
    return block;
  }

  /** Lends `use` a block of memory. */
  withBlock<T>(size: number, use: (block: number) => T): T {
    const block = this.allocate(size);
    try {
      return use(block);
    } finally {
      this.wasm.release(block);
    }
  }

  /** Writes a text as UTF-8, and gives the address of its end. There must be room for 3 bytes a character. */
  putText(text: string, address: number): number {
    return encodeInto(text, this.u8, address);
  }

  /** Lends `use` the text as UTF-8. */
  withText<T>(text: string, use: (address: number, length: number) => T): T {
    return this.withBlock(3 * text.length, (block) => use(block, this.putText(text, block) - block));
  }

  /** The string at an address. */
  string(address: number): string {
    const { u8 } = this.sync();
    const start = address >>> 0;
    return u8[start] ? decode(u8.subarray(start, u8.indexOf(0, start))) : '';
  }

  /** The text from an export that writes as snprintf does. */
  printed(print: (buffer: number, capacity: number) => number, capacity = 256): string {
    return this.withBlock(capacity, (buffer) => {
      const length = print(buffer, capacity);
      return length < capacity ? this.string(buffer) : this.printed(print, length + 1);
    });
  }

  /** Reads an inb_error about `text`; by default, the last error. Leaves its status and its offset as the first two results. */
  problem(text: string, error = 0): Problem {
    this.wasm.error_describe(error);
    const [, offset, length, line, column, property, message] = this.results(7);
    const bytes = encode(text);
    const [start, end] = [offset, offset + length].map((at) => decode(bytes.subarray(0, at)).length);
    return { message: this.string(message), property: this.string(property), text, start, end, line, column };
  }

  /** Throws the last error, which is about `text`. */
  fail(text = ''): never {
    const problem = this.problem(text);
    throw new InbetweenError(codeOf(this.result(0)), problem.message, problem);
  }
}
