// `inbetween/aframe`: registers the components and their system.
import { enableDialects } from '../engine/spec';
import { warnOfUnknown } from '../engine/unknown';
import { loadDialects, loadModels, loadTimelines } from '../wasm/engine.wasm';
import { aframe } from './aframe';
import { registerAnimation } from './animation/component';
import { registerMixer } from './clips/mixer';
import { registerTextComponent } from './component';
import { KINDS } from './kinds';
import { loadEngine, loading } from './loading';
import { system } from './system';

/** Each registers our component of that name. */
const REPLACEMENTS = { 'animation': registerAnimation, 'animation-mixer': registerMixer };

const replaced = new Set<string>();

function replace(names: readonly string[]): void {
  for (const name of names.join(' ').match(/[^\s,]+/g) ?? []) {
    if (!Object.keys(REPLACEMENTS).includes(name)) {
      void Promise.resolve(loading).then(() => warnOfUnknown(name, Object.keys(REPLACEMENTS), 'component to replace'));
    } else if (!replaced.has(name)) {
      replaced.add(name);
      delete aframe.components[name];
      REPLACEMENTS[name as keyof typeof REPLACEMENTS]();
    }
  }
}

/** Has the engine play these components of A-Frame and aframe-extras, with no change to the markup. Call it before the scene loads. */
export function replaceComponents(...names: (keyof typeof REPLACEMENTS)[]): void {
  // The first copy of this script on the page has the engine. Where none can run, A-Frame's own stay.
  aframe?.systems.inbetween?.prototype.replace(names);
}

function register(): void {
  if (!aframe) throw new Error('inbetween needs A-Frame, so load that first');
  if (aframe.systems.inbetween) return;
  enableDialects();
  loadEngine([loadDialects, loadTimelines, loadModels]);
  aframe.registerSystem('inbetween', { ...system, replace });
  for (const [name, kind] of Object.entries(KINDS)) registerTextComponent(name, kind);
}

try {
  register();
  replaceComponents((document.currentScript?.dataset.replace ?? '') as 'animation');
} catch (error) {
  console.error((error as Error).message);
}
