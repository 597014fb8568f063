// The interface between the engine and the values that it moves. A host implements it for its own properties.
import { Channel, TARGET_RADIANS, Type } from '../engine/exports';
import { LINEAR_COLOR } from '../engine/values';

/** One whole value, such as a position. */
export interface Target {
  /** A rotation has the type Euler or Quaternion. Either accepts motions of both types. */
  readonly type: Type;
  /** Targets with the same owner and key are one value. While motions move that value, the newest target object is used. */
  readonly owner: object;
  readonly key: string;
  /** Whether `write` needs the value's second form: see `convert` in inb_motion_def. */
  readonly convert?: boolean;
  /** Whether it is one angle that the host holds in radians. */
  readonly radians?: boolean;
  /** A rotation's present order of angles, as three.js names them. By default, YXZ. */
  readonly order?: string;

  /**
   * Puts the present value in `floats`, which is filled with NaN. A component that is left as NaN counts as unchanged.
   * A rotation gives Euler degrees. With `quaternion` it may give a quaternion instead, and then returns true.
   */
  read(floats: Float32Array, quaternion: boolean): boolean | void;
  /**
   * Writes the components whose bits are set. The converted value starts at index 4. Four bits mean a quaternion for
   * a rotation, and for a Vec2 an offset followed by that offset wrapped to 0..1. `floats` is valid only in this call.
   */
  write(floats: Float32Array, components: number, order: string): void;
  /** If `write` changes more than the value, returns a function that puts the rest back as it is now. */
  saveEffects?(): () => void;
  /** Whether the engine itself reads the target. A paused motion on such a target must stay in the engine. */
  readonly live?: boolean;
  /** Called when a motion links the target to the engine, and when the last motion releases it. */
  linked?(link: Link): void;
  unlinked?(link: Link): void;
}

/** What moves a value beneath its motions, as a model's clips do. */
export interface Underlay {
  /** A motion has linked one of its values. */
  attach(link: Link): void;
  /** Takes back, at once, what ended motions have left in these components of a value; 0 is all. */
  takeBack(target: Target, components: number): void;
}

/** Joins a host's target to an engine target, for as long as any motion moves it. */
export interface Link {
  /** The engine target's index. */
  readonly id: number;
  /** The `key` of its target. */
  readonly key: string;
  target: Target;
  /** The Euler order that the engine was last given. */
  order: string;
  /** Whether the latest motion on it has quaternion values. */
  turns: boolean;
  /** Whether it has had a continuous tween, which continues from wherever the host moves the target. */
  followed: boolean;
  users: number;
  /** The number of queued writes. While there are any, the host's value is out of date. */
  queued: number;
}

/** What one channel of a motion moves: a target, or one component of it. */
export class PropertyBinding {
  channel = Channel.Value;
  link: Link | undefined = undefined;
  /** The binding of the motion's next channel. An array would be two more objects for each motion. */
  next: PropertyBinding | undefined = undefined;

  /** `type` is the type of the motion's values. `ready` is called as each run begins, before the target is read. */
  constructor(
    readonly target: Target, readonly type = target.type, readonly components = 0, readonly ready?: (target: Target) => void,
  ) {}

  /** The type to build a recipe for, which also says what the host holds: radians, or linear RGB. */
  get recipeType(): Type {
    const { target, type } = this;
    if (target.radians) return TARGET_RADIANS as Type;
    return type === Type.Color && target.convert ? LINEAR_COLOR : type;
  }

  static component(target: Target, index: number): PropertyBinding {
    return new PropertyBinding(target, Type.Number, 1 << index);
  }
}

/** An object of a host's or of the user's, whose shape is known only at run time. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loose = Record<string | symbol, any>;

export function isObject(value: unknown): value is Loose {
  return typeof value === 'object' && value !== null;
}
