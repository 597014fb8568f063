// How each of the three components gets from its text to a clip and its targets.
import type { Source } from '../engine/definitions';
import {
  attributeOf, CompiledClip, InbetweenError, Kind as TextKind, hostEngine, readSpec, Type,
  type Spec, type Target,
} from '../three/host';
import type { TextComponent as Component } from './aframe';
import { sequencesOf, stepsOf } from './sequences';
import { keyframesTarget } from './targets/find';

export interface Plan {
  clip: CompiledClip;
  spec: Spec;
  /** The target of keyframes. */
  target?: Target;
}

export interface Kind {
  syntax: TextKind;
  /** The properties that can change with no restart. */
  live: readonly string[];
  /** What `getAttribute` shows of those that the text leaves out. */
  defaults?: object;
  /** All the texts that the motion depends on, its own first; none if it is not to play. */
  texts(component: Component): (string | undefined)[];
  plan(component: Component): Plan;
}

const clips = new Map<string, CompiledClip>();

/** Entities that load together share their clips. Each motion holds its own reference. */
function compile(source: Source, kind: TextKind, type = Type.None): CompiledClip {
  const key = JSON.stringify([source, kind, type]);
  let clip = clips.get(key);
  if (clip) return clip;
  clips.set(key, (clip = new CompiledClip(hostEngine(), source, kind, type)));
  if (clips.size === 1) {
    setTimeout(() => {
      clips.forEach((shared) => shared.dispose());
      clips.clear();
    });
  }
  return clip;
}

const TWEEN_LIVE = ['paused'];

export const KINDS: Record<string, Kind> = {
  keyframes: {
    syntax: TextKind.Keyframes,
    live: ['paused', 'speed'],
    defaults: { speed: 1, paused: false },
    texts: ({ text }) => [text],
    plan({ el, text }) {
      let clip: CompiledClip | undefined;
      const typeOf = (type: Type): Type => (clip = compile(text, TextKind.Keyframes, type)).valueType;
      const target = keyframesTarget(el, attributeOf(hostEngine(), text), typeOf);
      return { clip: clip!, spec: clip!.spec, target };
    },
  },

  tween: {
    syntax: TextKind.Tween,
    live: TWEEN_LIVE,
    texts: (component) => (sequencesOf(component).length ? [] : [component.text]),
    plan({ text }) {
      const clip = compile(text, TextKind.Tween);
      return { clip, spec: clip.spec };
    },
  },

  'tween-sequence': {
    syntax: TextKind.Sequence,
    live: TWEEN_LIVE,
    texts(component) {
      const { el, text } = component;
      const steps = stepsOf(el, text);
      component.lacks = new Set(steps.filter((name) => !el.components[name]?.text).map((name) => name.toLowerCase()));
      return [text, ...steps.map((name) => el.components[name]?.text)];
    },
    plan(component) {
      const own = readSpec(hostEngine(), component.text, TextKind.Sequence);
      const steps = stepsOf(component.el, component.text).map((name) => {
        const text: string | undefined = component.el.components[name]?.text;
        if (!text) throw new InbetweenError('value', `steps: the entity has no ${name}`);
        try {
          compile(text, TextKind.Tween);
        } catch (error) {
          throw new InbetweenError('value', `${name}: ${(error as Error).message}`);
        }
        return text;
      });
      const clip = compile({ steps, loop: own.loop }, TextKind.Auto);
      // What the sequence leaves out, it takes from its first tween.
      const first = clip.spec;
      const either = (names: 'begin' | 'end'): readonly string[] => (own[names].length ? own : first)[names];
      return { clip, spec: { ...first, begin: either('begin'), end: either('end'), paused: own.paused || first.paused } };
    },
  },
};
