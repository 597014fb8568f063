// The module has one part. The bundler writes its loader: see scripts/build/embed.mjs.
import type { DclExports } from '../dcl/exports';
import type { Loader } from '../engine/loader';

export const loadCore: Loader<DclExports>;
