// inbetween/dcl: plays a Decentraland scene's tweens, from the SDK's own bytes.
import { InbetweenError } from '../engine/errors';
import { Runtime } from './runtime';
import type { MessageProblem, TweenRuntime, TweenRuntimeOptions } from './types';

export { InbetweenError, type ErrorCode } from '../engine/errors';
export { ready } from './engine';
export type * from './types';

function warn({ entity, component, offset, message }: MessageProblem): void {
  console.warn(`inbetween: entity ${entity}, component ${component}, byte ${offset}: ${message}`);
}

/**
 * Creates a runtime. Connect it to a scene with `exchange` or `transport`, then call `step` or `advance` in each frame.
 */
export function createTweenRuntime(options: TweenRuntimeOptions = {}): TweenRuntime {
  const flag = (globalThis as { ENABLE_SDK_TWEEN_SEQUENCE?: unknown }).ENABLE_SDK_TWEEN_SEQUENCE;
  const { sequences = flag === false ? 'native' : 'sdk', ignoreContinuousEasing = false, time = 0, onProblem = warn } = options;
  if (!['native', 'sdk'].includes(sequences)) {
    throw new InbetweenError('value', `sequences: expected 'native' or 'sdk', not ${JSON.stringify(sequences)}`);
  }
  if (flag === false && sequences === 'sdk') {
    console.warn("inbetween: nobody plays TweenSequences, as ENABLE_SDK_TWEEN_SEQUENCE is false and `sequences` is 'sdk'");
  }
  return new Runtime({ sequences, ignoreContinuousEasing, time, onProblem });
}
