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

/** Where the host puts one of its own entities, in the scene's space. */
export interface Placement {
  position?: Vector3;
  rotation?: Quaternion;
}

export interface EntityTexture {
  offset: Vector2;
  tiling: Vector2;
}

export interface EntityTweenState {
  /** The SDK's TweenStateStatus: 0 active, 1 completed, 2 paused. */
  state: number;
  /** The progress of the current step, 0 to 1, before easing. */
  currentTime: number;
  /** 0 for the Tween, then from 1 for its sequence's list. */
  step: number;
  /** True on a yoyo's way back, where `step` and `currentTime` fall. */
  mirrored: boolean;
}

export interface TimeOptions {
  /** The time to query, in ms on the runtime's clock: now (the default), later, or up to `history` ms ago. */
  time?: number;
}

export interface PlaceOptions extends TimeOptions {
  /** 'local', the default, is relative to the parent. 'world' is relative to the scene. */
  space?: 'local' | 'world';
  /** Queries this node of the entity's model, by name or index. 'local' is then relative to the entity. */
  node?: string | number;
}

/** One state of an entity's Animator. */
export interface EntityAnimation {
  clip: string;
  /** The time in the clip, in ms. While `duration` is null, it is neither wrapped nor clamped. */
  time: number;
  /** In ms; null until a model with that clip is given. */
  duration: number | null;
  /** The blend weight, 0 to 1. It is 0 for a state that does not affect the pose. */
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

/** A model's clips without its nodes, which is enough to query times and weights. Durations are in ms. */
export interface ModelClips {
  clips: readonly { name: string; duration: number }[];
}

/** A message that was refused, and so changed nothing; or a new cycle of parents. */
export interface MessageProblem {
  code: ErrorCode;
  /** Both are 0 if the message was too broken to tell. */
  entity: number;
  component: number;
  /** The offset of the fault in the bytes of that tick. */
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
  /** The clock's initial time, in ms. */
  time?: number;
  /** How far into the past a query may look, in ms. The default is 0. */
  history?: number;
  /** The most ticks until the scene's systems see a reply, from 1 to 255. The default is 2. */
  replyTicks?: number;
  /** Called for each problem. The default prints a warning. */
  onProblem?: (problem: MessageProblem) => void;
}

/** Implements `Transport` of @dcl/ecs. Without an ECS engine, call `send` and set `onmessage` yourself. */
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
  /** Sets the Transform of the player (1), the camera (2) or another entity below 512, and tells the scene. Null removes it. */
  place(entity: number, placement: Placement | null): void;
  /** The CRDT messages that bring a new client to the present, with its tweens and sequences in phase. */
  joinMessages(): Uint8Array;
  /** The entity's transform, or the identity if it has none. */
  transform(entity: number, options?: PlaceOptions): EntityTransform;
  /** The transform as a column-major matrix. Unlike `transform`, it can hold the shear from a non-uniform scale. */
  matrix(entity: number, options?: PlaceOptions): number[];
  /** The entities that have a component which the runtime reads, in order of entity number. */
  entities(): number[];
  has(entity: number, options?: TimeOptions): boolean;
  /** The entities that were added, removed or changed since the last call, and the descendants of those that moved. */
  changes(): number[];
  /** The `src` of the entity's GltfContainer. */
  source(entity: number): string | null;
  /** Sets the model for every entity whose GltfContainer has this `src`, now or later. Null removes the model. */
  setModel(src: string, model: ModelBytes | ModelClips | null, options?: ModelOptions): void;
  /** The states of the entity's Animator. With no Animator, the model's first clip loops and is the only state. */
  animations(entity: number, options?: TimeOptions): EntityAnimation[];
  /** With `wrap`, the offset is wrapped to 0..1, and keeps its precision however far it has run. */
  texture(entity: number, options?: { wrap?: boolean }): EntityTexture;
  /** The current tween state, even if the scene has not been sent it yet. Null if the entity has no tween. */
  state(entity: number): EntityTweenState | null;
  /**
   * Makes this runtime a copy of `other`, with its clock, options and models, for rollback. Listeners are not copied.
   */
  copyFrom(other: TweenRuntime): void;
  /** Frees the runtime's memory. An ECS engine may keep the transport, which then does nothing. */
  dispose(): void;
}
