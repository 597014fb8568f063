// Clips that can be sampled at any time, with no world.
import { CompiledClip, type SharedClip } from '../engine/clip';
import type { Source } from '../engine/definitions';
import { Status } from '../engine/exports';
import { progressOf, type Progress } from '../engine/world';
import { loadAuthoring } from '../wasm/engine.wasm';
import { readPose, writePose, type InitialPose, type Pose } from './poses';
import { kindAndType, type ParseOptions } from './text';

export interface Clip extends SharedClip {
  /** The pose `time` ms after the clip began from `initial`. A world gives the same bits. */
  sample(time: number, initial?: InitialPose): Pose;
  progress(time: number): Progress;
}

class SampledClip extends CompiledClip implements Clip {
  /** The clip bound to the last initial value. Binding a constant pace measures its path, which is too slow to repeat for each sample. */
  private bound = 0;
  private boundTo = '';

  sample(time: number, initial: InitialPose = {}): Pose {
    const engine = loadAuthoring();
    const { wasm, poseAt } = engine;
    const { address } = this;
    writePose(engine, initial, this.valueType);
    const start = engine.sync().f32.subarray(poseAt, poseAt + 4).join();
    if (start !== this.boundTo) {
      wasm.clip_release(this.bound);
      this.bound = wasm.clip_bind(address);
      this.boundTo = this.bound ? start : '';
    }
    // If binding failed, sampling fails too, and says why.
    const status: Status = wasm.clip_sample(this.bound || address, time);
    engine.check(status, 'sample');
    return readPose(engine, this.channels, this.valueType);
  }

  progress(time: number): Progress {
    loadAuthoring().wasm.clip_progress(this.address, time);
    return progressOf(this.engine.results(5));
  }

  override dispose(): void {
    this.engine.wasm.clip_release(this.bound);
    this.bound = 0;
    super.dispose();
  }
}

/** Builds a clip from keyframes, a tween or a sequence. The clip holds wasm memory until `dispose`. */
export function createClip(source: Source, options: ParseOptions = {}): Clip {
  return new SampledClip(loadAuthoring(), source, ...kindAndType(options));
}
