// One instance of a wasm module: moving bytes, strings and errors across.
import { codeOf, InbetweenError, SPEED_RULE, TIME_RULE, VALUE_RULE, type Problem } from './errors';
import { Status, type BaseExports, type PlayerExports } from './exports';

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder('utf-8', { ignoreBOM: true });

const FEW_NUMBERS = 256;

/** INB_MAX_TIME, INB_MAX_SPEED and INB_MAX_VALUE, by the calls that they limit. */
const LIMITS: [RegExp, string][] = [
  [/time|seek|step|advance|sample/, TIME_RULE],
  [/speed/, SPEED_RULE],
  [/value|weight|sample|begin|restart|rebase/, VALUE_RULE],
];

export class Engine<Exports extends BaseExports = PlayerExports> {
  readonly wasm: Exports;
  /** Growing the memory detaches these, so call `sync` after anything that may allocate. */
  u8 = new Uint8Array();
  u32 = new Uint32Array();
  f32 = new Float32Array();
  f64 = new Float64Array();
  /** Where the scratch area's results start in `f64`, and its pose in `f32`. */
  readonly resultsAt: number;
  readonly poseAt: number;
  /** The blocks of `putNumbers`: one that is kept, and one for a long list. */
  private few = 0;
  private many = 0;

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
   * fault, it ends with `limit`, which by default is that of each speed, time or value that `what` mentions.
   */
  check(status: Status, what: string, limit?: string): void {
    this.sync();
    if (!status) return;
    limit ??= LIMITS.filter(([names]) => names.test(what)).map(([, rule]) => rule).join('; ');
    const rule = limit && status >= Status.Value && status <= Status.Time ? ` (${limit})` : '';
    throw new InbetweenError(codeOf(status), `${what}: ${this.string(this.wasm.status_message(status))}${rule}`);
  }

  /** Copies numbers to a block with room for 1.5 times as many after them, which lasts until `dropNumbers`. */
  putNumbers(numbers: readonly number[]): number {
    const { length } = numbers;
    const block = length <= FEW_NUMBERS ? (this.few ||= this.allocate(20 * FEW_NUMBERS)) : (this.many = this.allocate(20 * length));
    const { f64 } = this.sync();
    for (let i = 0, at = block >>> 3; i < length; i++) f64[at + i] = numbers[i];
    return block;
  }

  dropNumbers(): void {
    if (this.many) this.wasm.release(this.many);
    this.many = 0;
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

  /** Lends `use` the text as UTF-8. */
  withText<T>(text: string, use: (address: number, length: number) => T): T {
    const room = text.length * 3;
    return this.withBlock(room, (block) =>
      use(block, encoder.encodeInto(text, this.u8.subarray(block, block + room)).written));
  }

  /** The string at an address. */
  string(address: number): string {
    const { u8 } = this.sync();
    const start = address >>> 0;
    return u8[start] ? decoder.decode(u8.subarray(start, u8.indexOf(0, start))) : '';
  }

  /** What a function that writes as snprintf does has to say. */
  printed(print: (buffer: number, capacity: number) => number, capacity = 256): string {
    return this.withBlock(capacity, (buffer) => {
      const length = print(buffer, capacity);
      return length < capacity ? this.string(buffer) : this.printed(print, length + 1);
    });
  }

  /** One of a list of inb_errors about `text`; by default, the error in the scratch area. */
  problem(text: string, list = 0, index = 0): Problem {
    this.wasm.error_describe(list, index);
    const [, offset, length, line, column, property, message] = this.results(7);
    const bytes = encoder.encode(text);
    const [start, end] = [offset, offset + length].map((at) => decoder.decode(bytes.subarray(0, at)).length);
    return { message: this.string(message), property: this.string(property), text, start, end, line, column };
  }

  /** Throws the error in the scratch area. */
  fail(text = ''): never {
    const problem = this.problem(text);
    throw new InbetweenError(codeOf(this.result(0)), problem.message, problem);
  }
}
