// The loaders of the parts that scripts/build/modules.mjs lists. The bundler writes them: see scripts/build/embed.mjs.
import type { FullExports } from '../engine/exports';
import type { Loader } from '../engine/loader';

export const loadCore: Loader<FullExports>;
export const loadEasing: Loader<FullExports>;
export const loadText: Loader<FullExports>;
export const loadAnimator: Loader<FullExports>;
export const loadTimelines: Loader<FullExports>;
export const loadArrays: Loader<FullExports>;
export const loadInstances: Loader<FullExports>;
export const loadModels: Loader<FullExports>;
export const loadIk: Loader<FullExports>;
export const loadSharing: Loader<FullExports>;
export const loadCrowds: Loader<FullExports>;
export const loadAuthoring: Loader<FullExports>;
export const loadMarkup: Loader<FullExports>;
export const loadDialects: Loader<FullExports>;
export const loadHumanoids: Loader<FullExports>;
export const loadRetargeting: Loader<FullExports>;
