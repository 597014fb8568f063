// Recipes: copies of definitions, from which a clip can be built at any later time.
import { isClip, isSequence, type SharedClip, type Source } from './definitions';
import { Kind } from './exports';
import { definitionRecipe } from './object-recipe';
import { SequenceRecipe } from './sequence';
import type { Recipe } from './spec';

export { timingOf, valueRecipe, withEasing, type Timing } from './calls';
export type { ToValue } from './definitions';
export type { BuiltClip, Recipe } from './spec';
export { warnOfUnknown } from './unknown';

export function recipeOf(source: Source | SharedClip, kind = Kind.Auto): Recipe {
  if (isClip(source)) return (source as SharedClip & { recipe: Recipe }).recipe;
  return isSequence(source) ? new SequenceRecipe(source) : definitionRecipe(source, kind);
}
