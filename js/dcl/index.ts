// inbetween/dcl: plays a Decentraland scene's tweens, from the SDK's own bytes.
import { InbetweenError, spellLimit } from '../engine/errors';
import { MAX_TIME } from '../engine/exports';
import { Runtime } from './runtime';
import type { MessageProblem, TweenRuntime, TweenRuntimeOptions } from './types';

export { InbetweenError, type ErrorCode } from '../engine/errors';
export { ready, setWasmModule } from './engine';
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
  const { history = 0, replyTicks = 2 } = options;
  if (!['native', 'sdk'].includes(sequences)) {
    throw new InbetweenError('value', `sequences: expected 'native' or 'sdk', not ${JSON.stringify(sequences)}`);
  }
  if (!Number.isInteger(replyTicks) || replyTicks < 1 || replyTicks > 255) {
    throw new InbetweenError('value', `replyTicks: expected a whole number from 1 to 255, not ${replyTicks}`);
  }
  if (typeof history !== 'number' || !(history >= 0 && history <= MAX_TIME)) {
    throw new InbetweenError('time', `history: expected a number of ms from 0 to ${spellLimit(MAX_TIME)}, not ${history}`);
  }
  if (flag === false && sequences === 'sdk') {
    console.warn("inbetween: nobody plays TweenSequences, as ENABLE_SDK_TWEEN_SEQUENCE is false and `sequences` is 'sdk'");
  }
  return new Runtime({ sequences, ignoreContinuousEasing, time, history, replyTicks, onProblem });
}
