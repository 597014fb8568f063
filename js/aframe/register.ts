// Registers a script's system and components, once for each page.
import type { BaseExports } from '../engine/exports';
import type { Loader } from '../engine/loader';
import type { Loose } from '../host';
import { aframe } from './aframe';
import { registerTextComponent } from './component';
import type { Kind } from './kinds';
import { loadEngine } from './loading';
import { watchPools } from './pools';
import { system } from './system';
import { watchChangeListeners } from './targets/changes';

/** What differs between the full script and the small script. */
export interface Script {
  parts: readonly Loader<BaseExports>[];
  kinds: Record<string, Kind>;
  /** Takes over the named components of A-Frame and aframe-extras. */
  replace(names: readonly string[]): void;
  /** For the small script: all that it registers, so that the full script can take its place. */
  yields?: readonly string[];
}

/** Gives false, and does nothing, if the page has a script already. */
export function register({ parts, kinds, replace, yields }: Script): boolean {
  if (!aframe) throw new Error('inbetween needs A-Frame, so load that first');
  if (aframe.systems.inbetween) return false;
  loadEngine(parts);
  watchPools();
  watchChangeListeners();
  aframe.registerSystem('inbetween', { ...system, replace, yields });
  for (const [name, kind] of Object.entries(kinds)) registerTextComponent(name, kind);
  return true;
}

/** Takes back what the small script has registered, if it has been loaded. Throws if a scene already runs on it. */
export function unregisterSmallScript(): void {
  const names: string[] | undefined = aframe?.systems.inbetween?.prototype.yields;
  if (!names) return;
  if ([...document.querySelectorAll('a-scene')].some((scene: Loose) => scene.systems?.inbetween)) {
    throw new Error('inbetween: a scene already runs on inbetween-keyframes.min.js, so load inbetween-aframe.min.js in its place');
  }
  delete aframe.systems.inbetween;
  for (const name of names) delete aframe.components[name];
}

/** Asks the script that has the page's engine to take over components. Where no engine can run, A-Frame's own stay. */
export function requestReplacement(names: readonly string[]): void {
  aframe?.systems.inbetween?.prototype.replace(names);
}

/** Calls `install`, and acts on the `data-replace` of the script's tag. A failure gives one message, and no exception. */
export function runScript(install: () => void): void {
  try {
    install();
    const names = document.currentScript?.dataset.replace;
    if (names) requestReplacement([names]);
  } catch (error) {
    console.error((error as Error).message);
  }
}
