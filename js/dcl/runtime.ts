// Moves bytes between a transport and the C runtime.
import { codeOf, InbetweenError } from '../engine/errors';
import { Channel, Status } from '../engine/exports';
import { dclEngine } from './engine';
import { Model } from './model';
import type {
  EntityAnimation, EntityTexture, EntityTransform, EntityTweenState, MessageProblem, ModelBytes, ModelClips,
  ModelOptions, Placement, PlaceOptions, TimeOptions, TweenRuntime, TweenRuntimeOptions, TweenTransport,
} from './types';

const SPACES = ['local', 'world'];

/** The time to pass to a C query. NaN means now, so an invalid time becomes Infinity, which C refuses. */
function queryTime({ time }: TimeOptions): number {
  return time === undefined ? NaN : typeof time === 'number' && time > -Number.MAX_VALUE ? time : Infinity;
}

export class Runtime implements TweenRuntime {
  private readonly engine = dclEngine();
  private readonly onProblem: (problem: MessageProblem) => void;
  private models = new Map<string, Model>();
  private address: number;

  readonly transport: TweenTransport = {
    // The SDK gives a renderer the messages of synchronised entities under their local ids.
    type: 'renderer',
    filter: () => true,
    send: async (messages) => {
      // Reply at once: the SDK must see ACTIVE in its next update, even if no step comes before that.
      if (this.address) this.receive(messages, 'send', () => this.deliver());
    },
  };

  constructor({ time, history, replyTicks, sequences, ignoreContinuousEasing, onProblem }: Required<TweenRuntimeOptions>) {
    const { engine } = this;
    engine.check(engine.wasm.dcl_create(time, history, replyTicks, sequences === 'sdk', ignoreContinuousEasing), 'createTweenRuntime');
    this.address = engine.result(0);
    this.onProblem = onProblem;
  }

  get time(): number {
    return this.engine.wasm.dcl_time(this.live());
  }

  advance(time: number): void {
    this.engine.check(this.engine.wasm.dcl_advance(this.live(), time), 'advance');
    this.deliver();
  }

  step(delta: number): void {
    this.engine.check(this.engine.wasm.dcl_step(this.live(), delta), 'step');
    this.deliver();
  }

  exchange(messages: Uint8Array | Uint8Array[]): Uint8Array {
    return this.receive(messages, 'exchange', () => this.flush());
  }

  place(entity: number, placement: Placement | null): void {
    const { engine } = this;
    const { position = { x: 0, y: 0, z: 0 }, rotation = { x: 0, y: 0, z: 0, w: 1 } } = placement ?? {};
    const channels = [[position.x, position.y, position.z], [rotation.x, rotation.y, rotation.z, rotation.w], [1, 1, 1]];
    const { f32, poseAt } = engine.sync();
    channels.forEach((value, index) => f32.set(value, poseAt + 4 * (Channel.Position + index)));
    const status = engine.wasm.dcl_place(this.live(), entity === entity >>> 0 ? entity : 0, placement !== null);
    if (status) throw new InbetweenError(codeOf(status), `place: ${engine.problem('').message}`);
    this.deliver();
  }

  joinMessages(): Uint8Array {
    const { engine } = this;
    const length = engine.wasm.dcl_join_messages(this.live(), 0, 0);
    return engine.withBlock(length, (block) => {
      engine.wasm.dcl_join_messages(this.address, block, length);
      return engine.u8.slice(block, block + length);
    });
  }

  transform(entity: number, options: PlaceOptions = {}): EntityTransform {
    const n = this.locate(entity, options);
    return {
      position: { x: n[0], y: n[1], z: n[2] },
      rotation: { x: n[3], y: n[4], z: n[5], w: n[6] },
      scale: { x: n[7], y: n[8], z: n[9] },
      parent: n[26],
    };
  }

  matrix(entity: number, options: PlaceOptions = {}): number[] {
    return this.locate(entity, options).slice(10, 26);
  }

  texture(entity: number, { wrap = false } = {}): EntityTexture {
    this.describe(entity);
    const { f32, poseAt } = this.engine;
    const pair = (at: number) => ({ x: f32[poseAt + at], y: f32[poseAt + at + 1] });
    return { offset: pair(4 * Channel.Offset + (wrap ? 2 : 0)), tiling: pair(4 * Channel.Tiling) };
  }

  state(entity: number): EntityTweenState | null {
    const [state, currentTime, step, mirrored] = this.describe(entity);
    return state < 0 ? null : { state, currentTime, step, mirrored: mirrored > 0 };
  }

  entities(): number[] {
    const { engine } = this;
    const count = engine.wasm.dcl_entities(this.live(), 0, 0);
    return engine.withBlock(4 * count, (ids) => this.list(ids, engine.wasm.dcl_entities(this.address, ids, count)));
  }

  has(entity: number, options: TimeOptions = {}): boolean {
    return this.locate(entity, { time: options.time })[27] > 0;
  }

  changes(): number[] {
    const { engine } = this;
    engine.wasm.dcl_take_changes(this.live());
    return this.list(engine.result(0), engine.result(1));
  }

  source(entity: number): string | null {
    return this.sourceAt(entity, NaN);
  }

  setModel(src: string, given: ModelBytes | ModelClips | null, options: ModelOptions = {}): void {
    const address = this.live();
    const old = this.models.get(src);
    if (given === null) {
      old?.removeFrom(address);
      this.models.delete(src);
    } else {
      this.models.set(src, new Model(this.engine, address, src, given, options));
    }
    old?.release();
  }

  animations(entity: number, options: TimeOptions = {}): EntityAnimation[] {
    const { engine } = this;
    engine.check(engine.wasm.dcl_animations(this.live(), entity, queryTime(options)), 'animations');
    return Array.from({ length: engine.result(0) }, (_, index) => {
      engine.wasm.dcl_animation(index);
      const [clip, time, duration, weight, speed, playing, loop] = engine.results(7);
      return {
        clip: engine.string(clip), time, duration: duration < 0 ? null : duration, weight, speed, playing: playing > 0, loop: loop > 0,
      };
    });
  }

  copyFrom(other: TweenRuntime): void {
    if (!(other instanceof Runtime)) throw new InbetweenError('argument', 'copyFrom: expected a runtime from this createTweenRuntime');
    this.engine.check(this.engine.wasm.dcl_copy(this.live(), other.live()), 'copyFrom');
    this.holdModels(other.models);
  }

  dispose(): void {
    this.engine.wasm.dcl_destroy(this.address);
    this.address = 0;
    this.holdModels([]);
  }

  private holdModels(models: Iterable<[string, Model]>): void {
    const former = this.models;
    this.models = new Map(models);
    for (const model of this.models.values()) model.retain();
    for (const model of former.values()) model.release();
  }

  private live(): number {
    if (!this.address) throw new InbetweenError('handle', 'the tween runtime has been disposed of');
    return this.address;
  }

  /** Also leaves the entity's pose in the scratch area. */
  private describe(entity: number): number[] {
    this.engine.wasm.dcl_describe(this.live(), entity);
    return this.engine.results(4);
  }

  /** Gives the fields of an inb_dcl_location. */
  private locate(entity: number, options: PlaceOptions): number[] {
    const { engine } = this;
    const { space = 'local', node } = options;
    if (!SPACES.includes(space)) throw new InbetweenError('value', `space: expected 'local' or 'world', not ${JSON.stringify(space)}`);
    const [code, time] = [SPACES.indexOf(space), queryTime(options)];
    const status = node === undefined
      ? engine.wasm.dcl_locate(this.live(), entity, code, time)
      : engine.wasm.dcl_locate_node(this.live(), entity, this.findNode(entity, node, time), code, time);
    if (status) throw new InbetweenError(codeOf(status), `entity ${entity}: ${engine.problem('').message}`);
    return engine.results(28);
  }

  private sourceAt(entity: number, time: number): string | null {
    const source = this.engine.wasm.dcl_model_source(this.live(), entity, time);
    return source ? this.engine.string(source) : null;
  }

  private findNode(entity: number, node: string | number, time: number): number {
    const src = this.sourceAt(entity, time);
    const nodes = src === null ? undefined : this.models.get(src)?.nodes;
    if (!nodes?.length) {
      const cause = src === null ? 'it has no GltfContainer' : `setModel has not been given the bytes of ${JSON.stringify(src)}`;
      throw new InbetweenError('handle', `entity ${entity}: ${cause}`);
    }
    const index = typeof node === 'number' ? node : nodes.indexOf(node);
    if (index in nodes) return index;
    const some = nodes.filter(Boolean).slice(0, 20).join(', ');
    throw new InbetweenError('value', `entity ${entity}: ${src} has no node ${JSON.stringify(node)}; its ${nodes.length} include ${some}`);
  }

  private list(address: number, count: number): number[] {
    return Array.from(this.engine.sync().u32.subarray(address / 4, address / 4 + count));
  }

  /** Reads the problems and calls `reply` before calling any listener, because a listener may use the runtime. */
  private receive<T>(messages: Uint8Array | Uint8Array[], call: string, reply: () => T): T {
    const { engine } = this;
    const address = this.live();
    const chunks = Array.isArray(messages) ? messages : [messages];
    if (!chunks.every((chunk) => ArrayBuffer.isView(chunk) && chunk.BYTES_PER_ELEMENT === 1)) {
      throw new InbetweenError('argument', `${call}: expected a Uint8Array, or an array of them`);
    }
    const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    const status: Status = engine.withBlock(length, (block) => {
      let at = block;
      for (const chunk of chunks) {
        engine.u8.set(chunk, at);
        at += chunk.length;
      }
      return engine.wasm.dcl_receive(address, block, length);
    });
    const problems = Array.from({ length: engine.result(0) }, (_, index) => this.problem(index));
    const result = reply();
    for (const [refused, problem] of problems) {
      if (refused) this.onProblem(problem);
      else console.warn(`inbetween: entity ${problem.entity}: ${problem.message}`);
    }
    if (status === Status.Memory) engine.check(status, call);
    return result;
  }

  private problem(index: number): [Status, MessageProblem] {
    this.engine.wasm.dcl_problem(this.address, index);
    const [status, entity, component, offset, message] = this.engine.results(5);
    return [status, { code: codeOf(status), entity, component, offset, message: this.engine.string(message) }];
  }

  /** Returns a copy of the outgoing messages, because the SDK keeps the bytes until its next update. */
  private flush(): Uint8Array {
    const { engine } = this;
    engine.check(engine.wasm.dcl_flush(this.address), 'flush');
    const [start, length] = engine.results(2);
    return engine.u8.slice(start, start + length);
  }

  /** Sends the outgoing messages. They stay queued until the transport has an `onmessage`. */
  private deliver(): void {
    const { transport } = this;
    if (!transport.onmessage) return;
    const bytes = this.flush();
    if (bytes.length > 0) transport.onmessage(bytes);
  }
}
