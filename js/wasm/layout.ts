// `make wasm` writes this file from layout.def and the C headers. Do not edit it.

export const MAX_TIME = 4000000000000;
export const MAX_VALUE = 1e+30;
export const MAX_SPEED = 1000000;
export const MAX_STEPS = 65536;
export const MAX_BLEND_WEIGHT = 1000;

/** inb_status */
export const enum Status {
  Ok = 0,
  Memory = 1,
  Argument = 2,
  Value = 3,
  Syntax = 4,
  Limit = 5,
  Time = 6,
  Handle = 7,
  Message = 8,
  Unsupported = 9,
}

/** inb_type */
export const enum Type {
  None = 0,
  Number = 1,
  Vec2 = 2,
  Vec3 = 3,
  Vec4 = 4,
  Color = 5,
  Boolean = 6,
  Euler = 7,
  Quaternion = 8,
}

/** inb_channel */
export const enum Channel {
  Value = 0,
  Position = 1,
  Rotation = 2,
  Scale = 3,
  Offset = 4,
  Tiling = 5,
}

/** inb_spec_kind */
export const enum Kind {
  Auto = 0,
  Keyframes = 1,
  Tween = 2,
  Sequence = 3,
  Timeline = 4,
  Animation = 5,
}

/** inb_state */
export const enum State {
  None = 0,
  Idle = 1,
  Running = 2,
  Finished = 3,
}

/** inb_event_kind */
export const enum EventKind {
  End = 0,
  Repeat = 1,
  Key = 2,
  Step = 3,
  Mark = 4,
}

/** inb_track_property */
export const enum TrackProperty {
  Translation = 0,
  Rotation = 1,
  Scale = 2,
  Values = 3,
}

/** inb_track_curve */
export const enum TrackCurve {
  Linear = 0,
  Step = 1,
  Cubic = 2,
  Smooth = 3,
}

/** inb_text_property */
export const enum TextPropertyLayout {
  nameStart = 0,
  nameEnd = 4,
  valueStart = 8,
  valueEnd = 12,
  canonical = 16,
  SIZE = 64,
}

/** inb_event */
export const enum EventLayout {
  motion = 0,
  kind = 8,
  index = 12,
  SIZE = 16,
}

/** inb_track_def */
export const enum TrackDefLayout {
  property = 0,
  curve = 4,
  target = 8,
  width = 12,
  keyCount = 16,
  times = 32,
  keys = 36,
  SIZE = 40,
}

/** inb_transform */
export const enum TransformLayout {
  translation = 0,
  rotation = 16,
  scale = 32,
  SIZE = 48,
}
