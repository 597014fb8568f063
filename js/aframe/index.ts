// `inbetween/aframe` and inbetween-aframe.min.js: all the components, and their system.
import { Kind as Syntax } from '../engine/exports';
import { enableDialects } from '../engine/spec';
import { warnOfUnknown } from '../engine/unknown';
import { loadCrowds, loadDialects, loadModels, loadRetargeting, loadSharing, loadTimelines } from '../wasm/engine.wasm';
import { aframe } from './aframe';
import { registerAnimation } from './animation/component';
import { registerMixer } from './clips/mixer';
import { clipPlan } from './clips/plan';
import { installCrowd } from './crowd';
import { installIk } from './ik';
import { motionKinds, TIMED, type Kind } from './kinds';
import { loading } from './loading';
import { parseMarkup } from './markup';
import { register, requestReplacement, runScript, unregisterSmallScript } from './register';
import { installSharing } from './shared';
import { checkModels, layOut, Member, TIMELINE } from './timelines';

export { sharedTime, syncClock } from '../shared/clock';

/** Each registers our component of that name. */
const REPLACEMENTS = { 'animation': registerAnimation, 'animation-mixer': registerMixer };

const replaced = new Set<string>();

function replace(names: readonly string[]): void {
  for (const name of names.join(' ').match(/[^\s,]+/g) ?? []) {
    if (!Object.keys(REPLACEMENTS).includes(name)) {
      void Promise.resolve(loading).then(() => warnOfUnknown(name, Object.keys(REPLACEMENTS), 'component to replace'));
    } else if (!replaced.has(name)) {
      replaced.add(name);
      const original = aframe.components[name];
      delete aframe.components[name];
      REPLACEMENTS[name as keyof typeof REPLACEMENTS](original);
    }
  }
}

/** Has the engine play these components of A-Frame and aframe-extras, with no change to the markup. Call it before the scene loads. */
export function replaceComponents(...names: (keyof typeof REPLACEMENTS)[]): void {
  requestReplacement(names);
}

const joinTimeline: Kind['joinTimeline'] = (component, plan) => new Member(component, plan);

const timelineKind: Kind = {
  ...TIMED,
  syntax: Syntax.Timeline,
  single: true,
  joinTimeline,
  // A timeline plays even with an empty text.
  texts: ({ text }) => [text || ';'],
  plan({ el, text }) {
    const markup = parseMarkup(text, Syntax.Timeline);
    return {
      markup,
      parts(stage) {
        checkModels(stage, el);
        return [];
      },
      build: (stage) => layOut(stage, el, markup),
    };
  },
};

runScript(() => {
  unregisterSmallScript();
  const kinds = motionKinds({ clipPlan: (component) => clipPlan(component, parseMarkup(component.text, Syntax.Keyframes)), joinTimeline });
  kinds[TIMELINE] = timelineKind;
  if (!register({ parts: [loadDialects, loadTimelines, loadModels, loadCrowds, loadRetargeting, loadSharing], kinds, replace })) return;
  enableDialects();
  installIk();
  installCrowd();
  installSharing(Object.keys(kinds));
});
