// Copies poses to and from the engine's scratch area.
import type { Value, Vector } from '../engine/definitions';
import type { Engine } from '../engine/engine';
import { InbetweenError } from '../engine/errors';
import { Channel, CHANNELS, Type, WIDTHS, type ChannelName } from '../engine/exports';
import { readValue } from '../engine/spec';
import { plainOf, spell } from '../engine/values';

/**
 * The numbers of each channel that a clip drives. Keyframes drive `value`: a colour is sRGB from 0 to 1,
 * and a boolean 0 or 1. `rotation` is a quaternion, and `offset` is u, v and the same wrapped to 0..1.
 */
export type Pose = { [channel in ChannelName]?: number[] };

/** A target's present pose. A channel that is left out is 0, no rotation, or 1 for scale and tiling. */
export type InitialPose = { value?: Value } & { [channel in Exclude<ChannelName, 'value'>]?: Vector };

const CHANNEL_TYPES = [Type.None, Type.Vec3, Type.Quaternion, Type.Vec3, Type.Vec2, Type.Vec2];

export function widthOf(channel: Channel, valueType: Type): number {
  return channel === Channel.Offset ? 4 : WIDTHS[CHANNEL_TYPES[channel] || valueType];
}

export function channelOf(name: string): Channel {
  const channel = CHANNELS.indexOf(name as ChannelName);
  if (channel < 0) throw new InbetweenError('argument', `"${name}" is not one of ${CHANNELS.join(', ')}`);
  return channel;
}

function numbersOf(engine: Engine, name: string, value: Value, type: Type): number[] {
  const list = Array.isArray(value) || ArrayBuffer.isView(value);
  if (!list) return readValue(engine, spell(plainOf(value, false, false), false, type), type).value;
  const numbers = Array.from(value as ArrayLike<number>);
  // An offset from the engine has four numbers: u and v, and the same wrapped to 0..1.
  if (name === 'offset' && numbers.length === 4) numbers.length = 2;
  if (numbers.length === WIDTHS[type]) return numbers;
  throw new InbetweenError('value', `${name}: expected ${WIDTHS[type]} numbers, not ${numbers.length}`, { property: name });
}

export function writePose(engine: Engine, pose: InitialPose, valueType: Type): void {
  engine.wasm.pose_reset();
  for (const [name, value] of Object.entries(pose)) {
    const channel = channelOf(name);
    const type = CHANNEL_TYPES[channel] || valueType;
    if (value == null || !type) continue;
    const numbers = numbersOf(engine, name, value, type);
    engine.sync().f32.set(numbers, engine.poseAt + 4 * channel);
  }
}

export function readFloats(engine: Engine, at: number, count: number): number[] {
  const { f32 } = engine.sync();
  const numbers = [];
  for (let i = 0; i < count; i++) numbers.push(f32[at + i]);
  return numbers;
}

export function readPose(engine: Engine, channels: readonly ChannelName[], valueType: Type): Pose {
  const pose: Pose = {};
  for (const name of channels) {
    const channel = channelOf(name);
    pose[name] = readFloats(engine, engine.poseAt + 4 * channel, widthOf(channel, valueType));
  }
  return pose;
}
