// A definition of a sequence of tweens.
import type { SequenceDefinition } from './definitions';
import type { Engine } from './engine';
import { InbetweenError } from './errors';
import { Kind, LOOPS, MAX_STEPS, Type } from './exports';
import { definitionRecipe } from './object-recipe';
import { hasProperty } from './properties';
import { builtClip, withSpec, type BuiltClip, type ParsedSpec, type Recipe } from './spec';

type Definition = ReturnType<typeof definitionRecipe>;

/** Adds the step's index to any error of `work`. */
function inStep<T>(index: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof InbetweenError) Object.assign(error, { step: index, message: `steps[${index}]: ${error.message}` });
    throw error;
  }
}

function readStep(engine: Engine, step: Definition): ParsedSpec {
  try {
    return step.read(engine, Type.None);
  } catch (error) {
    if (hasProperty(engine, step.text, 'to')) (error as Error).message = 'a step is a tween, which has a mode; keyframes cannot be one';
    throw error;
  }
}

export class SequenceRecipe implements Recipe {
  readonly attribute = '';
  /** The sequence's own properties, such as `loop`. */
  private readonly settings: Definition;
  private readonly steps: Definition[];

  constructor({ steps, ...settings }: SequenceDefinition) {
    if (steps.length > MAX_STEPS) {
      throw new InbetweenError('limit', `steps: a sequence has from 1 to ${MAX_STEPS.toLocaleString('en')} steps`, { property: 'steps' });
    }
    this.settings = definitionRecipe(settings, Kind.Sequence);
    this.steps = Array.from(steps, (step, index) => inStep(index, () => definitionRecipe(step, Kind.Tween)));
  }

  build(engine: Engine): BuiltClip {
    const { wasm } = engine;
    const loop = withSpec(engine, this.settings.read(engine, Type.None), ({ spec }) => spec.loop);
    const parsed: ParsedSpec[] = [];
    try {
      this.steps.forEach((step, index) => parsed.push(inStep(index, () => readStep(engine, step))));
      const clip = engine.withBlock(4 * parsed.length, (list) => {
        engine.u32.set(parsed.map(({ address }) => address), list >>> 2);
        return wasm.clip_from_steps(list, parsed.length, LOOPS.indexOf(loop));
      });
      const specs = parsed.map(({ spec }) => spec);
      const continuous = specs.some((spec) => spec.continuous);
      return builtClip(engine, clip, { ...specs[0], kind: 'sequence', loop, continuous, warnings: specs.flatMap((spec) => spec.warnings) });
    } finally {
      for (const { address } of parsed) wasm.spec_destroy(address);
    }
  }
}
