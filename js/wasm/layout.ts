// `make wasm` writes this file from layout.def and the C headers. Do not edit it.

export const MAX_TIME = 4000000000000;
export const MAX_VALUE = 1e+30;
export const MAX_SPEED = 1000000;
export const MAX_STEPS = 65536;
export const TARGET_RADIANS = 15;
export const BATCH_CHANGES = 128;
export const MAX_INSTANCE_VALUE = 1000000000000000000;
export const MAX_BLEND_WEIGHT = 1000;
export const MAX_BLEND_POINTS = 64;
export const MAX_MEMBERS = 2097152;
export const MAX_PALETTES = 65536;
export const MAX_LEVELS = 8;
export const MAX_CAMERAS = 64;
export const PALETTE_PAGE = 256;
export const BATCH_MIRRORED = 1;
export const BATCH_LEVEL = 2;
export const BATCH_EXACT = 16;
export const BATCH_COUNT = 32;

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

/** inb_tween_mode */
export const enum TweenMode {
  None = 0,
  Move = 1,
  Rotate = 2,
  Scale = 3,
  TextureMove = 4,
  MoveRotateScale = 5,
  RotateContinuous = 6,
  MoveContinuous = 7,
  TextureMoveContinuous = 8,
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

/** inb_js_command */
export const enum Command {
  Begin = 0,
  Restart = 1,
  BeginAt = 2,
  Seek = 3,
  SeekFraction = 4,
  Reverse = 5,
  Play = 6,
  Pause = 7,
  SetSpeed = 8,
  DriveSpeed = 9,
  Stop = 10,
  Revert = 11,
  SetWeight = 12,
  DriveWeight = 13,
  ReportSteps = 14,
  Rebase = 15,
  Remove = 16,
}

/** inb_js_target_action */
export const enum TargetCommand {
  Set = 0,
  SetLate = 1,
  SetOrder = 2,
  Stop = 3,
  Republish = 4,
  Remove = 5,
}

/** inb_js_flag */
export const enum Flag {
  Paused = 1,
  Idle = 2,
  LateStart = 4,
  Rival = 8,
  Yoyo = 16,
}

/** inb_js_info */
export const enum Info {
  Phase = 0,
  Step = 1,
  Cycle = 2,
  CycleFraction = 3,
  Mirrored = 4,
  Time = 5,
  Speed = 6,
  Weight = 7,
  Duration = 8,
  Fraction = 9,
  Length = 10,
}

/** inb_status_bit */
export const enum StatusBit {
  State = 3,
  Paused = 4,
  Begun = 8,
  Stopping = 16,
  Dormant = 32,
  Adds = 64,
}

/** inb_part */
export const enum InstanceProperty {
  Position = 0,
  Rotation = 1,
  Scale = 2,
  Color = 3,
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

/** inb_rig_event_kind */
export const enum RigEvent {
  Marker = 0,
  Left = 1,
  Followed = 2,
}

/** inb_rig_role */
export const enum RigRole {
  None = 0,
  Plays = 1,
  Waits = 2,
}

/** inb_cover */
export const enum Cover {
  None = 0,
  Steady = 1,
  Fading = 2,
}

/** inb_fill */
export const enum Fill {
  Forwards = 0,
  Backwards = 1,
  Both = 2,
  None = 3,
}

/** inb_composite */
export const enum Composite {
  Auto = 0,
  Cover = 1,
  Replace = 2,
  Add = 3,
}

/** inb_js_job_kind */
export const enum JobKind {
  Feet = 0,
  Look = 1,
  Reach = 2,
}

/** inb_limb_kind */
export const enum LimbKind {
  Other = 0,
  LeftArm = 1,
  RightArm = 2,
  Leg = 3,
}

/** inb_hold */
export const enum Hold {
  None = 0,
  Axes = 1,
  Grip = 2,
}

/** inb_error */
export const enum ErrorLayout {
  status = 0,
  offset = 4,
  length = 8,
  line = 12,
  column = 16,
  property = 32,
  message = 64,
  SIZE = 384,
}

/** inb_field */
export const enum FieldLayout {
  name = 0,
  value = 8,
  numbers = 16,
  count = 20,
  type = 24,
  SIZE = 28,
}

/** inb_names */
export const enum NamesLayout {
  names = 0,
  count = 4,
  SIZE = 8,
}

/** inb_js_field */
export const enum ObjectFieldLayout {
  field = 0,
  id = 28,
  SIZE = 32,
}

/** inb_js_object_def */
export const enum ObjectLayout {
  text = 0,
  count = 8,
  fields = 12,
}

/** inb_slice */
export const enum SliceLayout {
  at = 0,
  end = 4,
  SIZE = 8,
}

/** inb_spec */
export const enum SpecLayout {
  kind = 0,
  keyframes = 4,
  tween = 8,
  attribute = 12,
  begin = 16,
  end = 24,
  steps = 32,
  loop = 40,
  speed = 48,
  paused = 56,
  warnings = 60,
  warningCount = 64,
  pause = 68,
  resume = 76,
  enabled = 84,
  autoplay = 85,
  round = 86,
  flips = 87,
  node = 88,
  timeline = 92,
  at = 96,
  ownTimeline = 100,
  model = 104,
  sharedClock = 108,
  SIZE = 112,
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

/** inb_tween_def */
export const enum TweenLayout {
  size = 0,
  mode = 4,
  duration = 8,
  currentTime = 16,
  direction = 24,
  speed = 56,
  movement = 64,
  position = 88,
  rotation = 124,
  scale = 160,
  texture = 196,
  easing = 232,
  movementType = 252,
  hasMovement = 256,
  faceDirection = 257,
  paused = 258,
  ignoreContinuousEasing = 259,
  composite = 264,
  weight = 268,
  SIZE = 272,
}

/** inb_event */
export const enum EventLayout {
  motion = 0,
  kind = 8,
  index = 12,
  SIZE = 16,
}

/** inb_instance_span */
export const enum SpanLayout {
  first = 0,
  end = 4,
  floats = 8,
  SIZE = 12,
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

/** inb_play_clip */
export const enum PlayClipLayout {
  tracks = 0,
  value = 8,
  SIZE = 16,
}

/** inb_play_def */
export const enum PlayDefLayout {
  size = 0,
  clipCount = 4,
  clips = 8,
  mask = 12,
  markers = 16,
  markerCount = 20,
  layer = 24,
  value = 32,
  driver = 40,
  fade = 48,
  cue = 56,
  length = 64,
  time = 72,
  speed = 80,
  repeat = 88,
  weight = 92,
  fill = 96,
  paused = 100,
  yoyo = 101,
  beside = 102,
  additive = 103,
  rootMotion = 104,
  timed = 105,
  idle = 106,
  staysAttached = 107,
  owner = 108,
  delay = 112,
  repeatDelay = 120,
  rangeStart = 128,
  rangeEnd = 136,
  points = 144,
  valueY = 152,
  rootTurns = 160,
  rootRises = 161,
  SIZE = 168,
}

/** inb_spec_model */
export const enum SpecModelLayout {
  clip = 0,
  root = 4,
  mask = 8,
  markers = 16,
  maskWeights = 24,
  markerTimes = 28,
  fade = 32,
  layer = 40,
  rootMotion = 44,
  rootTurns = 45,
  rootRises = 46,
  then = 48,
  rangeStart = 56,
  rangeEnd = 64,
  blend = 72,
  blendPoints = 80,
  blendDimensions = 84,
  value = 88,
  src = 104,
  SIZE = 112,
}

/** inb_keyframes_def */
export const enum KeyframesLayout {
  size = 0,
  type = 4,
  from = 8,
  to = 12,
  keys = 16,
  durations = 20,
  easings = 24,
  toCount = 28,
  keyCount = 32,
  durationCount = 36,
  easingCount = 40,
  duration = 48,
  delay = 56,
  repeatDelay = 64,
  repeat = 72,
  direction = 76,
  fill = 80,
  interpolation = 84,
  easeOver = 88,
  pace = 92,
  orient = 96,
  colorSpace = 100,
  yoyo = 104,
  frameEvents = 105,
  composite = 112,
  weight = 116,
  spring = 120,
  velocity = 160,
  relative = 164,
  toInitial = 168,
  shortest = 169,
  radians = 170,
  clamp = 171,
  accumulate = 172,
  SIZE = 176,
}

/** inb_humanoid_def */
export const enum HumanoidDefLayout {
  size = 0,
  skeleton = 8,
  names = 12,
  meshes = 16,
  known = 20,
  SIZE = 24,
}

/** inb_humanoid */
export const enum HumanoidLayout {
  nodes = 0,
  up = 256,
  forward = 268,
  SIZE = 320,
}

/** inb_js_job */
export const enum JobLayout {
  kind = 0,
  feet = 4,
  look = 80,
  reach = 164,
  limbs = 224,
  SIZE = 408,
}

/** inb_feet_def */
export const enum FeetLayout {
  size = 0,
  hips = 4,
  ground = 8,
  vertical = 56,
  drop = 68,
  weight = 72,
  SIZE = 76,
}

/** inb_ground */
export const enum GroundLayout {
  point = 0,
  normal = 12,
  SIZE = 24,
}

/** inb_look_def */
export const enum LookLayout {
  size = 0,
  head = 4,
  neck = 8,
  spine = 12,
  neckShare = 16,
  spineShare = 20,
  forward = 24,
  up = 36,
  target = 48,
  rotation = 60,
  limit = 76,
  weight = 80,
  SIZE = 84,
}

/** inb_reach_def */
export const enum ReachLayout {
  size = 0,
  hold = 4,
  target = 8,
  rotation = 20,
  pole = 36,
  soften = 48,
  weight = 52,
  hasPole = 56,
  SIZE = 60,
}

/** inb_solver */
export const enum SolverLayout {
  skeleton = 0,
  shared = 4,
  input = 8,
  output = 12,
  unmixed = 16,
  mixed = 20,
  links = 24,
  linkCount = 28,
  root = 32,
  SIZE = 96,
}

/** inb_solver_link */
export const enum SolverLinkLayout {
  node = 0,
  source = 4,
  shared = 8,
  SIZE = 12,
}

/** inb_limb */
export const enum LimbLayout {
  upper = 0,
  lower = 4,
  end = 8,
  length = 12,
  endHeight = 16,
  up = 20,
  bend = 32,
  center = 44,
  relaxed = 56,
  fingers = 68,
  thumb = 80,
  SIZE = 92,
}

/** inb_tracks_def */
export const enum TracksDefLayout {
  size = 0,
  trackCount = 4,
  tracks = 8,
  timeUnit = 16,
  duration = 24,
  differences = 32,
  SIZE = 40,
}

/** inb_change */
export const enum Change {
  target = 0,
  components = 1,
  value = 2,
  converted = 6,
  SIZE = 10,
}
