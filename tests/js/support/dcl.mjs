// A real @dcl/ecs scene joined to the runtime, and the SDK's own writers for tests on bytes alone.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { createTweenRuntime } from 'inbetween/dcl';

const require = createRequire(import.meta.url);
export const ecs = require('@dcl/ecs/dist-cjs');
const { ReadWriteByteBuffer } = require('@dcl/ecs/dist-cjs/serialization/ByteBuffer');

export const { Mode } = ecs.Tween;
export const [ACTIVE, COMPLETED, PAUSED] = [0, 1, 2];
export const [RESTART, YOYO] = [0, 1];
export const FRAME = 1000 / 30;

export const vector = (x, y, z) => (z === undefined ? { x, y } : { x, y, z });
export const IDENTITY = { x: 0, y: 0, z: 0, w: 1 };

export function turn(degrees, x = 0, y = 1, z = 0) {
  const sine = Math.sin((degrees * Math.PI) / 360) / Math.hypot(x, y, z);
  return { x: x * sine, y: y * sine, z: z * sine, w: Math.cos((degrees * Math.PI) / 360) };
}

export function degreesBetween(a, b) {
  const [apart, together] = [-1, 1].map((sign) => Math.hypot(...[...'xyzw'].map((part) => a[part] + sign * b[part])));
  return (4 * Math.atan2(Math.min(apart, together), Math.max(apart, together)) * 180) / Math.PI;
}

export function assertAt(actual, expected, tolerance = 1e-4) {
  const distance = Math.hypot(...Object.values(actual).map((part, i) => part - expected[i]));
  assert.ok(distance <= tolerance, `${JSON.stringify(actual)} is ${distance} from ${expected}`);
}

export function assertTurn(actual, expected, degrees = 1e-3) {
  const apart = degreesBetween(actual, expected);
  assert.ok(apart <= degrees, `${JSON.stringify(actual)} is ${apart} degrees from ${JSON.stringify(expected)}`);
}

const tween = (mode, duration, rest) => ({ mode, duration, easingFunction: 0, ...rest });

// Tweens along x, or about y.
export const move = (from, to, duration, rest) =>
  tween(Mode.Move({ start: vector(from, 0, 0), end: vector(to, 0, 0) }), duration, rest);
export const rotate = (from, to, duration) => tween(Mode.Rotate({ start: turn(from), end: turn(to) }), duration);
export const grow = (from, to, duration, rest) =>
  tween(Mode.Scale({ start: vector(from, from, from), end: vector(to, to, to) }), duration, rest);
export const drift = (speed, duration = 0, rest = {}) =>
  tween(Mode.MoveContinuous({ direction: vector(1, 0, 0), speed }), duration, rest);
export const spin = (speed, duration = 0, direction = turn(90)) =>
  tween(Mode.RotateContinuous({ direction, speed }), duration);
export const scroll = (speed, duration = 0, movementType = undefined) =>
  tween(Mode.TextureMoveContinuous({ direction: vector(0, 1), speed, movementType }), duration);

let engines = 0;

/** Passes each tick's bytes on `ticks` ticks later. */
function delay(ticks) {
  const waiting = Array.from({ length: ticks }, () => new Uint8Array());
  return (bytes) => (waiting.push(Uint8Array.from(bytes)), waiting.shift());
}

/** As the SDK's own renderer transport, where the reply is the result of the send. */
function joinByExchange(engine, exchange) {
  const transport = { type: 'renderer', filter: () => true, send: async (bytes) => transport.onmessage(await exchange(bytes)) };
  engine.addTransport(transport);
}

/** The ways to join a scene to a runtime. `behind` is how many ticks the scene sees a frame late. */
export const WIRINGS = {
  'by addTransport': {
    behind: 0,
    join(engine, runtime, sent, lag) {
      const relay = { ...runtime.transport, send: (bytes) => runtime.transport.send(sent(bytes)) };
      engine.addTransport(lag ? relay : runtime.transport);
      if (lag) runtime.transport.onmessage = relay.onmessage;
    },
  },
  'by exchange': { behind: 1, join: (engine, runtime, sent) => joinByExchange(engine, (bytes) => runtime.exchange(sent(bytes))) },
  'by a transport whose messages wait for the send': {
    behind: 1,
    join(engine, runtime, sent) {
      const heard = [];
      runtime.transport.onmessage = (bytes) => heard.push(bytes);
      joinByExchange(engine, async (bytes) => (await runtime.transport.send(sent(bytes)), Buffer.concat(heard.splice(0))));
    },
  },
  ...Object.fromEntries([1, 4].map((ticks) => [`by exchange, with replies ${ticks} ticks late`, {
    behind: 1 + ticks,
    join(engine, runtime, sent) {
      const late = delay(ticks);
      joinByExchange(engine, (bytes) => late(runtime.exchange(sent(bytes))));
    },
  }])),
};

const DIRECT = WIRINGS['by addTransport'];
let wiring = DIRECT;

/** Runs a test once for each wiring, which every scene that it makes then has. */
export function sceneTest(name, body) {
  for (const [way, chosen] of Object.entries(WIRINGS)) {
    test(`${name}, ${way}`, (t) => {
      wiring = chosen;
      t.after(() => void (wiring = DIRECT));
      return body(t, chosen);
    });
  }
}

/** With `lag`, what the scene sends reaches the runtime that many ticks late, as from a worker. */
export function createScene({ sdkSequences = false, lag = 0, ...options } = {}) {
  globalThis.ENABLE_SDK_TWEEN_SEQUENCE = sdkSequences;
  const engine = ecs.Engine();
  // The SDK keeps one tween system for each id, and makes ids from the time.
  engine._id = ++engines;
  const names = ['Transform', 'Material', 'Tween', 'TweenSequence', 'TweenState', 'Animator', 'GltfContainer'];
  const components = Object.fromEntries(names.map((name) => [name, ecs.components[name](engine)]));
  const tweenSystem = ecs.createTweenSystem(engine);
  const { behind, join } = wiring;
  const lateness = lag + Math.max(behind, 1);
  const replyTicks = lateness > 2 ? lateness : undefined;
  const runtime = createTweenRuntime({ onProblem: ({ message }) => assert.fail(message), replyTicks, ...options });
  join(engine, runtime, delay(lag), lag);
  const edits = [];
  engine.addSystem(() => edits.splice(0).forEach((edit) => edit()));
  const entity = engine.addEntity();

  return {
    ...components, engine, runtime, tweenSystem, entity, behind,
    /** One tick, with `edit` run in a system, where the runtime's messages cannot overwrite it. */
    async tick(edit) {
      if (edit) edits.push(edit);
      await engine.update(0);
    },
    async play(first, sequence, loop) {
      await this.tick(() => {
        components.Tween.createOrReplace(entity, first);
        if (sequence) components.TweenSequence.createOrReplace(entity, { sequence, loop });
      });
    },
    /** Frames of about `frame` ms for `ms` in all, each followed by a tick. The scene may be left behind. */
    async race(ms, frame = FRAME) {
      const [start, count] = [runtime.time, Math.max(1, Math.round(ms / frame))];
      for (let i = 1; i <= count; i++) {
        runtime.advance(start + (ms * i) / count);
        await engine.update(ms / count / 1000);
      }
    },
    /** Ticks with the clock held, until the scene has heard all that it has been told. */
    async catchUp() {
      for (let i = 0; i < behind; i++) await engine.update(0);
    },
    async run(ms, frame) {
      await this.race(ms, frame);
      await this.catchUp();
    },
    get position() { return components.Transform.get(entity).position; },
    get rotation() { return components.Transform.get(entity).rotation; },
    get scale() { return components.Transform.get(entity).scale; },
    get state() { return components.TweenState.getOrNull(entity)?.state; },
  };
}

function written(write) {
  const buffer = new ReadWriteByteBuffer();
  write(buffer);
  return Buffer.from(buffer.toBinary());
}

export const encode = (name, value) =>
  written((buffer) => ecs[name].schema.serialize(ecs[name].schema.extend?.(value) ?? value, buffer));
export const decode = (name, bytes) => ecs[name].schema.deserialize(new ReadWriteByteBuffer(Uint8Array.from(bytes)));

/** `value` is a component, or its bytes. */
export function put(entity, name, timestamp, value) {
  const data = value instanceof Uint8Array ? value : encode(name, value);
  return written((buffer) => ecs.PutComponentOperation.write(entity, timestamp, ecs[name].componentId, data, buffer));
}

export const remove = (entity, name, timestamp) =>
  written((buffer) => ecs.DeleteComponent.write(entity, ecs[name].componentId, timestamp, buffer));
export const removeEntity = (entity) => written((buffer) => ecs.DeleteEntity.write(entity, buffer));

/** Messages as the SDK reads them. */
export function readMessages(bytes) {
  const [buffer, messages] = [new ReadWriteByteBuffer(bytes), []];
  for (let header; (header = ecs.CrdtMessageProtocol.getHeader(buffer));) {
    messages.push((header.type === 1 ? ecs.PutComponentOperation : ecs.DeleteComponent).read(buffer));
  }
  assert.equal(buffer.remainingBytes(), 0);
  return messages;
}

/** A runtime with no engine. It gathers its problems, and its messages as the SDK reads them. */
export function createBare(options) {
  const [problems, sent] = [[], []];
  const runtime = createTweenRuntime({ sequences: 'native', onProblem: (problem) => problems.push(problem), ...options });
  runtime.transport.onmessage = (bytes) => sent.push(...readMessages(bytes));
  return { runtime, problems, sent, send: (...messages) => runtime.transport.send(Buffer.concat(messages)) };
}
