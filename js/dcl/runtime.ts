// Moves bytes between a transport and the C runtime.
import { codeOf, InbetweenError } from '../engine/errors';
import { Channel, Status } from '../engine/exports';
import { dclEngine } from './engine';
import type {
  EntityTexture, EntityTransform, EntityTweenState, MessageProblem, Quaternion, TweenRuntime,
  TweenRuntimeOptions, TweenTransport,
} from './types';

export class Runtime implements TweenRuntime {
  private readonly engine = dclEngine();
  private readonly onProblem: (problem: MessageProblem) => void;
  private address: number;

  readonly transport: TweenTransport = {
    // The SDK gives a renderer the messages of synchronised entities under their local ids.
    type: 'renderer',
    filter: () => true,
    send: async (messages) => {
      if (this.address) this.receive(Array.isArray(messages) ? messages : [messages]);
    },
  };

  constructor({ time, sequences, ignoreContinuousEasing, onProblem }: Required<TweenRuntimeOptions>) {
    const { engine } = this;
    engine.check(engine.wasm.dcl_create(time, sequences === 'sdk', ignoreContinuousEasing), 'createTweenRuntime');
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

  transform(entity: number): EntityTransform {
    const [parent] = this.describe(entity);
    const [position, scale] = [Channel.Position, Channel.Scale].map((channel) => {
      const { x, y, z } = this.channel(channel);
      return { x, y, z };
    });
    return { position, rotation: this.channel(Channel.Rotation), scale, parent };
  }

  texture(entity: number, { wrap = false } = {}): EntityTexture {
    this.describe(entity);
    const { x, y, z, w } = this.channel(Channel.Offset);
    const tiling = this.channel(Channel.Tiling);
    return { offset: wrap ? { x: z, y: w } : { x, y }, tiling: { x: tiling.x, y: tiling.y } };
  }

  state(entity: number): EntityTweenState | null {
    const [, state, currentTime, step] = this.describe(entity);
    return state < 0 ? null : { state, currentTime, step };
  }

  dispose(): void {
    this.engine.wasm.dcl_destroy(this.address);
    this.address = 0;
  }

  private live(): number {
    if (!this.address) throw new InbetweenError('handle', 'the tween runtime has been disposed of');
    return this.address;
  }

  /** Leaves the entity's pose for `channel` to read. */
  private describe(entity: number): number[] {
    this.engine.wasm.dcl_describe(this.live(), entity);
    return this.engine.results(4);
  }

  private channel(channel: Channel): Quaternion {
    const { f32, poseAt } = this.engine;
    const at = poseAt + 4 * channel;
    return { x: f32[at], y: f32[at + 1], z: f32[at + 2], w: f32[at + 3] };
  }

  private receive(chunks: Uint8Array[]): void {
    const { engine } = this;
    if (!chunks.every((chunk) => ArrayBuffer.isView(chunk) && chunk.BYTES_PER_ELEMENT === 1)) {
      throw new InbetweenError('argument', 'send: expected a Uint8Array, or an array of them');
    }
    const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    const status: Status = engine.withBlock(length, (block) => {
      let at = block;
      for (const chunk of chunks) {
        engine.u8.set(chunk, at);
        at += chunk.length;
      }
      return engine.wasm.dcl_receive(this.address, block, length);
    });
    // All are read first, since a listener may use the runtime.
    const problems = Array.from({ length: engine.result(0) }, (_, index) => this.problem(index));
    // The SDK must see ACTIVE at its next update, whether or not a step comes between.
    this.deliver();
    for (const problem of problems) this.onProblem(problem);
    if (status === Status.Memory) engine.check(status, 'send');
  }

  private problem(index: number): MessageProblem {
    this.engine.wasm.dcl_problem(this.address, index);
    const [status, entity, component, offset, message] = this.engine.results(5);
    return { code: codeOf(status), entity, component, offset, message: this.engine.string(message) };
  }

  /** With nobody listening, the messages wait. */
  private deliver(): void {
    const { engine, transport } = this;
    if (!transport.onmessage) return;
    engine.check(engine.wasm.dcl_flush(this.address), 'flush');
    const [start, length] = engine.results(2);
    // A copy, as the SDK holds on to the bytes until its next update.
    if (length > 0) transport.onmessage(engine.u8.slice(start, start + length));
  }
}
