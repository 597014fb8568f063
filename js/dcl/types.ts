import type { ErrorCode } from '../engine/errors';

export interface Vector2 { x: number; y: number }
export interface Vector3 extends Vector2 { z: number }
export interface Quaternion extends Vector3 { w: number }

export interface EntityTransform {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
  parent: number;
}

export interface EntityTexture {
  offset: Vector2;
  tiling: Vector2;
}

export interface EntityTweenState {
  /** As the SDK's TweenStateStatus: 0 active, 1 completed, 2 paused. */
  state: number;
  /** Of the step that is playing, 0 to 1 before easing. */
  currentTime: number;
  /** 0 for the Tween, then from 1 for its sequence's list. */
  step: number;
  /** True on a yoyo's way back, where `step` and `currentTime` fall. */
  mirrored: boolean;
}

export interface TimeOptions {
  /** On the runtime's clock, in ms: now, or any later time. The clock does not move. */
  time?: number;
}

export interface PlaceOptions extends TimeOptions {
  /** 'world' is in the scene, through every parent. The default is 'local'. */
  space?: 'local' | 'world';
  /** A node of the entity's model, by name or by index, in place of the entity. 'local' is then in the entity. */
  node?: string | number;
}

/** One state of an entity's Animator. */
export interface EntityAnimation {
  clip: string;
  /** Into the clip, in ms. With no duration, how far it has run either way. */
  time: number;
  /** In ms; null until a model with that clip is given. */
  duration: number | null;
  /** Its share of the pose, 0 to 1; 0 for a state that has no part in it. */
  weight: number;
  speed: number;
  playing: boolean;
  loop: boolean;
}

/** A .glb or a .gltf. */
export type ModelBytes = ArrayBuffer | ArrayBufferView;

export interface ModelOptions {
  /** The buffers that a .gltf keeps in files, by their paths from its folder. */
  files?: Record<string, ModelBytes>;
}

/** Enough of a model for times and weights, with no nodes. Durations are in ms. */
export interface ModelClips {
  clips: readonly { name: string; duration: number }[];
}

/** A message that was refused, and so changed nothing. */
export interface MessageProblem {
  code: ErrorCode;
  /** Both are 0 if the message was too broken to tell. */
  entity: number;
  component: number;
  /** Of the fault, in the bytes of its tick. */
  offset: number;
  message: string;
}

export interface TweenRuntimeOptions {
  /**
   * Who plays a TweenSequence. The default is 'native' if `globalThis.ENABLE_SDK_TWEEN_SEQUENCE` is
   * false, which is what stops the SDK from playing them, and otherwise 'sdk'.
   */
  sequences?: 'native' | 'sdk';
  /** Keep an eased continuous tween at a constant speed, as Decentraland's clients do. */
  ignoreContinuousEasing?: boolean;
  /** The clock at first, in ms. */
  time?: number;
  /** Hears of each message that is refused. The default prints a warning. */
  onProblem?: (problem: MessageProblem) => void;
}

/** Fits `Transport` of @dcl/ecs. With no engine, call `send` and set `onmessage` yourself. */
export interface TweenTransport {
  readonly type: string;
  filter(message: unknown): boolean;
  /** Takes the CRDT messages of one tick of the scene, even if there are none, and applies them at once. */
  send(messages: Uint8Array | Uint8Array[]): Promise<void>;
  /** Gets the CRDT messages for the scene, after a `send`, `step` or `advance` that has any. */
  onmessage?(messages: Uint8Array): void;
}

export interface TweenRuntime {
  readonly transport: TweenTransport;
  /** The clock, in ms. */
  readonly time: number;
  /** Moves the clock to `time` ms, which must not be in the past. */
  advance(time: number): void;
  /** Moves the clock on by `delta` ms. */
  step(delta: number): void;
  /** Takes the CRDT messages of one tick of the scene and returns the reply, as `crdtSendToRenderer` must. */
  exchange(messages: Uint8Array | Uint8Array[]): Uint8Array;
  /** Where the entity is; the identity if nothing has placed it. A cycle of parents throws in world space. */
  transform(entity: number, options?: PlaceOptions): EntityTransform;
  /** The same as 16 numbers, column by column. Only this can hold the shear of an uneven scale. */
  matrix(entity: number, options?: PlaceOptions): number[];
  /** Those that have a component which the runtime reads, in order of their numbers. */
  entities(): number[];
  has(entity: number): boolean;
  /** The entities that have come, gone or changed since the last call, and all below one that moved. */
  changes(): number[];
  /** The `src` of the entity's GltfContainer. */
  source(entity: number): string | null;
  /** Gives the model of every entity whose GltfContainer has this `src`, now or later. Null takes it away. */
  setModel(src: string, model: ModelBytes | ModelClips | null, options?: ModelOptions): void;
  /** The states of the entity's Animator; with none, its model's first clip, which loops. */
  animations(entity: number, options?: TimeOptions): EntityAnimation[];
  /** With `wrap`, the offset is wrapped to 0..1, and keeps its precision however far it has run. */
  texture(entity: number, options?: { wrap?: boolean }): EntityTexture;
  /** The state now, even if the scene has yet to be told; null with no tween. */
  state(entity: number): EntityTweenState | null;
  /** Becomes a copy of `other`, with its clock, options and models, for rollback. Its listeners stay its own. */
  copyFrom(other: TweenRuntime): void;
  /** Frees the runtime's memory. An engine may keep the transport, which then does nothing. */
  dispose(): void;
}
