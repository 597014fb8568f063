// How each component gets from its text to a plan.
import { InbetweenError } from '../engine/errors';
import { Channel, Kind as Syntax, Type } from '../engine/exports';
import { hostEngine } from '../engine/host';
import { recipeOf, type Recipe } from '../engine/recipe';
import { ValueMotion } from '../host';
import type { Entity, TextComponent } from './aframe';
import type { Plan } from './plan';
import { parseMarkup, type Markup } from './markup';
import { SEQUENCE, sequencesOf, stepsOf } from './sequences';
import { channelBinding, keyframesBindings, type Parse } from './targets/find';
import { valuesOf } from './text';
import type { Member } from './timelines';

export interface Kind {
  syntax: Syntax;
  /** Whether an entity can have only one. */
  single?: boolean;
  /** The properties that can change with no restart. */
  live: readonly string[];
  /** What `getAttribute` shows of those that the text leaves out. */
  defaults?: object;
  /** All the texts that the motion depends on, its own first; none if it is not to play. */
  texts(component: TextComponent): (string | undefined)[];
  plan(component: TextComponent): Plan;
  /** Adds a component to the timeline that its `timeline` property selects. */
  joinTimeline(component: TextComponent, plan: Plan): Member;
}

/** What only the full script can do. The small script gives functions that throw. */
export interface Extras extends Pick<Kind, 'joinTimeline'> {
  /** The plan for keyframes with `clip`. */
  clipPlan(component: TextComponent): Plan;
}

/** Parses for a target of some type. Only a built clip knows the type that the values settle on. */
export function parserOf(recipe: Recipe): Parse {
  return (type) => {
    const engine = hostEngine();
    const { address, valueType } = recipe.build(engine, type);
    engine.wasm.clip_release(address);
    return valueType;
  };
}

/** How it meets other motions, by its own `composite` or a spring's. */
function manners({ begin, settles }: Markup, composite: string, springs = false): Pick<Plan, 'rival' | 'replaces'> {
  return { rival: begin.length > 0 && settles && !composite, replaces: composite ? /^replace$/i.test(composite) : springs };
}

function keyframesPlan(component: TextComponent, clipPlan: Extras['clipPlan']): Plan {
  const { el, text } = component;
  const [clip, blend, node, to, direction, composite, ...spring] =
    valuesOf(text, Syntax.Keyframes, 'clip', 'blend', 'node', 'to', 'direction', 'composite', 'spring', 'stiffness', 'damping', 'mass');
  const alternates = /^alt/i.test(direction);
  if (clip || blend) return { ...clipPlan(component), alternates, replaces: /^replace$/i.test(composite) };
  const recipe = recipeOf(text, Syntax.Keyframes);
  const bindings = (): ReturnType<typeof keyframesBindings> => keyframesBindings(el, node, recipe.attribute, parserOf(recipe));
  let type = Type.None;
  try {
    type = bindings()[0].type;
  } catch (error) {
    // A target's fault comes up again with the parts, after any in the text, which may be its cause.
    if ((error as InbetweenError).text) throw error;
  }
  const markup = parseMarkup(text, Syntax.Keyframes, type);
  return {
    markup,
    goal: [node, markup.attribute, to.replace(/[\s,]+/g, ' ')].join(),
    alternates,
    ...manners(markup, composite, spring.some(Boolean)),
    parts: (stage) => bindings().map((binding) =>
      new ValueMotion(stage, el, recipe, binding.recipeType, (channel, spec) => (channel === Channel.Value ? binding : channelBinding(el, node, channel, spec)))),
  };
}

function tweenPlan(el: Entity, markup: Markup, recipe: Recipe, [node, composite]: string[]): Plan {
  return {
    markup,
    ...manners(markup, composite),
    parts: (stage) => [new ValueMotion(stage, el, recipe, Type.None, (channel, spec) => channelBinding(el, node, channel, spec))],
  };
}

function sequencePlan({ el, text }: TextComponent): Plan {
  const own = parseMarkup(text, Syntax.Sequence);
  const markups: Markup[] = [];
  const steps = stepsOf(el, text).map((name) => {
    const step: string | undefined = el.components[name]?.text;
    if (!step) throw new InbetweenError('value', `steps: the entity has no ${name}`);
    try {
      markups.push(parseMarkup(step, Syntax.Tween));
    } catch (error) {
      throw new InbetweenError('value', `${name}: ${(error as Error).message}`);
    }
    return step;
  });
  // What the sequence leaves out, it takes from its first tween.
  const [first] = markups;
  const either = (names: 'begin' | 'end' | 'pause' | 'resume'): readonly string[] => (own[names].length ? own : first)[names];
  const markup = {
    ...own,
    begin: either('begin'), end: either('end'), pause: either('pause'), resume: either('resume'),
    paused: own.paused || first.paused,
    settles: own.settles && markups.every(({ settles }) => settles),
    warnings: markups.flatMap(({ warnings }) => warnings),
  };
  const [node, composite] = valuesOf(steps[0], Syntax.Tween, 'node', 'composite');
  return tweenPlan(el, markup, recipeOf({ steps, loop: own.loop }), [valuesOf(text, Syntax.Sequence, 'node')[0] || node, composite]);
}

const LIVE = ['paused', 'enabled'];

/** What `keyframes` and `keyframes-timeline` share. */
export const TIMED = {
  live: ['paused', 'enabled', 'speed'],
  defaults: { speed: 1, paused: false },
  texts: ({ text }: TextComponent): string[] => [text],
};

function sequenceTexts(component: TextComponent): (string | undefined)[] {
  const { el, text } = component;
  const steps = stepsOf(el, text);
  component.missingSteps = new Set(steps.filter((name) => !el.components[name]?.text).map((name) => name.toLowerCase()));
  return [text, ...steps.map((name) => el.components[name]?.text)];
}

/** The components that both scripts have. */
export function motionKinds({ clipPlan, joinTimeline }: Extras): Record<string, Kind> {
  return {
    keyframes: { ...TIMED, syntax: Syntax.Keyframes, joinTimeline, plan: (component) => keyframesPlan(component, clipPlan) },

    tween: {
      syntax: Syntax.Tween,
      live: LIVE,
      joinTimeline,
      texts: (component) => (sequencesOf(component).length ? [] : [component.text]),
      plan: ({ el, text }) =>
        tweenPlan(el, parseMarkup(text, Syntax.Tween), recipeOf(text, Syntax.Tween), valuesOf(text, Syntax.Tween, 'node', 'composite')),
    },

    [SEQUENCE]: { syntax: Syntax.Sequence, live: LIVE, joinTimeline, texts: sequenceTexts, plan: sequencePlan },
  };
}
