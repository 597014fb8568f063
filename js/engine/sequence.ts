// A snapshot of a sequence of tweens.
import type { SequenceDefinition } from './definitions';
import { draftOf, type BuiltClip, type Draft } from './draft';
import type { Engine } from './engine';
import { InbetweenError } from './errors';
import { Kind, LOOPS, MAX_STEPS, Status, Type } from './exports';
import { listProperties } from './properties';
import { shared } from './spec';

function inStep<T>(index: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof InbetweenError) Object.assign(error, { step: index, message: `steps[${index}]: ${error.message}` });
    throw error;
  }
}

export class SequenceDraft {
  readonly attribute = '';
  private readonly own: Draft;
  private readonly steps: Draft[];

  constructor({ steps, ...rest }: SequenceDefinition) {
    if (steps.length > MAX_STEPS) {
      throw new InbetweenError('limit', `steps: a sequence has from 1 to ${MAX_STEPS.toLocaleString('en')} steps`, { property: 'steps' });
    }
    this.own = draftOf({ ...rest, steps: 'list' }, Kind.Sequence);
    this.steps = Array.from(steps, (step, index) => inStep(index, () => draftOf(step, Kind.Tween)));
  }

  build(engine: Engine): BuiltClip {
    const { wasm } = engine;
    const { loop } = this.own.withSpec(engine, Type.None, (spec) => spec);
    const defs = wasm.steps_create(this.steps.length);
    engine.check(defs ? Status.Ok : Status.Memory, 'steps');
    try {
      const specs = this.steps.map((step, index) => inStep(index, () => {
        try {
          return step.setStep(engine, defs, index);
        } catch (error) {
          const { text } = error as InbetweenError;
          if (text && listProperties(engine, text, Kind.Auto).some(({ canonical }) => canonical === 'to')) {
            (error as Error).message = 'a step is a tween, which has a mode; keyframes cannot be one';
          }
          throw error;
        }
      }));
      const address = wasm.clip_from_steps(defs, specs.length, LOOPS.indexOf(loop)) || engine.fail();
      const warnings = specs.flatMap((spec) => spec.warnings);
      const spec = shared({ ...specs[0], kind: 'sequence', loop, continuous: specs.some((it) => it.continuous), warnings });
      wasm.clip_describe(address);
      return { address, spec, valueType: Type.None, channelBits: engine.result(1), needsInitial: !!engine.result(6), warnings };
    } finally {
      wasm.steps_destroy(defs, this.steps.length);
    }
  }
}
