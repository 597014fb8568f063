// The seam between the engine and what it moves. A host implements it for its own properties.
import { Channel, Type } from '../engine/exports';

/** One whole value, such as a position. */
export interface Target {
  /** A rotation is Euler or Quaternion, and then takes motions of both. */
  readonly type: Type;
  /** Targets with the same two are one value. While motions are on it, the latest given is used. */
  readonly owner: object;
  readonly key: string;
  /** Whether `write` needs the value's second form: see `convert` in inb_motion_def. */
  readonly convert?: boolean;
  /** A rotation's present order of angles, as three.js names them. By default, YXZ. */
  readonly order?: string;

  /**
   * Puts the present value in `floats`, which is full of NaN. What it leaves so is taken to be unchanged.
   * A rotation gives degrees, or with `quaternion` that if it can; it returns true if it did.
   */
  read(floats: Float32Array, quaternion: boolean): boolean | void;
  /**
   * Writes the components whose bits are set. The second form is at 4. All four bits on a rotation mean a
   * quaternion, and on a Vec2 that the same wrapped to 0..1 follows it. `floats` lasts for this call.
   */
  write(floats: Float32Array, components: number, order: string): void;
  /** Whether something other than its motions needs the engine to hold it, so that a paused motion on it must stay open. */
  readonly live?: boolean;
  /** A motion has linked it to the engine; and the last motion has let it go. */
  linked?(link: Link): void;
  unlinked?(link: Link): void;
}

/** A target for as long as the engine has motions on it. */
export interface Link {
  /** Its index in the engine. */
  readonly id: number;
  /** That of each target that it has. */
  readonly key: string;
  target: Target;
  /** The order that the engine has for it. */
  order: string;
  /** Whether a quaternion was last aimed at it. */
  turns: boolean;
  /** Whether a continuous tween has been on it, which goes on from wherever the host puts it. */
  followed: boolean;
  users: number;
  /** Writes that wait, during which the host's value is out of date. */
  queued: number;
}

/** What one channel of a motion moves: a target, or one component of it. */
export class PropertyBinding {
  channel = Channel.Value;
  link: Link | undefined = undefined;
  /** That of its motion's next channel. A list would be two more objects for each motion. */
  next: PropertyBinding | undefined = undefined;

  /** `type` is that of the motion's values. `ready` is called as each run begins, before the target is read. */
  constructor(
    readonly target: Target, readonly type = target.type, readonly components = 0, readonly ready?: (target: Target) => void,
  ) {}

  static component(target: Target, index: number): PropertyBinding {
    return new PropertyBinding(target, Type.Number, 1 << index);
  }
}

/** An object of a host's or of the user's, whose shape is found out as it is used. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loose = Record<string, any>;

export function isObject(value: unknown): value is Loose {
  return typeof value === 'object' && value !== null;
}
